"""What gradient descent does in the long run. Each step multiplies the error along vᵢ by 1 − ησᵢ²."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from lstsq.core import Vector
from lstsq.topics.methods.descent import Course
from lstsq.topics.methods.truth import Truth

Behaviour = Literal["still", "smooth", "zigzag", "bounce", "diverge", "lucky"]

_PLACES = 12  # to which singular values are told apart


@dataclass(frozen=True)
class Forecast:
    """Here the steepest direction is the steepest in which the start is off."""

    behaviour: Behaviour
    factor: Fraction  # by which each step multiplies the error in that direction
    sigma: Fraction | None  # its singular value, where the path overshoots and that is not σ₁
    steps_per_digit: int | None  # of z, at most; only where every start would converge
    ending: Literal["shortest", "same", "elsewhere"] | None  # which of many solutions is reached, if any
    limit: Vector | None  # the x that is reached, where that is not x̂


def _behaviour(rate: Fraction, factor: Fraction) -> Behaviour:
    if factor <= -1:
        return "bounce" if factor == -1 else "diverge"
    return "lucky" if rate >= 2 else "zigzag" if factor < 0 else "smooth"


def _steps_per_digit(condition: Fraction, rate: Fraction) -> int:
    gain = min(rate / condition**2, 2 - rate)
    if gain < 0.1**_PLACES:
        return math.ceil(Fraction(math.log(10)) / gain)
    return 1 if gain >= Fraction(9, 10) else math.ceil(-math.log(10) / math.log1p(-float(gain)))


def forecast(truth: Truth, course: Course, rate: Fraction) -> Forecast:
    """`truth` is that of the problem before any scaling."""
    if not course.directions.gradient:
        return Forecast("still", Fraction(1), None, None, None, None)
    steepest = max(float(np.linalg.eigvalsh(course.directions.T)[-1]), 0.0)  # (σ/σ₁)²
    factor = round(1 - rate * Fraction(steepest), _PLACES)
    behaviour = _behaviour(rate, factor)
    spared = factor < 0 and behaviour != "lucky" and round(steepest, _PLACES) < 1
    chooses = factor > -1 and truth.rank < len(truth.x)
    elsewhere = chooses and not course.ends_at(truth.x)
    return Forecast(
        behaviour,
        factor,
        course.largest * Fraction(math.sqrt(steepest)) if spared else None,
        _steps_per_digit(course.truth.condition or Fraction(1), rate) if rate < 2 else None,
        None if not chooses else "elsewhere" if elsewhere else "same" if course.scaled else "shortest",
        course.unscaled(course.truth.x) if elsewhere else None,
    )
