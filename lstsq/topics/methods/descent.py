"""Gradient descent from zero, z ← z + ηBᵀ(b − Bz), with the step η = rate/σ₁².

B is A and z is x, unless the columns are scaled: then B has columns of length 1, and zⱼ = ‖aⱼ‖xⱼ.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from lstsq.core import Array, Number, Problem, Vector, length, to_column, to_float, to_floats
from lstsq.topics.geometry import plane_along
from lstsq.topics.methods.krylov import Krylov, krylov
from lstsq.topics.methods.truth import Truth, shortest, true_singular_values

_NOISE = 1e-13
_SAME = 10  # digits to which two solutions of a rounded problem must agree to count as one


@dataclass(frozen=True, eq=False)
class Course:
    """The problem as descent meets it: `truth` is about B and z."""

    truth: Truth
    scaled: bool
    lengths: Vector  # all 1 without scaling
    largest: Fraction  # σ₁, or 1 for the zero matrix, where any step will do
    directions: Krylov
    plane: Array  # one or two orthonormal directions for z

    def ends_at(self, x: Sequence[Number]) -> bool:
        """Whether x is where a convergent path ends: the solution with the shortest z, since z stays in Row B."""
        digits = self.truth.digits(to_column(_times(x, self.lengths)))
        return digits >= (math.inf if self.truth.kind == "exact" else _SAME)

    def unscaled(self, z: Sequence[Number]) -> Vector:
        return tuple(Fraction(entry) / size for entry, size in zip(z, self.lengths, strict=True))


@dataclass(frozen=True, eq=False)
class Run:
    path: Array  # z at the start and after each step, as rows; infinite beyond the range of floats
    points: Array  # Ax likewise
    x: Vector  # at the end
    distance: float  # ‖b − Ax‖ at the end


def _times(x: Sequence[Number], lengths: Vector) -> Vector:
    return tuple(Fraction(entry) * size for entry, size in zip(x, lengths, strict=True))


def _plane(truth: Truth, largest: Fraction) -> Array:
    """The unknowns if they fit; else the steepest and the gentlest direction, which for rank 2 span the row space."""
    if len(truth.x) <= 2:
        return np.eye(len(truth.x))
    Vt = np.linalg.svd(truth.solution.A / to_float(largest), full_matrices=False)[2]
    plane = plane_along([Vt[0], Vt[max(truth.rank - 1, 0)]])
    # The SVD leaves signs to chance. Point both directions toward the end of the path.
    return np.asarray(plane * np.where(np.clip(truth.solution.x, -1e300, 1e300) @ plane < 0, -1, 1))


def _scaled(truth: Truth, lengths: Vector) -> Truth:
    """Scaling keeps the rank and the projection, so they are not judged again."""
    rows = tuple(tuple(Fraction(a) / size for a, size in zip(row, lengths, strict=True)) for row in truth.problem.A)
    x = shortest(truth.problem, truth.solution, scaled=True) if any(truth.x) and truth.rank < len(lengths) else truth.x
    problem, z = Problem(rows, truth.problem.b), _times(x, lengths)
    solution = replace(truth.solution, A=np.array(rows, dtype=float), x=to_floats(z), exact=None)
    return Truth(problem, solution, z, truth.kind, true_singular_values(problem, truth.solution))


@lru_cache(maxsize=16)
def set_course(truth: Truth, scaled: bool) -> Course:
    lengths = tuple(Fraction(length(a) if scaled and a.any() else 1) for a in truth.solution.A.T)
    met = _scaled(truth, lengths) if scaled else truth
    largest = met.singular_values[0] if met.rank else Fraction(1)
    return Course(met, scaled, lengths, largest, krylov(truth, scaled, largest), _plane(met, largest))


def descend(course: Course, rate: float, steps: int) -> Run:
    """The steps are taken in the coordinates y of z = unit·Qy, where no size of entry overflows on the way."""
    Q, T, solution = course.directions.Q, course.directions.T, course.truth.solution
    y, first = np.zeros((steps + 1, len(T))), np.eye(len(T))[0]
    for k in range(steps):
        y[k + 1] = y[k] + rate * (first - T @ y[k])
    path, unit = y @ Q.T, course.directions.gradient / course.largest**2
    path[np.abs(path) < _NOISE * (np.abs(y) @ np.abs(Q.T))] = 0
    with np.errstate(all="ignore"):
        points = path @ (solution.A / to_float(course.largest)).T * to_float(unit * course.largest)
        gap = length(solution.projection - points[-1])
        return Run(
            np.where(path == 0, 0.0, path * to_float(unit)),
            points,
            course.unscaled(tuple(Fraction(entry) * unit for entry in path[-1].tolist())),
            math.hypot(
                0.0 if solution.consistent else solution.residual_norm,
                0.0 if gap < _NOISE * length(solution.projection) else gap,
            ),
        )
