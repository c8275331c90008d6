"""Linear algebra on integer matrices, without ever reducing a fraction."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, cast

from flint import fmpq_mat, fmpz, fmpz_mat, nmod_mat

from lstsq.core.rationals import Rows

PRIME = 2**31 - 1  # FLINT takes it as a machine word, which in WebAssembly has 32 bits


def clear_denominators(values: Iterable[Any]) -> tuple[list[int], int]:
    """Integers and their least common denominator, for ints, Fractions, or floats taken at their exact values."""
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*{denominator for _, denominator in ratios})
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def clear_columns(rows: Rows) -> tuple[fmpz_mat, Sequence[int]]:
    """An integer matrix, and what each column was multiplied by."""
    if type(rows[0][0]) is int:
        try:
            return fmpz_mat(list(rows)), [1] * len(rows[0])
        except TypeError:  # not all are ints
            pass
    columns, scales = zip(*map(clear_denominators, zip(*rows, strict=True)), strict=True)
    return fmpz_mat(list(columns)).transpose(), scales


def column_vector(values: Sequence[int | fmpz]) -> fmpz_mat:
    return fmpz_mat(len(values), 1, list(values))


def take_columns(Z: fmpz_mat, columns: Sequence[int]) -> fmpz_mat:
    if len(columns) == Z.ncols():
        return Z
    return fmpz_mat(Z.nrows(), len(columns), [Z[i, j] for i in range(Z.nrows()) for j in columns])


def first_independent_columns(Z: fmpz_mat) -> tuple[int, ...]:
    # Columns that are independent modulo a prime are independent, and that is found with short numbers.
    most = tuple(range(min(Z.nrows(), Z.ncols())))
    return most if nmod_mat(take_columns(Z, most), PRIME).rank() == len(most) else _pivots(Z)


def any_independent_rows(Z: fmpz_mat) -> tuple[int, ...]:
    """As many independent rows as Z has columns, which must be independent."""
    rows = _pivots(nmod_mat(Z.transpose(), PRIME))
    return rows if len(rows) == Z.ncols() else _pivots(Z.transpose())


def _pivots(matrix: Any) -> tuple[int, ...]:
    reduced, *_, rank = matrix.rref()
    pivots: list[int] = []
    for column in range(matrix.ncols()):
        if len(pivots) < rank and reduced[len(pivots), column] != 0:
            pivots.append(column)
    return tuple(pivots)


def solve_square(Z: fmpz_mat, c: fmpz_mat) -> tuple[fmpz_mat, fmpz]:
    """y and d > 0 with Z(y/d) = c, for an invertible Z."""
    return cast("fmpq_mat", Z.solve(c)).numer_denom()


def solve_gram(G: fmpz_mat, c: fmpz_mat) -> tuple[fmpz_mat, fmpz]:
    """The same for a positive definite G."""
    n = G.nrows()
    long = 0 < n <= 16 and max(G[k, k].bit_length() for k in range(n)) + c[0, 0].bit_length() > 2000
    return _bareiss(G, c) if long else solve_square(G, c)


def _bareiss(G: fmpz_mat, c: fmpz_mat) -> tuple[fmpz_mat, fmpz]:
    """Fraction-free elimination on the upper triangle. On very long numbers it takes half the time of FLINT's general
    solver, and lets other threads run between its steps."""
    n = G.nrows()
    rows = [[*row, entry] for row, entry in zip(G.tolist(), c.entries(), strict=True)]
    minor = fmpz(1)
    for k, top in enumerate(rows):
        for i in range(k + 1, n):
            rows[i][i:] = [(rows[i][j] * top[k] - top[i] * top[j]) // minor for j in range(i, n + 1)]
        minor = top[k]
    y = [fmpz(0)] * n
    for k in reversed(range(n)):
        y[k] = (rows[k][n] * minor - sum(rows[k][j] * y[j] for j in range(k + 1, n))) // rows[k][k]
    return column_vector(y), minor
