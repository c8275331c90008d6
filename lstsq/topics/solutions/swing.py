"""Making independent columns dependent: the last column aₙ swings onto a multiple of another one.

At the fraction t of the way it is (1 − t)aₙ + t·k·aⱼ. Until the end Col A stays what it was, and with it the
projection, while det AᵀA shrinks by (1 − t)² and the last entry of x̂ grows by 1/(1 − t).
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from lstsq.core import Array, Number, Problem, Solution, length, solve_problem, to_float, to_floats
from lstsq.topics.geometry import unit
from lstsq.topics.solutions.family import shortened
from lstsq.topics.steps.derivation import derive
from lstsq.topics.tidy import tidy_step

END = 100  # positions run from 0 to this
_ROUNDING = 1e-13  # of ‖b‖: in floats, a step this short is no step


@dataclass(frozen=True, eq=False)
class Swing:
    """The last column ends as `factor` times the column `onto`. A lone column has `factor` 0, and shrinks away."""

    problem: Problem
    solution: Solution
    onto: int
    factor: Fraction

    def column(self, position: int) -> list[Number]:
        t = Fraction(position, END)
        if self.solution.exact:
            return [(1 - t) * row[-1] + t * self.factor * row[self.onto] for row in self.problem.A]
        # Even the rational cells become floats, so that the problem never passes for an exact one.
        return [
            to_float((1 - t) * Fraction(row[-1]) + t * self.factor * Fraction(row[self.onto])) for row in self.problem.A
        ]

    @cached_property
    def is_needed(self) -> bool:
        """Whether x̂ gives the last column any weight. Just then does x̂ run away, and Ax̂ jump at the end."""
        solution = self.solution
        if solution.exact:
            return solution.exact.x[-1] != 0
        return abs(float(solution.x[-1])) > _ROUNDING * length(solution.b) / length(solution.A[:, -1])

    def at(self, position: int) -> tuple[Problem, Solution]:
        if position in (0, END):
            return self._end if position else (self.problem, self.solution)
        problem = self._problem(position)
        if self.solution.exact:
            return problem, solve_problem(problem)
        # Solving for the rounded column would tilt Col A, and might find the columns dependent too soon.
        A = np.column_stack([self.solution.A[:, :-1], to_floats([row[-1] for row in problem.A])])
        return problem, replace(self.solution, A=A, x=self.escape(float(stretch(position)) if self.is_needed else 1))

    def _problem(self, position: int) -> Problem:
        rows = zip(self.problem.A, self.column(position), strict=True)
        return Problem(tuple([(*row[:-1], entry) for row, entry in rows]), self.problem.b)

    @cached_property
    def _end(self) -> tuple[Problem, Solution]:
        problem = self._problem(END)
        return problem, solve_problem(problem)

    @cached_property
    def _determinant(self) -> tuple[Fraction, bool]:
        (value,), exact = shortened([derive(self.problem, self.solution).determinant])
        return value, exact

    def determinant(self, position: int) -> tuple[Fraction, bool]:
        """det AᵀA, and whether that value is exact."""
        value, exact = self._determinant
        return value * Fraction(END - position, END) ** 2, exact or position == END

    def escape(self, times: float) -> Array:
        """Where x̂ is by the time its last entry has grown this many times. It leaves along the end's Null A."""
        x = self.solution.x.tolist()
        x[self.onto] -= (times - 1) * float(self.factor) * x[-1]
        x[-1] *= times
        return np.array(x)


def stretch(position: int) -> Fraction:
    """How many times the last entry of x̂ has grown, before the end."""
    return Fraction(END, END - position)


@lru_cache(maxsize=32)
def swing(problem: Problem, solution: Solution) -> Swing:
    """Onto the column that is nearest in direction, times a round factor that about keeps the length."""
    *others, last = solution.A.T
    if not others:
        return Swing(problem, solution, 0, Fraction())
    cosines = [float(unit(a) @ unit(last)) for a in others]
    onto = max(range(len(others)), key=lambda j: round(abs(cosines[j]), 9))
    size = tidy_step(1.45 * length(last) / (length(others[onto]) or 1.0))
    return Swing(problem, solution, onto, -size if cosines[onto] < -1e-9 else size)
