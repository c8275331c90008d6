"""The family of solutions, its slice and the swing, against SymPy."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lstsq.core.problem import Problem
from lstsq.core.rationals import to_floats
from lstsq.core.solver import solve_problem
from lstsq.topics.solutions.family import family
from lstsq.topics.solutions.swing import END, swing
from lstsq.topics.solutions.trough import trough

entries = st.fractions(-4, 4, max_denominator=2)


@st.composite
def problems(draw, dependent):
    columns = draw(st.integers(1, 4))
    rows = draw(st.integers(1 if dependent else columns, 4))
    A = [draw(st.lists(entries, min_size=columns, max_size=columns)) for _ in range(rows)]
    if dependent:
        weights, place = draw(st.lists(entries, min_size=columns, max_size=columns)), draw(st.integers(0, columns))
        A = [[*row[:place], sum(map(Fraction.__mul__, weights, row), Fraction()), *row[place:]] for row in A]
    problem = Problem(tuple(map(tuple, A)), tuple(draw(st.lists(entries, min_size=rows, max_size=rows))))
    solution = solve_problem(problem)
    assume(dependent or solution.rank == columns)
    return problem, solution


def matrices(problem):
    return sympy.Matrix(problem.A), sympy.Matrix(problem.b)


@given(problems(dependent=True), st.lists(st.integers(-25, 25), min_size=5, max_size=5))
@settings(max_examples=40)
def test_every_notch_is_a_solution_and_the_middle_one_is_the_shortest(drawn, notches):
    (A, b), every = matrices(drawn[0]), family(*drawn)
    values = [scale.value(notch) for scale, notch in zip(every.scales, notches, strict=False)]
    x = every.member(values)
    assert (A.T * (b - A * sympy.Matrix(x))).is_zero_matrix
    assert list(every.values(x)) == values
    assert [scale.notch(value) for scale, value in zip(every.scales, values, strict=True)] == notches[: len(values)]
    assert list(every.member([scale.value(0) for scale in every.scales])) == list(A.pinv() * b)
    assert set(every.free) == set(range(A.cols)) - set(A.rref()[1])
    assert all(scale.value(-scale.notches) < 0 < scale.value(scale.notches) for scale in every.scales)


@given(problems(dependent=True), st.lists(entries, min_size=5, max_size=5), st.sampled_from([-1, 1]), st.floats(-3, 3))
@settings(max_examples=80)
def test_the_slice_holds_what_is_marked_and_a_drag_stays_on_its_line(drawn, values, side, distance):
    (_, solution), every = drawn, family(*drawn)
    assume(solution.rank)
    x = every.member(values[: len(every.free)])
    cut, side = trough(solution, every, x, side)
    moved = every.member(cut.nearest(distance)[0])
    for point in map(to_floats, [[0.0] * len(x), every.shortest, x, moved, *[every.basic] * cut.holds_basic]):
        assert cut.land.point(cut.land.place(point)) == pytest.approx(point, abs=1e-9)
    start, here, there = (cut.land.place(to_floats(point)) for point in (every.shortest, x, moved))
    assert start @ cut.along == pytest.approx(0, abs=1e-9)
    assert here == pytest.approx(start + side * np.linalg.norm(here - start) * cut.along, abs=1e-9)
    if abs(distance) < 20 * cut.notch_length:
        assert there == pytest.approx(start + distance * cut.along, abs=1.5 * cut.notch_length)
    assert not cut.land.R.diagonal().all()


@given(problems(dependent=False), st.integers(1, END - 1))
@settings(max_examples=40)
def test_the_swing_keeps_the_projection_until_the_columns_are_dependent(drawn, position):
    (problem, solution), swinging = drawn, swing(*drawn)
    (swung, answer), (last, end) = swinging.at(position), swinging.at(END)
    A, _ = matrices(swung)
    assert swinging.determinant(position) == ((A.T * A).det(), True)
    assert answer.exact.projection == solution.exact.projection
    assert answer.x == pytest.approx(swinging.escape(END / (END - position)))
    assert matrices(last)[0].rank() == end.rank == problem.columns - 1
    assert (end.exact.squared_error > solution.exact.squared_error) == (solution.exact.x[-1] != 0)
