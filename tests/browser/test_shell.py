"""Links, navigation, language, theme and presenting."""

import pytest

from lstsq.views.engine import pages
from tests.browser.acts import cell, go_to, grid, hosted, query, ready, result

LINE = "?A=1,0;1,1;1,2&b=6,0,0"
WITH_GRID = ["lesson", "normal-equations", "all-solutions", "methods"]


@pytest.mark.parametrize("name", WITH_GRID)
def test_a_cold_deep_link_opens_its_page_problem_and_language(visit, name):
    page = visit(f"/{name}{LINE}&lang=ko")
    assert page.locator("[data-ready]").get_attribute("data-page") == name
    assert grid(page) == [["1", "0", "6"], ["1", "1", "0"], ["1", "2", "0"]]
    assert page.locator("html").get_attribute("lang") == "ko"


def test_the_problem_follows_through_every_page_and_back(visit):
    page = visit(f"/{LINE}")
    cell(page, "b row 2").fill("3")
    for name in [*pages.NAMES[1:], pages.HOME]:
        go_to(page, name)
        if name in WITH_GRID:
            assert (grid(page)[1], query(page)["b"]) == (["1", "1", "3"], "6,3,0")
    assert result(page, "x") == "6,-3"
    go_to(page, "lesson").go_back()
    page.wait_for_selector(".lstsq[data-page=projection]")
    assert (result(page, "x"), query(page)["b"]) == ("6,-3", "6,3,0")


def test_a_damaged_link_explains_itself_and_keeps_its_numbers(visit):
    page = visit("/?A=1,0;1,1;1,2&b=6,0")
    assert "This link is damaged" in page.locator(".notice").inner_text()
    assert not page.locator("[data-result=x]").is_visible()
    cell(page, "b row 3").fill("0")
    assert result(page, "x") == "5,-3"


def test_the_language_is_the_browsers_until_one_is_chosen(visit):
    page = visit("/", locale="ko-KR")
    assert page.locator("nav a").first.inner_text() == "정사영"
    page.get_by_role("button", name="English").click()
    assert ready(page).locator("nav a").first.inner_text() == "Projection"
    assert query(page) == {"lang": "en"}


def test_the_theme_is_the_systems_until_one_is_chosen(visit):
    page = visit("/", color_scheme="dark")
    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(paper) == "rgb(16, 21, 30)"
    page.get_by_label("Switch between light and dark").click()
    assert ready(page).evaluate(paper) == "rgb(255, 255, 255)"


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_a_lesson_is_given_with_a_clicker_and_b_changed_on_a_question(visit, size):
    page = visit("/lesson", width=size[0], height=size[1])
    page.get_by_role("button", name="Present").click()
    assert not ready(page).locator("nav").is_visible()
    for key in ["PageDown"] * 4 + ["ArrowRight", "PageUp"]:
        page.keyboard.press(key)
    assert query(page) == {"step": "5", "view": "present"}
    assert page.locator("[data-part=right-angle]").count()
    cell(page, "b row 3").fill("9")
    page.keyboard.press("PageDown")
    assert (query(page)["step"], query(page)["b"]) == ("6", "2,0,9")
    assert page.locator(".telling").evaluate("node => parseFloat(getComputedStyle(node).fontSize)") > 21
    page.get_by_label("Leave the presentation").click()
    page.wait_for_selector("nav")


@pytest.mark.parametrize("name", ["", *pages.NAMES[1:]])
def test_tab_reaches_every_control_and_nothing_unseen(visit, name):
    page = visit(f"/{name}")
    hosted(page)
    controls = page.locator(".lstsq :is(a, button, input, select, summary):visible:not(:disabled, [tabindex='-1'])")
    page.evaluate("window.reached = new Set(); addEventListener('focusin', ({ target }) => reached.add(target))")
    for _ in range(controls.count() + 20):
        page.keyboard.press("Tab")
    assert controls.evaluate_all("all => all.filter(node => !reached.has(node)).map(node => node.outerHTML)") == []
    ours = "node => node.closest('.lstsq') || node.matches('main') || node.hash"  # Streamlit's scroller and skip link
    assert page.evaluate(f"[...reached].every({ours}) && [...reached].every(node => node.checkVisibility())")
