"""The public `solve`."""

from fractions import Fraction
from typing import Any

import numpy as np

from lstsq.core.floating import solve_floats
from lstsq.core.problem import Problem
from lstsq.core.solution import Solution
from lstsq.core.solver import solve_problem
from lstsq.inputs.cells import read_cell


def solve(A: Any, b: Any) -> Solution:
    if isinstance(A, np.ndarray) and A.dtype.kind == "f":
        return solve_floats(A, np.asarray(b, float))
    def n(v: Any) -> Any:
        v = v.item() if isinstance(v, np.generic) else v
        return read_cell(v) if isinstance(v, str) else v if isinstance(v, float) else Fraction(v)
    return solve_problem(Problem(tuple(tuple(map(n, r)) for r in A), tuple(map(n, b))))
