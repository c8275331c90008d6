"""Where a table begins: its header, among titles, export details, comments and units."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from lstsq.core.errors import InputError
from lstsq.inputs.tables.limits import check_shape
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.reading import NO_HEADER
from lstsq.inputs.tables.rows import SAMPLE_LINES, SAMPLE_ROWS, Row, is_value, is_word, usual_width

_UNIT = re.compile(
    r"[(\[<].*[)\]>]|.*[/°%$€£₩²³℃].*|(?:[kcmµμnMG]?(?:m|g|s|l|L|V|A|W|J|N|Hz|Pa|Wh|mol))|K|h|min|sec|ppm|mph|ft|in|lbs?"
    r"|(?i:units?|count|deg ?[cf]?|days?|years?|seconds|met(?:er|re)s|usd|eur|krw)|원|명|개|초|TS|RN"
)


@dataclass(frozen=True)
class Layout:
    """`header` has a cell for every column. `valued` are the columns that mostly hold numbers or dates."""

    header: list[str]
    header_line: int
    first_line: int
    valued: tuple[int, ...]
    above: list[int]

    @property
    def width(self) -> int:
        return len(self.header)


def take_head(rows: Iterator[Row], header_line: int | None) -> list[Row]:
    """Enough of the first rows to show the layout."""
    head: list[Row] = []
    counted = 0
    for row in rows:
        check_shape(0, len(row.cells))
        head.append(row)
        counted += not row.is_comment and row.line > (header_line or 0)
        if counted >= SAMPLE_ROWS or len(head) >= SAMPLE_LINES:
            break
    return head


def find_layout(head: list[Row], header_line: int | None) -> Layout:
    """The layout of a table that begins with these rows. `header_line` is the user's word on it."""
    rows = _without_comments([row for row in head if not row.is_rule and row.line > (header_line or 0)])
    if not rows or (len(rows) == 1 and header_line is None and not any(map(is_value, rows[0].cells))):
        raise InputError("tables.no_rows")
    numeric = [row for row in rows if any(map(is_value, row.cells))] or rows
    width = usual_width(row.cells for row in numeric[len(numeric) // 3 :])
    valued = _valued_columns([row for row in numeric if len(row.cells) == width])
    start = _first_data_row(rows, valued)
    if not header_line and (details := _count_details(rows[: start + 1], valued)):
        rows, start = rows[details:], start - details
    if header_line is None:
        header = _find_header(rows, start, valued, width) or _commented_header(head, rows[start].line, width)
    else:
        header = _given_header(head, header_line, width)

    if header:
        below = [row for row in rows if row.line > header.line]
        body = list(dropwhile(lambda row: row.line < rows[start].line and _is_units(row, valued), below))
    else:
        body = [row for row in rows[:start] if _is_flawed_data(row, width, header_line == NO_HEADER)] + rows[start:]
    if not body:
        raise InputError("tables.no_rows")
    names = header.cells if header else [""] * max(width, len(body[0].cells))
    check_shape(0, len(names))
    above = [row.line for row in head if row.line < body[0].line and not (header and row.line == header.line)]
    valued = tuple(column for column in valued if column < len(names))
    return Layout(names, header.line if header else NO_HEADER, body[0].line, valued, above)


def _without_comments(rows: list[Row]) -> list[Row]:
    """Labels such as #1 or #ff0000 start no comment, if they are all that the table has."""
    plain = [row for row in rows if not row.is_comment]
    if len(plain) > 1 or any(is_value(cell) for row in plain for cell in row.cells):
        return plain
    return [row for row in rows if not row.is_comment or re.match(r"#\w", row.cells[0])]


def _valued_columns(rows: list[Row]) -> tuple[int, ...]:
    balance: Counter[int] = Counter()
    for row in rows[len(rows) // 3 :][-40:]:
        for column, cell in enumerate(row.cells):
            if cell not in MISSING_VALUE:
                balance[column] += 3 if is_value(cell) else -2
    return tuple(sorted(column for column, lead in balance.items() if lead > 0))


def _valued_cells(row: Row, valued: tuple[int, ...]) -> list[str]:
    return [row.cells[column] for column in valued if column < len(row.cells)]


def _count_values(row: Row, valued: tuple[int, ...]) -> int:
    return sum(map(is_value, _valued_cells(row, valued)))


def _first_data_row(rows: list[Row], valued: tuple[int, ...]) -> int:
    """The place of the first row that is surely data. An export detail such as `Rows:,30` is not."""
    usual = sorted(row.filled for row in rows)[len(rows) // 2]
    for place, row in enumerate(rows):
        clean = _count_values(row, valued) and not any(map(is_word, _valued_cells(row, valued)))
        if clean and row.filled >= min(usual, 3) and not _is_caption(row):
            return place + 1 if place + 1 < len(rows) and _names_years(row, rows[place + 1]) else place
    return 0 if valued else min(1, len(rows) - 1)


def _is_caption(row: Row) -> bool:
    """Such as `Rows:,30`, but not a row that is numbered `1:`."""
    return row.cells[0].endswith(":") and not row.cells[0][:-1].isdigit()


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


def _is_flawed_data(row: Row, width: int, told: bool) -> bool:
    """Whether a row above the first clean one is data too. `told` says that the user has ruled out a header."""
    if _is_caption(row) or (len(row.cells) != width and is_word(row.cells[0])):
        return False
    return any(map(is_value, row.cells)) or (told and row.filled > 1)


def _names_years(row: Row, below: Row) -> bool:
    """Whether the row is a header such as `country, 2019, 2020`."""
    years = [int(cell) for cell in row.cells if re.fullmatch("(?:19|20)[0-9]{2}", cell)]
    return (
        len(years) == sum(map(is_value, row.cells)) > 1
        and all(0 < later - earlier <= 10 for earlier, later in pairwise(years))
        and not all(re.fullmatch("(?:19|20)[0-9]{2}", cell) for cell in below.cells if is_value(cell))
    )


def _find_header(rows: list[Row], start: int, valued: tuple[int, ...], width: int) -> Row | None:
    """The fullest row of names above the data; of equals the lowest, unless that holds units."""

    def fullness(row: Row) -> tuple[int, int]:
        return len(set(row.cells[:width]) - {""}), -sum(map(bool, row.cells[width:]))

    def could_name(row: Row, below: Row) -> bool:
        if row.filled == 1 and is_word(row.cells[0]) and width > 1:
            return len(row.cells) == width == 2 and below.line == row.line + 1 and " " not in row.cells[0]
        cells = _valued_cells(row, valued)
        # A cell such as 1.5x is a mistyped number, not a name, if a number stands beside it.
        words = [cell for cell in cells if cell and not is_value(cell)]
        named = any(not re.match(r"[-+.]?\d", word) and word not in MISSING_VALUE for word in words)
        return named or _is_wordy(row) or _names_years(row, below)

    candidates = [row for row, below in pairwise(rows[: start + 1]) if could_name(row, below)]
    if not candidates:
        return None
    # A row with a value in it and a typo is data, if a row of names alone stands right above it.
    wordy = [row for row in candidates if not _count_values(row, valued) and row.filled > 1]
    best = max(fullness(row) for row in candidates)
    header = max(reversed([row for row in wordy if fullness(row) >= best] or candidates), key=fullness)
    upper = next((row for row in candidates if row.line == header.line - 1), None)
    if upper and fullness(upper) >= fullness(header) and _continues(header, upper, rows[start], valued):
        return upper
    return header


def _is_wordy(row: Row) -> bool:
    return any(map(is_word, row.cells)) and not any(map(is_value, row.cells))


def _continues(row: Row, upper: Row, data: Row, valued: tuple[int, ...]) -> bool:
    """Whether the row is less likely the header than the equally full row above it."""
    if _is_caption(upper) or any(map(is_value, upper.cells)):
        return False
    cells = [cell for cell in _valued_cells(row, valued) if cell]
    lone_typo = len(valued) == 1 and data.line == row.line + 1
    return lone_typo or 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells)


def _is_units(row: Row, valued: tuple[int, ...]) -> bool:
    cells = _valued_cells(row, valued)
    words = [cell for cell in cells if is_word(cell) and not re.match(r"[-+.]?\d[^/]*$", cell)]
    if not words or any(map(is_value, cells)):
        return False
    return len(words) > 1 or bool(_UNIT.fullmatch(words[0]))


def _uncommented(row: Row, width: int) -> Row:
    """A header that is written as a comment, without the comment sign unless that names a column."""
    first = re.sub("^(?:#+|//|%) *", "", row.cells[0])
    if not first:
        return row if len(row.cells) == width else Row(row.line, row.cells[1:])
    return Row(row.line, [first, *row.cells[1:]])


def _commented_header(head: list[Row], data_line: int, width: int) -> Row | None:
    comments = [_uncommented(row, width) for row in head if row.line < data_line and row.is_comment]
    last = [row for row in comments if row.filled and not row.is_rule][-1:]
    return next((row for row in last if len(row.cells) == width and not all(map(is_value, row.cells))), None)


def _given_header(head: list[Row], line: int, width: int) -> Row | None:
    if line == NO_HEADER:
        return None
    row = next((row for row in head if row.line == line), None)
    if row is None:
        raise InputError("tables.no_such_line", line=line, option="header")
    return _uncommented(row, width) if row.is_comment else row
