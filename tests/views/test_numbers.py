import ast
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstsq import views
from lstsq.core.values import Root, rounded, square_root
from lstsq.views.typeset import notation
from lstsq.views.typeset.formulas import equals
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


def test_a_value_carries_its_own_exactness():
    assert [square_root(Fraction(square, 4)) for square in (9, 45)] == [Fraction(3, 2), Root(Fraction(45, 4))]
    values = [Fraction(3, 2), rounded(Fraction(3, 2)), square_root(2.25), square_root(rounded(Fraction(10) ** 800))]
    shown = [f"{equals(number)}{number}" for number in map(write, values)]
    assert shown == [" = 3/2", " ≈ 1.5", " ≈ 1.5", " ≈ 1×10⁴⁰⁰"]


def test_only_the_writer_of_formulas_chooses_the_sign():
    def has_sign(file):
        tree = ast.parse(file.read_text("utf-8"))
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        return any(isinstance(node, ast.Constant) and "≈" in str(node.value) for node in {*ast.walk(tree)} - docstrings)

    files = Path(views.__file__).parent.rglob("*.py")
    assert {file.name for file in files if has_sign(file)} == {"formulas.py", "notation.py"}


def reading(page, start, end):
    """The sign and the entries in the markup between two patterns, without the names around them."""
    markup = re.search(f"{start}(.*?){end}", page.html, re.S)[1]
    markup = re.sub(r"<(h3|sub)>.*?</\1>|<sup>[^<]*</sup>(?=.{0,9} [=≈])", "", markup)
    text = re.sub(r"<[^>]*>", "", markup)
    return "≈" in text, re.findall(r"−?\d[\d./×−]*", text)


@pytest.mark.parametrize("decimals", ["0", "1"])
@pytest.mark.parametrize(
    ("A", "b"),
    [
        ("1,0;0,2;0,0", "1/2,3,1/128"),
        ("1,0.5;1,1.5;1,2.5", "6.1,0.3,20.4"),
        ("1,0.51;1.3,1.5;1,2.57", "6.1,0.3,20.4"),
        ("131,7;-29,53;17,211", "5,-37,41"),
        ("sqrt(2),1;pi,0;1,3", "1,2,4"),
        ("sqrt(2),0;0,2;0,0", "sqrt(2),1,2"),
    ],
)
def test_one_value_reads_alike_on_all_pages(visitor, A, b, decimals):
    def on(page, name="x", end="</div>", **options):
        seen = visitor(page, A=A, b=b, decimals=decimals, **options)
        return reading(seen, f'data-result="{name}"[^>]*>', end)

    x = on("projection")
    assert len(x[1]) == 2
    assert on("normal-equations") == on("all-solutions") == on("methods", topic="qr") == x
    assert on("methods", end="</p>", topic="descent") == x
    lesson = visitor("lesson", A=A, b=b, decimals=decimals, step="8")
    assert reading(lesson, "<sup>−1</sup>(?!.*<sup>−1<)", "</div>") == x
    assert on("normal-equations", "squared-error") == on("all-solutions", "squared-error")
    assert on("normal-equations", "squared-error") == on("projection", "squared-error")


def test_the_working_keeps_long_fractions_and_ends_in_the_usual_form(visitor):
    text = visitor("normal-equations", A="1,0.51;1.3,1.5;1,2.57", b="6.1,0.3,20.4").text("worked")
    assert "x = −3652232/833345 7134271/833345 2×1 ≈ −4.3826 8.561" in text
