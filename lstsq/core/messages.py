"""Sentences by key: `cells.empty` is the entry `empty` of `locales/<language>/cells.toml`.

A sentence has `{placeholders}`, and mathematics between dollars. A value is mathematics only if its placeholder is.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from lstsq.core.symbols import per_notation, spell

LOCALES = Path(__file__).parent.parent / "locales"
LANGUAGES = {"en": "English", "ko": "한국어"}


@cache
def _catalogue(language: str, area: str) -> dict[str, Any]:
    return tomllib.loads((LOCALES / language / f"{area}.toml").read_text(encoding="utf-8"))


@cache
def _parsed(language: str, key: str) -> list[tuple[bool, list[tuple[str, bool]]]]:
    """Runs of text and of mathematics, each as pieces that are a placeholder's name or are not."""
    area, *path = key.split(".")
    entry: Any = _catalogue(language, area)
    for name in path:
        entry = entry[name]
    found = []
    for place, run in enumerate(entry.split("$")):
        pieces = [pair for text, name, *_ in Formatter().parse(run) for pair in ((text, False), (name or "", True))]
        found.append((place % 2 == 1, [pair for pair in pieces if pair[0]]))
    return found


def runs(language: str, key: str, values: Mapping[str, object]) -> list[tuple[bool, list[object]]]:
    """The sentence as runs: whether each is mathematics, and its texts and values in order."""
    return [
        (is_math, [values[text] if is_name else text for text, is_name in pieces])
        for is_math, pieces in _parsed(language, key)
    ]


@per_notation(None)
def _template(language: str, key: str) -> tuple[str, list[tuple[str, bool]]]:
    """The sentence as a format for `%`, and its placeholders: each one's name, and whether it is mathematics."""
    pieces = [(text, is_name, is_math) for is_math, run in _parsed(language, key) for text, is_name in run]
    texts = ["%s" if is_name else (spell(t) if is_math else t).replace("%", "%%") for t, is_name, is_math in pieces]
    return "".join(texts), [(name, is_math) for name, is_name, is_math in pieces if is_name]


def placeholders(language: str, key: str) -> list[tuple[str, bool]]:
    return _template(language, key)[1]


def message(language: str, key: str, /, **values: object) -> str:
    """The sentence as plain text."""
    template, names = _template(language, key)
    return template % tuple([spell(str(values[name])) if is_math else values[name] for name, is_math in names])
