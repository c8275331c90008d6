"""Every page with every problem, on a projector and on a phone: nothing overlaps, spills or fails."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from lstsq.views.engine import pages
from tests.browser.acts import ready
from tests.harness import do
from tests.problems import PROBLEMS

FLAWS = f"() => {{ {Path(__file__).with_name('flaws.js').read_text('utf-8')}; return flaws() }}"
SCREENS = {
    "projector": {"locale": "en", "reduced_motion": "reduce"},
    "phone": {"width": 390, "height": 844, "locale": "ko", "color_scheme": "dark", "reduced_motion": "reduce"},
}
TURNS = ".page-body :is(button[aria-pressed], .progress button):visible"


def path(name):
    return "/" if name == pages.HOME else f"/{name}"


def each_view(page):
    """Turns to every tab or step in turn."""
    yield "first"
    for index in range(page.locator(TURNS).count()):
        if index < ready(page).locator(TURNS).count():
            page.locator(TURNS).nth(index).click()
            yield f"view {index + 1}"


def each_problem(page, name):
    """Opens every problem, going round the page's tabs or steps meanwhile."""
    if not pages.view(name).uses_grid:
        for index in range(page.locator("button.example").count()):
            ready(page).locator("button.example").nth(index).dispatch_event("click")
            yield f"example {index + 1}"
        return
    for index, (title, (A, b)) in enumerate(PROBLEMS.items()):
        do(page, {"do": "example", "name": "plane"}, {"do": "restore", "values": {"A": A, "b": b}})
        if count := ready(page).locator(TURNS).count():
            page.locator(TURNS).nth(index % count).dispatch_event("click")
        yield title


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", pages.NAMES)
def test_nothing_overlaps_spills_or_is_left_in_english(visit, name, screen):
    page, flaws = visit(path(name), **SCREENS[screen]), {}
    for states in (each_view(page), each_problem(page, name)):
        for state in states:
            found = ready(page).evaluate(FLAWS)
            if screen == "phone":
                text = page.locator(".page-body").evaluate(
                    "body => [...body.querySelectorAll('p, h1, h2, h3, button, label')].map(n => n.innerText).join('|')"
                )
                found += re.findall(r"\b[A-Za-z]{2,}(?: [a-z]{2,}){3}\b", text)
            flaws |= {state: found} if found else {}
    assert flaws == {}


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", pages.NAMES)
def test_axe_finds_nothing_serious_and_every_picture_is_described(visit, name, screen):
    page, found = visit(path(name), **SCREENS[screen]), {}

    def examine(state):
        violations = Axe().run(ready(page), ".lstsq").response["violations"]
        for violation in violations:
            if violation["impact"] in ("serious", "critical"):
                found[state, violation["id"]] = [node["html"][:160] for node in violation["nodes"][:2]]

    for index, state in enumerate(each_view(page)):
        if index % 2 == (screen == "phone") or index == 0:
            examine(state)
        for picture in ready(page).locator("[data-scene] > svg, [data-chart]").all():
            assert re.search(r"\d", picture.get_attribute("aria-label"))
    do(page, {"do": "set", "key": "own", "value": "1"})
    examine("own x")
    do(page, {"do": "set", "key": "_share", "value": "1"})
    examine("share")
    assert found == {}


def test_the_sweep_sees_a_flaw(visit):
    page = visit("/")
    page.add_style_tag(content="h1 { translate: 0 -3rem } .columns { width: 2000px }")
    found = " ".join(page.evaluate(FLAWS))
    assert "sideways" in found and "overlaps" in found
