"""A column as it was written, grouped by shape.

The shape of a text has a 1 for every digit: `$1,111.11`, `1111-11-11`. A million cells have a handful of shapes, so
each shape is judged once, and the digits of all its cells are then read together.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, AnyStr, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lstsq.core.dense import Array

Mask = NDArray[np.bool_]
Integers = NDArray[np.signedinteger[Any]]
Digits = NDArray[np.uint8]  # a row of characters for each text

MOST_SHAPES = 5_000  # the rarer ones are words
_LONGEST_SHAPE = 400

# Not NFKC, which would turn 10² into 102.
_KEYBOARD = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict(zip("−–‒‑’\u00a0\u202f\u2009\u3000￦", "----'    ₩", strict=True)),
    **dict.fromkeys("\u200b\u200e\u200f\ufeff", ""),
}
_TYPOGRAPHIC = re.compile(f"[{''.join(_KEYBOARD)}]")
_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))


def on_keyboard(text: str) -> str:
    """With typographic and full-width signs replaced by the keyboard's."""
    place = 0
    while not text.isascii() and (found := _TYPOGRAPHIC.search(text, place)):
        text, place = text.replace(found[0], _KEYBOARD[found[0]]), found.start()
    return text


def shape_of(text: str) -> str:
    plain = text if text.isascii() else on_keyboard(text[: _LONGEST_SHAPE + 1])
    return _shape(plain.encode(errors="replace").translate(_ONES))


def _shape(ones: bytes) -> str:
    return ones.decode(errors="replace") if len(ones) <= _LONGEST_SHAPE else "long text"


class Group(NamedTuple):
    """The texts of one shape, by their places, and the number of rows that they fill."""

    shape: str
    places: Integers
    rows: int


@dataclass(frozen=True, eq=False)
class Cells:
    """`packed` holds the texts, each ended by NUL, and `codes` gives each row's place among them.

    Plain numbers that arrive as floats are kept in `numbers`, with NaN for none. Then only `text_rows` have a code,
    and their entries of `numbers` mean nothing.
    """

    packed: bytes = field(repr=False)
    codes: Integers = field(repr=False)
    numbers: Array | None = field(default=None, repr=False)
    text_rows: Integers = field(default_factory=lambda: np.empty(0, np.int32), repr=False)

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Cells":
        """The texts hold no NUL."""
        distinct, codes = numbered(texts)
        return cls("\0".join([*distinct, ""]).encode(errors="replace"), codes)

    @classmethod
    def of_numbers(cls, numbers: Array) -> "Cells":
        return cls(b"", np.empty(0, np.int32), numbers)

    @classmethod
    def joined(cls, parts: Mapping[int, "Cells"], numbers: Array | None) -> "Cells":
        """Texts by their top rows, with these floats in the other rows."""
        if numbers is None and len(parts) == 1:
            return parts[0]
        firsts = np.cumsum([0, *(part.size for part in parts.values())]).tolist()
        codes = np.concatenate([part.codes + first for part, first in zip(parts.values(), firsts, strict=False)])
        cells = cls(b"".join(part.packed for part in parts.values()), codes)
        if numbers is None:
            return cells
        rows = np.concatenate([np.arange(top, top + len(part)) for top, part in parts.items()])
        numbers[rows] = 0
        return replace(cells, numbers=numbers, text_rows=rows)

    def __len__(self) -> int:
        return len(self.codes if self.numbers is None else self.numbers)

    def __getitem__(self, rows: slice) -> "Cells":
        """Consecutive rows."""
        if self.numbers is None:
            return replace(self, codes=self.codes[rows])
        top, bottom, _ = rows.indices(len(self))
        kept = (self.text_rows >= top) & (self.text_rows < bottom)
        return Cells(self.packed, self.codes[kept], self.numbers[rows], self.text_rows[kept] - top)

    def text(self, row: int) -> str:
        if self.numbers is not None:
            place = int(np.searchsorted(self.text_rows, row))
            if place == len(self.text_rows) or self.text_rows[place] != row:
                return number_text(float(self.numbers[row]))
            row = place
        return self.text_at(int(self.codes[row]))

    def text_at(self, place: int) -> str:
        return self.packed[self.starts[place] : self.starts[place + 1] - 1].decode(errors="replace")

    def texts(self) -> list[str]:
        """By their places. One may stand twice, or belong to no row."""
        return self.packed.decode(errors="replace").split("\0")[:-1]

    def as_texts(self) -> "Cells":
        if self.numbers is None:
            return self
        distinct, codes = np.unique(self.numbers, return_inverse=True)
        codes[self.text_rows] = self.codes + len(distinct)
        return Cells(Cells.of(list(map(number_text, distinct.tolist()))).packed + self.packed, codes)

    def holds(self, text: str) -> bool:
        ended = f"{text}\0".encode(errors="replace")
        return ended[:1] in self.packed and (self.packed.startswith(ended) or b"\0" + ended in self.packed)

    def starting_with(self, prefixes: Sequence[str]) -> list[int]:
        """The places of the texts that do."""
        signs, encoded = np.frombuffer(self.packed, np.uint8), [prefix.encode() for prefix in prefixes]
        opens = np.isin(np.arange(256), [prefix[0] for prefix in encoded])
        candidates, found = np.flatnonzero(opens[signs[self.starts[:-1]]]), []
        for prefix in encoded:
            places = candidates
            for offset, sign in enumerate(prefix):
                places = places[signs[self.starts[places] + offset] == sign]
            found += places.tolist()
        return found

    def places_of(self, texts: Iterable[str]) -> Mask:
        """For each place, whether it holds one of the texts."""
        wanted = set(filter(self.holds, texts))
        return np.fromiter(map(wanted.__contains__, self.texts()), bool) if wanted else np.zeros(self.size, bool)

    def by_row(self, by_place: NDArray[Any], others: Any = False) -> NDArray[Any]:
        """What was found for each text, for each row. The rows that hold floats get `others`."""
        if self.numbers is None:
            return by_place[self.codes]
        found = np.full(len(self), others, by_place.dtype)
        found[self.text_rows] = by_place[self.codes]
        return found

    @cached_property
    def size(self) -> int:
        """The number of places."""
        return len(self.packed) - int(np.count_nonzero(np.frombuffer(self.packed, np.uint8)))

    @property
    def floats(self) -> int:
        """The number of rows that came as floats, those without a value too."""
        return len(self) - len(self.codes)

    @cached_property
    def empty_places(self) -> Mask:
        return np.asarray(np.diff(self.starts) == 1)

    @property
    def is_empty(self) -> bool:
        return not self.floats and not self.counts[~self.empty_places].any()

    @cached_property
    def counts(self) -> Integers:
        """The number of rows that each place fills."""
        return np.bincount(self.codes, minlength=self.size)

    @cached_property
    def groups(self) -> list[Group]:
        """The commonest shape first."""
        packed = self._plain.translate(_ONES)
        first = packed[: packed.find(0) + 1]
        if packed.count(first) * len(first) == len(packed):
            return [Group(_shape(first[:-1]), np.arange(self.size), len(self.codes))] * bool(first)
        names, codes = numbered(packed.split(b"\0")[:-1])
        rows = np.bincount(codes, self.counts).astype(np.int64)
        order = np.argsort(codes.astype(np.min_scalar_type(len(names))), kind="stable")
        ends = [0, *np.bincount(codes).cumsum().tolist()]
        common = np.argsort(-rows, kind="stable")[: min(MOST_SHAPES, np.count_nonzero(rows))].tolist()
        return [Group(_shape(names[k]), order[ends[k] : ends[k + 1]], int(rows[k])) for k in common]

    @property
    def ungrouped(self) -> int:
        """The number of rows whose shapes are too rare to have a group."""
        return len(self.codes) - sum(group.rows for group in self.groups)

    def digits(self, group: Group) -> Digits:
        count = group.shape.count("1")
        if len(group.places) == self.size:
            return self._digits.reshape(self.size, count)
        return sliding_window_view(self._digits, count)[self._digit_starts[group.places]]

    @cached_property
    def _plain(self) -> bytes:
        return self.packed if self.packed.isascii() else on_keyboard(self.packed.decode(errors="replace")).encode()

    @cached_property
    def _digits(self) -> Digits:
        return np.frombuffer(self._plain.translate(None, _NOT_DIGITS), np.uint8)

    @cached_property
    def _digit_starts(self) -> Integers:
        return _starts(self._plain.translate(None, _NOT_DIGITS[1:])) - np.arange(self.size + 1)

    @cached_property
    def starts(self) -> Integers:
        return _starts(self.packed)


def spread_rows(rows: int, count: int) -> Integers:
    """Multiples of the golden ratio fall evenly, and in step with no period of the data."""
    return (np.arange(count) * (5**0.5 - 1) / 2 % 1 * rows).astype(int) if rows > count else np.arange(rows)


def numbered(texts: Sequence[AnyStr]) -> tuple[list[AnyStr], Integers]:
    """The different texts, and each text's place among them."""
    distinct = list(dict.fromkeys(texts))
    if len(distinct) == len(texts):
        return distinct, np.arange(len(texts), dtype=np.int32)
    places = dict(zip(distinct, range(len(distinct)), strict=True))
    return distinct, np.fromiter(map(places.__getitem__, texts), np.int32, len(texts))


def _starts(packed: bytes) -> Integers:
    return np.flatnonzero(np.frombuffer(b"\0" + packed, np.uint8) == 0)


def number_text(value: float) -> str:
    return "" if value != value else repr(value).removesuffix(".0")
