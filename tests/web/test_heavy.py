"""However a costly problem arrives, it is seen to be costly before any work is done on it."""

import pytest

from lstsq.inputs.requests import read_request
from lstsq.views import frames
from lstsq.views.engine import pages
from tests.visitors import worst_grid

LINE = {"A": "1,0;1,1;1,2", "b": "6,0,0"}
COSTLY = {
    "long fractions": worst_grid(),
    "many cells": {"A": ";".join([",".join("1" * 12)] * 40), "b": ",".join("1" * 40)},
    "exponents": {"A": "1e300,1e-300;1,1", "b": "1,1"},
    "powers": {"A": "9^300,1;1,1", "b": "1,1"},
    "raised digits": {"A": "9³⁰⁰,1;1,1", "b": "1,1"},
}
WAYS = {
    "a link": lambda problem: (problem, []),
    "the last good problem": lambda problem: ({"A": "x", "b": "1", "_A": problem["A"], "_b": problem["b"]}, []),
    "undo": lambda problem: (LINE, [{"do": "restore", "values": problem}]),
    "another page": lambda problem: (LINE, [{"do": "open", **problem}]),
    "a setting": lambda problem: (LINE, [{"do": "set", "key": key, "value": text} for key, text in problem.items()]),
    "a paste": lambda problem: (LINE, [{"do": "paste", "row": 0, "column": 0, "value": problem["A"]}]),
}


def is_heavy(page, state, ops=()):
    return frames.is_heavy(read_request({"n": 1, "page": page, "state": state, "ops": list(ops)}))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("problem", COSTLY)
def test_a_costly_problem_is_heavy_on_every_page_that_solves_it(problem, way):
    solving = [page for page in pages.NAMES if pages.view(page).uses_grid]
    assert [page for page in solving if is_heavy(page, *WAYS[way](COSTLY[problem]))] == solving


@pytest.mark.parametrize("page", pages.NAMES)
def test_a_textbook_problem_is_light_and_a_long_state_is_not(page):
    assert not is_heavy(page, frames.answer(read_request({"n": 0, "page": page, "state": LINE}))["state"])
    assert is_heavy(page, LINE | {"step": "1" * 10_000})
