"""Rows of cell text, and what a cell or a row looks like."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from lstsq.inputs.tables.cells import shape_of
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.numerals import is_formula, numerals
from lstsq.inputs.tables.stamps import stamp

# The layout is worked out from this many rows, among this many lines.
SAMPLE_ROWS = 200
SAMPLE_LINES = 5_000

_COMMENT = re.compile(r"^(?:#|//|% |%$|```|~~~)")
_RULE = re.compile(r"[-=:+|_─━ ]*")
_ERROR_MARKS = tuple(mark for mark in MISSING_VALUE if mark.startswith("#"))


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

    @property
    def is_caption(self) -> bool:
        """Such as `Rows:,30`, but not a row that is numbered `1:`, nor names that all end so."""
        first, *rest = filter(None, self.cells)
        named = len(first) > 1 and first.endswith((":", "：")) and not first[:-1].isdigit()
        return named and not (rest and all(cell.endswith(":") for cell in rest))

    def at(self, columns: Sequence[int]) -> list[str]:
        return [self.cells[column] for column in columns if column < len(self.cells)]

    def padded(self, width: int) -> list[str]:
        """Exactly this many cells: the last are cut off, or empty ones added."""
        return (self.cells + [""] * width)[:width]


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text)) and not text.startswith(_ERROR_MARKS)


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text) and re.search("[-=_─━]{3}|:-|-:", text))


def is_value(text: str) -> bool:
    """Whether the cell is a number or a date, under any convention."""
    return _is_value(shape_of(text))


@lru_cache(maxsize=4096)
def _is_value(shape: str) -> bool:
    return bool(numerals(shape) or stamp(shape) or is_formula(shape))


def is_word(text: str) -> bool:
    return text not in MISSING_VALUE and not is_value(text)


def usual_width(rows: Iterable[list[str]]) -> int:
    """The commonest number of cells; of two that are equally common, the greater."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)
