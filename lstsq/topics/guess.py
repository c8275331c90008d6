"""Somebody's own x, measured against the best one."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core.problem import Number, Problem
from lstsq.core.rationals import to_float
from lstsq.core.solution import Array, Solution
from lstsq.topics.geometry import length
from lstsq.topics.tidy import tidy_step

NOTCHES = 100  # of a slider, on each side of zero


@dataclass(frozen=True)
class Guess:
    """squared_error = squared_best + squared_gap is Pythagoras: ‖b − Ax‖² = ‖b − Ax̂‖² + ‖Ax̂ − Ax‖².

    The numbers are fractions even where the problem has irrational cells, because squares can overflow floats.
    """

    x: tuple[Fraction, ...]
    point: Array
    squared_error: Fraction
    squared_best: Fraction
    squared_gap: Fraction
    dots: tuple[Fraction, ...]


def best_x(solution: Solution) -> tuple[Fraction, ...]:
    return tuple(solution.exact.x if solution.exact else map(Fraction, np.nan_to_num(solution.x).tolist()))


def _dot(u: Sequence[Number], v: Sequence[Fraction]) -> Fraction:
    return sum((Fraction(a) * b if type(a) is float else a * b for a, b in zip(u, v, strict=True)), Fraction())  # type: ignore[return-value]


def measure(problem: Problem, solution: Solution, x: Sequence[Fraction]) -> Guess:
    point = [_dot(row, x) for row in problem.A]
    miss = [Fraction(entry) - reached for entry, reached in zip(problem.b, point, strict=True)]
    error = _dot(miss, miss)
    dots = [_dot(column, miss) for column in zip(*problem.A, strict=True)]
    if solution.exact:
        best = solution.exact.squared_error
    else:
        best = min(error, Fraction(0.0 if solution.consistent else solution.residual_norm) ** 2)
        if tuple(x) == best_x(solution):  # what is left is rounding error
            error, dots = best, [Fraction()] * len(x)
    return Guess(tuple(x), np.array([to_float(entry) for entry in point]), error, best, error - best, tuple(dots))


def notch_sizes(solution: Solution) -> list[Fraction]:
    """For each unknown a round step, such that `NOTCHES` of them reach past x̂ and across the picture."""
    size = length(solution.b) or 1.0
    reaches = (max(size / (length(a) or size), abs(x)) for a, x in zip(solution.A.T, solution.x.tolist(), strict=True))
    return [tidy_step(3.2 * reach / NOTCHES) for reach in reaches]
