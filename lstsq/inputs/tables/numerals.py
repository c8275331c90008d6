"""How numbers are written: either decimal mark, thousands separators, signs, units, flags and formulas."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from lstsq.core.errors import InputError
from lstsq.inputs.cells import within
from lstsq.inputs.grammar import parse
from lstsq.inputs.limits import MAX_CELL_CHARACTERS
from lstsq.inputs.tables.cells import on_keyboard, shape_of

MARKS = ".,"
OTHER_MARK = {".": ",", ",": "."}

# CP949 keeps ₩ where ASCII has a backslash.
_CURRENCY = "(?:[A-Z]{0,2}[$]|[£¥¢₠-₿\\\\]|USD|EUR|GBP|KRW|JPY|CHF|kr|zł|Kč)"
_LETTERS = "A-Za-zÀ-ÖØ-öø-žΑ-ωА-я가-힣一-鿿°µ‰℃℉\u2126\u212b㎀-㏟"
_UNIT = f"(?!(?i:pi|π)$)[{_LETTERS}][{_LETTERS}/·²³]{{0,7}}"
_FOOTNOTE = re.compile(r"(?<=[1%]) ?(?:\*{1,3}|[†‡]|[(\[]?[a-zA-Z][)\]])$")
_FLAGS = re.compile(r"[1%] [bcdefnprsuz]{1,3}$")  # as Eurostat marks a value provisional, estimated and so on
_ACCOUNTING_ZERO = re.compile(f"({_CURRENCY}) *-|- *({_CURRENCY})")
_CORE = re.compile("[.,]?[01](?:[01., ']*[01])?[.,]?(?:[eEdD][-+]?1+)?")
_POINT_COUNTRIES = re.compile("[£¥₩가-힣]|[$][0-9]")
_IS_CURRENCY = re.compile(f"{_CURRENCY}|원")
_LEADING_ZERO = re.compile(r"\D*0")
_LABEL = re.compile(r"1+(?:\.1+)? ?- ?1+(?:\.1+)?|[-+]?e")


def _pattern(mark: str) -> re.Pattern[str]:
    """A whole shape, whose first digit may be 0. A minus may stand first, last or as brackets."""
    grouped = "|".join(f"1{{1,3}}(?:[{gap}]111)+" for gap in (OTHER_MARK[mark], " ", "'"))
    lakhs = "|11?(?:,11)+,111" if mark == "." else ""
    digits = f"(?:(?:{grouped}{lakhs}|[01]+)(?:[{mark}]1*)?|[{mark}][01]+)(?:[eEdD][-+]?1+)?"
    before, after = f"(?:{_CURRENCY} *)?", f"(?: *(?:%|{_CURRENCY}|{_UNIT}))?"
    return re.compile(
        f"['=]?(?:[-+] ?)?{before}{digits}{after}"
        f"|{before}[-+] ?{digits}"
        f"|{before}[(]{before}{digits}{after}[)]{after}"
        f"|{before}{digits}-(?: ?(?:%|{_CURRENCY}))?"  # with no unit, or 5-Jan would be −5
    )


_PATTERNS = {mark: _pattern(mark) for mark in MARKS}


class Numeral(NamedTuple):
    """A shape read as a number. `plain` is the shape as Python writes it, with the same digits in the same order.

    `point` and `gap` are the signs that it uses as the decimal mark and between thousands, if any.
    """

    plain: str
    unit: str
    point: str = ""
    gap: str = ""
    is_flagged: bool = False


@lru_cache(maxsize=4096)
def numerals(shape: str) -> dict[str, Numeral]:
    """The shape under each decimal mark that makes it a number. "1,1" has one, "1,111" two, "a" none."""
    if zero := _ACCOUNTING_ZERO.fullmatch(shape):
        return dict.fromkeys(MARKS, Numeral("0", zero[1] or zero[2]))
    shape = _FOOTNOTE.sub("", shape)
    core = _CORE.search(shape)
    if not core:
        return {}
    around = shape[: core.start()] + shape[core.end() :]
    sign, unit = "-" * ("-" in around or "(" in around), re.sub("[-+() '=]", "", around).replace("\\", "₩")

    def numeral(mark: str) -> Numeral:
        gap = OTHER_MARK[mark]
        plain = re.sub(f"[{gap} ']", "", core[0]).translate(str.maketrans(",dDE0", ".eee1"))
        return Numeral(sign + plain, unit, mark * (mark in core[0]), gap * (gap in core[0]), bool(_FLAGS.search(shape)))

    return {mark: numeral(mark) for mark, pattern in _PATTERNS.items() if pattern.fullmatch(shape)}


def with_leading_zero(shape: str) -> str:
    """No thousands are grouped after a 0, so this digit alone is part of a number's shape."""
    return shape.replace("1", "0", 1)


def numerals_of(text: str) -> dict[str, Numeral]:
    found = numerals(shape := shape_of(text))
    return numerals(with_leading_zero(shape)) if len(found) > 1 and _LEADING_ZERO.match(text) else found


def plain_text(text: str, mark: str | None = ".") -> str | None:
    """One cell as Python writes numbers, without its unit."""
    found = numerals_of(text)
    numeral = found.get(mark or ".") or next(iter(found.values()), None)
    return numeral and numeral.plain.replace("1", "{}").format(*re.findall("[0-9]", on_keyboard(text)))


@lru_cache(maxsize=4096)
def could_be_formula(shape: str) -> bool:
    """Whether some digits would make it a cell of the grid."""
    # With every digit a 1, a power of ten, a mixed number, log2 and 0,125 must be put right.
    shape = re.sub(r"(?<=[xX]) ?11", "10", shape)
    text = re.sub(r"(?<=1 )1+/1+", "1/2", shape.removeprefix("=")).replace("log11", "log").replace("log1", "log")
    try:
        parse(re.sub(r"(?<![1,.])1(?=,111(?![1,.]))", "0", within(text, MAX_CELL_CHARACTERS)))
    except InputError:
        return False
    return True


def is_formula(shape: str) -> bool:
    """Whether it shows a column to hold numbers, as 1/3 and ln(2) do. `10-19` is a range, and `1/2,3` two cells."""
    return not _LABEL.fullmatch(shape) and not ("," in shape and re.search("[-+/]", shape)) and could_be_formula(shape)


def is_currency(unit: str) -> bool:
    return bool(_IS_CURRENCY.fullmatch(unit))


def marks_of(text: str) -> str:
    """The decimal marks that could be meant by a number that has a point or a comma."""
    return "".join(numerals_of(text)) if "." in text or "," in text else ""


def usual_decimal(names: Sequence[str], rows: Sequence[Sequence[str]], separator: str | None) -> str | None:
    """The mark that these rows show, if their columns agree; failing that, the one that goes without saying."""
    strong: set[str] = set()
    weak: set[str] = set()
    unclear, dwarfed = "", False
    for column in zip_longest(*rows, fillvalue=""):
        marks = list(map(marks_of, column))
        if lead := marks.count(".") - marks.count(","):
            (weak if could_be_typos(lead, marks.count(MARKS)) else strong).add("." if lead > 0 else ",")
        elif MARKS in marks:
            unclear += column[marks.index(MARKS)]
            dwarfed |= _dwarfed_by_whole_numbers(column)
    if shown := strong or ({"."} if separator == "comma" else weak):
        return shown.pop() if len(shown) == 1 else None
    if _POINT_COUNTRIES.search(unclear + "".join(names)):
        return "."
    return None if dwarfed or "," in unclear or "€" in unclear or (separator == "semicolon" and unclear) else "."


def _dwarfed_by_whole_numbers(column: Sequence[str]) -> bool:
    """As 1.200 and 1.350 are by 980, which suggests that their points mark thousands."""
    pointed = [float(text) for text in column if re.fullmatch(r"[0-9]{1,3}[.][0-9]{3}", text)]
    whole = [int(text) for text in column if re.fullmatch("[0-9]{3}", text)]
    return bool(pointed and whole) and max(whole) > 10 * min(pointed)


def could_be_typos(lead: int, unclear: int) -> bool:
    """Whether the cells that show a mark are few beside those that read either way, as 5,60 among 1,200 and 3,400."""
    return unclear >= 2 * abs(lead)
