"""Models and their statistics, by hand, against statsmodels, and exact against floating point."""

import csv
import io
import pickle
from datetime import datetime
from fractions import Fraction

import numpy as np
import pytest
from statsmodels.regression.linear_model import OLS

import lstsq
from lstsq.core import cost
from lstsq.inputs.tables import read_data, table_from_cells
from lstsq.topics.fitting import (
    Dependency,
    TimeAxis,
    coefficients_csv,
    equation_numbers,
    estimates,
    fit,
    fitted_csv,
    grid_cells,
)

LINE = "t,b\n0,6\n1,0\n2,0"
GROUPS = "g,x,y\nb,1,3\na,2,1\nc,3,8\nb,4,6\na,5,5\nc,6,9\na,7,6"


@pytest.fixture(params=["exact", "floats"])
def arithmetic(request, monkeypatch):
    if request.param == "floats":
        monkeypatch.setattr(estimates, "QUICK_ENTRIES", 0)
    return request.param


def table(**columns):
    return table_from_cells(list(columns), [list(map(str, row)) for row in zip(*columns.values(), strict=True)])


def test_the_textbook_line():
    line = fit(read_data(LINE), y="b", x="t")
    assert (line.terms, line.solution.exact.x, line.rows_used) == (("intercept", "t"), (5, -3), 3)
    assert (line.residual_sd, line.r_squared) == (6**0.5, 0.75)
    assert line.standard_errors == (5**0.5, 3**0.5)
    assert line.predict({"t": [3, 0.5]}).tolist() == [-4, 3.5]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 3])
def test_against_statsmodels(arithmetic, degree, intercept):
    u, v, y = np.random.default_rng(1).normal(2, 1, (3, 40)).round(3)
    found = fit(table(u=u, v=v + 20, y=y), "y", ["u", "v"], degree, intercept)
    A = np.column_stack([np.ones(40)] * intercept + [x**k for x in (u, v + 20) for k in range(1, degree + 1)])
    oracle = OLS(y, A).fit(method="qr")
    assert (found.is_exact, found.centred) == (arithmetic == "exact", intercept)
    np.testing.assert_allclose(found.solution.A, A, rtol=1e-14)
    np.testing.assert_allclose(found.coefficients, oracle.params, rtol=1e-7)
    np.testing.assert_allclose(found.standard_errors, oracle.bse, rtol=1e-6)
    np.testing.assert_allclose([found.residual_sd**2, found.r_squared], [oracle.scale, oracle.rsquared], rtol=1e-9)
    np.testing.assert_allclose(found.predict({"u": u, "v": v + 20}), oracle.fittedvalues, rtol=1e-8)


def test_decimal_powers_stay_exact():
    curve = fit(read_data("x,y\n0.1,0.001\n0.2,0.008\n0.3,0.027\n0.7,0.343\n1.1,1.331"), "y", "x", degree=3)
    assert (curve.terms[-1], curve.solution.exact.x, curve.residual_sd) == ("x^3", (0, 0, 0, 1), 0)


def test_indicators(arithmetic):
    data = read_data(GROUPS)
    usual, free = fit(data, "y", ["x", "g"]), fit(data, "y", ["x", "g"], intercept=False)
    assert (usual.terms, usual.model[2].baseline) == (("intercept", "x", "g=b", "g=c"), "a")
    assert free.terms == ("x", "g=a", "g=b", "g=c")
    assert free.r_squared == pytest.approx(usual.r_squared)
    np.testing.assert_allclose(free.predict({"x": [1, 2], "g": ["b", "a"]}), usual.solution.projection[:2])


def test_the_dummy_variable_trap(arithmetic):
    data = read_data(GROUPS)
    trap, usual = fit(data, "y", ["x", "g"], all_levels=True), fit(data, "y", ["x", "g"])
    (dependency,) = trap.dependencies
    assert dependency.term == "g=c"
    assert {name: round(weight, 12) for weight, name in dependency.parts} == {"intercept": 1, "g=a": -1, "g=b": -1}
    assert trap.standard_errors == (None, pytest.approx(usual.standard_errors[1]), None, None, None)
    np.testing.assert_allclose(trap.coefficients, np.linalg.pinv(trap.solution.A) @ trap.solution.b)
    np.testing.assert_allclose(trap.solution.A @ trap.solution.null_space, np.zeros((7, 1)), atol=1e-12)


def test_a_level_seen_only_in_rows_left_out_has_no_term():
    assert fit(read_data("g,y\na,NA\nb,1\nc,2\nc,3"), "y", "g").terms == ("intercept", "g=c")


def test_what_is_undefined_is_none(arithmetic):
    through = fit(read_data("x,y\n1,2\n3,5"), "y", "x")
    assert (through.residual_sd, through.standard_errors, through.r_squared) == (None, (None, None), 1)
    assert fit(read_data("x,y\n1,0.1\n2,0.1\n4,0.1"), "y", "x").r_squared is None
    zero = fit(read_data("x,y\n0,1\n0,2"), "y", "x", intercept=False)
    assert (zero.coefficients.tolist(), zero.dependencies, zero.r_squared) == ([0], (Dependency("x", ()),), 0)


def test_rows_left_out_and_why():
    found = fit(read_data("# note\nx,y,z\n1,1,\n,2,1\n3,NA,1\n0,3,1\n5,4,oops\n6,5,1"), "y", "x", basis="log(t)")
    assert [(each.column, each.lines.tolist()) for each in found.left_out] == [("y", [5]), ("x", [4]), ("log(t)", [6])]
    assert (found.rows.tolist(), found.lines.tolist()) == ([0, 4, 5], [3, 7, 8])


def test_dates_are_time():
    days = fit(read_data("d,y\n2024-03-01,7\n2024-02-28,1\n2024-03-02,10"), "y", "d")
    assert (days.solution.exact.x, days.model[1].time) == ((1, 3), TimeAxis(datetime(2024, 2, 28), "day"))
    assert days.model[1].time.dates(np.array([1.5])).tolist() == [datetime(2024, 2, 29, 12)]
    clock = fit(read_data("d,y\n10:00:00,1\n10:00:30,2\n10:01:00,3"), "y", "d")
    assert (clock.solution.exact.x[1], clock.model[1].time.origin_text) == (Fraction(1, 30), "10:00:00")


def test_basis_functions():
    t = np.arange(12) / 2
    data = table(x=t, y=2 + 3 * np.sin(t) - np.cos(t))
    wave = fit(data, "y", "x", basis="1, sin(t), cos(t)")
    assert (wave.terms, wave.centred, wave.is_exact) == (("1", "sin(t)", "cos(t)"), True, False)
    np.testing.assert_allclose(wave.coefficients, [2, 3, -1])
    np.testing.assert_allclose(wave.predict({"x": [0.1]}), 2 + 3 * np.sin(0.1) - np.cos(0.1))
    assert fit(data, "y", "x", basis=["sin(t)"]).terms == ("intercept", "sin(t)")
    assert fit(data, "y", "x", basis="1, sin(t)^2, cos(t)^2").solution.rank == 2
    assert fit(read_data("x,y\n1,3\n3,1\n6,0.5"), "y", "x", intercept=False, basis="1/t").solution.exact.x == (3,)


def large_and_exact(monkeypatch, data, x, degree=1, intercept=True):
    large = fit(data, "y", x, degree, intercept)
    monkeypatch.setattr(estimates, "QUICK_ENTRIES", 10**9)
    monkeypatch.setattr(cost, "QUICK_WORK", 10**9)
    exact = fit(data, "y", x, degree, intercept)
    assert (large.is_exact, exact.is_exact) == (False, True)
    assert (large.solution.rank, large.solution.pivots) == (exact.solution.rank, exact.solution.pivots)
    np.testing.assert_allclose(large.coefficients, exact.coefficients, rtol=1e-8)
    np.testing.assert_allclose(*(np.array(each.standard_errors, float) for each in (large, exact)), rtol=1e-8)
    np.testing.assert_allclose(large.solution.projection, exact.solution.projection, atol=1e-9)
    return large


ROWS = np.arange(13_000)
NOISE = np.random.default_rng(2).normal(size=len(ROWS)).round(3)


@pytest.mark.parametrize(
    ("x", "degree", "intercept"),
    [(1_700_000_000_000 + ROWS, 1, True), (1_700_000_000 + ROWS, 3, True), (2000 + ROWS % 20, 3, True),
     (2000 + ROWS % 20, 5, False), (2020 + ROWS % 3, 4, True), (0 * ROWS + 2020, 2, True)],
)  # fmt: skip
def test_large_tables_keep_their_rank(monkeypatch, x, degree, intercept):
    large = large_and_exact(monkeypatch, table(x=x, y=NOISE), "x", degree, intercept)
    np.testing.assert_allclose(large.predict({"x": x}), large.solution.projection, atol=1e-9)


def test_large_tables_show_dependences_behind_an_offset(monkeypatch):
    start, wait = [f"{1_700_000_000 + i}.125" for i in ROWS], [f"0.{i % 7}" for i in ROWS]
    end = [f"{1_700_000_000 + i}.{125 + 100 * (i % 7)}" for i in ROWS]
    large = large_and_exact(monkeypatch, table(start=start, wait=wait, end=end, y=NOISE), ["start", "wait", "end"])
    assert [name for _, name in large.dependencies[0].parts] == ["start", "wait"]


@pytest.mark.parametrize(
    ("data", "model", "key"),
    [
        (LINE, {"x": "T "}, None),
        (LINE, {"x": "u"}, "tables.no_such_column"),
        (LINE, {"x": "b"}, "fitting.used_twice"),
        (LINE, {"degree": -1}, "fitting.bad_degree"),
        (LINE, {"degree": 1.5}, "fitting.bad_degree"),
        (LINE, {"degree": 100}, "fitting.too_many_terms"),
        (LINE, {"x": [], "intercept": False}, "fitting.no_terms"),
        (LINE, {"basis": "t", "degree": 2}, "fitting.basis_with_degree"),
        (LINE, {"basis": "t", "x": []}, "fitting.basis_needs_one"),
        (LINE, {"basis": "log(-1-t)"}, "fitting.never_defined"),
        ("t,b,c\n1,2,3\n2,3,oops\n3,5,4", {}, None),
        ("t,b\n1,2\n2,oops\n3,4", {}, "tables.not_a_number"),
        ("t,b\n1,u\n2,v", {}, "fitting.y_not_numbers"),
        ("t,b\nu,1\nu,2", {}, "fitting.one_level"),
        ("t,b\n1,NA\nNA,2", {}, "fitting.no_rows"),
        ("t,b\n1e200,1\n2e200,2\n3e200,4", {"degree": 2}, "fitting.overflow"),
        ("t,b\n" + "".join(f"id{i},{i}\n" for i in range(101)), {}, "fitting.too_many_levels"),
    ],
)
def test_what_stops_a_fit(data, model, key):
    if key is None:
        assert fit(read_data(data), **{"y": "b", "x": "t"} | model).rows_used == 3
        return
    with pytest.raises(lstsq.InputError) as caught:
        fit(read_data(data), **{"y": "b", "x": "t"} | model)
    assert caught.value.key == key
    assert caught.value.text("ko") != caught.value.text("en")


def test_the_equation_has_digits_enough_to_reproduce_the_curve(arithmetic):
    years = np.arange(2000, 2021)
    curve = fit(table(x=years, y=np.sin(years / 3).round(3)), "y", "x", degree=7)
    numbers = [Fraction(number) for number in equation_numbers(curve)]
    heights = [float(sum(number * year**k for k, number in enumerate(numbers))) for year in years.tolist()]
    np.testing.assert_allclose(heights, curve.solution.projection, atol=2e-4)


def test_the_equation_is_no_longer_than_it_must_be():
    assert list(map(str, equation_numbers(fit(read_data(LINE), "b", "t")))) == ["5", "-3"]


def test_a_small_fit_opens_on_the_grid():
    curve = fit(read_data("x,y\n0.1,1\n0.25,2.5\n3,-4\n4,0"), "y", "x", basis="t^2, 1/t")
    A, b = grid_cells(curve)
    assert (A[0], A[2], b) == (["1", "0.01", "10"], ["1", "9", "1/3"], ["1", "2.5", "-4", "0"])
    assert lstsq.solve(A, b).exact.x == curve.solution.exact.x
    assert grid_cells(fit(table(x=range(41), y=range(41)), "y", "x")) is None


def test_downloads_keep_formulas_as_text():
    found = fit(read_data('=1+1,@g,d,y\n1,-a,2024-01-01,2\n2,"+b,c",2024-01-03 10:30,-3\n'), "y", ["=1+1", "@g", "d"])
    terms = list(csv.reader(io.StringIO(coefficients_csv(found))))
    assert [row[0] for row in terms] == ["term", "intercept", "'=1+1", "'@g=-a", "d"]
    assert ([float(row[1]) for row in terms[1:]], terms[1][2]) == (found.coefficients.tolist(), "undefined")
    assert list(csv.reader(io.StringIO(fitted_csv(found)))) == [
        ["line", "'=1+1", "'@g", "d", "y", "fitted", "residual"],
        ["2", "1", "'-a", "2024-01-01", "2", "2", "0"],
        ["3", "2", "'+b,c", "2024-01-03 10:30:00", "-3", "-3", "0"],
    ]


def test_the_coefficients_file_says_what_each_measures():
    found = fit(read_data("d,g,x,y\n2024-01-01,a,1 kg,2\n2024-01-05,b,3 kg,1\n"), "y", ["d", "g", "x"])
    assert [row[3] for row in csv.reader(io.StringIO(coefficients_csv(found)))] == [
        *("note", "", "“d” counts the days since 2024-01-01."),
        *("“g” is compared with “a”.", "“x” is in kg."),
    ]


def test_tables_and_fits_cross_between_processes(arithmetic):
    found = fit(pickle.loads(pickle.dumps(read_data(GROUPS))), "y", ["x", "g"], degree=2, all_levels=True)
    copy = pickle.loads(pickle.dumps(found))
    assert copy.predict({"x": 1, "g": "a"}) == found.predict({"x": 1, "g": "a"})


@pytest.mark.parametrize("basis", ["1, t, t^2, sin(t)", "t, t*t, sin(t)", "x, x², sin(x)"])
def test_powers_among_basis_functions_keep_their_rank(basis):
    steps = np.arange(200)
    t = 1_700_000_000 + steps
    found = fit({"t": t, "y": steps**2 + 5 * np.sin(t)}, "y", "t", basis=basis)
    assert found.solution.rank == 4
    assert found.coefficients.tolist() == pytest.approx([2.89e18, -3.4e9, 1, 5], rel=1e-9)
    assert found.predict({"t": t[-1] + 1}) == pytest.approx(200**2 + 5 * np.sin(t[-1] + 1), rel=1e-9)


@pytest.mark.parametrize("basis", ["2, t, t^2, sin(t)", "abs(t), t^2, sin(t)", "t, t^2, 1, sin(t)", "1, t, 1/t, t^2"])
def test_other_basis_functions_are_taken_as_they_are(basis):
    t = np.arange(-9, 10) + np.pi
    found = fit({"t": t, "y": np.exp(t / 9)}, "y", "t", basis=basis)
    expected = np.linalg.lstsq(found.solution.A, found.solution.b)[0]
    assert found.coefficients.tolist() == pytest.approx(expected.tolist(), rel=1e-9)


@pytest.mark.parametrize("degree", [50, 99])
def test_a_degree_far_beyond_what_the_points_can_tell_apart_is_refused(degree):
    points = {"t": list(range(1, 37)), "y": [t * t % 7 for t in range(36)]}
    with pytest.raises(lstsq.InputError, match="tell only 36 of them apart"):
        lstsq.fit(points, y="y", x=["t"], degree=degree)
