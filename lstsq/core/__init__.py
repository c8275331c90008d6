"""Problems, solutions and the two solvers. These names are what the layers above mostly need."""

from lstsq.core.dense import Array, length, tolerance, triangle
from lstsq.core.errors import InputError, Place
from lstsq.core.exact import ExactSolution, solve_exact
from lstsq.core.floating import solve_floats
from lstsq.core.messages import message
from lstsq.core.problem import Number, Problem
from lstsq.core.rationals import Vector, bits, dot, float_sqrt, to_column, to_flint, to_float, to_floats, to_fractions
from lstsq.core.solution import Solution
from lstsq.core.solver import solve_problem
from lstsq.core.symbols import per_notation, spell
from lstsq.core.values import Scalar, Value, as_typed, denoise, known, rounded, square_root

__all__ = [
    "Array", "ExactSolution", "InputError", "Number", "Place", "Problem", "Scalar", "Solution", "Value", "Vector",
    "as_typed", "bits", "denoise", "dot", "float_sqrt", "known", "length", "message", "per_notation", "rounded",
    "solve_exact", "solve_floats", "solve_problem", "spell", "square_root", "to_column", "to_flint", "to_float",
    "to_floats", "to_fractions", "tolerance", "triangle",
]  # fmt: skip
