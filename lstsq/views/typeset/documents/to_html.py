"""Documents on a screen. Their styles are in `document.css`."""

from collections.abc import Iterable

from lstsq.views.typeset import formulas
from lstsq.views.typeset.documents import Abreast, Aside, Block, Display, Math, Move, Product, Section, pieces
from lstsq.views.typeset.markup import Html, el
from lstsq.views.typeset.sentences import Sentence


def to_html(blocks: Iterable[Block]) -> Html:
    return el("div.document", map(_block, blocks))


def _line(line: Math, link: str | None = None) -> Html:
    return el("div.line", (formulas.html(*piece) for piece in pieces(line)), data_link=link)


def _display(lines: Iterable[Math], boxed: bool = False) -> Html:
    return el("div.display.boxed" if boxed else "div.display", map(_line, lines))


def _block(block: Block) -> Html:
    match block:
        case Sentence():
            return el("p", block.html())
        case Display(lines, boxed):
            return _display(lines, boxed)
        case Abreast(items):
            return el("div.display.abreast", (formulas.html(*item) for item in items))
        case Move(caption, operations, result):
            return el("div.move", el("div", el("p", caption.html()), map(_line, operations)), _display([result]))
        case Product(formula, hint, readouts):
            hidden = (_line(line, name) for name, line in readouts.items())
            return el("div.product", _display([formula]), el("div.readouts", el("p", hint.html()), hidden))
        case Aside(title, blocks):
            return el("details", el("summary", title.html()), map(_block, blocks))
        case Section(title, blocks):
            return el("section", el("h2", el("span", title.html())), map(_block, blocks))
