"""How a table is read."""

import codecs
from dataclasses import dataclass
from typing import Literal

from lstsq.core.errors import InputError

Kind = Literal["number", "date", "text"]
Code = str | tuple[str, str]  # a text that means "missing" in every column, or a column's name and such a text

KINDS: tuple[Kind, ...] = ("number", "date", "text")
DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
# Any run of spaces; two or more spaces; columns at fixed positions.
SPACINGS = ("space", "spaces", "aligned")
CHOICES = {
    "separator": (*DELIMITERS, *SPACINGS),
    "decimal": (".", ","),
    "date_order": ("dmy", "mdy", "ymd"),
    "clock": ("h:m", "m:s"),
}
NO_HEADER = 0


@dataclass(frozen=True)
class Reading:
    """Corrections to the reading of a table. Whatever is None is worked out from the table itself.

    `header` is the number of the line that holds the names, or `NO_HEADER`. `kinds` pairs a column's name with
    its kind. `century` is the first of the hundred years that two digits can mean. `totals` says whether a row may
    be a total, and `fill` whether an empty cell of the first column repeats the one above. `CHOICES` lists what the
    other options accept.
    """

    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    sheet: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    kinds: tuple[tuple[str, Kind], ...] = ()
    missing: tuple[Code, ...] | None = None
    century: int | None = None
    clock: str | None = None
    totals: bool | None = None
    fill: bool | None = None

    def __post_init__(self) -> None:
        for option, choices in {**CHOICES, "totals": (True, False), "fill": (True, False)}.items():
            _check(option, getattr(self, option), (None, *choices))
        for _, kind in self.kinds:
            _check("kinds", kind, KINDS)
        if self.header is not None and (type(self.header) is not int or self.header < 0):
            raise InputError("tables.no_such_line", line=self.header, option="header")
        if self.century is not None and (type(self.century) is not int or not 1000 <= self.century <= 2900):
            raise InputError("tables.bad_option", option="century", value=self.century, choices="1000 … 2900")
        if self.encoding is not None and not _is_text_encoding(self.encoding):
            raise InputError("tables.bad_encoding", value=str(self.encoding)[:40], option="encoding")


def _check(option: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        listed = ", ".join(repr(choice) for choice in choices if choice is not None)
        raise InputError("tables.bad_option", option=option, value=value, choices=listed)


def _is_text_encoding(name: str) -> bool:
    try:
        return isinstance("x".encode(codecs.lookup(name).name), bytes)
    except (LookupError, TypeError, ValueError):
        return False
