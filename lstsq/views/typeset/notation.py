"""Mathematics written as plain Unicode (`AᵀAx̂ = Aᵀb`), set as HTML, SVG or LaTeX in the notation in use."""

import re
from collections.abc import Iterator
from html import escape

from lstsq.core import per_notation, spell
from lstsq.core.symbols import SUBSCRIPTS, WORDS, split

_LOW, _LOW_PLAIN = SUBSCRIPTS, "0123456789+−ijkmnr"
_HIGH, _HIGH_PLAIN = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀᵐⁿᵏʳᗮ", "0123456789+−Tmnkr⊥"
_LEVEL = str.maketrans(_LOW + _HIGH, _LOW_PLAIN + _HIGH_PLAIN)
_LOWER = str.maketrans(_LOW_PLAIN + "-", _LOW + "₋")
_RAISE = str.maketrans(_HIGH_PLAIN + "-", _HIGH + "⁻")

_TOKEN = re.compile(
    rf"(?P<word>{WORDS})"
    rf"|(?P<hat>[A-Za-zα-ω])\u0302|(?P<letter>[A-Za-zα-ω])|(?P<sub>[{_LOW}]+)|(?P<sup>[{_HIGH}]+)"
    rf"|(?P<reals>ℝ)|(?P<other>[\d.]+|.)",
    re.DOTALL,
)
_GLYPHS = str.maketrans({"‖": "∥", "·": "⋅", "-": "−", "|": "∣"})  # as the KaTeX fonts have them
_COMMANDS = {
    "−": "-", "‖": r"\|", "·": r"\cdot ", "×": r"\times ", "≈": r"\approx ", "≠": r"\neq ", "≤": r"\leq ",
    "≥": r"\geq ", "⊥": r"\perp ", "∈": r"\in ", "∉": r"\notin ", "→": r"\to ", "←": r"\leftarrow ",
    "↔": r"\leftrightarrow ", "⇒": r"\Rightarrow ", "⇔": r"\Leftrightarrow ", "∼": r"\sim ", "…": r"\dots ",
    "⋯": r"\cdots ", "⋮": r"\vdots ", "⋱": r"\ddots ", "√": r"\surd ", "∞": r"\infty ", "±": r"\pm ", "÷": r"\div ",
    "°": r"^\circ ", "α": r"\alpha ", "β": r"\beta ", "δ": r"\delta ", "ε": r"\varepsilon ", "η": r"\eta ",
    "θ": r"\theta ", "κ": r"\kappa ", "λ": r"\lambda ", "π": r"\pi ", "σ": r"\sigma ", "Σ": r"\Sigma ",
    "\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", **{mark: "\\" + mark for mark in "{}$&#%_"},
}  # fmt: skip


def sub(index: int | str) -> str:
    """`"a" + sub(12)` is `a₁₂`."""
    return str(index).translate(_LOWER)


def sup(power: int | str) -> str:
    return str(power).translate(_RAISE)


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or "other"
        yield kind, match[kind].translate(_LEVEL)


def _plain_html(text: str) -> str:
    out = []
    for kind, token in _tokens(text):
        glyphs = escape(token.translate(_GLYPHS))
        if kind in ("sub", "sup"):
            out.append(f"<{kind}>{re.sub('[ijkmnr]', lambda letter: f'<i>{letter[0]}</i>', glyphs)}</{kind}>")
        elif kind == "letter":
            out.append(f"<i>{glyphs}</i>")
        elif kind == "hat":
            out.append(f'<i class="hat">{glyphs}</i>')
        elif kind == "reals":
            out.append('<span class="reals">R</span>')
        else:
            out.append(glyphs)
    return "".join(out)


@per_notation(2048)
def to_html(text: str) -> str:
    """Markup for the inside of an element of class `math`. Symbols wear their colours."""
    pieces = [(symbol and symbol.role, _plain_html(piece)) for symbol, piece in split(text)]
    return "".join(f'<span class="idea {role}">{markup}</span>' if role else markup for role, markup in pieces)


@per_notation(2048)
def to_svg(text: str) -> str:
    """Markup for the inside of an SVG `<text>`."""
    out, drop = [], 0.0
    for kind, token in _tokens(spell(text)):
        glyphs = escape(token.translate(_GLYPHS))
        # `dy` carries over to the following text, and is in units of each piece's own size.
        level, size = {"sub": (0.2, 0.7), "sup": (-0.38, 0.7)}.get(kind, (0.0, 1.0))
        shift = f' dy="{(level - drop) / size:.2f}em"' if level != drop else ""
        drop = level
        if kind == "hat":
            out.append(f'<tspan class="letter"{shift}>{glyphs}</tspan><tspan dx="-0.52em">ˆ</tspan>')
        else:
            out.append(f'<tspan class="{kind}"{shift}>{"R" if kind == "reals" else glyphs}</tspan>')
    return "".join(out)


def to_italics(spelled: str) -> str:
    """Markup for Plotly, of mathematics whose symbols are already spelled."""
    tokens = _TOKEN.finditer(spelled)
    return "".join(f"<i>{token[0]}</i>" if token["letter"] or token["hat"] else escape(token[0]) for token in tokens)


def to_latex(text: str) -> str:
    """Source for LaTeX's mathematics mode; it needs amsmath and amssymb."""
    forms = {
        "word": r"\operatorname{%s}",
        "hat": r"\hat{%s}",
        "sub": "_{%s}",
        "sup": "^{%s}",
        "reals": r"\mathbb{R}%.0s",
    }
    return "".join(
        forms.get(kind, "%s") % "".join(_COMMANDS.get(character, character) for character in token)
        for kind, token in _tokens(spell(text))
    ).replace("^{T}", r"^{\mathsf{T}}")
