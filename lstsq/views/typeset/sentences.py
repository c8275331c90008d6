"""Sentences of the locales with their mathematics, for a page or a document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from lstsq.core import per_notation
from lstsq.core.messages import placeholders, runs
from lstsq.views.typeset import formulas
from lstsq.views.typeset.formulas import Part
from lstsq.views.typeset.markup import Html, group


@dataclass(frozen=True)
class Sentence:
    """Runs of text, which stay text in every format, and of mathematics. In a document it is a paragraph."""

    runs: Sequence[str | tuple[Part, ...]]

    def html(self) -> Html:
        return group(*[run if isinstance(run, str) else formulas.html(*run) for run in self.runs])


def sentence(language: str, key: str, /, **values: object) -> Sentence:
    """Between dollars a value may be any part of a formula; outside them it is text, or `Html` for a page."""
    return _filled(language, key, values) if values else _fixed(language, key)


def _filled(language: str, key: str, values: Mapping[str, object]) -> Sentence:
    found: list[str | tuple[Part, ...]] = []
    for is_math, pieces in runs(language, key, values):
        if is_math:
            found.append(tuple([piece if isinstance(piece, Part) else str(piece) for piece in pieces]))
        else:
            found += [piece if isinstance(piece, str) else str(piece) for piece in pieces]
    return Sentence(found)


@cache
def _fixed(language: str, key: str) -> Sentence:
    return _filled(language, key, {})


@per_notation(None)
def _fixed_html(language: str, key: str) -> Html:
    return sentence(language, key).html()


def say(language: str, key: str, /, **values: object) -> Html:
    is_fixed = not (values and placeholders(language, key))
    return _fixed_html(language, key) if is_fixed else _filled(language, key, values).html()
