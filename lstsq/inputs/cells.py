"""Cell text to a number, and the text of a basis function to a function."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, cast

import numpy as np

from lstsq.core.errors import InputError
from lstsq.core.problem import Number
from lstsq.core.rationals import to_float
from lstsq.inputs.brackets import split_outside_brackets
from lstsq.inputs.grammar import parse
from lstsq.inputs.limits import MAX_CELL_CHARACTERS

MAX_TEXT_CHARACTERS = 4000  # Python reads no integer past 4,300 digits
MAX_FUNCTION_CHARACTERS = 200
SMALLEST, TOO_LARGE = 1e-300, 1e301

_PLAIN = re.compile(r"(-?[0-9]+)(?:\.([0-9]*))?")


def read_cell(text: str) -> Number:
    """The value of a cell of the grid: a Fraction wherever it is rational. The `InputError` has no place."""
    return _read_cell(_within(text, MAX_CELL_CHARACTERS))


@lru_cache(maxsize=8192)
def _read_cell(text: str) -> Number:
    value = read_number(text.removeprefix("="))  # as one starts a formula in a spreadsheet
    size = abs(to_float(value))
    if size >= TOO_LARGE:
        raise InputError("cells.too_large")
    if value and size < SMALLEST:
        raise InputError("cells.too_small")
    return float(value) if isinstance(value, Fraction) and _is_costly(value) else value


def _is_costly(value: Fraction) -> bool:
    """Whether powers have made a fraction longer than any that fits in a cell: a grid of those would take minutes."""
    shared = math.gcd(value.denominator, 10**400)  # powers of ten cost little, as the cells have them in common
    return bool(value.denominator // shared >= 10**MAX_CELL_CHARACTERS)


def read_number(text: str) -> Number:
    """As `read_cell`, without the grid's limits on length and size."""
    text = _within(text, MAX_TEXT_CHARACTERS)
    if plain := _PLAIN.fullmatch(text):
        decimals = plain[2] or ""
        return Fraction(int(plain[1] + decimals), 10 ** len(decimals))
    try:
        with np.errstate(all="ignore", under="raise"):
            return cast("Number", parse(text)({}))
    except FloatingPointError:
        raise InputError("cells.too_small") from None


def read_function(text: str, variables: Sequence[str]) -> Callable[[Mapping[str, Any]], Any]:
    """A formula such as `sin(2pi t/12)`, as a function of a mapping from the variables to their values.

    On Fractions it stays exact where it can, and raises `InputError` where it has no value. On float arrays it gives
    an array, even if the formula is constant, with NaN or infinity where it has no value.
    """
    formula = parse(_within(text, MAX_FUNCTION_CHARACTERS), tuple(variables))

    def function(values: Mapping[str, Any]) -> Any:
        with np.errstate(all="ignore"):
            result = formula({name: Fraction(v) if isinstance(v, int) else v for name, v in values.items()})
        arrays = [value for value in values.values() if isinstance(value, np.ndarray)]
        if arrays and not isinstance(result, np.ndarray):
            return np.full(arrays[0].shape, to_float(result))
        return result

    return function


def split_functions(text: str) -> list[str]:
    """The formulas of a list such as `1, sin(t), cos(t)`. Semicolons between them leave commas free for decimals."""
    # No formula ends in a bare 0, so the comma of `t^0,5` is a decimal one.
    comma = r"[,，](?:(?!\d)|(?<!\b0,)|(?<=\.0,))"
    parts = split_outside_brackets(text, r"[;\n]" if ";" in text else rf"{comma}|\n")
    return [part.strip() for part in parts if part.strip()]


def _within(text: str, limit: int) -> str:
    text = text.strip()
    if len(text) > limit:
        raise InputError("cells.too_long", limit=limit)
    return text
