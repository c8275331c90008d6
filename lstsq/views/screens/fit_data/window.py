"""What part of the data's plane is in view, and its axes."""

import re
from fractions import Fraction

import numpy as np

from lstsq.inputs.tables import brief
from lstsq.inputs.tables.objects import text_of
from lstsq.topics.fitting import TimeAxis
from lstsq.topics.fitting.variables import UNITS
from lstsq.topics.pictures.window import Window, around, from_numbers
from lstsq.topics.tidy import ticks, tidy_step
from lstsq.views.drawing import Axis, Tick, scene
from lstsq.views.drawing.steady import steady
from lstsq.views.engine import Context
from lstsq.views.screens.fit_data import keys
from lstsq.views.screens.fit_data.study import Study

_STEPS = 60
_YEAR = 365 * UNITS["day"]


def step(view: Window, axis: int) -> Fraction:
    """The round amount by which a drag changes a coordinate."""
    return tidy_step(view.size(axis) / _STEPS)


def _chosen(found: Study, before: Window | None) -> Window:
    solution, rows = found.fit.solution, found.shown
    heights = np.concatenate([solution.b[rows], solution.projection[rows]])
    view = around(found.across[rows], heights, margin=0.2 if len(rows) < 8 else 0.1, before=before)
    if found.kind == "groups":
        last = len(next(iter(found.categories.values())).levels) - 1
        return Window(np.array([last / 2, view.middle[1]]), np.array([last / 2 + 0.6, view.half[1]]))
    return view


def current(ctx: Context, found: Study) -> Window:
    return steady(ctx, keys.WINDOW, lambda kept: from_numbers(kept, 2), lambda before: _chosen(found, before))


def titled(name: str, unit: str) -> str:
    return brief(name) + (f" ({unit})" if unit and not re.search(rf"(?<!\w){re.escape(unit)}(?!\w)", name) else "")


def axis(title: str, ends: tuple[float, float], time: TimeAxis | None = None, marks: int = 7) -> Axis:
    return scene.axis(title, *ends, marks=marks, ticks=_dates(time, *ends) if time else None)


def _dates(time: TimeAxis, low: float, high: float) -> list[Tick]:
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
    return [(place, text) for place, text in zip(places.tolist(), texts, strict=True) if text]


def across(ctx: Context, found: Study, view: Window) -> Axis:
    """The horizontal axis that the data plot and the residual plot share."""
    if found.kind == "curve":
        ((name, own),) = found.quantities.items()
        return axis(titled(name, own.unit), view.ranges[0], own.time)
    if found.kind == "groups":
        ((name, groups),) = found.categories.items()
        marks = [(place, level if len(level) < 14 else level[:12] + "…") for place, level in enumerate(groups.levels)]
        return scene.axis(brief(name), *view.ranges[0], ticks=marks)
    title = ctx.text("fit.plot.line") if found.kind == "mean" else ctx.text("fit.plot.fitted", name=brief(found.fit.y))
    return axis(title, view.ranges[0])
