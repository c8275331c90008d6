import json
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from lstsq.inputs.limits import MAX_MESSAGE_BYTES
from lstsq.inputs.requests import Request
from lstsq.views import frames
from lstsq.web.streamlit import live
from lstsq.web.streamlit.jobs import dispatch
from tests.web.clients import PATIENCE, ask, finish, open_socket, request, typed


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(PATIENCE)
    return closed.value.rcvd.code


@pytest.mark.parametrize("twelve", ["12", "12^1"], ids=["on the spot", "in a worker"])
def test_a_request_gets_its_frame(app, twelve):
    with open_socket(app, origin=app.url) as socket:
        reply = ask(socket, 7, typed(twelve))
    assert reply["n"] == 7
    assert 'data-result="x" data-value="10,-6"' in reply["regions"]["results"]


def test_an_unchanged_part_is_null_on_its_own_connection_only(app):
    with open_socket(app) as socket, open_socket(app) as other:
        first, second = ask(socket, 1), ask(socket, 2, typed(12))
        assert second["regions"]["header"] is None
        assert second["regions"]["results"] and second["scenes"]["space"]
        assert ask(other, 1) == first


def test_a_part_that_went_away_is_sent_in_full_when_it_returns():
    encoder = live.Encoder()
    replies = [{"charts": {"a": [1]}}, {"failed": True}, {"charts": {"a": [1]}}, {"charts": {}}, {"charts": {"a": [1]}}]
    sent = [json.loads(encoder.encode(reply)) for reply in replies]
    assert sent == [*replies[:2], {"charts": {"a": None}}, *replies[3:]]


def test_replies_keep_their_order_and_the_newest_request_is_always_answered(app):
    with open_socket(app) as socket:
        for n in range(1, 61):
            socket.send(request(n, typed(f"{n}^1" if n % 7 == 1 else n)))
        numbers = []
        while 60 not in numbers:
            reply = json.loads(socket.recv(PATIENCE))
            numbers.append(reply["n"])
    assert numbers == sorted(set(numbers))
    assert reply["state"]["b"] == "60,0,0"


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("", 1007),
        ("{", 1007),
        ("[]", 1007),
        ('{"n": "1"}', 1007),
        ('{"n": 1, "page": "projection", "state": {"A": 1}}', 1007),
        ("[" * 5000, 1007),
        (b"\x00", 1003),
        (request(state={"A": "1" * MAX_MESSAGE_BYTES}), 1009),
        ('"' + "가" * (MAX_MESSAGE_BYTES // 2) + '"', 1009),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_message_ends_only_its_own_connection(app, message, code):
    with open_socket(app) as bystander, open_socket(app) as socket:
        socket.send(message)
        assert close_code(socket) == code
        assert ask(bystander)["regions"]


def test_a_flood_is_cut_off(app):
    with open_socket(app) as socket:
        with suppress(ConnectionClosed):
            for _ in range(10 * live.MESSAGE_BURST):
                socket.send("ping")
        assert close_code(socket) == 1008


def test_the_allowance_admits_a_browser_for_ever_and_saves_no_more_than_a_burst(monkeypatch):
    now = 0.0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    allowance = live.Allowance(live.MESSAGES_PER_SECOND, live.MESSAGE_BURST)
    for _ in range(10_000):
        now += 0.015
        assert allowance.spend()
    assert sum(allowance.spend() for _ in range(1000)) == live.MESSAGE_BURST - 1


def test_a_ping_is_answered(app):
    with open_socket(app) as socket:
        socket.send("ping")
        assert socket.recv(PATIENCE) == "pong"


@pytest.mark.parametrize("path", ["/lstsq/live", "/_stcore/stream"])
@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "http://localhost", "null"])
def test_a_page_from_elsewhere_cannot_connect(app, path, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(app, path, origin=origin)


def test_an_unexpected_exception_is_logged_and_answered(monkeypatch, caplog):
    monkeypatch.setattr(frames, "answer", lambda *_: 1 / 0)
    failing = Request(3, "projection", {})
    asker = dispatch.Asker()
    assert asker.respond_now(failing) == finish(asker.respond(failing)) == {"n": 3, "failed": True}
    assert "ZeroDivisionError" in caplog.text


def test_after_a_frame_that_was_slower_than_foreseen_the_next_goes_to_a_worker(monkeypatch):
    asker, light = dispatch.Asker(), Request(1, "projection", {})
    monkeypatch.setattr(dispatch, "timed_answer", lambda _: ({"on the spot": True}, 2 * dispatch.LIGHT_SECONDS))
    try:
        asker.respond_now(Request(0, "projection", {"A": "2^3", "b": "1"}))  # Starts the worker.
        while "on the spot" not in asker.respond_now(light):  # Its first frames may be slow too.
            pass
        assert "regions" in asker.respond_now(light)
        assert "on the spot" in dispatch.Asker().respond_now(light)
    finally:
        dispatch.stop()
