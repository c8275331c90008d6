"""Every least-squares solution of a problem with dependent columns, named by the values of its free variables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from lstsq.core import Problem, Solution, Vector, bits, float_sqrt, rounded, solve_exact
from lstsq.topics.steps.derivation import derive
from lstsq.topics.steps.records import Number
from lstsq.topics.tidy import tidy_step

_SHORT_BITS = 400
_NOTCHES = 25  # of a slider, on each side of its middle: at least this many, and at most 2.5 times as many


def shortened(values: Sequence[Number]) -> tuple[Vector, bool]:
    """The numbers as fractions that are quick to work with, and whether they are still exact."""
    kept = [value if isinstance(value, Fraction) and bits(value) <= _SHORT_BITS else rounded(value) for value in values]
    return tuple([Fraction(value) for value in kept]), all(isinstance(value, Fraction) for value in kept)


def squared_length(v: Sequence[Fraction]) -> Fraction:
    return sum((entry * entry for entry in v), Fraction())


def difference(u: Sequence[Fraction], v: Sequence[Fraction]) -> Vector:
    return tuple([a - b for a, b in zip(u, v, strict=True)])


@dataclass(frozen=True)
class Scale:
    """The slider of one free variable. Its notches are round values, except that notch 0 is the shortest solution's."""

    best: Fraction
    step: Fraction
    notches: int

    def value(self, notch: int) -> Fraction:
        return (round(self.best / self.step) + notch) * self.step if notch else self.best

    def notch(self, value: Fraction) -> int:
        return max(-self.notches, min(self.notches, round(value / self.step) - round(self.best / self.step)))


@dataclass(frozen=True, eq=False)
class Family:
    """x = basic + Σ xⱼ·(null vector of j) over the `free` unknowns j. Unless `exact`, these vectors are rounded."""

    basic: Vector
    free: tuple[int, ...]
    null_basis: tuple[Vector, ...]
    exact: bool

    @cached_property
    def shortest(self) -> Vector:
        return self.in_row_space(self.basic)

    def in_row_space(self, x: Sequence[Fraction]) -> Vector:
        """What is left of x when its part in Null A is taken away. Of any solution, that is the shortest."""
        return solve_exact(list(zip(*self.null_basis, strict=True)), x).residual

    def values(self, x: Sequence[Fraction]) -> Vector:
        return tuple([x[j] for j in self.free])

    def member(self, values: Sequence[Fraction]) -> Vector:
        """The solution whose free variables have these values."""
        x = list(self.basic)
        for value, vector in zip(values, self.null_basis, strict=True):
            x = [entry + value * change if change else entry for entry, change in zip(x, vector, strict=True)]
        return tuple(x)

    @cached_property
    def reach(self) -> float:
        """How far from x⁺ the sliders go: past the textbook solution, and about as far as x⁺ is from 0."""
        to_basic = float_sqrt(squared_length(difference(self.basic, self.shortest)))
        return min(max(1.3 * to_basic, 1.1 * float_sqrt(squared_length(self.shortest))), 1e299) or 2.0

    @cached_property
    def scales(self) -> tuple[Scale, ...]:
        found = []
        for best, vector in zip(self.values(self.shortest), self.null_basis, strict=True):
            half = max(self.reach / float_sqrt(squared_length(vector)), 1.3 * min(float_sqrt(best * best), 1e299))
            step = tidy_step(half / _NOTCHES)
            found.append(Scale(best, step, min(max(math.ceil(half / float(step)), _NOTCHES), 3 * _NOTCHES)))
        return tuple(found)


@lru_cache(maxsize=32)
def family(problem: Problem, solution: Solution) -> Family:
    """For a solution whose rank is less than its number of unknowns."""
    exact = solution.exact
    if exact and max(entry.denominator.bit_length() for entry in exact.x) <= _SHORT_BITS:
        vectors: list[Sequence[Number]] = [exact.basic, *exact.null_basis]
        is_exact = True
    else:  # the worked solution knows how to round as it goes
        steps = derive(problem, solution)
        vectors, is_exact = [steps.x, *(column.null_vector for column in steps.free)], steps.exact
    (basic, *null_basis), kept = zip(*map(shortened, vectors), strict=True)
    free = tuple(j for j in range(problem.columns) if j not in solution.pivots)
    return Family(basic, free, tuple(null_basis), is_exact and all(kept))
