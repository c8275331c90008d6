"""Fingers and pointers in Chromium: nothing unseen takes a tap, and nothing moves from under one."""

import pytest

from lstsq.views.engine import pages
from tests.browser.acts import cell, go_to, grid, hosted, middle, ready

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
TOUCH_SCREENS = {"phone": PHONE, "laptop": {"has_touch": True}}
UNSEEN_CONTROLS = """() => [...document.querySelectorAll(".lstsq :is(a, button, input, select, summary)")]
  .filter((control) => {
    control.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const takesTap = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return takesTap && !control.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  })
  .map((control) => control.outerHTML)"""
SMALL_FIELDS = """fields => fields
  .filter((field) => Number.parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => field.outerHTML)"""


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def picture(page):
    page.locator("header.bar").evaluate("bar => bar.scrollIntoView()")
    return ready(page).locator("[data-scene], [data-drawn]").screenshot()


def swipe(page, start, by):
    session = page.context.new_cdp_session(page)
    for step in range(11):
        point = {"x": start[0] + by[0] * step / 10, "y": start[1] + by[1] * step / 10}
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        )
        page.evaluate("new Promise(requestAnimationFrame)")
    page.wait_for_timeout(150)  # A finger that rests before it lifts leaves no momentum.
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_no_unseen_control_takes_a_tap_and_no_field_makes_an_iphone_zoom(visit):
    page = hosted(visit("/fit-data?dataset=seasons", **PHONE))
    fields = page.locator(".lstsq :is(input:not([type=checkbox], [type=range], [type=file]), select, textarea)")
    for name in sorted(pages.NAMES, key=lambda name: name != "fit-data"):
        go_to(page, name)
        assert (name, page.evaluate(UNSEEN_CONTROLS), fields.evaluate_all(SMALL_FIELDS)) == (name, [], [])


@pytest.mark.parametrize("screen", TOUCH_SCREENS)
def test_a_row_or_column_is_removed_by_touch_only_once_its_button_shows(visit, screen):
    page = hosted(visit("/?A=1,2;3,4;5,6&b=7,8,9", **TOUCH_SCREENS[screen]))
    for label in ("Delete equation 2", "Delete unknown 1"):
        before, button = grid(page), page.locator(f'.cells [aria-label="{label}"]')
        page.locator(".cells").evaluate("cells => cells.scrollIntoView({ block: 'center' })")
        page.touchscreen.tap(2, 300)
        button.wait_for(state="hidden")
        box = button.evaluate("button => button.getBoundingClientRect().toJSON()")
        page.touchscreen.tap(*centre(box))
        assert grid(page) == before
        cell(page, "b row 1").tap()
        button.tap()
    assert grid(page) == [["2", "7"], ["6", "9"]]


@pytest.mark.parametrize("address", ["/", "/?plotly=1"])
def test_a_vertical_swipe_over_the_picture_only_scrolls_and_a_sideways_one_turns_it(visit, address):
    page = hosted(visit(address, **PHONE))
    before, top = picture(page), middle(page, "h1")[1]
    swipe(page, (60, middle(page, "figure")[1]), (3, -150))
    assert middle(page, "h1")[1] < top - 100
    assert picture(page) == before
    swipe(page, (60, middle(page, "figure")[1]), (120, 3))
    assert picture(page) != before


@pytest.mark.parametrize(
    ("address", "screen"),
    [
        ("/", "laptop"),
        ("/practice", "laptop"),
        ("/practice", "phone"),
        ("/lesson", "phone"),
        ("/all-solutions", "phone"),
        *(("/fit-data", name) for name in TOUCH_SCREENS),
    ],
)
def test_minus_and_plus_stay_under_the_pointer(visit, address, screen):
    page = hosted(visit(address, **TOUCH_SCREENS[screen]))
    steppers = page.locator(":is(.grid-tools, .answers) > .stepper")
    assert steppers.count() == (5 if address == "/practice" else 2)
    for stepper in steppers.all():
        for button, presses in ((stepper.locator("button").last, 3), (stepper.locator("button").first, 4)):
            button.evaluate("button => button.scrollIntoView({ block: 'center' })")
            pointer = centre(button.bounding_box())
            for _ in range(presses):
                page.mouse.click(*pointer)
                ready(page)
                assert centre(button.bounding_box()) == pytest.approx(pointer, abs=2)
