"""A basis of Col A that floating point can tell apart.

The powers of calendar years, or a timestamp beside the intercept, are parallel to a dozen digits. Chebyshev polynomials
of the centred predictor span the same space and are far from parallel. They make W = AT, and T is known exactly.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from lstsq.core import Array
from lstsq.core.rounding import decimal_places
from lstsq.inputs.functions import Values
from lstsq.topics.fitting.basis import Function
from lstsq.topics.fitting.terms import Term, design_matrix

# A straight-line predictor nearer to zero than this many half-ranges is left as it is.
FAR = 8
BATCH_ROWS = 65_536


@dataclass(frozen=True)
class Frame:
    """u = (x − centre) / radius runs from about −1 to 1. `decimals`, if known, is how many places x has."""

    centre: Fraction
    radius: Fraction
    decimals: int | None

    @classmethod
    def of(cls, x: Array) -> "Frame":
        low, high = float(x.min()), float(x.max())
        if low == high:
            return cls(Fraction(repr(low)), Fraction(1), None)
        radius = high / 2 - low / 2 or high - low
        # Short decimals keep T short.
        places = 3 - math.floor(math.log10(radius))
        centre = round(Fraction(low / 2 + high / 2), places)
        decimals = decimal_places(x) if abs(centre) > FAR * radius else None
        return cls(centre, round(Fraction(radius), places), None if decimals is None else max(decimals, places))

    def reduced(self, x: Array, as_typed: bool) -> Array:
        shifted = x - float(self.centre)
        if as_typed and self.decimals is not None:
            # Undo the rounding of x to a float, which is large beside its spread and would hide a dependence.
            shifted = np.round(shifted, self.decimals)
        return shifted / float(self.radius)

    def polynomials(self, degree: int) -> list[list[Fraction]]:
        """The Chebyshev polynomials of u up to this degree, by their coefficients in x."""
        shift, slope = -self.centre / self.radius, 1 / self.radius
        found = [[Fraction(1)], [shift, slope]]
        while len(found) <= degree:
            parts = zip_longest(found[-1], [Fraction(0), *found[-1]], found[-2], fillvalue=Fraction(0))
            found.append([2 * (shift * same + slope * lower) - before for same, lower, before in parts])
        return found


@dataclass(frozen=True)
class Centring:
    """The frames of the predictors that need one. Without an intercept the powers become x·Tₖ(u), which keep 0 at 0."""

    terms: Sequence[Term]
    frames: Mapping[str, Frame]

    @classmethod
    def of(cls, terms: Sequence[Term], values: Mapping[str, np.ndarray]) -> "Centring":
        frames = {}
        for name, degree in _degrees(terms).items():
            x = values[name]
            # More rows only widen the range, so the first few usually settle it.
            if degree > 1 or (terms[0].is_constant and _is_far(x[:1000]) and _is_far(x)):
                frames[name] = Frame.of(x)
        return cls(terms, frames)

    def matrix(
        self, values: Mapping[str, np.ndarray], rows: int, own: Mapping[Function, Values] | None = None
    ) -> Array:
        """W at these values of the predictors. If they are the table's own, `own` has the functions' values there."""
        terms = [Term("", "intercept") if term.power and term.column in self.frames else term for term in self.terms]
        W = design_matrix(terms, values, rows, own)
        for name, frame in self.frames.items():
            first, degree = self._first(name), _degrees(self.terms)[name]
            for top in range(0, rows, BATCH_ROWS):
                x = values[name][top : top + BATCH_ROWS]
                V = chebvander(frame.reduced(x, as_typed=own is not None), degree)
                block = V[:, 1:] if self.terms[0].is_constant else V[:, :-1] * x[:, None]
                W[top : top + BATCH_ROWS, first : first + degree] = block
        return W

    def transform(self) -> list[list[Fraction]]:
        """The upper triangular T with W = AT."""
        n = len(self.terms)
        T = [[Fraction(row == column) for column in range(n)] for row in range(n)]
        for name, frame in self.frames.items():
            first, degree = self._first(name), _degrees(self.terms)[name]
            polynomials = frame.polynomials(degree)
            for k in range(degree):
                if self.terms[0].is_constant:
                    T[0][first + k], *weights = polynomials[k + 1]
                else:
                    weights = polynomials[k]
                for row, weight in enumerate(weights, first):
                    T[row][first + k] = weight
        return T

    def _first(self, name: str) -> int:
        return next(place for place, term in enumerate(self.terms) if term.power and term.column == name)


def _is_far(x: Array) -> bool:
    low, high = float(x.min()) / 2, float(x.max()) / 2
    return abs(low + high) > FAR * (high - low)


def _degrees(terms: Sequence[Term]) -> dict[str, int]:
    return {term.column: term.power for term in terms if term.power}
