"""Documents on a screen. Their styles are in `document.css`."""

from collections.abc import Iterable
from html import escape

from lstsq.views import formulas
from lstsq.views.documents.blocks import Aside, Block, Display, Math, Move, Product, Section, Sentence, pieces


def inline(text: Sentence) -> str:
    return "".join(escape(run) if isinstance(run, str) else formulas.html(*run) for run in text.runs)


def to_html(blocks: Iterable[Block]) -> str:
    return f'<div class="document">{_blocks(blocks)}</div>'


def _blocks(blocks: Iterable[Block]) -> str:
    return "".join(map(_block, blocks))


def _line(line: Math, attributes: str = 'class="line"') -> str:
    return f"<div {attributes}>{''.join(formulas.html(*piece) for piece in pieces(line))}</div>"


def _block(block: Block) -> str:
    match block:
        case Sentence():
            return f"<p>{inline(block)}</p>"
        case Display(lines, boxed):
            return f'<div class="display{" boxed" * boxed}">{"".join(map(_line, lines))}</div>'
        case Move(caption, operations, result):
            said = f"<div><p>{inline(caption)}</p>{''.join(map(_line, operations))}</div>"
            return f'<div class="move">{said}<div class="display">{_line(result)}</div></div>'
        case Product():
            return _product(block)
        case Aside(title, blocks):
            return f"<details><summary>{inline(title)}</summary>{_blocks(blocks)}</details>"
        case Section(title, blocks):
            return f"<section><h2>{inline(title)}</h2>{_blocks(blocks)}</section>"


def _product(product: Product) -> str:
    """Pointing needs no script: a rule per row, column and entry ties the pointer to what it lights."""

    def pointed(entry: str) -> str:
        return f".product:is(:has([{entry}]:hover), :not(:has([data-entry]:hover)):has([{entry}]:focus))"

    rows, columns = (sorted(set(indices)) for indices in zip(*product.readouts, strict=True))
    lit = [pointed(f'data-entry^="{i}-"') + f" .left-{i}" for i in rows]
    lit += [pointed(f'data-entry$="-{j}"') + f" .right-{j}" for j in columns]
    shown = [pointed(f'data-entry="{i}-{j}"') + f" .readout-{i}-{j}" for i, j in product.readouts]
    readouts = "".join(
        _line(line, f'class="line readout readout-{i}-{j}"') for (i, j), line in product.readouts.items()
    )
    return (
        f'<div class="product"><style>{",".join(lit)}{{--lit:1}}{",".join(shown)}{{--readout:flex}}</style>'
        f'<div class="display">{_line(product.formula)}</div>'
        f'<div class="readouts"><p class="hint">{inline(product.hint)}</p>{readouts}</div></div>'
    )
