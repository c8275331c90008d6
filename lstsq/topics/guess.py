"""Somebody's own x, measured against the best one."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core.problem import Problem
from lstsq.core.rationals import to_flint, to_floats, to_fraction, to_fractions
from lstsq.core.solution import Array, Solution
from lstsq.topics.geometry import length
from lstsq.topics.tidy import tidy_step

NOTCHES = 100  # of a slider, on each side of zero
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
    A, b = to_flint(problem.A), to_flint([problem.b]).transpose()
    point = A * to_flint([x]).transpose()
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
