"""The answer to a least-squares problem."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lstsq.core.dense import Array
from lstsq.core.echelon import RowSpace
from lstsq.core.exact import ExactSolution


@dataclass(frozen=True, eq=False)
class Solution:
    """The x that brings Ax closest to b, and what goes with it. The fields are the same at every rank.

    Attributes
    ----------
    A : (m, n) ndarray
    b : (m,) ndarray
        The problem, in floats. Arrays given as float64 are not copied.
    x : (n,) ndarray
        The least-squares solution; the shortest one where there are many.
    projection : (m,) ndarray
        Ax, the point of Col A closest to b.
    residual : (m,) ndarray
        b − Ax, which is orthogonal to every column.
    rank : int
    residual_norm : float
    consistent : bool
        Whether b lies in Col A: exactly, or for floats to within rounding.
    exact : ExactSolution or None
        The answer in fractions, of which the floats here are the nearest. None if it was found in floating point.
    """

    A: Array = field(repr=False)
    b: Array = field(repr=False)
    x: Array
    projection: Array
    residual: Array
    rank: int
    residual_norm: float
    consistent: bool
    exact: ExactSolution | None
    _row_space: Callable[[], RowSpace] | None = field(default=None, repr=False)  # for dependent float columns
    gram: Array | None = field(default=None, repr=False)  # AᵀA, where the solver made it anyway

    @cached_property
    def null_space(self) -> Array:
        """An orthonormal basis of Nul A, as the columns of an n × (n − rank) array."""
        if self._row_space:
            return self._row_space().null_space()
        if self.exact and self.rank < len(self.x):
            return self.exact.orthonormal_null_space()
        return np.empty((len(self.x), 0))

    @cached_property
    def pivots(self) -> tuple[int, ...]:
        """The columns that are independent of those to their left, counted from 0."""
        if self.exact:
            return self.exact.pivots
        return self._row_space().pivots() if self._row_space else tuple(range(self.rank))
