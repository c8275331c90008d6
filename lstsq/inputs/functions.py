"""A formula such as `sin(2pi t/12)`, and its values on columns of numbers."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lstsq.core.dense import Array, length
from lstsq.core.errors import InputError
from lstsq.core.problem import Number
from lstsq.core.rationals import to_float
from lstsq.core.rounding import decimal_places
from lstsq.inputs.arithmetic import Formula, evaluate, rounded
from lstsq.inputs.brackets import split_outside_brackets
from lstsq.inputs.cells import within
from lstsq.inputs.grammar import parse
from lstsq.inputs.twofold import decimals, evaluate_arrays, finite

MAX_FUNCTION_CHARACTERS = 200
# A value that may be off by more than this share of the column's largest is worked out again, on its own.
ACCURACY = 1e-11
_BLOCK_ROWS = 8192  # so that the many passes stay in the cache
_WITNESSES = 64


class Values(NamedTuple):
    """NaN where the formula has no value. `error` bounds the length of the vector of errors beyond one rounding."""

    values: Array
    error: float = 0.0


def read_function(text: str, variables: Sequence[str]) -> Formula:
    return parse(within(text, MAX_FUNCTION_CHARACTERS), tuple(variables))


def is_arithmetic(text: str) -> bool:
    """Whether it is a formula that needs no variable, as `1+sqrt(2)` is."""
    try:
        read_function(text, ())
    except InputError:
        return False
    return True


def split_functions(text: str) -> list[str]:
    """The formulas of a list such as `1, sin(t), cos(t)`. Semicolons between them leave commas free for decimals."""
    # No formula ends in a bare 0, so the comma of `t^0,5` is a decimal one.
    comma = r"[,，](?:(?!\d)|(?<!\b0,)|(?<=\.0,))"
    parts = split_outside_brackets(text, r"[;\n]" if ";" in text else rf"{comma}|\n")
    return [part.strip() for part in parts if part.strip()]


def value_at(formula: Formula, point: Mapping[str, Fraction]) -> Number:
    """Exact, or rounded once. NaN where there is no value, or none within the range of floats."""
    return _value_at(formula, tuple(point.items()))


@lru_cache(maxsize=4096)  # a drag leaves all points but one where they were
def _value_at(formula: Formula, point: tuple[tuple[str, Fraction], ...]) -> Number:
    with suppress(InputError):
        value = rounded(evaluate(formula, dict(point)))
        if math.isfinite(to_float(value)):
            return value
    return math.nan


def values_at(formula: Formula, columns: Mapping[str, Array]) -> Values:
    """At many points, whose floats are taken as they print."""
    with np.errstate(all="ignore"):
        values, errors = _estimates(formula, columns)
        defined, margins = np.isfinite(values), np.abs(values)
        margins -= errors
        scale = float(np.max(margins, where=defined, initial=0))
        doubtful = np.flatnonzero(errors > ACCURACY * scale)
        doubtful = doubtful[defined[doubtful] | np.isinf(errors[doubtful])]
        values[(margins <= 0) & defined] = 0
    if len(doubtful):
        # Where no value stands out from its error, a few exact zeros show that the terms cancel everywhere.
        witnesses = doubtful[np.linspace(0, len(doubtful) - 1, _WITNESSES).astype(int)]
        if not scale and not _one_by_one(formula, columns, witnesses).any():
            errors[np.isfinite(errors)] = 0
            doubtful = np.flatnonzero(errors)
        values[doubtful], errors[doubtful] = _one_by_one(formula, columns, doubtful), 0
    undefined = ~np.isfinite(values)
    values[undefined], errors[undefined] = np.nan, 0
    return Values(values, length(errors) if len(errors) else 0.0)


def _estimates(formula: Formula, columns: Mapping[str, Array]) -> tuple[Array, Array]:
    rows = len(next(iter(columns.values())))
    values, errors = np.full(rows, np.nan), np.zeros(rows)
    places = {name: decimal_places(column) for name, column in columns.items() if rows}
    with suppress(InputError):  # a constant part has no value
        for top in range(0, rows, _BLOCK_ROWS):
            part = slice(top, top + _BLOCK_ROWS)
            found = evaluate_arrays(formula, {name: decimals(own[part], places[name]) for name, own in columns.items()})
            values[part] = found.high + finite(found.low)
            errors[part] = np.fmax(found.error, 0)  # beside an overflow it is NaN, and floats have the last word
    return values, errors


def _one_by_one(formula: Formula, columns: Mapping[str, Array], rows: np.ndarray) -> Array:
    points = list(zip(*(column[rows].tolist() for column in columns.values()), strict=True))

    def value(point: tuple[float, ...]) -> float:
        if not all(map(math.isfinite, point)):
            return math.nan
        return to_float(value_at(formula, {name: Fraction(repr(x)) for name, x in zip(columns, point, strict=True)}))

    found = {point: value(point) for point in set(points)}
    return np.array([found[point] for point in points])
