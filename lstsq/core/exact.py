"""Least squares in rational numbers, where the normal equations are safe and rank needs no tolerance."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from flint import fmpq_mat, fmpz_mat

from lstsq.core.dense import Array
from lstsq.core.integers import (
    any_independent_rows,
    clear_columns,
    clear_denominators,
    column_vector,
    first_independent_columns,
    solve_gram,
    solve_square,
    take_columns,
)
from lstsq.core.rationals import Quotients, Rows, Vector, bits, to_flint, to_floats, to_fractions

Weight = TypeVar("Weight", bound=Fraction | Decimal)


@dataclass(frozen=True, eq=False, repr=False)
class ExactSolution:
    """The answer in fractions. Reducing long fractions is most of the work, so each field waits until it is read."""

    pivots: tuple[int, ...]
    _rows: Rows
    _right_side: Sequence[Any]
    _weights: Quotients  # of the pivot columns
    _x: Quotients
    _projection: Quotients
    _residual: Quotients
    _squared_error: Quotients

    @cached_property
    def A(self) -> tuple[Vector, ...]:
        return tuple(map(_fractions, self._rows))

    @cached_property
    def b(self) -> Vector:
        return _fractions(self._right_side)

    @cached_property
    def x(self) -> Vector:
        """The shortest solution."""
        return self._x.fractions()

    @cached_property
    def projection(self) -> Vector:
        return self._projection.fractions()

    @cached_property
    def residual(self) -> Vector:
        return self._residual.fractions()

    @cached_property
    def squared_error(self) -> Fraction:
        return self._squared_error.fractions()[0]

    @cached_property
    def basic(self) -> Vector:
        """The solution whose free variables are zero."""
        n = len(self._rows[0])
        return self.x if len(self.pivots) == n else _spread(self._weights.fractions(), self.pivots, n)

    @cached_property
    def null_basis(self) -> tuple[Vector, ...]:
        """The textbook basis of Nul A: a `null_vector` for each free column."""
        n, rank = len(self._rows[0]), len(self.pivots)
        if rank == n:
            return ()
        reduced = to_flint(self._rows).rref()[0]
        return tuple(
            null_vector(to_fractions(_part(reduced, range(rank), [free])), self.pivots, free, n)
            for free in range(n)
            if free not in self.pivots
        )

    def rounded(self) -> tuple[Array, Array, Array, float]:
        """The floats nearest to x, the projection, the residual and its norm."""
        return self._x.floats(), self._projection.floats(), self._residual.floats(), self._squared_error.root()

    @property
    def consistent(self) -> bool:
        return not any(self._squared_error.numerators)

    def orthonormal_null_space(self) -> Array:
        """Nul A in floats. The textbook vectors can be so nearly parallel that rounding them would lose a dimension."""
        N = to_flint(self.null_basis)
        while True:
            sizes = [abs(entry) for entry in N.entries()]
            row, column = divmod(sizes.index(max(sizes)), N.ncols())
            if abs(N[row, column]) <= 64:
                return np.asarray(np.linalg.qr(to_floats(to_fractions(N)).reshape(N.nrows(), -1).T)[0])
            # Make the variable with the largest entry a free one instead. Each such exchange spreads the vectors out.
            multiples = _part(N, range(N.nrows()), [column])
            multiples[row, 0] -= 1
            N -= multiples * (_part(N, [row], range(N.ncols())) / N[row, column])

    def __repr__(self) -> str:
        return f"ExactSolution(x=({_brief(self.x)}), squared_error={_brief([self.squared_error])})"

    def __reduce__(self) -> tuple[Any, ...]:
        # Solving again is far quicker than unpickling long fractions, which reduces each one anew.
        return solve_exact, (self._rows, self._right_side)


def solve_exact(rows: Rows, right_side: Sequence[Any]) -> ExactSolution:
    """Solve for entries that are ints, Fractions, or floats taken at their exact values."""
    Z, scales = clear_columns(rows)
    entries, b_scale = clear_denominators(right_side)
    b = column_vector(entries)
    pivots = first_independent_columns(Z)
    independent = take_columns(Z, pivots)
    if len(pivots) == len(rows):
        y, d = solve_square(independent, b)
    else:
        transposed = independent.transpose()
        y, d = solve_gram(transposed * independent, transposed * b)
    projection = independent * y
    residual = b * d - projection
    denominator = int(d) * b_scale
    x = weights = Quotients([int(entry) * scales[j] for entry, j in zip(y.entries(), pivots, strict=True)], denominator)
    if len(pivots) < len(scales):
        x = _shortest(rows, any_independent_rows(independent), Quotients.of(projection, denominator))
    return ExactSolution(
        pivots,
        rows,
        right_side,
        weights,
        x,
        Quotients.of(projection, denominator),
        Quotients.of(residual, denominator),
        Quotients.of(b.transpose() * residual, denominator * b_scale),  # b·r = r·r, as r ⊥ Ax; and b is short
    )


def null_vector(weights: Sequence[Weight], pivots: Sequence[int], free: int, n: int) -> tuple[Weight | Fraction, ...]:
    """For a free column that is `weights` times the pivot columns: its variable is 1, and the other free ones 0."""
    return _spread([*(-weight for weight in weights), Fraction(1)], (*pivots, free), n)


def _shortest(rows: Rows, chosen: Sequence[int], projection: Quotients) -> Quotients:
    """The solution of Ax = projection that lies in Row A. The chosen independent rows say all that the others do."""
    if not chosen:
        return Quotients([0] * len(rows[0]), 1)
    cleared, scales = zip(*(clear_denominators(rows[i]) for i in chosen), strict=True)
    R = fmpz_mat(list(cleared))
    target = column_vector([projection.numerators[i] * scale for i, scale in zip(chosen, scales, strict=True)])
    z, d = solve_gram(R * R.transpose(), target)
    return Quotients.of(R.transpose() * z, int(d) * projection.denominator)


def _part(A: fmpq_mat, rows: Sequence[int], columns: Sequence[int]) -> fmpq_mat:
    return fmpq_mat(len(rows), len(columns), [A[i, j] for i in rows for j in columns])


def _fractions(values: Sequence[Any]) -> Vector:
    return tuple([value if type(value) is Fraction else Fraction(value) for value in values])


def _spread(values: Sequence[Any], places: Sequence[int], length: int) -> tuple[Any, ...]:
    vector = [Fraction(0)] * length
    for place, value in zip(places, values, strict=True):
        vector[place] = value
    return tuple(vector)


def _brief(values: Sequence[Fraction]) -> str:
    """Python refuses to print an integer past 4,300 digits, and nobody would read one."""
    texts = [str(value) if bits(value) <= 200 else "<long fraction>" for value in values[:12]]
    return ", ".join(texts + ["..."] * (len(values) > 12))
