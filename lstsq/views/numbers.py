"""How a number is written: as a fraction where that is short, else as a decimal that knows if it is rounded."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from lstsq.core.problem import Number
from lstsq.views.notation import sup

DIGITS = 5
SHORT = 8  # digits, above and below the bar together, of a fraction that is still easy to read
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
    if not isinstance(value, Fraction | int):
        return False
    top, bottom = abs(value.numerator), value.denominator
    if bottom == 1:
        return top < 10 ** (SHORT + 4)
    return max(top, bottom) < 10**SHORT and len(str(top)) + len(str(bottom)) <= SHORT


def _scaled(value: Number) -> tuple[float, int]:
    """The value as float × 10^power, also where it lies outside the range of floats."""
    if isinstance(value, float):
        return value, 0
    power = int((value.numerator.bit_length() - value.denominator.bit_length()) * math.log10(2))
    if abs(power) < 290:
        return value.numerator / value.denominator, 0
    return value.numerator * 10 ** max(-power, 0) / (value.denominator * 10 ** max(power, 0)), power


def decimal(value: Number, digits: int = DIGITS) -> Written:
    """The value to `digits` significant digits, or more where a moderate whole part has more."""
    near, shift = _scaled(value)
    if not math.isfinite(near):
        return Written(near < 0, "∞", exact=False)
    if near == 0:
        return Written(False, "0", exact=not isinstance(value, float))
    top, _, exponent = f"{abs(near):.{digits - 1}e}".partition("e")
    power = int(exponent) + shift
    if -5 < power < max(9, digits):
        top, power = f"{abs(near):.{max(digits - 1 - power, 0)}f}", 0
    top = top.rstrip("0").rstrip(".") if "." in top else top
    exact = False
    if not isinstance(value, float):
        whole, _, places = top.partition(".")
        tens = power - len(places)
        exact = int(whole + places) * 10 ** max(tens, 0) * value.denominator == abs(value.numerator) * 10 ** max(
            -tens, 0
        )
    return Written(near < 0, top, "", power, exact)


def write(value: Number, decimals: bool = False, digits: int = DIGITS) -> Written:
    """Floats count as rounded: they come from irrational cells or from floating-point work."""
    if isinstance(value, float) or not is_short(value) or (decimals and value.denominator != 1):
        return decimal(value, digits)
    return Written(value.numerator < 0, str(abs(value.numerator)), str(value.denominator) * (value.denominator != 1))


def write_all(values: Iterable[Number], decimals: bool = False, digits: int = DIGITS) -> list[Written]:
    """Numbers that stand together share a style: one long fraction makes decimals of them all."""
    values = list(values)
    decimals = decimals or not all(map(is_short, values))
    return [write(value, decimals, digits) for value in values]


def square_root(value: Number, decimals: bool = False) -> Written:
    """The root of a squared length: exact where it is rational, and in range where only the square is not."""
    if not isinstance(value, float) and is_short(value):
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root * root == value:
            return write(root, decimals)
    near, power = _scaled(value)
    if not math.isfinite(near):
        return decimal(near)
    root = Fraction(math.sqrt(near * 10 ** (power % 2))) * Fraction(10) ** (power // 2)
    return decimal(root)._replace(exact=False)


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
