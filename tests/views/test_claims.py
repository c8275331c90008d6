"""Each sentence is held to the numbers beside it, and to facts that SymPy works out for itself."""

import re
from dataclasses import dataclass
from fractions import Fraction
from html import unescape

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq.views.engine import pages

QUICK = settings(max_examples=60)
UNITS = {"": 1.0, "*sqrt(2)": 2**0.5, "*pi/7": np.pi / 7}


@dataclass
class Case:
    """Each column has a unit. An irrational one moves no subspace, but leaves only rounded cells to show it."""

    A: sympy.Matrix
    b: sympy.Matrix
    units: list[str]

    @property
    def state(self):
        rows = (",".join(f"{a}{unit}" for a, unit in zip(row, self.units, strict=True)) for row in self.A.tolist())
        return {"A": ";".join(rows), "b": ",".join(map(str, self.b))}

    @property
    def floats(self):
        return np.array(self.A, dtype=float) * [UNITS[unit] for unit in self.units]

    @property
    def rank(self):
        return self.A.rank()

    @property
    def is_unique(self):
        return self.rank == self.A.cols

    @property
    def foot(self):
        return foot(self.A, self.b)


def foot(A, b):
    C = sympy.Matrix.hstack(sympy.zeros(A.rows, 0), *A.columnspace())
    return C * (C.T * C).solve(C.T * b) if C.cols else 0 * b


@st.composite
def cases(draw, independent=False):
    chance = np.random.default_rng(draw(st.integers(0, 10**6)))
    rows = int(chance.choice([1, 2, 3, 3, 4, 5, 9]))
    columns = int(chance.integers(1, min(rows, 4) + 1 if independent else 6))

    def random(*shape):
        return sympy.Matrix(*shape, chance.integers(-3, 4, np.prod(shape)).tolist())

    inner = int(chance.integers(0, columns + 2))
    A = random(rows, inner) * random(inner, columns) if inner < columns else random(rows, columns)
    while independent and A.rank() < columns:
        A = random(rows, columns)
    b = random(rows, 1)
    aside = b - foot(A, b)
    kinds = [b, b, 0 * b, A * random(columns, 1), aside, aside + A[:, :-1] * random(columns - 1, 1)]
    units = chance.choice(list(UNITS), columns).tolist() if chance.random() < 0.4 else [""] * columns
    return Case(A, kinds[chance.integers(len(kinds))], units)


def plain(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def values(page, name):
    return np.array([float(Fraction(entry)) for entry in page.result(name).split(",")])


def close(left, right):
    return np.allclose(np.array(left, dtype=float).ravel(), np.array(right, dtype=float).ravel(), atol=1e-9)


def cards(page):
    """The lines of each card under the pictures, as they read, by its title."""
    found = re.findall(r"<h3>(.*?)</h3>(.*?)</section>", page.frame["regions"]["readouts"])
    return {title: [plain(line) for line in body.split('<div class="readout"')[1:]] for title, body in found}


def shown(lines):
    return [line.partition(">")[2] for line in lines]


@QUICK
@given(cases(independent=True), st.integers(1, 98))
def test_what_the_swing_is_said_to_do(visitor, case, position):
    start, middle, last, end = (visitor("all-solutions", **case.state, swing=str(at)) for at in (0, position, 99, 100))
    jumps = case.foot != foot(case.A[:, :-1], case.b)
    still = "Stays the same below 100%" if jumps else "Stays the same"
    for page in (middle, last):
        assert shown(cards(page)[still]) == shown(cards(start)[still])
        assert not set(shown(cards(page)["Changes"])) & set(shown(cards(start)["Changes"]))
        assert close(values(page, "projection"), case.foot)
        swung = np.c_[case.floats[:, :-1], values(page, "swung-column")]
        assert close(swung @ values(page, "x"), case.foot)
    if times := re.search(r"weight must be (?:≈ )?([\d.]+) times", middle.text("verdict")):
        assert values(middle, "x")[-1] / values(start, "x")[-1] == pytest.approx(float(times[1]), rel=0.005)
    assert bool(times) == jumps != ("needs none" in middle.text("verdict"))

    grew = values(end, "squared-error")[0] > values(last, "squared-error")[0] + 1e-9
    assert grew == jumps != close(values(end, "projection"), values(last, "projection"))
    assert ("has jumped" in end.text("verdict")) == jumps != ("has stayed" in end.text("verdict"))
    assert "Stays the same" not in end.text()
    for page in (last, end):
        assert "At the very end" in page.text("details")
        assert ("it jumps" in page.text("details")) == jumps


@QUICK
@given(cases().filter(lambda case: not case.is_unique))
def test_what_is_said_of_many_solutions(visitor, case):
    page = visitor("all-solutions", **case.state)
    free, shortest, before = case.A.cols - case.rank, values(page, "x"), cards(page)
    shape = {1: "a line", 2: "a plane"}.get(free, f"fill {free} dimensions") if case.rank else "Every x"
    assert shape in page.text("verdict")
    assert close(shortest, np.linalg.pinv(case.floats, 1e-10) @ np.array(case.b, dtype=float))
    assert "the least" in page.text("readouts")
    _, pivots = case.A.rref()
    agree = close(np.delete(shortest, pivots), 0)
    assert ("gives the same" in page.text("details")) == agree != ("gets another" in page.text("details"))
    has_steps = any(shape["part"].startswith("step-") for shape in page.scene["shapes"])
    assert has_steps == ("he steps" in page.text("b-space"))

    for index in range(free):
        page.do({"do": "free-slide", "index": index, "value": 9})
    x, after = values(page, "x"), cards(page)
    assert shown(after["Same for every solution"]) == shown(before["Same for every solution"])
    assert close(case.floats @ x, case.foot)
    assert np.linalg.norm(x) > np.linalg.norm(shortest)
    assert "the least" not in page.text("readouts")
    if said := re.search("steps (change|never change)", page.text("b-space")):
        assert close(case.floats * x, case.floats * shortest) == (said[1] == "never change")


@QUICK
@given(cases(), st.sampled_from(["0", "1"]))
def test_what_the_lesson_says_and_asks(visitor, case, plotly):
    solvable, everything = case.foot == case.b, case.rank == case.A.rows
    claims = {
        1: {
            "no mix works": not solvable,
            "happens to work": solvable and not everything,
            "can make any": everything,
            "More data": case.A.rows > case.A.cols,
        },
        2: {"has no solution": not solvable, "every b lies in it": everything},
        3: {"watch the squares": case.rank > 0},
        4: {"is the least-squares solution": case.is_unique, "infinitely many": not case.is_unique},
        5: {"right triangle": case.rank > 0 and not solvable, "its own foot": case.rank > 0 and solvable},
        6: {"residual is itself zero": solvable},
        7: {"right-hand side": case.rank > 0},
        8: {"just one combination": case.is_unique, f"rank is only {case.rank},": not case.is_unique},
        9: {"Add a column": case.is_unique, "are dependent": not case.is_unique},
    }
    for step, facts in claims.items():
        page = visitor("lesson", **case.state, step=str(step), plotly=plotly)
        said = page.text("heading") + page.text("work")
        assert {words: words in said for words in facts} == facts
        rings = {handle["name"] for scene in page.frame["scenes"].values() for handle in scene["handles"]}
        assert ("Drag Ax" in said) == ("own" in rings and step > 3)
        assert not re.search("Drag b|drag its ring", said) or "b" in rings
        if "sliders" in said:
            assert case.rank and 'type="range"' in page.frame["regions"]["work"]


@QUICK
@given(cases())
def test_the_squares_that_are_shown_add_up(visitor, case):
    x = np.arange(case.A.cols) - 1
    work = visitor("lesson", **case.state, step="3", x=",".join(map(str, x))).text("work")
    total, terms = re.search(r"∥2 [=≈] (\S+) [=≈] (.*)", work.replace("×10", "e").replace("−", "-")).groups()
    entries = [float(Fraction(term.strip().removesuffix("2").strip("()"))) for term in terms.split("+")]
    miss = np.array(case.b, dtype=float).ravel() - case.floats @ x
    assert entries == pytest.approx(miss, rel=1e-4, abs=1e-9)
    assert float(Fraction(total)) == pytest.approx(miss @ miss, rel=1e-4, abs=1e-9)


@QUICK
@given(cases())
def test_what_the_projection_and_the_worked_solution_say(visitor, case):
    solvable, rounded = case.foot == case.b, visitor(**case.state).text().count("floating-point values") > 0
    _, pivots = case.A.rref()
    shortest = np.linalg.pinv(case.floats, 1e-10) @ np.array(case.b, dtype=float)
    claims = {
        "projection": {
            "has no exact solution": not solvable,
            "solved exactly.": solvable and not rounded,
            "there is one best": case.is_unique,
            "Go to the best": case.is_unique,
            "Drag the point": case.rank > 0,
            "is all of": case.rank == case.A.rows,
        },
        "normal-equations": {
            "No row says": solvable,
            f"Row {case.rank + 1} says": not solvable,
            "exactly one solution": case.is_unique,
            f"rank is {case.rank}.": not case.is_unique,
            "Here the two agree": not case.is_unique and close(np.delete(shortest, pivots), 0),
            "legs of a right triangle": not solvable and any(case.foot),
            "is the whole space": case.rank == case.A.rows,
            "rounded decimals": rounded,
        },
    }
    for name, facts in claims.items():
        said = visitor(name, **case.state, own="1").text()
        assert {words: words in said for words in facts} == facts


@pytest.mark.parametrize("state", [{"plotly": "1"}, {"plotly": "1", "own": "1"}, {"own": "1", "x": "1e9,0"}])
def test_a_picture_asks_for_no_drag_that_it_cannot_take(visitor, state):
    said = visitor(**state).text("picture")
    assert "Drag" not in said
    assert ("sliders" in said) == ("own" in state)


@pytest.mark.parametrize(
    "A",
    [
        "1,sqrt(2),2sqrt(2)+1;1,sqrt(3),2sqrt(3)+1;1,0.1,1.2;1,pi,2pi+1",
        "1,sqrt(2),3.82842712474619;1,sqrt(3),4.46410161513775;1,0.1,1.2;1,pi,7.28318530717959",
    ],
)
def test_columns_that_are_dependent_up_to_rounding_are_so_on_every_page(visitor, A):
    opened = {name: visitor(name, A=A, b="1,2,4,3") for name in pages.NAMES[:4]}
    assert opened["projection"].result("rank") == opened["all-solutions"].result("rank") == "2"
    for name in ("normal-equations", "all-solutions"):
        assert "a3 ≈ a1 + 2a2" in opened[name].text()
        assert close(values(opened[name], "x"), values(opened["projection"], "x"))
    assert "rank is only 2" in opened["lesson"].do({"do": "step-to", "step": 8}).text()
    assert "det ATA = 0" in opened["lesson"].text("work")
