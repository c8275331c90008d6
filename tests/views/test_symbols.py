"""Another notation reaches every symbol on every page, and nothing that only looks like one."""

import re
from html import unescape

import pytest

from lstsq.core.errors import InputError, Place
from lstsq.core.symbols import Notation, Symbol, spell, using
from lstsq.topics.examples import EXAMPLES
from lstsq.views.engine import pages
from lstsq.views.typeset import formulas, notation
from lstsq.views.typeset.palette import COLOURS

LETTERS = (Symbol.DESIGN, Symbol.COLUMN, Symbol.TARGET, Symbol.UNKNOWN, Symbol.RESIDUAL, Symbol.PROJECTOR)


def lettered(letters):
    names = dict(zip(LETTERS, letters, strict=True))
    return Notation(names | {Symbol.SOLUTION: names[Symbol.UNKNOWN] + "\u0302"})


FOREIGN, SHUFFLED = "Γγυξρχ", "PxrabA"
STATISTICS = lettered("XxyβeH")
STRANG = Notation({Symbol.PROJECTION: "p", Symbol.RESIDUAL: "e", Symbol.COLUMN_SPACE: "C(A)"})

PROBLEMS = [
    dict(zip("Ab", EXAMPLES[name], strict=True)) for name in ("plane", "flat", "dependent", "groups", "solvable")
]
PROBLEMS.append({"A": "1,?;1,1;1,2", "b": "6,,0"})
OPTIONS = {
    "projection": [{}, {"own": "1"}, {"plotly": "1"}],
    "lesson": [{"step": str(step)} for step in range(1, 10)],
    "normal-equations": [{}],
    "all-solutions": [{}, {"swing": "50"}, {"swing": "100", "free": "1"}, {"surface": "1"}, {"plotly": "1"}],
    "methods": [{"topic": topic} for topic in ("digits", "condition", "qr", "svd", "descent")],
}
CHECKING = [
    {"do": "practice-paste", "part": "x", "row": 0, "column": 0, "value": "1\n2"},
    {"do": "practice-paste", "part": "projection", "row": 0, "column": 0, "value": "1\n2\n3"},
    {"do": "practice-check"},
    {"do": "practice-hint"},
    {"do": "practice-download", "file": "key"},
]
VISITS = {page: [(problem | option, []) for problem in PROBLEMS for option in OPTIONS[page]] for page in OPTIONS}
VISITS["normal-equations"] += [({}, [{"do": "download-steps", "format": name}]) for name in ("LaTeX", "Markdown")]
VISITS["practice"] = [({"level": level}, ops) for level in ("plane", "fit", "dependent") for ops in ([], CHECKING)]
VISITS["fit-data"] = [
    ({"dataset": name, "mine": mine}, []) for name in ("three-points", "stack-loss", "dummy-trap") for mine in "01"
]


def drawn(value):
    """The texts of scenes and charts."""
    if isinstance(value, dict):
        for key, entry in value.items():
            is_text = key in ("label", "svg", "words", "title", "text", "description") and isinstance(entry, str)
            yield from [entry] if is_text else drawn(entry)
    elif isinstance(value, list):
        for entry in value:
            yield from drawn(entry)


def everything_said(visitor, page, language):
    """All that is shown, read aloud or downloaded. Subscripts are indices, and Methods' listings are real Python."""
    for state, ops in VISITS[page]:
        seen = visitor(page, lang=language, **state).do(*ops)
        html = re.sub(r"<(pre|sub)\b.*?</\1>", "|", seen.html, flags=re.S)
        spoken = re.findall(r' (?:aria-label|aria-valuetext|title)="([^"]*)"', html)
        for text in (html, *spoken, *drawn([seen.frame["scenes"], seen.frame["charts"]])):
            yield unescape(re.sub(r"<[^>]*>", "|", text))
        if download := seen.frame["download"]:
            yield download["text"].rpartition("\\begin{document}")[2]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("page", pages.NAMES)
def test_no_standard_letter_is_left(visitor, page, language):
    article = r"|\b[Aa](?= )(?! and | is | row \d)" * (language == "en")
    standard = re.compile(rf"\bbar\b{article}|(?<![A-Za-z])(?P<symbol>[AabxrP]+)(?![A-Za-z])")

    def found():
        texts = everything_said(visitor, page, language)
        return {text[max(m.start() - 30, 0) : m.end() + 30] for text in texts for m in standard.finditer(text) if m[1]}

    assert found()  # which also fills every cache with standard letters
    with using(lettered(FOREIGN)):
        assert found() == set()


@pytest.mark.parametrize("page", pages.NAMES)
def test_no_symbol_is_spelled_twice(visitor, page):
    """New letters may be the standard names of other symbols, as x is for a column in statistics."""

    def said(letters):
        with using(lettered(letters)):
            return [text.replace("|", "") for text in everything_said(visitor, page, "ko")]

    assert [text.translate(str.maketrans(FOREIGN, SHUFFLED)) for text in said(FOREIGN)] == said(SHUFFLED)


def test_compound_symbols_follow_their_letters_unless_they_have_a_name():
    text = "r = b − Ax̂ ⊥ Col A, AᵀAx̂ = Aᵀb, Ax̂ = Pb = x̂₁a₁"
    with using(STATISTICS):
        assert spell(text) == "e = y − Xβ̂ ⊥ Col X, XᵀXβ̂ = Xᵀy, Xβ̂ = Hy = β̂₁x₁"
        assert notation.to_latex("x̂₁") == r"\hat{\beta }_{1}"
    with using(STRANG):
        assert spell(text) == "e = b − Ax̂ ⊥ C(A), AᵀAx̂ = Aᵀb, p = Pb = x̂₁a₁"
    assert spell(text) == text


def test_colour_goes_with_the_symbol_and_not_with_its_letter():
    assert {symbol.role for symbol in Symbol} <= {"", *COLOURS}
    with using(STATISTICS):
        assert formulas.html("b") == '<span class="math"><span class="idea b"><i>y</i></span></span>'
        for text, spelled in [("y = `a` + `b`t", "y = a + bt"), ("rank A = `r`", "rank X = r"), ("b̂ max", "b̂ max")]:
            assert spell(text) == spelled
            assert "idea" not in formulas.html(text)


def test_a_users_names_and_text_are_no_symbols(visitor):
    with using(STATISTICS):
        page = visitor("fit-data", data="x,b;0,6;1,0;2,0")
        assert page.result("equation") == "b = 5 − 3 · x"
        assert '<span class="name">b</span>' in page.html
        assert str(InputError("cells.unknown", Place("b", 2), text="Ax")).startswith("y row 2: “Ax”")
        assert "b*t: " in visitor("fit-data", basis="b*t").text()


def test_copied_code_takes_the_notations_names(visitor):
    with using(STATISTICS):
        assert "beta = np.linalg.lstsq(X, y, rcond=None)[0]" in visitor("normal-equations").html
