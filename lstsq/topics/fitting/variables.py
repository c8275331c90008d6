"""The chosen columns at the rows that are used: numbers, time, or categories."""

from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from lstsq.core.solution import Array
from lstsq.inputs.tables import Column, DateColumn, NumberColumn, TextColumn
from lstsq.inputs.tables.arrow import Integers, Mask
from lstsq.inputs.tables.dates import DAY, SECOND, to_datetime

UNITS = {"day": DAY, "hour": 3600 * SECOND, "second": SECOND}


@dataclass(frozen=True)
class TimeAxis:
    """A date enters a model as the number of units (day, hour or second) since the origin, its column's earliest."""

    origin: datetime
    unit: str

    @classmethod
    def of(cls, column: DateColumn) -> "TimeAxis":
        moments = column.moments[column.present]
        span = int(np.ptp(moments))
        unit = "day" if span >= 2 * DAY or not (moments % DAY).any() else "hour" if span >= DAY // 12 else "second"
        return cls(to_datetime(int(moments.min())), unit)

    @property
    def origin_text(self) -> str:
        """In ISO 8601, without the time of day if it is midnight and without the day if there was none."""
        text = self.origin.isoformat(" ")
        return text.removesuffix(" 00:00:00") if self.unit == "day" else text.removeprefix("1970-01-01 ")

    def times(self, dates: Any) -> Array:
        """The times at these dates: datetimes, datetime64 or text in ISO 8601."""
        elapsed = np.asarray(dates, "datetime64[us]") - np.datetime64(self.origin, "us")
        return np.asarray(elapsed / np.timedelta64(UNITS[self.unit], "us"))

    def dates(self, times: Array) -> np.ndarray:
        """The dates at these times, as datetime64."""
        elapsed = np.rint(times * UNITS[self.unit]).astype("timedelta64[us]")
        return np.asarray(np.datetime64(self.origin, "us") + elapsed)


@dataclass(frozen=True, eq=False)
class Quantity:
    """A column of numbers or dates, at the marked rows."""

    column: NumberColumn | DateColumn
    rows: Mask = field(repr=False)

    @cached_property
    def time(self) -> TimeAxis | None:
        return TimeAxis.of(self.column) if isinstance(self.column, DateColumn) else None

    @property
    def unit(self) -> str:
        return self.column.unit if isinstance(self.column, NumberColumn) else ""

    @cached_property
    def values(self) -> Array:
        if isinstance(self.column, NumberColumn):
            return self.column.values if self.rows.all() else self.column.values[self.rows]
        ticks, size = self._ticks(self.column)
        return ticks / size

    @cached_property
    def fractions(self) -> list[Fraction] | None:
        if isinstance(self.column, NumberColumn):
            return self.column.fractions(self.rows)
        ticks, size = self._ticks(self.column)
        return [Fraction(tick, size) for tick in ticks.tolist()]

    def _ticks(self, column: DateColumn) -> tuple[Integers, int]:
        return column.moments[self.rows] - column.moments[column.present].min(), UNITS[TimeAxis.of(column).unit]


@dataclass(frozen=True, eq=False)
class Categories:
    """A column of text, at the marked rows. `levels` are those that occur there; `values` are places among them."""

    levels: tuple[str, ...]
    values: Integers = field(repr=False)

    @classmethod
    def of(cls, column: TextColumn, rows: Mask) -> "Categories":
        codes = column.codes[rows]
        occurs = np.bincount(codes, minlength=len(column.levels)) > 0
        return cls(tuple(column.levels[code] for code in np.flatnonzero(occurs)), (np.cumsum(occurs) - 1)[codes])


Variable = Quantity | Categories


def variable(column: Column, rows: Mask) -> Variable:
    return Categories.of(column, rows) if isinstance(column, TextColumn) else Quantity(column, rows)
