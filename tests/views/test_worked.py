"""Every equation of the worked solution is read back, as a reader sees it, and evaluated with SymPy."""

import itertools
import random
import re
import unicodedata
from fractions import Fraction

import pytest
import sympy

from lstsq.core.problem import Problem
from lstsq.core.solver import solve_problem
from lstsq.topics.steps.derivation import derive
from lstsq.views.parts.worked import document
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset.documents import Aside, Display, Move, Product, Section
from lstsq.views.typeset.documents.to_html import to_html
from lstsq.views.typeset.formulas import Bracketed, Matrix, Tinted
from lstsq.views.typeset.numbers import NumberStyle, Written

PROBLEMS = {
    "line": ("1,0;1,1;1,2", "6,0,0"),
    "one column": ("3;2", "-6,4"),
    "three columns": ("1,0,1;2,1,-1;1,3,0;0,1,4", "1,2,3,5"),
    "singular": ("1,0,1;1,1,-1;1,2,-3", "6,0,0"),
    "exchange": ("0,1,2,0;0,1,2,1;0,1,2,2", "6,0,0"),
    "wide": ("1,2,3;4,5,6", "1,1"),
    "square": ("2,1;1,3", "1,2"),
    "zero": ("0,0;0,0", "1,2"),
    "fractions": ("1/2,1/3;1/4,-1/5;2,1", "1/7,0,3"),
    "points": ("0.1,0.2;0.7,0.6;0.3,0.8", "1.5,2,2.25"),
    "timestamps": ("1,1700000000;1,1700000060;1,1700000180", "20.1,20.4,21.1"),
    "nearly one": ("1.000000000000001,0;0,1;0,1e-20", "1,1,1"),
    "extreme": ("1e300,1;2e300,1e-300;1,3", "1e-300,1,2"),
    "irrational": ("1,sqrt(2);1,0;1,1", "1,2,sqrt(3)"),
    "irrational singular": ("1,sqrt(2);sqrt(2),2;0,0", "1,2,3"),
}


def read(A, b):
    """The problem for SymPy, and for the product."""
    true_A = sympy.Matrix([[sympy.S(cell, rational=True) for cell in row.split(",")] for row in A.split(";")])
    true_b = sympy.Matrix([sympy.S(cell, rational=True) for cell in b.split(",")])

    def numbers(cells):
        return tuple(Fraction(cell.p, cell.q) if cell.is_Rational else float(cell) for cell in cells)

    return true_A, true_b, Problem(tuple(map(numbers, true_A.tolist())), numbers(true_b))


def worked(problem, language="en", style="fractions"):
    return document(Writer(derive(problem, solve_problem(problem)), language, NumberStyle(style)))


def formulas(blocks):
    for block in blocks:
        match block:
            case Section() | Aside():
                yield from formulas(block.blocks)
            case Display():
                yield from block.lines
            case Product():
                yield from (block.formula, *block.readouts.values())


def seen(part):
    """The part as text, with no trace of which numbers the product believes to be exact."""
    match part:
        case Written(negative, top, bottom, power):
            return f"(Q('{'-' * negative}{top}e{power}')/{bottom or 1})" if top else ""
        case Matrix(rows):
            assert part.shape == (len(rows), len(rows[0])) or "⋮" in rows[-2]
            return "M([" + ",".join("[" + ",".join(map(seen, row)) + "]" for row in rows) + "])"
        case Bracketed(parts) | Tinted(_, parts):
            return "(" + "".join(map(seen, parts)) + ")"
    return part


def evaluate(side, names):
    for written, meant in [
        (r"\[(\S+) \| (\S+)\]", r"J(\1,\2)"), (r"rref (.*)", r"F(\1)"), ("det", "D"), ("A⁺", "Z"), ("x⁺", "z"),
        ("‖(.+?)‖²", r"N(\1)"), ("‖r‖", "L"), ("x̂", "y"), ("(a[₁-₉]) ·", r"\1ᵀ"), ("·", "*"), ("−", "-"),
        ("ᵀ", "@"), ("⁻¹", "!"), ("²", "#"), (" ", ""),
    ]:  # fmt: skip
        side = re.sub(written, meant, side)
    tokens = re.findall(r"Q\('.*?'\)|[JFDNM]\(|[A-Za-z]\d*|\d+|.", unicodedata.normalize("NFKC", side))
    source = ""
    for before, token in itertools.pairwise(["(", *tokens]):
        adjacent = re.search(r"[\w)@!#]$", before) and re.match(r"[\w(]", token)
        source += "*" * bool(adjacent) + {"@": ".T", "!": ".inv()", "#": "**2"}.get(token, token)
    value = eval(source, names)
    return value if isinstance(value, sympy.MatrixBase) else sympy.Matrix([value])


def meanings(A, b):
    def tidy(matrix):
        return matrix.applyfunc(lambda entry: entry if entry.is_Rational else sympy.radsimp(sympy.expand(entry)))

    reduced, pivots = tidy(A.T * A.row_join(b)).rref(simplify=True)
    x = sympy.zeros(A.cols, 1)
    for row, k in enumerate(pivots):
        x[k] = reduced[row, -1]
    C, r = A[:, list(pivots)], tidy(b - A * x)
    Z = A.pinv() if pivots and len(pivots) < A.cols else A.T * 0
    names = {
        "A": A,
        "b": b,
        "y": tidy(x),
        "r": r,
        "C": C,
        "P": tidy(C * (C.T * C).inv() * C.T),
        "Z": Z,
        "z": Z * b,
        "L": r.norm(),
        "t": 0,
    }
    for letter, items in {"a": [A[:, j] for j in range(A.cols)], "y": x, "r": r, "t": [0] * A.cols}.items():
        names |= {f"{letter}{i + 1}": item for i, item in enumerate(items)}
    return names | {
        "Q": sympy.Rational,
        "M": sympy.Matrix,
        "J": sympy.Matrix.hstack,
        "D": sympy.det,
        "N": lambda v: v.dot(v),
        "F": lambda m: m.rref(simplify=True)[0],
    }


@pytest.mark.parametrize("name", PROBLEMS)
def test_what_is_shown_as_an_equality_is_true(name):
    A, b, problem = read(*PROBLEMS[name])
    names = meanings(A, b)
    lines = {
        "".join(map(seen, line)).removesuffix(" ≠ 0")
        for style in ("fractions", "points", "decimals")
        for line in formulas(worked(problem, style=style).blocks)
    }
    checked = 0
    for line in sorted(lines):
        if "x₁" in line or "⋮" in line:  # Ax = b is the question, not a claim
            continue
        sides = re.split(" ([=≈]) ", line)
        for left, sign, right in zip(sides[::2], sides[1::2], sides[2::2], strict=False):
            if sign == "=":
                u, v = evaluate(left, names), evaluate(right, names)
                difference = u if v.is_zero_matrix else u - v
                assert all(
                    entry == 0 or (not entry.is_Rational and abs(entry.n(40)) < 1e-30) for entry in difference
                ), line
                checked += 1
    assert checked >= (8 if "irrational" in name else 10)  # rounded numbers leave fewer equalities


def test_a_textbook_problem_needs_no_rounding_but_the_root():
    lines = ["".join(map(seen, line)) for line in formulas(worked(read(*PROBLEMS["three columns"])[2]).blocks)]
    assert [line.split(" ≈ ")[0] for line in lines if "≈" in line] == ["‖r‖"]


def operations(name, style="fractions"):
    sections = worked(read(*PROBLEMS[name])[2], style=style).blocks
    moves = [block for section in sections for block in section.blocks if isinstance(block, Move)]
    return ["".join(map(str, operation)) for move in moves for operation in move.operations]


def test_row_operations_are_named():
    assert operations("line") == ["R₁ ← 1/3R₁", "R₂ ← R₂ − 3R₁", "R₂ ← 1/2R₂", "R₁ ← R₁ − R₂"]
    assert operations("exchange")[:2] == ["R₁ ↔ R₂", "R₁ ← 1/3R₁"]
    assert operations("points", "points")[0] == "R₁ ← R₁ ÷ 0.59"
    assert operations("irrational")[1] == "R₂ ← R₂ − 2.4142R₁"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_largest_problem_is_folded_and_elided(language):
    chance = random.Random(0)
    rows = [tuple(Fraction(chance.randint(-9, 9)) for _ in range(13)) for _ in range(40)]
    html = to_html(worked(Problem(tuple(row[:12] for row in rows), tuple(row[12] for row in rows)), language).blocks)
    assert "40×40" in html and "⋱" in html
    assert html.count('class="move"') == 24
    assert re.sub("<details>.*?</details>", "", html).count('class="move"') == 1
    assert not re.search(r"\d{13}", html)
