"""Cutting text with regard to its brackets. What stands in double quotes is left whole."""

import re

_MARKS = r'"[^"\n]*"|(?P<open>[(\[{])|(?P<close>[)\]}])'


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split at the matches of a regular expression."""
    parts, start, depth = [], 0, 0
    for match in re.finditer(rf"{_MARKS}|(?P<separator>{separator})", text):
        depth += bool(match["open"]) - bool(match["close"])
        if match["separator"] and depth <= 0:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]


def first_group(text: str) -> tuple[str, str] | None:
    """For text that opens with a bracket: what is inside it, and what comes after. None unless it opens and closes."""
    if not text.startswith(("(", "[", "{")):
        return None
    depth = 0
    for match in re.finditer(_MARKS, text):
        depth += bool(match["open"]) - bool(match["close"])
        if not depth:
            return text[1 : match.start()], text[match.end() :]
    return None
