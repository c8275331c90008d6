"""Dates and times, as microseconds since 1970. A time with a zone is moved to UTC; one without is left as written."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lstsq.inputs.tables.arrow import Cells, Integers, distinct, is_text, matches, to_numpy
from lstsq.inputs.tables.reading import CHOICES

EPOCH = datetime(1970, 1, 1)
SECOND = 1_000_000
DAY = 86_400 * SECOND
NOT_A_DATE = np.iinfo(np.int64).min

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:length]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, 4, len(name))}
_TIME = (
    r"(?:(?P<before>오전|오후) ?)?(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<part>\d{1,9}))?)?"
    r"\s?(?P<after>[ap]m)? ?(?:z|utc|gmt|(?P<sign>[-+])(?P<zone_hour>\d\d):?(?P<zone_minute>\d\d)?)?"
)
_CLOCK = re.compile(_TIME)
_DAY_AND_CLOCK = "(?s)^(?P<day>.*?)(?:(?:^|t|,? +)(?P<clock>(?:오전 ?|오후 ?)?[0-9][0-9]?:.*))?$"
_MONTH = f"(?P<name>{'|'.join(_MONTHS)})[.]?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>[12]\d{3})"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_KOREAN_WEEKDAY = "(?: ?[(][월화수목금토일][)]| [월화수목금토일]요일)?"
_CLEAR_FORMS = [
    re.compile(form)
    for form in (
        rf"{_YEAR}([-/]|[.] ?)(?P<month>\d\d?)\2{_DAY}[.]?{_KOREAN_WEEKDAY}",
        rf"{_YEAR}년 ?(?P<month>\d\d?)월(?: ?{_DAY}일{_KOREAN_WEEKDAY})?",
        rf"{_WEEKDAY}{_DAY}[.]?[-/ ]?{_MONTH},?[-/ ]?(?P<year>[12]\d{{3}}|\d\d)",
        rf"{_WEEKDAY}{_MONTH}[- ]{_DAY}[-, ] ?(?P<year>[12]\d{{3}}|\d\d)",
        rf"{_YEAR}[-/ ]{_MONTH}(?:[-/ ]{_DAY})?",
        rf"{_MONTH}[-/ ]{_YEAR}",
        rf"{_MONTH}-(?P<year>\d\d)",  # Excel's form for a month; it writes a day as 24-Jan
        rf"{_YEAR}(?:[-/m]|[.] )(?P<month>\d\d?)[.]?",
        rf"(?P<month>\d\d?)[-/]{_YEAR}",
        rf"{_YEAR}[- ]?q(?P<quarter>[1-4])",
        rf"q(?P<quarter>[1-4])[-/ ]{_YEAR}",
        rf"{_YEAR}(?:년 ?|[. ] ?)(?P<quarter>[1-4])(?:분기|/4)",
    )
]
_UNORDERED = re.compile(r"(\d\d?)([-/]|[.] ?)(\d\d?)\2([12]\d{3}|\d\d?)[.]?")
# Without separators a date is also a number, so only a whole column can show that this form is meant.
_COMPACT = re.compile(rf"{_YEAR}(?:[.]?(?P<month>\d\d)(?P<day>\d\d)?)?")
_COMPACT_MONTH = "(?:19|20)[0-9]{2}[.]?(?:0[1-9]|1[0-2])"
_COMPACT_FORMS = (f"^{_COMPACT_MONTH}$", f"^{_COMPACT_MONTH}(?:0[1-9]|[12][0-9]|3[01])$")
MIN_COMPACT_DATES = 4  # fewer could take the form by chance


def could_be_compact(cells: Cells) -> bool:
    """Whether the cells are all like 20240131, or all like 202401 or 2024.01."""
    first = cells[0].as_py() if len(cells) and is_text(cells) else ""
    return any(re.match(form, first) and matches(cells, form).all() for form in _COMPACT_FORMS)


def are_compact_dates(cells: Cells) -> bool:
    """Whether they are also such that, as numbers, they would jump at the end of a month or year."""
    texts = cells.unique().to_pylist() if could_be_compact(cells) else []
    return len(texts) >= MIN_COMPACT_DATES and len({text[:-2] for text in texts}) > 1


def could_be_days(cells: Cells) -> bool:
    """Whether cells such as Jan-05 and Jan-06 run through the days of a month more likely than through the years."""
    texts = cells[:200].to_pylist()
    if not all(re.fullmatch("[A-Za-z]+-(?:0[1-9]|[12][0-9]|3[01])", text) for text in texts):
        return False
    steps = [one[:-2] == other[:-2] for one, other in pairwise(texts) if one != other]
    return 2 * sum(steps) > len(steps)


def is_date(text: str) -> bool:
    parts = re.match(_DAY_AND_CLOCK, text.lower()) if len(text) <= 50 else None
    if not parts or _time_of_day(parts["clock"] or "") == NOT_A_DATE or _COMPACT.fullmatch(parts["day"]):
        return False
    return any(_midnight(parts["day"], order) != NOT_A_DATE for order in CHOICES["date_order"])


def readings(cells: Cells, order: str | None) -> dict[str | None, Integers]:
    """The moments under each order that could settle dates such as 03/04/2020, or under None if there are none such.

    Days and times of day are read apart, since a long column has few different ones of each.
    """
    parts = pc.extract_regex(pc.utf8_lower(cells), _DAY_AND_CLOCK)
    (days, day_codes), (clocks, clock_codes) = (distinct(pc.struct_field(parts, [place])) for place in (0, 1))
    times = np.array([_time_of_day(text) for text in clocks.to_pylist()], np.int64)[clock_codes]
    texts = days.to_pylist()
    orders = ((order,) if order else CHOICES["date_order"]) if any(map(_UNORDERED.fullmatch, texts)) else (None,)
    found = {}
    for each in orders:
        midnights = np.array([_midnight(text, each or "") for text in texts], np.int64)[day_codes]
        found[each] = np.where(np.minimum(midnights, times) == NOT_A_DATE, NOT_A_DATE, midnights + times)
    return found


def iso_dates(cells: Cells) -> Integers | None:
    """The quick way, for a column of nothing but ISO 8601."""
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            cells[:20].cast(pa.timestamp("us", zone))
            moments = to_numpy(cells.cast(pa.timestamp("us", zone)), np.int64)
            return moments if (abs(moments) < 700_000 * DAY).all() else None
    return None


def to_datetime(moment: int) -> datetime:
    return EPOCH + timedelta(microseconds=moment)


def _midnight(text: str, order: str) -> int:
    """A time of day alone falls on 1 January 1970."""
    try:
        return (_calendar_day(text, order) - EPOCH.date()).days * DAY if text else 0
    except ValueError:
        return NOT_A_DATE


def _calendar_day(text: str, order: str) -> date:
    if found := _UNORDERED.fullmatch(text):
        parts = dict(zip(order, found.group(1, 3, 4), strict=True))
        if len(parts["y"]) == 1:
            raise ValueError(text)
        return date(_full_year(parts["y"]), int(parts["m"]), int(parts["d"]))
    for form in (*_CLEAR_FORMS, _COMPACT):
        if found := form.fullmatch(text):
            parts = found.groupdict()
            month = parts.get("month") or _MONTHS.get(parts.get("name", "")) or 3 * int(parts.get("quarter", 1)) - 2
            return date(_full_year(parts["year"]), int(month), int(parts.get("day") or 1))
    raise ValueError(text)


def _full_year(digits: str) -> int:
    """Two digits mean 1969 to 2068, as in POSIX."""
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)


def _time_of_day(text: str) -> int:
    if not (clock := _CLOCK.fullmatch(text)):
        return NOT_A_DATE if text else 0
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    half = clock["before"] or clock["after"]
    if hour > (12 if half else 24) or minute > 59 or second > 60:
        return NOT_A_DATE
    if half:
        hour = hour % 12 + (12 if half in ("pm", "오후") else 0)
    if clock["sign"]:
        minute -= int(clock["sign"] + "1") * (60 * int(clock["zone_hour"]) + int(clock["zone_minute"] or 0))
    return ((hour * 60 + minute) * 60 + second) * SECOND + int((clock["part"] or "").ljust(6, "0")[:6])
