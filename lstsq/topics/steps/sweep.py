"""The arithmetic of a derivation: Gauss-Jordan elimination of [A b]ᵀ[A b], in integers.

Reducing fractions would take nearly all of the time once they are thousands of digits long. So each column is scaled
to integers, the elimination is fraction-free (Bareiss), and a quotient is formed only where a number is read off.
It is the symmetric form of elimination, the sweep operator, which leaves the inverse in the columns it has cleared.
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import prod
from typing import NamedTuple

from flint import fmpz

from lstsq.core import dot
from lstsq.core.integers import clear_columns
from lstsq.core.values import ROUNDED
from lstsq.topics.steps.records import Matrix, Number, Vector

Rows = Sequence[Sequence[Fraction]]

_LONGEST_REDUCED_BITS = 2048
_LEADING_BITS = 128


class Swept(NamedTuple):
    """`tableaux` holds [AᵀA | Aᵀb] at the start and after each pivot, with no rows exchanged."""

    tableaux: tuple[Matrix, ...]
    pivot_values: Vector
    determinant: Number
    inverse: Matrix
    projection: Vector
    residual: Vector
    squares: Vector
    projector: Matrix


def quotient(numerator: fmpz, denominator: fmpz) -> Number:
    """Exact, unless it is too long to be worth reducing."""
    if numerator == 0 or numerator == denominator:
        return Fraction(numerator != 0)
    if max(numerator.bit_length(), denominator.bit_length()) <= _LONGEST_REDUCED_BITS:
        return Fraction(int(numerator), int(denominator))
    up, down = (max(0, part.bit_length() - _LEADING_BITS) for part in (numerator, denominator))
    leading = ROUNDED.divide(Decimal(int(numerator >> up)), Decimal(int(denominator >> down)))
    return ROUNDED.multiply(leading, ROUNDED.power(2, up - down))


class _Elimination:
    """The entry (i, j) is M[i][j] / denominator, in the scaled columns."""

    def __init__(self, rows: Rows) -> None:
        scaled, scales = clear_columns(rows)
        self.scales = [fmpz(scale) for scale in scales]
        self.rows: list[list[fmpz]] = scaled.tolist()
        self.M: list[list[fmpz]] = (scaled.transpose() * scaled).tolist()
        self.denominator = fmpz(1)
        self.swept: list[int] = []

    def sweep(self, k: int) -> None:
        M, pivot = self.M, self.M[k][k]
        others = [i for i in range(len(M)) if i != k]
        for place, i in enumerate(others):
            for j in others[place:]:
                M[i][j] = M[j][i] = (pivot * M[i][j] - M[i][k] * M[k][j]) / self.denominator
        M[k][k] = -self.denominator
        self.denominator = pivot
        self.swept.append(k)

    def entry(self, i: int, j: int, sign: int = 1) -> Number:
        """In the user's own units."""
        up = prod(self.scales[k] for k in (i, j) if k in self.swept)
        down = prod(self.scales[k] for k in (i, j) if k not in self.swept)
        return quotient(self.M[i][j] * (sign * up), self.denominator * down)

    def tableau(self, pivots: Sequence[int], before: Matrix) -> Matrix:
        """Columns left of the next pivot are finished: what rounded cells leave of a dependent one is dropped."""
        n = len(self.M) - 1
        last = self.swept[-1] if self.swept else -1
        following = next((k for k in pivots if k > last), n)

        def cell(i: int, j: int) -> Number:
            if j in self.swept:
                return Fraction(i == j)
            if i not in self.swept and min(i, j) < following:
                return Fraction(0)
            return before[i][j] if j < last else self.entry(i, j)

        return tuple(tuple(cell(i, j) for j in range(n + 1)) for i in range(n))

    def split(self) -> tuple[Vector, Vector]:
        """b as projection and residual."""
        denominator = self.denominator * self.scales[-1]
        fitted = [sum((self.M[k][-1] * row[k] for k in self.swept), fmpz(0)) for row in self.rows]
        missed = [self.denominator * row[-1] - entry for row, entry in zip(self.rows, fitted, strict=True)]
        return tuple(quotient(p, denominator) for p in fitted), tuple(quotient(r, denominator) for r in missed)

    def projector(self, sample: Sequence[int]) -> Matrix:
        """The scales of the columns cancel in C(CᵀC)⁻¹Cᵀ."""
        C = [[self.rows[i][k] for k in self.swept] for i in sample]

        halves = [[dot([self.M[i][k] for k in self.swept], row) for i in self.swept] for row in C]
        return tuple(tuple(quotient(-dot(half, row), self.denominator) for row in C) for half in halves)


def sweep(rows: Rows, pivots: Sequence[int], sample: Sequence[int]) -> Swept:
    """Eliminate on the given pivot columns. `rows` are those of [A b]; `sample` picks the part of P to form."""
    work = _Elimination(rows)
    length, unit = work.M[-1][-1], work.scales[-1] ** 2
    tableaux = [work.tableau(pivots, ())]
    pivot_values = []
    for k in pivots:
        pivot_values.append(work.entry(k, k))
        work.sweep(k)
        tableaux.append(work.tableau(pivots, tableaux[-1]))
    whole, missed = length * work.denominator, work.M[-1][-1]
    projection, residual = work.split()
    return Swept(
        tableaux=tuple(tableaux),
        pivot_values=tuple(pivot_values),
        determinant=quotient(work.denominator, prod((work.scales[k] for k in pivots), start=fmpz(1)) ** 2),
        inverse=tuple(tuple(work.entry(i, j, sign=-1) for j in pivots) for i in pivots),
        projection=projection,
        residual=residual,
        squares=(
            quotient(length, unit),
            *(quotient(part, work.denominator * unit) for part in (whole - missed, missed)),
        ),
        projector=work.projector(sample),
    )
