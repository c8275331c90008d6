import math
import pickle
import random
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import lstsq
from lstsq.core.integers import PRIME
from lstsq.core.problem import Problem
from lstsq.core.rationals import float_sqrt
from lstsq.core.solver import solve_problem

QUICK = settings(derandomize=True, deadline=None, max_examples=80, database=None)


@st.composite
def problems(draw):
    """Any shape and rank, as a product of two thin matrices."""
    m, n, rank = draw(st.integers(1, 5)), draw(st.integers(1, 5)), draw(st.integers(1, 5))
    entry = st.builds(F, st.integers(-3, 3), st.sampled_from([1, 1, 2, 7, 3**700]))

    def matrix(rows, columns):
        return np.array(draw(st.lists(entry, min_size=rows * columns, max_size=rows * columns))).reshape(rows, columns)

    return Problem(tuple(map(tuple, matrix(m, rank) @ matrix(rank, n))), tuple(matrix(m, 1)[:, 0]))


@QUICK
@given(problems())
def test_against_sympy(problem):
    solution = solve_problem(problem)
    exact = solution.exact
    A, b, x = sympy.Matrix(problem.A), sympy.Matrix(problem.b), sympy.Matrix(exact.x)
    residual = b - A * x
    null_basis = A.to_DM(sympy.QQ).nullspace(divide_last=True).to_Matrix()
    assert (A.T * residual).is_zero_matrix
    assert (null_basis * x).is_zero_matrix  # so x is the shortest
    assert (list(exact.residual), list(exact.projection)) == (list(residual), list(A * x))
    assert exact.squared_error == residual.dot(residual)
    assert solution.consistent == residual.is_zero_matrix
    assert solution.pivots == A.rref()[1]
    assert [list(vector) for vector in exact.null_basis] == null_basis.tolist()
    assert A * sympy.Matrix(exact.basic) == A * x
    assert not any(entry for j, entry in enumerate(exact.basic) if j not in solution.pivots)
    assert all(math.gcd(*entry.as_integer_ratio()) == 1 for entry in (*exact.x, *exact.projection, *exact.residual))
    assert solution.projection.tolist() == [float(entry) for entry in exact.projection]
    N = solution.null_space
    assert N.shape == (problem.columns, problem.columns - solution.rank)
    assert np.allclose(N.T @ N, np.eye(N.shape[1]))
    assert np.allclose(solution.A @ N, 0, atol=1e-11)


def test_a_multiple_of_the_prime_is_not_zero():
    assert lstsq.solve([[PRIME, 2 * PRIME], [0, 0]], [5 * PRIME, 1]).exact.x == (1, 2)


def test_nearly_parallel_textbook_vectors_still_span_the_null_space():
    N = lstsq.solve([["1e-300", "1e300", "1e300"]], [1]).null_space
    assert np.allclose(N @ N.T, [[1, 0, 0], [0, 0.5, -0.5], [0, -0.5, 0.5]])


def test_floats_beyond_their_range_are_infinite():
    solution = lstsq.solve([["1e-300"], [0]], ["-1e300", "1e300"])
    assert (solution.x[0], solution.exact.x[0], solution.residual_norm) == (-math.inf, -(10**600), 1e300)


@QUICK
@given(st.floats(0, allow_infinity=False))
def test_square_roots_are_correctly_rounded(value):
    assert float_sqrt(F(value)) == math.sqrt(value)
    assert float_sqrt(F(value) ** 2) == value


def test_very_long_answers_print_and_pickle():
    draw = random.Random(0).randrange
    rows = [[F(1, draw(10**57)) for _ in range(5)] for _ in range(20)]
    solution = lstsq.solve(rows, [1] * 20)
    assert solution.exact.x[0].denominator > 10**4300
    assert len(repr(solution)) < 3000
    assert pickle.loads(pickle.dumps(solution)).exact.x == solution.exact.x


@pytest.mark.parametrize("half", [F(1, 2), 0.5])
def test_problems_are_equal_only_if_solved_alike(half):
    problem = Problem(((half,),), (F(1),))
    assert (problem in {Problem(((F(1, 2),),), (F(1),))}) == problem.is_exact == isinstance(half, F)
    assert (solve_problem(problem).exact is not None) == problem.is_exact
