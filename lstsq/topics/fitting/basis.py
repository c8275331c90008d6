"""The user's own basis functions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from lstsq.core import Array, InputError, Number, Place, to_float, to_floats
from lstsq.inputs.arithmetic import Call, Formula
from lstsq.inputs.functions import Values, is_arithmetic, read_function, split_functions, value_at, values_at
from lstsq.inputs.tables import brief
from lstsq.inputs.twofold import is_constant
from lstsq.topics.fitting.variables import Quantity

# Up to this many rows, each value is the float nearest to the true one. Beyond, it may be off in its last digit.
MAX_POLISHED_ROWS = 400


@dataclass(frozen=True)
class Function:
    """A formula in one predictor, `t`."""

    text: str
    formula: Formula = field(compare=False)

    @property
    def is_constant(self) -> bool:
        return is_constant(self.formula)

    def at(self, t: Fraction) -> Number:
        """NaN where it has no value."""
        return value_at(self.formula, {"t": t})

    def on(self, t: Array) -> Values:
        if self.is_constant:
            return Values(np.full(len(t), to_float(self.at(Fraction()))))
        return values_at(self.formula, {"t": t})

    def of(self, predictor: Quantity) -> Values:
        """On the predictor as it was written."""
        t = predictor.values
        if self.is_constant or len(t) > MAX_POLISHED_ROWS:
            return self.on(t)
        return Values(to_floats(map(self.at, predictor.fractions or map(Fraction, map(repr, t.tolist())))))

    def is_power(self, power: int) -> bool:
        """Whether it is t to this power. No other formula that anyone would type is so at both of these points."""
        return all(self.at(t) == t**power for t in (Fraction(-1009, 97), Fraction(10_007, 101)))


def read_basis(basis: str | Sequence[str], column: str) -> list[Function]:
    """The functions of a list such as `1, sin(t), cos(t)`. The predictor is `t`, `x` or its column's name."""
    if not isinstance(basis, Iterable) or not all(isinstance(text, str) for text in basis):
        raise InputError("fitting.basis_as_text")
    texts = split_functions(basis) if isinstance(basis, str) else [text.strip() for text in basis]
    # A column called e or sin must not hide the constant or the function.
    is_free = column.isidentifier() and not any(is_arithmetic(text) for text in (column, f"{column}(1)"))
    functions = []
    for text in texts:
        try:
            functions.append(Function(text, _in_t(read_function(text, ("t", "x", column) if is_free else ("t", "x")))))
        except InputError as error:
            raise error.at(Place(brief(text), is_text=True)) from None
    return functions


def _in_t(formula: Formula) -> Formula:
    if isinstance(formula, Call):
        return Call(formula.name, tuple(map(_in_t, formula.arguments)))
    return "t" if isinstance(formula, str) else formula
