import math
from fractions import Fraction as F

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq.core.errors import InputError
from lstsq.inputs.cells import read_cell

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
        ("(1+1/9999)^9999", float(F(10_000, 9999) ** 9999)),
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


@pytest.mark.parametrize(
    "text",
    ["sin(pi/6)-1/2", "sqrt(2)^2-2", "sqrt(2)*sqrt(3)-sqrt(6)", "ln(6)-ln(2)-ln(3)", "sqrt(sin(pi))", "sin(1e40*pi)"],
)
def test_terms_that_cancel_leave_no_noise(text):
    assert read_cell(text) == 0


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sqrt(1+1e-20)-1", 5e-21),
        ("1-cos(1e-100)", 5e-201),
        ("(sqrt(1+1e-400)-1)*1e400", 0.5),
        ("sin(pi+1e-30)", -1e-30),
    ],
)
def test_a_small_difference_keeps_its_digits(text, value):
    assert read_cell(text) == value


@QUICK
@given(
    st.recursive(
        st.integers(1, 20).map(str) | st.just("pi"),
        lambda inner: st.tuples(
            st.sampled_from(["({}-{})", "{}*{}/7", "sqrt(abs({}+{}))", "sin({})+cos({})", "exp(-abs({})/9)*{}"]),
            inner,
            inner,
        ).map(lambda parts: parts[0].format(*parts[1:])),
        max_leaves=4,
    ).filter(lambda text: len(text) <= 60)
)
def test_an_irrational_cell_is_rounded_once(text):
    true = sympy.sympify(text).evalf(60, chop=True)
    assert float(read_cell(text)) == float(F(str(true)))
