"""Cell text to a number."""

import math
import re
from fractions import Fraction
from functools import lru_cache

from lstsq.core.errors import InputError
from lstsq.core.problem import Number
from lstsq.core.rationals import to_float
from lstsq.core.rounding import LONG_DIGITS, is_long_decimal
from lstsq.inputs.arithmetic import evaluate, rounded
from lstsq.inputs.grammar import parse
from lstsq.inputs.limits import MAX_CELL_CHARACTERS
from lstsq.inputs.tokens import normalise

MAX_TEXT_CHARACTERS = 4000  # Python reads no integer past 4,300 digits
SMALLEST, TOO_LARGE = 1e-300, 1e301

_PLAIN = re.compile(r"(-?[0-9]+)(?:\.([0-9]*))?")


def read_cell(text: str) -> Number:
    """The value of a cell of the grid: a Fraction wherever it is rational. The `InputError` has no place."""
    return _read_cell(within(text, MAX_CELL_CHARACTERS))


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
    text = within(text, MAX_TEXT_CHARACTERS)
    if plain := _PLAIN.fullmatch(text):
        decimals = plain[2] or ""
        return Fraction(int(plain[1] + decimals), 10 ** len(decimals))
    value = evaluate(parse(text), {})
    number = rounded(value)
    if isinstance(number, float) and value != 0 and not 0 < abs(number) < math.inf:
        raise InputError("cells.too_large" if number else "cells.too_small")
    return number


def is_long_cell(text: str) -> bool:
    """Whether the cell is a decimal that may be a saved float. A formula, such as `1+1e-20`, is meant as it stands."""
    return len(text) >= LONG_DIGITS and is_long_decimal(normalise(text).removeprefix("=").removesuffix("%"))


def within(text: str, limit: int) -> str:
    text = text.strip()
    if len(text) > limit:
        raise InputError("cells.too_long", limit=limit)
    return text
