"""Whatever a browser sends is read as a request or refused with an `InputError`, and a request always gets a frame."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq.core.errors import InputError
from lstsq.inputs.requests import MAX_KEYS, MAX_OPS, Op, read_request
from lstsq.views import frames
from lstsq.views.engine import pages
from lstsq.views.parts import grid
from lstsq.web.streamlit.live import Encoder

SEEDED = settings(derandomize=True, deadline=None, database=None)
TEXT = st.text(st.characters(exclude_categories=()), max_size=8) | st.sampled_from(["0", "1", "-1", "²", "b", "1,2;3"])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just(10**400)
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner), max_leaves=4)
FIELDS = ("value", "values", "key", "row", "column", "index", "name", "handle", "at", "along", "held", "by", "A", "b")
GOOD = {"n": 1, "page": "projection", "state": {"A": "1"}, "ops": [{"do": "set"}]}


@SEEDED
@given(JSON | st.builds(lambda key, value: GOOD | {key: value}, st.sampled_from(list(GOOD)), JSON))
def test_any_message_is_a_request_or_is_refused(message):
    with suppress(InputError):
        request = read_request(message)
        assert type(request.n) is int
        assert all(text.encode().decode() == text for text in [request.page, *request.state, *request.state.values()])


@SEEDED
@given(JSON | st.lists(SCALARS, min_size=3, max_size=3))
def test_any_field_is_what_was_asked_for_or_is_refused(value):
    op = Op("any", {"field": value})
    with suppress(InputError):
        assert op.integer("field", -1, 5) in range(-1, 6)
    with suppress(InputError):
        assert [abs(entry) < 1e308 for entry in op.point("field")] == [True] * 3
    with suppress(InputError):
        assert isinstance(op.text("field").encode(), bytes)
    with suppress(InputError):
        assert all(isinstance(entry, str) for entry in op.texts("field").values())


@pytest.mark.parametrize("page", pages.NAMES)
@settings(SEEDED, max_examples=40)
@given(data=st.data())
def test_any_request_gets_a_frame_whose_state_can_be_sent_back(page, data):
    view = pages.view(page)
    names = st.sampled_from(["set", "restore", *grid.ACTIONS, *view.actions])
    ops = st.lists(st.fixed_dictionaries({"do": names}, optional=dict.fromkeys(FIELDS, TEXT | JSON)), max_size=2)
    state = st.dictionaries(st.sampled_from(["A", "b", *(key.name for key in view.keys)]), TEXT, max_size=3)
    request = read_request({"n": 5, "page": page, "state": data.draw(state), "ops": data.draw(ops)})
    assert frames.is_heavy(request) in (True, False)
    frame = json.loads(Encoder().encode(frames.answer(request)))
    assert read_request(frame).page == page


@pytest.mark.parametrize(
    ("name", "most", "make"),
    [("ops", MAX_OPS, lambda n: [{"do": "set"}] * n), ("state", MAX_KEYS, lambda n: {str(k): "" for k in range(n)})],
)
def test_the_limits_are_exact(name, most, make):
    assert len(getattr(read_request(GOOD | {name: make(most)}), name)) == most
    with pytest.raises(InputError):
        read_request(GOOD | {name: make(most + 1)})
