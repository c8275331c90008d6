"""Where a table begins: below titles, export details, comments, its names and their units."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from lstsq.core.errors import InputError
from lstsq.inputs.tables import headings, units
from lstsq.inputs.tables.limits import check_shape
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.reading import NO_HEADER
from lstsq.inputs.tables.rows import SAMPLE_LINES, SAMPLE_ROWS, Row, is_value, is_word, usual_width

_WITNESSES = 60  # rows, spread over the sample


@dataclass(frozen=True)
class Layout:
    """`header` and `units` have a cell for every column. `valued` are the columns that mostly hold numbers or dates.

    `above` are the rows before `first_line`, other than the header. `sample` are the first rows from there on.
    """

    header: list[str]
    units: list[str]
    header_line: int
    first_line: int
    valued: tuple[int, ...]
    above: list[Row]
    sample: list[Row]

    @property
    def width(self) -> int:
        return len(self.header)


def take_head(rows: Iterator[Row], header_line: int | None) -> list[Row]:
    """Enough of the first rows to show the layout. Those without a value show nothing, so they do not count."""
    head: list[Row] = []
    counted = 0
    for row in rows:
        check_shape(0, len(row.cells))
        head.append(row)
        counted += not row.is_comment and row.line > (header_line or 0) and any(map(is_value, row.cells))
        if counted >= SAMPLE_ROWS or len(head) >= SAMPLE_LINES:
            break
    return head


def find_layout(head: list[Row], header_line: int | None, aligned_lines: Sequence[str] = ()) -> Layout:
    """The layout of a table that begins with these rows. `header_line` is the user's word on it."""
    rows = _without_comments([row for row in head if not row.is_rule and row.line > (header_line or 0)])
    if not rows or (len(rows) == 1 and header_line is None and not any(map(is_value, rows[0].cells))):
        raise InputError("tables.no_rows")
    numeric = [row for row in rows if any(map(is_value, row.cells))] or rows
    width = usual_width(row.cells for row in numeric[len(numeric) // 3 :])
    valued = _valued_columns([row for row in numeric if len(row.cells) == width])
    start, periods = _start(rows, valued, may_be_names=header_line is None)
    if not header_line and (details := _count_details(rows[: start + 1], valued)):
        rows, start = rows[details:], start - details

    unnamed = [row for row in rows[:start] if _is_flawed_data(row, rows[start], width, header_line == NO_HEADER)]
    if header_line is None:
        comments = [row for row in head if row.line < rows[start].line]
        header = (
            headings.find_header(rows[:start], rows[start], valued, width, periods, spaced=bool(aligned_lines))
            or headings.commented_header(comments, rows[start], width, aligned_lines)
            or headings.header_of_numbers(unnamed + rows[start:], valued)
        )
    else:
        header = _given_header(head, header_line, width)
    if header:
        below = [row for row in rows if row.line > header.line]
        subheadings = list(takewhile(lambda row: _is_subheading(row, rows[start], valued, periods), below))
        body = below[len(subheadings) :]
    else:
        subheadings, body = [], unnamed + rows[start:]
    if not body:
        raise InputError("tables.no_rows")

    names = header or Row(NO_HEADER, [""] * max(width, len(body[0].cells)))
    check_shape(0, len(names.cells))
    above = [row for row in head if row.line < body[0].line and row.line != names.line]
    valued = tuple(column for column in valued if column < len(names.cells))
    return Layout(names.cells, units.units_of(names, subheadings), names.line, body[0].line, valued, above, body)


def _without_comments(rows: list[Row]) -> list[Row]:
    """Labels such as #1 or #ff0000 start no comment, if they are all that the table has."""
    plain = [row for row in rows if not row.is_comment]
    if len(plain) > 1 or any(is_value(cell) for row in plain for cell in row.cells):
        return plain
    return [row for row in rows if not row.is_comment or re.match(r"#\w", row.cells[0])]


def _valued_columns(rows: list[Row]) -> tuple[int, ...]:
    balance: Counter[int] = Counter()
    for row in rows[len(rows) // 3 :: len(rows) // _WITNESSES + 1]:
        for column, cell in enumerate(row.cells):
            if cell not in MISSING_VALUE:
                balance[column] += 3 if is_value(cell) else -2
    return tuple(sorted(column for column, lead in balance.items() if lead > 0))


def _start(rows: list[Row], valued: tuple[int, ...], may_be_names: bool) -> tuple[int, list[Row]]:
    """The place of the first row that is surely data, and the rows of years above it, which only look so."""
    usual = sorted(row.filled for row in rows)[len(rows) // 2]
    periods: list[Row] = []
    for place, row in enumerate(rows):
        cells, below = row.at(valued), rows[place + 1 :]
        if not any(map(is_value, cells)) or any(map(is_word, cells)) or row.is_caption:
            continue
        if below and (units.is_types(row, below[0]) or headings.is_title(row, below[0])):
            continue
        if may_be_names and headings.names_periods(row, rows[place - 1] if place else None, below[:_WITNESSES], valued):
            periods.append(row)
        elif row.filled >= min(usual, 3):
            return place, periods
    return (0 if valued and not periods else min(1, len(rows) - 1)), periods


def _count_details(rows: list[Row], valued: tuple[int, ...]) -> int:
    """How many rows an instrument's settings, such as `Points,600`, take up above the last, which is data.

    One alone, or any right above the data, may be rows of data with a word for a number.
    """
    *above, data = rows
    pairs = [
        place
        for place, row in enumerate(above)
        if 0 in valued and row.filled == 2 and re.match(r"[^\W\d]{2}", row.cells[0]) and any(map(is_value, row.cells))
        if row.cells[0] not in MISSING_VALUE
    ]
    return pairs[-1] + 1 if len(pairs) > 1 and above[pairs[-1]].line + 1 < data.line else 0


def _is_subheading(row: Row, data: Row, valued: tuple[int, ...], periods: list[Row]) -> bool:
    return row.line < data.line and (row in periods or units.is_types(row, data) or units.is_subheading(row, valued))


def _is_flawed_data(row: Row, data: Row, width: int, told: bool) -> bool:
    """Whether a row above the first clean one is data too. `told` says that the user has ruled out a header."""
    if row.is_caption or headings.is_title(row, data) or (len(row.cells) != width and is_word(row.cells[0])):
        return False
    return any(map(is_value, row.cells)) or (told and row.filled > 1)


def _given_header(head: list[Row], line: int, width: int) -> Row | None:
    if line == NO_HEADER:
        return None
    row = next((row for row in head if row.line == line), None)
    if row is None:
        raise InputError("tables.no_such_line", line=line, option="header")
    return headings.uncommented(row, width) if row.is_comment else row
