"""The one error that bad input raises."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from lstsq.core.messages import message
from lstsq.core.symbols import spell


@dataclass(frozen=True)
class Place:
    """A part of A or b, or of a user's text if `is_text`. Rows and columns count from 1, as people count them."""

    name: str
    row: int | None = None
    column: int | None = None
    is_text: bool = field(default=False, kw_only=True, repr=False)

    def text(self, language: str) -> str:
        given = [part for part in ("row", "column") if getattr(self, part) is not None]
        name = self.name if self.is_text else spell(self.name)
        return message(language, "place." + "_".join(["name", *given]), name=name, row=self.row, column=self.column)


class InputError(ValueError):
    """Input that cannot be used, with its place and cause.

    It holds a message key and values rather than a sentence, so that it reads well in every language.
    """

    def __init__(self, key: str, place: Place | None = None, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.place = place
        self.values = values

    def at(self, place: Place) -> "InputError":
        """The same cause at a known place."""
        return InputError(self.key, place, **self.values)

    def text(self, language: str) -> str:
        cause = message(language, self.key, **self.values)
        return f"{self.place.text(language)}: {cause}" if self.place else cause

    def __str__(self) -> str:
        return self.text("en")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.values), (self.key, self.place)
