"""A guess at a fit, steered by as many points on its curve as the model has terms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core import Array, Number, Problem, Solution, length, to_floats
from lstsq.topics import guess
from lstsq.topics.fitting import Fit
from lstsq.topics.fitting.terms import design_matrix
from lstsq.topics.pictures.window import Window, around
from lstsq.topics.tidy import stepped, tidy_step

_MOST_TERMS = 4
_FARTHEST = 1e120
_ROUNDING = 1 / 70  # of the range of the heights
_WORST_CONDITION = 1e10
_RANGE = (1e-100, 1e100)
# Between the points, so that no grip hides one, and unevenly, so that they do not all meet the zeros of a wave.
_SHARES = {1: (0.77,), 2: (0.23, 0.77), 3: (0.12, 0.43, 0.87), 4: (0.07, 0.36, 0.62, 0.93)}


def terms_at(fit: Fit, t: Array) -> Array:
    """The rows that A would have at these values of the model's one predictor."""
    return design_matrix(fit.model, dict.fromkeys(fit.predictors, t), len(t))


@dataclass(frozen=True, eq=False)
class Grips:
    """Places along the predictor, their rows of A, which make an invertible matrix, and the data's `levels`."""

    at: Array
    rows: Array
    levels: Window

    def heights(self, x: Sequence[Fraction]) -> Array:
        return np.asarray(self.rows @ to_floats(x))

    def heights_near(self, x: Sequence[float]) -> Array:
        """The heights for coefficients of any size, which are first brought into range. Spare ones are ignored."""
        return np.asarray(self.rows @ np.clip(x[: len(self.at)], -_FARTHEST, _FARTHEST))

    def can_steer(self, x: Sequence[Fraction]) -> bool:
        """Whether these are coefficients of the model, and so moderate that their curve does not overflow."""
        sizes = np.abs(self.rows).max(axis=0).clip(1)
        return len(x) == len(sizes) and bool((np.abs(to_floats(x)) < _FARTHEST / sizes).all())

    def level(self) -> list[Fraction]:
        """A level line through the middle of the points, as far as the model has one."""
        return self.through(np.full(len(self.at), self.levels.middle[0]))

    def through(self, heights: Array, start: Sequence[Fraction] = ()) -> list[Fraction]:
        """Coefficients that differ from `start` (or zero) by round steps, and whose curve passes near these heights.

        Each is rounded before those to its left are found, so that an intercept makes up for a rounded slope.
        """
        Q, R = np.linalg.qr(self.rows)
        rest, x = Q.T @ heights.clip(-_FARTHEST, _FARTHEST), list(start) or [Fraction()] * len(R)
        for j in reversed(range(len(R))):
            step = tidy_step(_ROUNDING * self.levels.size(0) / abs(R[j, j]))
            moved = stepped(x[j], float(rest[j] / R[j, j]), step)
            x[j] = x[j] if moved is None else moved
            rest -= float(x[j]) * R[:, j]
        return x


def grips(fit: Fit, across: Array, heights: Array) -> Grips | None:
    """Grips among points with these values of the one predictor, or None if they could not steer this model."""
    if len(fit.terms) > _MOST_TERMS or np.abs(fit.solution.b).max() > _RANGE[1]:
        return None
    ((low, high),) = around(across).ranges
    at = low + (high - low) * np.array(_SHARES[len(fit.terms)])
    rows = terms_at(fit, at)
    sizes = np.abs(rows).max(axis=0)
    if not ((sizes > _RANGE[0]) & (sizes < _RANGE[1])).all():
        return None
    singular_values = np.linalg.svd(rows / sizes, compute_uv=False)
    return Grips(at, rows, around(heights)) if singular_values[-1] * _WORST_CONDITION > singular_values[0] else None


def measure(
    solution: Solution, compact: Solution, x: Sequence[Fraction], rows: int
) -> tuple[Sequence[Number], Number, bool]:
    """The first `rows` entries of b − Ax, its squared length, and whether that is known to be the least.

    With more rows than that, the length comes by Pythagoras from the same problem in `compact` coordinates.
    """
    if (exact := solution.exact) and len(solution.b) <= rows:
        found = guess.measure(Problem(exact.A, exact.b), solution, x)
        return found.miss, found.squared_error, not found.squared_gap
    floats = to_floats(x)
    distance = math.hypot(solution.residual_norm, length(compact.A @ (floats - solution.x)))
    return (solution.b[:rows] - solution.A[:rows] @ floats).tolist(), distance**2, False
