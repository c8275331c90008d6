"""Formulas made of notation, numbers and matrices, set as HTML or LaTeX.

html("x̂", equals(x), x)  where  x = column([Fraction(5), Fraction(-3)], role="projection")
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from lstsq.core import Value
from lstsq.views.typeset import notation
from lstsq.views.typeset.markup import Html
from lstsq.views.typeset.numbers import USUAL, NumberStyle, Written, write_all, write_rows


@dataclass(frozen=True)
class Matrix:
    """`shape` is written beneath it, and `augmented` rules off its last column.

    `attributes` are HTML attributes for single entries, by (row, column); they are trusted markup.
    """

    rows: Sequence[Sequence["Part"]]
    role: str = ""
    shape: tuple[int, int] | None = None
    augmented: bool = False
    attributes: Mapping[tuple[int, int], str] = field(default_factory=dict)


@dataclass(frozen=True)
class Bracketed:
    """Parts between round brackets as tall as they are."""

    parts: Sequence["Part"]


@dataclass(frozen=True)
class Tinted:
    """Parts in the colour of one idea (see `palette`)."""

    role: str
    parts: Sequence["Part"]


Part = str | Written | Matrix | Bracketed | Tinted


def matrix(rows: Sequence[Sequence[Value]], style: NumberStyle = USUAL, role: str = "") -> Matrix:
    return Matrix(write_rows(rows, style), role)


def column(entries: Iterable[Value], style: NumberStyle = USUAL, role: str = "") -> Matrix:
    return Matrix([[entry] for entry in write_all(entries, style)], role)


def _are_exact(parts: Iterable[Part]) -> bool:
    for part in parts:
        if isinstance(part, Written):
            if not part.exact:
                return False
        elif not isinstance(part, str):
            inner = chain.from_iterable(part.rows) if isinstance(part, Matrix) else part.parts
            if not _are_exact(inner):
                return False
    return True


def equals(*parts: Part) -> str:
    """The sign that is true in front of these parts."""
    return " = " if _are_exact(parts) else " ≈ "


def roughly(*parts: Part) -> str:
    """The same where an `=` would go without saying."""
    return equals(*parts).lstrip(" =")


def _html(part: Part) -> str:
    if isinstance(part, Written):
        body = part.top
        if part.bottom:
            body = f'<span class="fraction"><span>{part.top}</span><b>/</b><span>{part.bottom}</span></span>'
        power = f"×10<sup>{part.power}</sup>".replace("-", "−") if part.power else ""
        return "−" * part.negative + body + power
    if isinstance(part, str):
        return part if type(part) is Html else notation.to_html(part)
    if isinstance(part, Tinted):
        return f'<span class="tinted {part.role}">{"".join(map(_html, part.parts))}</span>'
    if isinstance(part, Bracketed):
        inside = "".join(map(_html, part.parts))
        tall = any(isinstance(inner, Written) and inner.bottom for inner in part.parts)
        return f'<span class="tall">(</span>{inside}<span class="tall">)</span>' if tall else f"({inside})"
    return _matrix_html(part)


def _matrix_html(part: Matrix) -> str:
    cells, width = "", len(part.rows[0])
    for i, row in enumerate(part.rows):
        for j, entry in enumerate(row):
            marks = f" {part.attributes[i, j]}" if (i, j) in part.attributes else ""
            cells += f"<span{marks}{' data-ruled' * (part.augmented and j == width - 1)}>{_html(entry)} </span>"
    grid = f'<span class="matrix {part.role}" style="--columns:{width}">{cells}</span>'
    if part.shape is None:
        return grid
    return f'<span class="shaped">{grid}<small>{part.shape[0]}×{part.shape[1]}</small></span>'


def html(*parts: Part) -> Html:
    return Html(f'<span class="math">{"".join(map(_html, parts))}</span>')


def number(written: Written) -> Html:
    """A number that stands alone, after ≈ if it is rounded."""
    return html(roughly(written), written)


def _latex(part: Part) -> str:
    if isinstance(part, Written):
        body = rf"\frac{{{part.top}}}{{{part.bottom}}}" if part.bottom else notation.to_latex(part.top)
        return "-" * part.negative + body + (rf"\times 10^{{{part.power}}}" if part.power else "")
    if isinstance(part, str):
        return notation.to_latex(part)
    if isinstance(part, Tinted):
        return latex(*part.parts)
    if isinstance(part, Bracketed):
        return rf"\left({latex(*part.parts)}\right)"
    rows = r" \\ ".join(" & ".join(map(_latex, row)) for row in part.rows)
    columns = "c" * (len(part.rows[0]) - 1) + "|" * part.augmented + "c"
    grid = rf"\left[\begin{{array}}{{{columns}}}{rows}\end{{array}}\right]"
    return rf"\underset{{{part.shape[0]}\times {part.shape[1]}}}{{{grid}}}" if part.shape else grid


def latex(*parts: Part) -> str:
    return "".join(map(_latex, parts))
