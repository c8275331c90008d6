"""The true answer, which every method is held against."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
from flint import fmpq, fmpq_mat

from lstsq.core import Number, Problem, Solution, Vector, solve_exact, to_column, to_flint, to_fractions
from lstsq.core.dense import EPSILON
from lstsq.topics.methods.digits import correct_digits, log_length, log_size
from lstsq.topics.methods.factors import factorise, singular_values


@dataclass(frozen=True, eq=False)
class Truth:
    """The shortest solution, and the singular values that are not zero.

    Where the problem was solved in floating point, x is the exact solution for the cells as they are held ("held"),
    unless that would take their rounding for data. Then it is the floating-point solver's if the columns are dependent
    to within rounding ("estimated"), and zero if b is so perpendicular to them ("perpendicular").
    """

    problem: Problem
    solution: Solution
    x: tuple[Number, ...]
    kind: Literal["exact", "held", "estimated", "perpendicular"]
    singular_values: Vector

    @property
    def rank(self) -> int:
        return len(self.singular_values)

    @property
    def condition(self) -> Fraction | None:
        """κ = σ₁/σᵣ. The zero matrix has none."""
        return self.singular_values[0] / self.singular_values[-1] if self.rank else None

    @property
    def is_estimate(self) -> bool:
        return self.kind in ("estimated", "perpendicular")

    @cached_property
    def moment(self) -> Vector:
        return _moment(self.problem)

    @cached_property
    def vector(self) -> fmpq_mat:
        return to_column(self.x)

    @cached_property
    def log_b(self) -> float:
        return log_length(to_column(self.problem.b))

    @property
    def log_scale(self) -> float:
        """log₁₀(‖b‖/σ₁): the size that x would naturally have, by which errors are judged where x̂ = 0."""
        return self.log_b - log_size(self.singular_values[0]) if self.rank else 0.0

    def digits(self, x: fmpq_mat) -> float:
        return correct_digits(x, self.vector, self.log_scale)

    def is_solved_by(self, x: fmpq_mat, digits: float) -> bool:
        """Whether Ax is the projection, to so many digits; digits of b where the projection is zero."""
        projection = to_column(self.solution.projection.tolist()) * int(any(self.x))
        return correct_digits(to_flint(self.problem.A) * x, projection, self.log_b) >= digits


def _moment(problem: Problem) -> Vector:
    """Aᵀb, exactly."""
    return to_fractions(to_flint([problem.b]) * to_flint(problem.A))


def _is_perpendicular(problem: Problem) -> bool:
    """Whether rounding the cells of A and b could explain all of Aᵀb."""
    *A, b = (tuple(abs(Fraction(entry)) for entry in row) for row in (*problem.A, problem.b))
    sizes = _moment(Problem(tuple(A), b))
    return all(abs(dot) <= Fraction(4 * EPSILON) * size for dot, size in zip(_moment(problem), sizes, strict=True))


def shortest(problem: Problem, solution: Solution, *, scaled: bool = False) -> Vector:
    """The shortest x whose residual is perpendicular to the columns that the solution finds independent.

    If `scaled`, the length is that of (‖a₁‖x₁, ‖a₂‖x₂, …). Its square is rational, so this x is exact too.
    """
    A, n = to_flint(problem.A), problem.columns
    C, gram = to_flint([[row[j] for row in problem.A] for j in solution.pivots]), A.transpose() * A
    weights = fmpq_mat([[int(i == j) / ((scaled and gram[j, j]) or fmpq(1)) for j in range(n)] for i in range(n)])
    augmented = to_flint([(*row, entry) for row, entry in zip(problem.A, problem.b, strict=True)])
    # Row-reduced, the equations Ex = d have far shorter entries.
    reduced = (C * augmented).rref()[0].tolist()
    E, d = fmpq_mat([row[:-1] for row in reduced]), fmpq_mat([row[-1:] for row in reduced])
    directions = weights * E.transpose()
    return to_fractions(directions * (E * directions).solve(d))


def true_singular_values(problem: Problem, solution: Solution) -> Vector:
    """As many as the solution's rank. R has the same as A, but for those that only the cells' rounding adds."""
    whole = solution.exact or solution.rank == min(problem.rows, problem.columns)
    return singular_values(problem.A if whole else factorise(problem, solution).R, solution.rank)


@lru_cache(maxsize=16)
def find_truth(problem: Problem, solution: Solution) -> Truth:
    values = true_singular_values(problem, solution)
    if solution.exact:
        return Truth(problem, solution, solution.exact.x, "exact", values)
    exact = solve_exact(problem.A, problem.b)
    if any(exact.x) and _is_perpendicular(problem):
        return Truth(problem, solution, (0.0,) * problem.columns, "perpendicular", values)
    if len(exact.pivots) <= solution.rank:
        return Truth(problem, solution, exact.x, "held", values)
    # The solver's floats can neither hold every x nor be trusted to give an exact zero.
    usable = any(exact.x) and np.isfinite(solution.x).all() and solution.x.any()
    return Truth(
        problem, solution, tuple(solution.x.tolist()) if usable else shortest(problem, solution), "estimated", values
    )
