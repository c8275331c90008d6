"""The symbols of least squares: which idea each stands for, its colour, and its letters in the notation in use.

Sources write mathematics in the standard notation, where the names in `Symbol` are reserved. A letter that is meant as
itself stands between backticks.

>>> with using(Notation({Symbol.DESIGN: "X", Symbol.RESIDUAL: "e"})):
...     spell("Aᵀr = 0, rank A = `r`")
'Xᵀe = 0, rank X = r'
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

WORDS = "Col|Null|Row|rref|det|dim|rank|span|min|max|sin|cos|tan|exp|log|ln"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙᵣ"


class Symbol(Enum):
    """Each has its standard name, and the role in the palette whose colour it wears wherever it is written."""

    DESIGN = "A", ""
    COLUMN = "a", "column"
    TARGET = "b", "b"
    UNKNOWN = "x", ""
    SOLUTION = "x̂", ""
    RESIDUAL = "r", "residual"
    PROJECTOR = "P", ""
    # These are made of the letters above, and follow them unless a notation has a name of its own.
    PROJECTION = "Ax̂", "projection"
    RESIDUAL_IN_FULL = "b − Ax̂", "residual"
    GRAM = "AᵀA", ""  # so that AᵀAx̂ holds no projection
    COLUMN_SPACE = "Col A", "space"
    ROW_SPACE = "Row A", ""
    NULL_SPACE = "Null A", ""
    LEFT_NULL_SPACE = "Null Aᵀ", ""

    def __init__(self, standard: str, role: str) -> None:
        self.standard, self.role = standard, role


def _reader(names: Iterable[str]) -> re.Pattern[str]:
    """Longer names win, so the r of `rank` is no residual. Nor is a letter with a hat that the table lacks."""
    either = "|".join(sorted([*WORDS.split("|"), *names], key=len, reverse=True))
    return re.compile(rf"`(?P<literal>[^`]*)`|(?P<name>{either})(?!\u0302)(?P<index>[{SUBSCRIPTS}]*)")


_NAMED = {symbol.standard: symbol for symbol in Symbol}
_SYMBOLS = _reader(_NAMED)
_LETTERS = _reader(name for name in _NAMED if len(name.rstrip("\u0302")) == 1)


@dataclass(frozen=True, eq=False)
class Notation:
    """The names that differ from the standard ones."""

    names: Mapping[Symbol, str]

    def name(self, symbol: Symbol) -> str:
        def letter(found: re.Match[str]) -> str:
            return self.names.get(_NAMED[found[0]], found[0]) if found[0] in _NAMED else found[0]

        return self.names.get(symbol) or _LETTERS.sub(letter, symbol.standard)


STANDARD = Notation({})
_in_use = ContextVar("notation", default=STANDARD)
notation_in_use = _in_use.get


@contextmanager
def using(notation: Notation) -> Iterator[None]:
    token = _in_use.set(notation)
    try:
        yield
    finally:
        _in_use.reset(token)


def per_notation(maxsize: int | None) -> Callable[[Function], Function]:
    """`lru_cache` for a function whose result holds symbols that are already spelled. It takes no keywords."""

    def decorate(function: Function) -> Function:
        remembered = lru_cache(maxsize)(lambda _, *values: function(*values))
        return cast("Function", wraps(function)(lambda *values: remembered(notation_in_use(), *values)))

    return decorate


def split(mathematics: str) -> Iterator[tuple[Symbol | None, str]]:
    """The symbols, spelled and with their subscripts, and what stands between them."""
    done = 0
    for found in _SYMBOLS.finditer(mathematics):
        symbol = _NAMED.get(found["name"])
        if symbol or not found["name"]:
            yield None, mathematics[done : found.start()]
            yield symbol, notation_in_use().name(symbol) + found["index"] if symbol else found["literal"]
            done = found.end()
    yield None, mathematics[done:]


@per_notation(2048)
def spell(mathematics: str) -> str:
    """As plain text. The result is final: read as mathematics again, its letters could be taken for other symbols."""
    return "".join(text for _, text in split(mathematics))
