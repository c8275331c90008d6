"""What the Methods page says is held to the numbers beside it, and to plain iteration with many digits."""

import math
import re
from fractions import Fraction
from urllib.parse import parse_qsl

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lstsq.topics.methods.algorithms import METHODS
from lstsq.topics.methods.samples import HARD

RATES = ["0.05", "0.5", "0.9", "1", "1.1", "1.5", "1.95", "2", "2.05", "2.2"]
CONVERGENT = ("still", "smooth", "zigzag", "lucky")
HELD = {"single": 7.2, "double": 15.9}


@st.composite
def problems(draw):
    """Any rank and shape. Few different entries make for equal singular values, and for b along one of them."""

    def matrix(rows, columns, reach=2):
        entries = st.lists(st.integers(-reach, reach), min_size=rows * columns, max_size=rows * columns)
        return np.reshape(draw(entries), (rows, columns))

    m, n, inner = (draw(st.integers(1, 4)) for _ in range(3))
    a, c = draw(st.integers(1, 30)), draw(st.integers(-3, 3))
    kinds = [matrix(m, n), matrix(m, n, 9), matrix(m, inner) @ matrix(inner, n), a * np.eye(n, dtype=int) + c]
    A = draw(st.sampled_from(kinds))
    b = draw(st.sampled_from([matrix(len(A), 1, 9), matrix(len(A), 1, 1), A @ matrix(n, 1, 1)]))
    return A.tolist(), b.ravel().tolist()


def link(A, b):
    return {"A": ";".join(",".join(map(str, row)) for row in A), "b": ",".join(map(str, b))}


def values(page, name):
    return np.array([float(Fraction(entry)) for entry in page.result(name).split(",")])


def floats(vector):
    return np.array(vector.tolist(), dtype=float).ravel()


def stated(pattern, text):
    number, power = re.search(pattern + r" ?(-?[\d.]*\d)(?:×10(-?\d+))?", text.replace("−", "-")).groups()
    return float(f"{number}e{power or 0}")


class Descent:
    """The textbook iteration, and its error along each singular vector."""

    def __init__(self, A, b, rate, scaled):
        A, self.b = mpmath.matrix(A), mpmath.matrix(b)
        self.D = mpmath.diag([1 / ((scaled and mpmath.norm(A[:, j])) or 1) for j in range(A.cols)])
        self.B = A * self.D
        squares, V = mpmath.eigsy(self.B.T * self.B)
        self.step = mpmath.mpf(rate) / (max(squares) or 1)
        pulls = V.T * self.B.T * self.b
        off = [j for j in range(A.cols) if abs(pulls[j]) > 1e-50]
        self.end = sum((V[:, j] * pulls[j] / squares[j] for j in off), mpmath.zeros(A.cols, 1))
        self.factors = [round(float(1 - self.step * squares[j]), 12) for j in off]
        self.sigma = math.sqrt(max((squares[j] for j in off), default=0))

    def after(self, steps):
        z, G, c = mpmath.zeros(self.B.cols, 1), self.step * self.B.T * self.B, self.step * self.B.T * self.b
        for _ in range(steps):
            z += c - G * z
        return z


@settings(max_examples=150)
@given(problems(), st.sampled_from(RATES), st.booleans(), st.sampled_from([1, 7, 200]))
@example(([[1, 2], [1, 2], [2, 4]], [6, 1, 4]), "2.2", True, 20)
@example(([[1, 2], [1, 2], [2, 4]], [6, 1, 4]), "2", True, 20)
@example(([[2, 1], [1, 2]], [1, -1]), "2.2", False, 200)
@example(([[2, 1], [1, 2]], [1, -1]), "2.2", True, 200)
@example(([[2, 1], [1, 2]], [10**15, 1 - 10**15]), "2.2", False, 200)
@example(([[50, 1], [1, 50]], [1, -1]), "2.2", False, 200)
@example(([[50, 1], [1, 50]], [1, -1]), "1.5", True, 7)
@example(([[1, 1, 0], [1, 1, 0], [0, 0, 1]], [0, 0, 3]), "2", False, 200)
@example(([[3, 0], [0, 3]], [1, 2]), "2", False, 7)
def test_every_claim_about_descent(visitor, problem, rate, scaled, steps):
    page = visitor(
        "methods", topic="descent", rate=rate, scaled=str(int(scaled)), iterations=str(steps), **link(*problem)
    )
    said, kind = page.text("picture"), page.result("behaviour")
    with mpmath.workdps(80):
        true = Descent(*problem, rate, scaled)
        z, end = true.after(steps), floats(true.D * true.end)
        x, distance = floats(true.D * z), float(mpmath.norm(true.b - true.B * z))
        if count := re.search(r"at most (\d{1,3}) steps|every step gains", said):
            assert mpmath.norm(true.after(int(count[1] or 1)) - true.end) <= 0.1000001 * mpmath.norm(true.end)
    size = max(1, *np.abs(x))
    assert values(page, "iterate") == pytest.approx(x, abs=1e-9 * size)
    assert values(page, "distance") == pytest.approx([distance], abs=1e-9 * size)
    assert stated("η [^≈]*≈", said) == pytest.approx(float(true.step), rel=0.006)
    assert ("ηBT(b − Bz) to z" if scaled else "ηAT(b − Ax) to x") in said

    worst = min(true.factors, default=None)
    if worst is None:
        assert kind == "still"
    elif worst <= -1:
        assert kind == ("bounce" if worst == -1 else "diverge")
    else:
        assert kind == ("lucky" if float(rate) >= 2 else "zigzag" if worst < 0 else "smooth")
    if kind in ("zigzag", "diverge"):
        assert stated("1 - ησ2 [=≈]", said) == pytest.approx(worst, rel=1e-5)
    if kind in ("zigzag", "bounce", "diverge"):
        assert ("no error along σ1" in said) == (worst != pytest.approx(1 - float(rate)))
    if "that counts" in said:
        assert stated("has σ ≈", said) == pytest.approx(true.sigma, rel=0.006)

    A = sympy.Matrix(problem[0])
    shortest = floats(A.pinv() * sympy.Matrix(problem[1]))
    assert values(page, "x") == pytest.approx(shortest)
    elsewhere = kind in CONVERGENT and end != pytest.approx(shortest)
    drawn = "limit" in {shape["part"] for shape in page.frame["scenes"]["contours"]["shapes"]}
    assert ("x(∞)" in said) == ("not the shortest x" in said) == drawn == elsewhere
    if elsewhere:
        assert values(page, "limit") == pytest.approx(end)
    has_a_choice = kind in CONVERGENT[1:] and A.rank() < A.cols
    assert ("ends at the shortest" in said) == (has_a_choice and not elsewhere)


def test_a_rate_from_a_link_is_the_one_that_is_shown(visitor):
    page = visitor("methods", topic="descent", rate="1.9999999")
    assert "η = 2/σ" in page.text("picture") and page.result("behaviour") == "bounce"


def test_a_long_count_of_steps_is_still_a_bound(visitor):
    said = visitor("methods", topic="descent", A="1,0;0,1e-6", b="1,1", rate="1").text("picture")
    assert "at most 2.4×10¹² steps" in said  # 2.3026×10¹²


def scores(page):
    found = re.findall(
        r'data-result="([\w-]+)-(single|double)" data-value="([^"]*)"(?: data-reason="(\w+)")?', page.html
    )
    return {(name, precision): (value, reason) for name, precision, value, reason in found}


@settings(max_examples=60)
@given(problems(), st.sampled_from([1, 10, 7]), st.sampled_from(list(METHODS)))
@example(([[1, 0], [1, 1], [1, 2]], [0, 1, 2]), 1, "descent")
def test_every_count_of_digits_and_its_reason(visitor, problem, divisor, name):
    A, b = sympy.Matrix(problem[0]) / divisor, sympy.Matrix(problem[1])
    page, true = visitor("methods", method=name, **link(A.tolist(), b)), A.pinv() * b
    dependent, scale = (
        A.rank() < A.cols,
        float(true.norm() or b.norm() / (np.linalg.norm(problem[0], 2) / divisor or 1)),
    )
    assert ("held against the shortest" in page.text("picture")) == dependent
    for precision, dtype in (("single", np.float32), ("double", np.float64)):
        value, reason = scores(page)[name, precision]
        assert dependent or reason not in ("dependent", "another", "unnoticed", "wide")
        if value == "fails":
            continue
        found = METHODS[name](np.array(A, dtype=float).astype(dtype), floats(b).astype(dtype))
        x = sympy.Matrix([sympy.Rational(entry) for entry in found.tolist()])
        assert (value == "exact") == (x == true)
        if x != true:
            digits = min(max(-math.log10(float((x - true).norm()) / scale), 0), HELD[precision])
            assert digits - 0.1 < float(value) <= digits + 1e-9
        if reason in ("another", "unnoticed"):
            miss = float((A * (x - true)).norm() / ((A * true).norm() or b.norm()))
            assert (miss <= math.sqrt(np.finfo(dtype).eps / 2)) == (reason == "another")
        if reason == "unfinished":
            with mpmath.workdps(80):
                ideal = Descent(A.tolist(), list(b), 1, False)
                assert mpmath.norm(ideal.after(1000) - ideal.end) > 0.1 ** (float(value) + 1.2) * scale


@pytest.mark.parametrize(
    ("query", "name", "reason"),
    [
        ("A=3e20,3e20;4e20,4e20&b=1,1", "inverse", "overflow"),  # before any pivot is met
        ("A=3e20,3e20;4e20,4e20&b=1,1", "gram-schmidt", "overflow"),
        ("A=1,1;1,1.001;1,0.999&b=0.2,-0.1,-0.1", "descent", ""),  # x̂ = 0, so the start is the end
    ],
)
def test_a_reason_is_what_happened(visitor, query, name, reason):
    assert scores(visitor("methods", **dict(parse_qsl(query))))[name, "single"][1] == reason


@pytest.mark.parametrize(
    ("A", "rank"),
    [
        ("1,sqrt(2),2sqrt(2);1,sqrt(3),2sqrt(3);1,0.1,0.2", 2),
        ("pi,pi/3;1,1/3;sqrt(2),sqrt(2)/3", 1),
        ("1,pi,pi/3;1,sqrt(2),sqrt(2)/3;1,0.1,0.1/3", 2),
        ("1e20*pi,1e20*pi/3,1;1e20*sqrt(2),1e20*sqrt(2)/3,1;1e20,1e20/3,1", 2),
    ],
)
def test_rounding_never_adds_to_the_rank(visitor, A, rank):
    def tab(topic, **more):
        return visitor("methods", A=A, b="1,2,4", topic=topic, **more)

    true = np.array(sympy.sympify(re.sub(r"(\d)s", r"\1*s", f"[[{A.replace(';', '],[')}]]"), rational=True))
    with mpmath.workdps(80):
        sigmas = floats(mpmath.svd_r(mpmath.matrix(sympy.Matrix(true).evalf(80).tolist()), compute_uv=False))
    assert values(tab("svd"), "singular-values") == pytest.approx(sigmas[:rank], rel=1e-9)
    assert len(values(tab("qr"), "coordinates")) == rank
    assert "double precision changes the rank" not in tab("digits").text()
    assert (
        float(scores(tab("digits"))["svd", "double"][0].replace("exact", "16")) > 13
        or sigmas[0] > 1e15 * sigmas[rank - 1]
    )
    page, true = tab("descent", scaled="1", rate="1"), true.astype(float)
    lengths = np.linalg.norm(true, axis=0)
    assert "σ1(B)/σr(B)" in page.text("picture")
    assert values(page, "limit") * lengths == pytest.approx(np.linalg.pinv(true / lengths, 1e-10) @ [1, 2, 4])


def test_b_perpendicular_to_within_rounding_gives_zero_on_every_tab(visitor):
    digits, qr, descent = (
        visitor("methods", A="sqrt(2);sqrt(3)", b="sqrt(6),-2", topic=topic) for topic in ("digits", "qr", "descent")
    )
    assert all(float(scores(digits)[name, "double"][0].replace("exact", "16")) > 14 for name in METHODS)
    assert not values(qr, "coordinates").any() and not values(descent, "x").any()
    assert "ATb ≈ 0" in descent.text("picture")


@pytest.mark.parametrize(("n", "terms"), [(1, "c1q1"), (2, "c1q1 + c2q2"), (5, "c1q1 + ⋯ + c5q5")])
def test_the_projection_has_a_term_for_each_column(visitor, n, terms):
    assert f"is {terms} with" in visitor("methods", topic="qr", **link(np.eye(n, dtype=int), range(n))).text()


def test_the_notes_on_the_hard_problems(visitor):
    years, residual = (visitor("methods", A=HARD[name][0], b=HARD[name][1]) for name in ("years", "residual"))
    for precision, held in HELD.items():
        assert scores(years)["input", precision][0] == "exact"
        lost = held - float(scores(residual)["householder", precision][0])
        assert lost > 1.7 * math.log10(values(residual, "condition")[0])
