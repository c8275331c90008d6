"""The lines among and below the data that are not data: comments, notes, repeated headers and subtotals."""

import re
from collections.abc import Callable, Sequence

from lstsq.inputs.tables.layout import Layout
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.rows import Row, is_comment, is_value, is_word

LAST_ROWS = 100
SUBTOTALS = ("Subtotal", "subtotal", "SUBTOTAL", "Sub-total", "소계", "합계", "총계")
# Unless it is alone in its row, the first cell of every aside but a repeated header starts so.
ASIDE_STARTS = ("#", "//", "%", "```", "~~~", "---", "===", "+--", *SUBTOTALS)

_NOTE = re.compile(
    r"(?i)(?:sources?|notes?|footnotes?|quelle|anmerkung|fuente|fonte|nota|bron|자료|출처|주석?|비고|資料|出典|注)"
    r"(?: ?\d*[:：)].*)?|\d\d?\) ?\D.*"
)


def aside(first: str, lone: bool, layout: Layout) -> str | None:
    """Why a row is no data, if its first cell shows that. `lone` says that the other cells are empty."""
    if not (lone or first.startswith(ASIDE_STARTS)) or first in MISSING_VALUE:
        return None
    if first in SUBTOTALS:
        return "total"
    return "remark" if _starts_remark(first, lone, layout) or re.fullmatch("[-=+]{4,}", first) else None


def _starts_remark(first: str, lone: bool, layout: Layout) -> bool:
    if 0 in layout.valued:  # a word among numbers is a note
        return is_comment(first) or bool(lone and re.match(r"[^\d+.,(-]*[^\W\d].*[^\W\d]|\*", first) and is_word(first))
    # A name alone may be a row whose values are missing, but a sentence is a note.
    return bool(re.match("(?:#|//|%)(?: |$)|```", first) or (lone and re.search("^[#*]|:|( .*){3}", first)))


def row_aside(cells: list[str], layout: Layout) -> str | None:
    if cells == layout.header and any(map(is_word, cells)):  # as where files were joined end to end
        return "repeated_header"
    return aside(cells[0], len(cells) > 1 and not cells[-1] and not any(cells[1:]), layout)


def is_remark(row: Row, layout: Layout) -> bool:
    """For a row of another width than the table's: whether it is prose, rather than data with a cell amiss."""
    values = sum(map(is_value, row.cells))
    prose = 2 * values < len(layout.valued) or (is_word(row.cells[0]) and 0 in layout.valued and values < 2)
    starts_as_data = 0 in layout.valued and is_value(row.cells[0]) and not any(map(str.isalpha, "".join(row.cells)))
    return row.is_comment or row.is_rule or (prose and not starts_as_data)


def count_footer(row_at: Callable[[int], Row], count: int, valued: Sequence[int]) -> int:
    """How many of the last rows are notes or details. `row_at(0)` is the last of the `count` rows."""
    most = min(LAST_ROWS, count - 1)

    def is_note(row: Row) -> bool:
        labels = [cell for cell in row.cells if cell]
        cells = row.at(valued)
        is_prose = sum(map(is_word, cells)) > 1 and not any(map(is_value, cells))
        is_alone = row.is_caption and not any(row_at(back).is_caption for back in (most, count - 1))
        return bool(labels) and (
            is_prose or is_alone or bool(_NOTE.fullmatch(labels[0]) and not any(map(is_value, cells)))
        )

    notes = next((back for back in range(most) if not is_note(row_at(back))), most)
    if 0 not in valued or count < 3:
        return notes
    # Details below an empty line each start with a name, where the rows of data have a value.
    named = (back for back in range(most - 1) if not _starts_with_name(row_at(back)))
    details = next(named, most - 1)
    lines = [row_at(back).line for back in range(details - 1, details + 2)] if details else [0, 0, 0]
    # In a file with an empty line after every row, one more means nothing.
    return max(notes, details if lines[0] - lines[1] > lines[1] - lines[2] else 0)


def _starts_with_name(row: Row) -> bool:
    return bool(re.match(r"\W*[^\W\d]|[#*]", row.cells[0])) and not is_value(row.cells[0])
