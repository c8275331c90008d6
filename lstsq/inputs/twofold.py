"""A formula on arrays, in twice the precision of floats and with a bound on its error.

In plain floats the angle of sin(2πt) is off by εt, which would pass for data. Here sums and products keep their own
rounding errors (Dekker, 1971), so only the last function rounds.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from lstsq.core.dense import EPSILON, Array
from lstsq.core.rationals import to_float
from lstsq.inputs.arithmetic import Call, Formula, centre, evaluate

_RESIDUE = 4 * EPSILON**2  # the relative error of a sum or a product
_SPLITTER = 2.0**27 + 1
_MOST_MULTIPLIED = 64


class Twofold(NamedTuple):
    """high + low, give or take `error`. That is infinite where it is in doubt whether there is a value at all."""

    high: Any
    low: Any = 0.0
    error: Any = 0.0


def decimals(values: Array, places: int | None) -> Twofold:
    """The decimals with this many places that these floats stand for, or else the floats themselves."""
    if not places:
        return Twofold(values)
    scale = 10.0**places
    scaled, rest = _exact_product(values, scale)
    return Twofold(values, (np.rint(scaled) - scaled - rest) / scale, _RESIDUE * np.abs(values))


def evaluate_arrays(formula: Formula, values: Mapping[str, Twofold]) -> Twofold:
    """`high` is NaN or infinite where the formula has no value. Raises `InputError` if it has none anywhere."""
    if isinstance(formula, str):
        return values[formula]
    if not isinstance(formula, Call) or is_constant(formula):
        return _constant(formula)
    first, *others = formula.arguments
    if formula.name == "^" and is_constant(others[0]) and isinstance(exponent := evaluate(others[0], {}), Fraction):
        return _rational_power(evaluate_arrays(first, values), exponent)
    return _OPERATIONS[formula.name](*[evaluate_arrays(argument, values) for argument in formula.arguments])


def is_constant(formula: Formula) -> bool:
    return all(map(is_constant, formula.arguments)) if isinstance(formula, Call) else not isinstance(formula, str)


@lru_cache(maxsize=256)
def _constant(formula: Formula) -> Twofold:
    value = centre(evaluate(formula, {}))
    high = np.float64(to_float(value))
    low = to_float(value - Fraction(high)) if np.isfinite(high) else 0.0
    return Twofold(high, low, _RESIDUE * abs(high) if low else 0.0)


def _exact_product(a: Any, b: Any) -> tuple[Any, Any]:
    """The rounded product and its rounding error."""
    a_top, b_top = a * _SPLITTER, b * _SPLITTER
    a_top, b_top = a_top - (a_top - a), b_top - (b_top - b)
    a_rest, b_rest, product = a - a_top, b - b_top, a * b
    return product, a_top * b_top - product + a_top * b_rest + a_rest * b_top + a_rest * b_rest


def finite(values: Any) -> Any:
    """A correction to an infinite value is NaN, and must not spoil it: 1/(1 + ∞) is 0."""
    return values if np.isfinite(values).all() else np.nan_to_num(values, posinf=0, neginf=0)


def _add(a: Twofold, b: Twofold) -> Twofold:
    total = a.high + b.high
    share = total - a.high
    low = finite((a.high - (total - share)) + (b.high - share) + (a.low + b.low))
    high = total + low
    return Twofold(high, low - (high - total), a.error + b.error + finite(_RESIDUE * (abs(a.high) + abs(b.high))))


def _multiply(a: Twofold, b: Twofold) -> Twofold:
    high, low = _exact_product(a.high, b.high)
    a, b = (a, b) if np.ndim(a.high) else (b, a)  # a constant's share is worked out once
    error = abs(a.high) * (b.error + _RESIDUE * abs(b.high)) + (abs(b.high) + b.error) * a.error
    return Twofold(high, low + (a.high * b.low + a.low * b.high), error)


def _signed(a: Twofold, sign: Any) -> Twofold:
    return Twofold(a.high * sign, a.low * sign, a.error)


def _away_from_zero(argument: Twofold, result: Twofold) -> Twofold:
    """For a function that has a pole or its end at zero."""
    near = 1024 * argument.error > abs(argument.high)
    return result._replace(error=np.where(near, np.inf, result.error)) if np.any(near) else result


def _reciprocal(a: Twofold) -> Twofold:
    high = 1 / a.high
    one, rest = _exact_product(high, a.high)
    return _away_from_zero(
        a, Twofold(high, (1 - one - rest - high * a.low) * high, (a.error * abs(high) + _RESIDUE) * abs(high))
    )


def _divide(a: Twofold, b: Twofold) -> Twofold:
    return _multiply(a, _reciprocal(b))


def _rounded(value: Any, *slopes: tuple[Any, Twofold]) -> Twofold:
    """A function of NumPy, taken at the high parts, with its slope in each argument."""
    low = sum(slope * argument.low for slope, argument in slopes)
    return Twofold(value, low, EPSILON * abs(value) + sum(abs(slope) * argument.error for slope, argument in slopes))


def _power(base: Twofold, exponent: Twofold) -> Twofold:
    value = np.power(base.high, exponent.high)
    slopes = (value * exponent.high / base.high, base), (value * np.log(abs(base.high)), exponent)
    return _away_from_zero(base, _rounded(value, *slopes))


def _rational_power(base: Twofold, exponent: Fraction) -> Twofold:
    p, q = exponent.as_integer_ratio()
    if q == 1 and 0 < p <= _MOST_MULTIPLIED:
        if p == 1:
            return base
        half = _rational_power(base, Fraction(p // 2))
        return _multiply(_multiply(half, half), base) if p % 2 else _multiply(half, half)
    sign = np.copysign(1, base.high) if q % 2 else 1.0  # a negative number has its odd roots
    return _signed(_power(_signed(base, sign), _constant(exponent)), sign if p % 2 else 1.0)


def _wave(lead: float, angle: Twofold) -> Twofold:
    """sin(angle + lead·π), from the angle's distance to the nearest zero."""
    pi, turns = _constant(Call("pi")), np.rint(angle.high / np.pi + lead)
    zero, zero_low = _exact_product(turns - lead, pi.high)
    rest = (angle.high - zero) + (angle.low - zero_low - (turns - lead) * pi.low)
    sign = 1 - 2 * (turns - 2 * np.floor(turns / 2))
    return Twofold(np.sin(rest * sign), 0.0, angle.error + _RESIDUE * abs(zero) + EPSILON * abs(rest))


def _exponential(a: Twofold) -> Twofold:
    value = np.exp(a.high)
    return _rounded(value, (value, a))


def _logarithm(function: np.ufunc, a: Twofold) -> Twofold:
    return _away_from_zero(a, _rounded(function(a.high), (function(np.e) / a.high, a)))


_OPERATIONS: dict[str, Callable[..., Twofold]] = {
    "+": _add,
    "-": lambda a, b: _add(a, _signed(b, -1)),
    "*": _multiply,
    "/": _divide,
    "^": _power,
    "abs": lambda a: _signed(a, np.copysign(1, a.high)),
    "sin": partial(_wave, 0),
    "cos": partial(_wave, 0.5),
    "tan": lambda a: _divide(_wave(0, a), _wave(0.5, a)),
    "exp": _exponential,
    "ln": partial(_logarithm, np.log),
    "log2": partial(_logarithm, np.log2),
    "log10": partial(_logarithm, np.log10),
}
