"""One visitor in a real browser, beside the obvious Streamlit app: start-up, an edit, and a drag."""

import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.report import Row, show
from tests import harness
from tests.network import Relay

STARTS = 3
EDITS = 9
DRAG_SECONDS = 4
# The page, the handle, and the milliseconds that the network adds to a round trip.
DRAGS = {
    "b": ("/", "b", 0),
    "b, 50 ms of network delay": ("/", "b", 50),
    "b in the lesson": ("/lesson?step=7", "b", 0),
    "x along all solutions": ("/all-solutions?swing=100", "x", 0),
    "a point of a fit": ("/fit-data", "row-1", 0),
}
serve_baseline = partial(harness.serve_alone, (harness.ROOT / "benchmarks" / "baseline_app.py").read_text("utf-8"))
serve_guest = partial(harness.serve_alone, (harness.ROOT / "docs" / "examples" / "my_app.py").read_text("utf-8"))
WINDOW = {"width": 1280, "height": 720}

# From the last key press to the end of the first frame that is drawn with another picture.
TIME_REDRAW = """picture => {
  const look = eval(picture), before = look(), frame = () => new Promise(requestAnimationFrame);
  addEventListener("keydown", (event) => { window.pressed = event.timeStamp }, true);
  window.redrawn = (async () => {
    while (!look() || look() === before) await frame();
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - window.pressed;
  })();
}"""

# Moves the pointer on every frame of the display, and counts the frames that show a newly solved problem.
COUNT_SOLVED_FRAMES = """async (handle, [x, y, seconds]) => {
  const solved = () => [...document.querySelectorAll("[data-result]")].map((node) => node.dataset.value).join() +
    handle.style.cssText;
  const scene = handle.closest("[data-scene]"), start = performance.now();
  let count = 0, last = solved();
  for (let step = 0; performance.now() - start < seconds * 1000; step++) {
    const at = { clientX: x + 120 * Math.sin(step / 4), clientY: y + 120 * (1 - Math.cos(step / 4)) };
    scene.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, bubbles: true, ...at }));
    await new Promise(requestAnimationFrame);
    if (solved() !== last) count++;
    last = solved();
  }
  return (count * 1000) / (performance.now() - start);
}"""


@dataclass(frozen=True)
class App:
    serve: Callable[[], AbstractContextManager[harness.Server]]
    picture: str
    """A JavaScript function whose value is falsy until b is drawn, and changes when b is drawn elsewhere."""
    prepare_edit: Callable[[Page, str], str]
    """Does all of an edit of b but the last key press, and names that key."""


def _select_our_cell(page: Page, digit: str) -> str:
    page.get_by_label("b row 3", exact=True).select_text()
    return digit


def _fill_baseline_cell(page: Page, digit: str) -> str:
    box = page.locator("[data-testid=stDataFrame]").bounding_box()
    assert box
    page.mouse.click(box["x"] + box["width"] * 0.85, box["y"] + 35 * 3.5)
    page.wait_for_timeout(300)
    if not page.locator(".gdg-input").count():
        page.keyboard.press("Enter")
    page.locator(".gdg-input").fill(digit)
    return "Enter"


OURS = App(harness.serve, "() => document.querySelector('[data-scene] [data-part=b]')?.outerHTML", _select_our_cell)
BASELINE = App(
    serve_baseline,
    """() => {
      const plot = document.querySelector(".js-plotly-plot");
      return plot?._fullLayout?.scene?._scene?.glplot?.objects.length > 5 && String(plot._fullData[3].z);
    }""",
    _fill_baseline_cell,
)


def start_seconds(browser: Browser, app: App) -> float:
    with browser.new_context(viewport=WINDOW) as context:
        page, start = context.new_page(), time.perf_counter()
        with app.serve() as server:
            page.goto(server.url, wait_until="commit")
            page.wait_for_function(app.picture, timeout=120_000)
            page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
            return time.perf_counter() - start


def edit_milliseconds(browser: Browser, app: App) -> float:
    times = []
    with app.serve() as server, browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.goto(server.url)
        page.wait_for_function(app.picture, timeout=120_000)
        page.wait_for_timeout(3000)
        for edit in range(EDITS):
            key = app.prepare_edit(page, "4251"[edit % 4])
            page.wait_for_timeout(700)
            page.evaluate(TIME_REDRAW, app.picture)
            page.keyboard.press(key)
            times.append(page.evaluate("Promise.race([redrawn, new Promise((_, fail) => setTimeout(fail, 60000))])"))
    return float(median(times))


def drag_rate(browser: Browser, server: harness.Server, path: str, name: str, delay: int) -> float:
    with Relay(server.port, delay / 1000).running() as network, browser.new_context(viewport=WINDOW) as context:
        page = harness.open_page(context.new_page(), network.url + path)
        page.wait_for_selector("[data-connection=live], [data-guest]")
        page.wait_for_timeout(3000)
        handle = page.locator(f"[data-handle={name}]")
        box = handle.bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        return float(handle.evaluate(COUNT_SOLVED_FRAMES, [x, y, DRAG_SECONDS]))


def faster(work: str, ours: float, peer: float, unit: str, times: int) -> Row:
    ratio = peer / ours
    return Row(work, f"{ours:,.0f} {unit} ({ratio:.1f}×)", f"{peer:,.0f} {unit}", f"{times}× faster", ratio >= times)


def run() -> list[Row]:
    with harness.chromium() as browser:
        # Each app's first start is not counted: it compiles the bytecode that pip would have left in place.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        _, *starts = [[1000 * start_seconds(browser, app) for app in (OURS, BASELINE)] for _ in range(1 + STARTS)]
        edits = [edit_milliseconds(browser, app) for app in (OURS, BASELINE)]
        with harness.serve() as server:
            rates = {work: drag_rate(browser, server, *drag) for work, drag in DRAGS.items()}
        guest_edit = edit_milliseconds(browser, replace(OURS, serve=serve_guest))
        with serve_guest() as server:
            guest_rate = drag_rate(browser, server, *DRAGS["b"])
    return [
        faster("process start to first picture, median", *map(median, zip(*starts, strict=True)), "ms", 4),
        faster("edit to redraw, median", *edits, "ms", 15),
        faster("edit to redraw in a plain script, median", guest_edit, edits[1], "ms", 2),
        Row("dragging b in a plain script", f"{guest_rate:.0f} solved frames/s", "no dragging", "10", guest_rate >= 10),
        *(
            Row(f"dragging {work}", f"{rate:.0f} solved frames/s", "no dragging", "50", rate >= 50)
            for work, rate in rates.items()
        ),
    ]


if __name__ == "__main__":
    show(run())
