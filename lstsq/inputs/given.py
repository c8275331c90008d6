"""A problem as a program holds it, to the text of the grid."""

from typing import Any

import numpy as np

import lstsq
from lstsq.inputs import links
from lstsq.inputs.grid import Grid


def link_form(A: Any, b: Any) -> dict[str, str]:
    """Text stays as it was written, such as `sqrt(2)`. Raises `InputError` where `solve` or the grid would."""
    rows = len(lstsq.solve(A, b).b)
    cells = [np.array(part, dtype=object).reshape(rows, -1).tolist() for part in (A, b)]
    texts = [[[_text(entry) for entry in row] for row in part] for part in cells]
    grid = Grid.of(texts[0], [text for (text,) in texts[1]])
    for fault in grid.read()[1].values():
        raise fault
    return links.write_grid(grid)


def _text(entry: Any) -> str:
    return entry if isinstance(entry, str) else str(entry + 0).removesuffix(".0")
