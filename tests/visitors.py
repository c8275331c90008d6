"""Visitors without a browser: real Streamlit sessions that check every answer against their own problem."""

import asyncio
import gzip
import random
import re
import sys
import time
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import Any
from urllib.parse import urlencode

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from lstsq.inputs import limits

if sys.platform == "win32":
    run_loop = asyncio.run
else:
    from uvloop import run as run_loop  # noqa: F401  The visitors take their processor time from the server's.

_unused_numbers = count(1)


class WrongAnswer(Exception):
    pass


def result(frame: dict[str, Any], name: str) -> str:
    found = re.search(f'data-result="{name}" data-value="([^"]*)"', frame["regions"]["results"] or "")
    return found[1] if found else ""


async def http(port: int, requests: Sequence[tuple[str, bytes]]) -> list[bytes]:
    """Send requests such as `("GET /", b"")` over one connection, as a browser does, and give the bodies."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 20)
    bodies = []
    try:
        for line, body in requests:
            writer.write(
                f"{line} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\n"
                f"Content-Length: {len(body)}\r\n\r\n".encode()
            )
            writer.write(body)
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            if not head.startswith(b"http/1.1 200"):
                raise WrongAnswer(f"{line}: {head[:40]!r}")
            bodies.append(await reader.readexactly(int(head.split(b"content-length:")[1].split()[0])))
    finally:
        writer.close()
    return bodies


class Session:
    """A visitor of any Streamlit app."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.sockets: list[ClientConnection] = []

    async def connect(self, path: str) -> ClientConnection:
        url = f"ws://127.0.0.1:{self.port}/{path}"
        self.sockets.append(await connect(url, proxy=None, max_size=None, ping_interval=None, open_timeout=60))
        return self.sockets[-1]

    async def rerun(self, request: BackMsg) -> dict[str, Any]:
        """The last element of each kind that a run of the script draws."""
        stream = self.sockets[0] if self.sockets else await self.connect("_stcore/stream")
        request.rerun_script.SetInParent()
        await stream.send(request.SerializeToString())
        elements = {}
        while not (message := ForwardMsg.FromString(await stream.recv(decode=False))).HasField("script_finished"):
            if kind := message.delta.new_element.WhichOneof("type"):
                elements[kind] = getattr(message.delta.new_element, kind)
        return elements

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class Visitor(Session):
    """Fits a line to b = (k, 0, 0), whose answer is x = (5k/6, -k/2), with a k that nobody has used before."""

    async def arrive(self) -> None:
        """As a browser does: the HTML page with the first frame, then Streamlit's session and the live socket."""
        k, request = next(_unused_numbers), BackMsg()
        request.rerun_script.query_string = query = urlencode({"A": "1,0;1,1;1,2", "b": f"{k},0,0"})
        [page] = await http(self.port, [(f"GET /?{query}", b"")])
        briefing = gzip.decompress(page).partition(b'type="application/json">')[2].partition(b"</script>")[0]
        self.frame = orjson.loads(briefing)["reply"]
        self._check(self.frame, [k, 0, 0])
        if orjson.loads((await self.rerun(request))["bidi_component"].bytes)["role"] != "page":
            raise WrongAnswer("the page's script did not run")
        self.live = await self.connect("lstsq/live")
        self.requests = count(1)

    async def send(self, ops: list[dict[str, Any]], page: str = "projection", **state: str) -> int:
        n = next(self.requests)
        request = {"n": n, "page": page, "state": state or self.frame["state"], "ops": ops}
        await self.live.send(orjson.dumps(request), text=True)
        return n

    async def receive(self) -> dict[str, Any]:
        reply: dict[str, Any] = orjson.loads(await self.live.recv(decode=False))
        if "regions" not in reply:
            raise WrongAnswer(reply)
        return reply

    async def edit(self, do: str = "cell", below: str = "") -> None:
        k = next(_unused_numbers)
        await self.send([{"do": do, "row": 0, "column": 2, "value": f"{k}{below}"}])
        self.frame = await self.receive()
        self._check(self.frame, [k, 0, 0])

    async def paste(self) -> None:
        await self.edit("paste", "\n0\n0")

    async def drag(self, seconds: float, in_flight: int = 6) -> float:
        """Drag b as the browser does, at up to 60 positions a second. Gives the solved frames a second."""
        handle = next(handle for handle in self.frame["scenes"]["space"]["handles"] if handle["name"] == "b")
        sent = answered = frames = 0
        gap = 0.015  # As in store.js, it grows while the server skips requests.

        async def watch() -> None:
            nonlocal answered, frames, gap
            while True:
                reply = await self.receive()
                if reply["regions"]["results"] is not None:  # A frame like the one before it does not count.
                    self._check(reply, [Fraction(text) for text in reply["state"]["b"].split(",")])
                    frames += 1
                gap = min(gap + 0.004, 0.032) if reply["n"] > answered + 1 else max(gap - 0.002, 0.015)
                answered = reply["n"]

        watching, start = asyncio.create_task(watch()), time.perf_counter()
        while (now := time.perf_counter()) < start + seconds:
            tick = int((now - start) * 60)
            if sent - answered < in_flight:
                at = [
                    entry + handle["step"][0] * (tick * (axis + 2) % 23 - 11) for axis, entry in enumerate(handle["at"])
                ]
                sent = await self.send([{"do": "move", "handle": "b", "at": at, "held": True}])
            await asyncio.sleep(max(gap, 1 / 60))
        if not watching.cancel():
            watching.result()
        return frames / (time.perf_counter() - start)

    @staticmethod
    def _check(frame: dict[str, Any], b: Sequence[Fraction | int]) -> None:
        x = f"{Fraction(5 * b[0] + 2 * b[1] - b[2], 6)},{Fraction(b[2] - b[0], 2)}"
        if result(frame, "x") != x:
            raise WrongAnswer(f"x is not {x}")


class BaselineVisitor(Session):
    """Sets b = (k, 1, 3) in the baseline's editor. With its A, the first entry of x is (8.5k + 5.5) / 18."""

    async def arrive(self) -> None:
        self.editor = (await self.rerun(BackMsg()))["dataframe"].id

    async def edit(self) -> None:
        k, request = next(_unused_numbers), BackMsg()
        change = {"edited_rows": {"0": {"b": k}}, "added_rows": [], "deleted_rows": []}
        request.rerun_script.widget_states.widgets.add(id=self.editor, string_value=orjson.dumps(change).decode())
        shown = (await self.rerun(request))["markdown"].body
        if abs(float(shown.split("(")[1].split(",")[0]) - (8.5 * k + 5.5) / 18) > 0.001:
            raise WrongAnswer(shown)


def worst_grid() -> dict[str, str]:
    """Every cell a fraction of the greatest length, with a denominator of its own."""
    chance, digits = random.Random(0), (limits.MAX_CELL_CHARACTERS - 1) // 2

    def cells(count: int) -> str:
        return ",".join(
            "/".join(str(chance.randrange(10**digits // 2, 10**digits)) for _ in "pq") for _ in range(count)
        )

    return {"A": ";".join(cells(limits.MAX_COLUMNS) for _ in range(limits.MAX_ROWS)), "b": cells(limits.MAX_ROWS)}
