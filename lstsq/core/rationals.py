"""Fractions to and from FLINT's rationals and floats, at any size."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from numbers import Rational
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from lstsq.core.dense import Array

Vector = tuple[Fraction, ...]
Rows = Sequence[Sequence[Any]]

# Python's gcd is quadratic: past this length, FLINT's is worth the conversions.
SHORT_BITS = 512


class Quotients(NamedTuple):
    """Integers over one positive denominator, not yet reduced."""

    numerators: list[int]
    denominator: int

    @classmethod
    def of(cls, matrix: fmpz_mat, denominator: int) -> "Quotients":
        return cls(list(map(int, matrix.entries())), denominator)

    def fractions(self) -> Vector:
        if self.denominator.bit_length() < SHORT_BITS:
            return tuple([Fraction(numerator, self.denominator) for numerator in self.numerators])
        numerators, denominator = list(map(fmpz, self.numerators)), fmpz(self.denominator)
        # One long gcd instead of one an entry: whatever an entry shares with the denominator, their product does too.
        product = fmpz(1)
        for numerator in filter(None, numerators):
            product = product * numerator % denominator
        shared = denominator.gcd(product)
        factors = [shared.gcd(numerator) if numerator else denominator for numerator in numerators]
        return tuple([_reduced(n // f, denominator // f) for n, f in zip(numerators, factors, strict=True)])

    def floats(self) -> Array:
        numerators, denominator = self
        return np.array([_divide(numerator, denominator) for numerator in numerators])

    def root(self) -> float:
        """The float nearest to the square root of the only entry, even where that entry is no float."""
        (numerator,), denominator = self
        shift = max(0, 64 - (numerator.bit_length() - denominator.bit_length()) // 2)
        square, remainder = divmod(numerator << 2 * shift, denominator)
        root = math.isqrt(square)
        # An odd last bit stands for whatever was cut off, so that the one rounding goes the right way.
        return _divide(root | (bool(remainder) or root * root != square), 1 << shift)


@Rational.register
class _LowestTerms(NamedTuple):
    """Fraction copies a Rational as it is. Given two integers it would run its gcd on them again."""

    numerator: int
    denominator: int


def _reduced(numerator: fmpz, denominator: fmpz) -> Fraction:
    if denominator.bit_length() < SHORT_BITS:
        return Fraction(int(numerator), int(denominator))
    lowest: Any = _LowestTerms(int(numerator), int(denominator))
    return Fraction(lowest)


def bits(value: Fraction) -> int:
    """The length of the longer of its two parts."""
    top, bottom = value.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def dot(u: Iterable[Any], v: Iterable[Any]) -> Any:
    """In the arithmetic of the entries."""
    return sum(map(mul, u, v))


def to_fraction(value: fmpq) -> Fraction:
    return _reduced(value.p, value.q)


def to_fractions(matrix: fmpq_mat) -> Vector:
    """The entries, row by row."""
    return tuple([to_fraction(entry) for entry in matrix.entries()])


def to_flint(rows: Sequence[Iterable[Fraction | float]]) -> fmpq_mat:
    entries = [fmpq(*entry.as_integer_ratio()) for row in rows for entry in row]
    return fmpq_mat(len(rows), len(entries) // len(rows), entries)


def to_column(vector: Iterable[Fraction | float]) -> fmpq_mat:
    return to_flint([vector]).transpose()


def to_float(value: Fraction | float) -> float:
    """The nearest float: infinite beyond their range, where `float` would raise."""
    return value if isinstance(value, float) else _divide(value.numerator, value.denominator)


def to_floats(values: Iterable[Fraction | float]) -> Array:
    return np.array([to_float(value) for value in values], dtype=np.float64)


def float_sqrt(value: Fraction) -> float:
    """The float nearest to the square root, even where `value` itself is no float."""
    return Quotients([value.numerator], value.denominator).root()


def _divide(numerator: int, denominator: int) -> float:
    try:
        return numerator / denominator
    except OverflowError:
        return math.inf if numerator > 0 else -math.inf
