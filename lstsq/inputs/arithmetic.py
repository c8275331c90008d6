"""Arithmetic for cells and formulas: exact while it can be, always quick, and on arrays too."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from flint import fmpz

from lstsq.core.dense import EPSILON, Array
from lstsq.core.errors import InputError
from lstsq.core.rationals import to_float

Value = Fraction | float | Array

# A power that would be longer than this is taken in floating point.
MAX_EXACT_BITS = 4096


def _in_floats(function: Callable[..., Any], *values: Value) -> Value:
    """Where the function has no value, an array gets NaN or infinity, and a single number raises."""
    result = function(*map(_rounded, values))
    if np.ndim(result):
        return np.asarray(result, dtype=np.float64)
    if not math.isfinite(result):
        raise InputError("cells.undefined" if math.isnan(result) else "cells.too_large")
    return float(result)


def _rounded(value: Value) -> float | Array:
    if not isinstance(value, Fraction):
        return value
    rounded = to_float(value)
    if value and not 0 < abs(rounded) < math.inf:
        raise InputError("cells.too_large" if rounded else "cells.too_small")
    return rounded


def _combine(exact: Callable[[Fraction, Fraction], Fraction], inexact: np.ufunc, left: Value, right: Value) -> Value:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return exact(left, right)
    return _in_floats(inexact, left, right)


def _refuse_zero(divisor: Value) -> None:
    if not isinstance(divisor, np.ndarray) and divisor == 0:
        raise InputError("cells.division_by_zero")


def _divide(left: Value, right: Value) -> Value:
    _refuse_zero(right)
    return _combine(operator.truediv, np.divide, left, right)


def _power(base: Value, exponent: Value) -> Value:
    if not isinstance(exponent, np.ndarray) and exponent < 0:
        _refuse_zero(base)
    if not isinstance(exponent, Fraction):
        return _in_floats(np.power, base, exponent)
    p, q = exponent.as_integer_ratio()
    if isinstance(base, Fraction) and (root := _exact_root(base, q)) is not None:
        bits = max(abs(root.numerator), root.denominator).bit_length() - 1
        if not bits:  # 0, 1 or −1, to a power of any size
            return root ** (p and 2 - p % 2)
        if bits * abs(p) <= MAX_EXACT_BITS:
            return root**p
    if q % 2 == 0:
        return _in_floats(np.sqrt, base) if (p, q) == (1, 2) else _in_floats(np.power, base, exponent)
    # A negative number has a real odd root.
    return _in_floats(lambda t, power: np.abs(t) ** power * np.sign(t) ** (p % 2), base, exponent)


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree == 1:
        return value
    if degree > MAX_EXACT_BITS or (value < 0 and degree % 2 == 0):
        return None
    top, bottom = (int(fmpz(abs(part)).root(degree)) for part in value.as_integer_ratio())
    root = Fraction(top if value > 0 else -top, bottom)
    return root if root**degree == value else None


def _absolute(value: Value) -> Value:
    return abs(value) if isinstance(value, Fraction) else _in_floats(np.abs, value)


def _wave(function: np.ufunc, angle: float | Array) -> Any:
    """sin or cos, with true zeros: a column of sin(πt) must be zero, not rounding error that adds to the rank."""
    value = function(angle)
    return np.where(np.abs(value) / (4 * EPSILON) < np.minimum(np.abs(angle), 1e12), 0.0, value)


def _tangent(angle: float | Array) -> Any:
    cosine = _wave(np.cos, angle)
    return _wave(np.sin, angle) / np.where(cosine == 0, np.nan, cosine)


def _exact_at_zero(function: Callable[..., Any], value: Value) -> Value:
    if isinstance(value, Fraction) and not value:
        return Fraction(float(function(0.0)))
    return _in_floats(function, value)


def _logarithm(function: np.ufunc, base: int, value: Value) -> Value:
    if not isinstance(value, np.ndarray) and value <= 0:
        raise InputError("cells.undefined")
    result = _in_floats(function, value)
    if isinstance(value, Fraction) and Fraction(base) ** (whole := round(float(result))) == value:
        return Fraction(whole)
    return result


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": partial(_combine, operator.add, np.add),
    "-": partial(_combine, operator.sub, np.subtract),
    "*": partial(_combine, operator.mul, np.multiply),
    "/": _divide,
    "^": _power,
}

FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "sqrt": partial(_power, exponent=Fraction(1, 2)),
    "√": partial(_power, exponent=Fraction(1, 2)),
    "cbrt": partial(_power, exponent=Fraction(1, 3)),
    "∛": partial(_power, exponent=Fraction(1, 3)),
    "abs": _absolute,
    "sin": partial(_exact_at_zero, partial(_wave, np.sin)),
    "cos": partial(_exact_at_zero, partial(_wave, np.cos)),
    "tan": partial(_exact_at_zero, _tangent),
    "exp": partial(_exact_at_zero, np.exp),
    "ln": partial(_logarithm, np.log, 1),  # its only rational value is ln 1, so base 1 stands in for e
    "log": partial(_logarithm, np.log, 1),
    "log2": partial(_logarithm, np.log2, 2),
    "log10": partial(_logarithm, np.log10, 10),
}
