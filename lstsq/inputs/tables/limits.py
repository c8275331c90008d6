"""How large a table may be."""

from lstsq.core.errors import InputError
from lstsq.inputs.limits import MAX_UPLOAD_BYTES

MEGABYTE = 1024 * 1024
MAX_BYTES = MAX_UPLOAD_BYTES
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 50_000_000
MAX_LINES = 3_100_000  # a million rows, even with empty lines between them
MAX_LINE_BYTES = MEGABYTE
MAX_EXACT_ROWS = 25_000  # no larger table is fitted exactly, so it need not keep digits that floats lack
MAX_FORMULAS = 100_000  # different ones in a column, as each is worked out on its own
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_SHEET_CELLS = 5_000_000


def check_shape(rows: int, columns: int, spare: int = 0) -> None:
    if rows > MAX_ROWS + spare:
        raise InputError("tables.too_many_rows", limit=f"{MAX_ROWS:,}")
    if columns > MAX_COLUMNS:
        raise InputError("tables.too_many_columns", limit=f"{MAX_COLUMNS:,}")
    if rows * columns > MAX_CELLS:
        raise InputError("tables.too_many_cells", limit=f"{MAX_CELLS:,}")
