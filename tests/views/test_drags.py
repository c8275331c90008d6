"""A drag moves each number by round steps from what it was, and leaves the text of those that it does not move."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstsq.topics.examples import EXAMPLES
from lstsq.topics.tidy import stepped

AWKWARD = {"A": "1/3,0;sqrt(2),2.50;0.37,1", "b": "1/3,sqrt(2),6.37"}


def pull(page, name, by, scene="space"):
    """Drag a handle by a vector in its picture."""
    drawn = page.frame["scenes"][scene]
    (handle,) = [handle for handle in drawn["handles"] if handle["name"] == name]
    at, along = np.add(handle["at"], by).tolist(), drawn["camera"]["toward"] if "camera" in drawn else [0, 0, 1]
    return page.do({"do": handle["do"], "handle": name, "at": at, "along": along})


@given(st.fractions(-99, 99, max_denominator=1000), st.floats(-99, 99), st.sampled_from(["1/50", "1/10", "5"]))
def test_a_value_moves_by_whole_steps_to_within_half_a_step(value, target, step):
    step = Fraction(step)
    moved = stepped(value, target, step)
    assert moved != value
    moved = value if moved is None else moved
    assert ((moved - value) / step).denominator == 1
    assert abs(moved - target) <= step / 2 + 1e-9


@pytest.mark.parametrize("problem", [AWKWARD, dict(zip("Ab", EXAMPLES["life_four"], strict=True))])
@pytest.mark.parametrize("name", ["b", "column-1"])
def test_a_tiny_drag_changes_nothing(visitor, problem, name):
    page = visitor(**problem)
    pull(page, name, np.full(3, 0.002 * page.scene["radius"]))
    assert {key: page.state[key] for key in "Ab"} == problem


@pytest.mark.parametrize(
    ("name", "by", "key", "text"),
    [
        ("b", [0, 0, 1], "b", "1/3,sqrt(2),7.37"),
        ("b", [1, 0, 0], "b", "4/3,sqrt(2),6.37"),
        ("b", [0, 1, 0], "b", "1/3,2.414,6.37"),
        ("column-1", [0, 0, -1], "A", "1/3,0;sqrt(2),2.50;-0.63,1"),
        ("column-2", [1, 0, 0], "A", "1/3,1;sqrt(2),2.50;0.37,1"),
    ],
)
def test_only_the_entry_that_is_dragged_changes(visitor, name, by, key, text):
    page = pull(visitor(**AWKWARD), name, by)
    assert {key: page.state[key] for key in "Ab"} == AWKWARD | {key: text}


@pytest.mark.parametrize("example", ["plane", "line_fit", "four_rows", "groups", "life_four"])
def test_whole_numbers_stay_tidy_through_many_drags(visitor, example):
    page, chance = visitor().do({"do": "example", "name": example}), np.random.default_rng(0)
    for _ in range(12):
        before = page.state["b"]
        assert pull(page, "b", 0.15 * page.scene["radius"] * chance.choice([-1, 1], 3)).state["b"] != before
        assert all(len(text.partition(".")[2]) <= 2 and "/" not in text for text in page.state["b"].split(","))


def test_a_small_drag_of_large_numbers_makes_a_small_change(visitor):
    page = visitor().do({"do": "example", "name": "life_four"})
    assert pull(page, "b", [0, 0, 0.015 * page.scene["radius"]]).state["b"] != "66,74,78,72"
    assert np.abs(np.array(page.state["b"].split(","), int) - [66, 74, 78, 72]).max() == 1


def test_a_magnified_picture_drags_in_finer_steps(visitor):
    assert pull(visitor(cam="0,0,1,1,0,0,100"), "b", [0, 0, 0.01]).state["b"] == "2,0,7.01"


def test_own_x_keeps_the_entries_that_do_not_move(visitor):
    page = visitor(own="1", x="1/3,sqrt(2)")
    assert pull(page, "own", [0.002, 0, 0.001]).state["x"] == "1/3,sqrt(2)"
    assert pull(page, "own", [2, 0, 1]).state["x"] == "4/3,sqrt(2)"
    assert page.do({"do": "own-slide", "column": 0, "value": 0}).state["x"] == "0,sqrt(2)"


def test_own_x_leaves_the_best_x_for_round_numbers(visitor):
    page = visitor(A="2,0;-1,1;0,2", b="1,0,-1", own="1").do({"do": "own-best"})
    assert pull(page, "own", [0.4, -0.2, 0]).state["x"] == "0.54,-1/3"


def test_at_the_foot_own_x_stays_the_solution_that_it_is(visitor):
    A, b = EXAMPLES["dependent"]
    assert pull(visitor(A=A, b=b, own="1", x="5,-3,0"), "own", [0.01, 0.01, 0.01]).state["x"] == "5,-3,0"


@pytest.mark.parametrize(
    ("scene", "name", "by", "rows"),
    [
        ("space", "b", [0.001, 0.001, 0.001], "0.25,6.37;1,0.130;2,1.01"),
        ("space", "b", [1, 0, 0], "0.25,7.37;1,0.130;2,1.01"),
        ("data", "row-1", [0, -1, 0], "0.25,5.37;1,0.130;2,1.01"),
        ("data", "row-2", [0.2, 0.01, 0], "0.25,6.37;1.2,0.130;2,1.01"),
    ],
)
def test_measurements_keep_their_digits(visitor, scene, name, by, rows):
    page = visitor("fit-data", data="t,y;0.25,6.37;1,0.130;2,1.01")
    assert pull(page, name, by, scene).state["data"] == f"t,y;{rows}"


def test_my_line_keeps_the_coefficients_that_do_not_move(visitor):
    page = visitor("fit-data", mine="1", guess="4.137,-1/3")
    assert pull(page, "grip-1", [0, 0.001, 0], "data").state["guess"] == "4.137,-1/3"
    assert pull(page, "guess", [-1, 0, 0], "errors").state["guess"] == "3.137,-1/3"
