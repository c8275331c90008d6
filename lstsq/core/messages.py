"""Sentences by key: `cells.empty` is the entry `empty` of `locales/<language>/cells.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent.parent / "locales"
LANGUAGES = {"en": "English", "ko": "한국어"}


@cache
def _catalogue(language: str, area: str) -> dict[str, Any]:
    return tomllib.loads((LOCALES / language / f"{area}.toml").read_text(encoding="utf-8"))


@cache
def template(language: str, key: str) -> str:
    """The sentence with its `{placeholders}` still open. Further dots in the key walk into tables."""
    area, *path = key.split(".")
    entry: Any = _catalogue(language, area)
    for name in path:
        entry = entry[name]
    return str(entry)


def message(language: str, key: str, /, **values: object) -> str:
    """The sentence as plain text: the `$` marks around mathematics go, the values stay as given."""
    return template(language, key).replace("$", "").format(**values)
