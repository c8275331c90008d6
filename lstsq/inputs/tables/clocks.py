"""Times without a date: those of a day, which may run past midnight, and durations."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lstsq.inputs.tables.cells import Integers
from lstsq.inputs.tables.columns import RawColumn
from lstsq.inputs.tables.doubts import Answer, Doubt
from lstsq.inputs.tables.stamps import Stamp

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
NO_TIME = np.iinfo(np.int64).min

_SAYS = {
    "m:s": re.compile(r"(?i)(?<![h:])\b(?:mm?|min) ?: ?(?:ss?|sec)|분 ?: ?초|(?<![:\w])(?:min(?:ute)?s?|분)\W*$"),
    "h:m": re.compile(r"(?i)\b(?:hh?|hrs?) ?: ?(?:mm?|min)|시 ?: ?분|\b(?:h|hrs?|hours?)\W*$"),
}
_SAYS_DURATION = re.compile(r"(?i)duration|elapsed|\blap\b|split|dauer|durée|경과|소요|기록")

Fields = Mapping[str, Integers]


def time_of_day(stamp: Stamp, fields: Fields, last_hour: int = 24) -> tuple[Any, Any]:
    """Microseconds since midnight, and whether each is a time."""
    if "hour" not in fields:
        return 0, True
    hour, minute, second = fields["hour"], fields["minute"], fields.get("seconds", 0)
    valid = (hour <= (last_hour if stamp.half is None else 12)) & (minute < 60) & (second <= 60)
    hour = hour if stamp.half is None else hour % 12 + stamp.half
    zone = stamp.zone_sign * (60 * fields.get("zone_hour", 0) + fields.get("zone_minute", 0))
    seconds = ((24 * fields.get("days", 0) + hour) * 60 + (minute - zone)).astype(np.int64) * 60 + second
    return seconds * SECOND + fields.get("part", 0), valid


def elapsed(
    column: RawColumn, parts: Sequence[tuple[Integers, Stamp, Fields]]
) -> tuple[Integers, Integers, str, Doubt | None]:
    """The time of each text, the time of each row, the kind of clock, and what is in doubt."""
    pairs = [(places, fields) for places, stamp, fields in parts if _is_pair(stamp)]
    clock, doubt = _pair_clock(column, pairs, len(pairs) < len(parts))
    found = np.full(column.cells.size, NO_TIME)
    for places, stamp, fields in parts:
        time, valid = time_of_day(stamp, fields, last_hour=9999)
        if clock == "m:s" and _is_pair(stamp):
            time = (time - fields.get("part", 0)) // 60 + fields.get("part", 0)
        found[places] = np.where(valid, time, NO_TIME)
    moments = column.cells.by_row(found, NO_TIME)
    present = moments != NO_TIME
    if clock == "m:s" or moments.max() > DAY or _SAYS_DURATION.search(column.name):
        return found, moments, clock or "h:m", doubt
    moments[present] = _unwound(moments[present], all(stamp.half is None for _, stamp, _ in parts))
    return found, moments, "day", doubt


def _is_pair(stamp: Stamp) -> bool:
    return stamp.half is None and set(stamp.spans) <= {"hour", "minute", "part"}


def _pair_clock(
    column: RawColumn, pairs: list[tuple[Integers, Fields]], has_longer: bool
) -> tuple[str | None, Doubt | None]:
    """Whether 1:30 counts hours or minutes. Unless something says otherwise, it is a time of day."""
    title = f"{column.name} {column.unit}"
    said = column.options.clock or next((clock for clock, words in _SAYS.items() if words.search(title)), None)
    if said or not pairs:
        return (pairs and said) or None, None
    if any("part" in fields for _, fields in pairs):
        return "m:s", None
    late = np.zeros(column.cells.size, bool)
    for places, fields in pairs:
        late[places] = fields["hour"] > 24
    if has_longer and late.any():  # 59:30 before 1:00:10
        return "m:s", None
    late &= any((fields["minute"] % 15).any() for _, fields in pairs)  # no stopwatch shows only quarters
    rows = column.cells.by_row(late | (column.filled & bool(column.asks and _SAYS_DURATION.search(column.name))))
    answers = Answer("minutes", "clock", "m:s"), Answer("hours", "clock", "h:m")
    return None, column.doubt("unclear_clock", rows, *answers)


def _unwound(times: Integers, may_be_twelve: bool) -> Integers:
    """Times that run one way in short steps go on past midnight, or past noon on a clock of twelve hours."""
    dials = [(DAY, DAY // 2)]
    if may_be_twelve and len(times) and times.min() >= HOUR and times.max() < 13 * HOUR:
        dials.append((DAY // 2, 3 * HOUR))
    for period, longest_step in dials:
        for direction in (1, -1):
            steps = direction * np.diff(times) % period
            if len(steps) and steps.max() < longest_step:
                run = times[0] + direction * np.concatenate([[0], steps.cumsum()])
                return np.asarray(run + (period * -(run.min() // period) if run.min() < 0 else 0))
    return times
