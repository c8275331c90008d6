"""A problem as a program holds it, to the text of the grid."""

from decimal import Decimal
from typing import Any

import numpy as np

from lstsq.core.errors import InputError, Place
from lstsq.inputs import links
from lstsq.inputs.arrays import read_array
from lstsq.inputs.grid import Grid


def link_form(A: Any, b: Any) -> dict[str, str]:
    """Raises `InputError`, naming the place, for what is no problem or does not fit the grid."""
    rows, column = _texts("A", A), _texts("b", b)
    if len(column[0]) != 1:
        raise InputError("solve.not_a_vector", Place("b"))
    if len(column) != len(rows):
        raise InputError("solve.mismatch", Place("b"), found=len(column), expected=len(rows))
    grid = Grid.of(rows, [text for (text,) in column])
    for fault in grid.read()[1].values():
        raise fault
    return links.write_grid(grid)


def _texts(name: str, given: Any) -> list[list[str]]:
    """Text stays as it was written, such as `sqrt(2)` or `0.50`."""
    numbers, written = np.array(read_array(name, given), dtype=object), np.array(given, dtype=object)
    written = written.reshape(numbers.shape) if written.size == numbers.size else numbers
    return [
        [
            str(text) if isinstance(text, str | Decimal) else str(number).removesuffix(".0")
            for text, number in zip(*row, strict=True)
        ]
        for row in zip(written, numbers, strict=True)
    ]
