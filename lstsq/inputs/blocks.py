"""Plain text to rows of cell texts: a spreadsheet's block, CSV, or columns lined up with spaces."""

import re

from lstsq.core.errors import InputError
from lstsq.inputs.brackets import split_outside_brackets

Block = list[list[str]]

BAR = "|"
_DECIMAL_COMMA = r"[-−+]?\d+,\d+(?:[eE][-+]?\d+)?%?"
_THOUSANDS = r"[-−+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"
_GROUPING = r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))"  # a French spreadsheet's space between thousands
# An accountant's negative number. Round brackets hold nothing else that is a bare number without a sign.
_AMOUNT = r"[(（] *((?:\d(?:[\d.,'’\u00a0\u2009\u202f]*\d)?\.?|\.\d+)(?:[eE][-+]?\d+)?) *(?:(%)[)）]|[)）](%?))"
# As in MATLAB, `1 - 2` is one entry and `1 -2` is two.
_GAP = rf"(?<![-−+*/^×·\s])(?!{_GROUPING})\s+(?![-−+]\s|[*/^×·\s])"


def read_block(text: str, one_column: bool) -> Block:
    """A blank line gives a blank row, and a separator at the end of a line an empty cell: see `trim`."""
    return [[_signed(cell) for cell in row] for row in _rows(text.split("\n"), one_column)]


def _rows(lines: list[str], one_column: bool) -> Block:
    if any("\t" in line for line in lines):
        return [[cell.removesuffix(",") for cell in _cells(line, "\t")] for line in lines]
    filled = [line.strip() for line in lines if re.search(r"[^\s,;]", line)]
    if all(len(line) > 1 and line[0] == line[-1] == BAR for line in filled):  # a Markdown table
        return [_barred(line[1:-1]) for line in filled if not re.fullmatch(r"[-:| ]+", line)]
    if any(len(_cells(line, ";")) > 1 for line in filled):
        return _with_semicolons(filled)
    if _is_column(filled, one_column):
        return [[unquote(line) if line.strip() in filled else ""] for line in lines]
    spaced = [_cells(line.rstrip(", "), _GAP) for line in filled]
    if all(len(row) > 1 and all("," not in cell or _is_number(cell) for cell in row) for row in spaced):
        return [_with_bars(row) for row in spaced]
    return [_with_bars(_cells(line, ",")) if "," in line else split_row(line) for line in filled]


def opens_with_amount(text: str, one_column: bool) -> bool:
    """Whether the first brackets are an accountant's minus, as in `(1,234.50)`, and not a tuple's, as in `(1,5)`."""
    rest = re.sub(_AMOUNT, "", text)
    if not re.match(rf"{_AMOUNT}(?:[\s,;]|$)", text) or not re.fullmatch(r"[-−+\d.,;%eE\s]*", rest):
        return False
    amounts = [match[1] for match in re.finditer(_AMOUNT, text)]
    no_tuple = any("," not in amount or re.search(r",\d{3}\.|\D\d{3},\d\d?$|,0\d", amount) for amount in amounts)
    is_column = one_column and "\n" in text
    return bool(no_tuple or is_column or "\t" in text or re.search(r"\d", rest))


def _signed(cell: str) -> str:
    amount = re.fullmatch(_AMOUNT, cell)
    return "-" + "".join(amount.groups("")) if amount else cell


def split_row(text: str) -> list[str]:
    """The entries of a row inside brackets, where commas and spaces both separate."""
    parts = [part.strip() for part in split_outside_brackets(text.strip().rstrip(", "), ",")]
    if len(parts) > 1 and not all(_is_spaced_numbers(part) for part in parts):
        return _with_bars([unquote(part) for part in parts])
    return _with_bars([cell for part in parts for cell in _cells(part, _GAP)])


def has_decimal_commas(row: str) -> bool:
    """Whether spaces alone part some entries while commas stand only between digits, as in `1,5 2,5`."""
    cells = [cell for cell in _cells(row.strip(), _GAP) if cell != BAR]
    with_commas = [cell for cell in cells if "," in cell]
    return len(cells) > 1 and bool(with_commas) and all(re.fullmatch(_DECIMAL_COMMA, cell) for cell in with_commas)


def _is_spaced_numbers(text: str) -> bool:
    return bool(re.fullmatch(r"[-−\d.eE|\s]*", text))


def _is_number(cell: str) -> bool:
    """Whether it could be one number with a comma in it."""
    cell = re.sub(_GROUPING, "", _signed(cell))
    return bool(re.fullmatch(rf"{_DECIMAL_COMMA}|{_THOUSANDS}|[-−+]?\d{{1,3}}(?:\.\d{{3}})+,\d+", cell))


def _is_column(lines: list[str], one_column: bool) -> bool:
    """Whether each line is one number. `1,5` above `2,5` is also two columns of CSV."""
    if any(len(_cells(line, _GAP)) > 1 or BAR in line for line in lines):
        return False
    with_commas = [line for line in lines if len(_cells(line, ",")) > 1]
    if not all(_is_number(line) for line in with_commas):
        return False
    uneven = len({line.count(",") for line in lines}) > 1
    padded = any(re.search(r",0\d", line) for line in with_commas)  # no CSV writes 5 as 05
    lone = len(lines) == 1 and lines[0].count(",") == 1
    grouped = any(re.search(_GROUPING, line) for line in lines)
    if not with_commas or one_column or uneven or padded or lone or grouped:
        return True
    raise InputError("paste.commas", text=with_commas[0][:30])


def _with_semicolons(lines: list[str]) -> Block:
    """Semicolons part the cells of a European CSV file, but the rows of MATLAB."""
    fields = [_cells(line.removesuffix(";"), ";") for line in lines]
    if len(lines) > 1 and all(len(row) > 1 for row in fields):
        return [_cells(line, ";") for line in lines]
    parts = [part for row in fields for part in row if part or len(lines) == 1]
    rows = [split_row(part) for part in parts]
    if all(_is_number(part) for part in parts) and not any(re.search(r",0\d", part) for part in parts):
        raise InputError("paste.commas", text=parts[0][:30])
    if len(lines) == 1 and all(len(row) == 1 or _is_number(part) for row, part in zip(rows, parts, strict=True)):
        return [parts]
    return rows


def _barred(line: str) -> list[str]:
    return [cell.strip() for cell in line.split(BAR)] if BAR in line else split_row(line)


def _cells(line: str, separator: str) -> list[str]:
    # A stray bracket in one cell of a spreadsheet must not swallow its neighbours.
    parts = line.split("\t") if separator == "\t" else split_outside_brackets(line, separator)
    return [unquote(part) for part in parts]


def _with_bars(cells: list[str]) -> list[str]:
    """The row with each bar as a cell of its own."""
    return [part.strip() for cell in cells for part in re.split(r"(\|)", cell) if part.strip() or not cell]


def unquote(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def trim(rows: Block, keep_gaps: bool) -> Block:
    """Without blank rows and the empty columns at either side. With `keep_gaps`, blank rows between others stay."""
    used = [i for i, row in enumerate(rows) if any(row)]
    columns = [j for row in rows for j, cell in enumerate(row) if cell]
    if not used:
        return []
    left, right = min(columns), max(columns) + 1
    kept = rows[used[0] : used[-1] + 1] if keep_gaps else filter(any, rows)
    return [row[left:right] if any(row) else [""] * (right - left) for row in kept]
