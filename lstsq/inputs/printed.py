"""A matrix as a console prints it (MATLAB, Octave, R, pandas, Julia): its entries, without what stands around them."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from lstsq.core.errors import InputError
from lstsq.inputs.blocks import Block, split_row, unquote

_NUMBER = re.compile(r"[-−+]?(?:[\d.,/()]|[eE][-+]?\d|[*^%√π]|sqrt|pi|(?i:nan?|inf)\b)*")
_MATLAB_KIND = r"(?:Diagonal|Permutation) Matrix|\d+×\d+ [a-z][a-z\d ]+"
_MATLAB_PANEL = r"Columns? (\d+)(?: (?:through|and) \d+)?:?|(\d+)(?: ?~ ?\d+)?번? ?열|열 (\d+)(?: ?~ ?\d+)?"
_JULIA_HEADING = r"^(?:julia>.*\n)*\d+(?:×\d+|-element) [\w.]+[({].*:$"
# The types of R's tibbles and data tables, and the size of a pandas frame.
_REMARK = r"(?:<\w+> *)+|\[\d+ rows x \d+ columns\]"


class Printed(NamedTuple):
    rows: Block
    labelled: bool = False  # whether labels that might have been data were left out


def without_julia(text: str) -> str:
    """Julia's print of any kind of array, as a plain block."""
    text, headings = re.subn(_JULIA_HEADING, "", text, flags=re.M)
    return text.replace("//", "/").replace("⋅", "0") if headings else text


def read_printed(text: str) -> Printed | None:
    """None if the text is no console's output, or is a literal or a plain block like any other."""
    lines = [line.removesuffix("\\").rstrip() for line in text.split("\n") if line.strip()]
    lines = list(takewhile(lambda line: not line.lstrip().startswith("attr(,"), lines))  # R's attributes
    lines = [line for line in lines if line and not re.fullmatch(_REMARK, line.strip())]
    bare = [line.strip() for line in lines]
    if not lines:
        return None
    if rows := _r_numbered(bare) or _matlab(bare):
        return Printed(rows)
    rows = _series(bare) or _julia_frame(bare) or _frame(lines)
    return Printed(rows, labelled=True) if rows else None


def without_labels(rows: Block) -> Block | None:
    """The inside of a table with names above its columns and none above its row labels, if this is one."""
    if len(rows) < 2 or len({len(row) for row in rows[1:]}) > 1:
        return None
    head, *body = rows
    names, labels = head[1:] if head[0] == "" else head, [row[0] for row in body]
    if len(names) != len(body[0]) - 1 or not all(names):
        return None
    sure = (head[0] == "" and _are_words(names)) or _are_labels(labels, names)
    return [row[1:] for row in body] if names and sure else None


def _r_numbered(lines: list[str]) -> Block | None:
    """R's vector, or its matrix with numbered rows, which come again for each panel of a wide one."""
    if re.match(r"\[1\] +[^\s\[]", lines[0]):
        return [[unquote(cell) for line in lines for cell in line.split()[1:]]]
    rows: dict[str, list[str]] = {}
    matches = [re.match(r"\[(\d+),\]\s+([^\s\[].*)", line) for line in lines]
    for match in filter(None, matches):
        rows.setdefault(match[1], []).extend(map(unquote, match[2].split()))
    return list(rows.values()) if any(matches[:2]) else None


def _matlab(lines: list[str]) -> Block | None:
    """Panels of columns, each under its heading, after a factor that is common to them all."""
    size = rf"{len(lines) - 1}×\d+"  # as the Live Editor gives it
    body = lines[1:] if re.fullmatch(f"{_MATLAB_KIND}|{size}", lines[0]) else lines
    scale = re.fullmatch(r"1\.0+(e[-+]\d+) +\*", body[0]) if body else None
    panels: list[Block] = [[]]
    for line in body[bool(scale) :]:
        if heading := re.fullmatch(_MATLAB_PANEL, line):
            if int("".join(heading.groups(""))[:9]) != 1 + sum(len(panel[0]) for panel in panels if panel):
                raise InputError("paste.panels")
            panels.append([])
        else:
            panels[-1].append([cell + scale[1] if scale else cell for cell in line.split()])
    is_plain = body is lines and not scale and len(panels) == 1
    return None if is_plain else _side_by_side(panels if panels[0] else panels[1:])


def _side_by_side(panels: list[Block]) -> Block:
    if len({len(panel) for panel in panels}) > 1:
        raise InputError("paste.panels")
    return [[cell for part in parts for cell in part] for parts in zip(*panels, strict=True)]


def _series(lines: list[str]) -> Block | None:
    """One column of pandas, after its labels and perhaps their name."""
    if len(lines) < 2 or not re.fullmatch(r"(?:\w+: .*, )?dtype: \w+", lines[-1]):
        return None
    values = [line.split()[-1:] for line in lines[:-1]]
    return values[1:] if len(lines[0].split()) == 1 or (len(values) > 1 and _are_words(values[0])) else values


def _julia_frame(lines: list[str]) -> Block | None:
    if not any(re.match(r"Row +\|", line) for line in lines[:2]):
        return None
    return [match[1].split() for line in lines if (match := re.match(r"\d+ \|(.*)", line))]


def _frame(lines: list[str]) -> Block | None:
    """A table of R or pandas. A wide one comes in panels, each with its names and the same labels."""
    if any(re.search(r"[\t;|&]", line) for line in lines) or re.search(r"[][{},=]|\)$", lines[-1]):
        return None
    for height in range(2, len(lines) + 1):
        if len(lines) % height == 0:
            panels = [_panel(*lines[top : top + height]) for top in range(0, len(lines), height)]
            if all(rows and labels == panels[0][0] for labels, rows in panels):
                return _side_by_side([rows for _, rows in panels])
    return None


def _panel(head: str, *body: str) -> tuple[list[str], Block]:
    """Labels and entries, or nothing. Copying may have lost the indentation of the names."""
    if len(body) > 1 and len(body[0]) < len(body[1]) and _are_words(body[0].split()[-1:]):
        body = body[1:]  # the name of the labels
        if len(head.split()) == len(body[0].split()):  # and, in a pivot table, the name of the names
            head = re.sub(r"^\S+", lambda word: " " * len(word[0]), head)
    rows, names = [line.split() for line in body], split_row(head)
    if "  " in head.strip() and len(names) >= min(map(len, rows)):
        names = re.split(" {2,}", head.strip())  # pandas leaves two spaces between names that have one in them
    aligned = _columns_under(head, body)
    width = aligned or len(names)
    labels = [" ".join(row[:-width]) for row in rows]
    if width and all(labels) and (aligned or _are_labels(labels, names)):
        return labels, [[unquote(cell) for cell in row[-width:]] for row in rows]
    return [], []


def _columns_under(head: str, body: Sequence[str]) -> int:
    """How many columns have a name set flush right above them, or 0 if that is not the layout."""
    indent, names = len(head) - len(head.lstrip()), head.split()
    ends = {word.end() for word in re.finditer(r"\S+", head)}
    columns, *others = ({word.end() for word in re.finditer(r"\S+", line) if word.end() > indent} for line in body)
    are_years = len(set(filter(str.isdecimal, names))) == len(columns) == len(names)
    is_flush = max(ends, default=0) in columns and columns <= ends and all(other == columns for other in others)
    return len(columns) if is_flush and (are_years or _are_words(names)) else 0


def _are_words(cells: list[str]) -> bool:
    words = " ".join(cells).split()
    return "=" not in words and any(re.search(r"[^\W\d]|\[,", word) and not _NUMBER.fullmatch(word) for word in words)


def _are_labels(labels: list[str], names: list[str]) -> bool:
    """Whether a column without a name over it is surely no data, where its place does not tell."""
    if not _are_words(names):  # then only as pandas numbers both
        return all(cells == list(map(str, range(len(cells)))) for cells in (labels, names))
    counts = [unquote(label.removesuffix(":")) for label in labels]
    if all(re.fullmatch(r"\d{1,9}", count) for count in counts):
        return all(int(after) == int(before) + 1 for before, after in pairwise(counts))
    last_words = [label.rpartition(" ")[2] for label in labels]
    return len(set(labels)) == len(labels) and not all(map(_NUMBER.fullmatch, last_words))
