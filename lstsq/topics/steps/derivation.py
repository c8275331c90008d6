"""From a problem to the steps a student would write down."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

import numpy as np

from lstsq.core import Problem, Solution, rounded, tolerance
from lstsq.core.exact import null_vector
from lstsq.topics.steps.records import (
    Derivation,
    Divide,
    FreeColumn,
    Matrix,
    Number,
    Operation,
    RowStep,
    Subtract,
    Swap,
    Vector,
    beside,
)
from lstsq.topics.steps.rounding import sweep_floats, sweep_long
from lstsq.topics.steps.sweep import Swept, sweep

_ROWS_IN_FULL = 8
_LEADING_ROWS = 4
_MOST_DENOMINATOR_BITS = 20_000
ZERO, ONE = Fraction(0), Fraction(1)


def derive(problem: Problem, solution: Solution) -> Derivation:
    """The worked solution. It takes rank and pivots from `solution`, so that the two can never disagree."""
    rows = [(*row, entry) for row, entry in zip(problem.A, problem.b, strict=True)]
    m, n, pivots = len(rows), len(rows[0]) - 1, tuple(solution.pivots)
    sample = tuple(range(m)) if m <= _ROWS_IN_FULL else (*range(_LEADING_ROWS), m - 1)
    swept, shortest = _eliminate(rows, solution, sample)
    given = tuple(tuple(entry if isinstance(entry, Fraction) else rounded(entry) for entry in row) for row in rows)
    start, end = swept.tableaux[0], swept.tableaux[-1]
    x = tuple(row[n] for row in end)
    b_squared, projection_squared, squared_error = swept.squares
    return Derivation(
        A=tuple(row[:n] for row in given),
        b=tuple(row[n] for row in given),
        exact=solution.exact is not None,
        consistent=solution.consistent,
        pivots=pivots,
        reduced_system=_reduced_system(tuple(end[k] for k in pivots), m, n, solution.consistent),
        gram=tuple(row[:n] for row in start),
        moment=tuple(row[n] for row in start),
        reduction=tuple(_row_steps(swept.tableaux, pivots)),
        pivot_values=swept.pivot_values,
        determinant=swept.determinant if len(pivots) == n else ZERO,
        inverse=swept.inverse,
        free=tuple(_free_column(end, pivots, j) for j in range(n) if j not in pivots),
        x=x,
        shortest=shortest if len(pivots) < n else x,
        projection=swept.projection,
        residual=swept.residual,
        b_squared=b_squared,
        projection_squared=projection_squared,
        squared_error=squared_error,
        sample=sample,
        projector=swept.projector,
    )


def _eliminate(
    rows: Sequence[Sequence[Fraction | float]], solution: Solution, sample: Sequence[int]
) -> tuple[Swept, Vector]:
    """The elimination in the arithmetic that suits the cells, and the shortest solution to match."""
    with np.errstate(all="ignore"):
        is_noise = abs(solution.x) * abs(solution.A).max(axis=0) <= tolerance(*solution.A.shape) * abs(solution.b).max()
    near = tuple(map(rounded, np.where(is_noise, 0.0, solution.x).tolist()))
    if solution.exact is None:
        return sweep_floats([[Fraction(float(entry)) for entry in row] for row in rows], solution.pivots, sample), near
    cells = [[Fraction(entry) for entry in row] for row in rows]
    denominators = (lcm(*(entry.denominator for entry in column)) for column in zip(*cells, strict=True))
    if sum(denominator.bit_length() for denominator in denominators) > _MOST_DENOMINATOR_BITS:
        return sweep_long(cells, solution.pivots, sample), near
    return sweep(cells, solution.pivots, sample), solution.exact.x


def negated(value: Number) -> Number:
    return -value if isinstance(value, Fraction) else value.copy_negate()


def _row_steps(tableaux: Sequence[Matrix], pivots: Sequence[int]) -> Iterator[RowStep]:
    """For each pivot: bring it up and make it 1, then clear its column.

    The pivots of AᵀA lie on its diagonal, so the only exchange ever needed moves a row of zeros down.
    """
    order = list(range(len(tableaux[0])))
    for place, (k, before, after) in enumerate(zip(pivots, tableaux, tableaux[1:], strict=False)):
        preparing: list[Operation] = []
        if place != k:
            order[place], order[k] = order[k], order[place]
            preparing.append(Swap(place, k))
        if before[k][k] != 1:
            preparing.append(Divide(place, before[k][k]))
        if preparing:
            yield RowStep(k, tuple(preparing), tuple((after if i == k else before)[i] for i in order))
        clearing = [Subtract(row, before[i][k], place) for row, i in enumerate(order) if i != k and before[i][k]]
        if clearing:
            yield RowStep(k, tuple(clearing), tuple(after[i] for i in order))


def _reduced_system(pivot_rows: Matrix, m: int, n: int, consistent: bool) -> Matrix:
    """The reduced form of [A | b]. A and AᵀA have the same null space, hence the same nonzero reduced rows."""
    if not consistent:
        pivot_rows = (*beside(tuple(row[:n] for row in pivot_rows), (ZERO,) * len(pivot_rows)), (*(ZERO,) * n, ONE))
    return (*pivot_rows, *((ZERO,) * (n + 1),) * (m - len(pivot_rows)))


def _free_column(end: Matrix, pivots: Sequence[int], j: int) -> FreeColumn:
    weights = tuple(end[k][j] for k in pivots)
    return FreeColumn(j, weights, null_vector(weights, pivots, j, len(end)))
