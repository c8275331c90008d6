"""The true answer, which every method is held against."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
from flint import fmpq_mat

from lstsq.core.exact import solve_exact
from lstsq.core.problem import Number, Problem
from lstsq.core.rationals import Vector, to_flint
from lstsq.core.solution import Solution
from lstsq.topics.methods.digits import correct_digits, exactly, log_length, log_size
from lstsq.topics.methods.factors import singular_values


@dataclass(frozen=True, eq=False)
class Truth:
    """The shortest solution, and the singular values that are not zero.

    With irrational cells x is the exact solution for their values in double precision ("irrational"). If those values
    hide that the columns are dependent, it is the floating-point solver's ("estimated").
    """

    problem: Problem
    solution: Solution
    x: tuple[Number, ...]
    kind: Literal["exact", "irrational", "estimated"]
    singular_values: Vector

    @property
    def rank(self) -> int:
        return len(self.singular_values)

    @property
    def condition(self) -> Fraction | None:
        """κ = σ₁/σᵣ. The zero matrix has none."""
        return self.singular_values[0] / self.singular_values[-1] if self.rank else None

    @cached_property
    def vector(self) -> fmpq_mat:
        return exactly(self.x)

    @cached_property
    def log_b(self) -> float:
        return log_length(exactly(self.problem.b))

    @property
    def log_scale(self) -> float:
        """log₁₀(‖b‖/σ₁): the size that x would naturally have, by which errors are judged where x̂ = 0."""
        return self.log_b - log_size(self.singular_values[0]) if self.rank else 0.0

    def digits(self, x: fmpq_mat) -> float:
        return correct_digits(x, self.vector, self.log_scale)

    def is_solved_by(self, x: fmpq_mat, digits: float) -> bool:
        """Whether Ax is the projection, to so many digits of b."""
        return (
            log_length(to_flint(self.problem.A) * x - exactly(self.solution.projection.tolist())) <= self.log_b - digits
        )


@lru_cache(maxsize=16)
def find_truth(problem: Problem, solution: Solution) -> Truth:
    exact = solution.exact or solve_exact(problem.A, problem.b)
    values = singular_values(problem.A, min(solution.rank, len(exact.pivots)))
    if len(exact.pivots) > solution.rank and np.isfinite(solution.x).all():
        return Truth(problem, solution, tuple(solution.x.tolist()), "estimated", values)
    return Truth(problem, solution, exact.x, "exact" if solution.exact else "irrational", values)
