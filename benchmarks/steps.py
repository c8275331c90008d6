"""The Normal equations page: from an action in a real browser to its painted answer."""

import random
import statistics
import time
from collections.abc import Callable, Iterator

from playwright.sync_api import Page

from benchmarks import harness
from benchmarks.report import Row, show

REPEATS = 5
TARGET_MILLISECONDS = {(6, 4): 200, (40, 12): 1000}
CELLS: dict[str, Callable[[random.Random], str]] = {
    "small integers": lambda chance: str(chance.randint(-9, 9)),
    "irrational cells": lambda chance: f"sqrt({chance.randint(2, 99)})",
    "60-character fractions": lambda chance: f"{chance.randrange(10**28, 10**29)}/{chance.randrange(10**29, 10**30)}",
    "entries of 1e±300": lambda chance: f"{chance.randint(1, 9)}e{chance.choice([-300, 0, 300])}",
}
_PASTE = """(input, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
_CLICK = "button => button.click()"


def _actions(page: Page) -> Iterator[Callable[[int], object]]:
    """Each edit is of a new problem, so that no cache answers it."""
    yield lambda k: page.get_by_label("A row 1 column 1", exact=True).fill(str(k + 11))
    yield lambda k: page.locator(".step-bar .tabs button").nth(4 * (k % 2)).evaluate(_CLICK)
    yield lambda _: page.locator(".export .row button").first.evaluate(_CLICK)


def _milliseconds(page: Page, action: Callable[[int], object], repeat: int) -> float:
    start = time.perf_counter()
    action(repeat)
    harness.settle(page)
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return 1000 * (time.perf_counter() - start)


def _row(page: Page, url: str, m: int, n: int, kind: str) -> Row:
    chance = random.Random(0)
    harness.open_page(page, f"{url}/normal-equations?A={';'.join([','.join('0' * n)] * m)}&b={','.join('0' * m)}")
    text = "\n".join("\t".join(CELLS[kind](chance) for _ in range(n)) for _ in range(m))
    page.get_by_label("A row 1 column 1", exact=True).evaluate(_PASTE, text)
    page.get_by_label("b row 1", exact=True).evaluate(_PASTE, "\n".join(CELLS[kind](chance) for _ in range(m)))
    harness.settle(page)
    if page.get_by_label(f"A row {m} column {n}", exact=True).input_value() != text.split()[-1]:
        raise RuntimeError("the problem did not reach the grid")
    medians = [statistics.median(_milliseconds(page, action, k) for k in range(REPEATS)) for action in _actions(page)]
    ours = "edit {:.0f} ms, change of step {:.0f} ms, LaTeX {:.0f} ms".format(*medians)
    target = TARGET_MILLISECONDS[m, n]
    return Row(f"Normal equations, {m}×{n}, {kind}", ours, "none", f"each ≤ {target} ms", max(medians) <= target)


def run() -> list[Row]:
    with harness.serve() as server, harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        return [_row(page, server.url, m, n, kind) for m, n in TARGET_MILLISECONDS for kind in CELLS]


if __name__ == "__main__":
    show(run())
