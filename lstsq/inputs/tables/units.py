"""Rows between the names and the data: units, and the types that some programs write there."""

import re
from collections.abc import Sequence

from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.rows import Row, is_value, is_word

_PREFIX = "(?:[GMkhdcmµμunp]?)"
_SYMBOL = (
    "m|g|s|l|L|V|A|W|J|N|K|C|F|H|T|S|M|\u03a9|\u2126|Hz|Pa|Wh|Ah|mol|eV|cal|rad|bar|dB|Bq|Gy|Sv|lx|lm|B|Nm|[Oo]hms?"
)
_FACTOR = rf"{_PREFIX}(?:{_SYMBOL})(?:\^?-[123]|\^?[23])?"
_WORD = (
    "h|hrs?|min|sec|yrs?|pp[mb]|mph|kph|rpm|bpm|psi|atm|mmHg|torr|ft|in|mi|lbs?|oz|gal|ha|cfs|cps|a[.]?u[.]?|Å|pct|percent"
    "|units?|counts?|deg ?[cfk]?|degrees?(?: [cf])?|celsius|fahrenheit|kelvins?|usd|eur|gbp|krw|jpy|persons?|people"
    "|(?:kilo|centi|milli|micro|nano)?(?:second|met(?:er|re)|gram|lit(?:er|re)|volt|amp(?:ere)?|watt|newton|joule)s?"
    "|(?:minute|hour|day|week|month|year|dollar|euro|pound|mile|ton(?:ne)?|thousand|million)s|day|year|feet|inch(?:es)?|lbf|#"
    "|hh?:mm(?::ss)?|mm?:ss|(?:천|만|백만|억|조)? ?(?:원|명|개|톤|건)|초|분|도|회|세|개월"
    "|(?:킬로|센티|밀리)?(?:미터|그램|리터)|볼트|암페어|퍼센트"
)
_UNIT = re.compile(rf".*[/°%‰$€£₩²³℃℉㎀-㏟].*|{_FACTOR}(?:[ ·*]{_FACTOR}){{0,3}}|(?i:{_WORD})")
_TYPE = re.compile(
    r"<\w+>|\d*[sdn]|(?i:u?int|float|i|f)\d\d?|(?i:int(?:eger)?|float|double|num(?:eric|ber)?|str(?:ing)?)|TS|RN"
)


def _bare(text: str) -> str:
    """Without the brackets of `(s)`, or the word of `in s`."""
    return re.sub(r"^[(\[]\s*(.*?)\s*[)\]]$|^(?:in|en) (.+)", r"\1\2", text)


def _is_unit(text: str) -> bool:
    return len(text) <= 30 and bool(_UNIT.fullmatch(_bare(text)) or re.fullmatch(r"[(\[].*[)\]]", text))


def is_types(row: Row, below: Row) -> bool:
    """Such as `<dbl> <int>`, or the `15s 8n 14n` of the US Geological Survey."""

    def all_types(cells: Sequence[str]) -> bool:
        return all(map(_TYPE.fullmatch, filter(None, cells)))

    return (
        row.filled > 1
        and any(len(cell) > 1 for cell in row.cells)
        and all_types(row.cells)
        and not all_types(below.cells)
    )


def looks_like_units(row: Row, upper: Row, spaced: bool = False) -> bool:
    """Whether it gives the units of the row above, rather than names below a title. A lone letter could be either."""
    pairs = zip(row.cells, upper.padded(len(row.cells)), strict=True)
    cells = [cell for cell, name in pairs if cell not in MISSING_VALUE and cell != name]
    units = [cell for cell in cells if _is_unit(cell) or (len(cell) > 1 and _TYPE.fullmatch(cell))]
    sure = any(not re.fullmatch("[A-Za-z]", cell) for cell in units)
    if spaced and not sure:  # `Pendulum data` above `L T`
        units = [cell for cell in units if cell not in "BCFHMST"]
    return 2 * len(units) + sure > len(cells)


def is_subheading(row: Row, valued: Sequence[int]) -> bool:
    """Whether a row below the names is no data. One unknown word among them is a typo in the first row."""
    cells = row.at(valued)
    words = [cell for cell in cells if is_word(cell) and not re.match(r"[-+.]?\d[^/]*$", cell)]
    if not words or any(is_value(cell) and cell != "1" for cell in cells):
        return False
    return all(map(_is_unit, words)) or bool(_TYPE.fullmatch(words[0])) or (len(words) > 1 and "1" not in cells)


def units_of(names: Row, subheadings: Sequence[Row]) -> list[str]:
    """For each name, from the first of the rows below it that gives units."""
    row = next((row for row in subheadings if looks_like_units(row, names)), Row(0, []))
    bare = map(_bare, row.padded(len(names.cells)))
    return [
        "" if cell in (name, "1") or cell in MISSING_VALUE or (len(cell) > 1 and _TYPE.fullmatch(cell)) else cell
        for cell, name in zip(bare, names.cells, strict=True)
    ]
