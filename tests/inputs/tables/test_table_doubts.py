"""Small files with their right answers; what is asked about, and what must not be."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from lstsq import InputError, fit, read_table
from lstsq.inputs.tables import Doubt

CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))


def fitted(text, y=-1, x=(0,), **options):
    table = read_table(io.StringIO(text), **options)
    y, *x = (table.columns[name] if isinstance(name, int) else name for name in (y, *x))
    return fit(table, y, x)


def doubt(text, **model):
    with pytest.raises(Doubt) as caught:
        fitted(text, **model)
    for language in ("en", "ko"):
        assert all(f"{answer.option}=" in caught.value.text(language) for answer in caught.value.answers)
    assert pickle.loads(pickle.dumps(caught.value)).answers == caught.value.answers
    return caught.value


def with_each_answer(text, **model):
    return [fitted(text, **model, **{answer.option: answer.value}) for answer in doubt(text, **model).answers]


def rows(*heights, note=""):
    return note + "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate(heights, 1))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cases(case):
    model = {"y": case["y"], "x": case["x"]}
    try:
        found = fitted(case["text"], **model)
    except Doubt as asked:
        assert case.get("may_ask")
        first = asked.answers[0]
        found = fitted(case["text"], **model, **{first.option: first.value})
    assert found.coefficients.tolist() == pytest.approx(case["coefficients"], rel=1e-8)
    assert found.solution.rank == case.get("rank", len(found.terms))
    assert not set(case.get("names_not", ())) & {found.y, *found.terms}


@pytest.mark.parametrize(
    ("note", "code"),
    [
        ("# Missing values are denoted by -99.99", "-99.99"),
        ("# (-99.99 missing data;  -1 no data for #daily means in month)", "-1"),
        ("# Missing months are\n# denoted by -9.99 in 1958-03.", "-9.990"),
        ("NODATA_value -9999", "-9999.0"),
        ("# _FillValue = 9999", "9999"),
        ("# missing values coded as 0", "0"),
        ("# Missing: M", "M"),
        ("# missing value = 0", "0"),
        ("# NA = -999", "-999"),
        ("# 결측값: -999", "-999"),
        ("# Fehlwerte: -777", "-777"),
    ],
)
def test_a_declared_code_is_missing(note, code):
    for text in (rows(3, 5, code, 9, note=note + "\n"), rows(3, 5, code, 9) + note):
        found = fitted(text)
        assert (found.coefficients.tolist(), found.left_out[0].count) == ([1, 2], 1)


@pytest.mark.parametrize("note", ["# Missing values: 3", "# 5 readings are missing in 2019-03", "# offset -3"])
def test_other_numbers_in_notes_are_no_codes(note):
    assert fitted(rows(3, 5, -3, 9, note=note + "\n")).rows_used == 4


@pytest.mark.parametrize(
    "heights",
    [(3, 5, -9999, 9), (315.7, 317.4, -99.99, 420), (3, 9999, 7, 9), (3, 3, -999, 3),
     (30, 50, -200, 90, -200), (3, -999, 7, -99), (1, 2, "1e20", 4),
     (*range(600, 2000, 100), -200, -200, -200), (*range(0, 5000, 50), -999)],
)  # fmt: skip
def test_a_code_that_stands_apart_is_asked_about(heights):
    asked = doubt(rows(*heights))
    code = float(asked.values["code"])
    assert fitted(rows(*heights), missing=[code, -99]).rows_used == sum(float(y) not in (code, -99) for y in heights)
    assert fitted(rows(*heights), missing=[]).rows_used == len(heights)
    assert fitted(rows(*heights), kinds={"y": "number"}).rows_used == len(heights)


@pytest.mark.parametrize(
    "heights",
    [(-150, -200, -250, -300), (-200, -100, 0, 100), (-200, -190, -185, -170), (-200, 0, 25, 100), (0, 500, 800, 999),
     (9, 99, 999, 9999), (-99, -50, 20, 70), (-1200, -999, -700, -650), (3, 5, 1000, 9),
     (60, 70, 85, 99), (-999, -900, -800, 0)],
)  # fmt: skip
def test_a_number_among_its_neighbours_is_not(heights):
    assert fitted(rows(*heights)).rows_used == 4


def test_the_ways_to_name_a_code():
    text = "x,y\n1,3\n2,5\n3,-7.0\n4,9\n-7,-13\n"
    for missing, used in (
        ([-7], 3),
        (-7, 3),
        ("-7", 3),
        (np.array([-7.0]), 3),
        ({"y": -7}, 4),
        ({"y": ["-7", "n.a"]}, 4),
    ):
        found = fitted(text, missing=missing)
        assert (found.coefficients.tolist(), found.rows_used) == ([1, 2], used)
    with pytest.raises(InputError, match="no column “z”"):
        fitted(text, missing={"z": 1})


def test_a_data_frame_has_no_codes():
    assert fit({"x": [1, 2, 3, 4], "y": [3, 5, -9999, 9]}, "y", "x").rows_used == 4


def test_typos_can_be_left_out_one_text_at_a_time_or_all():
    text = rows(3, "<1", 7, "1O", 11, "<1", 15)
    one, every, _ = doubt(text).answers
    assert doubt(text, missing=one.value).values["text"] == "1O"
    assert fitted(text, missing=every.value).coefficients.tolist() == [1, 2]


def test_a_header_of_numbers():
    names, data = with_each_answer("dye,450,600\nB,1,3\nC,2,5\nD,3,7\n", x=[1])
    assert (names.terms, names.rows_used, data.rows_used) == (("intercept", "450"), 3, 4)
    assert doubt("0,1\n0.5,2.0\n1.5,4.0\n2.5,6.0\n").key == "tables.unclear_header"


@pytest.mark.parametrize("names", [",450,600", "sample,2,4", "dye,2 nm,4 nm", "가게,1월,2월"])
def test_a_header_of_numbers_that_is_beyond_doubt(names):
    assert fitted(names + "\nB,1,3\nC,2,5\nD,3,7\n", x=[1]).terms == ("intercept", names.split(",")[1])


@pytest.mark.parametrize(
    "text",
    [
        "place,x,y\nEspaña,6,15\na,1,3\nb,2,5\nc,3,7\n",
        "place,x,y\na,1,3\nb,2,5\nc,3,7\n,6,15\n",
        "place,share,x,y\na,0.5,1,3\nb,0.3,2,5\nc,0.4,3,7\nEU27,0.4,6,15\n",
        "x,y\n10.5,22\n20.25,41.5\n33,67\n63.75,130.5\n",
    ],
)
def test_a_row_that_is_the_sum_of_the_others(text):
    found = fitted(text, x=[-2])
    assert (found.coefficients.tolist(), found.rows_used) == ([1, 2], 3)
    assert fitted(text, x=[-2], totals=False).rows_used == 4


def test_a_sum_that_may_be_chance():
    assert [found.rows_used for found in with_each_answer("x,y\n1,3\n2,5\n3,7\n6,15\n")] == [3, 4]


@pytest.mark.parametrize(
    "text", ["1,2\n2,4\n3,6\n6,12", "1,1\n2,1\n3,2\n4,4", "0,0\n0,0\n1,2\n1,2", "1,3\n2,5\n3,7\n6,13"]
)
def test_ordinary_last_rows_are_data(text):
    assert fitted("x,y\n" + text).rows_used == 4


def test_cells_that_were_merged_over_replicates():
    filled, missing = with_each_answer("x,y\n1,2.5\n,3.5\n2,4.5\n,5.5\n3,6.5\n,7.5\n")
    assert (filled.coefficients.tolist(), filled.rows_used, missing.rows_used) == ([1, 2], 6, 3)
    assert fitted("x,y\n1,3\n,4\n2,5\n3,7\n4,9\n").rows_used == 4


@pytest.mark.parametrize("seed", range(4))
def test_random_tables_are_read_whole_and_without_a_question(seed):
    random = np.random.default_rng(seed)
    for _ in range(50):
        count, scale, places = random.integers(4, 40), 10.0 ** random.integers(1, 5), random.integers(0, 4)
        cells = random.normal(random.choice([0, 3]), 1, (count, 2)) * scale
        labels = [f"s{row}," * (seed % 2) for row in range(count)]
        body = "".join(f"{label}{x:.{places}f},{y:.{places}f}\n" for label, (x, y) in zip(labels, cells, strict=True))
        assert fitted(("id," * (seed % 2) + "x,y\n") * (seed // 2) + body, x=[-2]).rows_used == count
