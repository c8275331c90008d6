import re
import tomllib
from string import Formatter

import pytest

from lstsq.core.messages import LANGUAGES, LOCALES


def flattened(table, path):
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from flattened(entry, f"{path}.{name}")
        else:
            yield f"{path}.{name}", entry


def sentences(language):
    files = sorted((LOCALES / language).glob("*.toml"))
    return {key: text for file in files for key, text in flattened(tomllib.loads(file.read_text("utf-8")), file.stem)}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_keys_and_placeholders(language):
    english, other = sentences("en"), sentences(language)
    assert {key: placeholders(text) for key, text in other.items()} == {
        key: placeholders(text) for key, text in english.items()
    }
    assert [key for key, text in other.items() if text.count("$") % 2] == []


def test_no_english_sentence_is_left_in_the_korean():
    english = sentences("en")
    words = {key: re.sub(r"\$.*?\$|\{.*?\}", "", text) for key, text in sentences("ko").items() if text == english[key]}
    assert [key for key, text in words.items() if re.search(r"\b[A-Za-z]+ [a-z]{2,}\b", text)] == []
