"""Formulas on columns: the quick way on arrays against the sure way, point by point."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

from lstsq.inputs.functions import read_function, split_functions, value_at, values_at

T = np.array([0.5, 1.0, 3.0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1", np.ones(3)),
        ("t^2", T**2),
        ("2t³", 2 * T**3),
        ("sin(2pi t/12)", np.sin(np.pi * T / 6)),
        ("cos(2πt)", np.cos(2 * np.pi * T)),
        ("t sin t", T * np.sin(T)),
        ("t^2 cos²t", (T * np.cos(T)) ** 2),
        ("tan(t)", np.tan(T)),
        ("te^-t", T * np.exp(-T)),
        ("exp(-t/2)", np.exp(-T / 2)),
        ("log(t) + ln(t)", 2 * np.log(T)),
        ("abs(t-1)^(1/3)", np.cbrt(abs(T - 1))),
        ("1/sqrt(t)", T**-0.5),
    ],
)
def test_functions_on_arrays_and_fractions(text, expected):
    assert np.allclose(on(text, T), expected)
    assert np.allclose([float(at(text, F(t))) for t in T], expected)


def on(text, t):
    return values_at(read_function(text, ["t"]), {"t": t}).values


def at(text, t):
    return value_at(read_function(text, ["t"]), {"t": t})


def test_functions_stay_exact_where_they_can():
    assert at("sqrt(t) + 1/t^2", F(4, 9)) == F(2, 3) + F(81, 16)


def test_variables_have_the_names_of_columns():
    values = {"fixed acidity": F(2), "expenses": F(3), "몸무게": F(5), "speed (km/h)": F(7), "e": F(11), "p": F(13)}
    assert value_at(read_function("fixed acidity*expenses*몸무게*speed (km/h)*e*p", list(values)), values) == 30030


@pytest.mark.parametrize("text", ["sin(pi t)", "sin(t)^2+cos(t)^2-1", "ln(exp(t/999))-t/999", "sqrt(sin(pi t))"])
def test_a_function_that_vanishes_on_the_data_is_exactly_zero(text):
    assert not on(text, np.arange(2000.0)).any()


@pytest.mark.parametrize("start", ["-20", "0.1", "2000.1", "1700000000.125"])
@pytest.mark.parametrize(
    "text",
    ["sin(2pi t)", "cos(22pi t/12)", "tan(pi t/8)", "sqrt(1+1e-20 t)-1", "ln(t-0.1)", "1/(t-3.1)", "cbrt(t)", "t^-2",
     "(t-2000)^3", "1/(1+exp(t))", "(-1)^t", "abs(t)^(1/7)", "log2(t)-log10(t)", "1-cos(t/1e20)", "t+1/0", "2^(1/t)"],
)  # fmt: skip
def test_arrays_agree_with_single_points(text, start):
    points = [F(start) + k for k in range(40)]
    expected = np.array([float(at(text, t)) for t in points])
    size = np.nan_to_num(np.abs(expected)).max()
    np.testing.assert_allclose(on(text, np.array(points, float)), expected, rtol=0, atol=1e-15 * size)


def test_where_a_function_has_no_value():
    assert np.isnan(on("ln(t)", np.array([-1.0, 0.0, 1.0]))).tolist() == [True, True, False]
    assert math.isnan(at("ln(t)", F(0)))


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("1, sin(t), cos(t),", ["1", "sin(t)", "cos(t)"]),
        ("t^2,1,exp(-0,5t)", ["t^2", "1", "exp(-0,5t)"]),
        ("1,t^0,5,t^10,2t", ["1", "t^0,5", "t^10", "2t"]),
        ("1; t^1,5", ["1", "t^1,5"]),
    ],
)
def test_split_functions(text, parts):
    assert split_functions(text) == parts
