"""Every action on every page in a real browser, from the event to the painted answer, on fresh random problems.

The actions are found on the page, so a new control is measured without being listed here. Those that draw in 3-D with
Plotly have a row of their own, because without a graphics card they measure Chromium's software WebGL.
"""

import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.report import Row, show
from lstsq.inputs.links import write_rows
from tests import harness
from tests.harness import do

Entry = Callable[[random.Random], str]
ENTRIES: dict[str, Entry] = {
    "integers": lambda chance: str(chance.randint(-9, 9)),
    "decimals": lambda chance: f"{chance.uniform(-99, 99):.2f}",
    "roots": lambda chance: f"sqrt({chance.randint(2, 99)})",
    "20-digit fractions": lambda chance: f"{chance.randrange(10**19, 10**20)}/{chance.randrange(10**19, 10**20)}",
}
SIZES = [(3, 2, "integers"), (6, 4, "integers"), (12, 6, "decimals"), (40, 12, "decimals")]
HARD = [(40, 12, "roots"), (40, 12, "20-digit fractions")]
# Each page's views, as the settings that lead to them.
VIEWS: dict[str, list[dict[str, str]]] = {
    "projection": [{}, {"own": "1"}],
    "lesson": [{"step": step} for step in "2479"],
    "normal-equations": [{}, {"work": "reduction"}],
    "all-solutions": [{}],
    "methods": [{"topic": topic} for topic in ("digits", "condition", "qr", "svd", "descent")],
    "fit-data": [{}, {"mine": "1"}],
    "practice": [{"level": level} for level in ("line", "dependent")],
}
WEBGL = " in WebGL"
Times = list[tuple[float, str]]


def _problem(name: str, m: int, n: int, entry: Entry, chance: random.Random) -> dict[str, str]:
    rows = [[entry(chance) for _ in range(n + 1)] for _ in range(m)]
    if name == "practice":
        return {"seed": str(chance.randrange(1, 10**6))}
    if name == "fit-data":
        return {"data": write_rows([[*(f"x{j}" for j in range(1, n)), "y"], *(row[:n] for row in rows)])}
    if name == "all-solutions" and chance.random() < 0.5:
        rows = [[*row[: n - 1], row[0], row[n]] for row in rows]
    return {"A": write_rows([row[:n] for row in rows]), "b": write_rows([[row[n] for row in rows]])}


def _times(page: Page, name: str, m: int, n: int, entry: Entry) -> Iterator[tuple[float, str]]:
    chance = random.Random()

    def start_afresh(view: dict[str, str]) -> None:
        blank = dict.fromkeys(page.evaluate("[...new URLSearchParams(location.search).keys()]"), "")
        values = blank | view | _problem(name, m, n, entry, chance)
        do(page, {"do": "example", "name": "plane"}, *({"do": "set", "key": k, "value": v} for k, v in values.items()))
        harness.settle(page)

    for view in VIEWS[name]:
        start_afresh(view)
        for kind in page.evaluate("actions.kinds()"):
            if time := page.evaluate("([kind, chance]) => actions.time(kind, chance)", [kind, chance.random()]):
                yield time, kind + WEBGL * bool(page.locator(".chart canvas").count())
            start_afresh(view)
    if name not in ("fit-data", "practice"):
        block = "\n".join("\t".join(entry(chance) for _ in range(n)) for _ in range(m))
        yield page.evaluate("text => actions.paste(text)", block), "paste"
    page.evaluate("name => actions.go(name)", "lesson" if name != "lesson" else "projection")
    yield page.evaluate("name => actions.go(name)", name), "switch to the page"


def _row(work: str, times: Times, is_textbook: bool) -> Row:
    middle, (slowest, kind) = median(time for time, _ in times), max(times)
    return Row(
        f"{work}, {len(times)} actions",
        f"median {middle:.0f} ms, slowest {slowest:.0f} ms ({kind})",
        "none",
        "median 100 ms, each 200 ms" if is_textbook else "each 1 s",
        middle <= 100 and slowest <= 200 if is_textbook else slowest <= 1000,
    )


def run(names: list[str]) -> Iterator[Row]:
    in_webgl: Times = []
    with harness.serve() as server, harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        for name in names:
            harness.open_page(page, f"{server.url}/{name}".removesuffix("projection"))
            page.wait_for_selector("[data-testid=stBidiComponentRegular]", state="attached")
            page.add_script_tag(path=Path(__file__).with_name("actions.js"))
            for m, n, entries in {"practice": SIZES[:1], "fit-data": SIZES}.get(name, SIZES + HARD):
                times = list(_times(page, name, m, n, ENTRIES[entries]))
                in_webgl += [timing for timing in times if timing[1].endswith(WEBGL)]
                work = name if name == "practice" else f"{name}, {m}×{n} {entries}"
                yield _row(work, [timing for timing in times if timing not in in_webgl], m * n <= 24)
    if in_webgl:
        yield _row("opening a Plotly 3-D view", in_webgl, False)


if __name__ == "__main__":
    show(run(sys.argv[1:] or list(VIEWS)))
