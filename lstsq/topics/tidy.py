"""Round numbers: 1, 2 or 5 times a power of ten."""

import math
from fractions import Fraction
from functools import cache

_RANGE = (1e-305, 1e305)
_FINEST = 10**9  # times the step's denominator: a value with a larger one is too long to carry along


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


def stepped(value: Fraction | float, target: float, step: Fraction) -> Fraction | None:
    """The value moved toward `target` by whole steps, or None if it would move by less than half of one.

    What comes of a value with endless digits, such as √2, is rounded to a hundredth of the step.
    """
    count = round(min(max((target - float(value)) / float(step), -_RANGE[1]), _RANGE[1]))
    if not count:
        return None
    moved = (Fraction(str(value)) if isinstance(value, float) else value) + count * step
    is_short = moved.denominator <= _FINEST * step.denominator
    return moved if is_short else round(moved / step, 2) * step


def ticks(low: float, high: float, most: int = 7) -> list[Fraction]:
    """Round values between low and high, at most about `most` of them."""
    step = tidy_step(2.5 * (high - low) / most)
    return [k * step for k in range(math.ceil(low / float(step)), math.floor(high / float(step)) + 1)]
