"""Page scripts are ordinary Streamlit scripts."""

import shutil

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.acts import LINE, cell, drag, expect_x, go_to, hosted, middle, query, ready

LESSON = """
import streamlit as st
import lstsq
st.info("Read chapter 6 first")
lstsq.explorer(page="lesson", follow=False)
st.caption(f"Below the lesson, in {st.context.locale}")
st.page_link("pages/methods.py", label="On to the methods")
"""
NORMAL_EQUATIONS = """
import streamlit as st
import lstsq
s = lstsq.explorer([[1], [1]], [1, 6 if st.checkbox("Higher") else 4], page="normal-equations")
st.success(f"x is {', '.join(map(str, s.exact.x))}")
"""
PRACTICE = """
import streamlit as st
import lstsq
if not st.checkbox("I have read the chapter"):
    st.stop()
lstsq.explorer(page="practice", follow=False)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The app as a lecturer has changed it."""
    folder = tmp_path_factory.mktemp("course")
    shutil.copy(harness.ROOT / "app.py", folder)
    for name in ("pages", ".streamlit"):
        shutil.copytree(harness.ROOT / name, folder / name)
    (folder / "pages" / "lesson.py").write_text(LESSON)
    (folder / "pages" / "normal_equations.py").write_text(NORMAL_EQUATIONS)
    (folder / "pages" / "practice.py").write_text(PRACTICE)
    with harness.serve(script=folder / "app.py") as running:
        yield running.url


def expect_lecturer_s_note(page):
    hosted(page)
    parts = [page.locator("nav"), page.get_by_text("Read chapter 6"), page.locator("h1"), page.get_by_text("Below the")]
    for part in parts:
        expect(part).to_be_visible()
    tops = [part.bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    parts[1].click(trial=True)  # nothing covers it


def test_what_a_script_adds_shows_on_its_page_alone(visit):
    page = visit("/lesson", locale="en-GB")
    expect_lecturer_s_note(page)
    expect(page.get_by_text("Below the lesson, in en-GB")).to_be_visible()
    hosted(go_to(page, "methods"))
    expect(page.get_by_text("Read chapter 6")).to_have_count(0)
    expect_lecturer_s_note(go_to(page, "lesson"))
    page.go_back()
    expect(page.get_by_text("Read chapter 6")).to_have_count(0)
    page.go_forward()
    expect_lecturer_s_note(page)


def test_a_change_of_page_before_streamlit_has_started_is_followed(visit):
    held = []
    page = visit("/", before=lambda page: page.route("**/static/js/index.*", lambda route: held.append(route)))
    go_to(page, "lesson")
    page.unroute_all()
    expect_lecturer_s_note(page)
    assert page.evaluate("history.length") == 3  # the blank tab, Projection and the lesson


def test_a_script_s_own_link_takes_the_problem_along(visit):
    page = visit("/lesson" + LINE[1:])
    page.get_by_role("link", name="On to the methods").click()
    page.wait_for_selector(".lstsq[data-page=methods]")
    assert query(hosted(page))["b"] == "6,0,0"
    page.go_back()
    expect_lecturer_s_note(page)


def test_a_script_gives_its_page_a_problem_and_hears_of_changes(visit):
    page = visit("/normal-equations")
    expect(page.get_by_text("x is 5/2")).to_be_visible()
    expect_x(page, "5/2")
    cell(page, "b row 2").fill("8")
    expect(page.get_by_text("x is 9/2")).to_be_visible()
    expect(cell(page, "b row 2")).to_be_focused()
    page.get_by_text("Higher").click()
    expect(page.get_by_text("x is 7/2")).to_be_visible()
    expect_x(page, "7/2")
    linked = visit("/normal-equations" + LINE[1:])
    expect(linked.get_by_text("x is 5, -3")).to_be_visible()
    expect_x(linked, "5,-3")


@pytest.mark.parametrize("start", ["/practice", "/"])
def test_a_script_that_stops_shows_no_explorer(visit, start):
    page = visit(start)
    page.locator("nav [data-page=practice]").click()
    for _ in range(2):
        expect(page.locator("[data-ready]")).to_be_hidden()
        page.get_by_text("I have read the chapter").click()
        expect(hosted(page).locator("[data-ready]")).to_be_visible()
        page.get_by_text("I have read the chapter").click()
    expect(page.locator("[data-ready]")).to_be_hidden()
    expect(go_to(page, "methods").locator("h1")).to_be_visible()


def test_streamlit_s_arrival_disturbs_neither_typing_nor_a_drag(visit):
    def held_back(page):
        page.route("**/static/js/index.*", lambda _: None)

    page = visit(LINE, before=held_back)
    before = middle(page, "[data-handle=b]")
    cell(page, "b row 1").click()
    page.keyboard.type("1")
    page.unroute_all()
    hosted(page).keyboard.type("2")
    expect_x(page, "10,-6")

    page = visit(LINE, before=held_back)
    drag(page, before, (40, 30), release=False)
    midway = middle(page, "[data-handle=b]")
    page.unroute_all()
    page.wait_for_selector(".stBidiComponent", state="attached")
    page.wait_for_timeout(500)
    page.mouse.move(before[0] + 120, before[1] + 90)
    assert middle(page, "[data-handle=b]") != midway
    page.mouse.up()
    hosted(page)


@pytest.mark.parametrize("size", [(1280, 720), (390, 800)])
def test_nothing_shifts_when_streamlit_arrives(visit, size):
    page = visit(LINE, width=size[0], height=size[1], before=lambda p: p.route("**/static/js/index.*", lambda _: None))
    page.evaluate("document.fonts.ready")
    boxes = "all => all.map(node => Object.values(node.getBoundingClientRect().toJSON()).map(Math.round))"
    parts = page.locator("nav, h1, [data-scene], [data-result]")
    before = parts.evaluate_all(boxes)
    page.unroute_all()
    hosted(page)
    assert parts.evaluate_all(boxes) == before


def test_if_streamlit_s_class_names_change_only_margins_do(visit):
    def rename(route):
        sheet = route.fetch()
        assert ".stMainBlockContainer" in sheet.text()
        route.fulfill(response=sheet, body=sheet.text().replace(".st", ".gone-st").replace(".gone-stepper", ".stepper"))

    page = visit("/lesson" + LINE[1:], before=lambda page: page.route("**/style.css", rename))
    expect_lecturer_s_note(page)
    assert page.locator("header.bar").bounding_box()["y"] > 0
    cell(hosted(go_to(page, "projection")), "b row 1").fill("12")
    expect_x(page, "10,-6")
    drag(page, middle(page, "[data-handle=b]"), (60, 50))
    assert query(page)["b"] != "12,0,0"


def test_the_app_works_if_streamlit_s_scripts_never_come(visit):
    page = visit(LINE, before=lambda page: page.route("**/static/js/**", lambda route: route.abort()))
    cell(page, "b row 1").fill("12")
    expect_x(go_to(page, "all-solutions").go_back() or ready(page), "10,-6")


def test_an_older_browser_is_told_so(browser, server):
    with browser.new_context() as context:
        context.add_init_script("delete window.HTMLDialogElement")
        page = context.new_page()
        page.goto(server)
        expect(page.get_by_text("too old").first).to_be_visible()
        assert not page.locator(".lstsq").count()
