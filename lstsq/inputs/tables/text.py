"""Delimited and aligned text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from lstsq.inputs.tables.body import Block, Body
from lstsq.inputs.tables.decoding import Cursor, Data
from lstsq.inputs.tables.doubts import Answer, Doubt
from lstsq.inputs.tables.layout import Layout, find_layout, take_head
from lstsq.inputs.tables.numerals import marks_of, usual_decimal
from lstsq.inputs.tables.reading import DELIMITERS, Reading
from lstsq.inputs.tables.rows import SAMPLE_LINES, Row, is_value, usual_width
from lstsq.inputs.tables.separators import choose_splitter

Progress = Callable[[float], None]

LANE_BYTES = 64 * 1024  # a shorter text is read before Arrow would be loaded
_SAMPLE_BYTES = 1024 * 1024
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[,;\t]*\n')


def read_text(data: Data, options: Reading, progress: Progress) -> tuple[Body, Reading]:
    """The rows of a text in UTF-8, and the reading with its separator and decimal mark filled in."""
    lines, opening = list[str](), Cursor(data)
    while opening.left and opening.place < _SAMPLE_BYTES and len(lines) < SAMPLE_LINES:
        lines += opening.piece()
    separator, first = options.separator, 1
    if lines and (hint := _EXCEL_HINT.match(lines[0])):
        separator, first = separator or next(name for name, sign in DELIMITERS.items() if sign == hint[1]), 2
    splitter = choose_splitter(lines[max(options.header or 0, first) - 1 : SAMPLE_LINES], separator)
    head = take_head(splitter.rows(islice(Cursor(data).lines(), first - 1, None), first), options.header)
    is_delimited = splitter.separator in DELIMITERS
    layout = find_layout(_with_row_labels(head, lines), options.header, () if is_delimited else lines)
    decimal = options.decimal or usual_decimal(layout.header, [row.cells for row in layout.sample], splitter.separator)
    reading = replace(options, separator=splitter.separator, decimal=decimal)
    joins = splitter.separator == "comma" and _has_split_decimals(layout, options.decimal)
    body = Body(replace(layout, header=layout.header[:-1]) if joins else layout, options, pad=is_delimited)

    cursor = Cursor(data)
    lane = _fast_lane(splitter.separator, layout, reading) if len(data) > LANE_BYTES and not joins else None
    while cursor.left:
        progress(cursor.place / len(data))
        if body.rows and lane and (block := lane(cursor)):
            body.add(block)
            continue
        start = max(cursor.line, layout.first_line)
        skipped = start - cursor.line
        rows = splitter.rows(cursor.piece()[skipped:], start, more=cursor.piece)
        body.add_rows(_rejoined(rows, layout.width) if joins else rows)
    return body, reading


def _fast_lane(separator: str, layout: Layout, reading: Reading) -> Callable[[Cursor], Block | None] | None:
    try:
        from lstsq.inputs.tables.lane import Lane
    except ImportError:  # a browser has no Arrow
        return None
    return Lane(separator, layout, reading).block


def _with_row_labels(head: list[Row], lines: list[str]) -> list[Row]:
    """R's `write.table` starts every line with a quoted text, and gives the rows' labels no place in the header."""
    if len(head) < 2 or head[-1].line > len(lines):
        return head
    names, *rows = head
    short = len(names.cells) + 1 == usual_width(row.cells for row in rows) and not any(map(is_value, names.cells))
    if short and len({row.cells[0] for row in rows}) == len(rows):
        texts = [lines[row.line - 1] for row in head]
        quoted = [text.count('"') // 2 for text in texts]
        by_r = all(text.startswith('"') for text in texts) and 1 < len(names.cells) == quoted[0] >= max(quoted)
        # Among commas, "Ann",1,5 may hold a decimal comma; a quoted number is surely a label.
        if by_r and all(row.cells[0].isdigit() or '",' not in texts[0] for row in rows):
            return [Row(names.line, ["", *names.cells]), *rows]
    return head


def _has_split_decimals(layout: Layout, decimal: str | None) -> bool:
    """Whether `1,3,5` under `x,y,` is 1 and 3,5: a spreadsheet pads the header when it saves such a file again."""
    *names, last = layout.header
    tails = [row for row in layout.sample if any(row.cells[len(names) :])]
    if last or not names or not all(names) or not tails or decimal == ".":
        return False
    if any(marks_of(cell) for row in layout.sample for cell in row.cells):
        return False
    if not all(re.fullmatch(r"[-+]?\d+,\d+", ",".join(row.cells[len(names) - 1 :])) for row in tails):
        return False
    if decimal:
        return True
    text = ",".join(tails[0].cells[len(names) - 1 :])
    answers = Answer("one_number", "decimal", ","), Answer("two_cells", "decimal", ".")
    raise Doubt.of("unclear_cells", *answers, line=tails[0].line, text=text, column=names[-1])


def _rejoined(rows: Iterable[Row], width: int) -> Iterator[Row]:
    for line, cells in rows:
        yield Row(line, [*cells[: width - 2], ",".join(cells[width - 2 : width]).rstrip(","), *cells[width:]])
