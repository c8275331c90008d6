from fractions import Fraction

import numpy as np
import pytest

from lstsq.topics.examples import EXAMPLES

MANY = {name: EXAMPLES[name] for name in ("dependent", "groups", "wide", "life_repeated", "zero")} | {
    "two_unknowns": ("1,2;2,4;2,4", "3,0,3"),
    "nullity_three": ("1,2,3,1;2,4,6,2", "1,5"),
    "zero_column_first": ("0,1;0,2", "1,1"),
    "b_perpendicular": ("1,1,2;0,0,0", "0,3"),
    "one_unknown": ("0;0", "1,2"),
    "zero_and_wide": ("0,0,0", "1"),
}


def numbers(text):
    return np.array([[Fraction(cell) for cell in row.split(",")] for row in text.split(";")])


def opened(visitor, A, b, **state):
    return visitor("all-solutions", A=A, b=b, **state)


def x_of(page):
    return numbers(page.result("x"))[0]


def marks(page, part):
    return [np.array(shape["points"]) for shape in page.frame["scenes"]["landscape"]["shapes"] if shape["part"] == part]


def slide(value, index=0, **more):
    return {"do": "free-slide", "index": index, "value": value, **more}


def swing(value, **more):
    return {"do": "swing", "value": value, **more}


def drag(at, **more):
    return {"do": "free-drag", "at": [*map(float, at), 0], **more}


def press(page, arrow):
    (handle,) = page.frame["scenes"]["landscape"]["handles"]
    return page.do(drag(np.array(handle["at"][:2]) + np.array(handle["step"]) * arrow))


@pytest.mark.parametrize("name", MANY)
def test_x_moves_while_the_projection_and_the_error_stay(visitor, name):
    page, (A, (b,)) = opened(visitor, *MANY[name]), map(numbers, MANY[name])
    still, seen = (page.result("projection"), page.result("squared-error")), {page.result("x")}
    assert x_of(page).astype(float) == pytest.approx(np.linalg.pinv(A.astype(float)) @ b.astype(float))
    for move in (slide(-20), slide(7, int(page.result("nullity")) - 1), drag([1e9, -2e9])):
        page.do(move)
        seen.add(page.result("x"))
        assert (page.result("projection"), page.result("squared-error")) == still
        assert list(A @ x_of(page)) == list(numbers(still[0])[0])
    assert len(seen) == 4


@pytest.mark.parametrize("name", ["dependent", "groups", "two_unknowns", "nullity_three", "wide"])
def test_the_space_of_x_is_drawn_true(visitor, name):
    page = opened(visitor, *MANY[name])
    least = np.linalg.norm(x_of(page).astype(float))
    page.do(slide(9))
    (line,), ((shortest,),), ((here,),) = (marks(page, part) for part in ("solutions", "shortest", "x"))
    along = line[1] - line[0]
    assert page.frame["scenes"]["landscape"]["equal"]
    assert (along @ shortest, (here - shortest) @ shortest) == pytest.approx((0, 0), abs=1e-9)
    assert np.linalg.norm([shortest, here], axis=1) == pytest.approx([least, np.linalg.norm(x_of(page).astype(float))])
    assert len(marks(page, "textbook")) == (name != "nullity_three")


@pytest.mark.parametrize("name", ["dependent", "wide", "groups"])
def test_the_steps_go_tip_to_tail_to_the_projection(visitor, name):
    page = opened(visitor, *MANY[name], free="1/2")
    steps = np.array([shape["points"] for shape in page.scene["shapes"] if shape["part"].startswith("step-")])
    assert [*steps[:, 0].ravel(), *page.shapes("projection")[0]["points"][1]] == pytest.approx(
        [0, 0, 0, *steps[:, 1].ravel()]
    )
    true = np.linalg.norm((numbers(MANY[name][0]) * x_of(page)).astype(float), axis=0)
    is_true = np.allclose(np.linalg.norm(steps[:, 1] - steps[:, 0], axis=1), true)
    assert is_true != ("shadows" in page.text("b-space"))


def test_steps_along_one_line_are_moved_apart_and_say_so(visitor):
    page = opened(visitor, *MANY["two_unknowns"], free="2")
    first, second = (np.array(page.shapes(f"step-{j}")[0]["points"]) for j in (1, 2))
    assert np.linalg.norm([first[1] - first[0], second[1] - second[0]], axis=1) == pytest.approx([9, 12])
    assert np.linalg.norm(second[0] - first[1]) > 0.05 * page.scene["radius"]
    assert "drawn beside" in page.text("b-space")


def test_buttons_drags_and_keys_reach_the_two_marked_solutions(visitor):
    page = opened(visitor, *EXAMPLES["dependent"])
    assert page.result("x") == "19/6,2/3,11/6"
    assert page.do({"do": "free-jump", "to": "textbook"}).result("x") == "5,-3,0"
    assert page.frame["link"].endswith("&free=0")
    assert page.do(drag(marks(page, "shortest")[0][0] + [0.1, 2])).result("x") == "19/6,2/3,11/6"
    assert "free" not in page.frame["link"]
    assert press(page, [1, 0]).result("x") != "19/6,2/3,11/6"
    assert press(page, [-1, 0]).result("x") == "19/6,2/3,11/6"
    assert page.do(drag(marks(page, "textbook")[0][0] + [0.1, 0])).result("x") == "5,-3,0"


def test_x_does_not_jump_across_while_the_slice_turns(visitor):
    page = opened(visitor, *MANY["nullity_three"]).do(slide(-10, 1))
    places = [marks(page.do(slide(notch, held=True)), "x")[0][0, 0] for notch in range(-25, 26)]
    assert np.abs(np.diff(places)).max() < 0.1 * np.abs(places).max()


def test_the_swing_flattens_the_bowl_in_a_window_that_holds_still(visitor):
    page = visitor("all-solutions")
    axes = page.frame["scenes"]["landscape"]["axes"]
    for position, x, determinant in [(0, "2,1", "24"), (50, "1,2", "6"), (99, "-97,100", "3/1250")]:
        page.do(swing(position))
        assert [page.result(name) for name in ("x", "determinant", "projection")] == [x, determinant, "4,2,3"]
        assert page.frame["scenes"]["landscape"]["axes"] == axes
        assert bool(marks(page, "runaway")) == (position == 99)
    page.do(swing(100))
    assert [page.result(name) for name in ("x", "projection", "squared-error")] == [
        "11/10,11/10",
        "22/5,0,11/5",
        "144/5",
    ]
    assert page.frame["scenes"]["landscape"]["axes"] == axes
    assert page.frame["link"] == "swing=100"


def test_a_swing_speaks_only_of_the_weight_that_grows(visitor):
    page = opened(visitor, "1,0;1,1;1,2", "6,7,8", swing="50")
    assert page.result("x") == "5,2"  # from (6, 1), so that x̂ as a whole is shorter
    assert "its weight must be 2 times what it was" in page.text("verdict")


def test_columns_that_floats_can_barely_tell_apart_keep_their_foot_until_the_end(visitor):
    pages = [opened(visitor, "pi,pi;pi,pi+1e-13;0,0", "1,2,3", swing=position) for position in ("0", "50", "99")]
    assert len({(page.result("projection"), page.result("squared-error"), page.result("rank")) for page in pages}) == 1


@pytest.mark.parametrize(
    "A", ["2,0;0,2;1,1", "1;2;3", "sqrt(2),-9;pi,0;1,1", "1/3,7;123456789/987654321,1;1,0", "1,0,5;0,1,9;0,0,1"]
)
def test_the_swung_column_is_still_dependent_once_it_is_in_the_grid(visitor, A):
    page = opened(visitor, A, "1,2,4", swing="100").do(slide(5))
    shown = page.text("readouts")
    page.do({"do": "swing-keep"})
    assert page.state["A"] != A and "swing" not in page.state
    assert (page.result("nullity"), page.text("readouts")) == ("1", shown)


def test_a_new_matrix_is_shown_as_typed_and_a_new_b_keeps_the_choice(visitor):
    page = visitor("all-solutions", swing="100", free="2")
    assert page.type(0, 2, "4").result("x") == "1,2"
    assert page.type(0, 0, "oops").result("x") == "1,2"
    assert page.type(0, 0, "3").result("nullity") == "0"
    assert visitor("all-solutions", swing="100").do({"do": "example", "name": "plane"}).result("nullity") == "0"


def test_the_window_follows_a_drag_of_b(visitor):
    page = opened(visitor, *MANY["two_unknowns"])
    page.do({"do": "move", "handle": "b", "at": [30, 30, 30], "held": True})
    assert marks(page, "shortest")


def test_the_four_subspaces(visitor):
    page = opened(visitor, *EXAMPLES["groups"])
    assert [page.result(name) for name in ("row-space", "nullity", "rank", "left-nullity")] == ["3", "1", "3", "3"]


def test_rounded_numbers_are_marked_and_noise_is_not_shown(visitor):
    page = opened(visitor, "sqrt(2),2;sqrt(2),2", "2,2", free="1")
    assert "x ≈ (0, 1)" in page.text("readouts")
    assert "=" not in page.text("readouts")
    assert "a2 ≈ 1.4142a1" in page.text("details")


@pytest.mark.parametrize("free", ["oops", "1/0,,,", ",,,,7", "<b>"])
def test_a_free_variable_that_is_no_number_gives_the_shortest_solution(visitor, free):
    assert opened(visitor, *EXAMPLES["dependent"], free=free).result("x") == "19/6,2/3,11/6"


def test_the_surface_is_level_along_the_solutions_and_nowhere_lower(visitor):
    page = opened(visitor, *MANY["two_unknowns"], surface="1")
    traces = {trace["name"]: trace for trace in page.frame["charts"]["landscape"]["data"]}
    (floor,) = set(traces["solutions"]["z"])
    assert traces["x"]["z"] == [floor]
    assert floor == pytest.approx(np.min(traces["landscape"]["z"]), abs=1e-3)
    assert floor < 0.5


def test_a_contour_is_labelled_with_the_error_on_it(visitor):
    page, (A, (b,)) = visitor("all-solutions"), map(numbers, EXAMPLES["plane"])
    labels = [shape for shape in page.frame["scenes"]["landscape"]["shapes"] if shape["part"] == "level"]
    assert len(labels) >= 2
    for label in labels:
        assert float(label["words"]) == pytest.approx(sum((b - A @ label["points"][0]) ** 2), rel=1e-4)
