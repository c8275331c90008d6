import pytest
from playwright.sync_api import expect

from tests.browser.acts import cell, drag, grid, middle, outline, query, ready, result

DEPENDENT = "/all-solutions?A=1,0,1;1,1,-1;1,2,-3&b=6,0,0"
SHORTEST, HANDLE = "19/6,2/3,11/6", "[data-handle=x]"


def test_dragging_x_changes_the_steps_and_nothing_else(visit):
    page = visit(DEPENDENT)
    step, foot = outline(page, "step-1"), outline(page, "projection")
    start, textbook = middle(page, HANDLE), middle(page, "[data-part=textbook]")
    drag(page, start, (textbook[0] - start[0] + 3, 40))
    assert [result(page, name) for name in ("x", "projection", "squared-error")] == ["5,-3,0", "5,2,-1", "6"]
    assert middle(page, HANDLE) == pytest.approx(textbook, abs=1)
    assert outline(page, "step-1") != step and outline(page, "projection") == foot
    assert query(page)["free"] == "0"
    page.reload()
    assert result(page, "x") == "5,-3,0"


def test_keys_move_along_the_solutions(visit):
    page = visit(DEPENDENT)
    page.locator(HANDLE).press("ArrowRight")
    assert result(page, "x") == "61/20,9/10,39/20"
    page.get_by_role("button", name="Textbook").press("Enter")
    assert result(page, "x") == "5,-3,0"
    page.get_by_role("slider").press("ArrowRight")
    assert result(page, "x") == "99/20,-29/10,1/20"
    page.get_by_role("button", name="Shortest").press("Enter")
    assert result(page, "x") == SHORTEST


def test_the_swing_passes_its_end_and_comes_back_in_one_gesture(visit):
    page = visit("/all-solutions")
    box = page.get_by_role("slider", name="Swing").bounding_box()
    y = box["y"] + box["height"] / 2
    drag(page, (box["x"] + 8, y), (box["width"], 0), release=False)
    expect(page.locator("[data-result=nullity]")).to_have_attribute("data-value", "1")
    page.mouse.move(box["x"] + box["width"] / 2, y)
    page.mouse.up()
    assert (result(page, "determinant"), result(page, "x"), query(page)) == ("6", "1,2", {"swing": "50"})


def test_one_click_gives_infinitely_many_solutions_and_all_of_it_is_in_view(visit):
    page = visit("/all-solutions")
    page.get_by_role("button", name="Show infinitely many solutions").click()
    assert result(page, "nullity") == "1"
    for region in ("x-space", "b-space", "steering", "readouts"):
        expect(page.locator(f"[data-region={region}]")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Put it in the grid").click()
    assert grid(page) == [["2", "2", "2"], ["0", "0", "0"], ["1", "1", "7"]]
    cell(page, "A row 2 column 2").fill("1")
    assert result(page, "nullity") == "0"


def test_a_finger_on_a_phone(visit):
    page = visit(DEPENDENT + "&lang=ko", width=390, height=844, has_touch=True)
    (x, y), touches = middle(page, HANDLE), page.context.new_cdp_session(page)
    for kind, points in [("Start", [x]), ("Move", [x + 30]), ("Move", [x + 60]), ("End", [])]:
        touches.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": p, "y": y} for p in points]}
        )
    expect(page.locator("[data-result=x]")).not_to_have_attribute("data-value", SHORTEST)
    assert result(page, "projection") == "5,2,-1"
    assert ready(page).locator("[data-ready]").evaluate("node => node.scrollWidth") <= 390
