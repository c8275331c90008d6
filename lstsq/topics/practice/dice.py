"""Random choices that are the same in every release and on every platform, which `random` does not promise."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import chain, count
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Reads the bytes of SHA-256("name 0"), SHA-256("name 1"), … in turn."""

    def __init__(self, name: str) -> None:
        self._bytes = chain.from_iterable(sha256(f"{name} {block}".encode()).digest() for block in count())

    def pick(self, options: Sequence[Item]) -> Item:
        """One of at most 256 options. Bytes that would favour the first ones are skipped."""
        size = len(options)
        while (byte := next(self._bytes)) >= 256 - 256 % size:
            pass
        return options[byte % size]

    def picks(self, options: Sequence[Item], number: int) -> list[Item]:
        return [self.pick(options) for _ in range(number)]

    def different(self, options: Sequence[Item], number: int) -> list[Item]:
        left, chosen = list(options), []
        for _ in range(number):
            chosen.append(left.pop(self.pick(range(len(left)))))
        return chosen
