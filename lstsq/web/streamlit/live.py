"""The live socket: requests in, frames out, with no Streamlit rerun between them."""

import asyncio
from contextlib import suppress

import orjson
from starlette import status
from starlette.exceptions import WebSocketException
from starlette.websockets import WebSocket, WebSocketDisconnect

from lstsq.core.errors import InputError
from lstsq.inputs.limits import MAX_MESSAGE_BYTES
from lstsq.inputs.requests import Request, read_request
from lstsq.web.streamlit.jobs import dispatch
from lstsq.web.streamlit.jobs.allowance import Allowance
from lstsq.web.streamlit.jobs.answering import Reply
from lstsq.web.streamlit.opening import to_json

# Twice what a browser sends in a drag. The burst is for messages that a stalled network delivers together.
MESSAGES_PER_SECOND = 120
MESSAGE_BURST = 240
PAINTED_GROUPS = ("regions", "scenes", "charts")


class Encoder:
    """Writes one connection's replies, with null for each part that is as it was in the frame before."""

    def __init__(self) -> None:
        self._sent: dict[tuple[str, str], int] = {}

    def encode(self, reply: Reply) -> str:
        groups = [group for group in PAINTED_GROUPS if group in reply]
        parts = {(group, name): to_json(part) for group in groups for name, part in reply[group].items()}
        changes: dict[str, dict[str, orjson.Fragment | None]] = {group: {} for group in groups}
        for (group, name), part in parts.items():
            changes[group][name] = None if self._sent.get((group, name)) == hash(part) else orjson.Fragment(part)
        text = to_json(reply | changes).decode()
        if groups:
            self._sent = {key: hash(part) for key, part in parts.items()}
        return text


async def live(socket: WebSocket) -> None:
    await socket.accept()
    # Each request repeats every edit not yet confirmed, so only the newest that waits needs an answer.
    newest: asyncio.Queue[Request] = asyncio.Queue(maxsize=1)
    asker = dispatch.Asker()
    # A process that started now would take a core from this visitor's first picture.
    asyncio.get_running_loop().call_later(1, asker.keep_worker_ready)
    answering = asyncio.create_task(_answer(socket, newest, asker))
    allowance = Allowance(MESSAGES_PER_SECOND, MESSAGE_BURST)
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if not allowance.spend():
                raise WebSocketException(status.WS_1008_POLICY_VIOLATION, "Too many messages")
            if message.get("text") == "ping":  # Tells a browser that a long silence is work, not a dead network.
                await socket.send_text("pong")
                asker.keep_worker_ready()
                continue
            request = _read(message.get("text"))
            if newest.full():
                newest.get_nowait()
            newest.put_nowait(request)
    except WebSocketDisconnect:
        pass
    finally:
        answering.cancel()


def _read(text: str | None) -> Request:
    if text is None:
        raise WebSocketException(status.WS_1003_UNSUPPORTED_DATA, "Text only")
    data = text.encode()
    if len(data) > MAX_MESSAGE_BYTES:
        raise WebSocketException(status.WS_1009_MESSAGE_TOO_BIG, "Message too large")
    try:
        return read_request(orjson.loads(data))
    except (orjson.JSONDecodeError, InputError):
        raise WebSocketException(status.WS_1007_INVALID_FRAME_PAYLOAD_DATA, "Malformed request") from None


async def _answer(socket: WebSocket, newest: asyncio.Queue[Request], asker: dispatch.Asker) -> None:
    encoder = Encoder()
    # Starlette raises RuntimeError for a send on a socket that has just closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            request = await newest.get()
            reply = await asker.respond(request)
            try:
                text = encoder.encode(reply)
            except orjson.JSONEncodeError:
                text = encoder.encode(dispatch.failure(request))
            await socket.send_text(text)
            asker.keep_worker_ready()
