"""A matrix as a programming language writes or prints it (Python, MATLAB, Julia, R, Mathematica), to cell texts."""

import re

from lstsq.core.errors import InputError
from lstsq.inputs.blocks import BAR, Block, has_decimal_commas, split_row
from lstsq.inputs.brackets import first_group, split_outside_brackets

MAX_DEPTH = 4
MAX_RANGE = 100

_CALL = re.compile(
    r"(?:\w+\.)*(?:(?:Imm|M)utable(?:Dense)?)?"
    r"(array|asarray|tensor|[mM]atrix|mat|DataFrame|c|cbind|rbind|column_stack|vstack|t|transpose|adjoint)(?=\()"
)
_OPTION = re.compile(r"(\w+)\s*=\s*(.*)", re.S)
_TRANSPOSE = re.compile(r"\.?['’]|\.T\b|\.transpose\(\)|\^T|ᵀ")
_RESHAPE = re.compile(r"\.reshape\(\(?\s*(-1|\d{1,4})\s*,\s*(-1|\d{1,4})\s*\)?\)")
_HARMLESS = re.compile(r"\.astype\([\w.]+\)|//\s*MatrixForm|[;,.](?!\w)|\s+|and\b")
_SPELLINGS = (
    (r"\b(?:np|numpy|math|sp|sympy|torch)\.", ""),
    (r"\b(?:Rational|Fraction)\(\s*(-?\d+)\s*,\s*(\d+)\s*\)", r"\1/\2"),
    (r"""\b(?:float\d*|int\d*|Decimal|Fraction)\(['"]?([-+\d.e/]+)['"]?\)""", r"\1"),
    (r"\*\^", "e"),
    (r" ?// ?", "/"),
    (r"^(-?\d+)L$", r"\1"),
    (r"^'(.*)'$", r"\1"),
)


def is_literal(text: str) -> bool:
    if _CALL.match(text) or text.startswith(("[", "{")):
        return True
    group = first_group(text)  # round brackets may just be arithmetic: (1+2)/3
    return group is not None and "\t" not in text and (len(split_row(group[0])) > 1 or is_literal(group[0][:40]))


def read_literal(text: str, depth: int = 0) -> Block:
    """The rows of text for which `is_literal` holds. A plain list is one row."""
    text = text.strip()
    call = _CALL.match(text)
    group = first_group(text[call.end() :] if call else text)
    if group is None:
        raise InputError("paste.unclosed")
    if depth > MAX_DEPTH:
        raise InputError("paste.nested")
    inside, after = group
    rows = _call(call[1], inside, depth + 1) if call else _list(inside, depth + 1)
    return _finish(rows, after)


def transpose(rows: Block) -> Block:
    require_rectangle(rows)
    return [list(column) for column in zip(*rows, strict=True)]


def require_rectangle(rows: Block) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            found, expected = (len(cells) - cells.count(BAR) for cells in (row, rows[0]))
            raise InputError("paste.ragged", row=number, found=found, expected=expected)


def _list(inside: str, depth: int) -> Block:
    parted = re.sub(r"\]\[|\}\{|\)\(", lambda touch: ",".join(touch[0]), inside)  # a calculator's [[1,2][3,4]]
    items = [item for item in split_outside_brackets(parted, r"[,;\s]") if item]
    if items and all(is_literal(item) for item in items):
        parts = [read_literal(item, depth) for item in items]
        if all(len(part) == 1 for part in parts):
            return [part[0] for part in parts]
        raise InputError("paste.nested" if all(parts) else "paste.empty")
    inside = re.sub(r"\.(?=[*/^])", "", inside)  # MATLAB's entrywise signs
    lines = [line for line in split_outside_brackets(inside, r"[;\n]") if line.strip()]
    if unclear := next(filter(has_decimal_commas, lines), None):
        raise InputError("paste.commas", text=unclear.strip()[:30])
    rows = [[cell for entry in split_row(line) for cell in _entries(entry)] for line in lines]
    if ";" not in inside and len(rows) > 1 and _is_wrapped(lines, rows, depth):
        return [[cell for row in rows for cell in row]]
    return rows


def _is_wrapped(lines: list[str], rows: Block, depth: int) -> bool:
    """A line break starts a row in MATLAB, but means nothing in Python, which also prints long rows over many lines."""
    printed = len(lines[0]) > 55 and len(rows[-1]) < len(rows[0])
    return depth > 1 or printed or all(line.rstrip().endswith(",") for line in lines[:-1])


def _entries(text: str) -> list[str]:
    """The cell, or the cells of a range such as `1:4`."""
    if (span := re.fullmatch(r"(-?\d{1,9}):(-?\d{1,9})", text)) and 0 <= int(span[2]) - int(span[1]) < MAX_RANGE:
        return [str(value) for value in range(int(span[1]), int(span[2]) + 1)]
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return [text]


def _call(name: str, inside: str, depth: int) -> Block:
    if name == "c":
        return _list(inside, depth + 1)
    arguments = [part.strip() for part in split_outside_brackets(inside, ",") if part.strip()]
    if name in ("cbind", "rbind"):
        return _bind(name, [re.sub(r"^\w+\s*=", "", argument).strip() for argument in arguments], depth)
    options = {match[1]: match[2] for argument in arguments if (match := _OPTION.fullmatch(argument))}
    unnamed = [argument for argument in arguments if not _OPTION.match(argument)]
    data, *sizes = [options["data"], *unnamed] if "data" in options else unnamed or [""]
    if name.lower() == "matrix" and sizes and sizes[-1].startswith(("[", "(")) and not is_literal(data):
        return _sized([data, *sizes[:-1]], read_literal(sizes[-1], depth))
    if name == "matrix" and not data.startswith(("[", "(", "'", '"')):
        return _r_matrix(_vector(data, depth), dict(zip(("nrow", "ncol", "byrow"), sizes, strict=False)) | options)
    if data.startswith(("'", '"')):  # np.matrix("1 2; 3 4")
        data = f"[{data[1:-1]}]"
    if name.lower() == "matrix" and sizes and all(part.startswith("[") for part in (data, *sizes)):  # Maxima's rows
        data, sizes = f"[{', '.join((data, *sizes))}]", []
    if not is_literal(data) or any(map(is_literal, sizes)):
        raise InputError("paste.extra", text=inside.strip()[:30])
    rows = read_literal(data, depth)
    return transpose(rows) if name in ("t", "transpose", "adjoint", "column_stack") else rows


def _sized(sizes: list[str], rows: Block) -> Block:
    """`Matrix(3, 2, [...])` of SymPy and Maple, which fills row by row. Sage may name a field first."""
    sizes = sizes[1:] if re.fullmatch(r"ZZ|QQ|RR|RDF|SR", sizes[0]) else sizes
    cells = [cell for row in rows for cell in row]
    if not sizes:
        return rows
    if len(sizes) <= 2 and all(re.fullmatch(r"\d{1,4}", size) for size in sizes):
        shaped = _reshape(cells, int(sizes[0]), int(sizes[1]) if sizes[1:] else -1)
        if len(rows) == 1 or shaped == rows:
            return shaped
    raise InputError("paste.shape", count=len(cells))


def _vector(text: str, depth: int) -> list[str]:
    return [cell for row in read_literal(text, depth) for cell in row] if is_literal(text) else _entries(text)


def _bind(name: str, arguments: list[str], depth: int) -> Block:
    vectors = [_vector(argument, depth) for argument in arguments]
    longest = max(map(len, vectors), default=0)
    rows = [vector * longest if len(vector) == 1 else vector for vector in vectors]  # cbind(1, c(0, 1, 2))
    return transpose(rows) if name == "cbind" else rows


def _r_matrix(cells: list[str], options: dict[str, str]) -> Block:
    sizes = [options.get("nrow", "-1"), options.get("ncol", "-1" if "nrow" in options else "1")]
    if not all(re.fullmatch(r"-1|\d{1,4}", size) for size in sizes):
        raise InputError("paste.shape", count=len(cells))
    height, width = map(int, sizes)
    if options.get("byrow") in ("TRUE", "T"):
        return _reshape(cells, height, width)
    return transpose(_reshape(cells, width, height))


def _reshape(cells: list[str], height: int, width: int) -> Block:
    """Row by row. A size of −1 is whatever the other leaves."""
    if width < 0 < height:
        width = len(cells) // height
    if width <= 0 or len(cells) % width or height not in (-1, len(cells) // width):
        raise InputError("paste.shape", count=len(cells))
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _finish(rows: Block, after: str) -> Block:
    """Apply what follows the closing bracket. Anything unknown might change the numbers, so it is refused."""
    after = after.strip()
    for _ in range(8):
        if match := _TRANSPOSE.match(after):
            rows = transpose(rows)
        elif match := _RESHAPE.match(after):
            rows = _reshape([cell for row in rows for cell in row], int(match[1]), int(match[2]))
        elif not (match := _HARMLESS.match(after)):
            break
        after = after[match.end() :]
    if after:
        raise InputError("paste.extra", text=after[:30])
    return rows
