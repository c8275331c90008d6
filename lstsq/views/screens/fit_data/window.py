"""What part of the data's plane is in view, and its axes."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from lstsq.core.solution import Array
from lstsq.inputs.tables import brief
from lstsq.inputs.tables.objects import text_of
from lstsq.topics.fitting import TimeAxis
from lstsq.topics.fitting.variables import UNITS
from lstsq.topics.tidy import ticks, tidy_step
from lstsq.views.drawing import scene
from lstsq.views.engine.context import Context
from lstsq.views.screens.fit_data import keys
from lstsq.views.screens.fit_data.study import Study

Range = tuple[float, float]

_STEPS = 60
_FINEST = 1e-12  # of a range, relative to its distance from zero
_YEAR = 365 * UNITS["day"]


@dataclass(frozen=True)
class Window:
    ranges: tuple[Range, Range]

    def size(self, axis: int) -> float:
        return self.ranges[axis][1] - self.ranges[axis][0]

    def step(self, axis: int) -> Fraction:
        """The round amount by which a drag changes a coordinate."""
        return tidy_step(self.size(axis) / _STEPS)


def around(values: Array, margin: float, before: Range | None = None) -> Range:
    """A range with room on both sides of the values. The one `before` is kept while it serves."""
    low, high = float(values.min()), float(values.max())
    size = max(abs(low), abs(high))
    span = high - low if high - low > max(_FINEST * size, 1e-300) else max(size, 1e-300) if size else 1.0
    if before:
        width = before[1] - before[0]
        if before[0] + 0.03 * width < low and high < before[1] - 0.03 * width and span > 0.3 * width:
            return before
    middle = low / 2 + high / 2
    return middle - (0.5 + margin) * span, middle + (0.5 + margin) * span


def _kept(ctx: Context) -> list[Range]:
    numbers = ctx[keys.WINDOW]
    ranges = list(zip(numbers[::2], numbers[1::2], strict=True)) if len(numbers) == 4 else []
    sizes = [(high - low, max(abs(low), abs(high))) for low, high in ranges]
    return ranges if all(span > max(_FINEST * size, 1e-300) and size < 1e303 for span, size in sizes) else []


def steady(ctx: Context, found: Study) -> Window:
    """It holds still during a drag, and in actions."""
    ranges = _kept(ctx)
    if not (ranges and ctx.dragging):
        solution, rows = found.fit.solution, found.shown
        before: list[Range | None] = [*ranges] or [None, None]
        margin = 0.2 if len(rows) < 8 else 0.1
        heights = np.concatenate([solution.b[rows], solution.projection[rows]])
        ranges = [around(found.across[rows], margin, before[0]), around(heights, margin, before[1])]
        if found.kind == "groups":
            ranges[0] = -0.6, len(next(iter(found.categories.values())).levels) - 0.4
        ctx.remember(keys.WINDOW, (*ranges[0], *ranges[1]))
    return Window((ranges[0], ranges[1]))


def titled(name: str, unit: str) -> str:
    return brief(name) + (f" ({unit})" if unit and not re.search(rf"(?<!\w){re.escape(unit)}(?!\w)", name) else "")


@lru_cache(maxsize=256)
def _ticks(low: float, high: float, marks: int) -> list[Any]:
    return list(scene.axis("", low, high, marks=marks)["ticks"])


def axis(title: str, ends: Range, time: TimeAxis | None = None, marks: int = 7) -> dict[str, Any]:
    return {"range": list(ends), "title": title, "ticks": _dates(time, *ends) if time else _ticks(*ends, marks)}


def _dates(time: TimeAxis, low: float, high: float) -> list[Any]:
    """Ticks at whole years, months, days, hours, minutes or seconds."""
    size = UNITS[time.unit]
    low, high = (min(max(end, -2e4 * _YEAR / size), 2e4 * _YEAR / size) for end in (low, high))
    span = (high - low) * size
    least = {"Y": _YEAR, "M": _YEAR / 12, "D": UNITS["day"], "h": UNITS["hour"], "m": 60e6, "s": 1e6}
    unit = next(
        (unit for unit, length in least.items() if span >= 3 * length and not (time.clock and unit.isupper())), "ms"
    )
    first, last = time.dates(np.array([low, high])).astype(f"datetime64[{unit}]").astype(np.int64).tolist()
    counts = [int(count) for count in ticks(first + 1, last + 1e-6, 6) if count.denominator == 1]
    moments = np.array(counts, np.int64).astype(f"datetime64[{unit}]")
    places = (moments - np.datetime64(time.origin, "us")).astype(np.int64) / size
    texts = (str(moment).rpartition("T")[2] + ":00" * (unit == "h") for moment in moments)
    if time.clock in ("h:m", "m:s"):  # a duration does not start again at midnight
        texts = (
            text_of(moment - np.datetime64(0, "s")) if moment >= np.datetime64(0, "s") else "" for moment in moments
        )
    return [[place, text] for place, text in zip(places.tolist(), texts, strict=True) if text]


def across(ctx: Context, found: Study, view: Window) -> dict[str, Any]:
    """The horizontal axis that the data plot and the residual plot share."""
    if found.kind == "curve":
        ((name, own),) = found.quantities.items()
        return axis(titled(name, own.unit), view.ranges[0], own.time)
    if found.kind == "groups":
        ((name, groups),) = found.categories.items()
        marks = [[place, level if len(level) < 14 else level[:12] + "…"] for place, level in enumerate(groups.levels)]
        return {"range": list(view.ranges[0]), "title": brief(name), "ticks": marks}
    title = ctx.text("fit.plot.line") if found.kind == "mean" else ctx.text("fit.plot.fitted", name=brief(found.fit.y))
    return axis(title, view.ranges[0])
