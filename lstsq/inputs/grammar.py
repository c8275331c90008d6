"""The grammar of cells and formulas.

    sum     = product {("+" | "-") product}
    product = signed {("*" | "/") signed | power}      side by side is a product too
    signed  = {"+" | "-"} power
    power   = atom [superscript] ["%"] ["^" signed]
    atom    = number | constant | variable | "(" sum ")" | function ("(" sum ")" | signed)

Where readers disagree on how far a side-by-side product reaches (`1/2pi`, `√2pi`, `e^2t`), it is refused.
"""

from fractions import Fraction

from lstsq.core.errors import InputError
from lstsq.inputs.arithmetic import Call, Formula
from lstsq.inputs.tokens import FUNCTIONS, Token, tokenise

# This also bounds the depth of recursion.
MAX_TOKENS = 100


def parse(text: str, variables: tuple[str, ...] = ()) -> Formula:
    tokens = list(tokenise(text, variables))
    if len(tokens) == 1:
        raise InputError("cells.empty")
    if len(tokens) > MAX_TOKENS:
        raise InputError("cells.too_many_parts", limit=MAX_TOKENS)
    parser = _Parser(tokens)
    formula = parser.sum()
    if parser.next.kind != "end":
        raise InputError("cells.brackets")
    return formula


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens[::-1]

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def take(self, *signs: str) -> str | None:
        return self.tokens.pop().text if self.next.kind == "sign" and self.next.text in signs else None

    def factor_follows(self) -> bool:
        return self.next.kind in ("constant", "variable", "function") or self.next[:2] == ("sign", "(")

    def sum(self) -> Formula:
        formula = self.product()
        while sign := self.take("+", "-"):
            formula = _join(sign, formula, self.product())
        return formula

    def product(self) -> Formula:
        formula = self.signed()
        while True:
            if sign := self.take("*", "/"):
                formula = _join(sign, formula, self.signed())
                if sign == "/" and self.factor_follows():
                    raise InputError("cells.after_division")
            elif self.factor_follows():
                formula = _join("*", formula, self.power())
            elif self.next.kind == "number":
                raise InputError("cells.two_numbers")
            else:
                return formula

    def signed(self) -> Formula:
        if sign := self.take("+", "-"):
            return _join(sign, Fraction(0), self.signed())
        return self.power()

    def power(self) -> Formula:
        formula = self.atom()
        if self.next.kind == "raised":
            formula = _join("^", formula, self.tokens.pop().value)
        if self.take("%"):
            formula = _join("/", formula, Fraction(100))
        if self.take("^"):
            closed = self.next.text == "("
            formula = _join("^", formula, self.signed())
            if not closed and not self.next.spaced:
                self.refuse_open_reach("cells.after_power")
        return formula

    def atom(self) -> Formula:
        if self.take("("):
            formula = self.sum()
            if not self.take(")"):
                raise InputError("cells.brackets")
            return formula
        token = self.tokens.pop()
        match token.kind:
            case "number":
                return token.value
            case "constant":
                return Call(token.text)
            case "variable":
                return token.text
            case "function":
                return self.call(FUNCTIONS[token.text])
            case "end":
                raise InputError("cells.unfinished")
        raise InputError("cells.misplaced", text=token.text)

    def call(self, function: str | Fraction) -> Formula:
        if self.next.kind == "raised" and self.next.value > 0:  # sin²t
            exponent = self.tokens.pop().value
            return _join("^", self.call(function), exponent)
        if self.next.text == "(":
            argument = self.atom()
        else:
            argument = self.signed()
            self.refuse_open_reach("cells.after_function")
        return Call(function, (argument,)) if isinstance(function, str) else _join("^", argument, function)

    def refuse_open_reach(self, key: str) -> None:
        if self.factor_follows() and self.next.kind != "function":
            raise InputError(key)


def _join(sign: str, left: Formula, right: Formula) -> Formula:
    return Call(sign, (left, right))
