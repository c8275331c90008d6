"""The value of a formula at one point: exact while it can be, and otherwise rounded once, at the end.

An irrational value is a ball of Arb, which is sure to hold the true number. So it shows how many digits are right.
"""

import math
import operator
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq, fmpz

from lstsq.core.errors import InputError
from lstsq.core.problem import Number
from lstsq.core.rationals import to_float

Real = Fraction | arb

# A power that would be longer than this is taken as a ball.
MAX_EXACT_BITS = 4096
# The second precision is for formulas whose terms cancel. What it cannot tell from zero, far below any float, is zero.
QUICK_BITS, CAREFUL_BITS = 192, 4096
RIGHT_BITS = 120
_ZERO_RADIUS = fmpq(1, 2**2000)

_PRECISION = threading.Lock()  # FLINT has one precision for all threads


class Call(NamedTuple):
    """An operator, a function or a constant, by its key in `OPERATIONS`."""

    name: str
    arguments: tuple["Formula", ...] = ()


Formula = Fraction | str | Call  # a text is a variable


class _Unsure(Exception):
    """The working precision does not settle the value."""


def evaluate(formula: Formula, values: Mapping[str, Fraction]) -> Real:
    """A Fraction, or a ball whose first `RIGHT_BITS` are right. Raises `InputError` where there is no value."""
    for bits in (QUICK_BITS, CAREFUL_BITS):
        with _PRECISION, ctx.workprec(bits), suppress(_Unsure):
            value = _value(formula, values)
            if isinstance(value, Fraction) or value.rel_accuracy_bits() >= RIGHT_BITS:
                return value
    raise InputError("cells.too_large")


def rounded(value: Real) -> Number:
    """A ball becomes the nearest float, which is infinite or zero beyond their range."""
    return value if isinstance(value, Fraction) else to_float(centre(value))


def centre(value: Real) -> Fraction:
    """A ball's centre, held to sizes a little beyond those of floats."""
    if isinstance(value, Fraction):
        return value
    digits, exponent = map(int, value.mid().man_exp())
    return digits * Fraction(2) ** min(max(exponent, -1100 - digits.bit_length()), 1100)


def _value(formula: Formula, values: Mapping[str, Fraction]) -> Real:
    if not isinstance(formula, Call):
        return values[formula] if isinstance(formula, str) else formula
    return _signed(OPERATIONS[formula.name](*[_value(argument, values) for argument in formula.arguments]))


def _signed(value: Real) -> Real:
    """The value as surely positive, negative or zero, which the next operation may depend on."""
    if isinstance(value, Fraction) or value.is_zero() or not value.contains(0):
        return value
    if ctx.prec == CAREFUL_BITS and value.rad() < _ZERO_RADIUS:
        return arb(0)
    raise _Unsure


def _ball(value: Real) -> arb:
    return arb(fmpq(*value.as_integer_ratio())) if isinstance(value, Fraction) else value


def _combine(operation: Callable[[Any, Any], Real], left: Real, right: Real) -> Real:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return operation(left, right)
    return operation(_ball(left), _ball(right))


def _divide(left: Real, right: Real) -> Real:
    if right == 0:
        raise InputError("cells.division_by_zero")
    return _combine(operator.truediv, left, right)


def _power(base: Real, exponent: Real) -> Real:
    if base == 0 and exponent < 0:
        raise InputError("cells.division_by_zero")
    p, q = exponent.as_integer_ratio() if isinstance(exponent, Fraction) else (0, 0)
    if q and isinstance(base, Fraction) and (root := _exact_root(base, q)) is not None:
        bits = max(abs(root.numerator), root.denominator).bit_length() - 1
        if not bits:  # 0, 1 or −1, to a power of any size
            return root ** (p and 2 - p % 2)
        if bits * abs(p) <= MAX_EXACT_BITS:
            return root**p
    if base < 0 and q % 2 == 0:  # a negative number has only its odd roots
        raise InputError("cells.undefined")
    size: arb = abs(_ball(base)) ** _ball(exponent)
    return -size if base < 0 and p % 2 else size


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree == 1:
        return value
    if degree > MAX_EXACT_BITS or (value < 0 and degree % 2 == 0):
        return None
    top, bottom = (int(fmpz(abs(part)).root(degree)) for part in value.as_integer_ratio())
    root = Fraction(top if value > 0 else -top, bottom)
    return root if root**degree == value else None


def _exact_at_zero(function: Callable[[arb], arb], at_zero: int, value: Real) -> Real:
    return Fraction(at_zero) if isinstance(value, Fraction) and not value else function(_ball(value))


def _tangent(angle: arb) -> arb:
    if _signed(angle.cos()) == 0:
        raise InputError("cells.undefined")
    return angle.tan()


def _logarithm(base: int | None, value: Real) -> Real:
    """The natural one, without a base."""
    if value <= 0:
        raise InputError("cells.undefined")
    if isinstance(value, Fraction):
        whole = round(math.log(value.numerator, base) - math.log(value.denominator, base)) if base else 0
        if Fraction(base or 1) ** whole == value:
            return Fraction(whole)
    return _ball(value).log() / (arb(base).log() if base else 1)


OPERATIONS: dict[str, Callable[..., Real]] = {
    "+": partial(_combine, operator.add),
    "-": partial(_combine, operator.sub),
    "*": partial(_combine, operator.mul),
    "/": _divide,
    "^": _power,
    "pi": arb.pi,
    "e": arb.const_e,
    "abs": abs,
    "sin": partial(_exact_at_zero, arb.sin, 0),
    "cos": partial(_exact_at_zero, arb.cos, 1),
    "tan": partial(_exact_at_zero, _tangent, 0),
    "exp": partial(_exact_at_zero, arb.exp, 1),
    "ln": partial(_logarithm, None),
    "log2": partial(_logarithm, 2),
    "log10": partial(_logarithm, 10),
}
