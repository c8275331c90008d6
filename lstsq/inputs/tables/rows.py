"""Rows of cell text, and what a cell or a row looks like."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lstsq.inputs.tables.dates import is_date
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.numbers import possible_marks

# The layout is worked out from this many rows, among this many lines.
SAMPLE_ROWS = 200
SAMPLE_LINES = 5_000
COMMENT = r"^(?:#|//|% |%$|```|~~~)"

_COMMENT = re.compile(COMMENT)
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_DIGIT = re.compile(r"\d")
_RULE = re.compile(r"[-=:+|_─━ ]*")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def is_comment(self) -> bool:
        return is_comment(self.cells[0])

    @property
    def is_rule(self) -> bool:
        """A line drawn in characters, as under the header of a Markdown table."""
        return is_rule(" ".join(self.cells))


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text)) and not text.startswith(_ERROR_MARKS)


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text) and re.search("[-=_─━]{3}|:-|-:", text))


def is_value(text: str) -> bool:
    """Whether the cell is a number or a date, under any convention."""
    return bool(_PLAIN.fullmatch(text) or (_DIGIT.search(text) and (possible_marks(text) or is_date(text))))


def is_word(text: str) -> bool:
    return text not in MISSING_VALUE and not is_value(text)


def usual_width(rows: Iterable[list[str]]) -> int:
    """The commonest number of cells; of two that are equally common, the greater."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


_ERROR_MARKS = tuple(mark for mark in MISSING_VALUE if mark.startswith("#"))
