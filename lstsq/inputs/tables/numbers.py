"""Numbers as people write them: either decimal mark, thousands separators, signs, percent and currency."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lstsq.core.solution import Array
from lstsq.inputs.tables.arrow import Cells, Mask, distinct, is_text, joined, kept, matches, strings, to_mask, to_numpy

# Not NFKC, which would turn 10² into 102.
_TO_ASCII = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("−–‒‑’\u00a0\u202f\u2009\u3000￦", "----'    ₩", "\u200b\u200e\u200f\ufeff"),
}
# CP949 keeps ₩ where ASCII has a backslash.
_CURRENCY = "(?:[A-Z]{0,2}[$]|[£¥¢₠-₿\\\\]|USD|EUR|GBP|KRW|JPY|CHF|kr|zł|Kč)"
_LETTERS = "A-Za-zÀ-ÖØ-öø-žΑ-ωА-я가-힣°µ‰℃℉\u2126\u212b㎀-㏟"
_UNIT = f"[{_LETTERS}][{_LETTERS}/·²³]{{0,7}}"


def _digits(mark: str) -> str:
    other = "," if mark == "." else "."
    grouped = "|".join(f"[1-9][0-9]{{0,2}}(?:[{gap}][0-9]{{3}})+" for gap in (other, " ", "'"))
    lakhs = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "." else ""
    return f"(?:(?:{grouped}{lakhs}|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eEdD][-+]?[0-9]+)?"


def _written(digits: str) -> str:
    """A whole cell, in the syntax that Python and Arrow share. A minus may stand first, last or as brackets."""
    before, after = f"(?:{_CURRENCY} *)?", f"(?: *(?:%|{_CURRENCY}|{_UNIT}))?"
    forms = (
        f"'?(?:[-+] ?)?{before}{digits}{after}",
        f"{before}[-+] ?{digits}",
        f"{before}[(]{before}{digits}{after}[)]{after}",
        f"{before}{digits}-(?: ?(?:%|{_CURRENCY}))?",  # with no unit, or 5-Jan would be −5
    )
    return f"^(?:{'|'.join(forms)})$"


_PATTERNS = {mark: _written(_digits(mark)) for mark in ".,"}
_COMPILED = {mark: re.compile(pattern) for mark, pattern in _PATTERNS.items()}
_CORE = "[.,]?[0-9](?:[0-9., ']*[0-9])?[.,]?(?:[eEdD][-+]?[0-9]+)?"
_POINT_COUNTRIES = re.compile("[£¥₩가-힣]|[$][0-9]")
_IS_SIGN = re.compile(f"%|{_CURRENCY}|원")


def possible_marks(text: str) -> str:
    """The decimal marks under which the text is a number: "1,5" gives ",", "1,500" gives ".," and "a" gives ""."""
    text = text if text.isascii() else text.translate(_TO_ASCII)
    return "".join(mark for mark, pattern in _COMPILED.items() if pattern.match(text))


def usual_decimal(names: Sequence[str], rows: Sequence[Sequence[str]], separator: str | None) -> str | None:
    """The mark that these rows show, if their columns agree; failing that, the one that goes without saying."""
    strong: set[str] = set()
    weak: set[str] = set()
    unclear, dwarfed = "", False
    for column in zip_longest(*rows, fillvalue=""):
        texts = [text for text in column if "." in text or "," in text]
        marks = [possible_marks(text) for text in texts]
        if lead := marks.count(".") - marks.count(","):
            (weak if could_be_typos(lead, marks.count(".,")) else strong).add("." if lead > 0 else ",")
        elif ".," in marks:
            unclear += texts[marks.index(".,")]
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


@dataclass(frozen=True)
class Numbers:
    """`valid` marks the cells that are numbers. `plain` and `values` hold those cells only."""

    valid: Mask
    plain: Cells | None
    values: Array
    unit: str = ""


def plain_numbers(cells: Cells, mark: str) -> Numbers | None:
    """The quick way, for a column of nothing but digits, signs, exponents and this decimal mark."""
    if not is_text(cells):
        return _if_finite(None, to_numpy(cells, np.float64))
    try:
        # A failing cast words an error for every cell, so look at a few first.
        for part in (cells[:20], cells) if len(cells) > 1000 else (cells,):
            if mark == "," and to_mask(pc.match_substring(part, ".")).any():
                return None
            plain = pc.replace_substring(part, ",", ".") if mark == "," else part
            values = to_numpy(plain.cast(pa.float64()), np.float64)
    except pa.ArrowInvalid:
        return None
    return _if_finite(plain, values)


def _if_finite(plain: Cells | None, values: Array) -> Numbers | None:
    return Numbers(np.ones(len(values), bool), plain, values) if np.isfinite(values).all() else None


def in_ascii(cells: Cells) -> Cells:
    """The cells with typographic and full-width signs replaced by the keyboard's."""
    if to_mask(pc.string_is_ascii(cells)).all() or not matches(cells, f"[{''.join(map(chr, _TO_ASCII))}]").any():
        return cells
    return joined([strings([text.translate(_TO_ASCII) for text in chunk.to_pylist()]) for chunk in cells.chunks])


def with_zeros(cells: Cells) -> Cells:
    """A spreadsheet's accounting format shows zero as a dash beside the currency sign."""
    return pc.replace_substring_regex(cells, f"^(?:{_CURRENCY} *-|- *{_CURRENCY})$", "0")


def fitting_marks(cells: Cells) -> dict[str, Mask]:
    """For each decimal mark, the cells that are numbers under it."""
    return {mark: matches(cells, pattern) for mark, pattern in _PATTERNS.items()}


def written_numbers(cells: Cells, valid: Mask, mark: str) -> Numbers:
    """Read the valid cells, less those whose unit is not the column's and those beyond the range of a float."""
    written = kept(cells, valid)
    bare = pc.replace_substring_regex(written, _CORE, "", max_replacements=1)
    signs, codes = distinct(bare)
    wrappings = signs.to_pylist()
    digits = pc.struct_field(pc.extract_regex(written, f"(?P<digits>{_CORE})"), [0])
    for old, new in (("," if mark == "." else ".", ""), (" ", ""), ("'", ""), (",", "."), ("d", "e"), ("D", "e")):
        digits = pc.replace_substring(digits, old, new)
    minus = strings(["-" if "-" in text or "(" in text else "" for text in wrappings])
    plain = pc.binary_join_element_wise(minus.take(pc.index_in(bare, value_set=signs)), digits, strings([""])[0])
    values = to_numpy(plain.cast(pa.float64()), np.float64)

    units = [re.sub("[-+() ']", "", text) for text in wrappings]
    unit = _common_unit(units, np.bincount(codes).tolist())
    good = np.array([own == unit for own in units], bool)[codes]
    if _IS_SIGN.fullmatch(unit):
        # A bare amount among prices is a price, but 0.3 among percentages could be 0.3% or 30%.
        good |= np.array([not own for own in units], bool)[codes] & ((values == 0) | (unit != "%"))
    good &= np.isfinite(values)
    valid = valid.copy()
    valid[valid] = good
    return Numbers(valid, kept(plain, good), values[good], "₩" if unit == "\\" else unit)


def _common_unit(units: list[str], counts: list[int]) -> str:
    """The unit of most cells; a currency sign counts however few carry it. A tie goes to no unit."""
    tally = Counter({"": 0})
    for unit, count in zip(units, counts, strict=True):
        tally[unit] += count
    ranked = [unit for unit, _ in tally.most_common()]
    return ranked[0] or next((unit for unit in ranked if unit != "%" and _IS_SIGN.fullmatch(unit)), "")
