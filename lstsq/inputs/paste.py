"""Pasted text to a block of cells."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pasted:
    cells: tuple[tuple[str, ...], ...]
    b: tuple[str, ...] | None
    name: str | None
    literal: bool


def read_paste(text: str) -> Pasted:
    return Pasted(tuple(tuple(line.split("\t")) for line in text.splitlines()), None, None, False)
