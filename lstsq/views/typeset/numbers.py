"""How a number is written: as a fraction where that is short, else as a decimal that knows if it is rounded."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lstsq.core.problem import Number
from lstsq.views.typeset.notation import sup

DIGITS = 5
SHORT = 8  # digits, above and below the bar together, of a fraction that is still easy to read
_LONGEST_PART = 10**SHORT
_LONGEST_WHOLE = 10**12
_NOISE = 1e-13
_PRINTABLE_BITS = 4000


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


def is_short(value: Number) -> bool:
    if isinstance(value, float):
        return False
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return abs(top) < _LONGEST_WHOLE
    return abs(top) < _LONGEST_PART and bottom < _LONGEST_PART and len(f"{abs(top)}{bottom}") <= SHORT


def _scaled(top: int, bottom: int) -> tuple[float, int]:
    """The quotient as float × 10^power, also where it lies outside the range of floats."""
    power = int((top.bit_length() - bottom.bit_length()) * math.log10(2))
    if abs(power) < 290:
        return top / bottom, 0
    return top * 10 ** max(-power, 0) / (bottom * 10 ** max(power, 0)), power


def _round(near: float, shift: int, digits: int) -> Written:
    if not math.isfinite(near) or near == 0:
        return Written(near < 0, "∞" if near else "0", exact=False)
    top, _, exponent = f"{abs(near):.{digits - 1}e}".partition("e")
    power = int(exponent) + shift
    if -5 < power < max(9, digits):
        top, power = f"{abs(near):.{max(digits - 1 - power, 0)}f}", 0
    return Written(near < 0, top.rstrip("0").rstrip(".") if "." in top else top, "", power, False)


def _quotient(top: int, bottom: int, digits: int) -> Written:
    negative, text, _, power, _ = _round(*_scaled(top, bottom), digits)
    whole, _, places = text.partition(".")
    tens = power - len(places)
    exact = int(whole + places) * 10 ** max(tens, 0) * bottom == abs(top) * 10 ** max(-tens, 0)
    return Written(negative, text, "", power, exact)


_remembered_quotient = lru_cache(maxsize=8192)(_quotient)  # a drag goes over the same round numbers again and again


def decimal(value: Number, digits: int = DIGITS) -> Written:
    """The value to `digits` significant digits, or more where a moderate whole part has more."""
    if isinstance(value, float):
        return _round(value, 0, digits)
    top, bottom = value.as_integer_ratio()
    return (_remembered_quotient if abs(top) + bottom < _LONGEST_WHOLE else _quotient)(top, bottom, digits)


def as_fraction(value: Number | Decimal) -> Written:
    top, bottom = value.as_integer_ratio()
    return Written(top < 0, str(abs(top)), "" if bottom == 1 else str(bottom))


def write(value: Number, decimals: bool = False, digits: int = DIGITS) -> Written:
    """Floats count as rounded: they come from irrational cells or from floating-point work."""
    if not is_short(value) or (decimals and value.as_integer_ratio()[1] != 1):
        return decimal(value, digits)
    return as_fraction(value)


def write_all(values: Iterable[Number], decimals: bool = False, digits: int = DIGITS) -> list[Written]:
    """Numbers that stand together share a style: one long fraction makes decimals of them all."""
    values = list(values)
    if decimals or not all(map(is_short, values)):
        return [write(value, True, digits) for value in values]
    return list(map(as_fraction, values))


def square_root(value: Number, decimals: bool = False) -> Written:
    """The root of a squared length: exact where it is rational, and in range where only the square is not."""
    if isinstance(value, float):
        return decimal(math.sqrt(value))
    top, bottom = value.as_integer_ratio()
    if top + bottom < _LONGEST_WHOLE**2 and math.isqrt(top * bottom) ** 2 == top * bottom:
        return write(Fraction(math.isqrt(top), math.isqrt(bottom)), decimals)
    near, power = _scaled(top, bottom)
    return _round(math.sqrt(near * 10 ** (power % 2)), power // 2, DIGITS)


def denoise(value: float, scale: float) -> float:
    """Zero for a float that is only the rounding error of a computation with numbers of size `scale`."""
    return 0.0 if abs(value) <= _NOISE * scale else float(value)


def plain(value: Number) -> str:
    """Text for programs, such as `-1/3` or `0.25`: exact unless the fraction has over a thousand digits."""
    if isinstance(value, float):
        return repr(float(value))
    if max(value.numerator.bit_length(), value.denominator.bit_length()) <= _PRINTABLE_BITS:
        return str(value)
    return cell_text(decimal(value, 17))


def cell_text(number: Written) -> str:
    """The number as one would type it into the grid."""
    bottom, power = f"/{number.bottom}" * bool(number.bottom), f"e{number.power}" * bool(number.power)
    return "-" * number.negative + number.top + bottom + power
