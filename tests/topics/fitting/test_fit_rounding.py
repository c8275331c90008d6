"""Rounding is never data: a fit, `solve` and the grid agree on what a saved float's last digits mean."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest

import lstsq
from lstsq.core.solver import solve_problem
from lstsq.inputs.grid import Grid
from lstsq.inputs.tables import read_data
from lstsq.topics.fitting import grid_cells

# The third column as a function of the first two, and the terms that it depends on.
COMPUTED = {
    "fahrenheit": (lambda u, v: u * 1.8 + 32, {"intercept", "u"}),
    "sum": (lambda u, v: u + v, {"u", "v"}),
    "difference": (lambda u, v: u - v, {"u", "v"}),
    "third": (lambda u, v: v / 3, {"v"}),
    "z-score": (lambda u, v: (u - 20.1234) / 0.37, {"intercept", "u"}),
}


def columns(rows, formula, offset, places, seed=0):
    u, v, y = np.random.default_rng([rows, seed]).normal([[offset], [offset], [0]], 1, (3, rows))
    u, v = (u.round(places), v.round(places)) if places else (u, v)
    return {"u": u, "v": v, "w": formula(u, v), "y": y.round(2)}


def saved(data, form):
    lines = (",".join(format(value, form) for value in row) for row in zip(*map(list, data.values()), strict=True))
    return read_data("\n".join([",".join(data), *lines]))


def on_the_grid(A, b):
    return solve_problem(Grid.of(A, b).read()[0])


@pytest.mark.parametrize("name", COMPUTED)
@pytest.mark.parametrize("rows", [5, 12, 300, 7000])
@pytest.mark.parametrize(("offset", "places"), [(0, 1), (20, 2), (20, None), (1000, None)])
@pytest.mark.parametrize("form", [None, ".15g", ".18e"])
def test_a_computed_column_is_dependent(name, rows, offset, places, form):
    formula, parts = COMPUTED[name]
    data = columns(rows, formula, offset, places)
    found = lstsq.fit(saved(data, form) if form else data, "y", ["u", "v", "w"])
    (dependency,) = found.dependencies
    assert (dependency.term, {term for _, term in dependency.parts}) == ("w", parts)
    alone = lstsq.fit(data, "y", ["u", "v"])
    np.testing.assert_allclose(found.solution.projection, alone.solution.projection, atol=1e-9)
    in_floats = lstsq.solve(found.solution.A, found.solution.b)
    assert in_floats.rank == found.solution.rank == 3
    np.testing.assert_allclose(found.coefficients, in_floats.x, atol=1e-6 * np.abs(in_floats.x).max())
    if cells := grid_cells(found):
        assert on_the_grid(*cells).rank == 3


def test_one_long_decimal_in_a_tall_table():
    C = 2000 + np.arange(40_000) % 50 / 10
    F = (C * 1.8 + 32).round(2)
    F[23_456] = np.nextafter(F[23_456], 0)
    assert lstsq.fit({"C": C, "F": F, "y": np.sin(C)}, "y", ["C", "F"]).solution.rank == 2


@pytest.mark.parametrize("rows", [20, 30_000])
def test_a_difference_of_timestamps(rows):
    start = 1.7e9 + np.arange(rows) * 1.001
    end = start + np.random.default_rng(0).integers(1, 999, rows) / 1000
    found = lstsq.fit(
        {"start": start, "end": end, "took": end - start, "y": np.sin(start)}, "y", ["start", "end", "took"]
    )
    assert found.dependencies[0].parts == ((pytest.approx(-1, abs=1e-4), "start"), (pytest.approx(1, abs=1e-4), "end"))


@pytest.mark.parametrize("rows", [12, 30_000])
def test_a_true_difference_in_the_tenth_digit_is_kept(rows):
    data = columns(rows, lambda u, v: u * 1.8 + 32 + 1e-8 * np.cos(7 * v), 20, None)
    assert lstsq.fit(data, "y", ["u", "v", "w"]).solution.rank == 4


@pytest.mark.parametrize(
    "t",
    [[1_700_000_000_000_000 + k for k in range(9)], [f"1000000.000000{k}" for k in range(9)], 2000 + np.arange(9) / 7],
)
def test_what_is_exact_stays_so_beside_a_long_decimal(t):
    other = np.sqrt(np.arange(2, 11))
    found = lstsq.fit({"t": t, "other": other, "y": np.cos(other)}, "y", ["t", "other"])
    assert (found.solution.rank, found.is_exact, on_the_grid(*grid_cells(found)).rank) == (3, True, 3)


@pytest.mark.parametrize("t", [2000.5 + np.arange(12), 2000 + np.arange(12) / 7])
@pytest.mark.parametrize("model", [{"degree": 6}, {"basis": "1, t, t^2, t^3, t^4, t^5, t^6"}])
def test_high_powers_keep_their_rank_on_the_grid(t, model):
    found = lstsq.fit({"t": t, "y": np.sin(t).round(2)}, "y", "t", **model)
    opened = on_the_grid(*grid_cells(found))
    assert (opened.rank, opened.exact.x) == (7, found.solution.exact.x)


def test_a_computed_height_lies_on_the_line():
    x = np.arange(1, 9) / 10
    assert lstsq.fit({"x": x, "y": 3 * x + 0.1}, "y", "x").solution.consistent
    assert lstsq.fit({"x": [1, 2, 3], "y": [0.3, 0.1 + 0.2, 0.3]}, "y", "x").r_squared is None


@pytest.mark.parametrize("rows", [24, 600, 30_000])
@pytest.mark.parametrize(
    ("start", "step", "basis", "rank"),
    [
        (0, 1, "1, cos(2pi t/12), cos(22pi t/12)", 2),
        (1_700_000_000, 1, "1, sin(2pi t/12), sin(26pi t/12)", 2),
        (Fraction("2000.1"), 1, "1, sin(2pi t), cos(2pi t)", 1),
        (2000, Fraction(1, 12), "1, cos(2pi t), cos(22pi t), sin(12pi t)", 2),
        (1, 1, "1, ln(t), ln(2t), ln(t^2)", 2),
        (1, 1, "1, sqrt(1+1e-20 t)-1", 2),
    ],
)
def test_functions_that_agree_on_the_data(rows, start, step, basis, rank):
    t = np.array([float(start + k * step) for k in range(rows)])
    found = lstsq.fit({"t": t, "y": np.random.default_rng(1).normal(size=rows).round(2)}, "y", "t", basis=basis)
    assert (found.solution.rank, lstsq.solve(found.solution.A, found.solution.b).rank) == (rank, rank)
    assert rank > 1 or found.r_squared == pytest.approx(0, abs=1e-12)
    if cells := grid_cells(found):
        assert on_the_grid(*cells).rank == rank


def test_a_function_is_rounded_once():
    years = [f"{2000 + k}.1" for k in range(24)]
    found = lstsq.fit({"t": years, "y": range(24)}, "y", "t", basis="cos(22pi t/12)", intercept=False)
    with mpmath.workdps(60):
        assert found.solution.A[:, 0].tolist() == [
            float(mpmath.cos(22 * mpmath.pi * mpmath.mpf(t) / 12)) for t in years
        ]


def cells(text):
    return [row.split(",") for row in text.split(";")]


@pytest.mark.parametrize(
    ("A", "rank", "exact"),
    [
        ("1,sin(pi/6)-1/2;1,0;1,0", 1, False),
        ("1,sqrt(1+1e-20)-1;1,0;1,0", 2, False),
        ("0.1,0.30000000000000004;0.2,0.6000000000000001;0.7,2.0999999999999996", 1, False),
        ("1,0.333333333333333;2,0.666666666666667;3,1", 1, False),
        ("1,0.333333333333333;2,0.666666666666667;4,1", 2, True),
        ("1,0.33333333333333;2,0.66666666666667;3,1", 2, True),
        ("1,1+1e-20;1,1;1,1", 2, True),
        ("1,1000000000000000001;1,1000000000000000002;1,1000000000000000004", 2, True),
        ("1,0.123456789012345;0,1e-20;0,0", 2, True),
    ],
)
def test_the_grid(A, rank, exact):
    solution = on_the_grid(cells(A), ["6", "0", "0"])
    assert (solution.rank, solution.exact is not None) == (rank, exact)


def test_text_given_to_solve_is_exact():
    assert lstsq.solve(cells("1,0.333333333333333;2,0.666666666666667;3,1"), [6, 0, 0]).rank == 2
