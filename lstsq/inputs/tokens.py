"""The words of a cell or formula: numbers as people write them, names and signs."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from lstsq.core.errors import InputError

MAX_EXPONENT = 4000
# Each name's operation or, for a root, its exponent.
FUNCTIONS: dict[str, str | Fraction] = {
    **{name: name for name in ("abs", "sin", "cos", "tan", "exp", "ln", "log2", "log10")},
    "log": "ln",
    "sqrt": Fraction(1, 2),
    "√": Fraction(1, 2),
    "cbrt": Fraction(1, 3),
    "∛": Fraction(1, 3),
}

_SUPERSCRIPTS, _SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_SMALL_DIGITS = str.maketrans(_SUPERSCRIPTS + _SUBSCRIPTS + "⁺⁻", "0123456789" * 2 + "+-")
_SPELLINGS = {"-": "−–—‐‑﹣", "*": "×·⋅∙∗", "/": "÷⁄∕", "(": "[{", ")": "]}", "'": "’\u00a0\u2009\u202f"}
_PLAIN = {ord(variant): sign for sign, variants in _SPELLINGS.items() for variant in variants}
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms, as Korean keyboards type them

_VULGAR = rf"[¼-¾⅐-⅞]|[{_SUPERSCRIPTS}]+/[{_SUBSCRIPTS}]+"
_NUMBER = (
    rf"(?P<whole>\d+ *)?(?P<vulgar>{_VULGAR})"
    r"|(?P<mixed>\d+ +\d+/\d+(?![\d.,eE^]))"
    r"|(?P<digits>[.,]?\d(?:\d|[.,'_]\d)*\.?)(?:[eE](?P<exponent>[+-]?\d+))?"
)
_SIGN = rf"(?P<sign>\*\*|[-+*/^()%])|(?P<raised>[⁺⁻]?[{_SUPERSCRIPTS}]+)"
# After a digit, `e` is more likely the start of `2e-3` than Euler's number.
_CONSTANT = r"(?P<constant>(?i:pi)|π|e(?= *(?:\^|\*\*))|(?<![\w.])e(?![^\W\d²³]))"


class Token(NamedTuple):
    kind: Literal["number", "constant", "variable", "function", "sign", "raised", "end"]
    text: str
    value: Fraction = Fraction(0)
    spaced: bool = False  # whether a space comes before it


def normalise(text: str) -> str:
    """The text with one spelling for each sign, and without the invisible marks that copying brings along."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
        # A no-break or thin space groups digits; anywhere else it is a space.
        text = re.sub(r"(?<!\d)\s|\s(?!\d{3}(?!\d))", " ", text.translate(_NARROW))
    return " ".join(text.translate(_PLAIN).split())


def tokenise(text: str, variables: tuple[str, ...]) -> Iterator[Token]:
    names = {normalise(name): name for name in variables}
    pattern = _pattern(tuple(names))
    text = normalise(text)
    if not variables:
        text = re.sub(r"(?<=\d) ?[xX] ?(?=10[\^⁻⁰¹²³⁴-⁹])", "*", text)
    position = 0
    while position < len(text):
        spaced = text[position] == " "
        match = pattern.match(text, position + spaced)
        if not match:
            raise _unknown(text, position + spaced)
        yield _token(match, names)._replace(spaced=spaced)
        position = match.end()
    yield Token("end", "")


@lru_cache(maxsize=32)
def _pattern(variables: tuple[str, ...]) -> re.Pattern[str]:
    # Longest first, so that the variable `t` does not cut `tan` short, nor `exp` a variable `expenses`.
    words = {name: re.escape(name) for name in variables if name and not re.fullmatch(r"[\W\d]+", name)}
    known = {name: f"(?i:{name})" for name in FUNCTIONS} | words
    if "p" in words or "P" in words:
        known.setdefault("pi", "pi")
    names = "|".join(known[name] for name in sorted(known, key=len, reverse=True))
    return re.compile(rf"(?P<name>{names})|{_NUMBER}|{_CONSTANT}|{_SIGN}")


def _token(match: re.Match[str], variables: dict[str, str]) -> Token:
    text = match[0]
    if match["name"] and text in variables:
        return Token("variable", variables[text])
    if match["constant"] or text == "pi":
        return Token("constant", "e" if text == "e" else "pi")
    if match["name"]:
        if text.lower() not in FUNCTIONS:
            raise InputError("cells.unknown", text=text)
        return Token("function", text.lower())
    if match["sign"]:
        return Token("sign", text.replace("**", "^"))
    if match["raised"]:
        return Token("raised", text, Fraction(text.translate(_SMALL_DIGITS)))
    if match["digits"]:
        return Token("number", text, _decimal(match["digits"]) * _power_of_ten(match["exponent"] or "0"))
    return Token("number", text, _mixed(match))


def _mixed(match: re.Match[str]) -> Fraction:
    if match["mixed"]:
        whole, part = match["mixed"].split()
    else:
        whole, part = match["whole"], unicodedata.normalize("NFKC", match["vulgar"]).replace("⁄", "/")
    numerator, denominator = map(int, part.split("/"))
    if not denominator:
        raise InputError("cells.division_by_zero")
    if whole and numerator >= denominator:
        raise InputError("cells.two_numbers")
    return int(whole or 0) + Fraction(numerator, denominator)


def _decimal(digits: str) -> Fraction:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        raise InputError("cells.comma", text=digits, whole=digits.replace(",", ""), decimal=digits.replace(",", "."))
    if re.fullmatch(r"\d*[.,]?\d*", digits):
        return Fraction(digits.replace(",", "."))
    grouped = re.fullmatch(r"([1-9]\d{0,2}([.,'_])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?", digits)
    if not grouped:
        raise InputError("cells.separators", text=digits)
    return Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}")


def _power_of_ten(exponent: str) -> Fraction:
    if abs(int(exponent)) > MAX_EXPONENT:
        raise InputError("cells.too_small" if exponent.startswith("-") else "cells.too_large")
    return Fraction(10) ** int(exponent)


def _unknown(text: str, position: int) -> InputError:
    if re.search(r"[\d.][eE][+-]?$", text):
        return InputError("cells.unfinished")
    words = (word[0] for word in re.finditer(r"[^\W\d_]+", text) if word.start() <= position < word.end())
    return InputError("cells.unknown", text=next(words, text[position])[:20])
