import math
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq.core.errors import InputError
from lstsq.inputs.cells import read_cell, read_function, split_functions

QUICK = settings(derandomize=True, deadline=None, max_examples=150, database=None)

EXACT = {
    F(-3): ["-3", "−3", "–3", " - 3 ", "－３", "-3.", "\u200e-3\u00a0", "(-27)^(1/3)", "∛-27", "1-4"],
    F(1, 4): ["0.25", "0,25", ".25", ",25", "¼", "25%", "2^-2", "2⁻²", "1 / 4", "1÷4", "¹⁄₄", "0,250", "sqrt(1/16)"],
    F(1, 500): ["2e-3", "2E-3", "2×10^-3", "2 x 10⁻³", "2·10**(-3)", "0,2e-2"],
    F(8): ["2^3", "2**3", "2³", "2(1+3)", "(2)(4)", "4^1.5", "sqrt(64)", "Sqrt[64]", "4√4", "+8", "abs(-8)", "08"],
    F(3, 2): ["1½", "1 ½", "1 1/2", "3/2", "１．５", "log10(1000)/2", "cos(0)+1/2+ln(1)"],
    F(-3, 2): ["-1½", "-1 1/2"],
    F(-4): ["-2^2", "-2²"],
    F(512): ["2^3^2"],
    F(1): ["0^0", "1^(9^99)", "(-1)^(10^50)"],
    F(1234567): ["1,234,567", "1.234.567", "1'234'567", "1\u202f234\u202f567", "1_234_567"],
    F(2469, 2): ["1,234.5", "1.234,5", "1234,500", "1\u00a0234,5"],
    F(10**300): ["1e300"],
    F(1, 10**300): ["1e-300"],
}


@pytest.mark.parametrize(("text", "value"), [(text, value) for value, texts in EXACT.items() for text in texts])
def test_rational_cells_are_exact(text, value):
    assert (read_cell(text), type(read_cell(text))) == (value, F)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sqrt(2)/2", 0.5**0.5),
        ("√2/2", 0.5**0.5),
        ("1/√2", 0.5**0.5),
        ("2√3", 12**0.5),
        ("√2√3", 6**0.5),
        ("sqrt2", 2**0.5),
        ("pi", math.pi),
        ("2π/3", 2 * math.pi / 3),
        ("½ Pi", math.pi / 2),
        ("e", math.e),
        ("2e^2", 2 * math.e**2),
        ("(-2)^(1/3)", -(2 ** (1 / 3))),
        ("sin(pi)", 0),
        ("(1+1/9999)^9999", (1 + 1 / 9999) ** 9999),
        ("(1/7)^300", 7.0**-300),
    ],
)
def test_other_cells_are_floats(text, value):
    assert type(read_cell(text)) is float
    assert read_cell(text) == pytest.approx(value, rel=1e-14, abs=0)


REFUSED = {
    "empty": ["", "  ", "\u200b"],
    "comma": ["1,234", "-12,345", "1,234/2"],
    "separators": ["1,2,3", "1.2.3", "12,34.5"],
    "two_numbers": ["1 000", "1 2", "pi2", "1 3/2", "(2)3"],
    "division_by_zero": ["1/0", "0^-1", "1/(1-1)", "1 1/0", "1/sin(pi)"],
    "too_large": ["9^9^9", "1e999999", "1e301", "9^9^9^9", "exp(1000)", "1e" + "9" * 50, "1e4000*pi"],
    "too_small": ["1e-999999", "1e-301", "0.1^9^9", "exp(-1000)", "1e-400*pi"],
    "too_long": ["1" * 61, "1" * 10_000],
    "undefined": ["sqrt(-1)", "(-4)^0.5", "ln(0)", "tan(pi/2)"],
    "unknown": ["nan", "inf", "x", "2i", "__import__('os')", "0x10", "2₃", "$5", "pie"],
    "unfinished": ["-", "1/", "2e", "2e-", "√"],
    "misplaced": ["*2", "1//2", "()"],
    "brackets": ["(1", "1)"],
    "after_division": ["1/2pi", "1/2√3", "6/2(1+2)"],
    "after_power": ["2^3pi"],
    "after_function": ["√2pi"],
}


@pytest.mark.parametrize(
    ("text", "key"), [(text, key) for key, texts in REFUSED.items() for text in texts], ids=lambda value: value[:20]
)
def test_refusals(text, key):
    with pytest.raises(InputError) as caught:
        read_cell(text)
    assert (caught.value.key, caught.value.place) == (f"cells.{key}", None)
    assert caught.value.text("en") != caught.value.text("ko")


@QUICK
@given(
    st.recursive(
        st.integers(1, 99).map(str),
        lambda inner: st.tuples(
            st.sampled_from(["{}+{}", "{}-{}", "{}*-{}", "{}/7*{}", "({})^2-{}"]), inner, inner
        ).map(lambda parts: parts[0].format(*parts[1:])),
        max_leaves=6,
    )
)
def test_precedence_agrees_with_sympy(text):
    assert read_cell(text) == sympy.sympify(text)


def test_a_spreadsheets_equals_sign():
    assert read_cell(" =1/3") == F(1, 3)


PIECES = [*"0129.,+-*/^()e %√½²⁻'_", "pi", "sqrt", "ln", "tan", "log2", "99", "e300", "e-300", "٣", "¹/₀", "exp"]


@settings(QUICK, max_examples=800)
@given(st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_gives_a_number_or_a_reason(text):
    try:
        value = read_cell(text)
    except InputError as error:
        assert error.text("en") and error.text("ko")
    else:
        assert type(value) in (F, float)
        assert value == 0 or 1e-301 < abs(value) < 1e302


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
    function = read_function(text, ["t"])
    assert function({"t": T}).dtype == np.float64
    assert np.allclose(function({"t": T}), expected)
    assert np.allclose([float(function({"t": F(t)})) for t in T], expected)


def test_functions_stay_exact_where_they_can():
    assert read_function("sqrt(t) + 1/t^2", ["t"])({"t": F(4, 9)}) == F(2, 3) + F(81, 16)


def test_variables_have_the_names_of_columns():
    values = {"fixed acidity": F(2), "expenses": F(3), "몸무게": F(5), "speed (km/h)": F(7), "e": F(11), "p": F(13)}
    assert read_function("fixed acidity*expenses*몸무게*speed (km/h)*e*p", list(values))(values) == 30030


def test_a_wave_that_vanishes_on_the_data_is_exactly_zero():
    assert not read_function("sin(pi t)", ["t"])({"t": np.arange(2000.0)}).any()


def test_where_a_function_has_no_value():
    function = read_function("ln(t)", ["t"])
    assert np.isfinite(function({"t": np.array([-1.0, 0.0, 1.0])})).tolist() == [False, False, True]
    with pytest.raises(InputError):
        function({"t": F(0)})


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
