"""The one writer of numbers: a fraction where that is short, else a decimal that knows if it is rounded."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, TypeGuard

from lstsq.core import Scalar, Value, bits, rounded
from lstsq.core.values import Root
from lstsq.views.typeset.notation import sup

_LONGEST_PART = 10**9  # stacked, such a fraction is no wider than the decimal that would replace it
_MOST_EXACT_DIGITS = 12  # of a whole number, or of a decimal in full
_LONGEST_WHOLE: int = 10**_MOST_EXACT_DIGITS
_MANY_TENS = 10**1100  # a multiple of the denominator of any decimal that ends within the range of floats
_PRINTABLE_BITS = 4000


class NumberStyle(NamedTuple):
    """The form "points" is as exact as "fractions", but 20.4 does not become 102/5.

    A rounded number gets `digits`. An exact one stays exact if it fits in `room` digits, above and below the bar.
    """

    form: Literal["fractions", "points", "decimals"] = "fractions"
    digits: int = 5
    room: int = 8

    def with_points(self) -> "NumberStyle":
        """For numbers that were typed with decimal points, or that a slider moves in decimal steps."""
        return self._replace(form="points") if self.form == "fractions" else self


USUAL, IN_DECIMALS = NumberStyle(), NumberStyle("decimals")


class Written(NamedTuple):
    """±top/bottom × 10^power, where `top` may hold a decimal point; `exact` is false when it is rounded."""

    negative: bool
    top: str
    bottom: str = ""
    power: int = 0
    exact: bool = True

    def __str__(self) -> str:
        return (
            ("−" if self.negative else "")
            + self.top
            + (f"/{self.bottom}" if self.bottom else "")
            + (f"×10{sup(self.power)}" if self.power else "")
        )


def is_short(value: Value, room: int = USUAL.room) -> TypeGuard[Fraction]:
    if type(value) is not Fraction:
        return False
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return -_LONGEST_WHOLE < top < _LONGEST_WHOLE
    return max(abs(top), bottom) < _LONGEST_PART and len(f"{abs(top)}{bottom}") <= room


def _scaled(top: int, bottom: int) -> tuple[float, int]:
    """The quotient as float × 10^power, also where it lies outside the range of floats."""
    power = int((top.bit_length() - bottom.bit_length()) * math.log10(2))
    if abs(power) < 290:
        return top / bottom, 0
    return top * 10 ** max(-power, 0) / (bottom * 10 ** max(power, 0)), power


def _trimmed(digits: str) -> str:
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _round(near: float, shift: int, digits: int) -> Written:
    if not math.isfinite(near) or near == 0:
        return Written(near < 0, "∞" if near else "0", exact=False)
    top, _, exponent = f"{abs(near):.{digits - 1}e}".partition("e")
    power = int(exponent) + shift
    if -5 < power < max(9, digits):
        top, power = f"{abs(near):.{max(digits - 1 - power, 0)}f}", 0
    return Written(near < 0, _trimmed(top), "", power, False)


def _quotient(top: int, bottom: int, digits: int) -> Written:
    negative, text, _, power, _ = _round(*_scaled(top, bottom), digits)
    whole, _, places = text.partition(".")
    tens = power - len(places)
    exact = int(whole + places) * 10 ** max(tens, 0) * bottom == abs(top) * 10 ** max(-tens, 0)
    return Written(negative, text, "", power, exact)


_remembered_quotient = lru_cache(maxsize=8192)(_quotient)  # a drag goes over the same round numbers again and again


def decimal(value: Value, digits: int = USUAL.digits) -> Written:
    """The value to `digits` significant digits, or more where a moderate whole part has more."""
    if isinstance(value, float):
        return _round(float(value), 0, digits)
    if isinstance(value, Root):
        near, power = _scaled(*value.square.as_integer_ratio())
        return _round(math.sqrt(near * 10 ** (power % 2)), power // 2, digits)
    if isinstance(value, Decimal):
        return _round(*(_scaled(*value.as_integer_ratio()) if value.is_finite() else (float(value), 0)), digits)
    top, bottom = value.as_integer_ratio()
    return (_remembered_quotient if abs(top) + bottom < _LONGEST_WHOLE else _quotient)(top, bottom, digits)


def about(value: Scalar, digits: int = 3) -> Written:
    """A number that was computed with rounding, even if it comes out round."""
    return decimal(rounded(value), digits)


def listed(values: Iterable[Value]) -> str:
    """For a picture's description."""
    return ", ".join([str(decimal(value, 4)) for value in values])


def rounded_to(number: Decimal, value: Scalar) -> Written:
    """A value that is already rounded to `number`, with all the digits of that, even more than a float has."""
    power = 0 if not number or -5 < number.adjusted() < _MOST_EXACT_DIGITS else number.adjusted()
    _, digits, exponent = number.as_tuple()
    top = _trimmed(f"{Decimal((0, digits, int(exponent) - power)):f}")
    return Written(number < 0, top, "", power, isinstance(value, Fraction) and Fraction(number) == value)


def as_fraction(value: Fraction) -> Written:
    top, bottom = value.as_integer_ratio()
    return Written(top < 0, str(abs(top)), "" if bottom == 1 else str(bottom))


def _in_full(value: Value, room: int) -> Written | None:
    """As an exact decimal, if there is one that fits."""
    if type(value) is not Fraction:
        return None
    top, bottom = value.as_integer_ratio()
    if bottom == 1 and -_LONGEST_WHOLE < top < _LONGEST_WHOLE:
        return Written(top < 0, str(abs(top)))
    full = None if _MANY_TENS % bottom else decimal(value, min(room, _MOST_EXACT_DIGITS))
    return full if full and full.exact else None


def write_all(values: Iterable[Value], style: NumberStyle = USUAL) -> list[Written]:
    """Numbers that stand together share a form: one long fraction makes decimals of them all."""
    values, (form, digits, room) = list(values), style
    if form == "fractions" and (fractions := _fractions(values, room)):
        return fractions
    full = [_in_full(value, room) for value in values]
    if form == "points" and not all(full) and (fractions := _fractions(values, room)):
        return fractions
    return [number or decimal(value, digits) for number, value in zip(full, values, strict=True)]


def _fractions(values: Sequence[Value], room: int) -> list[Written] | None:
    short = [as_fraction(value) for value in values if is_short(value, room)]
    return short if len(short) == len(values) else None


def write(value: Value, style: NumberStyle = USUAL) -> Written:
    return write_all([value], style)[0] if type(value) is Fraction else decimal(value, style.digits)


def write_rows(rows: Sequence[Sequence[Value]], style: NumberStyle = USUAL) -> list[list[Written]]:
    entries = iter(write_all([entry for row in rows for entry in row], style))
    return [[next(entries) for _ in row] for row in rows]


def plain(value: Scalar) -> str:
    """Text for programs, such as `-1/3` or `0.25`: exact unless it is rounded or has over a thousand digits."""
    if isinstance(value, Fraction) and bits(value) <= _PRINTABLE_BITS:
        return str(value)
    return repr(float(value)) if isinstance(value, float) else cell_text(decimal(value, 17))


def cell_text(number: Written) -> str:
    """The number as one would type it into the grid."""
    bottom, power = f"/{number.bottom}" * bool(number.bottom), f"e{number.power}" * bool(number.power)
    return "-" * number.negative + number.top + bottom + power
