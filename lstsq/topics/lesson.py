"""For the lesson's last step: a line of best solutions, even where the problem has only one."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core.problem import Number
from lstsq.core.rationals import to_floats
from lstsq.core.solution import Array, Solution
from lstsq.topics.geometry import length
from lstsq.topics.tidy import tidy_step

NOTCHES = 20
_SHORT_BITS = 200


@dataclass(frozen=True)
class Family:
    """One member `x` of the family. If the columns were independent, `added` is a last one that depends on them."""

    x: list[Number]
    added: Array | None


def member(solution: Solution, notch: int) -> Family:
    """The best solution that lies `notch` round steps from x̂."""
    exact, A, added = solution.exact, solution.A, None
    if exact and max(entry.denominator.bit_length() for entry in exact.x) > _SHORT_BITS:
        exact = None
    x: list[Number] = list(exact.x if exact else np.nan_to_num(solution.x).tolist())
    direction: list[Number]
    if solution.rank < len(x):
        direction = list(exact.null_basis[0] if exact else solution.null_space[:, 0].tolist())
    else:
        weights = [2] if len(x) == 1 else [1, 1, *[0] * (len(x) - 2)]
        added = A @ np.array(weights, dtype=float)
        x, direction, A = [*x, Fraction()], [*(-Fraction(weight) for weight in weights), Fraction(1)], np.c_[A, added]
    longest = max(abs(weight) * length(a) for weight, a in zip(to_floats(direction).tolist(), A.T, strict=True))
    step = tidy_step((length(solution.b) or 1.0) / (longest or 1.0) / NOTCHES)
    return Family([entry + notch * step * change for entry, change in zip(x, direction, strict=True)], added)
