"""One way in to the two solvers."""

from lstsq.core.dense import Array
from lstsq.core.exact import ExactSolution, solve_exact
from lstsq.core.floating import solve_floats
from lstsq.core.problem import Problem
from lstsq.core.rationals import to_floats
from lstsq.core.solution import Solution


def solve_problem(problem: Problem) -> Solution:
    """Solve exactly if every entry is rational, and in floating point otherwise."""
    A = to_floats([entry for row in problem.A for entry in row]).reshape(problem.rows, problem.columns)
    b = to_floats(problem.b)
    return with_floats(solve_exact(problem.A, problem.b), A, b) if problem.is_exact else solve_floats(A, b)


def with_floats(exact: ExactSolution, A: Array, b: Array) -> Solution:
    """The whole Solution, given A and b rounded."""
    x, projection, residual, residual_norm = exact.rounded()
    return Solution(A, b, x, projection, residual, len(exact.pivots), residual_norm, exact.consistent, exact)
