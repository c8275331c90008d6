"""Between Python, NumPy and Arrow by way of buffers, since `pyarrow.array` and `to_numpy` import pandas."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# A chunked array of strings, without nulls. In a tall table, a column of plain numbers holds floats instead.
Cells: TypeAlias = Any
Mask = NDArray[np.bool_]
Integers = NDArray[np.int64]


def strings(texts: Sequence[str]) -> Cells:
    """The texts, which hold no NUL, as one column."""
    data = "\0".join([*texts, ""]).encode(errors="replace")
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == 0)
    offsets = np.zeros(len(texts) + 1, np.int32)
    offsets[1:] = ends - np.arange(len(texts))
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data.replace(b"\0", b""))]
    return pa.chunked_array([pa.Array.from_buffers(pa.string(), len(texts), buffers)])


def joined(parts: Sequence[Cells]) -> Cells:
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], parts[0].type)


def is_text(cells: Cells) -> bool:
    return bool(cells.type == pa.string())


def as_text(cells: Cells, mark: str | None) -> Cells:
    return cells if is_text(cells) else pc.replace_substring(cells.cast(pa.string()), ".", mark)


def empty(cells: Cells) -> Mask:
    return lengths(cells) == 0 if is_text(cells) else np.zeros(len(cells), bool)


def to_numpy(column: Any, dtype: type[np.generic]) -> NDArray[Any]:
    size = np.dtype(dtype).itemsize
    parts = [np.frombuffer(c.buffers()[1], dtype, len(c), c.offset * size) for c in column.chunks if len(c)]
    return np.concatenate(parts) if parts else np.empty(0, dtype)


def from_numpy(values: NDArray[Any]) -> Any:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def to_mask(column: Any) -> Mask:
    return to_numpy(column.cast(pa.uint8()), np.bool_)


def kept(cells: Cells, mask: Mask) -> Cells:
    if mask.all():
        return cells
    bits = pa.py_buffer(np.packbits(mask, bitorder="little"))
    return cells.filter(pa.Array.from_buffers(pa.bool_(), len(mask), [None, bits]))


def lengths(cells: Cells) -> NDArray[np.int32]:
    return to_numpy(pc.binary_length(cells), np.int32)


def matches(cells: Cells, pattern: str) -> Mask:
    return to_mask(pc.match_substring_regex(cells, pattern))


def among(cells: Cells, texts: Sequence[str]) -> Mask:
    return to_mask(pc.is_in(cells, value_set=strings(texts)))


def distinct(cells: Cells) -> tuple[Cells, NDArray[np.int32]]:
    """The different texts, and each cell's place among them."""
    texts = pa.chunked_array([cells.unique()])
    return texts, to_numpy(pc.index_in(cells, value_set=texts), np.int32)
