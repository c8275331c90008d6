"""Which row holds the names: one of words, one of years or other numbers, or a comment."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lstsq.inputs.tables.cells import shape_of
from lstsq.inputs.tables.doubts import Answer, Doubt, brief
from lstsq.inputs.tables.missing import MISSING_TEXT, MISSING_VALUE
from lstsq.inputs.tables.numerals import is_currency, numerals_of, plain_text
from lstsq.inputs.tables.reading import NO_HEADER
from lstsq.inputs.tables.rows import Row, is_value, is_word
from lstsq.inputs.tables.stamps import stamp
from lstsq.inputs.tables.units import looks_like_units

_YEAR = re.compile(r"(1[5-9]\d\d|2[01]\d\d)(?:[.](?:0[1-9]|1[0-2]))? ?(?:년도?|年|[p*]\)?)?")
_TITLE = re.compile(
    r"(?i)(?:tab(?:le|elle|leau|la|ella|[.])|fig(?:ure|[.])|exercise|problem|example|experiment|data ?set|sheet"
    r"|run|trial|lab|versuch"
    r"|표|그림|실험) \d[\d.-]*(?:[:.] .*)?"
)
# What heads a column of labels, and so is no label itself.
_CORNER = re.compile(
    r"(?i)(?:country|state|region|city|area|geo|sample|name|id|label|item|group|category|subject|site|station|product"
    r"|wavelength|land|probe|pays|país|muestra|구분|지역|국가|시료|이름|항목|시점)(?:[ _]?(?:name|id|code|별))?"
)
_DETAIL = re.compile(r"(?i)title|units?|source|table|date|author|단위|제목|통계표명")
_PHRASE = re.compile(r"\S+(?: \S+)*")
_COMMENT_SIGN = re.compile("^(?:#+|//|%) *")


def is_title(row: Row, data: Row) -> bool:
    """Such as `Table 1`, which a space may have cut in two."""
    return bool(_TITLE.fullmatch(" ".join(filter(None, row.cells)))) and data.cells[0] != row.cells[0]


def find_header(
    above: Sequence[Row], data: Row, valued: Sequence[int], width: int, periods: Sequence[Row], spaced: bool
) -> Row | None:
    """The fullest row of names above the data; of equals the lowest, unless that holds units.

    Where the cells are `spaced`, a title falls into as many cells as it has words.
    """

    def fullness(row: Row) -> tuple[int, int]:
        corner = not row.cells[0] and row.filled == width - 1  # row labels often go without a name
        return len(set(row.cells[:width]) - {""}) + corner, -sum(map(bool, row.cells[width:]))

    def could_name(row: Row, below: Row) -> bool:
        if row.is_caption or is_title(row, data):
            return False
        if row.filled == 1 and is_word(row.cells[0]) and width > 1:
            return len(row.cells) == width == 2 and below.line == row.line + 1 and " " not in row.cells[0]
        # A cell such as 1.5x is a mistyped number, not a name, if a number stands beside it.
        named = any(is_word(cell) and not re.match(r"[-+.]?\d", cell) for cell in row.at(valued))
        return named or _is_wordy(row) or row in periods

    candidates = [row for row, below in pairwise([*above, data]) if could_name(row, below)]
    # Below names for the values, a row of labels without values is data.
    naming = [row for row in candidates if any(cell not in MISSING_TEXT | {"-", ":"} for cell in row.at(valued))]
    candidates = [row for row in candidates if row in naming or not naming or row.line < naming[-1].line]
    if not candidates:
        return None
    # A row with a value in it and a typo is data, if a row of names alone stands right above it.
    wordy = [row for row in candidates if not any(map(is_value, row.at(valued))) and row.filled > 1]
    best = max(map(fullness, candidates))
    header = max(reversed([row for row in wordy if fullness(row) >= best] or candidates), key=fullness)
    upper = next((row for row in candidates if row.line == header.line - 1 and row.filled > 1), None)
    if not upper:
        return header
    if upper in periods:
        return _completed(header, upper, qualified=len(set(header.at(valued))) < len(valued))
    lone_typo = len(valued) == 1 and data.line == header.line + 1 and fullness(upper) >= fullness(header)
    is_full = upper.filled >= min(header.filled, len(valued)) and not any(map(is_value, upper.cells))
    return (
        upper
        if is_full and (lone_typo or looks_like_units(header, upper, spaced))
        else _completed(header, upper, False)
    )


def _is_wordy(row: Row) -> bool:
    return any(map(is_word, row.cells)) and not any(map(is_value, row.cells))


def _completed(header: Row, upper: Row, qualified: bool) -> Row:
    """A name that spans two rows stands in the upper. Names that repeat are told apart by their years."""
    names, year = [], ""
    for name, over in zip(header.cells, upper.padded(len(header.cells)), strict=True):
        year = over or year
        names.append(
            f"{year} {name}" if qualified and name and is_value(year) else name or over * (not _DETAIL.fullmatch(over))
        )
    return Row(header.line, names)


def names_periods(row: Row, upper: Row | None, below: Sequence[Row], valued: Sequence[int]) -> bool:
    """Whether a row that would pass for data is a heading such as `country, 2020, 2019`."""
    cells = list(filter(None, row.at(valued)))
    if not _is_run_of_periods(cells) or _is_named(row, upper, valued):
        return False
    others = [values for own in below if (values := list(filter(is_value, own.at(valued))))]
    if len(cells) > 2 or (len(cells) == 2 and _steps(cells) == {1}):
        return 2 * sum(map(_is_run_of_periods, others)) < len(others)
    like_periods = [_is_period(cell) for values in others for cell in values]
    has_label = len(cells) > 1 or (len(row.cells) > len(valued) and _stands_out(row, below, valued, 1))
    return has_label and 2 * sum(like_periods) < len(like_periods)


def _is_period(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell) or stamp(shape_of(cell)))


def _steps(cells: Sequence[str]) -> set[int]:
    years = [int(found[1]) for cell in cells if (found := _YEAR.fullmatch(cell))]
    return {abs(later - earlier) for earlier, later in pairwise(years)} - {0}


def _is_run_of_periods(cells: Sequence[str]) -> bool:
    steps = _steps(cells)
    in_step = max(steps, default=0) <= 10 or (len(cells) > 2 and all(step % 5 == 0 and step <= 50 for step in steps))
    return bool(cells) and all(map(_is_period, cells)) and in_step


def _is_named(row: Row, upper: Row | None, valued: Sequence[int]) -> bool:
    """Whether the row above already gives each column its own name, and this one has a label of its own."""
    names = set(filter(is_word, upper.at(valued))) if upper and not upper.is_caption else set()
    continues = 0 not in valued and upper is not None and row.cells[0] in ("", upper.cells[0])
    return len(names) == len(valued) and not continues


def header_of_numbers(rows: Sequence[Row], valued: Sequence[int]) -> Row | None:
    """The first row of a table without words above it, if that holds names such as `sample, 450, 600`.

    Raises a `Doubt` if it is unlike the rows below, but could be data.
    """
    row, *below = rows
    numbers = row.at(valued)
    is_headed = (
        0 not in valued and _CORNER.fullmatch(row.cells[0]) and all(own.cells[0] != row.cells[0] for own in below)
    )
    if below and numbers and (is_headed or _has_other_units(row, below, valued)):
        return row
    if len(below) < 3 or len(valued) < 2:
        return None
    is_corner = 0 not in valued and not row.cells[0] and all(own.cells[0] for own in below) and all(numbers)
    if is_corner and _stands_out(row, below, valued, 1):
        return row
    counts = numbers == list(map(str, range(len(numbers))))  # as pandas names columns
    shapes = {shape_of(cell) for own in below for cell in own.at(valued) if cell not in MISSING_VALUE}
    whole = all(map(str.isdigit, numbers)) and not any(map(str.isdigit, shapes))
    if is_corner or (counts and whole) or (0 not in valued and _stands_out(row, below, valued, 3)):
        answers = Answer("names", "header", row.line), Answer("data", "header", NO_HEADER)
        raise Doubt.of("unclear_header", *answers, line=row.line, text=brief(", ".join(row.cells)))
    return None


def _has_other_units(row: Row, below: Sequence[Row], valued: Sequence[int]) -> bool:
    """Such as `450 nm, 600 nm` above bare numbers. An account has its sign in the first row alone, and is data."""

    def units(own: Row) -> list[str]:
        return [next((way.unit for way in numerals_of(cell).values()), "") for cell in own.at(valued)]

    first = units(row)
    is_named = len(first) > 1 and len(set(first)) == 1 and first[0] not in ("", "%") and not is_currency(first[0])
    return is_named and not any(first[0] in units(own) for own in below)


def _stands_out(row: Row, below: Sequence[Row], valued: Sequence[int], ranges: int) -> bool:
    """Whether each of its numbers is this many ranges away from the rest of its column."""
    for column in valued:
        first, *rest = (plain_text("".join(own.at([column]))) for own in (row, *below))
        others = [float(text) for text in rest if text]
        if first and others:
            low, high = min(others), max(others)
            if max(low - float(first), float(first) - high) <= ranges * (high - low):
                return False
    return any(plain_text(cell) for cell in row.at(valued))


def uncommented(row: Row, width: int) -> Row:
    """A header that is written as a comment, without the comment sign unless that names a column."""
    first = _COMMENT_SIGN.sub("", row.cells[0])
    if not first:
        return row if len(row.cells) == width else Row(row.line, row.cells[1:])
    return Row(row.line, [first, *row.cells[1:]])


def commented_header(above: Sequence[Row], data: Row, width: int, lines: Sequence[str]) -> Row | None:
    """The last comment above the data. `lines` is the text, if spaces line up its columns."""
    comments = [own for row in above if row.is_comment and (own := uncommented(row, width)).filled and not own.is_rule]
    if not comments:
        return None
    if data.line <= len(lines) and (names := _lined_up(lines, comments[-1].line, lines[data.line - 1], width)):
        return Row(comments[-1].line, names)
    last = comments[-1]
    is_note = last.is_caption or all(map(is_value, last.cells))
    return last if len(last.cells) == width and not is_note else None


def _lined_up(lines: Sequence[str], last: int, data: str, width: int) -> list[str] | None:
    """Names that stand over their columns, perhaps on several lines, with wide gaps between them."""
    middles = [sum(found.span()) / 2 for found in re.finditer(r"\S+", data)]
    if len(middles) != width:
        return None
    names: list[list[str]] = [[] for _ in middles]
    for text in reversed(lines[max(last - 3, 0) : last]):
        phrases = list(_PHRASE.finditer(_COMMENT_SIGN.sub(lambda sign: " " * len(sign[0]), text)))
        columns = [min(range(width), key=lambda k: abs(middles[k] - sum(own.span()) / 2)) for own in phrases]
        columns = list(range(width)) if len(phrases) == width else columns
        is_prose = len(phrases) < 2 or any(len(own[0]) > 24 for own in phrases) or phrases[0][0].endswith(":")
        if is_prose or len(set(columns)) < len(columns) or not _COMMENT_SIGN.match(text):
            break
        if not any(names) and len(phrases) < width == sum(len(own[0].split()) for own in phrases) and columns[0] == 0:
            break  # a word for each column, some of them close together
        for column, phrase in zip(columns, phrases, strict=True):
            names[column].insert(0, phrase[0])
        if len(phrases) == width:
            break
    return [" ".join(parts) for parts in names] if any(names) else None
