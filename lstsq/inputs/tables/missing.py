"""Missing values: the usual marks, the codes that a file declares, and numbers that look like such a code."""

import re
from collections.abc import Iterable

import numpy as np

from lstsq.core.dense import Array
from lstsq.inputs.tables.cells import number_text, on_keyboard, shape_of

_WORDS = ("NA", "N/A", "N.A.", "NaN", "-NaN", "NaT", "<NA>", "NULL", "\\N", "missing", "결측", "결측치")
_SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#WERT!")
_SIGNS = ("", ".", "..", "...", "…", "?", "--", "---", "–", "—", *("*" * count for count in range(2, 13)))
# These can also be a category: sodium, a smoker who smokes none, a negative test.
_ONLY_AMONG_VALUES = ("Na", "None", "nil", "ND", "N.D.", "k.A.", "unknown", "없음", "-", "−", "*", ":", "_")
_FLAGGED = tuple(f": {flag}" for flag in ("b", "c", "d", "e", "m", "n", "u", "z", "bc", "bu", "cd", "du"))


def _in_every_case(words: tuple[str, ...]) -> set[str]:
    return {spelling for word in words for spelling in (word, word.lower(), word.upper(), word.capitalize())}


MISSING_TEXT = frozenset({*_in_every_case(_WORDS), *_SPREADSHEET_ERRORS, *_SIGNS} - {"Na"})
MISSING_VALUE = MISSING_TEXT | _in_every_case(_ONLY_AMONG_VALUES) | set(_FLAGGED)
MISSING_SHAPES = frozenset(map(shape_of, MISSING_VALUE))

_SAYS_MISSING = (
    r"(?i:\bNaN? ?[:=]|missing|no[-_ ]?data|fill[-_ ]?value|not (?:available|measured|recorded)"
    r"|unavailable|null[-_ ]?value"
    r"|fehl(?:wert|end|kennung)|manquant|faltante|perdido|ausente|sin datos|mancant|ontbrekend"
    r"|결측|누락|欠[測損]|缺[失测])"
)
_CODE = re.compile(r"(?<![\w.-])[-+]?\d+(?:\.\d+|,9+\b)?(?:[eE][-+]?\d+)?(?![\d%-]|\.\d)")
_STANDS_FOR = r"(?i:code[ds]?|flag(?:ged)?|denoted|indicated|marked|represented|shown|set|코드)"
_NAMED = re.compile(
    rf"{_SAYS_MISSING}[\w -]{{0,20}}?{_STANDS_FOR}(?: by| as| with| to| is)?[ :=]*['\"]?(\w+)['\"]?(?:\.(?!\d)|$)"
)
_NUMBER = re.compile(
    r"(?i)(?:(?:missing|no[-_ ]?data|fill)[-_ ]?value|missing(?=\W+\d{5}))\b(?: is)?[ :=]+(\d+(?:\.\d+)?)"
)
_LETTER = re.compile(rf"{_SAYS_MISSING}(?i:[ _]values?| data)? ?[:=] *['\"]?([A-Za-z]{{1,2}})['\"]?$")
# Numbers that instruments and surveys use for "no value". The first kind is hardly ever a measurement.
_SURE_CODE = re.compile(r"-(?:9\.?9[9.]*|[78]{4,}|3276[78])|-?(?:1|9\.9\d*)e\+[23]\d")
_LIKELY_CODE = re.compile(r"-(?:9|0\.99+|[125]00|10000?|777|888)|99[9.]*|[78]{4,}|32767|65535")
_MOST_NEIGHBOURS = 100_000


def declared_codes(lines: Iterable[str]) -> tuple[str, ...]:
    """The codes that notes such as `Missing: -999` declare. `Missing values: 3` only counts them."""
    codes = []
    for sentence in re.split(r"(?<=\.)\s|\n(?![a-z(-])", on_keyboard("\n".join(lines))):
        if re.search(_SAYS_MISSING, sentence := " ".join(sentence.split())):
            numbers = [found.replace(",", ".") for found in _CODE.findall(sentence)]
            codes += [text for text in numbers if float(text) < 0 or _is_code(float(text))]
            codes += [word for word in _NAMED.findall(sentence) if word.isdigit() or len(word) < 3]
            codes += _NUMBER.findall(sentence)
            codes += [word for word in _LETTER.findall(sentence) if word.lower() != "no"]
    return tuple(dict.fromkeys(codes))


def _is_code(value: float) -> bool:
    return any(pattern.fullmatch(number_text(value)) for pattern in (_SURE_CODE, _LIKELY_CODE))


def suspicious_code(values: Array) -> float | None:
    """A usual code that stands apart from the column's other values. Those that are missing are NaN."""
    ends = [float(extreme.reduce(values)) for extreme in (np.fmin, np.fmax)]
    if not any(map(_is_code, ends)):
        return None
    distinct = np.unique(values[:: len(values) // _MOST_NEIGHBOURS + 1])
    others = distinct[~np.isnan(distinct)].tolist()
    for end in (0, -1):  # a column may have several codes
        while others and _is_code(others[end]) and (others[end] < 0) == (end == 0):
            del others[end]
    if not others:
        return None
    found = (code for code in ends if _is_code(code) and _stands_apart(code, int((values == code).sum()), others))
    return next(found, None)


def _stands_apart(code: float, count: int, others: list[float]) -> bool:
    """`others` are the column's different values, in order."""
    gap, spread = max(others[0] - code, code - others[-1]), others[-1] - others[0] or abs(others[0])
    middle = len(others) // 2
    # A negative number, far from values that end at zero or above, may be small beside their spread.
    beyond_zero = code < 0 <= others[0] and gap * middle > 5 * (others[middle] - others[0])
    if _SURE_CODE.fullmatch(number_text(code)):
        return gap > (1 if code <= -999 else 2) * spread or beyond_zero
    if count == 1:
        return len(others) > 1 and abs(code) > 99 and gap > (5 if code < 0 else 10) * spread
    if len(others) < 10:
        return len(others) > 1 and gap > (2 if code < 0 else 10) * spread
    return gap > spread or (beyond_zero and count > 2)
