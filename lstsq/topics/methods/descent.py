"""Gradient descent from zero, x ← x + ηAᵀ(b − Ax), with its step η = rate/σ₁² and its columns scaled or not."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

import numpy as np

from lstsq.core.problem import Problem
from lstsq.core.rationals import Vector, to_float, to_floats
from lstsq.core.solution import Array, Solution
from lstsq.core.solver import solve_problem
from lstsq.topics.geometry import length
from lstsq.topics.landscape import plane_along
from lstsq.topics.methods.truth import Truth, find_truth

Behaviour = Literal["still", "smooth", "zigzag", "bounce", "diverge", "lucky"]

_NOISE = 1e-13
_SMALLEST = 1e-290  # below this, floats no longer hold all the entries of a vector well


@dataclass(frozen=True, eq=False)
class Course:
    """The problem as descent meets it. Its unknowns are z = lengths·x, and its columns those of A over `lengths`.

    `A` and `target` are divided by σ₁ and by `reach`, so that no size of entry overflows on the way.
    """

    truth: Truth
    lengths: Vector  # all 1 without scaling
    A: Array
    target: Array  # the projection stands for b: the gradient is the same, since Aᵀr = 0
    reach: Fraction
    steepest: float  # (σ/σ₁)² of the steepest direction in which the start is off
    plane: Array  # one or two orthonormal directions for z

    @property
    def largest(self) -> Fraction:
        """σ₁, or 1 for the zero matrix, where any step will do."""
        return self.truth.singular_values[0] if self.truth.rank else Fraction(1)

    def unscaled(self, z: Vector) -> Vector:
        return tuple(entry / size for entry, size in zip(z, self.lengths, strict=True))

    @property
    def limit(self) -> Vector:
        """Where every convergent run ends. Steps stay in the row space, so it is the solution with the shortest z."""
        return self.unscaled(tuple(Fraction(entry) for entry in self.truth.x))


@dataclass(frozen=True, eq=False)
class Run:
    path: Array  # z at the start and after each step, as rows; infinite beyond the range of floats
    points: Array  # Ax likewise
    x: Vector  # at the end
    distance: float  # ‖b − Ax‖ at the end


def _plane(Vt: Array, truth: Truth) -> Array:
    """The unknowns if they fit; else the steepest and the gentlest direction, which for rank 2 span the row space."""
    if len(truth.x) <= 2:
        return np.eye(len(truth.x))
    plane = plane_along([Vt[0], Vt[max(truth.rank - 1, 0)]])
    # The SVD leaves signs to chance. Point both directions toward the end of the path.
    return np.asarray(plane * np.where(np.clip(truth.solution.x, -1e300, 1e300) @ plane < 0, -1, 1))


def _target(solution: Solution) -> tuple[Array, Fraction]:
    """The projection as a vector whose largest entry is ±1 or 0, and the factor that was taken out."""
    largest = float(np.abs(solution.projection).max())
    if solution.exact and largest < _SMALLEST:
        reach = max(map(abs, solution.exact.projection))
        return to_floats(entry / (reach or 1) for entry in solution.exact.projection), reach
    if not solution.exact and largest <= _NOISE * float(np.abs(solution.b).max()):
        return np.zeros(len(solution.b)), Fraction(0)
    return solution.projection / largest, Fraction(largest)


@lru_cache(maxsize=16)
def set_course(truth: Truth, scaled: bool) -> Course:
    lengths = tuple(Fraction(length(a) if scaled and a.any() else 1) for a in truth.solution.A.T)
    if any(size != 1 for size in lengths):
        rows = tuple(tuple(entry / size for entry, size in zip(row, lengths, strict=True)) for row in truth.problem.A)
        problem = Problem(rows, truth.problem.b)
        truth = find_truth(problem, solve_problem(problem))
    A = truth.solution.A / (to_float(truth.singular_values[0]) if truth.rank else 1.0)
    target, reach = _target(truth.solution)
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    steepest = float(s[np.abs(target @ U) > _NOISE].max(initial=0.0)) ** 2
    return Course(truth, lengths, A, target, reach, steepest, _plane(Vt, truth))


def descend(course: Course, rate: float, steps: int) -> Run:
    A, target = course.A, course.target
    path, step = np.zeros((steps + 1, A.shape[1])), rate * A.T
    for k in range(steps):
        path[k + 1] = path[k] + step @ (target - A @ path[k])
    unit, reach, points = course.reach / course.largest, to_float(course.reach), path @ A.T
    solution = course.truth.solution
    floor = 0.0 if solution.consistent else solution.residual_norm
    with np.errstate(all="ignore"):
        return Run(
            np.where(path == 0, 0.0, path * to_float(unit)),
            points * reach,
            course.unscaled(tuple(Fraction(entry) * unit for entry in path[-1].tolist())),
            math.hypot(floor, reach * length(target - points[-1])),
        )


def behaviour(course: Course, rate: float) -> Behaviour:
    """Each step multiplies the error along the singular vector vᵢ by 1 − rate·(σᵢ/σ₁)²."""
    if not course.reach:
        return "still"
    overshoot = round(rate * course.steepest - 1, 12)
    if overshoot >= 1:
        return "bounce" if overshoot == 1 else "diverge"
    return "lucky" if rate >= 2 else "zigzag" if overshoot > 0 else "smooth"


def steps_per_digit(course: Course, rate: float) -> int:
    """How many steps are sure to divide the error by ten, for a rate between 0 and 2."""
    gain = min(Fraction(rate) / (course.truth.condition or 1) ** 2, 2 - Fraction(rate))
    if gain < _NOISE:
        return math.ceil(Fraction(math.log(10)) / gain)
    return 1 if gain >= 0.9 else math.ceil(-math.log(10) / math.log1p(-float(gain)))
