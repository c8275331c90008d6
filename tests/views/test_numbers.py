from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstsq.core.values import square_root
from lstsq.views.typeset import notation
from lstsq.views.typeset.markup import Html, el
from lstsq.views.typeset.numbers import IN_DECIMALS, USUAL, cell_text, decimal, plain, write, write_all


@pytest.mark.parametrize(
    ("value", "text", "exact"),
    [
        (Fraction(-214, 1405), "−214/1405", True),
        (Fraction(0), "0", True),
        (Fraction(1700000060), "1700000060", True),
        (Fraction(123456789, 987654321), "0.125", False),
        (Fraction(10) ** 400, "1×10⁴⁰⁰", True),
        (Fraction(1, 3 * 10**9000), "3.3333×10⁻⁹⁰⁰¹", False),
        (0.5, "0.5", False),
    ],
    ids=range(7),
)
def test_short_fractions_stay_and_long_ones_become_decimals(value, text, exact):
    assert (str(write(value)), write(value).exact) == (text, exact)


@given(st.fractions(), st.integers(-400, 400), st.booleans())
def test_a_number_is_called_exact_only_if_it_is(value, power, decimals):
    value *= Fraction(10) ** (power if abs(power) > 200 else power % 3)
    written = write(value, IN_DECIMALS if decimals else USUAL)
    meant = Fraction(cell_text(written))
    assert written.exact == (meant == value)
    assert abs(meant - value) <= abs(value) * Fraction(51, 10**6)


@given(st.fractions(min_value=0), st.sampled_from([0, 1, 401, -700]))
def test_square_roots(value, power):
    value *= Fraction(10) ** power
    root = write(square_root(value))
    meant = Fraction(cell_text(root))
    assert meant**2 == value if root.exact else abs(meant**2 - value) <= value / 9000


def test_one_long_fraction_makes_decimals_of_its_neighbours():
    assert list(map(str, write_all([Fraction(1, 2), Fraction(123456, 654321)]))) == ["0.5", "0.18868"]


def test_a_fraction_too_long_to_print_has_a_value_all_the_same():
    assert float(plain(Fraction(10**6000 + 1, 3 * 10**6000))) == pytest.approx(1 / 3)
    assert str(decimal(float("inf"))) == "∞"


def test_notation_becomes_latex():
    assert notation.to_latex("AᵀAx̂ = a₁₂") == r"A^{\mathsf{T}}A\hat{x} = a_{12}"


def test_text_stays_text():
    assert el("p", "<b>", Html("<i></i>"), title='"') == '<p title="&quot;">&lt;b&gt;<i></i></p>'
    assert "<script" not in notation.to_html("<script>") + notation.to_svg("<script>")
