"""Delimited and aligned text."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lstsq.core.errors import InputError
from lstsq.inputs.tables.arrow import lengths
from lstsq.inputs.tables.body import Block, blocks_of
from lstsq.inputs.tables.layout import Layout, find_layout, take_head
from lstsq.inputs.tables.limits import MAX_LINE_BYTES, MEGABYTE
from lstsq.inputs.tables.reading import CHOICES, DELIMITERS, Reading
from lstsq.inputs.tables.rows import SAMPLE_LINES
from lstsq.inputs.tables.separators import Splitter, choose_splitter

Progress = Callable[[float], None]

PIECE_BYTES = 4 * MEGABYTE
MAX_LINES = 3_100_000  # a million rows, even with an empty line after each

_BYTE_ORDER_MARK = "\ufeff".encode()
_EXCEL_HINT = re.compile(rb'"?sep=([,;|\t])"?[,;\t]*\n')


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text in UTF-8, and the encoding it was in."""
    if encoding is None and data.isascii() and b"\0" not in data:
        return data, "utf-8"
    if encoding is None:
        found = chardet.detect(data, include_encodings=("utf-8-sig", *CHOICES["encoding"]), max_bytes=len(data))
        if found["encoding"] is None:
            raise InputError("tables.not_a_table")
        encoding = found["encoding"].lower().removesuffix("-sig").replace("windows-", "cp")
    try:
        return data.decode(encoding).encode(), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("tables.wrong_encoding", encoding=encoding, line=line, option="encoding") from None


def read_text(data: bytes, reading: Reading, progress: Progress) -> tuple[Layout, Iterator[Block], Reading]:
    """The layout and rows of a text in UTF-8, and the reading with its separator filled in."""
    data = data.removeprefix(_BYTE_ORDER_MARK).removesuffix(b"\x1a")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in data:
        data = data.replace(b"\0", b"")
    separator = reading.separator
    if hint := _EXCEL_HINT.match(data):
        separator = separator or next(name for name, sign in DELIMITERS.items() if sign.encode() == hint[1])
        data = data[hint.end() - 1 :]
    first_lines = list(islice(_lines(islice(_pieces(data, 0, 1, MAX_LINE_BYTES), 1)), SAMPLE_LINES))
    splitter = choose_splitter(first_lines[max((reading.header or 0) - 1, 0) :], separator)
    head = take_head(splitter.rows(_lines(_pieces(data, 0, 1, MAX_LINE_BYTES))), reading.header)
    layout = find_layout(head, reading.header)
    return layout, _blocks(data, splitter, layout, progress), replace(reading, separator=splitter.separator)


def _pieces(data: bytes, start: int, line: int, size: int) -> Iterator[tuple[bytes, int, int]]:
    """Runs of whole lines, each with the numbers of its first line and of the line after its last."""
    while start < len(data):
        end = len(data) if start + size >= len(data) else data.rfind(b"\n", start, start + size) + 1
        if not end:
            raise InputError("tables.long_line", line=line)
        piece = data[start:end]
        after = line + int(np.count_nonzero(np.frombuffer(piece, np.uint8) == ord("\n"))) + (piece[-1:] != b"\n")
        if after > MAX_LINES:
            raise InputError("tables.too_many_lines", limit=f"{MAX_LINES:,}")
        yield piece, line, after
        start, line = end, after


def _lines(pieces: Iterator[tuple[bytes, int, int]]) -> Iterator[str]:
    return (line.decode() for piece, _, _ in pieces for line in io.BytesIO(piece))


def _blocks(data: bytes, splitter: Splitter, layout: Layout, progress: Progress) -> Iterator[Block]:
    """Arrow reads for as long as every line is one full row; the rest is read row by row."""
    start = sum(map(len, islice(io.BytesIO(data), layout.first_line - 1)))

    def reported() -> Iterator[tuple[bytes, int, int]]:
        done = start
        for piece in _pieces(data, start, layout.first_line, PIECE_BYTES):
            progress(done / len(data))
            done += len(piece[0])
            yield piece

    pieces = reported()
    delimiter = DELIMITERS.get(splitter.separator)
    for piece, first, after in pieces:
        columns = _regular_columns(piece, delimiter, layout.width) if delimiter else None
        if columns and len(columns[0]) == after - first:
            yield Block(columns, np.arange(first, after))
            continue
        # A quoted cell may run on into the next piece.
        rest = chain([(piece, first, after)], pieces if b'"' in piece else ())
        yield from blocks_of(splitter.rows(_lines(rest), first), layout, pad=delimiter is not None)


def _regular_columns(piece: bytes, delimiter: str, width: int) -> list[pa.ChunkedArray] | None:
    """The columns, if Arrow reads these lines just as `Splitter` would."""
    padded = b" " in piece or (delimiter != "\t" and b"\t" in piece) or not piece.isascii()
    quoted = b'"' in piece
    if quoted and padded and (f'{delimiter} "'.encode() in piece or b'  "' in piece or b'\n "' in b"\n" + piece):
        return None
    try:
        columns = pyarrow.csv.read_csv(
            pa.BufferReader(piece),
            pyarrow.csv.ReadOptions(autogenerate_column_names=True, block_size=MAX_LINE_BYTES),
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False, newlines_in_values=quoted),
            pyarrow.csv.ConvertOptions(
                column_types={f"f{place}": pa.string() for place in range(width + 1)}, check_utf8=False
            ),
        ).columns
    except pa.ArrowInvalid:
        return None
    if len(columns) not in (width, width + 1) or "\n" in columns[-1][-1].as_py():
        return None
    if padded:
        columns = [pc.utf8_trim_whitespace(cells) for cells in columns]
    return None if any(lengths(cells).any() for cells in columns[width:]) else columns[:width]
