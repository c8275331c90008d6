"""The answer to a least-squares problem."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lstsq.core.exact import ExactSolution

__all__ = ["Array", "ExactSolution", "Solution"]

Array = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Solution:
    A: Array = field(repr=False)
    b: Array = field(repr=False)
    x: Array
    projection: Array
    residual: Array
    rank: int
    residual_norm: float
    consistent: bool
    exact: ExactSolution | None

    @cached_property
    def null_space(self) -> Array:
        return np.linalg.svd(self.A)[2][self.rank :].T

    @cached_property
    def pivots(self) -> tuple[int, ...]:
        if self.exact:
            return self.exact.pivots
        pivots: list[int] = []
        for j in range(self.A.shape[1]):
            if len(pivots) < self.rank and np.linalg.matrix_rank(self.A[:, [*pivots, j]]) > len(pivots):
                pivots.append(j)
        return tuple(pivots)
