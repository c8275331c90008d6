"""The answer key of a practice problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from lstsq.core import ExactSolution, Problem, Solution, dot, solve_problem
from lstsq.topics.practice.entries import Entry, Vector, matches
from lstsq.topics.practice.problems import PracticeProblem


@dataclass(frozen=True)
class AnswerKey:
    problem: Problem
    solution: Solution
    exact: ExactSolution
    columns: list[Vector]
    gram: list[Vector]  # AᵀA
    moment: Vector  # Aᵀb

    def point(self, x: Vector) -> Vector:
        return [dot(row, x) for row in self.exact.A]

    def reaches(self, entries: Sequence[Entry]) -> bool:
        """Whether the entries are a rounding of some point of Col A."""
        return matches(entries, [Fraction()] * len(self.exact.b), self.columns)

    def miss(self, point: Vector) -> Vector:
        return [entry - reached for entry, reached in zip(self.exact.b, point, strict=True)]


@lru_cache(maxsize=256)
def answer_key(given: PracticeProblem) -> AnswerKey:
    A, b = tuple(tuple(map(Fraction, row)) for row in given.A), tuple(map(Fraction, given.b))
    problem = Problem(A, b)
    solution = solve_problem(problem)
    assert solution.exact
    columns: list[Vector] = list(zip(*A, strict=True))
    gram: list[Vector] = [[dot(u, v) for v in columns] for u in columns]
    return AnswerKey(problem, solution, solution.exact, columns, gram, [dot(a, b) for a in columns])
