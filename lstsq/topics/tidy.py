"""Round numbers: 1, 2 or 5 times a power of ten."""

import math
from fractions import Fraction
from functools import cache

_RANGE = (1e-305, 1e305)


@cache
def _step(digit: int, power: int) -> Fraction:
    return digit * Fraction(10) ** power


def tidy_step(size: float) -> Fraction:
    """The largest round number that is at most `size`."""
    size = min(max(size, _RANGE[0]), _RANGE[1]) * (1 + 1e-9)
    power = math.floor(math.log10(size))
    leading = size / 10.0**power
    return _step(5 if leading >= 5 else 2 if leading >= 2 else 1, power)


def snap(value: float, step: Fraction) -> Fraction:
    return round(value / float(step)) * step


def ticks(low: float, high: float, most: int = 7) -> list[Fraction]:
    """Round values between low and high, at most about `most` of them."""
    step = tidy_step(2.5 * (high - low) / most)
    return [k * step for k in range(math.ceil(low / float(step)), math.floor(high / float(step)) + 1)]
