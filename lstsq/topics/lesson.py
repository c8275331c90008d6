"""For the lesson's last step: a line of best solutions, even where the problem has only one."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lstsq.core import Array, Number, Problem, Solution, length, to_floats
from lstsq.topics.guess import best_x
from lstsq.topics.solutions.family import Family, family
from lstsq.topics.tidy import tidy_step

NOTCHES = 20


class Member(NamedTuple):
    """One of the solutions. If the columns were independent, `added` is a last one that depends on them."""

    x: list[Number]
    added: Array | None


def member(problem: Problem, solution: Solution, notch: int) -> Member:
    """The best solution that lies `notch` round steps from x̂, in its first free variable."""
    A, n, added = solution.A, problem.columns, None
    if solution.rank < n:
        every = family(problem, solution)
        first, *others = every.values(best_x(solution) if every.exact else every.shortest)
    else:
        weights = [2] if n == 1 else [1, 1, *[0] * (n - 2)]
        added, first, others = A @ np.array(weights, dtype=float), Fraction(), []
        null_vector = (*(-Fraction(weight) for weight in weights), Fraction(1))
        every, A = Family((*best_x(solution), first), (n,), (null_vector,), bool(solution.exact)), np.c_[A, added]
    direction = to_floats(every.null_basis[0]).tolist()
    longest = max(abs(weight) * length(a) for weight, a in zip(direction, A.T, strict=True))
    step = tidy_step((length(solution.b) or 1.0) / (longest or 1.0) / NOTCHES)
    x = every.member([first + notch * step, *others])
    return Member(list(x) if every.exact else to_floats(x).tolist(), added)
