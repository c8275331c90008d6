"""The public `solve`, which chooses between exact and floating-point work."""

from itertools import chain
from typing import Any

import numpy as np

from lstsq.core.cost import MAX_EXACT_CELLS, is_affordable
from lstsq.core.dense import Array
from lstsq.core.errors import InputError
from lstsq.core.exact import solve_exact
from lstsq.core.floating import solve_floats
from lstsq.core.rationals import to_floats
from lstsq.core.solution import Solution
from lstsq.core.solver import with_floats
from lstsq.inputs.arrays import Entry, Numbers, place_of, read_problem


def solve(A: Any, b: Any) -> Solution:
    """Find the x that makes ‖b − Ax‖ least, for A of any shape and rank.

    Parameters
    ----------
    A : (m, n) array_like
        Rows of int, Fraction, Decimal, text such as ``"0.1"`` or ``"sqrt(2)/2"``, or float; or an array or data frame.
    b : (m,) or (m, 1) array_like
        Entries of the same kinds.

    Returns
    -------
    Solution
        With ``x`` (the shortest solution), ``projection``, ``residual``, ``rank``, ``residual_norm`` and
        ``null_space``. Its ``exact`` holds the answer in fractions, or None if floating point was used.

    Raises
    ------
    InputError
        Naming the place of a NaN, infinite, complex or unreadable entry, a ragged row, or empty or mismatched sizes.

    Notes
    -----
    The answer is exact unless an entry is a float or irrational, A has more than 250,000 cells, or the fractions of the
    answer would fill more than 256 MB.

    Examples
    --------
    >>> s = solve([[2, 0], [-1, 1], [0, 2]], [1, 0, -1])
    >>> s.exact.x
    (Fraction(1, 3), Fraction(-1, 3))
    >>> solve([[1.0, 1.0]], [2.0]).x
    array([1., 1.])
    """
    matrix, column = read_problem(A, b)
    floats_A, floats_b = _floats(matrix), _floats(column)[:, 0]
    if floats_A.size <= MAX_EXACT_CELLS and _is_rational(matrix) and _is_rational(column):
        rows, right_side = _rows(matrix), [entry for (entry,) in _rows(column)]
        if is_affordable(rows, right_side):
            return with_floats(solve_exact(rows, right_side), floats_A, floats_b)
    _require_range("A", matrix, floats_A)
    _require_range("b", column, floats_b[:, None])
    return solve_floats(floats_A, floats_b)


def _is_rational(table: Numbers) -> bool:
    if isinstance(table, np.ndarray):
        return bool(table.dtype.kind != "f")
    return float not in map(type, chain.from_iterable(table))


def _rows(table: Numbers) -> list[list[Entry]]:
    """A copy, since the exact solution reads its rows again later."""
    return table.tolist() if isinstance(table, np.ndarray) else [row.copy() for row in table]


def _floats(table: Numbers) -> Array:
    try:
        return np.asarray(table, dtype=np.float64)
    except OverflowError:
        return to_floats(chain.from_iterable(table)).reshape(len(table), -1)


def _require_range(name: str, table: Numbers, floats: Array) -> None:
    """Refuse a rational entry that rounding would turn into infinity or zero."""
    if isinstance(table, list):
        for i, j in np.argwhere(np.isinf(floats) | (floats == 0)).tolist():
            if table[i][j] != float(floats[i, j]):
                raise InputError("solve.beyond_floats", place_of(name, i + 1, j + 1))
