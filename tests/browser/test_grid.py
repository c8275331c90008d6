"""Typing, pasting and moving about in the grid."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import cell, grid, paste, ready, result

LINE = "/?A=1,0;1,1;1,2&b=6,0,0"


def test_the_results_follow_the_typing_and_the_link_follows_the_results(visit):
    page = visit(LINE)
    assert result(page, "x") == "5,-3"
    cell(page, "b row 3").click()
    page.keyboard.type("1/2")
    assert result(page, "x") == "59/12,-11/4"
    assert page.url.endswith("/?A=1,0;1,1;1,2&b=6,0,1/2")
    page.reload()
    assert result(page, "x") == "59/12,-11/4"


def test_fast_typing_across_cells_loses_nothing(visit):
    page = visit(LINE)
    cell(page, "A row 1 column 1").click()
    for text in ["−3", "0,25", ".5", "½", "2e-3", "2^3", "11", "12", "13"]:
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    assert grid(page) == [["−3", "0,25", ".5"], ["½", "2e-3", "2^3"], ["11", "12", "13"]]
    assert result(page, "rank") == "2"
    page.reload()
    assert grid(page)[0] == ["−3", "0,25", ".5"]


def test_arrows_and_enter_move_between_cells(visit):
    page = visit(LINE)
    cell(page, "A row 1 column 1").click()
    for key, place in [
        ("ArrowRight", "A row 1 column 2"),
        ("Enter", "A row 2 column 2"),
        ("ArrowRight", "b row 2"),
        ("ArrowDown", "b row 3"),
        ("ArrowLeft", "A row 3 column 2"),
        ("Enter", "b row 1"),
        ("Shift+Tab", "A row 1 column 2"),
    ]:
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement.ariaLabel") == place


@pytest.mark.parametrize("text", ["1,234", "1/0", "9^9^9", "", "<b>x</b>", "7" * 10_000], ids=lambda text: text[:8])
def test_a_bad_cell_is_marked_and_the_last_picture_stays(visit, text):
    page = visit(LINE)
    cell(page, "A row 2 column 1").fill(text)
    assert result(page, "x") == "5,-3"
    assert cell(page, "A row 2 column 1").get_attribute("aria-invalid") == "true"
    assert cell(page, "A row 2 column 1").input_value() == text
    assert "A row 2 column 1" in page.locator(".faults").inner_text()
    assert page.locator("[data-region=picture]").evaluate("node => getComputedStyle(node).opacity") == "0.4"
    cell(page, "A row 2 column 1").fill("0")
    assert result(page, "x") == "5,-2"
    assert not page.locator("[aria-invalid]").count()


def test_a_pasted_block_resizes_the_grid_and_can_be_undone(visit):
    page = visit(LINE)
    before = grid(page)
    paste(page, "A row 1 column 1", "1\t0\t0,5\r\n1\t1\t1\r\n1\t3\t9\r\n1\t4\t16\r\n")
    after = grid(page)
    assert [row[:2] for row in after] == [["1", "0"], ["1", "1"], ["1", "3"], ["1", "4"]]
    assert (len(after[0]), result(page, "rank")) == (4, "3")
    page.keyboard.press("Control+z")
    assert grid(page) == before
    page.keyboard.press("Control+Shift+z")
    assert grid(page) == after


@pytest.mark.parametrize(
    "text",
    ["np.array([[1, 2], [3, 4], [5, 7]])", "[1 2; 3 4; 5 7]", r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 7 \end{bmatrix}"],
)
def test_a_matrix_written_for_a_program_is_read(visit, text):
    page = visit("/?A=1;1;1&b=6,0,0")
    paste(page, "A row 2 column 1", text)
    assert grid(page) == [["1", "2", "6"], ["3", "4", "0"], ["5", "7", "0"]]


def test_an_accountant_s_brackets_are_a_minus_only_when_pasted_as_a_whole_cell(visit):
    page = visit(LINE)
    paste(page, "b row 1", "(2.5)\r\n")
    paste(page, "b row 2", "(1+2)/3")
    paste(page, "b row 3", "(4)")
    assert [row[-1] for row in grid(page)] == ["-2.5", "(1+2)/3", "-4"]
    cell(page, "b row 3").fill("sqrt")
    page.keyboard.press("Control+v")
    cell(page, "b row 1").fill("(2.5)")
    assert [row[-1] for row in grid(page)] == ["(2.5)", "(1+2)/3", "sqrt(4)"]
    assert result(page, "x") == "25/12,-1/4"


def test_a_block_that_is_too_large_is_refused_whole(visit):
    page = visit(LINE)
    before = grid(page)
    paste(page, "A row 1 column 1", "1\t2\n" * 41)
    assert grid(page) == before
    assert "40" in page.locator(".notice").inner_text()


def test_rows_and_columns_come_and_go_and_a_run_of_typing_is_one_undo_step(visit):
    page = visit("/?A=1&b=2")
    page.get_by_label("Add a row").click()
    page.get_by_label("Add a column").click()
    cell(page, "b row 2").click()
    page.keyboard.type("123", delay=40)
    assert grid(page) == [["1", "0", "2"], ["0", "0", "123"]]
    page.get_by_label("Undo").click()
    assert grid(page) == [["1", "0", "2"], ["0", "0", "0"]]
    cell(page, "b row 1").hover()
    page.get_by_label("Delete equation 1").click()
    page.get_by_label("Remove the last column").click()
    assert grid(page) == [["0", "0"]]


def test_typing_stays_in_its_cell_while_a_new_column_is_on_its_way(visit):
    page = visit(LINE)
    cell(page, "b row 2").click()
    page.get_by_label("Add a column").evaluate(
        "button => { button.click(); document.execCommand('insertText', false, '1') }"
    )
    assert grid(page)[1] == ["1", "1", "0", "1"]
    page.keyboard.type("23")
    assert grid(page)[1] == ["1", "1", "0", "123"]


@pytest.mark.parametrize("path", ["/", "/lesson", "/all-solutions"])
def test_a_link_with_a_bad_cell_shows_its_grid_and_nothing_of_the_default_problem(visit, path):
    page = visit(f"{path}?A=1,oops;1,1;1,2&b=6,0,0", width=390)
    expect(cell(page, "A row 1 column 2")).to_be_in_viewport()
    expect(page.locator(":is(.scene, .verdict, .telling, .work):visible")).to_have_count(0)
    cell(page, "A row 1 column 2").fill("0")
    assert ready(page).locator("[data-part=b] path").first.bounding_box()["height"] > 20


def test_an_input_stays_its_cell_as_the_grid_changes_shape(visit):
    page = visit(LINE)
    held = cell(page, "b row 2").element_handle()
    for label in ("Add a column", "Add a row", "Remove the last column", "Remove the last column"):
        page.get_by_label(label).click()
        assert cell(ready(page), "b row 2").evaluate("(node, held) => node === held", held)
