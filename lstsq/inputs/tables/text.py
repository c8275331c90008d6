"""Delimited and aligned text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from lstsq.inputs.tables.body import Block, blocks_of
from lstsq.inputs.tables.decoding import Data, Piece, lines_of, pieces
from lstsq.inputs.tables.layout import Layout, find_layout, take_head
from lstsq.inputs.tables.numbers import usual_decimal
from lstsq.inputs.tables.reading import DELIMITERS, Reading
from lstsq.inputs.tables.regular import piece_columns, spaced_columns, tall_columns
from lstsq.inputs.tables.rows import SAMPLE_LINES, Row, is_value, usual_width
from lstsq.inputs.tables.separators import Splitter, choose_splitter

Progress = Callable[[float], None]

_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[,;\t]*\n')


def read_text(data: Data, reading: Reading, progress: Progress) -> tuple[Layout, Iterator[Block], Reading]:
    """The layout and rows of a text in UTF-8, and the reading with its separator and decimal mark filled in."""
    lines = list(islice(lines_of(islice(pieces(data), 1)), SAMPLE_LINES))
    separator, first = reading.separator, 1
    if lines and (hint := _EXCEL_HINT.match(lines[0])):
        separator, first = separator or next(name for name, sign in DELIMITERS.items() if sign == hint[1]), 2
    splitter = choose_splitter(lines[max(reading.header or 0, first) - 1 :], separator)
    head = take_head(splitter.rows(lines_of(pieces(data, first)), first), reading.header)
    layout = find_layout(_with_row_labels(head, lines), reading.header)
    rows = [row.cells for row in head if row.line >= layout.first_line and not row.is_comment]
    decimal = reading.decimal or usual_decimal(layout.header, rows, splitter.separator)
    reading = replace(reading, separator=splitter.separator, decimal=decimal)
    return layout, _blocks(data, splitter, layout, reading, progress), reading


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


def _blocks(data: Data, splitter: Splitter, layout: Layout, reading: Reading, progress: Progress) -> Iterator[Block]:
    """Arrow reads each piece whose lines are all full rows; the others are read row by row."""

    def reported() -> Iterator[Piece]:
        for piece in pieces(data, layout.first_line):
            progress(piece.share)
            yield piece

    runs = reported()
    delimiter = DELIMITERS.get(splitter.separator)
    for piece in runs:
        if delimiter:
            columns = piece_columns(piece, delimiter, layout.width)
        else:
            columns = spaced_columns(piece, layout.width) if splitter.separator == "space" else None
        if not columns:
            # A quoted cell may run on into the next piece.
            lines = lines_of(chain([piece], runs if b'"' in piece.text else ()))
            yield from blocks_of(splitter.rows(lines, piece.first), layout, pad=delimiter is not None)
            continue
        mark = reading.decimal if piece.first == layout.first_line and not reading.kinds else None
        if delimiter and mark and (whole := tall_columns(data, piece, columns, delimiter, mark)):
            yield Block(whole, np.arange(piece.first, piece.first + len(whole[0])))
            return
        yield Block(columns, np.arange(piece.first, piece.after))
