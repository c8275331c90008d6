"""This checkout beside another, in turns: `python -m benchmarks.against FOLDER`."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.explorer import DRAGS, OURS, WINDOW, drag_rate, edit_milliseconds, start_seconds
from benchmarks.report import Row, show
from tests import harness

VISITS = 9
STARTS = 5
SLOW_PHONE = {"offline": False, "latency": 100, "downloadThroughput": 5e6 / 8, "uploadThroughput": 5e6 / 8}

# The end of the first frame of the display that has the picture.
TIME_PICTURE = f"""window.pictured = (async () => {{
  while (!({OURS.picture})()) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now();
}})()"""


def first_picture(browser: Browser, server: harness.Server, is_slow: bool) -> float:
    """Milliseconds, for a new visitor with an empty cache."""
    with browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.add_init_script(TIME_PICTURE)
        if is_slow:
            tools = context.new_cdp_session(page)
            tools.send("Network.emulateNetworkConditions", SLOW_PHONE)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        time.sleep(0.5)
        page.goto(server.url, wait_until="commit")
        return float(page.evaluate("pictured"))


def compare(work: str, turns: list[list[float]], unit: str, target: str, is_met: Callable[[float, float], bool]) -> Row:
    ours, other = map(median, zip(*turns, strict=True))
    return Row(work, f"{ours:,.0f} {unit} ({ours / other:.2f}×)", f"{other:,.0f} {unit}", target, is_met(ours, other))


def run(other: Path) -> list[Row]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    apps = [OURS, replace(OURS, serve=partial(harness.serve, script=other / "app.py"))]
    with harness.chromium() as browser:
        _, *starts = [[1000 * start_seconds(browser, app) for app in apps] for _ in range(1 + STARTS)]
        edits = [[edit_milliseconds(browser, app) for app in apps] for _ in range(2)]
        rows = [
            compare("process start to first picture", starts, "ms", "300 ms more", lambda a, b: a <= b + 300),
            compare("edit to redraw", edits, "ms", "1.1×", lambda a, b: a <= 1.1 * b),
        ]
        with ExitStack() as running:
            servers = [running.enter_context(app.serve()) for app in apps]
            time.sleep(8)
            for work, is_slow in [("first picture", False), ("first picture on a slow phone", True)]:
                _, *turns = [[first_picture(browser, each, is_slow) for each in servers] for _ in range(1 + VISITS)]
                rows.append(compare(work, turns, "ms", "1.2×", lambda a, b: a <= 1.2 * b))
            for work, drag in DRAGS.items():
                rates = [drag_rate(browser, each, *drag) for each in servers]
                rows.append(compare(f"dragging {work}", [rates], "frames/s", "0.9×", lambda a, b: a >= 0.9 * b))
    return rows


if __name__ == "__main__":
    show(run(Path(sys.argv[1]).resolve()))
