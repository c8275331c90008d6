import json
from fractions import Fraction
from pathlib import Path

import pytest

from lstsq.inputs.links import write_rows
from lstsq.topics.examples import EXAMPLES

CASES = json.loads((Path(__file__).parents[1] / "cases/textbook.json").read_text())
LINE = {"A": "1,0;1,1;1,2", "b": "6,0,0"}


def paste(text, row=0, column=0):
    return {"do": "paste", "row": row, "column": column, "value": text}


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_the_page_shows_the_textbook_answer(visitor, case):
    page = visitor(A=write_rows(case["A"]), b=",".join(case["b"]))
    assert page.result("x") == ",".join(case["x"])
    assert page.result("projection") == ",".join(case["projection"])
    assert (page.result("squared-error"), page.result("rank")) == (case["squared_error"], str(case["rank"]))
    assert ("can be solved exactly" in page.text()) == (case["squared_error"] == "0")
    assert ("infinitely many" in page.text("results")) == (case["rank"] < len(case["x"]))


def test_irrational_cells_are_marked_and_show_no_rounding_noise(visitor):
    page = visitor(A="sqrt(2),0;0,pi;sqrt(2),pi", b="sqrt(2),0,sqrt(2)")
    assert "≈" in page.text("results")
    assert (page.result("residual"), page.result("x").split(",")[1]) == ("0.0,0.0,0.0", "0.0")


@pytest.mark.parametrize("text", ["", "abc", "1/0", "9^9^9", "1e999999", "1,234", "7" * 10_000, "<b>;~"], ids=range(8))
def test_a_bad_cell_keeps_its_text_and_the_last_picture(visitor, text):
    page = visitor(**LINE).type(0, 2, "12").type(1, 0, text)
    assert page.frame["look"]["freshness"] == "stale"
    assert page.result("x") == "10,-6"
    assert "A row 2 column 1: " in page.text("grid")
    assert page.html.count("aria-invalid") == 1
    assert "<b>;" not in page.html
    assert page.type(1, 0, "1").frame["look"]["freshness"] == "fresh"


def test_rows_and_columns_run_from_one_to_the_limit(visitor):
    page = visitor(**LINE).do(*[{"do": "add-row"}] * 45, *[{"do": "add-column"}] * 15)
    assert page.html.count("data-row=") == 40 * 13
    assert "the largest is 40 × 12" in page.text("notices")
    page.do(*[{"do": "remove-row", "index": -1}] * 45, *[{"do": "remove-column", "index": -1}] * 15)
    assert (page.state["A"], page.state["b"], page.result("x")) == ("1", "6", "6")


@pytest.mark.parametrize(
    ("op", "A", "b", "notice"),
    [
        (paste("1\t2\n3\t4\n5\t0,5\n"), "1,2;3,4;5,0~c5", "6,0,0", ""),
        (paste("1\t2\n3\t4\n5\t6\n7\t8"), "1,2;3,4;5,6;7,8", "6,0,0,0", "filled up with zeros"),
        (paste("[1 2; 3 4]", 1, 1), "1,2;3,4", "6,0", "lost its last entries"),
        (paste("7\n8\n9\n10", 0, 2), "1,0;1,1;1,2;0,0", "7,8,9,10", ""),
        (paste("np.array([7, 8, 9])", 1, 2), "1,0;1,1;1,2", "7,8,9", ""),
        (paste("7\n8", 1, 1), "1,0;1,7;1,8", "6,0,0", ""),
        (paste("7\t8\n9\t5", 2, 1), "1,0,0;1,1,0;1,7,8;0,9,5", "6,0,0,0", ""),
        (paste("A = [1 2; 3 4]\nb = [5; 6]"), "1,2;3,4", "5,6", ""),
        (paste("1\t2\n3\t4", 0, 2), "1,0;1,1;1,2", "6,0,0", "single column"),
        (paste("1\t2\n" * 40, 1, 0), "1,0;1,1;1,2", "6,0,0", "41 × 2"),
    ],
)
def test_a_paste_resizes_the_grid_and_crops_nothing_silently(visitor, op, A, b, notice):
    page = visitor(**LINE).do(op)
    assert (page.state["A"], page.state["b"]) == (A, b)
    assert notice in page.text("notices")
    assert bool(notice) == bool(page.text("notices"))


def test_a_pasted_last_column_can_become_b(visitor):
    page = visitor().do(paste("1\t0\t6\n1\t1\t0\n1\t2\t0"), {"do": "last-is-b"})
    assert page.result("x") == "5,-3"


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_edit_moves_the_camera(visitor, name):
    page = visitor().do({"do": "example", "name": name})
    camera = page.scene["camera"]
    for op in ({"do": "cell", "row": 0, "column": 0, "value": "-400"}, {"do": "add-column"}, paste("3\n5", 0, 1)):
        assert page.do(op).scene["camera"] == camera


def test_a_drag_writes_round_numbers(visitor):
    page = visitor().do({"do": "move", "handle": "b", "at": [1.234567, -0.01, 5.69], "along": [1, 0, 0]})
    assert page.state["b"] == "1.2,0,5.6"


@pytest.mark.parametrize("name", ["plane", "life_four", "groups", "dependent", "line"])
def test_sliders_and_dragging_can_reach_the_best_x_exactly(visitor, name):
    page = visitor(own="1").do({"do": "example", "name": name})
    assert Fraction(page.result("own-error")) > Fraction(page.result("squared-error"))
    foot = page.shapes("projection")[0]["points"][1]
    page.do({"do": "own-drag", "at": [entry * 1.01 for entry in foot], "along": page.scene["camera"]["toward"]})
    assert set(page.result("own-dots").split(",")) == {"0"}
    assert page.result("own-error") == page.result("squared-error")


def test_the_notch_nearest_to_the_best_x_is_the_best_x(visitor):
    page = visitor(A="2,0;-1,1;0,2", b="1,0,-1", own="1", x="0,0")
    page.do({"do": "own-slide", "column": 0, "value": 17}, {"do": "own-slide", "column": 1, "value": -17})
    assert (page.state["x"], page.result("own-dots")) == ("1/3,-1/3", "0,0")
