"""Single and double precision, and what is left of a problem once it is rounded to one of them."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from flint import fmpq_mat
from scipy.linalg import svd

from lstsq.core import solve_exact, to_column
from lstsq.topics.methods.algorithms import Floats, cutoff
from lstsq.topics.methods.truth import Truth


@dataclass(frozen=True)
class Precision:
    dtype: type[np.floating[Any]]

    @property
    def epsilon(self) -> float:
        """The gap between 1 and the next number."""
        return float(np.finfo(self.dtype).eps)

    @property
    def digits(self) -> float:
        """What rounding to the nearest number is sure to keep."""
        return -math.log10(self.epsilon / 2)

    def counted(self, digits: float) -> float:
        """An answer can be nearer by luck, or where an entry tends to zero, but it holds no more digits for that."""
        return min(max(digits, 0), self.digits)


PRECISIONS = {"single": Precision(np.float32), "double": Precision(np.float64)}


@dataclass(frozen=True, eq=False)
class Rounded:
    """The problem that the methods are really given."""

    precision: Precision
    A: Floats
    b: Floats
    x: fmpq_mat  # its exact, shortest solution
    digits: float  # that this shares with the truth
    rank: int  # its exact rank
    singular_values: Floats  # as the SVD finds them in this precision

    @property
    def seen_rank(self) -> int:
        """How many singular values the SVD method keeps."""
        return int(np.count_nonzero(self.singular_values > cutoff(self.A) * self.singular_values[0]))


@lru_cache(maxsize=16)
def round_to(precision: Precision, truth: Truth) -> Rounded | None:
    """None if an entry is too large for the precision."""
    with np.errstate(all="ignore"):
        A, b = truth.solution.A.astype(precision.dtype), truth.solution.b.astype(precision.dtype)
    if not (np.isfinite(A).all() and np.isfinite(b).all()):
        return None
    if truth.is_estimate and precision.dtype is np.float64:  # their last bits are no data: see `Truth`
        x, rank = truth.vector, truth.rank
    else:
        exact = solve_exact(A.tolist(), b.tolist())
        x, rank = to_column(exact.x), len(exact.pivots)
    return Rounded(precision, A, b, x, truth.digits(x), rank, svd(A, full_matrices=False)[1])
