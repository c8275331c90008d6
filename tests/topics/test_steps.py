"""The steps are replayed with plain fractions and SymPy, which share no code with the derivation."""

import json
import math
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq.core.problem import Problem
from lstsq.core.solver import solve_problem
from lstsq.topics.steps.derivation import derive
from lstsq.topics.steps.records import Divide, Subtract, Swap

CASES = json.loads((Path(__file__).parents[1] / "cases" / "textbook.json").read_text())


def worked(A, b):
    def number(entry):
        return entry if isinstance(entry, float) else Fraction(entry)

    problem = Problem(tuple(tuple(map(number, row)) for row in A), tuple(map(number, b)))
    solution = solve_problem(problem)
    return derive(problem, solution), solution


@st.composite
def problems(draw, largest=5):
    """A product of two factors, so that every rank is common."""
    m, n, inner = (draw(st.integers(1, largest)) for _ in range(3))
    entries = st.builds(Fraction, st.integers(-3, 3), st.sampled_from([1, 1, 1, 2, 3]))

    def matrix(rows, columns):
        return np.array([[draw(entries) for _ in range(columns)] for _ in range(rows)])

    return (matrix(m, inner) @ matrix(inner, n)).tolist(), matrix(1, m)[0].tolist()


def apply(operation, rows):
    match operation:
        case Swap(row, other):
            rows[row], rows[other] = rows[other], rows[row]
        case Divide(row, divisor):
            rows[row] = [entry / divisor for entry in rows[row]]
        case Subtract(row, multiple, source):
            assert row != source and multiple != 0
            rows[row] = [u - multiple * v for u, v in zip(rows[row], rows[source], strict=True)]


def replay(A, b):
    d, solution = worked(A, b)
    A, b, M = sympy.Matrix(d.A), sympy.Matrix(d.b), sympy.Matrix
    n = A.cols
    normal = (A.T * A).row_join(A.T * b)
    assert M(d.augmented) == normal
    rows = [[Fraction(entry.p, entry.q) for entry in row] for row in normal.tolist()]
    for step in d.reduction:
        for operation in step.operations:
            apply(operation, rows)
        assert rows == [list(row) for row in step.matrix]
    assert (M(rows), d.pivots) == normal.rref()

    x = sympy.zeros(n, 1)
    for row, k in zip(rows, d.pivots, strict=False):
        x[k] = row[n]
    assert x == M(d.x)
    assert A * x == M(d.projection) == M(solution.exact.projection)
    assert b - A * x == M(d.residual) == M(solution.exact.residual)
    assert len(d.free) == n - solution.rank
    if d.free:
        N = M([free.null_vector for free in d.free]).T
        assert (A * N).is_zero_matrix
        x -= N * (N.T * N).inv() * N.T * x
    assert x == M(solution.exact.x) == M(d.shortest)

    C = A[:, list(d.pivots)]
    for free in d.free:
        assert C * M(len(d.pivots), 1, free.weights) == A[:, free.column]
    if d.pivots:
        assert M(d.inverse) * C.T * C == sympy.eye(C.cols)
        assert math.prod(d.pivot_values) == (C.T * C).det()
    P = C * (C.T * C).inv() * C.T
    assert M(d.projector) == P[list(d.sample), list(d.sample)]
    assert d.determinant == (A.T * A).det()
    assert M(d.reduced_system) == A.row_join(b).rref()[0]
    assert (d.b_squared, d.projection_squared) == (b.dot(b), (P * b).dot(P * b))
    assert d.squared_error == solution.exact.squared_error


@settings(max_examples=80, derandomize=True, deadline=None)
@given(problems())
def test_replaying_the_steps_arrives_at_the_solvers_answer(problem):
    replay(*problem)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_textbook_problems(case):
    replay(case["A"], case["b"])


def test_a_row_of_zeros_is_exchanged_downward():
    A, b = [[0, 1, 2, 0], [0, 1, 2, 1], [0, 1, 2, 2]], [6, 0, 0]
    replay(A, b)
    operations = [operation for step in worked(A, b)[0].reduction for operation in step.operations]
    assert [operation for operation in operations if isinstance(operation, Swap)] == [Swap(0, 1), Swap(1, 3)]


def test_a_tall_problem_forms_only_the_corners_of_the_projector():
    A, b = [[1, i] for i in range(12)], [i * i for i in range(12)]
    replay(A, b)
    assert worked(A, b)[0].sample == (0, 1, 2, 3, 11)


def numbers(d):
    matrices = [d.augmented, d.inverse, d.projector, d.reduced_system, *(step.matrix for step in d.reduction[-1:])]
    return [float(entry) for row in (d.x, d.projection, d.residual, *sum(matrices, ())) for entry in row]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(problems(largest=4))
def test_irrational_cells_give_the_exact_steps_with_true_zeros(problem):
    """Multiplying [A b] by √2 changes the steps by known factors, and no zero may turn into noise."""
    A, b = problem
    exact, _ = worked(A, b)
    rough, _ = worked([[entry * math.sqrt(2) for entry in row] for row in A], [entry * math.sqrt(2) for entry in b])
    assert rough.pivots == exact.pivots
    assert [entry == 0 for entry in numbers(rough)] == [entry == 0 for entry in numbers(exact)]
    np.testing.assert_allclose(np.array(rough.x, float), np.array(exact.x, float), rtol=1e-9)
    np.testing.assert_allclose(np.array(rough.gram, float), 2 * np.array(exact.gram, float), rtol=1e-12)
    assert all(isinstance(entry, Decimal) for entry in rough.x + rough.residual)


def test_squaring_an_ill_conditioned_float_matrix_loses_nothing():
    tiny = math.sqrt(2) * 1e-9
    d, solution = worked([[1, 1], [tiny, 0], [0, tiny]], [2, tiny, tiny])
    assert d.pivots == (0, 1)
    np.testing.assert_allclose(np.array(d.x, float), solution.x, rtol=1e-6)
    assert float(d.determinant) == pytest.approx(4e-18, abs=0)


def test_squares_beyond_the_range_of_floats():
    d, _ = worked([[math.sqrt(2) * 1e300], [0]], [math.sqrt(2) * 1e300, 1])
    assert abs(d.gram[0][0] / Decimal("2e600") - 1) < 1e-14
    assert d.x == (1,)


def long_fractions(rows, columns):
    chance = random.Random(1)
    return [[Fraction(chance.getrandbits(96), chance.getrandbits(96)) for _ in range(columns)] for _ in range(rows)]


@pytest.mark.parametrize("rows", [10, 40])
@pytest.mark.parametrize("gap", [1, Fraction(1, 10**50), Fraction(1, 10**100), 0], ids=["far", "near", "nearer", "on"])
def test_long_fractions_are_right_in_every_digit_shown(rows, gap):
    """The last column lies `gap` away from the first."""
    cells = long_fractions(rows, 6)
    d, solution = worked([[*row[:4], row[0] + gap * row[4]] for row in cells], [row[5] for row in cells])
    for shown, true in zip(d.x + d.residual, (*solution.exact.basic, *solution.exact.residual), strict=True):
        assert abs(Fraction(shown) - true) <= abs(true) / 10**13
    assert isinstance(d.x[0], Decimal)
    assert [free.weights for free in d.free] == ([] if gap else [(1, 0, 0, 0)])
