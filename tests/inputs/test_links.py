from urllib.parse import parse_qsl, quote, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstsq import InputError
from lstsq.inputs import links
from lstsq.inputs.grid import Grid

CELL = st.text(st.sampled_from("01.,;~cs+&=%# /√한"), max_size=5)
GRIDS = st.integers(2, 4).flatmap(lambda width: st.lists(st.tuples(*[CELL] * width), min_size=1, max_size=4))


@given(GRIDS)
def test_any_typed_text_comes_back_from_its_link(cells):
    grid = Grid(tuple(cells))
    query = dict(parse_qsl(links.write_query(links.write_grid(grid)), keep_blank_values=True))
    assert links.read_grid(query["A"], query["b"]) == (grid, None)


@given(*[st.text(st.sampled_from("19,,;;~c-e^(/ "), max_size=120) | st.text()] * 2)
def test_any_link_gives_a_grid_or_an_input_error(A, b):
    try:
        grid, _ = links.read_grid(A, b)
    except InputError as error:
        assert error.key == "grid.too_large"
    else:
        problem, faults = grid.read()
        assert (problem is None) == bool(faults)


@pytest.mark.parametrize(
    ("A", "b", "cause"),
    [
        ("1,0;1;1,2", "6,0,0", "Row 2 of A has length 1"),
        ("1,0;1,1;1,2", "6,0", "3 in A but 2 in b"),
        ("1,0;1,1;1,2", "", "It gives no b"),
        ("1,0;1,1;1,2", "(1 sqrt(5))/2,0,0", "write %2B for a plus"),
    ],
)
def test_a_damaged_link_names_its_cause_and_keeps_its_cells(A, b, cause):
    grid, damage = links.read_grid(A, b)
    assert cause in str(damage)
    assert grid.A[2] == ["1", "2"]


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("basis=sin(t)+t", "sin(t)+t"),
        ("basis=1,t+t^2", "1,t+t^2"),
        ("basis=t%20+%20u", "t + u"),
        ("basis=t+1", "t+1"),
        ("data=t,y;0,1&basis=t+y", "t+y"),
        ("A=1%2B1,2&x=1+pi", "1+pi"),
        ("basis=1,%20sin%28t%29+t", "1, sin(t)+t"),
        ("basis=1%2C+sin%282pi+t%2F12%29", "1, sin(2pi t/12)"),
        ("basis=1,+sin(2pi+t/12)", "1, sin(2pi t/12)"),
        ("basis=sin(2pi+t)%2Bt", "sin(2pi t)+t"),
        ("basis=2+*+t", "2 * t"),
        ("data=t%2cy&basis=2pi+t", "2pi t"),
        ("x=1e+3", "1e+3"),
        ("guess=1+pi,1e+3", "1+pi,1e+3"),
        ("free=1+√2,0", "1+√2,0"),
        ("b=+1,+2,1+pi", "+1,+2,1+pi"),
        ("data=t,y;1+pi,2", "t,y;1+pi,2"),
        ("data=body+mass,at,group;1e+3,2020-01-01+12:00,A+", "body mass,at,group;1e+3,2020-01-01 12:00,A+"),
        ("predict=air+flow", "air flow"),
        ("kinds=zip+code,text", "zip code,text"),
    ],
)
def test_a_plus_is_read_as_its_writer_meant_it(query, value):
    values, unclear = links.read_query(query)
    assert (list(values.values())[-1], unclear) == (value, [])


@pytest.mark.parametrize(
    ("query", "key", "value"),
    [("basis=2pi+t", "basis", "2pi?t"), ("free=1+pi", "free", "1?pi"), ("basis=1,t%5E2+t", "basis", "1,t^2?t")],
)
def test_a_plus_that_could_be_a_product_is_marked(query, key, value):
    assert links.read_query(query) == ({key: value}, [key])


FORMULAS = st.lists(st.sampled_from(["t", "2pi", "sin(t)", "1e+3", " ", "+", ", ", "/", "^2", "한"])).map("".join)


@given(FORMULAS, st.sampled_from(["basis", "x", "data", "using"]))
def test_an_encoded_link_keeps_its_meaning(text, key):
    state = {"A": "1,0;0,1", key: text}
    for query in (links.write_query(state), urlencode(state), urlencode(state, quote_via=quote)):
        assert links.read_query(query) == (state, [])
