"""The link, the embed form, and pictures as files."""

import struct
from xml.etree import ElementTree

import pytest

from lstsq.views.engine import pages
from tests.browser.acts import download, drag, middle, query, ready, result
from tests.harness import open_page


def share(page):
    page.get_by_role("button", name="Share").click()
    return page.locator("[data-share=link]").input_value()


def copied(page, label):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name=label).click()
    page.wait_for_selector("button.done")
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("name", pages.NAMES)
def test_every_page_shares_a_link_to_itself_with_a_large_code(visit, name):
    page = visit(f"/{name}".removesuffix("/projection") or "/")
    link = share(page)
    assert page.locator(".qr svg").bounding_box()["height"] > 550
    assert "phones cannot open it" in page.locator("dialog").inner_text()
    assert download(page, "Interactive HTML").stat().st_size > 1_000_000
    page.keyboard.press("Escape")
    assert open_page(page, link).locator("[data-ready]").get_attribute("data-page") == name


def test_the_copied_link_restores_problem_language_options_and_camera(visit):
    page = visit("/?A=1,0;1,1;1,2&b=6,0,1/2&own=1&decimals=1")
    drag(page, (middle(page, ".scene")[0] - 250, 160), (60, 20))
    before = query(page)
    share(page)
    other = visit(copied(page, "Copy link"), locale="ko-KR")
    assert "cam" in before
    assert query(other).items() >= (before | {"lang": "en"}).items()


def test_the_embed_code_shows_the_page_without_its_navigation(visit, tmp_path):
    page = visit("/?A=1,0;1,1;1,2&b=6,0,0")
    share(page)
    course = tmp_path / "course.html"
    course.write_text(copied(page, "Copy embed code"))
    page.goto(course.as_uri())
    frame = page.wait_for_selector("iframe").content_frame()
    assert result(frame, "x") == "5,-3"
    assert not frame.locator("nav").is_visible()
    frame.get_by_label("b row 2", exact=True).fill("3")
    assert result(frame, "x") == "6,-3"


def test_the_picture_is_saved_as_svg_png_and_html_that_needs_no_network(visit, tmp_path):
    page = visit("/")
    share(page)
    svg = ElementTree.parse(download(page, "SVG"))
    assert {"b", "projection", "residual", "column-space"} <= {node.get("data-part") for node in svg.iter()}
    png = download(page, "PNG").read_bytes()
    assert (png[:4], struct.unpack(">I", png[16:20])) == (b"\x89PNG", (2400,))
    file = tmp_path / "picture.html"
    file.write_bytes(download(page, "Interactive HTML").read_bytes())
    ready(page).context.set_offline(True)
    page.goto(file.as_uri())
    page.wait_for_selector(".gl-container canvas")
    assert "residual" in page.evaluate("document.querySelector('.js-plotly-plot').data.map(trace => trace.name)")
