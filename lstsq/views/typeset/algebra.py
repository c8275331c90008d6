"""Sums, products and equations, written as one would by hand and never with a false `=`."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from lstsq.views.typeset.documents import Math
from lstsq.views.typeset.formulas import Bracketed, Part, Tinted, equals
from lstsq.views.typeset.numbers import Written

ZERO = Written(False, "0")
# Shows nothing. It stands in for a rounded 1 or 0 that was left out, so that the sign in front is still ≈.
_ROUNDED = Written(False, "", exact=False)


def chain(*sides: Part | list[Part]) -> list[Part]:
    """`a = b = c`, with ≈ on both sides of anything rounded."""
    lists = [side if isinstance(side, list) else [side] for side in sides]
    parts = list(lists[0])
    for left, right in pairwise(lists):
        parts += [equals(*left, *right), *right]
    return parts


def combination(terms: Iterable[tuple[Written, str]]) -> list[Part]:
    """`6 − x₁ + 3x₂` from coefficients and names; a constant has the name ""."""
    parts: list[Part] = []
    exact = True
    for number, name in terms:
        exact &= number.exact
        if number.top == "0":
            continue
        parts.append((" − " if number.negative else " + ") if parts else "−" * number.negative)
        size = number._replace(negative=False)
        if not name or str(size) != "1":
            parts.append(Bracketed([size]) if name and size.power else size)
        parts.append(name)
    return (parts or [ZERO]) + ([] if exact else [_ROUNDED])


def factor(number: Written) -> Part:
    return Bracketed([number]) if number.negative or number.power else number


def times(left: Written, right: Written) -> Part:
    """One part, so that no line breaks inside it."""
    return Tinted("", [factor(left), " · ", factor(right)])


def joined(items: Iterable[Math], separator: str) -> list[Part]:
    return [part for item in items for part in (separator, *item)][1:]


def as_row(entries: Iterable[Part]) -> list[Part]:
    """`(1, 2, 3)`."""
    return ["(", *joined(([entry] for entry in entries), ", "), ")"]


def products(left: Sequence[Written], right: Sequence[Written]) -> list[Math]:
    """The terms of a dot product."""
    return [[times(u, v)] for u, v in zip(left, right, strict=True)]
