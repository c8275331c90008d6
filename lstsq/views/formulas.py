"""Formulas made of notation, numbers and matrices, set as HTML or LaTeX.

html("x̂", equals(x), x)  where  x = column([Fraction(5), Fraction(-3)], role="projection")
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lstsq.core.problem import Number
from lstsq.views import notation
from lstsq.views.numbers import DIGITS, Written, write_all


@dataclass(frozen=True)
class Matrix:
    rows: Sequence[Sequence["Part"]]
    role: str = ""


@dataclass(frozen=True)
class Tinted:
    """Parts in the colour of one idea (see `palette`)."""

    role: str
    parts: Sequence["Part"]


Part = str | Written | Matrix | Tinted


def matrix(rows: Sequence[Sequence[Number]], decimals: bool = False, role: str = "", digits: int = DIGITS) -> Matrix:
    entries = iter(write_all((entry for row in rows for entry in row), decimals, digits))
    return Matrix([[next(entries) for _ in row] for row in rows], role)


def column(entries: Iterable[Number], decimals: bool = False, role: str = "", digits: int = DIGITS) -> Matrix:
    return Matrix([[entry] for entry in write_all(entries, decimals, digits)], role)


def is_exact(part: Part) -> bool:
    if isinstance(part, Written):
        return part.exact
    if isinstance(part, Matrix):
        return all(is_exact(entry) for row in part.rows for entry in row)
    return isinstance(part, str) or all(map(is_exact, part.parts))


def equals(*parts: Part) -> str:
    """The sign that is true in front of these parts."""
    return " = " if all(map(is_exact, parts)) else " ≈ "


def _html(part: Part) -> str:
    if isinstance(part, Written):
        body = part.top
        if part.bottom:
            body = f'<span class="fraction"><span>{part.top}</span><b>/</b><span>{part.bottom}</span></span>'
        power = f"×10<sup>{part.power}</sup>".replace("-", "−") if part.power else ""
        return "−" * part.negative + body + power
    if isinstance(part, str):
        return notation.to_html(part)
    if isinstance(part, Tinted):
        return f'<span class="tinted {part.role}">{"".join(map(_html, part.parts))}</span>'
    cells = "".join([f"<span>{_html(entry)} </span>" for row in part.rows for entry in row])
    return f'<span class="matrix {part.role}" style="--columns:{len(part.rows[0])}">{cells}</span>'


def html(*parts: Part) -> str:
    return f'<span class="math">{"".join(map(_html, parts))}</span>'


def _latex(part: Part) -> str:
    if isinstance(part, Written):
        body = rf"\frac{{{part.top}}}{{{part.bottom}}}" if part.bottom else notation.to_latex(part.top)
        return "-" * part.negative + body + (rf"\times 10^{{{part.power}}}" if part.power else "")
    if isinstance(part, str):
        return notation.to_latex(part)
    if isinstance(part, Tinted):
        return latex(*part.parts)
    rows = r" \\ ".join(" & ".join(map(_latex, row)) for row in part.rows)
    return rf"\left[\begin{{array}}{{{'c' * len(part.rows[0])}}}{rows}\end{{array}}\right]"


def latex(*parts: Part) -> str:
    return "".join(map(_latex, parts))
