"""Decimals that may be saved floats, and when their rounding must not count as data."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from itertools import chain

import numpy as np

from lstsq.core.dense import Array
from lstsq.core.exact import ExactSolution
from lstsq.core.floating import solve_floats
from lstsq.core.integers import clear_columns, first_independent_columns
from lstsq.core.problem import Problem
from lstsq.core.solution import Solution
from lstsq.core.solver import solve_problem

LONG_DIGITS = 15  # spreadsheets save a float with 15 digits, Python with up to 17

_BLOCK = 32_768
_DECIMAL = re.compile(r"[-+]?(\d*)(?:[.,](\d*))?(e[-+]?\d+)?", re.I)


def is_long_decimal(text: str) -> bool:
    """Whether it needs `LONG_DIGITS` or more. A whole number written out in full is a count or a time, and exact."""
    found = _DECIMAL.fullmatch(text) if len(text) >= LONG_DIGITS else None
    places = (found[2] or "").rstrip("0") if found else ""
    return bool(found and (places or found[3]) and len((found[1] + places).strip("0")) >= LONG_DIGITS)


def decimal_places(values: Array) -> int | None:
    """How many places write all of these floats as short decimals or as whole numbers, if any number does."""
    largest = max(-float(values.min()), float(values.max()))
    if not largest < 2**53:
        return None
    most = LONG_DIGITS - 2 - math.floor(math.log10(largest or 1))
    for places in range(min(max(most, 0), 22) + 1):  # 10²² is the last power of ten that is a float
        parts = chain([values[:100]], (values[top : top + _BLOCK] for top in range(100, len(values), _BLOCK)))
        if all((np.round(part, places) == part).all() for part in parts):
            return places
    return None


def rounding_explains(
    exact: ExactSolution, rough: Solution, short: Sequence[int], short_rank: Callable[[], int]
) -> bool:
    """Whether the long decimals' rounding is all that keeps a column, or b, out of the span of the others.

    `rough` is the solution in floats. Floats may also lose rank among the `short` columns, which are exact; their
    `short_rank` in floats tells how much of the loss is no doing of the long decimals.
    """
    lost = len(exact.pivots) - rough.rank
    if lost <= 0 or not short:
        return lost > 0 or (rough.consistent and not exact.consistent)
    columns, _ = clear_columns([[row[j] for j in short] for row in exact.A])
    return lost > len(first_independent_columns(columns)) - short_rank()


def as_saved(problem: Problem, long_cells: Collection[tuple[int, int]]) -> Problem:
    """The problem in floats if rounding explains something in it. `long_cells` are places in [A | b]."""
    solution = solve_problem(problem) if long_cells and problem.is_exact else None
    if not (solution and solution.exact):
        return problem
    long_rows, long_columns = map(set, zip(*long_cells, strict=True))
    # Floats neglect a row that is far smaller than the others. One without a long decimal is exact, and must count.
    cells = np.column_stack([solution.A, solution.b])
    sizes = (np.abs(cells) / np.abs(cells).max(axis=0).clip(1e-300)).max(axis=1)
    sizes[list(long_rows)] = 1
    cells /= sizes.clip(1e-300)[:, None]
    A, b = cells[:, :-1], cells[:, -1]
    short = [j for j in range(problem.columns) if j not in long_columns]
    if not rounding_explains(solution.exact, solve_floats(A, b), short, lambda: solve_floats(A[:, short], b).rank):
        return problem
    return Problem(tuple(map(tuple, solution.A.tolist())), tuple(solution.b.tolist()))
