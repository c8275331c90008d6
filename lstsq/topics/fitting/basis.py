"""The user's own basis functions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from lstsq.core.errors import InputError, Place
from lstsq.inputs.cells import read_function, split_functions
from lstsq.inputs.tables.columns import brief

_compiled = lru_cache(maxsize=256)(read_function)


@dataclass(frozen=True)
class Function:
    """A formula in one predictor, which may be written as any of the `variables`."""

    text: str
    variables: tuple[str, ...]
    is_constant: bool

    def __call__(self, value: Any) -> Any:
        return _compiled(self.text, self.variables)(dict.fromkeys(self.variables, value))

    def is_power(self, power: int) -> bool:
        """Whether it is t to this power. No other formula that anyone would type is so at both of these points."""
        try:
            return all(self(t) == t**power for t in (Fraction(-1009, 97), Fraction(10_007, 101)))
        except InputError:
            return False


def read_basis(basis: str | Sequence[str], column: str) -> list[Function]:
    """The functions of a list such as `1, sin(t), cos(t)`. The predictor is `t`, `x` or its column's name."""
    if not isinstance(basis, Iterable) or not all(isinstance(text, str) for text in basis):
        raise InputError("fitting.basis_as_text")
    texts = split_functions(basis) if isinstance(basis, str) else [text.strip() for text in basis]
    # A column called e or sin must not hide the constant or the function.
    is_free = column.isidentifier() and not any(_needs_no_variable(text) for text in (column, f"{column}(1)"))
    variables = ("t", "x", column) if is_free else ("t", "x")
    for text in texts:
        try:
            _compiled(text, variables)
        except InputError as error:
            raise error.at(Place(brief(text))) from None
    return [Function(text, variables, _needs_no_variable(text)) for text in texts]


def _needs_no_variable(text: str) -> bool:
    try:
        _compiled(text, ())
    except InputError:
        return False
    return True
