"""Least squares in rational numbers, where the normal equations are safe and rank needs no tolerance."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from flint import fmpq_mat

from lstsq.core.rationals import Vector, to_flint, to_fractions


@dataclass(frozen=True, repr=False)
class ExactSolution:
    """The answer in fractions. `x` is the shortest solution; `basic` is the one whose free variables are zero."""

    A: tuple[Vector, ...]
    b: Vector
    x: Vector
    projection: Vector
    residual: Vector
    squared_error: Fraction
    basic: Vector
    pivots: tuple[int, ...]

    @cached_property
    def null_basis(self) -> tuple[Vector, ...]:
        """The textbook basis of Nul A: for each free column, that variable 1 and the other free ones 0."""
        n, rank = len(self.x), len(self.pivots)
        if rank == n:
            return ()
        reduced = to_flint(self.A).rref()[0]
        basis = []
        for free in sorted(set(range(n)) - set(self.pivots)):
            leading = to_fractions(-_part(reduced, range(rank), [free]))
            basis.append(_spread((*leading, Fraction(1)), (*self.pivots, free), n))
        return tuple(basis)

    def __repr__(self) -> str:
        return f"ExactSolution(x=({_brief(self.x)}), squared_error={_brief([self.squared_error])})"

    def __reduce__(self) -> tuple[Any, ...]:
        # Solving again is far quicker than unpickling long fractions, which reduces each one anew.
        return solve_exact, (self.A, self.b)


def solve_exact(rows: tuple[Vector, ...], right_side: Vector) -> ExactSolution:
    A, b = to_flint(rows), to_flint([right_side]).transpose()
    m, n = A.nrows(), A.ncols()
    pivots = _pivots(A)
    independent = A if len(pivots) == n else _part(A, range(m), pivots)
    weights = _solve_independent(independent, b)
    projection = independent * weights
    residual = b - projection
    basic = _spread(to_fractions(weights), pivots, n)
    return ExactSolution(
        A=rows,
        b=right_side,
        x=basic if len(pivots) in (0, n) else to_fractions(_shortest(A, independent, projection)),
        projection=to_fractions(projection),
        residual=to_fractions(residual),
        squared_error=to_fractions(b.transpose() * residual)[0],  # equal to r·r as r ⊥ Ax, and far shorter work
        basic=basic,
        pivots=pivots,
    )


def _pivots(A: fmpq_mat) -> tuple[int, ...]:
    reduced, rank = A.rref()
    pivots: list[int] = []
    for column in range(A.ncols()):
        if len(pivots) < rank and reduced[len(pivots), column]:
            pivots.append(column)
    return tuple(pivots)


def _solve_independent(A: fmpq_mat, b: fmpq_mat) -> fmpq_mat:
    if A.nrows() == A.ncols():
        return A.solve(b)
    At = A.transpose()
    return (At * A).solve(At * b)


def _shortest(A: fmpq_mat, independent: fmpq_mat, projection: fmpq_mat) -> fmpq_mat:
    """The solution of Ax = projection that lies in Row A. Independent rows say all that the other rows do."""
    rows = _pivots(independent.transpose())
    R = _part(A, rows, range(A.ncols()))
    Rt = R.transpose()
    return Rt * (R * Rt).solve(_part(projection, rows, [0]))


def _part(A: fmpq_mat, rows: Sequence[int], columns: Sequence[int]) -> fmpq_mat:
    return fmpq_mat(len(rows), len(columns), [A[i, j] for i in rows for j in columns])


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
