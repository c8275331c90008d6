"""The chosen columns at the rows that are used: numbers, time, or categories."""

from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lstsq.core import Array
from lstsq.inputs.tables import Column, DateColumn, NumberColumn, TextColumn
from lstsq.inputs.tables.cells import Integers, Mask
from lstsq.inputs.tables.clocks import DAY, HOUR, MINUTE, SECOND
from lstsq.inputs.tables.dates import EPOCH, to_datetime
from lstsq.inputs.tables.objects import text_of

UNITS = {"day": DAY, "hour": HOUR, "second": SECOND}


def _at(values: NDArray[Any], rows: Mask) -> NDArray[Any]:
    return values if rows.all() else values[rows]


@dataclass(frozen=True)
class TimeAxis:
    """A date enters a model as the number of units (day, hour or second) since the origin, its column's earliest.

    `clock` is the column's, if it holds times without dates.
    """

    origin: datetime
    unit: str
    clock: str | None = None

    @classmethod
    def of(cls, column: DateColumn) -> "TimeAxis":
        moments = _at(column.moments, column.present)
        first = int(moments.min())
        span = int(moments.max()) - first
        in_days = not column.clock and (span >= 2 * DAY or not (moments % DAY).any())
        unit = "day" if in_days else "hour" if span >= 2 * HOUR and column.clock != "m:s" else "second"
        return cls(to_datetime(first), unit, column.clock)

    @property
    def origin_text(self) -> str:
        """In ISO 8601, without the time of day if it is midnight and without the day if there was none."""
        if self.clock:
            return text_of(self.origin - EPOCH) or self.origin.time().isoformat()
        return self.origin.isoformat(" ").removesuffix(" 00:00:00" * (self.unit == "day"))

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
            return _at(self.column.values, self.rows)
        ticks, size = self._ticks(self.column)
        return ticks / size

    @cached_property
    def fractions(self) -> list[Fraction] | None:
        if isinstance(self.column, NumberColumn):
            return self.column.fractions(self.rows)
        ticks, size = self._ticks(self.column)
        return [Fraction(tick, size) for tick in ticks.tolist()]

    @property
    def has_long_decimals(self) -> bool:
        return isinstance(self.column, NumberColumn) and self.column.has_long_decimals(self.rows)

    def _ticks(self, column: DateColumn) -> tuple[Integers, int]:
        assert self.time
        return _at(column.moments, self.rows) - _at(column.moments, column.present).min(), UNITS[self.time.unit]


def as_numbers(column: DateColumn) -> NumberColumn:
    """Times without dates, as what is predicted: in hours if they are written so, and otherwise in seconds."""
    in_hours = column.clock != "m:s" and not (column.moments % MINUTE).any()
    values = np.where(column.present, column.moments / (HOUR if in_hours else SECOND), np.nan)
    return NumberColumn(column.name, column.present, column.fault, values, "h" if in_hours else "s")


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
