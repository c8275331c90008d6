"""The look owes nothing to the page around it, and suits the width that it is given."""

import pytest

from lstsq.views.engine import pages
from tests import harness
from tests.browser.acts import cell, hosted, ready
from tests.browser.test_sweep import FLAWS

SCRIPT = """
import streamlit as st
import lstsq

st.set_page_config(layout=st.query_params["layout"])
with st.columns(2)[0] if st.query_params["layout"] == "wide" else st.container():
    lstsq.explorer([[1, 0], [1, 1], [1, 2]], [6, 0, 0], st.selectbox("Page", st.query_params.get_all("page")))
"""
LOOK = """() => [...document.querySelectorAll(".lstsq, .lstsq :not(svg *)")].map((node) => {
  const style = getComputedStyle(node);
  return [...style].filter((name) => !name.startsWith("--")).map((name) => `${name}: ${style.getPropertyValue(name)}`);
})"""
LOUD_HOST = """html { font-size: 24px }
.lstsq-frame { font: italic 700 30px / 3 cursive; color: red; text-align: right; letter-spacing: 2px; white-space: pre }
p, li, h1, h2, figure { margin: 2em; font-size: 2rem }"""
# As in iOS 16 and 17, where a container holds on to whatever is fixed inside it.
OLD_CONTAINERS = ".lstsq :is(.page-body, header.bar) { contain: layout }"


@pytest.fixture(scope="module")
def course():
    with harness.serve_alone(SCRIPT) as running:
        yield running.url


@pytest.mark.parametrize("name", ["normal-equations", "fit-data", "methods"])
def test_no_style_changes_with_streamlit_s_or_with_a_loud_host_s(visit, name):
    alone = visit(f"/{name}", before=lambda page: page.route("**/static/js/*", lambda route: route.abort()))
    among = hosted(visit(f"/{name}"))
    among.add_style_tag(content=LOUD_HOST)
    looks = [ready(page).evaluate(f"document.fonts.ready.then({LOOK})") for page in (alone, among)]
    assert {line for own, other in zip(*looks, strict=True) for line in set(other) - set(own)} == set()


@pytest.mark.parametrize("layout", ["centered", "wide"])
def test_a_guest_keeps_within_a_column_and_shows_grid_picture_and_answer_together(visit, course, layout):
    page = visit(f"{course}/?layout={layout}" + "".join(f"&page={name}" for name in pages.NAMES), height=2000)
    root, grid, picture, answer = (
        ready(page).locator(part).bounding_box() for part in (".lstsq", ".cells", ".scene", "[data-result=x]")
    )
    assert grid["x"] + grid["width"] <= picture["x"] and grid["y"] < picture["y"] + picture["height"]
    assert answer["y"] + answer["height"] - root["y"] < 700
    for name in pages.NAMES:
        page.get_by_role("combobox", name="Page").click()
        page.get_by_role("option", name=name).click()
        guest = page.wait_for_selector(f"[data-ready][data-page={name}]")
        assert (name, ready(page).evaluate(FLAWS)) == (name, [])
        assert guest.evaluate("root => root.scrollWidth <= root.clientWidth + 1"), name


def test_a_fault_stays_in_sight_on_an_old_phone(visit):
    page = hosted(visit("/fit-data", width=390, height=600))
    page.add_style_tag(content=OLD_CONTAINERS)
    field = cell(page, "y row 3")
    field.evaluate("field => field.scrollIntoView({ block: 'center' })")
    before = field.bounding_box()["y"]
    field.fill("1/")
    assert 0 <= page.wait_for_selector(".problem").bounding_box()["y"] < 100
    assert field.bounding_box()["y"] == before
