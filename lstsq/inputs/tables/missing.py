"""The usual marks for a missing value."""

_WORDS = ("NA", "N/A", "N.A.", "NaN", "-NaN", "NaT", "<NA>", "NULL", "\\N", "missing", "결측", "결측치")
_SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#WERT!")
_SIGNS = ("", ".", "..", "...", "…", "?", "--", "---", "–", "—", *("*" * count for count in range(2, 13)))
# These can also be a category: sodium, a smoker who smokes none, a negative test.
_ONLY_AMONG_VALUES = ("Na", "None", "nil", "ND", "N.D.", "unknown", "없음", "-", "−", "*", ":", "_")


def _in_every_case(words: tuple[str, ...]) -> set[str]:
    return {spelling for word in words for spelling in (word, word.lower(), word.upper(), word.capitalize())}


MISSING_TEXT = frozenset({*_in_every_case(_WORDS), *_SPREADSHEET_ERRORS, *_SIGNS} - {"Na"})
MISSING_VALUE = MISSING_TEXT | _in_every_case(_ONLY_AMONG_VALUES)
