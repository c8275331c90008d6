"""Lines to cells, and the choice of separator: the right one is the one that lays the numbers bare."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from lstsq.core.errors import InputError
from lstsq.inputs.tables.limits import MAX_LINE_BYTES
from lstsq.inputs.tables.reading import DELIMITERS
from lstsq.inputs.tables.rows import SAMPLE_ROWS, Row, is_comment, is_rule, is_value, usual_width

# A quoted text, or a word with the unit in brackets that follows it.
_WORD = re.compile(r'"([^"]*)"(?!\S)|([^ \t\n]+(?: [(\[][^\d\s()\[\]]{1,12}[)\]])?)')
# Fortran fills a whole field with stars, so that they touch the numbers beside it.
_TOUCHING_STARS = re.compile(r"(?<=\d)(?=\*{4})|(?<=\*{4})(?=[-\d])")
_WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


@dataclass(frozen=True)
class Splitter:
    """`cuts` are the positions at which aligned columns begin."""

    separator: str
    cuts: tuple[int, ...] = ()

    def rows(self, lines: Iterable[str], first: int = 1, more: Callable[[], list[str]] = list) -> Iterator[Row]:
        """The rows that are not empty, from lines that keep their line ends. A quoted cell may run on into `more`."""
        if self.separator in DELIMITERS:
            rows = _delimited(lines, DELIMITERS[self.separator], first, more)
        else:
            split: Callable[[str], list[str]] = {"space": _words, "spaces": _phrases}.get(self.separator, self._cut)
            rows = (Row(number, split(line)) for number, line in enumerate(lines, first))
        return (row for row in rows if any(row.cells))

    def _cut(self, line: str) -> list[str]:
        if any(len(line[cut - 1 : cut + 1].strip()) == 2 for cut in self.cuts):
            return _phrases(line)
        return [line[start:end].strip() for start, end in pairwise((0, *self.cuts, len(line)))]


def _words(line: str) -> list[str]:
    line = _TOUCHING_STARS.sub(" ", line) if "****" in line else line
    if line.isascii() and '"' not in line and "(" not in line and "[" not in line:
        return line.split()
    return [(quoted or bare).strip() for quoted, bare in _WORD.findall(line.replace("\u3000", " "))]


def _phrases(line: str) -> list[str]:
    return [phrase.strip('"') for phrase in _WIDE_GAP.split(line.strip())]


def _delimited(lines: Iterable[str], delimiter: str, number: int, more: Callable[[], list[str]]) -> Iterator[Row]:
    record: list[str] = []
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))

    def rest_of_record() -> Iterator[str]:
        while record and (following := more()):
            yield from following

    def remembered() -> Iterator[str]:
        for line in chain(lines, rest_of_record()):
            # A quotation mark in a comment opens nothing.
            record.append(line.replace('"', "") if not record and line.startswith("# ") else line)
            yield record[-1]

    try:
        for cells in csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True):
            if len(record) > 1:
                # A stray quotation mark would swallow rows unseen, so a cell of several lines must be well formed.
                next(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield Row(number, [cell.strip() for cell in cells])
            number += len(record)
            record.clear()
    except csv.Error:
        raise InputError("tables.open_quote" if '"' in record[0] else "tables.long_line", line=number) from None


def choose_splitter(lines: list[str], separator: str | None) -> Splitter:
    """The splitter for a text that begins with these lines."""

    def filled() -> Iterator[str]:
        return (line for line in lines if line.strip() and not is_rule(line.strip()))

    plain = (line for line in filled() if not is_comment(line.lstrip()))
    sample = list(islice(plain, SAMPLE_ROWS)) or list(islice(filled(), SAMPLE_ROWS))
    if separator:
        return Splitter(separator, _cuts(_table_part(sample)) if separator == "aligned" else ())
    splits = {name: _split(sample, name) for name, sign in DELIMITERS.items() if any(sign in line for line in sample)}
    scores = {name: score for name, rows in splits.items() if (score := _score(rows))}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or _only_seems_delimited(best, splits[best], sample):
        return _spacing(sample)
    return Splitter(best)


def _split(lines: list[str], name: str) -> list[list[str]]:
    """Line by line, since quotation marks need not pair up under the wrong delimiter."""
    return [
        [cell.strip() for cell in next(csv.reader([line[:50_000]], delimiter=DELIMITERS[name], skipinitialspace=True))]
        for line in lines
    ]


def _score(rows: list[list[str]]) -> tuple[int, int] | None:
    """Digits laid bare, then rows of equal width. None if the delimiter is absent from most lines of numbers."""
    numeric = [cells for cells in rows if re.search(r"\d", "".join(cells))] or rows
    split = [cells for cells in numeric if len(cells) > 1]
    if 2 * len(split) < len(numeric[len(numeric) // 2 :]) or not split:
        return None
    bare = "".join(cell for cells in split[-40:] for cell in cells if is_value(cell))
    width = usual_width(split)
    return len(re.findall(r"\d", bare)), sum(len(cells) == width for cells in rows)


def _only_seems_delimited(name: str, rows: list[list[str]], lines: list[str]) -> bool:
    """Whether the commas belong to the numbers or the notes, or the tabs merely pad."""
    if name == "tab":
        lines = _table_part(lines)
        words = {len(_words(line)) for line in lines}
        pads = len({line.rstrip().count("\t") for line in lines}) > 1
        hides = 2 * sum(any(map(_hides_values, line.strip().split("\t"))) for line in lines) > len(lines)
        return len(words) == 1 and (pads or hides) and min(words) > 1
    if name == "comma" and not any(_joins_cells(word) for line in lines for word in _words(line)):
        return (_score([_words(line) for line in lines]) or (0, 0)) > (_score(rows) or (0, 0))
    return not any(is_value(cell) for cells in rows if len(cells) > 1 for cell in cells) and any(
        len(words) > 1 and all(map(is_value, words)) for words in map(_words, lines)
    )


def _joins_cells(word: str) -> bool:
    return "," in word.strip(",") and " " not in word and not is_value(word)


def _table_part(lines: list[str]) -> list[str]:
    """The lines of values, and the line above them unless it is a one-phrase title over wide gaps."""
    counts = [sum(map(is_value, _words(line))) for line in lines]
    usual = sorted(counts)[len(counts) * 2 // 3] if counts else 0
    places = [place for place, count in enumerate(counts) if count and 2 * count >= usual]
    if not places:
        return lines
    body = [lines[place] for place in places]
    above = lines[places[0] - 1 : places[0]] if places[0] else []
    return [line for line in above if len(_words(line)) > 1] + body


def _spacing(lines: list[str]) -> Splitter:
    """The first way of splitting at spaces that gives every line of the table the same number of cells."""
    lines = _table_part(lines)
    for splitter in (Splitter("space"), Splitter("spaces"), Splitter("aligned", _cuts(lines))):
        rows = [row.cells for row in splitter.rows(lines)]
        widths = set(map(len, rows))
        if splitter.cuts and not any(map(is_value, rows[0])) and not all(rows[0][1:]):
            continue  # only a column of row labels goes without a name
        if len(widths) == 1 and min(widths) > 1 and not any(_hides_values(cell) for cells in rows for cell in cells):
            return splitter
    return Splitter("space")


def _hides_values(cell: str) -> bool:
    return " " in cell and all(map(is_value, cell.split())) and not is_value(cell)


def _cuts(lines: list[str]) -> tuple[int, ...]:
    """The middle of each gap that runs through all lines, but not between the words of a name wider than its column."""
    used = sorted({place for line in lines for place, sign in enumerate(line[:2_000]) if not sign.isspace()})
    cuts = [(end + start) // 2 + 1 for end, start in pairwise(used) if start > end + 1]
    has_data = [any(line[left:right].strip() for line in lines[1:]) for left, right in pairwise([0, *cuts, None])]
    return tuple(
        cut
        for cut, sides in zip(cuts, pairwise(has_data), strict=True)
        if all(sides) or not re.fullmatch(r"\S \S", lines[0][max(cut - 2, 0) : cut + 1])
    )
