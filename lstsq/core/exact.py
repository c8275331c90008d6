"""Least squares in rational numbers, where the normal equations are safe and rank needs no tolerance."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from flint import fmpq_mat

from lstsq.core.dense import Array
from lstsq.core.rationals import Matrix, Quotients, Rows, Vector, to_flint, to_floats, to_fractions, to_matrix


@dataclass(frozen=True, eq=False, repr=False)
class ExactSolution:
    """The answer in fractions. Reducing long fractions is most of the work, so each field waits until it is read."""

    pivots: tuple[int, ...]
    _rows: Rows
    _right_side: Sequence[Any]
    _weights: fmpq_mat  # of the pivot columns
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
        return self.x if len(self.pivots) == n else _spread(to_fractions(self._weights), self.pivots, n)

    @cached_property
    def null_basis(self) -> tuple[Vector, ...]:
        """The textbook basis of Nul A: for each free column, that variable 1 and the other free ones 0."""
        n, rank = len(self._rows[0]), len(self.pivots)
        if rank == n:
            return ()
        reduced = to_flint(self._rows).rref()[0]
        basis = []
        for free in sorted(set(range(n)) - set(self.pivots)):
            leading = to_fractions(-_part(reduced, range(rank), [free]))
            basis.append(_spread((*leading, Fraction(1)), (*self.pivots, free), n))
        return tuple(basis)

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
    A, b = to_matrix(rows), to_matrix([right_side]).transpose()
    pivots, independent, weights = _basic_solution(A, b)
    numerators, denominator = weights.numer_denom()
    projection = independent * numerators
    residual = b * denominator - projection
    if len(pivots) == A.ncols():
        x = Quotients.of(numerators, denominator)
    else:
        x = Quotients.of(_shortest(A, independent, projection), denominator)
    return ExactSolution(
        pivots,
        rows,
        right_side,
        weights,
        x,
        Quotients.of(projection, denominator),
        Quotients.of(residual, denominator),
        Quotients.of(b.transpose() * residual, denominator),  # b·r = r·r, as r ⊥ Ax; and b's numbers are short
    )


def _basic_solution(A: Matrix, b: Matrix) -> tuple[tuple[int, ...], Matrix, fmpq_mat]:
    """The pivots, their columns, and the weights that make the projection of them."""
    m, n = A.nrows(), A.ncols()
    if m >= n:
        with suppress(ZeroDivisionError):  # FLINT's word for a singular matrix
            return tuple(range(n)), A, _solve_independent(A, b)
    pivots = _pivots(A)
    independent = _part(A, range(m), pivots)
    return pivots, independent, _solve_independent(independent, b)


def _pivots(A: Matrix) -> tuple[int, ...]:
    reduced, *_, rank = A.rref()
    pivots: list[int] = []
    for column in range(A.ncols()):
        if len(pivots) < rank and reduced[len(pivots), column]:
            pivots.append(column)
    return tuple(pivots)


def _solve_independent(A: Matrix, b: Matrix) -> fmpq_mat:
    if A.nrows() != A.ncols():
        At = A.transpose()
        A, b = At * A, At * b
    return fmpq_mat(A).solve(fmpq_mat(b))


def _shortest(A: Matrix, independent: Matrix, projection: Matrix) -> Matrix:
    """The solution of Ax = projection that lies in Row A. Independent rows say all that the other rows do."""
    rows = _pivots(independent.transpose())
    R = _part(A, rows, range(A.ncols()))
    Rt = R.transpose()
    return Rt * _solve_independent(R * Rt, _part(projection, rows, [0]))


def _part(A: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Matrix:
    return type(A)(len(rows), len(columns), [A[i, j] for i in rows for j in columns])


def _fractions(values: Sequence[Any]) -> Vector:
    return tuple([value if type(value) is Fraction else Fraction(value) for value in values])


def _spread(values: Vector, places: Sequence[int], length: int) -> Vector:
    vector = [Fraction(0)] * length
    for place, value in zip(places, values, strict=True):
        vector[place] = value
    return tuple(vector)


def _brief(values: Sequence[Fraction]) -> str:
    """Python refuses to print an integer past 4,300 digits, and nobody would read one."""
    texts = [
        str(value) if max(abs(value.numerator), value.denominator).bit_length() <= 200 else "<long fraction>"
        for value in values[:12]
    ]
    return ", ".join(texts + ["..."] * (len(values) > 12))
