"""Many rows as CSV through Arrow, which writes floats several times as fast as Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from lstsq.inputs.tables.cells import Cells


def csv_lines(columns: Sequence[Cells | np.ndarray]) -> str:
    """With the texts in quotation marks."""
    table = pa.Table.from_arrays(list(map(_array, columns)), list(map(str, range(len(columns)))))
    out = pa.BufferOutputStream()
    pyarrow.csv.write_csv(table, out, pyarrow.csv.WriteOptions(include_header=False))
    return str(out.getvalue(), "utf-8")


def _array(column: Cells | np.ndarray) -> Any:
    """By way of buffers, since `pyarrow.array` imports pandas."""
    if isinstance(column, Cells):
        offsets = (column.starts - np.arange(column.size + 1)).astype(np.int32)
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(column.packed.replace(b"\0", b""))]
        return pa.Array.from_buffers(pa.string(), column.size, buffers).take(_array(column.codes))
    buffer = pa.py_buffer(np.ascontiguousarray(column))
    return pa.Array.from_buffers(pa.from_numpy_dtype(column.dtype), len(column), [None, buffer])
