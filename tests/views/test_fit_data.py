"""The Fit data page: its pictures against the mathematics, its edits, its links, and its uploads."""

import csv
import io
import json
import re
from fractions import Fraction
from html import unescape
from urllib.parse import parse_qsl

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq import solve
from lstsq.inputs import data_links
from lstsq.inputs.requests import read_request
from lstsq.topics.datasets import DATASETS
from lstsq.views import frames
from lstsq.views.screens.fit_data import results, source
from tests.views.conftest import Visitor
from tests.views.test_every_page import check, controls, views


class Fitter(Visitor):
    def __init__(self, file=None, **state):
        super().__init__("fit-data", **state)
        if file is not None:
            self.send_file(file)

    def points(self, scene, part):
        return [np.array(drawn["points"]) for drawn in self.frame["scenes"][scene]["shapes"] if drawn["part"] == part]

    def numbers(self, name):
        return [float(Fraction(text)) for text in self.result(name).split(",")]

    def choose(self, name, value, **more):
        return self.do({"do": "choose", "name": name, "value": value, **more})

    def cell(self, row, column, value):
        return self.do({"do": "data-cell", "row": row, "column": column, "value": value})

    def paste(self, text, **place):
        return self.do({"do": "data-paste", "value": text, **place})

    def reopened(self):
        return Fitter(**dict(parse_qsl(self.frame["link"])))

    def opened(self):
        """The problem that the first link to another page opens."""
        operation = next(op for _, op in controls(self) if op["do"] == "open")
        return Visitor("all-solutions").do(operation).state


def as_problem(state):
    return solve([row.split(",") for row in state["A"].split(";")], state["b"].split(","))


def test_the_vertical_errors_are_the_entries_of_the_perpendicular():
    page = Fitter(data="t,y;0,1;1,5;3,2", squares="1")
    best = solve([[1, 0], [1, 1], [1, 3]], [1, 5, 2])
    errors = np.array([end - start for start, end in page.points("data", "residual")])
    assert errors == pytest.approx(np.column_stack([np.zeros(3), best.residual]))
    assert np.array(page.points("data", "square")) == pytest.approx(np.array(page.points("data", "residual")))
    legs = [end - start for start, end in page.points("space", "residual-entry")]
    assert np.array(legs) == pytest.approx(np.diag(best.residual))
    assert page.points("space", "projection")[0][1] == pytest.approx(best.projection)
    assert page.points("errors", "best")[0][0] == pytest.approx(best.x)
    (line,) = page.points("data", "fit")
    assert line[:, 1] == pytest.approx(best.x[0] + best.x[1] * line[:, 0])


def test_a_point_and_its_row_share_a_word_past_a_row_that_is_left_out():
    page = Fitter(data="t,y;0,6;1,NA;2,0;3,1", _fitunlocked="1")
    assert [handle["lights"] for handle in page.frame["scenes"]["data"]["handles"]] == ["row-1", "row-3", "row-4"]
    assert re.findall(r'<tr data-link="(.*?)"', page.frame["regions"]["ledger"]) == ["row-1", "row-3", "row-4"]
    assert "“y” is missing: line 2" in page.text("results")
    page.do({"do": "move-point", "handle": "row-3", "at": [2, 3.02, 0]})
    assert page.state["data"] == "t,y;0,6;1,NA;2,3;3,1"


def test_a_drag_holds_the_axes_still_and_keeps_the_digits_that_it_does_not_move():
    page = Fitter(data="t,y;0.123456,6;1,0;2,0", _fitunlocked="1")
    axes = page.frame["scenes"]["data"]["axes"]
    page.do({"do": "move-point", "handle": "row-1", "at": [0.123456, 1e9, 0], "held": True})
    assert page.frame["scenes"]["data"]["axes"] == axes
    t, y = data_links.read_cells(page.frame["state"]["data"])[1]
    assert (t, float(y)) == ("0.123456", pytest.approx(axes[1]["range"][1], abs=0.05))


def test_dragging_b_moves_every_point():
    page = Fitter().do({"do": "move-b", "handle": "b", "at": [1, 2, 3]})
    assert (page.state["data"], page.result("squared-error")) == ("t,y;0,1;1,2;2,3", "0")


@pytest.mark.parametrize(
    "data",
    [
        "t,y;0,6%;1,0%;2,1%",
        "t,y;$0,$6;$1,$0;$2,$1",
        "t,y;0 kg,6원;1 kg,0원;2 kg,1원",
        "t,y;2020-01-01,6;2020-01-05,0;2020-02-01,1",
    ],
)
def test_points_with_units_or_dates_can_be_moved_and_added(data):
    page = Fitter(data=data, _fitunlocked="1").do(
        {"do": "move-point", "handle": "row-2", "at": [1.5, 3, 0]}, {"do": "data-add-row"}
    )
    assert (page.text("fault"), page.result("rows-used")) == ("", "4")
    assert page.points("data", "point")[1][0][1] == 3


def test_my_line_hides_the_best_and_is_a_point_of_the_column_space():
    page = Fitter(mine="1", guess="4,-1")
    assert page.result("own-error") == "17"
    assert page.points("space", "own")[0][0] == pytest.approx([4, 3, 2])
    assert page.points("errors", "own")[0][0] == pytest.approx([4, -1])
    hidden = (("data", "fit"), ("space", "projection"), ("errors", "best"))
    assert not any(page.points(*part) for part in hidden)
    page.do({"do": "set", "key": "showbest", "value": "1"})
    assert all(page.points(*part) for part in hidden)
    assert page.do({"do": "move-coefficients", "at": [5.01, -3, 0]}).result("own-error") == "6"


def test_a_grip_steers_the_line_in_calendar_years():
    page = Fitter(data="year,y;2001,1;2010,5;2020,4", mine="1")
    first, second = (handle["at"] for handle in page.frame["scenes"]["data"]["handles"][-2:])
    page.do({"do": "move-grip", "handle": "grip-2", "at": [0, 5.3, 0]})
    moved = [handle["at"] for handle in page.frame["scenes"]["data"]["handles"][-2:]]
    assert np.array(moved) == pytest.approx(np.array([first, [second[0], 5.3, 0]]), abs=0.06)


@pytest.mark.parametrize("name", DATASETS)
def test_every_data_set_is_credited_and_its_equation_gives_its_curve(name):
    page = Fitter(dataset=name)
    assert re.search("Synthetic|public domain", page.text("table"))
    text = re.sub(r" · (\[.*?\]|.*?)(?= [+−] |$)", "", re.split(" [=≈] ", page.result("equation"), maxsplit=1)[1])
    numbers = [float(part) for part in re.findall(r"-?[\d.]+", text.replace("− ", "-").replace("−", "-"))]
    problem = as_problem(page.opened())
    assert problem.x == pytest.approx(page.numbers("x"))
    assert problem.A @ numbers == pytest.approx(problem.projection, abs=1e-4 * np.ptp(problem.b))


def test_the_measured_data_sets_are_those_of_statsmodels():
    from statsmodels.datasets import co2, elnino, stackloss

    def rows(name):
        return data_links.read_cells(DATASETS[name]["data"])[1:]

    sea, gas = elnino.load().data.set_index("YEAR"), co2.load().data["co2"]
    assert [float(y) for _, y in rows("seasons")] == pytest.approx(sea.loc[2004:2006].to_numpy().ravel())
    assert [float(y) for _, y in rows("co2")] == [gas[day] for day, _ in rows("co2")]
    assert np.array(rows("stack-loss"), float).tolist() == np.roll(stackloss.load().data, -1, axis=1).tolist()


@pytest.mark.parametrize("number", "1234")
def test_anscombes_sets_share_their_published_fit(number):
    page = Fitter(dataset=f"anscombe-{number}")
    assert [*page.numbers("x"), *page.numbers("r-squared")] == pytest.approx([3, 0.5, 0.667], abs=0.003)


def test_dependent_terms_are_named_and_lead_to_the_same_solutions():
    rows = "".join(f"{i},{i * i % 7},{i + 2 * (i * i % 7)},{i % 5}\n" for i in range(100))
    page = Fitter(("p,q,s,y\n" + rows).encode())
    page.choose("using", "1", column="q").choose("using", "1", column="s")
    assert "s = p + 2 ⋅ q" in page.text("results")
    assert page.result("standard-errors").split(",")[1:] == ["undefined"] * 3
    problem = as_problem(page.opened())
    assert problem.x == pytest.approx(page.numbers("x"))
    assert abs(problem.null_space.T @ [0, 1, 2, -1]) == pytest.approx([6**0.5])


def test_what_is_undefined_is_called_so_and_r_squared_says_which_it_is():
    page = Fitter(data="t,y;1,2;2,2")
    assert [page.result(name) for name in ("residual-sd", "r-squared")] == ["undefined"] * 2
    assert "about zero" in page.choose("intercept", "0").text("results")
    assert page.numbers("r-squared") == pytest.approx([0.9])


def test_a_bad_cell_or_formula_is_marked_and_the_last_fit_stays():
    page = Fitter().cell(2, 1, "O")
    assert "Line 2, column “y”" in page.text("fault")
    assert re.search(r'value="O"[^>]*aria-invalid', page.html)
    assert (page.result("x"), "data-stale" in page.html) == ("5,-3", True)
    page.cell(2, 1, "3").choose("model", "basis").choose("basis", "1, sin(")
    assert re.search(r'value="1, sin\("[^>]*aria-invalid', page.html)
    assert "data-stale" not in page.choose("basis", "1, t").html


def test_the_model_follows_a_renamed_column_and_a_column_can_be_pasted_in():
    page = Fitter().do({"do": "data-add-column"}).cell(0, 0, "a,b;~").paste("1\n0\n4\n9", row=1, column=2)
    assert page.reopened().result("equation") == "y = 5 − 3 · a,b;~"
    assert data_links.read_cells(page.state["data"])[3:] == [["2", "0", "4"], ["", "", "9"]]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.integers(1, 3).flatmap(
        lambda n: st.lists(
            st.lists(st.text('~cs,;&=+%# \n한"1') | st.text(), min_size=n, max_size=n), min_size=2, max_size=4
        )
    )
)
def test_any_cells_come_back_from_the_link(cells):
    text = data_links.write_cells(cells)
    link = dict(parse_qsl(Fitter(data=text).frame["link"]))
    assert data_links.read_cells(link["data"]) == cells


@pytest.mark.parametrize(
    "text",
    [
        "Title\n\nx;y\n1,5;1.200,5\n2;-\n3;7,25\n4;1\n",
        'id,x,y,year\n1,"1,250",2,2001\n2,"2,500",3.5,2002\n3,900,4,2001\n4,10,4,2003',
        "(0,6), (1,0), (2,1)",
        "day\ty\n13/01/2020\t5%\n01/02/2020\t7%\n05/02/2020\t6%",
    ],
)
def test_a_paste_means_the_same_in_its_link(text):
    page = Fitter().paste(text)
    assert page.reopened().result("x") == page.result("x") == Fitter(text.encode()).result("x")


def test_an_ambiguous_paste_stays_out_of_the_link_until_it_is_settled():
    page = Fitter().paste("x\ty\n1\t1,250\n2\t2,500")
    assert "ambiguous" in page.text("fault")
    assert (page.frame["link"], "not in the link" in page.text("table")) == ("", True)
    assert page.do({"do": "correct", "name": "_decimal", "value": ","}).reopened().result("x") == "0,5/4"


def rows(page):
    return [",".join(row) for row in data_links.read_cells(page.state["data"])]


def press(page, label):
    (operation,) = {
        found for found, text in re.findall(r'data-op="([^"]*)"[^>]*>([^<]*)</button>', page.html) if text == label
    }
    return page.do(json.loads(unescape(operation)))


COMMAS = "x;y\n1;0,5\n2;0,75\n3;1"


@pytest.mark.parametrize("typed", ["1,25", "5/4", "1.25", "1,250", "=5/4", "1¼", "sqrt(25)/4"])
def test_a_cell_of_a_decimal_comma_table_takes_what_the_grid_does(typed):
    page = Fitter().paste(COMMAS).cell(1, 0, "1").cell(3, 1, typed)
    assert page.result("x") == page.reopened().result("x") == "1/12,3/8"


@pytest.mark.parametrize(("label", "slope"), [("It is 1.226", "-2387/1000"), ("It is 1226", "610")])
def test_a_typed_comma_that_could_mean_either_is_asked_about(label, slope):
    page = Fitter().cell(3, 1, "1,226").reopened()
    assert "“1,226” is ambiguous" in page.text("fault") and 'value="1,226"' in page.html
    assert press(page, label).reopened().result("x").split(",")[1] == slope
    assert page.cell(2, 1, "2,345").text("fault") == ""


def test_commas_in_a_stored_link_still_group_thousands():
    page = Fitter(data="t,y;0,1~c000;1,2~c000").do({"do": "data-add-row"}).cell(3, 1, "3,000")
    assert page.result("x") == "1000,1000"


@pytest.mark.parametrize(
    ("text", "row", "column", "expected"),
    [
        ("2,1\n2,9\n4,2\n", 1, 1, ["t,y", "0,2.1", "1,2.9", "2,4.2"]),
        ("3\t1\r\n4\t2\r\n", 3, 0, ["t,y", "0,6", "1,0", "3,1", "4,2"]),
        ("3,1\n4,2", 3, 0, ["t,y", "0,6", "1,0", "3,1", "4,2"]),
        ("3 1.5\n4 2", 2, 0, ["t,y", "0,6", "3,1.5", "4,2"]),
        ("3;1,5\n4;2,250", 2, 0, ["t,y", "0,6", "3,1.5", "4,2.250"]),
        ("t\ty\n7\t8", 3, 0, ["t,y", "0,6", "1,0", "7,8"]),
        ("mass\n1\n\n1/3", 1, 1, ["t,mass", "0,1", "1,", "2,1/3"]),
        ("New York\nLos Angeles", 1, 0, ["t,y", "New York,6", "Los Angeles,0", "2,0"]),
        ("1\t2\n3\t4", 1, 1, ["t,y,", "0,1,2", "1,3,4", "2,0,"]),
        ("u\tv\n1\t2\n3\t5", 2, 1, ["u,v", "1,2", "3,5"]),
    ],
)
def test_a_paste_fills_the_table_from_its_cell(text, row, column, expected):
    assert rows(Fitter().paste(text, row=row, column=column)) == expected


def test_a_paste_that_is_one_column_or_two_is_asked_about():
    for label, expected in (("One number", ["2.1,6", "2.9,0"]), ("Several cells", ["2,1", "2,9"])):
        page = Fitter().paste("2,1\n2,9", row=1, column=0)
        assert "data" not in page.state
        assert rows(press(page, label))[1:3] == expected


@pytest.mark.parametrize(
    ("text", "label", "x"),
    [
        ("x,y\n1,3\n2,5\n3,-9999\n4,9", "It means “missing”", "1,2"),
        ("x,y\n1,3\n2,5\n3,-9999\n4,9", "It is a real value", "1,-4993/5"),
        ("x,y\n1,3\n2,5\n3,1O\n4,9", "Leave out “1O”", "1,2"),
        ("x;y\n1;3,0\n2;<0,5\n3;?!\n4;9,0\n5;11,0", "Leave out all 2 such cells", "1,2"),
        ("dye,450,600\nB,1,3\nC,2,5\nD,3,7", "It holds the names", "1,2"),
        ("x,y\n1,3\n2,5\n3,7\n6,15", "It is a total", "1,2"),
        ("x,y\n1,2.5\n,3.5\n2,4.5\n,5.5", "Repeat the cell above", "1,2"),
        ("x,y,\n1,3,5\n2,5,5\n3,7,5", "One number", "3/2,2"),
        ("day,y\n12/30/55,1\n12/31/55,3", "It is 1955", "1,2"),
        ("day,y\n01/02/2020,1\n01/03/2020,3", "Month, day, year", "1,2"),
        ("t,y\n25:00,1\n25:01,3", "Minutes and seconds", "1,2"),
    ],
)
def test_a_doubt_is_settled_by_one_click(text, label, x):
    pasted, uploaded = Fitter().paste(text), Fitter(text.encode())
    for page in (pasted, uploaded):
        assert page.text("fault") and "read_table" not in page.html
        assert (press(page, label).text("fault"), page.result("x")) == ("", x)
    assert pasted.reopened().result("x") == x


def test_a_cell_that_is_left_out_keeps_its_text_and_can_come_back():
    page = press(Fitter(data="t,y;0,6;1,oops;2,0"), "Leave out “oops”").cell(0, 1, "height")
    assert (page.result("rows-used"), rows(page)[2]) == ("2", "1,oops")
    assert "oops" in press(page.do({"do": "set", "key": "_fitreading", "value": "1"}), "Take back in: “oops”").text(
        "fault"
    )


def test_units_and_declared_codes_reach_the_axes_and_the_link():
    page = Fitter().paste("# Missing: -999\nTemperature,Resistance\n°C,Ω\n0,100\n10,104\n15,-999\n20,108").reopened()
    assert [axis["title"] for axis in page.frame["scenes"]["data"]["axes"]] == ["Temperature (°C)", "Resistance (Ω)"]
    assert page.set("_fitunlocked", "1").result("x") == "100,2/5"
    assert rows(page.do({"do": "move-point", "handle": "row-2", "at": [10, 105, 0]}))[2] == "10,105"


def test_durations_on_either_axis():
    page = Fitter(data="t,lap (m:ss);23:00:00,1:30;25:00:00,1:40;27:00:00,1:50", _fitunlocked="1")
    assert (page.result("x"), "25:00:00" in str(page.frame["scenes"]["data"]["axes"][0]["ticks"])) == ("90,5", True)
    assert rows(page.do({"do": "move-point", "handle": "row-2", "at": [2, 105, 0]}))[2] == "25:00:00,1:45"


def test_a_file_that_cannot_be_read_shows_its_lines_and_can_be_corrected():
    page = Fitter("무게,y\n1,2\n2,3,4\n3,5\n".encode("cp949"))
    assert "Line 3 has more cells" in page.text("fault")
    assert " 1  무게,y" in page.text("reading")
    assert re.search(r"<select[^>]*_separator[^>]*aria-invalid", page.html)


def test_nothing_of_an_upload_enters_the_link_and_a_new_file_starts_afresh():
    page = Fitter(b"secret,salary\n1,2\n2,3\n4,9\n", _share="1", dataset="outlier")
    page.choose("predict", "secret").choose("model", "polynomial").do({"do": "camera", "preset": "edge"})
    assert page.frame["link"] == page.frame["onward"]["query"] == ""
    assert not re.search("secret|salary|private.csv", page.frame["regions"]["dialog"])
    assert page.send_file(b"u,v\n0,1\n1,3\n", "").result("equation") == "v = 1 + 2 · u"


def test_changing_the_model_does_not_read_the_file_again(monkeypatch):
    readings, read = [], source.read_data
    monkeypatch.setattr(source, "read_data", lambda *given: readings.append(1) or read(*given))
    page = Fitter(b"a,b,c\n1,2,3\n2,1,7\n3,5,4\n4,4,4\n").choose("using", "1", column="b").choose("intercept", "0")
    assert (len(readings), page.result("rank"), list(page.frame["charts"])) == (1, "2", ["plane"])


def test_a_long_table_is_thinned_but_keeps_its_outlier_and_its_true_lengths():
    t = np.arange(30_000)
    y = 2 * t + np.where(t == 12_345, 10**6, t % 7)
    page = Fitter(("t,y\n" + "".join(f"{a},{b}\n" for a, b in zip(t, y, strict=True))).encode(), mine="1")
    page.do({"do": "set", "key": "guess", "value": "5,3"}, {"do": "set", "key": "showbest", "value": "1"})
    drawn = np.vstack(page.points("data", "point"))
    assert len(drawn) <= 2000
    assert [12_345, y[12_345]] in drawn.tolist()
    assert page.numbers("own-error") == pytest.approx([float(((y - 5 - 3 * t) ** 2).sum())])
    (_, b), (foot, tip) = page.points("space", "b")[0], page.points("space", "residual")[0]
    best = np.polyval(np.polyfit(t, y, 1), t)
    assert np.linalg.norm([b, foot, tip - foot], axis=1) == pytest.approx(np.linalg.norm([y, best, y - best], axis=1))
    assert re.search("show [\\d,]+ of 30,000 points", page.text("plot"))


def test_a_download_comes_in_parts_from_one_fit(monkeypatch):
    monkeypatch.setattr(results, "PART_CHARACTERS", 500)
    page, text, operation = Fitter(dataset="anscombe-1"), "", '{"do": "save-fitted"}'
    while operation:
        last, part = operation, page.do(json.loads(operation)).frame["download"]
        text, operation = text + part["text"], part["next"]
    assert [row[0] for row in csv.reader(io.StringIO(text.removeprefix("\ufeff")))] == ["line", *map(str, range(1, 12))]
    page.choose("intercept", "0").do(json.loads(last))
    assert (page.frame["download"], "nothing was saved" in page.text("notices")) == (None, True)


def test_names_are_text_everywhere():
    names = ["<blink>$x$", "[a](b)\\input", "=<blink>"]
    data = data_links.write_cells([names, ["1", "2", "3"], ["2", "1", "1"], ["3", "5", "4"], ["4", "4", "9"]])
    page = Fitter(data=data, using=data_links.write_names(names[:2]), _fitreading="1")
    assert "<blink>" not in page.html + json.dumps(page.frame["charts"])
    for region in ("plot", "ledger", "reading", "results"):
        assert all(name in page.text(region) for name in names)
    assert all(name in unescape(page.result("equation")) for name in names)


ODD = [
    "y;1",
    "t,y;0,0",
    "t,y;0,0;0,0;0,0",
    "t,y;1,1;1,2;1,3;1,4",
    "t,y;1,2;2,4",
    "t,y;1e300,1e-300;-1e300,2e-300;1,0",
    "t,y;1e-300,1e300;2e-300,-1e300;0,5",
    "t,y;1,1e300;2,-1e300;3,1e300;4,1",
    "t,y;1,1e-300;2,3e-300;3,0;5,1e-320",
    "t,y;1,1.7e308;2,-1e308;3,5",
    "t,y;1e-320,1;2e-320,3;0,2",
    "t,y;1700000000001,1;1700000000002,3;1700000000004,2;1700000000005,7",
    "t,y;1,100000000000000001;2,100000000000000002;3,100000000000000004",
    "t,y;0001-01-01,1;9999-12-31,2;2000-01-01,4",
    "t,y;2020-01-01 10:00:00.001,1;2020-01-01 10:00:00.002,2",
    "t,y;2020-01-01,1",
    "g,t,y;a,1,1;b,2,2;a,3,5;b,-1,0",
    "g,y;" + ";".join(f"g{chr(97 + i % 14)},{i * i % 5}" for i in range(20)),
    "a,b;x,y;z,w",
    "t,y;,;,",
    "t,y;1,2;3",
    "t,y",
]


@pytest.mark.parametrize("data", ODD)
def test_odd_tables_give_whole_frames_under_every_model(data):
    page = Fitter(data=data, squares="1", _fitunlocked="1", lang="ko" if len(data) % 2 else "en")
    check(page)
    everything = [op | {"value": "1"} for _, op in controls(page) if op.get("name") == "using"]
    steps = [{"do": "add-point", "at": [1e300, 1, 0]}, {"do": "data-add-row"}, {"do": "save-fitted"}]
    for operation in [*reversed(views(page)), *everything, {"do": "choose", "name": "intercept", "value": "0"}, *steps]:
        check(page.do(operation))
        for scene in page.frame["scenes"].values():
            assert all(axis["range"][0] < axis["range"][1] for axis in scene.get("axes", ()))


def test_a_curve_breaks_at_its_pole():
    page = Fitter(data="t,y;-2,-1;-1,-2;1,2;3,1", basis="1/t")
    assert [set(np.sign(piece[:, 0])) for piece in page.points("data", "fit")] == [{-1}, {1}]


@pytest.mark.parametrize(
    ("state", "operation", "heavy"),
    [
        ({}, {"do": "choose", "name": "degree", "value": "3"}, False),
        ({}, {"do": "choose", "name": "degree", "value": "90"}, True),
        ({}, {"do": "restore", "values": {"degree": "90"}}, True),
        ({"data": "t,y" + ";1,2" * 500}, {"do": "data-add-row"}, True),
    ],
)
def test_only_slow_frames_go_to_a_worker(state, operation, heavy):
    assert frames.is_heavy(read_request({"n": 1, "page": "fit-data", "state": state, "ops": [operation]})) == heavy
