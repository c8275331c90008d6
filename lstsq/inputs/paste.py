"""Pasted text to a block of cells. The cells stay text, so that the grid can mark the bad ones."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from lstsq.core.errors import InputError
from lstsq.inputs import latex
from lstsq.inputs.blocks import BAR, Block, opens_with_amount, read_block, split_row, trim
from lstsq.inputs.brackets import split_outside_brackets
from lstsq.inputs.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from lstsq.inputs.literals import is_literal, read_literal, require_rectangle, transpose
from lstsq.inputs.printed import read_printed, without_julia, without_labels

# Twice the largest grid with every cell full, which leaves room for brackets and LaTeX.
MAX_CHARACTERS = 2 * MAX_ROWS * (MAX_COLUMNS + 1) * MAX_CELL_CHARACTERS
MAX_WORDS = 8 * MAX_ROWS * (MAX_COLUMNS + 1)

_NAME = r"(?<![\w.])[^\W\d]\w{0,30} {0,8}"
_ASSIGN = r"(?:=|<-|:=)"
_NOISE = re.compile(
    r"^(?:>{1,3}|julia>|In ?\[\d+\]:=?)(?: *[^\W\d]\w* *$)?"  # prompts, with the name whose value follows
    r"|^(?:Out ?\[\d+\][:=]|(?: {0,9}\.\.\.:|\.\.\.)(?= +[\[\d-]))"
    r"|^(?:import |from |```|print\(|disp\().*"
    r"|(?:^|(?<=[\s;,\]]))(?:#(?![A-Z/]+0?[!?]?(?:\s|$))|%(?=.{0,40}[^\W\d])).*",  # comments, but not #N/A or 5 %
    re.M,
)
_COMMANDS = re.compile(r"\A(?:\s*(?:>{1,3}|julia>|In ?\[\d+\]:) .*\n)+")
_DRAWN = str.maketrans("⎡⎢⎣⎛⎜⎝⎤⎥⎦⎞⎟⎠│∣［］，；", "[[[[[[]]]]]]||[],;", "\ufeff\u200b")


@dataclass(frozen=True)
class Pasted:
    """A rectangle of cell texts.

    `b` is set if the text itself tells b from A. `name` is "A" or "b" if the text assigns to that name alone; b is
    then a column. `literal` tells a matrix written out as a whole from a block of a spreadsheet.
    `left_out` has "labels" if row labels and column names were dropped, and "gaps" if a column's blank lines were.
    """

    cells: tuple[tuple[str, ...], ...]
    b: tuple[str, ...] | None
    name: str | None
    literal: bool
    left_out: tuple[str, ...] = ()


class _Matrix(NamedTuple):
    rows: Block
    literal: bool
    left_out: tuple[str, ...]


def read_paste(text: str, *, one_column: bool = False, height: int = 0) -> Pasted:
    """Read a spreadsheet's block, CSV, or a matrix written for Python, MATLAB, R, Mathematica or LaTeX.

    `one_column` says that a column is expected, which settles that `1,5` above `2,5` is two numbers rather than four.
    In a column of just the expected `height`, a blank line is a missing entry; any other blank row is skipped.
    """
    if len(text) > MAX_CHARACTERS or len(re.findall(r"[,;&|\t\n]|\\?[^\s,;&|\\]+|\\\\", text)) > MAX_WORDS:
        raise InputError("paste.too_long", rows=MAX_ROWS, columns=MAX_COLUMNS)
    text = without_julia("\n".join(text.translate(_DRAWN).splitlines()))
    if latex.is_latex(text):
        text = latex.to_lists(text)
    output = _COMMANDS.sub("", text)
    if "=" not in output and read_printed(_NOISE.sub("", output)):
        text = output  # what the commands printed says all that they do
    matrices = _assignments(text)
    if len(matrices) > 1:
        return _both(matrices)
    name, source = next(iter(matrices.items()), (None, text))
    name = {"A": "A", "a": "A", "b": "b"}.get(name or "")
    rows, literal, left_out = _read(source, one_column or name == "b", height)
    rows, b = _split_at_bar(rows)
    if name == "b" and b is None:
        rows = [[cell] for cell in _as_vector(rows)]
    return _checked(rows, b, name if b is None else None, literal or bool(matrices), left_out)


def _assignments(text: str) -> dict[str, str]:
    """What is assigned to each name, leaving out statements such as `x = A\\b`."""
    if not re.search(_NAME + _ASSIGN, text) or ("\t" in text and not re.search(r"=\s*\n|[\[{(]", text)):
        return {}
    before, *statements = split_outside_brackets(_NOISE.sub("", text), rf"[\s;,](?={_NAME}{_ASSIGN})")
    found = {}
    for statement in (before, *statements):
        if match := re.fullmatch(rf"\s*({_NAME}){_ASSIGN}(.*)", statement, re.S):
            name, source = match[1].strip(), match[2].strip()
            if name not in ("A", "b") and re.fullmatch(r"[-\d.]+;?", source) and len(statements) + bool(before) > 1:
                continue  # a setting, such as n = 3
            if is_literal(source) or re.match(r"[-−+.\d]", source) or read_printed(match[2]):
                found[name] = match[2]  # with its indentation, which tells labels from entries
            elif name in ("A", "b"):
                raise InputError("paste.extra", text=source[:30])
        elif statement.strip() and found == {} and re.search(r"\d", statement):
            return {}
    return found


def _both(matrices: dict[str, str]) -> Pasted:
    names = next((pair for pair in ("Ab", "ab", "AB", "Xy", "XY", "Ay", "Mb") if set(pair) <= set(matrices)), None)
    if names is None:
        raise InputError("paste.several", names=", ".join(matrices)[:60])
    first, second = _read(matrices[names[0]], False), _read(matrices[names[1]], True)
    A, b = first.rows, _as_vector(second.rows)
    if len(A) == 1 and len(A[0]) == len(b):  # a plain list for the only column
        A = transpose(A)
    if len(A) != len(b):
        raise InputError("paste.mismatch", rows=len(A), entries=len(b))
    return _checked(A, b, None, True, first.left_out or second.left_out)


def _read(text: str, one_column: bool, height: int = 0) -> _Matrix:
    shown = _NOISE.sub("", text)
    code = shown.strip()
    code = re.sub(r"(?<=[\d,;] )\.\.\. *\n(?=.*\d)", " ", code) if ";" in code else code  # MATLAB's line continuation
    if one_column and re.fullmatch(r"\[[^][;,\n]{55,75}\n[^][;,]*\]", code):  # NumPy's vector, wrapped evenly
        code = code.replace("\n", " ")
    if re.search(r"\.\.\.|[…⋮⋯⋱]", code) or re.search(r"\d more (?:rows?|variables?)\b|max\.print", text):
        raise InputError("paste.elided")
    if printed := read_printed(shown):
        rows, literal, labelled = printed.rows, True, printed.labelled
    else:
        written = None if opens_with_amount(code, one_column) else _written_out(code)
        rows, literal = (_block(text, code, one_column), False) if written is None else (written, True)
        inside = None if literal else without_labels(trim(rows, keep_gaps=False))
        rows, labelled = inside or rows, bool(inside)
    spaced, rows = trim(rows, keep_gaps=True), trim(rows, keep_gaps=False)
    if not rows:
        raise InputError("paste.empty")
    require_rectangle(rows)
    has_gaps = len(rows[0]) == 1 and len(spaced) > len(rows)
    if has_gaps and len(spaced) == height:
        rows, has_gaps = spaced, False
    return _Matrix(rows, literal, ("labels",) * labelled + ("gaps",) * has_gaps)


def _written_out(code: str) -> Block | None:
    """The rows of a literal, or of lines that are each a row in brackets."""
    lines = [line.strip().rstrip(",") for line in code.split("\n") if line.strip()]
    if len(lines) > 1 and all(re.fullmatch(r"\[[^][]*\]|\([^()]*\)", line) for line in lines):
        return [split_row(line[1:-1]) for line in lines]
    return read_literal(code) if is_literal(code) else None


def _block(text: str, code: str, one_column: bool) -> Block:
    if re.fullmatch(r"[-−]?\d+ (?:\d+/\d+|[¼-¾⅐-⅞]|0\d\d)", code):  # one number with a space in it
        return [[code]]
    if "\t" not in code and (start := re.search(r"\[{1,2}[-−\s]*[\d.\"]", code)):
        raise InputError("paste.extra", text=code[: start.start()][:30])
    return read_block(text if "\t" in text else code, one_column)


def _split_at_bar(rows: Block) -> tuple[Block, list[str] | None]:
    """A and b of an augmented matrix. Bars anywhere else only separate."""
    plain = [[cell for cell in row if cell != BAR] for row in rows]
    require_rectangle(plain)
    if all(len(row) > 2 and row[-2] == BAR and row.count(BAR) == 1 for row in rows):
        return [row[:-1] for row in plain], [row[-1] for row in plain]
    return plain, None


def _as_vector(rows: Block) -> list[str]:
    if len(rows) > 1 and len(rows[0]) > 1:
        raise InputError("paste.b_not_a_vector")
    return [cell for row in rows for cell in row]


def _checked(rows: Block, b: list[str] | None, name: str | None, literal: bool, left_out: tuple[str, ...]) -> Pasted:
    if not rows or not rows[0]:
        raise InputError("paste.empty")
    width = MAX_COLUMNS + (b is None and name is None)  # the last column of a nameless block may be b
    if len(rows) > MAX_ROWS or len(rows[0]) > width:
        raise InputError("paste.too_large", height=len(rows), width=len(rows[0]), rows=MAX_ROWS, columns=MAX_COLUMNS)
    return Pasted(tuple(map(tuple, rows)), None if b is None else tuple(b), name, literal, left_out)
