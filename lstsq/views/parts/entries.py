"""A vector as it stands in a link, such as somebody's own x."""

from collections.abc import Sequence
from fractions import Fraction

from lstsq.core import InputError
from lstsq.inputs.cells import read_cell
from lstsq.inputs.limits import MAX_COLUMNS
from lstsq.views.typeset import cell_text, decimal, plain
from lstsq.views.typeset.numbers import is_short


def entry_text(entry: Fraction) -> str:
    """As typed in a cell or a link: exact if it is short, else to 15 digits."""
    written = decimal(entry, 15)
    return plain(entry) if not written.exact and is_short(entry) else cell_text(written)


def read_entries(text: str) -> list[Fraction]:
    """None at all if one of them is no number."""
    try:
        return [Fraction(read_cell(part)) for part in text.split(",", MAX_COLUMNS)]
    except InputError:
        return []


def write_entries(x: Sequence[Fraction], before: str) -> str:
    """An entry that has the value that it had `before` keeps its text."""
    typed = dict(zip(enumerate(read_entries(before)), before.split(","), strict=False))
    return ",".join(typed.get((j, entry)) or entry_text(entry) for j, entry in enumerate(x))
