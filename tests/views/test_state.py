"""The declared state: its keys, its operations, and what comes back from a link or an entry of the history."""

import json
import re
import subprocess
import sys
from html import unescape
from urllib.parse import parse_qsl

import pytest

from lstsq.inputs.requests import read_request
from lstsq.views import frames
from lstsq.views.engine import keys, pages
from lstsq.views.engine.context import Context
from tests.views.test_every_page import controls, views

LINE = {"A": "1,0;1,1;1,2", "b": "6,0,0"}
AIM = "0,0,1,0.6,0,0.8,2"


def link(page):
    return dict(parse_qsl(page.frame["link"]))


def every_key():
    return {*keys.CLIENT, *(key for name in pages.NAMES for key in pages.view(name).keys)}


def test_no_two_keys_share_a_name():
    names = [key.name for key in every_key()]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("trait", "known"), [("kept", keys.KEPT), ("passing", keys.PASSING), ("of_problem", keys.OF_PROBLEM)]
)
def test_a_key_that_other_pages_act_on_is_known_without_loading_its_own(trait, known):
    assert {key for key in every_key() if getattr(key, trait)} == set(known)


def test_the_first_picture_loads_no_other_page():
    program = (
        "import sys; from lstsq.views import frames; from lstsq.inputs.requests import Request;"
        "frames.answer(Request(0, 'projection', {}));"
        "print(*{name.split('.')[3] for name in sys.modules if name.startswith('lstsq.views.screens.')})"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "projection\n"


def busy_pages(visitor, name):
    """The page in each of its views, with its dialog and its rarer panels open."""
    for problem in ({}, {"A": "1,2;1,2;1,2", "b": "1,2,4", "view": "present"}, {"swing": "100", "_erasing": "share"}):
        page = visitor(name, _share="1", _fitreading="1", _fitpasting="1", **problem)
        if name == "fit-data" and problem:
            page.send_file(b"x,y\n1,3\n2,5\n3,1O\n4,9") if "swing" in problem else page.send_file(b"x,y\n1,3\n2,5")
        yield page
        for op in views(page):
            yield page.do(op)


@pytest.mark.parametrize("name", pages.NAMES)
def test_a_page_names_only_its_own_operations_keys_and_regions(visitor, name):
    view = pages.view(name)
    declared = {key.name for key in view.keys}
    arranged = {region for column in view.layout.values() for region in column}
    for page in busy_pages(visitor, name):
        ops = [op for _, op in controls(page)]
        ops += [json.loads(unescape(text)) for text in re.findall(r'data-close="([^"]*)"', page.html)]
        for scene in page.frame["scenes"].values():
            ops += [{"do": do} for handle in scene["handles"] for do in (handle["do"], handle.get("remove")) if do]
            ops += [{"do": scene["click"]}] if scene.get("click") else []
            ops += [{"do": "set", "key": scene["cameraKey"]}] if scene.get("cameraKey") else []
        assert {op["do"] for op in ops} <= set(frames.actions(view))
        assert {op["key"] for op in ops if op["do"] == "set"} <= declared
        assert set(page.state) <= {key.name for key in every_key()}
        assert set(page.frame["regions"]) - {"header", "heading", "notices", "dialog"} <= arranged


@pytest.mark.parametrize("op", [{"do": "data-add-row"}, {"do": "set", "key": "squares", "value": "1"}])
def test_an_unknown_operation_or_key_changes_nothing_and_is_reported(visitor, op):
    page = visitor()
    before = page.state
    with pytest.raises(AssertionError):
        page.do(op)
    assert (page.state, "does not know that control" in page.text("notices")) == (before, True)


def test_rendering_cannot_change_the_state_and_does_not_see_what_it_remembers():
    ctx = Context("projection", LINE)
    ctx.freeze()
    for change in (lambda: ctx.set(keys.X, "1"), lambda: ctx.reset(keys.X), lambda: ctx.open_problem("1", "1")):
        with pytest.raises(RuntimeError):
            change()
    ctx.remember(keys.SPACE.stage, (1.5,))
    assert (ctx.state, ctx.next_state) == (LINE, LINE | {"_stage": "1.5"})


@pytest.mark.parametrize("name", pages.NAMES)
def test_a_frame_without_an_operation_leaves_the_state_and_the_pictures_as_they_are(visitor, name):
    page = visitor(name, _origin="http://example.org/", _upload="token")
    before = page.frame
    assert page.do().frame == before
    assert not {key.name for key in keys.CLIENT} & set(page.state)


def test_each_operation_of_a_request_is_an_undo_step(visitor):
    typing = [{"do": "cell", "row": 0, "column": 2, "value": str(value)} for value in range(25)]
    steps = visitor(**LINE).do(*typing).frame["steps"]
    assert steps == [None] * 4 + [LINE | {"b": f"{value},0,0"} for value in range(4, 24)]


def test_a_camera_is_in_the_address_of_its_own_picture_only(visitor):
    page = visitor(**LINE).go("fit-data").set("fitcam", AIM)
    assert link(page) == {"fitcam": AIM}
    assert link(page.go("projection")) == LINE
    page.do({"do": "example", "name": "line"})
    assert link(page.go("fit-data")) == {"fitcam": AIM}
    page.go("projection").set("cam", AIM).go("fit-data").do({"do": "camera", "preset": "reset"})
    assert (link(page), link(page.go("projection"))["cam"]) == ({}, AIM)


def test_the_lesson_lets_a_flat_picture_be_zoomed(visitor):
    assert visitor("lesson", A="1;2", b="3,1").set("flatcam", AIM).scene["camera"]["zoom"] == 2


@pytest.mark.parametrize("problem", [LINE, {"A": "1,0;1,1;1,2;1,5;3,1", "b": "6,0,0,1,2"}])
def test_a_typed_problem_comes_back_from_the_same_angle(visitor, problem):
    page = visitor(**problem).type(0, 2, "-9").type(1, 0, "-4")

    def sight(shown):
        camera = shown.scene["camera"]
        return [*camera["up"], *camera["toward"], shown.scene["radius"], *shown.shapes("b")[0]["points"][-1]]

    assert sight(page.reopen(page.frame["link"])) != pytest.approx(sight(page), abs=0.01)
    assert sight(page.reopen(page.frame["link"], entry=page.state)) == pytest.approx(sight(page), abs=1e-9)


def test_an_entry_brings_back_its_own_problem_but_no_dialog_and_no_old_work(visitor):
    page = visitor().type(0, 0, "7").set("_share", "1")
    entry, x = page.state, page.result("x")
    page.set("_share", "").type(0, 0, "8").go("practice").do({"do": "practice-hint"})
    kept, page.page = page.frame["kept"], "projection"
    page.do({"do": "recall", "kept": kept, "entry": entry | {"_practice": '{"line 1":{"x":"1"}}'}, "query": "A=1&b=1"})
    assert (page.result("x"), page.text("dialog"), page.frame["kept"]) == (x, "", kept)


def test_a_recall_without_an_address_takes_in_only_what_is_kept(visitor):
    page = visitor(**LINE).do({"do": "recall", "kept": {"_mytheme": "dark", "A": "1"}})
    assert (page.frame["look"]["theme"], link(page)) == ("dark", LINE)


def test_the_problem_changes_only_with_the_solution(visitor):
    page = visitor(**LINE)
    assert page.set("cam", AIM).type(0, 0, "oops").frame["problem"] == LINE
    assert frames.solution_of("projection", LINE).x == pytest.approx([5, -3])
    assert frames.solution_of("projection", visitor(A="oops", b="1").frame["problem"]) is None


@pytest.mark.parametrize("state", [{}, {"dataset": "parabola"}, {"data": "t,y;1,2;2,5", "intercept": "0"}])
def test_the_solution_of_a_fit_is_the_one_on_the_screen(visitor, state):
    page = visitor("fit-data", **state)
    for shown in (page.frame, page.do({"do": "data-cell", "row": 1, "column": 1, "value": "oops"}).frame):
        assert ",".join(map(str, frames.solution_of("fit-data", shown["problem"]).exact.x)) == page.result("x")
    assert frames.solution_of("fit-data", page.send_file(b"x,y\n1,2\n2,4").frame["problem"]) is None


def test_the_solution_of_a_practice_problem(visitor):
    page = visitor("practice", level="plane", seed="4").do({"do": "practice-solution", "open": "1"})
    assert ",".join(map(str, frames.solution_of("practice", page.frame["problem"]).exact.x)) == page.result("x")


@pytest.mark.parametrize(
    ("name", "state", "op", "heavy"),
    [
        ("projection", {}, {"do": "recall", "kept": {}, "entry": {"A": "9^99", "b": "1"}}, True),
        ("projection", {"_practice": "x" * 9000}, {"do": "add-row"}, False),
        ("fit-data", {}, {"do": "recall", "kept": {"_tables": '{"1":{"degree":"90"}}'}}, True),
        ("fit-data", {}, {"do": "recall", "kept": {"_tables": '{"1":{"degree":"2"}}'}}, False),
    ],
)
def test_what_is_recalled_counts_toward_a_slow_frame_where_it_is_used(name, state, op, heavy):
    assert frames.is_heavy(read_request({"n": 1, "page": name, "state": state, "ops": [op]})) == heavy


OFFER = "Use the last column as"
LAST_IS_B = {"do": "last-is-b"}


def pasted(visitor, text):
    return visitor(**LINE).do({"do": "paste", "row": 0, "column": 0, "value": text})


@pytest.mark.parametrize(
    ("edit", "stays"),
    [
        ({"do": "remove-row", "index": 0}, True),
        ({"do": "add-row"}, True),
        ({"do": "cell", "row": 0, "column": 2, "value": "5"}, True),
        ({"do": "remove-column", "index": 0}, True),
        ({"do": "paste", "row": 1, "column": 1, "value": "4\n5"}, True),
        ({"do": "remove-column", "index": -1}, False),
        ({"do": "add-column"}, False),
        ({"do": "cell", "row": 0, "column": 3, "value": "5"}, False),
        ({"do": "paste", "row": 0, "column": 3, "value": "4\n5"}, False),
        ({"do": "example", "name": "line"}, False),
    ],
)
def test_the_last_column_is_offered_as_b_while_that_makes_sense(visitor, edit, stays):
    assert (OFFER in pasted(visitor, "0\t0\t0\n1\t0\t6\n1\t1\t0\n1\t2\t0").do(edit).text("grid")) == stays


def test_the_last_column_becomes_b_once_even_where_the_paste_kept_the_shape(visitor):
    assert OFFER in pasted(visitor, "1\t2\n3\t4\n5\t6").text("grid")
    page = pasted(visitor, "1\t0\t7\n1\t1\t8\n1\t2\t9")
    before = {name: page.state[name] for name in page.frame["undoable"]}
    assert link(page.do(LAST_IS_B, LAST_IS_B).do(LAST_IS_B)) == LINE | {"b": "7,8,9"}
    assert OFFER not in page.text()
    assert OFFER in page.do({"do": "restore", "values": before}).text("grid")
