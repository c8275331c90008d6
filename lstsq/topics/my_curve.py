"""A guess at a fit, steered by as many points on its curve as the model has terms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core.dense import length
from lstsq.core.rationals import to_floats
from lstsq.core.solution import Array
from lstsq.topics.fitting import Fit
from lstsq.topics.fitting.terms import design_matrix
from lstsq.topics.tidy import snap, tidy_step

MOST_TERMS = 4
_WORST_CONDITION = 1e10
_RANGE = (1e-100, 1e100)
# Between the points, so that no grip hides one, and unevenly, so that they do not all meet the zeros of a wave.
_SHARES = {1: (0.77,), 2: (0.23, 0.77), 3: (0.12, 0.43, 0.87), 4: (0.07, 0.36, 0.62, 0.93)}


def terms_at(fit: Fit, t: Array) -> Array:
    """The rows that A would have at these values of the model's one predictor."""
    return design_matrix(fit.model, dict.fromkeys(fit.predictors, t), len(t))


@dataclass(frozen=True, eq=False)
class Grips:
    """Places along the predictor, and their rows of A, which make an invertible matrix."""

    at: Array
    rows: Array

    def heights(self, x: Sequence[Fraction]) -> Array:
        return np.asarray(self.rows @ to_floats(x))

    def through(self, heights: Array, tolerance: float) -> list[Fraction]:
        """Round coefficients whose curve passes within about `tolerance` of these heights.

        Each is rounded before those to its left are found, so that an intercept makes up for a rounded slope.
        """
        Q, R = np.linalg.qr(self.rows)
        rest, x = Q.T @ heights, [Fraction()] * len(R)
        for j in reversed(range(len(R))):
            x[j] = snap(rest[j] / R[j, j], tidy_step(tolerance / abs(R[j, j])))
            rest -= float(x[j]) * R[:, j]
        return x


def grips(fit: Fit, low: float, high: float) -> Grips | None:
    """Grips between two values of the one predictor, or None if they could not steer this model."""
    if len(fit.terms) > MOST_TERMS or np.abs(fit.solution.b).max() > _RANGE[1]:
        return None
    at = low + (high - low) * np.array(_SHARES[len(fit.terms)])
    rows = terms_at(fit, at)
    sizes = np.abs(rows).max(axis=0)
    if not ((sizes > _RANGE[0]) & (sizes < _RANGE[1])).all():
        return None
    singular_values = np.linalg.svd(rows / sizes, compute_uv=False)
    return Grips(at, rows) if singular_values[-1] * _WORST_CONDITION > singular_values[0] else None


def distance(A: Array, x: Array, best: Array, floor: float) -> float:
    """‖b − Ax‖ by Pythagoras from the least distance `floor`, so any orthonormal coordinates for A will do."""
    return math.hypot(floor, length(A @ (x - best)))
