"""A whole class against one process on loopback. `python -m benchmarks.load [part ...]` runs some parts only.

The visitors share the machine with the server, so every figure includes their own cost.
"""

import asyncio
import io
import random
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, contextmanager
from fractions import Fraction
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import orjson
import psutil

from benchmarks.explorer import serve_baseline
from benchmarks.report import Row, show
from lstsq.inputs.tables.limits import MAX_ROWS as MAX_TABLE_ROWS
from lstsq.views.engine import pages
from lstsq.web.streamlit.server import allow_many_sockets
from tests import harness
from tests.visitors import BaselineVisitor, Visitor, WrongAnswer, http, result, run_loop, worst_grid

CLASS = 300
ARRIVAL_SECONDS = 15
EDIT_GAP_SECONDS = 5
DRAGGERS = 30
SOAK_EDITS = 50_000
PATIENCE_SECONDS = 20
MB = 1e6

AnyVisitor = Visitor | BaselineVisitor


def p95(seconds: Sequence[float]) -> float:
    return float(np.percentile(seconds, 95, method="higher"))


async def timed(delay: float, work: Callable[[], Awaitable[object]]) -> float:
    """Seconds from when the work was due, so that a late start counts too."""
    due = time.perf_counter() + delay
    await asyncio.sleep(delay)
    await work()
    return time.perf_counter() - due


@contextmanager
def warm_server() -> Iterator[harness.Server]:
    """As in a lecture: the app has been up for a moment, and the lecturer has it open."""
    with harness.serve() as server:
        time.sleep(8)
        yield server


@asynccontextmanager
async def seated(port: int, size: int, kind: Callable[[int], Any] = Visitor) -> AsyncIterator[list[Any]]:
    visitors = [kind(port) for _ in range(size)]
    try:
        for start in range(0, size, 10):
            await asyncio.gather(*(visitor.arrive() for visitor in visitors[start : start + 10]))
        yield visitors
    finally:
        await asyncio.gather(*(visitor.leave() for visitor in visitors))


async def edit_times(visitors: Sequence[AnyVisitor], rounds: int) -> list[float]:
    """Each edits once in every gap, at a moment of their own."""
    start, chance = time.perf_counter(), random.Random(0)

    async def keep_editing(visitor: AnyVisitor, first: float) -> list[float]:
        moments = [start + first + turn * EDIT_GAP_SECONDS for turn in range(rounds)]
        return [await timed(moment - time.perf_counter(), visitor.edit) for moment in moments]

    editing = asyncio.gather(*(keep_editing(visitor, chance.uniform(0, EDIT_GAP_SECONDS)) for visitor in visitors))
    times = await asyncio.wait_for(editing, rounds * EDIT_GAP_SECONDS + PATIENCE_SECONDS)
    return [seconds for own in times for seconds in own]


def first_files(url: str) -> list[str]:
    """What a real browser with an empty cache fetches. Streamlit's scripts, the larger part, follow the picture."""
    with harness.chromium() as browser:
        page, paths = browser.new_page(), []
        page.on("response", lambda got: got.url.startswith(url) and paths.append(urlsplit(got.url).path))
        harness.open_page(page, url).wait_for_selector(".stBidiComponent [data-ready]", state="attached")
        page.wait_for_timeout(1000)
        return paths


def arrival() -> list[Row]:
    async def arrive(visitor: Visitor) -> None:
        await asyncio.gather(
            *(http(visitor.port, files[1 + lane :: 6]) for lane in range(6))
        )  # A browser's connections.
        await visitor.arrive()

    async def measure(port: int) -> tuple[int, list[float], list[float]]:
        size, chance = sum(map(len, await http(port, files))), random.Random(0)
        visitors = [Visitor(port) for _ in range(CLASS)]
        waits = [timed(chance.uniform(0, ARRIVAL_SECONDS), lambda v=visitor: arrive(v)) for visitor in visitors]
        first = await asyncio.wait_for(asyncio.gather(*waits), ARRIVAL_SECONDS + 3 * PATIENCE_SECONDS)
        edits = await edit_times(visitors, rounds=4)
        await asyncio.gather(*(visitor.leave() for visitor in visitors))
        return size, first, edits

    with warm_server() as server:
        files = [(f"GET {path}", b"") for path in first_files(server.url)]
        size, first, edits = run_loop(measure(server.port))
    return [
        Row("static files of a first visit", f"{len(files)} files, {size / MB:.2f} MB", "", "", True),
        at_most(f"{CLASS} arrive in {ARRIVAL_SECONDS} s: static files and first result, p95", p95(first), 1),
        at_most(f"{CLASS} edit every {EDIT_GAP_SECONDS} s, p95", p95(edits), 0.15),
    ]


def at_most(work: str, seconds: float, target: float) -> Row:
    return Row(work, f"{seconds * 1000:,.0f} ms", "", f"{target * 1000:,.0f} ms", seconds <= target)


def dragging() -> list[Row]:
    async def measure(port: int) -> list[float]:
        async with seated(port, DRAGGERS) as visitors:
            return await asyncio.gather(*(visitor.drag(10) for visitor in visitors))

    with warm_server() as server:
        slowest = min(run_loop(measure(server.port)))
    return [Row(f"{DRAGGERS} drag at once, the slowest", f"{slowest:.0f} solved frames/s", "", "25", slowest >= 25)]


def largest_table() -> bytes:
    """As many rows as are allowed, and nearly as many bytes. The last column is 2 + 3 times the first."""
    rows, block = io.BytesIO(), np.random.default_rng(0).uniform(1, 2, size=(20_000, 11)).round(6)
    np.savetxt(rows, np.column_stack([block[:, :-1], 2 + 3 * block[:, 0]]), fmt="%.6f", delimiter=",")
    return b"x,a,b,c,d,e,f,g,h,i,y\n" + rows.getvalue() * (MAX_TABLE_ROWS // len(block))


def heaviest() -> list[Row]:
    table, grid = largest_table(), worst_grid()

    async def solve_grid(visitor: Visitor) -> None:
        for page in pages.NAMES:
            await visitor.send([], page, **grid)
            await visitor.receive()

    async def fit_table(visitor: Visitor) -> None:
        [body] = await http(visitor.port, [("POST /lstsq/upload?name=table.csv", table)])
        await visitor.send([], "fit-data", _upload=orjson.loads(body)["token"], _file="file-a", _attached="file-a")
        frame = await visitor.receive()
        if result(frame, "rows-used") != str(MAX_TABLE_ROWS) or not np.allclose(
            [float(Fraction(entry)) for entry in result(frame, "x").split(",")], [2, 3]
        ):
            raise WrongAnswer("the table's line is not y = 2 + 3x")

    async def longest_wait(port: int, name: str, work: Callable[[Visitor], Awaitable[None]]) -> Row:
        async with seated(port, 21) as (heavy, pasting, *typing):
            edits = [pasting.paste, *(other.edit for other in typing)]  # A paste needs a worker too.
            await timed(2, pasting.paste)
            working, waits = asyncio.create_task(timed(0.3, lambda: work(heavy))), []
            while not working.done():
                waits += await asyncio.gather(*(timed(0.005 * seat, edit) for seat, edit in enumerate(edits)))
            return at_most(f"longest wait of 20 others beside {name} ({working.result():.1f} s)", max(waits), 1)

    works = {
        "the worst 40×12 grid on every page": solve_grid,
        f"an upload of {MAX_TABLE_ROWS:,} rows, {len(table) / MB:.0f} MB": fit_table,
    }
    with warm_server() as server:
        return [run_loop(longest_wait(server.port, name, work)) for name, work in works.items()]


def memory(server: harness.Server) -> float:
    """Resident megabytes of the server and its workers."""
    process = psutil.Process(server.process.pid)
    return float(sum(member.memory_info().rss for member in [process, *process.children(recursive=True)]) / MB)


def soak() -> list[Row]:
    async def keep_editing(visitor: Visitor) -> None:
        for _ in range(-(-SOAK_EDITS // (5 * CLASS))):
            await visitor.edit()

    async def one_class(server: harness.Server) -> float:
        async with seated(server.port, CLASS) as visitors:
            await asyncio.wait_for(asyncio.gather(*map(keep_editing, visitors)), 300)
            return memory(server)

    with warm_server() as server:
        before = memory(server)
        levels = [run_loop(one_class(server)) for _ in range(5)]
        time.sleep(45)
        after = memory(server)
    listed, level = ", ".join(f"{megabytes:.0f}" for megabytes in levels), levels[-1] < min(500, 1.05 * levels[2])
    returned = after - before < (max(levels) - before) / 2
    return [
        Row(f"memory over {SOAK_EDITS:,} edits by five classes in turn", f"{listed} MB", "", "level, < 500 MB", level),
        Row(
            "memory before they came and after they left", f"{before:.0f}, {after:.0f} MB", "", "most returns", returned
        ),
    ]


def largest_class(
    serve: Callable[[], AbstractContextManager[harness.Server]], kind: Callable[[int], AnyVisitor], sizes: Sequence[int]
) -> int:
    async def grow(port: int) -> int:
        visitors: list[AnyVisitor] = []
        async with AsyncExitStack() as hall:
            for size in sizes:
                try:
                    newcomers = await hall.enter_async_context(seated(port, size - len(visitors), kind))
                    if p95(await edit_times(visitors + newcomers, rounds=3)) > 1:
                        break
                except TimeoutError:
                    break
                visitors += newcomers
        return len(visitors)

    with serve() as server:
        return run_loop(grow(server.port))


def capacity() -> list[Row]:
    ours = largest_class(warm_server, Visitor, (300, 1000, 1500, 2000, 2500, 3000))
    peer = largest_class(serve_baseline, BaselineVisitor, (10, 20, 30, 40, 60, 100))
    work = f"largest class tried that edits every {EDIT_GAP_SECONDS} s with p95 within 1 s"
    return [Row(work, f"{ours:,}", f"{peer:,}", f"{CLASS}", ours >= CLASS)]


PARTS = {part.__name__: part for part in (arrival, dragging, heaviest, soak, capacity)}


def run(parts: Sequence[str] = tuple(PARTS)) -> list[Row]:
    """A wrong or missing answer to any visitor raises `WrongAnswer`."""
    allow_many_sockets()
    return [row for name in parts for row in PARTS[name]()]


if __name__ == "__main__":
    show(run(sys.argv[1:] or tuple(PARTS)))
