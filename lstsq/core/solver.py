"""One way in to the two solvers."""

from collections.abc import Iterable
from typing import cast

import numpy as np

from lstsq.core.exact import solve_exact
from lstsq.core.floating import solve_floats
from lstsq.core.problem import Number, Problem
from lstsq.core.rationals import Vector, float_sqrt, to_float
from lstsq.core.solution import Array, Solution


def solve_problem(problem: Problem) -> Solution:
    """Solve exactly if every entry is rational, and in floating point otherwise."""
    A = _floats(entry for row in problem.A for entry in row).reshape(problem.rows, problem.columns)
    b = _floats(problem.b)
    if not problem.is_exact:
        return solve_floats(A, b)
    exact = solve_exact(cast("tuple[Vector, ...]", problem.A), cast("Vector", problem.b))
    return Solution(
        A=A,
        b=b,
        x=_floats(exact.x),
        projection=_floats(exact.projection),
        residual=_floats(exact.residual),
        rank=len(exact.pivots),
        residual_norm=float_sqrt(exact.squared_error),
        consistent=not exact.squared_error,
        exact=exact,
    )


def _floats(values: Iterable[Number]) -> Array:
    return np.array([to_float(value) for value in values])
