"""What is typed or pasted into the cells of a small table, whose link writes decimals with a point."""

import csv
import re
from collections.abc import Iterable, Sequence

from lstsq.inputs.blocks import Block
from lstsq.inputs.tables.cells import shape_of
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.numerals import MARKS, marks_of, numerals_of
from lstsq.inputs.tables.rows import is_value
from lstsq.inputs.tables.separators import choose_splitter
from lstsq.inputs.tables.stamps import stamp

_OTHER_MARK = str.maketrans(".,", ",.")


def with_point(text: str) -> str:
    """A number whose decimal mark is a comma. Any other text stays as it is."""
    return text.translate(_OTHER_MARK) if "," in numerals_of(text) else text


def _is_unclear(text: str) -> bool:
    return "," in text and marks_of(text) == MARKS


def stored(text: str, mark: str | None) -> str:
    """In a link 1,226 is a thousand and more. Typed with no known mark it gets an `=`, and is asked about."""
    if not _is_unclear(text):
        return text
    bare = text.removeprefix("=")
    return with_point(bare) if mark == "," else bare if mark else "=" + bare


def shown(text: str) -> str:
    return text.removeprefix("=") if _is_unclear(text) else text


def mark_shown_by(texts: Iterable[str]) -> str | None:
    """The decimal mark, if the commas of these stored cells all have one meaning."""
    marks = {marks_of(text)[:1] for text in texts if "," in text and not text.startswith("=")} - {""}
    return marks.pop() if len(marks) == 1 else None


def readings(text: str) -> tuple[Block | None, Block | None]:
    """Pasted lines as one column, and as rows of cells. Both make sense for `2,1` above `2,9`."""
    lines = re.split(r"\r\n?|\n", text.rstrip("\r\n"))
    if "\t" in text:
        return None, [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter="\t")]
    column = [[line.strip().strip('"')] for line in lines]
    splitter = choose_splitter(lines, "comma" if all(re.fullmatch(r"-?\d+,\d+", line) for line in lines) else None)
    rows = [row.cells for row in splitter.rows(line + "\n" for line in lines)]
    if not any(len(row) > 1 and any(map(is_value, row)) for row in rows):
        return column, None
    if not all(is_value(cell) or cell in MISSING_VALUE for (cell,) in column[len(rows[0]) == 1 :]):
        return None, rows
    return column, rows if _could_be_rows(rows, [cell for (cell,) in column]) else None


def _could_be_rows(rows: Block, lines: Sequence[str]) -> bool:
    """No table writes 5 as 05, or has a column of units."""
    cells = [cell for row in rows for cell in row]
    padded = any(re.match(r"0\d", cell) for cell in cells) or any(stamp(shape_of(line)) for line in lines)
    return len(set(map(len, rows))) == 1 and all(map(is_value, cells)) and not padded
