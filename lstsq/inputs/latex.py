"""LaTeX matrices, rewritten as the nested lists that `literals` reads."""

import re

from lstsq.core.errors import InputError
from lstsq.inputs.brackets import first_group

_KINDS = r"array|tabular|[pbBvV]?(?:(?:small)?matrix\*?|NiceMatrix)"
_ENVIRONMENT = re.compile(rf"\\begin\s*\{{({_KINDS})\}}((?:(?!\\begin).)*?)\\end\s*\{{\1\}}", re.S)
_ROW_END = r"\\\\(?:\[[\d. -]+[a-z]{2}\])?|\\cr\b"
_SPACING = (
    r"\\[,;:! ]|~|\\(?:q?quad|hline|displaystyle|textstyle|left|right|[bB]igg?[lr]?)(?![a-zA-Z])|\\h?phantom\{[^{}]*\}"
)
_FONT = r"\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm|bf|vec)(?![a-zA-Z])\s*(?:\{([^{}]*)\})?"
_ATOM = r"[\d.]+|pi|e|sqrt\([^()]*\)"
# A matrix, times x or a column of unknowns, equals another.
_UNKNOWN = r"[^\W\d][\w() ]{0,9}|\\[a-z]+[\w() ]{0,9}"
_SYSTEM = re.compile(
    rf'\s*(?P<A>\[\[[^=]*?\]\])\s*(?:(?:\\hat)? ?x|\[(?:\["(?:{_UNKNOWN})"\](?:, )?)+\])\s*=\s*(?P<b>\[\[[^=]*)'
)
MAX_COMMANDS = 20


def is_latex(text: str) -> bool:
    entry = re.search(r"\\(?:[dt]?frac|sqrt|pi)", text) and not re.search(r"[\t\n]", text.strip())
    return bool(entry) or r"\begin" in text or ("&" in text and "\\\\" in text)


def to_lists(text: str) -> str:
    """The text with each matrix as `[["1", "2"], ["3", "4"]]`, and the typesetting around them gone."""
    text = re.sub(r"(?<!\\)%.*", "", text)
    if r"\begin" not in text:  # the inside of a matrix, or one entry
        return _matrix("matrix", text.replace("$", ""))
    first, *rest = _ENVIRONMENT.split(text)
    pieces = [_surroundings(first)]
    for kind, body, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += [_matrix(kind, body), _surroundings(after)]
    if not rest:
        raise InputError("paste.unclosed")
    system = _SYSTEM.fullmatch("".join(pieces))
    return f"A = {system['A']}\nb = {system['b']}" if system else "".join(pieces)


def _surroundings(text: str) -> str:
    text = re.sub(
        r"\\(?:left|right)\s*(?:\\[{}]|[\[\]().])|\\(?:begin|end)\{[a-z]+\*?\}|\\\\|\\[\[\]()]|[$&]", " ", text
    )
    text = re.sub(_FONT, r"\1", re.sub(_SPACING, " ", text))
    return re.sub("[{}]", " ", re.sub(r"\^\s*\{?\s*(?:T|\\top|\\intercal)\s*\}?", "'", text))


def _matrix(kind: str, body: str) -> str:
    body, bar = body.strip(), None
    if (kind in ("array", "tabular") or re.match(r"\[[lcr|]+\]", body)) and (group := first_group(body)):
        layout, body = group
        layout = re.sub(r"\*\{(\d\d?)\}\{?([lcr])\}?", lambda match: match[2] * int(match[1]), layout)
        layout = re.sub(r"[^lcr|:]", "", re.sub(r"@\{[^{}]*\}", "", layout)).replace(":", "|").strip("|")
        bar = layout.index("|") if layout.count("|") == 1 else None
    rows = [[_cell(cell) for cell in row.split("&")] for row in re.split(_ROW_END, body)]
    texts = [[f'"{cell}"' if cell != "|" else cell for cell in row] for row in rows if row != [""]]
    if bar is not None:
        texts = [[*row[:bar], "|", *row[bar:]] for row in texts]
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in texts) + "]"


def _cell(text: str) -> str:
    text = re.sub(r"(?<=\d)\\,(?=\d{3})", "", text).replace("{,}", ",").replace('"', "").replace("$", "")
    text = re.sub(_FONT, r"\1", re.sub(_SPACING, " ", text))
    text = re.sub(r"\\[cvdl]?dots[a-z]?", "...", text)
    text = re.sub(r"\\(?:mid|vert|vrule)\b", "|", text)
    text = re.sub(r"\\(?:cdot|times)", "*", text)
    # From the right, so that the arguments of a command are already plain.
    for match in list(re.finditer(r"\\(?:[dtcs]?frac|nicefrac|sqrt)", text))[: -MAX_COMMANDS - 1 : -1]:
        before, after = text[: match.start()], text[match.end() :]
        text = _root(before, after) if match[0] == r"\sqrt" else _fraction(before, after)
    text = re.sub(r"\^\{(-?\d+)\}", r"^\1", re.sub(r"\\(?=pi|sin|cos|tan|exp|ln|log|%)", "", text))
    text = re.sub(r"^\{([^{}]*)\}$", r"\1", text.strip())
    return " ".join(text.replace("{", "(").replace("}", ")").split())


def _argument(text: str) -> tuple[str, str]:
    text = text.lstrip()
    if text.startswith("{") and (group := first_group(text)):
        return group[0].strip().replace(r"\pi", "pi"), group[1]
    return ("pi", text[3:]) if text.startswith(r"\pi") else (text[:1], text[1:])


def _root(before: str, after: str) -> str:
    degree, after = (after.startswith("[") and first_group(after)) or ("2", after)
    inside, after = _argument(after)
    return before + (f"sqrt({inside})" if degree == "2" else f"(({inside})^(1/{_enclose(degree)}))") + after


def _fraction(before: str, after: str) -> str:
    top, after = _argument(after)
    bottom, after = _argument(after)
    if re.fullmatch(r"\s*-?\s*\d+\s*", before) and (top + bottom).isdigit() and not after.strip():
        return f"{before} {top}/{bottom}"  # a mixed number
    fraction = f"{top if re.fullmatch(f'-?(?:{_ATOM})', top) else f'({top})'}/{_enclose(bottom)}"
    alone = before.strip() in ("", "-", "+") and not after.strip()
    return before + (fraction if alone else f"({fraction})") + after


def _enclose(text: str) -> str:
    return text if re.fullmatch(_ATOM, text) else f"({text})"
