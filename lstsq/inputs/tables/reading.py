"""How a table is read."""

from dataclasses import dataclass
from typing import Literal

from lstsq.core.errors import InputError

Kind = Literal["number", "date", "text"]

KINDS: tuple[Kind, ...] = ("number", "date", "text")
DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
# Any run of spaces; two or more spaces; columns at fixed positions.
SPACINGS = ("space", "spaces", "aligned")
CHOICES = {
    "separator": (*DELIMITERS, *SPACINGS),
    "decimal": (".", ","),
    "date_order": ("dmy", "mdy", "ymd"),
    "encoding": ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252"),
}
NO_HEADER = 0


@dataclass(frozen=True)
class Reading:
    """Corrections to the reading of a table. Whatever is None is worked out from the table itself.

    `header` is the number of the line that holds the names, or `NO_HEADER`. `kinds` pairs a column's name with
    its kind. `CHOICES` lists what the other options accept.
    """

    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    sheet: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    kinds: tuple[tuple[str, Kind], ...] = ()

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            _check(option, getattr(self, option), (None, *choices))
        for _, kind in self.kinds:
            _check("kinds", kind, KINDS)
        if self.header is not None and (type(self.header) is not int or self.header < 0):
            raise InputError("tables.no_such_line", line=self.header, option="header")


def _check(option: str, value: object, choices: tuple[str | None, ...]) -> None:
    if value not in choices:
        listed = ", ".join(repr(choice) for choice in choices if choice)
        raise InputError("tables.bad_option", option=option, value=value, choices=listed)
