"""Arrow's CSV reader, for lines that are each one full row. Where they are not, these functions return None."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lstsq.inputs.tables.arrow import Cells, is_text, lengths, matches
from lstsq.inputs.tables.dates import could_be_compact
from lstsq.inputs.tables.decoding import Data, Piece
from lstsq.inputs.tables.limits import MAX_ROWS
from lstsq.inputs.tables.numbers import plain_numbers

# Below this many rows a fit may be exact, and needs the digits as they were typed.
TALL = 50_000
# Arrow gives a block to each thread. Long blocks cost less, but a single piece should still make several.
MIN_BLOCK_BYTES, MAX_BLOCK_BYTES = 256 * 1024, 1024 * 1024


def piece_columns(piece: Piece, delimiter: str, width: int) -> list[Cells] | None:
    """The cells of a piece, just as `Splitter` would give them."""
    text = piece.text
    padded = b" " in text or (delimiter != "\t" and b"\t" in text) or not text.isascii()
    if b'"' in text and padded and (f'{delimiter} "'.encode() in text or b'  "' in text or b'\n "' in b"\n" + text):
        return None
    columns = _read(pa.py_buffer(text), delimiter, [pa.string()] * width, multiline=b'"' in text)
    if not columns or len(columns[0]) != piece.after - piece.first or "\n" in columns[-1][-1].as_py():
        return None
    return [pc.utf8_trim_whitespace(cells) for cells in columns] if padded else columns


def spaced_columns(piece: Piece, width: int) -> list[Cells] | None:
    """The same for cells between runs of spaces, if there is nothing that could hold two words together."""
    if not piece.text.isascii() or any(sign in piece.text for sign in b'"([\v\f\x1c\x1d\x1e\x1f'):
        return None
    signs = np.frombuffer(piece.text.replace(b" ", b"\t"), np.uint8)
    tab, end = ord("\t"), ord("\n")
    after = np.roll(signs, -1)
    signs = signs[(signs != tab) | ((after != tab) & (after != end))]
    signs = signs[(signs != tab) | (np.roll(signs, 1) != end)]  # the piece ends in a line feed, which rolls round
    return piece_columns(piece._replace(text=signs.tobytes()), "\t", width)


def tall_columns(data: Data, piece: Piece, sample: Sequence[Cells], delimiter: str, mark: str) -> list[Cells] | None:
    """All rows of a tall table from this piece on, whose cells are the sample. Plain numbers go straight to floats.

    That takes half the time of reading them as text first.
    """
    if not TALL < len(data) / len(piece.text) * len(sample[0]) < 1.5 * MAX_ROWS or mark == delimiter:
        return None
    plain = [plain_numbers(cells, mark) and not could_be_compact(cells) for cells in sample]
    types = [pa.float64() if is_plain else pa.string() for is_plain in plain]
    if pa.float64() not in types or (pa.string() in types and data.find(b"\0") >= 0):
        return None
    tail = data[-1000:]
    body = pa.py_buffer(data)[: len(data) - len(tail) + len(tail.rstrip())]
    columns = _read(body, delimiter, types, skip=piece.first - 1, mark=mark)
    if not columns:
        return None
    texts = [cells for cells in columns if is_text(cells)]
    if texts and data.find(b'"') >= 0 and any(matches(cells, '[\r\n]|^ +"').any() for cells in texts):
        return None
    return [pc.utf8_trim_whitespace(cells) if is_text(cells) else cells for cells in columns]


def _read(
    buffer: Any, delimiter: str, types: list[Any], skip: int = 0, mark: str = ".", multiline: bool = False
) -> list[Cells] | None:
    """A column for each type. One more is dropped if it is empty, as after a separator at the end of each line."""
    named = {f"f{place}": kind for place, kind in enumerate([*types, pa.string()])}
    block_bytes = min(max(len(buffer) // 8, MIN_BLOCK_BYTES), MAX_BLOCK_BYTES)
    try:
        columns: list[Cells] = pyarrow.csv.read_csv(
            pa.BufferReader(buffer),
            pyarrow.csv.ReadOptions(autogenerate_column_names=True, skip_rows=skip, block_size=block_bytes),
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False, newlines_in_values=multiline),
            pyarrow.csv.ConvertOptions(column_types=named, null_values=[], decimal_point=mark, check_utf8=False),
        ).columns
    except pa.ArrowInvalid:
        return None
    if len(columns) == len(types) + 1 and not lengths(columns[-1]).any():
        columns.pop()
    return columns if len(columns) == len(types) else None
