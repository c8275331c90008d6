"""Dependent float columns: which come first, the shortest solution, and the null space."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lstsq.core.dense import Array, Exponents, length
from lstsq.core.gram import solve_wide


def similar_lengths(exponents: Exponents) -> bool:
    """Columns within 2⁵ of each other in length cannot magnify each other's rounding errors enough to matter."""
    return bool(np.ptp(exponents) <= 5)


@dataclass(frozen=True, eq=False)
class RowSpace:
    """Row A, spanned by the independent rows of W·2ᵉ. W's columns are scaled; `noise` is their rounding error."""

    W: Array
    exponents: Exponents
    noise: float

    def pivots(self) -> tuple[int, ...]:
        return tuple(_staircase(self.W, self.noise)[1])

    def shortest(self, d: Array) -> Array:
        """The y with Wy = d for which x = y·2⁻ᵉ, in the user's units, is shortest."""
        if not len(d):
            return np.zeros(self.W.shape[1])
        if similar_lengths(self.exponents):
            weights: Array = np.ldexp(1.0, self.exponents - self.exponents.max())
            if (x := solve_wide(self.W * weights, d)) is not None:
                return x * weights
        basis, order, E, leading = self._graded
        # A common power of two keeps the numbers in range when the columns run from 1e-300 to 1e300.
        middle = (leading.max() + leading.min()) // 2
        Q, R = np.linalg.qr(E.T)
        z = np.linalg.solve(R.T[::-1, ::-1], np.ldexp(basis @ d, middle - leading)[::-1])[::-1]
        y = np.empty(len(order))
        y[order] = np.ldexp(Q @ z, self.exponents[order] - middle)
        return y

    def null_space(self) -> Array:
        rank, n = self.W.shape
        if not rank:
            return np.eye(n)
        _, order, E, _ = self._graded
        return np.asarray(np.linalg.qr(E.T, mode="complete")[0][np.argsort(order), rank:])

    @cached_property
    def _graded(self) -> tuple[Array, NDArray[np.intp], Array, Exponents]:
        """Echelon form E of the rows in the user's units, taking the longest columns first.

        A dependent column is then made of longer columns alone, with exact zeros for the rest. Otherwise its rounding
        error would pass for a cheap way to make a far shorter column, and spoil the shortest solution.
        Returns the row operations, the order of E's columns (pivots first), E, and each row's power of two.
        """
        by_length = np.argsort(-self.exponents, kind="stable")
        basis, steps = _staircase(self.W[:, by_length], self.noise)
        places = np.concatenate([steps, np.delete(np.arange(len(by_length)), steps)])
        order = by_length[places]
        T = np.where(places >= np.array(steps)[:, None], basis @ self.W[:, order], 0.0)
        leading = self.exponents[order[: len(steps)]]
        return basis, order, np.ldexp(T, self.exponents[order] - leading[:, None]), leading


def _staircase(W: Array, noise: float) -> tuple[Array, list[int]]:
    """The first independent columns, and (as rows) the orthonormal basis that Gram–Schmidt makes of them."""
    rank, n = W.shape
    basis = np.zeros((rank, rank))
    inverse = np.zeros((rank, rank))  # of the R that goes with the basis
    steps: list[int] = []
    start, width = 0, 1
    while (k := len(steps)) < rank:
        if start >= n:
            # The rank was a close call, and no single column is clearly independent. Ask less of each.
            return _staircase(W, noise / 16)
        Q, block = basis[:k], W[:, start : start + width]
        coordinates = Q @ block
        rest = block - Q.T @ coordinates
        rest -= Q.T @ (Q @ rest)
        weights = inverse[:k, :k] @ coordinates
        # A remainder carries the rounding errors of every column that was subtracted, in proportion.
        independent = np.linalg.norm(rest, axis=0) > noise * np.hypot(1, np.linalg.norm(weights, axis=0))
        if not independent.any():
            start, width = start + width, 2 * width
            continue
        first = int(independent.argmax())
        size = length(rest[:, first])
        basis[k] = rest[:, first] / size
        inverse[:k, k], inverse[k, k] = -weights[:, first] / size, 1 / size
        steps.append(start + first)
        start, width = start + first + 1, 1
    return basis, steps
