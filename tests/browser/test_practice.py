import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.acts import cell, download, drag, go_to, middle, outline, paste, query, ready, result

PLANE = "/practice?level=plane"  # A = (1, 1; 0, −1; 1, 2) and b = (1, −3, −2)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return ready(page)


def answer(page, part):
    return page.locator(f"[data-answer={part}]")


def test_a_problem_is_solved_by_keyboard_alone(visit):
    page = visit(PLANE)
    cell(page, "AᵀA row 1 column 1").focus()
    for text in ["2", "3", "3", "6", "-1", "0", "-4/2", "1.0", "-1", "-1", "0", "2", "-2", "-2"]:
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect(page.locator("[data-result], [data-part=projection]")).to_have_count(0)
    page.keyboard.press("Enter")
    assert result(page, "x") == "-2,1"
    expect(page.locator("[data-mark=right]")).to_have_count(5)
    expect(page.get_by_role("heading", name="Check the answer")).to_be_attached()
    page.locator(".feedback button").click()
    assert query(page) == {"level": "plane", "seed": "2"}
    expect(cell(page, "x̂ row 1")).to_have_value("")


def test_mistakes_are_named_and_drawn(visit):
    page = visit(PLANE)
    press(page, "Make AᵀA larger")
    expect(cell(page, "AᵀA row 3 column 3")).to_be_visible()
    paste(page, "AᵀA row 1 column 1", "2\t-1\t3\n-1\t1\t-2\n3\t-2\t5")
    cell(page, "x̂ row 1").fill("-1/2")
    cell(page, "x̂ row 2").fill("0")
    press(page, "Check")
    expect(answer(page, "gram")).to_have_attribute("data-verdict", "outer")
    expect(page.locator(".feedback")).to_contain_text("each column separately")
    before = outline(page, "own-residual")
    drag(page, middle(page, "[data-scene=space]"), (90, 10))
    assert outline(page, "own-residual") != before
    assert query(page) == {"level": "plane"}


def test_marks_hints_and_the_solution_are_accessible(visit):
    page = visit("/practice?level=fit")
    cell(page, "x̂ row 1").fill("1")
    cell(page, "x̂ row 2").fill("1")
    cell(page, "r row 1").fill("?")
    for name in ("Check", "Hint", "Hint", "Show solution"):
        press(page, name)
    page.get_by_text("Make a worksheet").click()
    violations = Axe().run(page, context=".lstsq").response["violations"]
    assert [(found["id"], found["nodes"][0]["html"]) for found in violations] == []


def test_typed_work_is_never_lost(visit):
    page = visit(PLANE)
    typed = cell(page, "x̂ row 1")
    typed.fill("1/3")
    press(page, "Start again")
    expect(typed).to_have_value("")
    press(page, "Undo")
    page.get_by_label("No.").fill("")
    ready(page).get_by_label("No.").press_sequentially("25")
    assert query(page)["seed"] == "25"
    expect(typed).to_have_value("")
    page.get_by_label("No.").fill("1")
    go_to(page, "projection")
    go_to(page, "practice")
    expect(typed).to_have_value("1/3")
    press(page, "한국어")
    assert query(page)["lang"] == "ko"
    page.reload()
    assert cell(ready(page), "x̂ 1행").input_value() == "1/3"
    assert cell(press(page, "다음 문제"), "x̂ 1행").input_value() == ""


def test_worksheet_and_key(visit):
    page = visit(PLANE)
    page.get_by_text("Make a worksheet").click()
    page.get_by_label("Problems", exact=True).fill("9")
    sheet, key = (download(page, name).read_text(encoding="utf-8-sig") for name in ("Worksheet", "Answer key"))
    assert sheet.count(r"\section") == key.count(r"\section") == 9
    assert (sheet.count(r"\begin{array}"), key.count(r"\begin{array}")) == (18, 63)


@pytest.mark.parametrize("width", [390, 1280])
def test_the_widest_work_stays_inside_the_page(visit, width):
    page = visit("/practice?level=dependent&seed=3", width=width)
    press(page, "Make AᵀA larger")
    for part in ("gram", "x", "residual"):
        answer(page, part).locator("input").first.fill("123456789/987654321")
    press(page, "Check")
    page.get_by_role("button", name="Show solution").click()
    expect(page.locator(".solution")).to_be_visible()
    assert page.locator("[data-ready]").evaluate("node => node.scrollWidth") <= width
    picture = page.locator("[data-scene=space]").bounding_box()
    assert picture["width"] > 350 and (width < 900 or picture["y"] + picture["height"] <= 720)
