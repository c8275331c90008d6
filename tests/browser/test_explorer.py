"""`lstsq.explorer` in plain Streamlit scripts, whose server has no route of ours."""

import pytest
from playwright.sync_api import expect

from lstsq.views.engine import pages
from tests import harness
from tests.browser.acts import PATIENCE, cell, download, drag, expect_x, middle, ready

EXAMPLE = harness.ROOT / "docs" / "examples" / "my_app.py"
SCRIPT = """
import streamlit as st
import lstsq

st.set_page_config(layout="wide")
st.title("My course")
st.text_input("Notes")
st.button("Again")
st.markdown("A [link](#my-course), `code` and $x^2$.")
last = st.number_input("Last entry", value=0)
names = st.query_params.get_all("show")
case = st.query_params.get("case")


def explore(label, first=6, page="projection"):
    s = lstsq.explorer([[1, 0], [1, 1], [1, 2]], [first, 0, last], page=page)
    st.text(f"answer {label}: {s and s.x.round(3).tolist()}")


if case == "hidden" and st.checkbox("Hide"):
    names = []
for number, (name, column) in enumerate(zip(names, st.columns(len(names) or 1))):
    with column:
        explore(number, page=name)
if case == "dialog" and st.button("Open"):
    st.dialog("Try it", width="large")(explore)("dialog")
for first in (6, 12) if case == "fragments" else ():
    st.fragment(explore)(first, first)
if case == "restless":
    st.session_state.runs = st.session_state.get("runs", 0) + 1
    explore("restless", 6 * st.session_state.runs)
"""
TWO = "/?show=projection&show=projection"


@pytest.fixture(scope="module")
def server():
    with harness.serve_alone(SCRIPT) as running:
        yield running.url


def explorers(page, count):
    expect(page.locator("[data-ready]")).to_have_count(count, timeout=PATIENCE)
    return page.locator("[data-ready]").all()


def expect_answer(page, number, text):
    expect(page.get_by_text(f"answer {number}:")).to_have_text(f"answer {number}: {text}", timeout=PATIENCE)


def test_the_example_of_the_docs_follows_its_user(visit):
    assert EXAMPLE.read_text() in (harness.ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    with harness.serve_alone(EXAMPLE.read_text()) as app:
        asked = []
        page = visit(app.url, before=lambda page: page.on("request", lambda sent: asked.append(sent.url)))
        expect(page.get_by_text("2.449", exact=True).last).to_be_visible()
        cell(page, "b row 1").click()
        page.keyboard.type("12")
        expect(page.get_by_test_id("stMetricValue")).to_have_text("4.899")
        expect(cell(page, "b row 1")).to_be_focused()
        page.locator("[data-scene]").scroll_into_view_if_needed()
        page.wait_for_timeout(800)  # the camera glides
        drag(page, middle(page, "[data-handle=b]"), (50, 60))
        distance = float(ready(page).locator("[data-result=residual-norm]").get_attribute("data-value"))
        assert abs(distance - 4.899) > 0.01
        expect(page.get_by_test_id("stMetricValue")).to_have_text(f"{distance:.3f}")
        assert page.url == app.url + "/" and not [url for url in asked if "/lstsq/" in url]


def test_two_on_a_page_keep_to_themselves(visit):
    page = visit(TWO, width=1600, height=1200)
    left, right = explorers(page, 2)
    cell(left, "b row 1").fill("12")
    cell(right, "b row 3").fill("6")
    expect_answer(page, 0, [10.0, -6.0])
    expect_answer(page, 1, [4.0, 0.0])
    cell(left, "A row 1 column 1").hover()
    cell(right, "b row 3").press("End")
    assert [each.locator("[data-part=column-1].lit").count() for each in (left, right)] == [1, 0]
    left.locator("[data-scene]").click(position={"x": 5, "y": 5})
    page.keyboard.press("Control+z")
    expect_answer(page, 0, [5.0, -3.0])
    page.get_by_label("Notes").press("Control+z")
    page.get_by_role("button", name="Again").click()
    page.wait_for_timeout(500)
    expect_x(right, "4,0")
    expect_answer(page, 1, [4.0, 0.0])
    ids = page.locator(".lstsq [id]").evaluate_all("all => all.map(node => node.id)")
    assert len(ids) == len(set(ids))


def test_the_page_s_own_styles_title_and_language_stay_as_they_are(visit, server):
    looks = """() => [document.title, ...[...document.querySelectorAll("html, body, h1, input, button, a, code")]
      .filter((node) => !node.closest(".lstsq"))
      .map((node) => [node.lang, ...[...getComputedStyle(node)].filter((name) => !/height|block-size|origin/.test(name))
        .map((name) => getComputedStyle(node).getPropertyValue(name))].join())]"""
    page = visit(TWO, locale="ko-KR")
    explorers(page, 2)
    expect_answer(page, 1, [5.0, -3.0])
    page.wait_for_timeout(500)
    beside = page.evaluate(looks)
    page.goto(server)
    expect(page.get_by_label("Last entry")).to_be_visible()
    page.wait_for_timeout(1000)
    assert page.evaluate(looks) == beside


def test_another_problem_from_the_script_opens(visit):
    page = visit("/?show=projection")
    cell(page, "b row 1").fill("12")
    expect_answer(page, 0, [10.0, -6.0])
    page.get_by_label("Last entry").fill("6")
    page.keyboard.press("Enter")
    expect_x(page, "4,0")
    expect_answer(page, 0, [4.0, 0.0])


def test_a_bad_cell_leaves_the_script_with_the_last_good_problem(visit):
    page = visit("/?show=projection")
    cell(page, "b row 1").fill("12")
    expect_answer(page, 0, [10.0, -6.0])
    cell(page, "b row 1").fill("1/")
    ready(page).get_by_role("button", name="Again").click()
    page.wait_for_timeout(500)
    expect_answer(page, 0, [10.0, -6.0])


@pytest.mark.parametrize("name", pages.NAMES)
def test_every_page_can_be_a_guest_and_gives_a_solution(visit, name):
    page = visit(f"/?show={name}", color_scheme="dark")
    expect(page.locator("[data-ready]")).to_have_attribute("data-page", name)
    expect(page.locator("[data-ready]")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_text("answer 0: [")).to_be_visible()
    expect(page.locator("nav")).to_be_hidden()


def test_charts_uploads_and_downloads_need_no_route(visit):
    page = visit("/?show=projection&show=fit-data", width=1800, height=1200)
    left, right = explorers(page, 2)
    left.get_by_text("Plotly").click()
    page.wait_for_selector("[data-chart][data-drawn]")
    table = b"t,y\n" + b"0.0000,7.0000\n1.0000,9.0000\n" * 100_000  # more than one part
    right.locator("[data-upload=file]").set_input_files({"name": "t.csv", "mimeType": "text/csv", "buffer": table})
    expect(right.get_by_text("200,000").first).to_be_attached(timeout=PATIENCE)
    expect_answer(page, 1, None)
    assert '"intercept",7' in download(page, "Coefficients").read_text(encoding="utf-8-sig")
    page.reload()
    expect(explorers(page, 2)[1].get_by_text("200,000").first).to_be_attached(timeout=PATIENCE)


def test_a_guest_is_presented_over_the_whole_window_and_comes_back(visit):
    page = visit("/?show=projection")
    page.get_by_role("button", name="Present").click()
    page.wait_for_selector("[data-presenting]")
    assert page.locator("[data-presenting]").bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    page.get_by_label("Leave the presentation").click()
    expect(page.locator("[data-ready]")).to_have_attribute("data-view", "embed")


def test_an_explorer_that_was_hidden_comes_back_with_its_problem_and_solution(visit):
    page = visit("/?show=projection&case=hidden")
    cell(page, "b row 1").fill("12")
    expect_answer(page, 0, [10.0, -6.0])
    for count in (0, 1):
        page.get_by_text("Hide").click()
        explorers(page, count)
    expect_x(page, "10,-6")
    expect_answer(page, 0, [10.0, -6.0])


def test_a_dialog_stays_open_while_its_explorer_is_edited(visit):
    page = visit("/?show=projection&case=dialog")
    page.get_by_role("button", name="Open").click()
    cell(page.get_by_role("dialog"), "b row 1").fill("12")
    expect_answer(page, "dialog", [10.0, -6.0])


def test_one_line_in_two_fragments_makes_two_explorers(visit):
    page = visit("/?case=fragments")
    first, second = explorers(page, 2)
    cell(first, "b row 1").fill("60")
    expect_answer(page, 6, [50.0, -30.0])
    cell(second, "b row 1").fill("18")
    expect_answer(page, 12, [15.0, -9.0])
    expect_x(first, "50,-30")


def test_a_problem_that_differs_in_every_run_reruns_nothing_by_itself(visit):
    page = visit("/?case=restless")
    cell(page, "b row 1").fill("600")
    expect_answer(page, "restless", [10.0, -6.0])
    page.wait_for_timeout(1500)
    expect_x(page, "10,-6")
