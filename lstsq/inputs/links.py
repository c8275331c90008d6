"""The link format: `?A=1,0;1,1;1,2&b=6,0,0&lang=ko`. Links are stored data; docs/links.md defines them."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote, unquote_plus

from lstsq.core.errors import InputError
from lstsq.inputs.functions import is_arithmetic
from lstsq.inputs.grid import Grid, Texts

_ESCAPES = str.maketrans({"~": "~~", ",": "~c", ";": "~s", " ": "~_"})
_UNESCAPES = {"~~": "~", "~c": ",", "~s": ";", "~_": " "}
# A cell's own spaces are escaped. A bare one was a + or a separator, and must not make the product 1 pi.
_LOST_SIGN = re.compile(r"(?<=[\w.)]) +(?=[\w.(√])")

# A form encoder writes a space as +, and a person means a plus by it. Each pair is (a person's trace, an encoder's).
_SPELLING = (r"%20", r"%2B|[,;]\+[^\d.]|\+[*/^]|\+-\+")  # how spaces and pluses are written, and where a + stands
_PUNCTUATION = (r"[,;/()^]", r"%(?:2C|3B|2F|28|29|5E)")
# Before a digit a space makes no product, so only these could be either.
_PLUS_OR_PRODUCT = re.compile(r"(?<=[\w.)])\+(?=[^\d.+-])")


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


def write_query(parameters: Mapping[str, str]) -> str:
    """With separators left readable."""
    return "&".join(f"{key}={quote(value, safe=',;/:*')}" for key, value in parameters.items())


def read_query(query: str) -> tuple[dict[str, str], list[str]]:
    """The values of a query string as it stands in the address, and the keys in which an unclear + became `?`."""
    values, unclear = {}, []
    by_hand = bool(re.search(f"%20|{_PUNCTUATION[0]}", query))
    by_form = bool(re.search(f"%2B|{_PUNCTUATION[1]}", query, re.I))
    usual = "+" if by_hand else " " if by_form else "?"
    for pair in filter(None, query.split("&")):
        name, _, raw = pair.partition("=")
        key, sign = unquote_plus(name), _meaning_of_plus(raw) or usual
        values[key] = _decode(key, raw, sign)
        if sign == "?" and values[key] != _decode(key, raw, "+"):
            unclear.append(key)
    return values, unclear


def _meaning_of_plus(raw: str) -> str | None:
    """What a value itself shows its + to be: a plus, a space, `?` if it shows both, or None if neither."""
    for traces in (_SPELLING, _PUNCTUATION):
        by_hand, by_form = (re.search(trace, raw, re.I) for trace in traces)
        if by_hand or by_form:
            return "?" if by_hand and by_form else "+" if by_hand else " "
    return None


def _decode(key: str, raw: str, sign: str) -> str:
    if sign == " " or "+" not in raw:
        return unquote_plus(raw)

    def cell(text: str) -> str:
        if "+" in text and key != "basis" and not is_arithmetic(unquote(text)):
            words = text.rstrip("+")  # air+flow is two of them, but A+ is a blood group
            return unquote_plus(words) + text[len(words) :]
        return unquote(_PLUS_OR_PRODUCT.sub(sign, text))

    return "".join(map(cell, re.split("([,;]|%2C|%3B)", raw, flags=re.I)))
