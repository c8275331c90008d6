"""Every page with every problem, and under the hands of a visitor who presses anything."""

import json
import random
import re
from html import unescape

import pytest

from lstsq.views.engine import pages
from tests.problems import PROBLEMS

BROKEN = re.compile(r"\b(nan|NaN|inf|Infinity|None|float64\(|Fraction\()(?![a-z])|\\[a-z]{3,}|\{[a-z_]+\}|\$\w")
JUNK = [
    "",
    "0",
    "1",
    "-1",
    "2",
    "7",
    "1e308",
    "-1e308",
    "1e-320",
    "nan",
    "9" * 30,
    "1/0",
    "1/3",
    "<blink>",
    "한",
    "1,2",
    ";",
]
JUNK += ["0,0,0,0,0,0,0", "1,0,0,1,0,0,1", "1e308,1e308", ",".join(["1e308"] * 9), "0,0,0,0,0,0,0,0,0", "\x00", "²"]


def check(page):
    """The frame is all finite numbers and finished words."""
    shown = re.sub(r"<(pre|code|textarea)\b.*?</\1>", " ", page.html, flags=re.DOTALL)
    words = [unescape(re.sub(r"<[^>]*>", " ", shown))]
    for scene in page.frame["scenes"].values():
        points = [
            *(point for shape in scene["shapes"] for point in shape["points"]),
            *(h["at"] for h in scene["handles"]),
        ]
        assert None not in [entry for point in points for entry in point]  # what JSON makes of NaN and infinity
        assert scene["description"]
        words += [scene["description"], *(shape.get("label", shape.get("words", "")) for shape in scene["shapes"])]
    text = " ".join(words)
    assert not (found := BROKEN.search(text)), text[max(0, found.start() - 80) : found.end() + 80]
    assert "<blink>" not in page.html


def controls(page):
    """(tag, operation) for everything on the page that sends one."""
    found = re.findall(r'(<\w+ [^>]*data-(?:op|grid|paste)="([^"]*)"[^>]*>)', page.html)
    return [(tag, json.loads(unescape(operation))) for tag, operation in found]


def views(page):
    """The operations that turn to another tab or step, or flip a switch."""
    turns = [op for tag, op in controls(page) if "aria-pressed" in tag or op["do"] == "step-to"]
    return turns + [op | {"value": "1"} for tag, op in controls(page) if 'role="switch"' in tag]


@pytest.mark.parametrize("name", [name for name in pages.NAMES if pages.view(name).uses_grid])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_every_view_of_every_problem_is_whole(visitor, name, problem):
    A, b = PROBLEMS[problem]
    page = visitor(name, A=A, b=b, lang="ko" if len(problem) % 2 else "en")
    check(page)
    for op in views(page):
        check(page.do(op))
        assert not page.text("notices")


def any_operation(page, chance):
    scenes = list(page.frame["scenes"].values())
    handles = [handle for scene in scenes for handle in scene["handles"]]
    if handles and chance.random() < 0.3:
        handle, size = chance.choice(handles), chance.choice([0, 1, 1, 5, 1e6, 1e300])
        at, along = ([size * chance.uniform(-1, 1) for _ in range(3)] for _ in range(2))
        do = chance.choice([handle["do"], handle["do"], handle.get("remove", handle["do"])])
        return {"do": do, "handle": handle["name"], "at": at, "along": along, "held": chance.random() < 0.3}
    by_kind = {}
    for tag, op in controls(page):
        by_kind.setdefault((op["do"], op.get("key")), []).append((tag, op))
    by_kind.pop(("save-html", None), None)
    tag, op = chance.choice(chance.choice(list(by_kind.values())))
    if limits := re.search(r'min="(-?\d+)" max="(-?\d+)"', tag):
        return op | {
            "value": str(chance.choice([*map(int, limits.groups()), chance.randint(*map(int, limits.groups()))]))
        }
    if chance.random() < 0.1:
        op[chance.choice(list(op))] = chance.choice(JUNK)
    return {"row": chance.randrange(3), "column": chance.randrange(3), "value": chance.choice(JUNK)} | op


@pytest.mark.parametrize("name", pages.NAMES)
@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_operations_breaks_a_page(visitor, name, seed):
    chance = random.Random(seed)
    A, b = chance.choice([problem for problem in PROBLEMS.values() if len(problem[0]) < 100])
    page = visitor(name, A=A, b=b)
    page.is_strict = False
    for _ in range(40):
        page.do(any_operation(page, chance))
        if "nan" not in str(page.state) + page.text("notices"):
            check(page)


@pytest.mark.parametrize("name", pages.NAMES)
def test_no_value_in_a_link_breaks_a_page(visitor, name):
    chance = random.Random(0)
    first = visitor(name)
    keys = [key.name for key in pages.view(name).keys if key.linked and key.name not in ("A", "b")]
    for _ in range(80):
        A, b = chance.choice([problem for problem in PROBLEMS.values() if len(problem[0]) < 100])
        state = {key: chance.choice(JUNK) for key in keys if chance.random() < 0.4}
        state |= {op["key"]: op["value"] for op in views(first) if op["do"] == "set" and chance.random() < 0.3}
        page = visitor(name, A=A, b=b, **state)
        assert page.frame["page"] == name
        if "nan" not in state.values():
            check(page)


@pytest.mark.parametrize("name", [name for name in pages.NAMES if pages.view(name).uses_grid])
@pytest.mark.parametrize("came_by", ["link", "typing"])
def test_nothing_but_the_link_can_be_taken_away_while_a_cell_is_bad(visitor, name, came_by):
    page = visitor(name, A="1,oops;1,1;1,2", b="6,0,0") if came_by == "link" else visitor(name).type(0, 1, "oops")
    page.do({"do": "set", "key": "_share", "value": "1"})
    assert "save-" not in page.html
    assert all("oops" in text for text in re.findall(r'data-text="([^"]*)"', page.html))
    downloads = [{"do": "download-steps", "format": "LaTeX"}] * (name == "normal-equations")
    assert page.do({"do": "save-html"}, *downloads).frame["download"] is None
    assert "save-svg" in page.type(0, 1, "0").html
