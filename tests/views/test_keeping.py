"""Nothing typed is lost: tables, models, practice and preferences through undo, a reload and a closed tab."""

import json
import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from lstsq.views.screens.fit_data.shelf import MOST_FILES, MOST_TYPED, TYPED_CHARACTERS
from lstsq.views.screens.practice.sheet import MOST_SHEETS
from tests.views.test_every_page import check, controls
from tests.views.test_fit_data import Fitter, press

FIRST, SECOND = b"age,height,mass\n1,2,9\n2,3,7\n4,9,1\n5,9,4\n", b"u,v\n0,1\n1,3\n2,5\n"
RAGGED, NO_TABLE = b"x,y\n1,2\n2,3,4\n3,5\n", b"PK\x03\x04 is how a workbook starts"
PASTE, AMBIGUOUS = "p\tq\n1\t4\n2\t6\n3\t8", "x\ty\n1\t1,250\n2\t2,500"
DEFAULT = "y = 5 − 3 · t"


def equation(page):
    return page.result("equation")


def undo_point(page):
    return {
        "do": "restore",
        "values": {name: page.state[name] for name in page.frame["undoable"] if name in page.state},
    }


def listed(page):
    """The chooser's own tables, by title."""
    group = re.search("<optgroup.*</optgroup>", page.frame["regions"]["source"])
    return {
        unescape(title): value
        for value, title in re.findall(r'value="(.*?)".*?>(.*?)</option>', group[0] if group else "")
    }


def choose(page, title):
    return page.do({"do": "dataset", "value": listed(page)[title]})


def test_an_upload_and_its_model_survive_a_reload_and_a_closed_tab():
    page = Fitter(FIRST).choose("predict", "height").choose("model", "polynomial")
    assert (page.frame["link"], page.frame["files"]) == ("", ["f0"])
    assert equation(page.reopen(entry=page.state)) == equation(page.reopen()) == equation(page)
    assert equation(page.reopen(page="projection").go("fit-data")) == equation(page)


@pytest.mark.parametrize("query", ["dataset=three-points", "degree=1", "data=t,y;0,6;1,0;2,0"])
def test_a_link_wins_over_the_table_last_in_use_and_does_not_replace_it(query):
    page = Fitter(SECOND).reopen(query)
    assert equation(page) == DEFAULT
    assert equation(page.reopen()) == "v = 1 + 2 · u"


@pytest.mark.parametrize("name", ["fit-data", "practice"])
def test_a_shared_link_to_a_default_does_not_resume_its_readers_work(visitor, name):
    shared = visitor(name).set("_share", "1")
    query = urlsplit(unescape(re.search('data-share="link">(.*?)<', shared.html)[1])).query
    reader = Fitter(SECOND).go("practice").set("seed", "9").do({"do": "practice-hint"}).reopen(query, page=name)
    assert reader.frame["scenes"] == shared.frame["scenes"]


def test_each_kept_table_comes_back_with_its_own_reading_and_model():
    page = Fitter().paste(PASTE).choose("intercept", "0")
    seen = {"Your data (p, q)": equation(page)}
    seen["a.csv"] = equation(page.send_file(FIRST, "a.csv").choose("predict", "age"))
    page.send_file(AMBIGUOUS.encode(), "<b>.csv")
    seen["<b>.csv"] = equation(page.do({"do": "correct", "name": "_decimal", "value": ","}))
    page = page.do({"do": "dataset", "value": "outlier"}).reopen()
    assert equation(page) == DEFAULT and "<b>.csv" not in page.html
    assert {title: equation(choose(page, title)) for title in listed(page)} == seen


def test_undo_never_applies_one_files_model_to_another():
    page = Fitter(FIRST).choose("predict", "age")
    first, before = equation(page), undo_point(page)
    page.send_file(SECOND).choose("intercept", "0")
    second, after = equation(page), undo_point(page)
    assert 'data-do="undo"' in page.html and 'data-do="redo"' in page.html
    assert (equation(page.do(before)), equation(page.do(after))) == (first, second)


def test_an_operation_waits_for_its_own_file():
    page = Fitter(FIRST).send_file(SECOND)
    ops = [{"do": "dataset", "value": "f0"}, {"do": "choose", "name": "predict", "value": "age"}]
    reply = page.ask(ops)
    assert (reply["wants"], reply["done"], "predict" in reply["state"], "regions" in reply) == ("f0", 1, False, False)
    assert equation(page.do(*ops)).startswith("age")


def test_a_file_that_arrives_on_another_page_is_there_on_coming_back():
    assert equation(Fitter().go("lesson").send_file(SECOND).go("fit-data").reopen()) == "v = 1 + 2 · u"


def test_the_file_used_longest_ago_gives_way_and_is_named():
    page = Fitter().paste(PASTE)
    for number in range(MOST_FILES):
        assert not page.send_file(SECOND, f"{number}.csv").text("notices")
    choose(page, "0.csv").send_file(RAGGED, "bad.csv")
    assert len(listed(page)) == MOST_FILES + 1
    assert "“1.csv”, which was used longest ago" in page.send_file(FIRST, "new.csv").text("notices")
    assert len(page.frame["files"]) == MOST_FILES and "f1" not in page.frame["files"]
    assert {"0.csv", "Your data (p, q)"} <= set(listed(page))


def test_typing_into_a_data_set_does_not_overwrite_an_earlier_table():
    page = Fitter().paste(PASTE)
    for number in range(MOST_TYPED):
        assert "Your data (p, q)" in listed(page)
        page.do({"do": "dataset", "value": "outlier"}).cell(0, 0, "t").cell(0, 0, f"t{number}")
    assert list(listed(page)) == [f"Your data (t{number}, y)" for number in reversed(range(MOST_TYPED))]


def test_long_typed_tables_give_way_sooner():
    page, rows = Fitter(), "".join(f"\n{i}\t{i * i}" for i in range(TYPED_CHARACTERS // 90))
    for number in range(MOST_TYPED):
        page.paste(f"t{number}\ty{rows}")
    sizes = [len(table["data"]) for table in json.loads(page.frame["kept"]["_tables"]).values()]
    assert sum(sizes) <= TYPED_CHARACTERS < sum(sizes) + sizes[0]
    assert "gave way" in page.text("notices") and f"Your data (t{MOST_TYPED - 1}, y)" in listed(page)


@pytest.mark.parametrize("older", ["another tab", "a history entry"])
def test_an_older_version_of_a_typed_table_does_not_overwrite_the_newer(older):
    page = Fitter().paste(PASTE)
    entry, newer = page.state, page.reopen().cell(1, 1, "22").cell(2, 1, "33")
    assert len(listed(newer)) == 1
    page.do({"do": "recall", "kept": newer.frame["kept"], **({} if older == "another tab" else {"entry": entry})})
    page.choose("intercept", "0").cell(3, 1, "9")
    kept = [table["data"] for table in json.loads(page.frame["kept"]["_tables"]).values()]
    assert kept == ["p,q;1,22;2,33;3,8", "p,q;1,4;2,6;3,9"]


def test_a_table_that_comes_again_by_its_address_or_a_paste_is_kept_once():
    page = Fitter().paste(PASTE).paste(PASTE)
    assert list(listed(page.reopen(page.frame["link"]).cell(0, 0, "r"))) == ["Your data (r, q)"]


def test_tables_are_removed_one_by_one_and_no_older_one_takes_the_place():
    page = Fitter().paste(PASTE).send_file(FIRST, "a.csv").send_file(SECOND, "b.csv")
    page.do({"do": "forget-table", "table": "f0"})
    assert (page.frame["files"], equation(page)) == (["f1"], "v = 1 + 2 · u")
    before = undo_point(page)
    page.do(next(op for _, op in controls(page) if op["do"] == "forget-table"))
    assert (page.frame["files"], page.frame["link"], list(listed(page))) == ([], "", ["Your data (p, q)"])
    assert equation(page) == equation(page.reopen()) == DEFAULT
    assert (list(listed(page.do(before))), page.frame["files"]) == (["b.csv", "Your data (p, q)"], ["f1"])


def test_a_lost_file_is_named_and_no_older_table_takes_its_place():
    page = Fitter().paste(PASTE).send_file(SECOND, "b.csv")
    page.files.clear()
    for again in (page.reopen(page.frame["link"]), page.reopen(page.frame["link"], entry=page.state)):
        assert (equation(again), again.frame["files"]) == (DEFAULT, [])
        assert "no longer has “b.csv”" in again.text("notices")


@pytest.mark.parametrize("cause", ["failed", "large", "busy", "unkept", "lost"])
def test_a_failed_transfer_loses_no_table_and_no_model(cause):
    page = Fitter(FIRST).choose("predict", "age")
    before, page.attached = equation(page), ""
    assert page.do({"do": "transfer-fault", "cause": cause}).text("notices")
    assert equation(choose(page, "private.csv") if cause == "lost" else page) == before


WORKING = {
    "an upload": lambda: Fitter(FIRST).choose("predict", "age"),
    "a paste": lambda: Fitter().paste(PASTE),
    "a link": lambda: Fitter(data="t,y;1,1;2,7", intercept="0"),
}


@pytest.mark.parametrize("working", WORKING)
def test_a_file_that_is_no_table_is_refused_with_the_reason(working):
    page = WORKING[working]()
    before = page.frame | {"equation": equation(page)}
    page.send_file(NO_TABLE, "broken.xlsx")
    assert re.search(r"“broken.xlsx” could not be read.*\. \w+", page.text("notices"))
    assert equation(page) == before["equation"]
    assert all(page.frame[field] == before[field] for field in ("problem", "kept", "link", "files"))


@pytest.mark.parametrize("working", WORKING)
def test_a_file_that_needs_correcting_leaves_a_way_back_even_after_a_reload(working):
    page = WORKING[working]()
    before = equation(page), page.frame["link"], page.frame["files"]
    page = page.send_file(RAGGED).send_file(RAGGED).reopen(entry=page.state)
    assert "Line 3 has more cells" in page.text("fault")
    assert (equation(press(page, "Back to the previous table")), page.frame["link"], page.frame["files"]) == before


def test_a_paste_that_the_link_cannot_hold_survives_a_closed_tab():
    page = Fitter().paste(AMBIGUOUS).choose("intercept", "0")
    assert page.frame["link"] == ""
    assert press(page.reopen(), "It is 1.250").result("x") == "5/4"


def test_two_tabs_on_two_tables_do_not_answer_each_others_changes():
    one = Fitter(FIRST)
    two = one.reopen().send_file(SECOND)
    assert one.do({"do": "recall", "kept": two.frame["kept"]}).frame["kept"] == two.frame["kept"]
    assert equation(one).startswith("mass")
    assert one.choose("intercept", "0").frame["files"] == ["f1", "f0"]


def answer(page, seed, value):
    return page.set("seed", str(seed)).do({"do": "practice-cell", "part": "x", "row": 0, "column": 0, "value": value})


def test_practice_resumes_the_problem_last_worked_on_and_keeps_the_others(visitor):
    page = answer(answer(visitor("practice", level="plane"), 3, "1/77"), 8, "2/77").set("seed", "9")
    again = page.reopen()
    assert (again.frame["link"], 'value="2/77"' in again.html) == ("level=plane&seed=8", True)
    assert 'value="1/77"' in page.reopen("level=plane&seed=3").html
    assert "/77" not in page.reopen("seed=8").html


def test_undo_in_practice_leaves_another_tabs_answers(visitor):
    one = visitor("practice", level="line", seed="3")
    elsewhere, empty = undo_point(one), undo_point(one.set("seed", "2"))
    typed = undo_point(answer(one, 2, "1/55"))
    one.do({"do": "recall", "kept": answer(one.reopen("level=line"), 3, "1/77").frame["kept"]})
    assert "1/55" not in one.do(empty).html + one.frame["kept"]["_practice"]
    assert "1/77" in one.do(elsewhere).html
    assert "1/55" in one.do(empty, typed).html and "1/77" in one.frame["kept"]["_practice"]


def test_practice_keeps_as_many_problems_as_it_says(visitor):
    page = visitor("practice")
    for seed in range(1, MOST_SHEETS + 2):
        answer(page, seed, "1/77")
    assert f"up to {MOST_SHEETS} recent" in page.text()
    assert ["1/77" in page.reopen(f"seed={seed}").html for seed in (1, 2)] == [False, True]


@pytest.mark.parametrize(("key", "chosen", "other"), [("lang", "ko", "en"), ("theme", "dark", "light")])
def test_a_choice_is_remembered_and_a_link_wins_without_changing_it(visitor, key, chosen, other):
    page = visitor(**{key: other})
    entry = page.state
    assert not any(page.frame["kept"].values())
    assert page.set(key, chosen).reopen().frame["look"][key] == chosen
    linked = page.reopen(f"{key}={other}")
    assert (linked.frame["look"][key], linked.reopen().frame["look"][key]) == (other, chosen)
    assert linked.reopen(f"{key}={other}", entry=linked.state).frame["look"][key] == other
    assert page.do({"do": "recall", "kept": page.frame["kept"], "entry": entry}).frame["look"][key] == chosen


@pytest.mark.parametrize(("name", "place"), [("projection", "share"), ("fit-data", "tables"), ("practice", "practice")])
def test_all_is_erased_by_a_second_press(name, place):
    page = Fitter().paste(PASTE).send_file(FIRST).choose("predict", "age").set("theme", "dark").set("lang", "en")
    answer(page.go("practice"), 3, "1/77").go("projection").type(0, 0, "123").go(name)
    page.set("_share", "1" * (place == "share"))
    assert {"do": "erase"} not in [op for _, op in controls(page)]
    assert all(press(page, "Erase all that this browser keeps…").frame["kept"].values())
    assert "Erase everything" not in page.reopen(entry=page.state).text()
    press(page, "Erase everything")
    for later in (name, "fit-data", "practice", "projection"):
        assert (any(page.go(later).frame["kept"].values()), page.frame["files"]) == (False, [])
        assert not re.search(r"\bage\b|1/77|p,q|private", json.dumps(page.state))
    assert page.state["A"].startswith("123")


# What browsers hold already must open for ever: add samples, and never change one.
VERSION_1 = {
    "_mylang": "ko",
    "_mytheme": "dark",
    "_practice": '{"plane 3":{"x":"1/77;;;","x checked":"1/77;","hints":"x.idea"}}',
    "_tables": '{"1":{"data":"p,q;1,4;2,6","_fitown":"1"},'
    '"f0":{"_file":"f0","_filename":"a.csv","_decimal":",","intercept":"0","open":"1"}}',
}


def test_what_version_1_kept_still_opens():
    page = Fitter(AMBIGUOUS.encode()).do({"do": "recall", "kept": VERSION_1, "query": ""})
    assert (page.result("x"), page.frame["look"]["lang"], page.frame["look"]["theme"]) == ("5/4", "ko", "dark")
    assert page.frame["kept"] == VERSION_1
    assert equation(page.do({"do": "dataset", "value": "1"})) == "q = 2 + 2 · p"
    assert 'value="1/77"' in page.go("practice").html


@pytest.mark.parametrize(
    "damage",
    [
        *("", "{", "null", "[1]", "7", "[" * 100_000, "x" * 300_000, '{"a":1}', '{"":{"open":"1"}}', 5, None),
        '{"1":{"_fitown":"1","data":"\\ud800","open":"1"}}',
        '{"1":{"_fitown":"1","data":7,"degree":"<blink>","open":"1"},"line x":{"x":[]}}',
        '{"²":{"_fitown":"²","_pasted":"\\u0000","_header":"-1","open":"1"},"line 1":{"hints":"<blink>","x size":"0"}}',
    ],
    ids=lambda damage: str(damage)[:20],
)
def test_a_damaged_kept_value_is_harmless(damage):
    page = Fitter().do({"do": "recall", "kept": dict.fromkeys(VERSION_1, damage), "query": ""})
    check(page)
    check(page.go("practice"))
    assert equation(page.go("fit-data").paste(PASTE).reopen()) == "q = 2 + 2 · p"
    assert "1/77" in answer(page.go("practice"), 2, "1/77").reopen().html


@pytest.mark.parametrize(("dataset", "name"), [("seasons", "basis"), ("parabola", "degree")])
def test_a_cleared_field_stays_to_be_typed_in(dataset, name):
    page = Fitter(dataset=dataset).choose(name, "")
    for shown in (page, page.reopen(page.frame["link"])):
        assert 'value=""' in next(tag for tag, op in controls(shown) if op.get("name") == name)


def test_a_link_to_another_page_opens_the_fit_in_a_new_tab_too():
    page = Fitter(data="t,y;1,1;2,7;4,1/3", lang="ko")
    addresses = [
        urlsplit(unescape(href)) for href in re.findall(r'href="(\./[^"]*)"', page.frame["regions"]["results"])
    ]
    assert len(addresses) == 4
    for address in addresses:
        assert dict(parse_qsl(address.query)) == {"A": "1,1;1,2;1,4", "b": "1,7,1/3", "lang": "ko"}


def test_the_other_pages_get_a_fit_once_for_each_change(visitor):
    page = visitor(A="1;2", b="3,4")
    before = undo_point(page)
    assert page.go("fit-data").set("squares", "1").go("normal-equations").state["A"] == "1;2"
    page.go("fit-data").do({"do": "data-cell", "row": 1, "column": 1, "value": "12"})
    assert page.frame["onward"]["query"] == "A=1,0;1,1;1,2&b=12,0,0"
    assert page.go("normal-equations").result("x") == "10,-6"
    assert page.do(before).go("fit-data").go("projection").state["A"] == "1;2"
    page.go("fit-data").do({"do": "choose", "name": "intercept", "value": "0"})
    assert page.go("projection").state["A"] == "0;1;2"


def test_looking_at_a_data_set_replaces_no_problem_of_the_visitors_own(visitor):
    def after_choosing(page, name):
        return page.go("fit-data").do({"do": "dataset", "value": name}).go("projection").state["b"]

    assert after_choosing(visitor(A="1;2", b="3,4"), "parabola") == "3,4"
    page = visitor()
    assert after_choosing(page, "parabola").startswith("1,25.6")
    assert after_choosing(page, "outlier").startswith("2.1,2.9")
    assert after_choosing(page.type(0, 2, "7"), "parabola").startswith("7,2.9")
    assert page.go("fit-data").do(GESTURES[1]).go("projection").state["b"].startswith("1,")


def test_neither_a_resumed_table_nor_an_upload_replaces_the_problem_unasked():
    for page in (Fitter().paste(PASTE), Fitter(SECOND)):
        again = page.reopen("A=1;2&b=3,4", page="projection").go("fit-data")
        assert equation(again) == equation(page)
        assert again.go("projection").frame["link"] == "A=1;2&b=3,4"
    assert Fitter(SECOND).go("projection").frame["link"] == ""


GESTURES = [
    {"do": "add-point", "at": [1.5, 5, 0]},
    {"do": "move-point", "handle": "row-2", "at": [1.5, 5, 0]},
    {"do": "move-b", "handle": "b", "at": [5, 5, 4]},
]
MEASURED = {
    "pasted": lambda: Fitter().paste(PASTE),
    "typed": lambda: Fitter().cell(1, 1, "6.25"),
    "typed after a drag": lambda: Fitter().do(GESTURES[2] | {"at": [1, 2, 2]}).cell(1, 1, "6.25"),
    "linked": lambda: Fitter(data="t,y;0,6.25;1,0;2,1"),
}


def can_be_touched(page):
    scenes = page.frame["scenes"]
    rings = [scenes[name]["handles"][0] for name in ("data", "space")]
    return [bool(scenes["data"]["click"]), *(not ring["guarded"] for ring in rings)]


@pytest.mark.parametrize("table", MEASURED)
def test_clicks_and_fingers_change_measurements_only_after_editing_is_switched_on(table):
    page = MEASURED[table]()
    data = page.state["data"]
    assert (any(can_be_touched(page)), page.do(GESTURES[0]).state["data"]) == (False, data)
    assert "Edit points" in page.text("plot")
    assert all(can_be_touched(page.set("_fitunlocked", "1")))
    assert page.do(GESTURES[0]).state["data"] != data
    assert not any(can_be_touched(page.paste(PASTE)))


def test_a_data_set_stays_free_to_drag_after_a_drag_and_a_reload():
    page = Fitter().do(GESTURES[1], GESTURES[2])
    page = page.reopen(page.frame["link"], entry=page.state)
    assert all(can_be_touched(page)) and "Edit points" not in page.text() and not listed(page)
    assert page.do({"do": "data-add-row"}, GESTURES[0]).result("rows-used") == "5"
