"""Dragging, the camera, and Plotly."""

import math
import re
from fractions import Fraction

import pytest

import lstsq
from tests.browser.acts import cell, drag, grid, middle, outline, query, ready, result

STILL = {"reduced_motion": "reduce"}
CAMERA = """() => {
  const { eye, up } = document.querySelector(".chart")._fullLayout.scene._scene.getCamera();
  return [eye, up].flatMap(Object.values);
}"""


def solves_the_grid(page):
    rows = grid(page)
    x = lstsq.solve([row[:-1] for row in rows], [row[-1] for row in rows]).exact.x
    return [Fraction(text) for text in result(page, "x").split(",")] == list(x)


def points(path):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", path)]


def background(page):
    box = ready(page).locator(".scene, .chart").bounding_box()
    return box["x"] + 40, box["y"] + 40


@pytest.mark.parametrize("handle", ["b", "column-1"])
@pytest.mark.parametrize("path", ["/", "/?A=3;1&b=1,4", "/?A=1,0;1,1;1,3;1,4&b=0,8,8,20"])
def test_a_tip_follows_the_mouse_at_a_steady_scale_and_the_drag_is_one_undo_step(visit, path, handle):
    page = visit(path, **STILL)
    before, start = grid(page), middle(page, f"[data-handle={handle}]")
    origin = points(outline(page, "b"))[0]
    drag(page, start, (-70, 60), release=False)
    during = grid(page)
    assert during != before
    assert all(len(text) <= 5 for row in during for text in row)
    assert solves_the_grid(page)
    assert math.dist(middle(page, f"[data-handle={handle}]"), (start[0] - 70, start[1] + 60)) < 30
    assert points(outline(page, "b"))[0] == origin
    page.mouse.up()
    assert grid(page) == during
    page.keyboard.press("Control+z")
    assert grid(page) == before


def test_a_tip_follows_a_finger(visit):
    page = visit("/", width=390, height=844, has_touch=True, is_mobile=True)
    before, (x, y) = grid(page), middle(page, "[data-handle=b]")
    screen = page.context.new_cdp_session(page)
    for kind, touches in [("Start", [(x, y)]), ("Move", [(x - 20, y + 30)]), ("Move", [(x - 40, y + 60)]), ("End", [])]:
        spots = [{"x": x, "y": y} for x, y in touches]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": spots})
    assert grid(page) != before
    assert solves_the_grid(page)


def test_a_tip_follows_the_arrow_keys(visit):
    page = visit("/", **STILL)
    x, y = middle(page, "[data-handle=b]")
    page.locator("[data-handle=b]").focus()
    for key in ["ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowDown"]:
        page.keyboard.press(key)
    moved = middle(page, "[data-handle=b]")
    assert moved[0] < x - 10 and moved[1] > y + 10
    assert solves_the_grid(page)


def test_an_edit_leaves_the_camera_where_it_was_and_the_link_restores_it(visit):
    page = visit("/", **STILL)
    first = outline(page, "column-1")
    drag(page, background(page), (60, 20))
    page.mouse.wheel(0, 100)
    page.wait_for_function("!location.search.endsWith(',1')")
    turned, camera = outline(page, "column-1"), query(page)["cam"]
    assert turned != first
    cell(page, "b row 3").fill("6")
    assert (outline(page, "column-1"), query(page)["cam"]) == (turned, camera)

    def slope(path):
        (x0, y0), (x1, y1) = points(path)
        return math.atan2(y1 - y0, x1 - x0)

    assert slope(outline(visit(page.url), "column-1")) == pytest.approx(slope(turned), abs=0.01)


def test_the_presets_look_along_the_plane_and_along_the_residual(visit):
    page = visit("/", **STILL)
    first = outline(page, "b")
    page.get_by_role("button", name="Edge on").click()
    heights = [y for _, y in points(outline(page, "column-space"))]
    assert max(heights) - min(heights) < 1
    page.get_by_role("button", name="Along the residual").click()
    assert math.dist(*points(outline(page, "residual"))) < 2
    page.get_by_role("button", name="Reset view").click()
    assert outline(page, "b") == first


def test_plotly_keeps_its_camera_across_edits(visit):
    page = visit("/?plotly=1")
    page.wait_for_selector(".chart[data-drawn]")
    first = page.evaluate(CAMERA)
    drag(page, middle(page, ".chart"), (80, 30))
    page.wait_for_function("location.search.includes('cam=')")
    turned = ready(page).evaluate(CAMERA)
    assert turned != pytest.approx(first, abs=0.05)
    cell(page, "b row 3").fill("6")
    page.wait_for_function("document.querySelector('.chart').ariaLabel.includes('(2, 0, 6)')")
    page.wait_for_timeout(500)
    assert page.evaluate(CAMERA) == pytest.approx(turned, abs=0.02)


def test_my_own_point_can_be_dragged_onto_the_foot(visit):
    page = visit("/?own=1", **STILL)
    assert not page.locator(".dots .reached").count()
    box = ready(page).locator(".scene").bounding_box()
    foot, start = points(outline(page, "residual"))[0], middle(page, "[data-handle=own]")
    drag(page, start, (box["x"] + foot[0] - start[0], box["y"] + foot[1] - start[1]))
    assert ready(page).locator(".dots .reached").count() == 2
