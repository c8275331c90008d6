"""Somebody's own x, measured against the best one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core import Array, InputError, Problem, Solution, length, solve_floats
from lstsq.core.rationals import to_column, to_flint, to_floats, to_fraction, to_fractions
from lstsq.topics.geometry import unit
from lstsq.topics.tidy import stepped, tidy_step

NOTCHES = 100  # of a slider, on each side of zero
_FARTHEST = 50  # times ‖b‖
_ROUNDING = 1e-12  # of ‖b‖: with irrational cells, a point this near the foot is the foot


@dataclass(frozen=True)
class Guess:
    """squared_error = squared_best + squared_gap is Pythagoras: ‖b − Ax‖² = ‖b − Ax̂‖² + ‖Ax̂ − Ax‖².

    The numbers are fractions even where the problem has irrational cells, because squares can overflow floats.
    """

    x: tuple[Fraction, ...]
    point: Array
    miss: Sequence[Fraction]
    squared_error: Fraction
    squared_best: Fraction
    squared_gap: Fraction
    dots: Sequence[Fraction]


def best_x(solution: Solution) -> tuple[Fraction, ...]:
    return tuple(solution.exact.x if solution.exact else map(Fraction, np.nan_to_num(solution.x).tolist()))


def measure(problem: Problem, solution: Solution, x: Sequence[Fraction]) -> Guess:
    exact, zeros = solution.exact, (Fraction(),) * len(x)
    best = exact.squared_error if exact else Fraction(0.0 if solution.consistent else solution.residual_norm) ** 2
    if exact and tuple(x) == exact.x:
        return Guess(exact.x, solution.projection, exact.residual, best, best, Fraction(), zeros)
    A, b = to_flint(problem.A), to_column(problem.b)
    point = A * to_column(x)
    miss = b - point
    error = (miss.transpose() * miss)[0, 0]
    gap, dots = to_fraction(error - to_flint([[best]])[0, 0]), to_fractions(A.transpose() * miss)
    reached = to_floats(to_fractions(point))
    if not exact and length(reached - solution.projection) <= _ROUNDING * length(solution.b):
        return Guess(tuple(x), solution.projection, to_fractions(miss), best, best, Fraction(), zeros)
    return Guess(tuple(x), reached, to_fractions(miss), to_fraction(error), best, max(gap, Fraction()), dots)


def notch_sizes(solution: Solution) -> list[Fraction]:
    """For each unknown a round step, such that `NOTCHES` of them reach past x̂ and across the picture."""
    size = length(solution.b) or 1.0
    reaches = (max(size / (length(a) or size), abs(x)) for a, x in zip(solution.A.T, solution.x.tolist(), strict=True))
    return [tidy_step(3.2 * reach / NOTCHES) for reach in reaches]


def opening_x(solution: Solution) -> list[Fraction]:
    """A round x whose point is a fair way from the foot."""
    steps = notch_sizes(solution)
    x = [round(entry / step / 10) * 10 * step for entry, step in zip(best_x(solution), steps, strict=True)]
    for j, sign in zip(solution.pivots, (-1, 1), strict=False):
        x[j] += sign * 10 * steps[j] * (-1 if x[j] < 0 else 1)
    return x


def at_notch(solution: Solution, j: int, notch: int) -> Fraction:
    """The value of one unknown. The notch nearest to x̂ is x̂ itself."""
    step, best = notch_sizes(solution)[j], best_x(solution)[j]
    return best if notch == round(best / step) else notch * step


def dragged(solution: Solution, guess: Guess, point: Array) -> list[Fraction]:
    """The guess moved by whole notches, to bring Ax near a point. An entry that leaves x̂ goes back onto a notch."""
    change = solve_floats(solution.A, point - guess.point).x
    with np.errstate(all="ignore"):
        wanted = to_floats(guess.x) + change
    if not np.isfinite(wanted).all():
        raise InputError("picture.too_far")
    x = list(guess.x)
    for j, (target, step, best) in enumerate(
        zip(wanted.tolist(), notch_sizes(solution), best_x(solution), strict=True)
    ):
        if (moved := stepped(x[j], target, step)) is not None:
            x[j] = round(moved / step) * step if x[j] == best else moved
    return x


def is_near(solution: Solution, point: Array) -> bool:
    """Whether one picture can show both b and this point."""
    reach = _FARTHEST * (length(solution.b) or float(abs(solution.A).max()))
    return length(point) <= reach and bool(np.isfinite(point).all())


def steepest(solution: Solution, point: Array) -> tuple[int, int]:
    """The column to which b − point is furthest from perpendicular, and their angle in degrees."""
    cosines = [float(unit(a) @ unit(solution.b - point)) for a in solution.A.T]
    j = int(np.argmax(np.abs(cosines)))
    return j, round(math.degrees(math.acos(np.clip(cosines[j], -1, 1))))
