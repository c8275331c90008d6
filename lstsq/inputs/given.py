"""A problem as a program holds it, to the text of the grid."""

from decimal import Decimal
from typing import Any

import numpy as np

from lstsq.inputs import links
from lstsq.inputs.arrays import Numbers, read_problem
from lstsq.inputs.grid import Grid


def link_form(A: Any, b: Any) -> dict[str, str]:
    """Raises `InputError`, naming the place, for what is no problem or does not fit the grid."""
    rows, column = map(_texts, read_problem(A, b), (A, b))
    grid = Grid.of(rows, [text for (text,) in column])
    for fault in grid.read()[1].values():
        raise fault
    return links.write_grid(grid)


def _texts(read: Numbers, given: Any) -> list[list[str]]:
    """Text stays as it was written, such as `sqrt(2)` or `0.50`."""
    numbers, written = np.array(read, dtype=object), np.array(given, dtype=object)
    written = written.reshape(numbers.shape) if written.size == numbers.size else numbers
    return [
        [
            str(text) if isinstance(text, str | Decimal) else str(number).removesuffix(".0")
            for text, number in zip(*row, strict=True)
        ]
        for row in zip(written, numbers, strict=True)
    ]
