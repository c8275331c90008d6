"""The public `solve`: matrices as Python holds them, to a Solution."""

import math
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from numbers import Complex, Integral, Rational, Real
from typing import Any

import numpy as np

from lstsq.core.cost import MAX_EXACT_CELLS, is_affordable
from lstsq.core.errors import InputError, Place
from lstsq.core.exact import solve_exact
from lstsq.core.floating import solve_floats
from lstsq.core.rationals import to_floats
from lstsq.core.solution import Array, Solution
from lstsq.core.solver import with_floats
from lstsq.inputs.cells import read_number

Entry = int | Fraction | float
Table = np.ndarray[Any, Any] | list[list[Entry]]  # an array is one of machine numbers, left as it came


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
    matrix, column = _table("A", A), _table("b", b)
    if len(column[0]) != 1:
        raise InputError("solve.not_a_vector", Place("b"))
    if len(column) != len(matrix):
        raise InputError("solve.mismatch", Place("b"), found=len(column), expected=len(matrix))
    floats_A, floats_b = _floats(matrix), _floats(column)[:, 0]
    if floats_A.size <= MAX_EXACT_CELLS and _is_rational(matrix) and _is_rational(column):
        rows, right_side = _rows(matrix), [entry for (entry,) in _rows(column)]
        if is_affordable(rows, right_side):
            return with_floats(solve_exact(rows, right_side), floats_A, floats_b)
    _require_range("A", matrix, floats_A)
    _require_range("b", column, floats_b[:, None])
    return solve_floats(floats_A, floats_b)


def _table(name: str, given: Any) -> Table:
    """A checked rectangle of numbers. b becomes a column."""
    given = _unwrap(given)
    shape_error = InputError("solve.not_a_matrix" if name == "A" else "solve.not_a_vector", Place(name))
    if isinstance(given, np.ndarray) and given.dtype.kind in "biuf" and given.size:
        table = given[:, None] if name == "b" and given.ndim == 1 else given
        if table.ndim != 2:
            raise shape_error
        return table.astype(np.int8) if table.dtype.kind == "b" else table
    if not _is_sequence(given):
        raise shape_error
    rows = [row if type(row) is list else _row(row) for row in given]
    if name == "b":
        rows = [row if type(row) is list else [row] for row in rows]
    if not rows or (type(rows[0]) is list and not rows[0]):
        raise InputError("solve.empty", Place(name))
    for i, row in enumerate(rows, 1):
        if type(row) is not list:
            raise shape_error.at(Place(name, i))
        if len(row) != len(rows[0]):
            raise InputError("solve.ragged", Place(name, i), found=len(row), expected=len(rows[0]))
    if set(map(type, chain.from_iterable(rows))) <= {int, Fraction, float}:
        return rows
    return [[_entry_at(name, i, j, value) for j, value in enumerate(row, 1)] for i, row in enumerate(rows, 1)]


def _unwrap(given: Any) -> Any:
    """Data frames, masked arrays and other libraries' matrices, as a plain array."""
    if type(given) in (list, tuple, np.ndarray):
        return given
    if isinstance(given, np.ndarray) and np.any(getattr(given, "mask", False)):
        return given.tolist()  # which has None where an entry is masked
    if hasattr(given, "toarray"):  # SciPy's sparse matrices
        return given.toarray()
    if hasattr(given, "__array__"):
        return np.asarray(given)
    return given.tolist() if hasattr(given, "tolist") else given


def _is_sequence(given: Any) -> bool:
    if isinstance(given, np.ndarray):
        return given.ndim > 0
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | Set)


def _row(given: Any) -> Any:
    """A list, unless a single entry was given."""
    return list(given) if type(given) not in (int, float) and _is_sequence(given) else given


def _entry_at(name: str, row: int, column: int, value: Any) -> Entry:
    try:
        return _entry(value)
    except InputError as error:
        raise error.at(_place(name, row, column)) from None


def _entry(value: Any) -> Entry:
    if isinstance(value, str):
        return read_number(value)
    if isinstance(value, Decimal):
        return read_number(str(value)) if value.is_finite() else math.nan if value.is_nan() else math.inf
    if isinstance(value, np.timedelta64):  # NumPy counts it as an integer
        raise InputError("solve.not_a_number", kind="timedelta64")
    if isinstance(value, Integral | np.bool_):
        return int(value)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Complex):
        raise InputError("solve.complex")
    if value is None or type(value).__name__ in ("NAType", "MaskedConstant"):
        raise InputError("solve.nan")
    if isinstance(value, np.ndarray) and not value.ndim:
        return _entry(value[()])
    if getattr(value, "is_number", False):  # SymPy's sqrt(2)
        if value.is_extended_real is False:
            raise InputError("solve.complex")
        return float(value)
    raise InputError("solve.not_a_number", kind=type(value).__name__)


def _place(name: str, row: int, column: int) -> Place:
    return Place(name, row, column if name == "A" else None)


def _is_rational(table: Table) -> bool:
    if isinstance(table, np.ndarray):
        return bool(table.dtype.kind != "f")
    return float not in map(type, chain.from_iterable(table))


def _rows(table: Table) -> list[list[Entry]]:
    """A copy, since the exact solution reads its rows again later."""
    return table.tolist() if isinstance(table, np.ndarray) else [row.copy() for row in table]


def _floats(table: Table) -> Array:
    try:
        return np.asarray(table, dtype=np.float64)
    except OverflowError:
        return to_floats(chain.from_iterable(table)).reshape(len(table), -1)


def _require_range(name: str, table: Table, floats: Array) -> None:
    """Refuse a rational entry that rounding would turn into infinity or zero."""
    if isinstance(table, list):
        for i, j in np.argwhere(np.isinf(floats) | (floats == 0)).tolist():
            if table[i][j] != float(floats[i, j]):
                raise InputError("solve.beyond_floats", _place(name, i + 1, j + 1))
