"""The link format: `?A=1,0;1,1;1,2&b=6,0,0&lang=ko`. Links are stored data; docs/links.md defines them."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from lstsq.core.errors import InputError
from lstsq.inputs.grid import Grid, Texts

_ESCAPES = str.maketrans({"~": "~~", ",": "~c", ";": "~s", " ": "~_"})
_UNESCAPES = {"~~": "~", "~c": ",", "~s": ";", "~_": " "}
# A + in an address arrives as a space, and 1+pi must not turn into the product 1 pi.
_LOST_SIGN = re.compile(r"(?<=[\w.)]) +(?=[\w.(√])")


def write_rows(rows: Texts) -> str:
    return ";".join([",".join([text.translate(_ESCAPES) for text in row]) for row in rows])


def read_rows(text: str) -> list[list[str]]:
    rows = [row.split(",") for row in text.split(";")]
    if "~" not in text:
        return rows
    return [[re.sub("~[~cs_]", lambda mark: _UNESCAPES[mark[0]], cell) for cell in row] for row in rows]


def write_grid(grid: Grid) -> dict[str, str]:
    return {"A": write_rows(grid.A), "b": write_rows([grid.b])}


def read_grid(A_text: str, b_text: str) -> tuple[Grid, InputError | None]:
    """All the text that the link holds, in a grid, and what is wrong with its shape. Raises past the grid's limits."""
    (A_text, lost_in_A), (b_text, lost_in_b) = (_LOST_SIGN.subn("?", text) for text in (A_text, b_text))
    A, b = read_rows(A_text), [cell for row in read_rows(b_text) for cell in row]
    if len(A) == len(b) + 1 and A[-1] == [""]:
        A.pop()  # a closing semicolon, as MATLAB allows
    grid = Grid.of(A, b)
    if lost_in_A or lost_in_b:
        return grid, InputError("grid.link_space")
    for number, row in enumerate(A, 1):
        if len(row) != len(A[0]):
            return grid, InputError("grid.link_ragged", row=number, found=len(row), expected=len(A[0]))
    if len(A) != len(b):
        if not (A_text and b_text):
            return grid, InputError("grid.link_missing", name="b" if A_text else "A")
        return grid, InputError("grid.link_heights", rows=len(A), entries=len(b))
    return grid, None


def write_query(state: Mapping[str, str], keys: Iterable[str]) -> str:
    """The query string for those of the keys that are set, with separators left readable."""
    return "&".join(f"{key}={quote(state[key], safe=',;/:*')}" for key in dict.fromkeys(keys) if key in state)
