"""Fractions to and from FLINT's rationals and floats, at any size."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from numbers import Rational
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mat, fmpz

Vector = tuple[Fraction, ...]


@Rational.register
class _LowestTerms(NamedTuple):
    """Fraction copies a Rational as it is. Given two integers it would run its quadratic gcd on them again."""

    numerator: int
    denominator: int


def to_fraction(value: fmpq) -> Fraction:
    numerator, denominator = int(value.p), int(value.q)
    if denominator.bit_length() < 512:
        return Fraction(numerator, denominator)
    lowest: Any = _LowestTerms(numerator, denominator)
    return Fraction(lowest)


def to_fractions(matrix: fmpq_mat) -> Vector:
    """The entries, row by row."""
    return tuple([to_fraction(entry) for entry in matrix.entries()])


def to_flint(rows: Sequence[Iterable[Fraction]]) -> fmpq_mat:
    entries = [fmpq(*entry.as_integer_ratio()) for row in rows for entry in row]
    return fmpq_mat(len(rows), len(entries) // len(rows), entries)


def to_float(value: Fraction | float) -> float:
    """The nearest float: infinite beyond their range, where `float` would raise."""
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def float_sqrt(value: Fraction) -> float:
    """The float nearest to the square root, even where `value` itself is no float."""
    numerator, denominator = value.as_integer_ratio()
    shift = max(0, 64 - (numerator.bit_length() - denominator.bit_length()) // 2)
    square, remainder = divmod(fmpz(numerator) << 2 * shift, fmpz(denominator))
    root = square.isqrt()
    # An odd last bit stands for whatever was cut off, so that the one rounding below goes the right way.
    inexact = bool(remainder) or root * root != square
    return to_float(Fraction(int(root) | inexact, 1 << shift))
