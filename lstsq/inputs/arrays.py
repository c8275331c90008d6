"""Matrices and vectors as Python and its libraries hold them, to checked numbers."""

import math
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from numbers import Complex, Integral, Rational, Real
from typing import Any

import numpy as np

from lstsq.core.errors import InputError, Place
from lstsq.inputs.cells import read_number

Entry = int | Fraction | float
Numbers = np.ndarray[Any, Any] | list[list[Entry]]  # an array is one of machine numbers, left as it came


def read_problem(A: Any, b: Any) -> tuple[Numbers, Numbers]:
    matrix, column = _read_array("A", A), _read_array("b", b)
    if len(column[0]) != 1:
        raise InputError("solve.not_a_vector", Place("b"))
    if len(column) != len(matrix):
        raise InputError("solve.mismatch", Place("b"), found=len(column), expected=len(matrix))
    return matrix, column


def _read_array(name: str, given: Any) -> Numbers:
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
        raise error.at(place_of(name, row, column)) from None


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


def place_of(name: str, row: int, column: int) -> Place:
    return Place(name, row, column if name == "A" else None)
