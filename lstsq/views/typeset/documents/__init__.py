"""Documents of headings, sentences and formulas, which can be set as HTML, LaTeX or Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass

from lstsq.views.typeset.formulas import Part
from lstsq.views.typeset.sentences import Sentence

Math = Sequence[Part]


@dataclass(frozen=True)
class Display:
    """Formulas, one a line. A long one may break in front of any part that begins with a space."""

    lines: Sequence[Math]
    boxed: bool = False


@dataclass(frozen=True)
class Abreast:
    """Short formulas side by side, which wrap between one and the next."""

    formulas: Sequence[Math]


@dataclass(frozen=True)
class Move:
    """A step of a row reduction: what it is for, its operations, and the matrix it leaves."""

    caption: Sentence
    operations: Sequence[Math]
    result: Math


@dataclass(frozen=True)
class Product:
    """A matrix product whose entries can be pointed at on a screen.

    An entry whose `data-lights` names a readout shows that in place of the hint. Paper gets the `example` alone.
    """

    formula: Math
    hint: Sentence
    readouts: dict[str, Math]
    example: str


@dataclass(frozen=True)
class Aside:
    """Detail that a screen folds away under its title."""

    title: Sentence
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Section:
    """With `room`, paper keeps it on one page and leaves that many millimetres blank below it."""

    title: Sentence
    blocks: Sequence["Block"]
    room: int = 0


Block = Sentence | Display | Abreast | Move | Product | Aside | Section


@dataclass(frozen=True)
class Document:
    language: str
    title: Sentence
    blocks: Sequence[Block]


def pieces(line: Math) -> list[list[Part]]:
    """The stretches of a formula that must not be broken."""
    found: list[list[Part]] = []
    for part in line:
        if not found or (isinstance(part, str) and part.startswith(" ")):
            found.append([])
        found[-1].append(part)
    return found
