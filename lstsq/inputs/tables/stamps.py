"""How dates and times are written. Each shape says where among its digits the year, the hour and the rest stand."""

import re
from functools import lru_cache
from typing import NamedTuple

# English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, 5, len(name))
    if name[:length] != "jui"
}
_MONTH = f"(?P<name>{'|'.join(_MONTHS)})[.]?"
_DAY = "(?P<day>11?)(?:st|nd|rd|th|er)?"
_YEAR, _ANY_YEAR = "(?P<year>1111)", "(?P<year>1111|11)"
_WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_KOREAN_WEEKDAY = "(?: ?[(][월화수목금토일][)]| [월화수목금토일]요일)?"
_DAYS = [
    re.compile(form)
    for form in (
        rf"{_YEAR}([-/]|[.] ?)(?P<month>11?)\2{_DAY}[.]?{_KOREAN_WEEKDAY}",
        rf"{_YEAR}[년年] ?(?P<month>11?)[월月](?: ?{_DAY}[일日]{_KOREAN_WEEKDAY})?",
        rf"{_WEEKDAY}{_DAY}[.]?(?: de |[-/ ]?){_MONTH},?(?: de |[-/ ]?){_ANY_YEAR}",
        rf"{_WEEKDAY}{_MONTH}[- ]{_DAY}[-, ] ?{_ANY_YEAR}",
        rf"{_YEAR}[-/ ]{_MONTH}(?:[-/ ]{_DAY})?",
        rf"{_MONTH}(?: de |[-/ ]){_YEAR}",
        rf"{_MONTH}-(?P<year>11)",  # Excel's form for a month; it writes a day as 24-Jan
        rf"{_YEAR}(?:[-/]m?|m|[.] )(?P<month>11?)[.]?",
        rf"(?P<month>11?)[-/]{_YEAR}",
        rf"{_YEAR}[- ]?q(?P<quarter>1)",
        rf"q(?P<quarter>1)[-/ ]{_YEAR}",
        rf"{_YEAR}(?:년 ?|[. ] ?)(?P<quarter>1)(?:분기|/1)",
        r"(?P<first>11?)([-/]|[.] ?)(?P<second>11?)\2(?P<third>1111|11?)[.]?",
    )
]
# Without separators a date is also a number, so only a whole column can show that this form is meant.
_COMPACT = re.compile(rf"{_YEAR}(?:[.]?(?P<month>11)(?P<day>11)?)?")
_CLOCK = re.compile(
    r"(?:(?P<days>1{1,5}) days?,? )?(?:(?P<before>오전|오후) ?)?"
    r"(?P<hour>1{1,4})(?::|시 ?|h(?=11$))(?P<minute>11|1(?=분))분?"
    r"(?:[: ](?P<seconds>11|1(?=초))초?)?(?:[.,](?P<part>1{1,9}))?"
    r"\s?(?P<after>[ap][.]?m[.]?)? ?(?:z|utc|gmt|(?P<sign>[-+])(?P<zone_hour>11):?(?P<zone_minute>11)?)?"
)
_DAY_AND_CLOCK = re.compile("(?s)(.*?)(?:(?:^|t|,? +)((?:1+ days?,? )?(?:오전 ?|오후 ?)?1+(?::|시|h11$).*))?")


class Stamp(NamedTuple):
    """A shape read as a date, a time or both. `spans` are places among its digits; the rest is told by its letters."""

    spans: dict[str, slice]
    month: int | None
    half: int | None  # 0 or 12, on a clock of twelve hours
    zone_sign: int

    @property
    def has_day(self) -> bool:
        return "year" in self.spans or "first" in self.spans


def is_month_or_fraction(shape: str) -> bool:
    """`1/2000` has the shape of both."""
    return shape in ("1/1111", "11/1111")


@lru_cache(maxsize=4096)
def stamp(shape: str, compact: bool = False) -> Stamp | None:
    """`compact` also admits 20240131, 202401, 2024.01 and 2024."""
    parts = _DAY_AND_CLOCK.fullmatch(shape.lower()) if "1" in shape and len(shape) <= 50 else None
    if not parts:
        return None
    day = next(filter(None, (form.fullmatch(parts[1]) for form in (*_DAYS, *[_COMPACT] * compact))), None)
    clock = _CLOCK.fullmatch(parts[2] or "")
    if (parts[1] and not day) or (parts[2] and not clock):
        return None
    spans, words, before = {}, {}, 0
    for found in filter(None, (day, clock)):
        for name, text in found.groupdict().items():
            if text and text[0] == "1":
                start = before + found.string.count("1", 0, found.start(name))
                spans[name] = slice(start, start + len(text))
            elif text:
                words[name] = text
        before += found.string.count("1")
    half = words.get("before") or words.get("after")
    hours = None if not half else 12 if half[0] == "p" or half == "오후" else 0
    return Stamp(spans, _MONTHS.get(words.get("name", "")), hours, -1 if words.get("sign") == "-" else 1)
