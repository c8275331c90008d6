from urllib.parse import parse_qsl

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
    query = dict(parse_qsl(links.write_query(links.write_grid(grid), "Ab"), keep_blank_values=True))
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
