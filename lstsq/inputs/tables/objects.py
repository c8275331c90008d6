"""The values that a workbook or a Python caller holds, as cell text."""

from datetime import date, time, timedelta
from fractions import Fraction

import numpy as np

from lstsq.inputs.limits import MAX_CELL_CHARACTERS
from lstsq.inputs.tables.cells import number_text


def text_of(value: object) -> str:
    """Floats are taken as they print, so 0.1 is 1/10, as it would be in a file."""
    if isinstance(value, str):
        return value.replace("\0", "").strip()
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) >= 10 ** (
        MAX_CELL_CHARACTERS // 2 - 1
    ):
        return number_text(float(value))
    if isinstance(value, np.timedelta64):
        return text_of(value.astype("timedelta64[us]").item())
    if isinstance(value, timedelta) and value >= timedelta():
        minutes, seconds = divmod(value // timedelta(seconds=1), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" + f".{value.microseconds:06}" * bool(
            value.microseconds
        )
    if value is None or str(value) in ("NaT", "<NA>", "nan"):
        return ""
    return value.isoformat() if isinstance(value, date | time) else str(value).replace("\0", "").strip()
