"""Pasted text to a block of cells. The cells stay text, so that the grid can mark the bad ones."""

import re
from dataclasses import dataclass

from lstsq.core.errors import InputError
from lstsq.inputs import latex
from lstsq.inputs.blocks import BAR, Block, read_block, split_row
from lstsq.inputs.brackets import split_outside_brackets
from lstsq.inputs.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from lstsq.inputs.literals import is_literal, read_literal, require_rectangle, transpose

# Twice the largest grid with every cell full, which leaves room for brackets and LaTeX.
MAX_CHARACTERS = 2 * MAX_ROWS * (MAX_COLUMNS + 1) * MAX_CELL_CHARACTERS
MAX_WORDS = 8 * MAX_ROWS * (MAX_COLUMNS + 1)

_NAME = r"(?<![\w.])[^\W\d]\w{0,30} {0,8}"
_ASSIGN = r"(?:=|<-|:=)"
_NOISE = re.compile(
    r"^(?:>{1,3}|julia>|In ?\[\d+\]:=?)(?: *[^\W\d]\w* *$)?"  # prompts, with the name whose value follows
    r"|^(?:Out ?\[\d+\][:=]|(?: {0,9}\.\.\.:|\.\.\.)(?= +[\[\d-]))"
    r"|^(?:import |from |```|print\(|disp\().*"
    r"|^\d+(?:×\d+|-element) \w+\{\w+\}:"  # Julia's heading
    r"|(?:^|(?<=[\s;,\]]))(?:#(?![A-Z/]+0?[!?]?(?:\s|$))|%(?=.{0,40}[^\W\d])).*",  # comments, but not #N/A or 5 %
    re.M,
)
_DRAWN = str.maketrans("⎡⎢⎣⎛⎜⎝⎤⎥⎦⎞⎟⎠│∣［］，；", "[[[[[[]]]]]]||[],;", "\ufeff\u200b")


@dataclass(frozen=True)
class Pasted:
    """A rectangle of cell texts.

    `b` is set if the text itself tells b from A. `name` is "A" or "b" if the text assigns to that name alone; b is
    then a column. `literal` tells a matrix written out as a whole from a block of a spreadsheet.
    """

    cells: tuple[tuple[str, ...], ...]
    b: tuple[str, ...] | None
    name: str | None
    literal: bool


def read_paste(text: str, *, one_column: bool = False) -> Pasted:
    """Read a spreadsheet's block, CSV, or a matrix written for Python, MATLAB, R, Mathematica or LaTeX.

    `one_column` says that a column is expected, which settles that `1,5` above `2,5` is two numbers rather than four.
    """
    if len(text) > MAX_CHARACTERS or len(re.findall(r"[,;&|\t\n]|\\?[^\s,;&|\\]+|\\\\", text)) > MAX_WORDS:
        raise InputError("paste.too_long", rows=MAX_ROWS, columns=MAX_COLUMNS)
    text = "\n".join(text.translate(_DRAWN).splitlines())
    if latex.is_latex(text):
        text = latex.to_lists(text)
    matrices = _assignments(text)
    if len(matrices) > 1:
        return _both(matrices)
    name, source = next(iter(matrices.items()), (None, text))
    name = {"A": "A", "a": "A", "b": "b"}.get(name or "")
    rows, literal = _read(source, one_column or name == "b")
    rows, b = _split_at_bar(rows)
    if name == "b" and b is None:
        rows = [[cell] for cell in _as_vector(rows)]
    return _checked(rows, b, name if b is None else None, literal or bool(matrices))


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
            if is_literal(source) or re.match(r"[-−+.\d]", source):
                found[name] = source
            elif name in ("A", "b"):
                raise InputError("paste.extra", text=source[:30])
        elif statement.strip() and found == {} and re.search(r"\d", statement):
            return {}
    return found


def _both(matrices: dict[str, str]) -> Pasted:
    names = next((pair for pair in ("Ab", "ab", "AB", "Xy", "XY", "Ay", "Mb") if set(pair) <= set(matrices)), None)
    if names is None:
        raise InputError("paste.several", names=", ".join(matrices)[:60])
    A, b = _read(matrices[names[0]], False)[0], _as_vector(_read(matrices[names[1]], True)[0])
    if len(A) == 1 and len(A[0]) == len(b):  # a plain list for the only column
        A = transpose(A)
    if len(A) != len(b):
        raise InputError("paste.mismatch", rows=len(A), entries=len(b))
    return _checked(A, b, None, True)


def _read(text: str, one_column: bool) -> tuple[Block, bool]:
    """The rows, and whether they were written as a matrix."""
    code = _NOISE.sub("", text).strip()
    code = re.sub(r"(?<=[\d,;] )\.\.\. *\n(?=.*\d)", " ", code) if ";" in code else code  # MATLAB's line continuation
    if one_column and re.fullmatch(r"\[[^][;,\n]{55,75}\n[^][;,]*\]", code):  # NumPy's vector, wrapped evenly
        code = code.replace("\n", " ")
    lines = [line.strip() for line in code.split("\n") if line.strip()]
    if any(mark in code for mark in ("...", "…", "⋮", "⋯", "⋱")):
        raise InputError("paste.elided")
    if printed := _printed(lines):
        rows, literal = printed, True
    elif literal := is_literal(code):
        rows = read_literal(code)
    elif re.fullmatch(r"[-−]?\d+ (?:\d+/\d+|[¼-¾⅐-⅞]|0\d\d)", code):  # one number with a space in it
        rows = [[code]]
    elif "\t" not in code and (start := re.search(r"\[{1,2}[-−\s]*[\d.\"]", code)):
        raise InputError("paste.extra", text=code[: start.start()][:30])
    else:
        rows = read_block(text if "\t" in text else code, one_column)
    if not any(cell for row in rows for cell in row):
        raise InputError("paste.empty")
    require_rectangle(rows)
    return rows, literal


def _printed(lines: list[str]) -> Block | None:
    """The rows of a console's output, where that is not itself a literal."""
    if not lines:
        return None
    if lines[0].startswith(("[,1]", "[1,]")) or (len(lines) > 1 and lines[1].startswith("[1,]")):  # R's matrix
        rows: dict[str, list[str]] = {}
        for line in lines:
            if match := re.match(r"\[(\d+),\](.*)", line):
                rows.setdefault(match[1], []).extend(match[2].split())
        return list(rows.values())
    if re.match(r"\[1\] +[^\s\[]", lines[0]):  # R's vector
        return [[cell for line in lines for cell in line.split()[1:]]]
    if scale := re.fullmatch(r"1\.0+(e[-+]\d+) \*", lines[0]):  # MATLAB's common factor
        return [[cell + scale[1] for cell in line.split()] for line in lines[1:]]
    if len(lines) > 1 and all(re.fullmatch(r"(?:\[[^][]*\]|\([^()]*\)),?", line) for line in lines):  # a row a line
        insides = [line.removesuffix(",")[1:-1] for line in lines]
        return [split_row(inside) for inside in insides if inside.strip()]
    return None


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


def _checked(rows: Block, b: list[str] | None, name: str | None, literal: bool) -> Pasted:
    if not rows or not rows[0]:
        raise InputError("paste.empty")
    width = MAX_COLUMNS + (b is None and name is None)  # the last column of a nameless block may be b
    if len(rows) > MAX_ROWS or len(rows[0]) > width:
        raise InputError("paste.too_large", height=len(rows), width=len(rows[0]), rows=MAX_ROWS, columns=MAX_COLUMNS)
    return Pasted(tuple(map(tuple, rows)), None if b is None else tuple(b), name, literal)
