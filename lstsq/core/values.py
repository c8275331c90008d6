"""Values that know how exact they are.

A Fraction is exact, and so is a `Root`. A float is rounded. So is a Decimal, which can also hold the square of 1e300.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction

ROUNDED = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN)

_LONGEST_SQUARE = 10**24
_NOISE = 1e-13


@dataclass(frozen=True)
class Root:
    """A fraction times a square root, held as its square: 3√5 is `Root(45)`."""

    square: Fraction


Scalar = Fraction | float | Decimal
Value = Scalar | Root


def rounded(value: Scalar) -> Decimal:
    if isinstance(value, Fraction):
        return ROUNDED.divide(Decimal(value.numerator), Decimal(value.denominator))
    return ROUNDED.create_decimal(value)


def known(values: Iterable[Scalar], exactly: bool) -> list[Scalar]:
    """Fractions that were worked out from rounded numbers are themselves only rounded."""
    return list(values if exactly else map(rounded, values))


def as_typed(value: Scalar, digits: int) -> Scalar:
    """A float that is a decimal of so few digits is taken for that decimal, exactly."""
    is_short = isinstance(value, float) and math.isfinite(value) and float(f"{value:.{digits}g}") == value
    return Fraction(f"{value:.{digits}g}") if is_short else value


def square_root(value: Scalar) -> Value:
    """As exact as the value is. Only short squares are tried for a rational root."""
    if not isinstance(value, Fraction):
        return ROUNDED.sqrt(rounded(value))
    top, bottom = value.as_integer_ratio()
    if top + bottom < _LONGEST_SQUARE and math.isqrt(top * bottom) ** 2 == top * bottom:
        return Fraction(math.isqrt(top), math.isqrt(bottom))
    return Root(value)


def denoise(value: float, scale: float) -> float:
    """Zero for a float that is only the rounding error of a computation with numbers of size `scale`."""
    return 0.0 if abs(value) <= _NOISE * scale else float(value)
