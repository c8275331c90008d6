"""A column of dates or times. A time with a zone is moved to UTC; one without is left as written."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from lstsq.inputs.tables.cells import Digits, Group, Integers
from lstsq.inputs.tables.clocks import DAY, NO_TIME, elapsed, time_of_day
from lstsq.inputs.tables.columns import DateColumn, RawColumn
from lstsq.inputs.tables.doubts import Answer, Doubt
from lstsq.inputs.tables.reading import CHOICES
from lstsq.inputs.tables.stamps import Stamp, stamp

EPOCH = datetime(1970, 1, 1)
USUAL_CENTURY = 1969  # two digits mean 1969 to 2068, as in POSIX
_FAR_FUTURE = range(40, 69)  # years that the usual century puts where few tables have data
_LAST_YEAR = 2999
_BATCH = 32_768  # texts at a time, which stay in the cache
_MIN_COMPACT_DATES = 4  # fewer could take the form by chance
_COMPACT_SHAPES = ("111111", "1111.11", "11111111")
_NAMES_A_DATE = re.compile(r"(?i)date|datum|fecha|month|monat|mois|yyyy|\bday\b|날짜|일자|[연년]월|시점|日付|年月")


class _StampedCells(NamedTuple):
    places: Integers
    stamp: Stamp
    digits: Digits

    @property
    def fields(self) -> dict[str, Integers]:
        return _fields(self.stamp, self.digits)


def to_datetime(moment: int) -> datetime:
    return EPOCH + timedelta(microseconds=moment)


def names_a_date(name: str) -> bool:
    return bool(_NAMES_A_DATE.search(name))


def read_dates(column: RawColumn, compact: bool) -> DateColumn:
    """`compact` says that digits alone may be dates."""
    stamps = [(group, own) for group in column.groups if (own := stamp(group.shape, compact))]
    has_days = 2 * sum(group.rows * own.has_day for group, own in stamps) >= sum(group.rows for group, _ in stamps)
    # A time without its date, among dates, would fall in 1970.
    parts = [part for group, own in stamps if own.has_day == has_days for part in _parts(column, group, own)]
    order = clock = fault = None
    if has_days:
        found, order, fault = _dates(column, parts)
        moments = column.cells.by_row(found, NO_TIME)
    else:
        found, moments, clock, fault = elapsed(column, [(part.places, part.stamp, part.fields) for part in parts])
    fault = fault or column.typos("not_a_date", column.filled & (found == NO_TIME), column.as_kind("text"))
    present = moments != NO_TIME
    return DateColumn(column.name, present, fault, moments if present.all() else moments * present, order, clock)


def _parts(column: RawColumn, group: Group, own: Stamp) -> Iterator[_StampedCells]:
    digits = column.cells.digits(group)
    for top in range(0, len(digits), _BATCH):
        yield _StampedCells(group.places[top : top + _BATCH], own, digits[top : top + _BATCH])


def _fields(own: Stamp, digits: Digits) -> dict[str, Integers]:
    fields = {}
    for name, span in own.spans.items():
        places = range(span.start, min(span.stop, span.start + 6))  # a microsecond is fine enough
        value = np.zeros(len(digits), np.int32)
        for place in places:
            value *= 10
            value += digits[:, place]
        value -= int("1" * len(places)) * ord("0")
        fields[name] = value * 10 ** (6 - len(places)) if name == "part" else value
    return fields


def _dates(column: RawColumn, parts: list[_StampedCells]) -> tuple[Integers, str | None, Doubt | None]:
    """The moment of each text, under the order of day, month and year that makes the most of them dates."""
    options, cells = column.options, column.cells

    def moments(order: str | None, century: int) -> Integers:
        found = np.full(cells.size, NO_TIME)
        for part in parts:
            fields = part.fields
            (days, is_day), (time, is_time) = _days(part, fields, order, century), time_of_day(part.stamp, fields)
            found[part.places] = np.where(is_day & is_time, days * DAY + time, NO_TIME)
        return found

    orders: tuple[str | None, ...] = (None,)
    if any("first" in part.stamp.spans for part in parts):
        orders = (options.date_order,) if options.date_order else CHOICES["date_order"]
    readings = {order: moments(order, options.century or USUAL_CENTURY) for order in orders}
    counts = {order: len(orders) > 1 and cells.counts @ (found != NO_TIME) for order, found in readings.items()}
    order, *rivals = (order for order, count in counts.items() if count == max(counts.values()))
    found = readings[order]
    if rivals := [rival for rival in rivals if (readings[rival] != found).any()]:
        answers = (Answer(str(own), "date_order", own) for own in (order, *rivals))
        return found, order, column.doubt("unclear_date", cells.by_row(readings[rivals[0]] != found), *answers)
    if not column.kind and _could_be_days(column):
        return found, order, column.doubt("unclear_year", cells.by_row(column.filled), column.as_kind("date", "year"))
    century, doubt = (None, None) if options.century else _century(column, parts, order, found)
    return moments(order, century) if century else found, order, doubt


def _year_field(part: _StampedCells, order: str | None) -> str:
    return "year" if "year" in part.stamp.spans else "first" if order == "ymd" else "third"


def _width(part: _StampedCells, name: str) -> int:
    return int(part.stamp.spans[name].stop - part.stamp.spans[name].start)


def _days(part: _StampedCells, fields: dict[str, Any], order: str | None, century: int) -> tuple[Integers, Any]:
    """Days since 1970, and whether each is a day of the calendar."""
    if "first" in fields:
        names = [{"d": "day", "m": "month", "y": "year"}[letter] for letter in order or ""]
        fields = dict(zip(names, (fields["first"], fields["second"], fields["third"]), strict=True))
    year, width = fields["year"], _width(part, _year_field(part, order))
    year = century + (year - century) % 100 if width == 2 else year
    month, day = fields.get("month", part.stamp.month or 3 * fields.get("quarter", 1) - 2), fields.get("day", 1)
    # 1/500 and 1/1000 are fractions, so an early year needs its day.
    earliest = 1 if "day" in fields else 1001
    valid = (year >= earliest) & (year <= _LAST_YEAR) & (month >= 1) & (month <= 12) & (day >= 1) & (width > 1)
    months = np.where(valid, 12 * year + month - 1, 0)
    days = _month_starts()[months] + (day - 1)
    return days, valid & (days < _month_starts()[months + 1])


@cache
def _month_starts() -> Integers:
    months = np.arange(12 * _LAST_YEAR + 13) - 12 * EPOCH.year
    return months.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)


def _century(
    column: RawColumn, parts: list[_StampedCells], order: str | None, found: Integers
) -> tuple[int | None, Doubt | None]:
    """Years of two digits lie in one run, which starts after their widest gap. None keeps the usual century."""
    short, years = np.zeros(column.cells.size, bool), set()
    for part in parts:
        if _width(part, name := _year_field(part, order)) == 2:
            valid = (found[part.places] != NO_TIME) & column.filled[part.places]
            short[part.places] = valid & np.isin(part.fields[name], _FAR_FUTURE)
            years |= set(np.unique(part.fields[name][valid]).tolist())
    if not short.any():
        return None, None
    gap, first = max((later - earlier, later % 100) for earlier, later in pairwise([*sorted(years), min(years) + 100]))
    if first >= USUAL_CENTURY % 100:
        return None, None
    if gap >= 50 and max(years) >= USUAL_CENTURY % 100:  # they run on into years that can only be past
        return 1900 + first, None
    if not column.asks:
        return None, None
    answers = Answer("past", "century", 1900 + first), Answer("future", "century", USUAL_CENTURY)
    rows = column.cells.by_row(short)
    year = to_datetime(int(column.cells.by_row(found)[rows.argmax()])).year
    return None, column.doubt("unclear_century", rows, *answers, past=year - 100, future=year)


def _could_be_days(column: RawColumn) -> bool:
    """Whether cells such as Jan-05 and Jan-06 run through the days of a month more likely than through the years."""
    if not all(re.fullmatch(r"[^\W\d]+-11", group.shape) for group in column.groups):
        return False
    texts = [text for row in range(min(len(column.cells), 200)) if "-" in (text := column.cells.text(row))[1:]]
    steps = [one[:-2] == other[:-2] for one, other in pairwise(texts) if one != other]
    return all("01" <= text[-2:] <= "31" for text in texts) and 2 * sum(steps) > len(steps)


def could_be_compact(text: str) -> bool:
    """Such as 20240131, 202401 or 2024.01."""
    return bool(re.fullmatch(r"(?:1\d|2[01])\d\d[.]?(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])?", text))


def are_compact_dates(column: RawColumn) -> bool:
    """Whether all cells are so, and would as numbers jump at the end of a month or year."""
    if column.cells.floats or len(column.groups) != 1 or column.groups[0].shape not in _COMPACT_SHAPES:
        return False
    places = column.groups[0].places
    places = places[column.filled[places]]
    if not all(could_be_compact(column.cells.text_at(place)) for place in places[:20].tolist()):
        return False
    texts = {column.cells.text_at(place) for place in places.tolist()}
    enough = len(texts) >= (2 if names_a_date(column.name) else _MIN_COMPACT_DATES)
    return enough and len({text[:-2] for text in texts}) > 1 and all(map(could_be_compact, texts))
