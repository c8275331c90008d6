"""Documents as Markdown, with LaTeX between dollars."""

from collections.abc import Iterable

from lstsq.views.typeset import formulas
from lstsq.views.typeset.documents import Abreast, Aside, Block, Display, Document, Math, Move, Product, Section
from lstsq.views.typeset.sentences import Sentence

_ESCAPES = str.maketrans({mark: "\\" + mark for mark in "\\`*_[]<>#$&|~"})


def to_markdown(document: Document) -> str:
    return f"# {_inline(document.title)}\n\n{_blocks(document.blocks, 2)}\n"


def _math(line: Math) -> str:
    """Stripped, because a dollar beside a space does not open or close mathematics."""
    return formulas.latex(*line).strip()


def _inline(text: Sentence) -> str:
    return "".join(run.translate(_ESCAPES) if isinstance(run, str) else f"${_math(run)}$" for run in text.runs)


def _lines(lines: Iterable[Math]) -> str:
    return "\n\n".join(f"$$\n{_math(line)}\n$$" for line in lines)


def _blocks(blocks: Iterable[Block], level: int) -> str:
    return "\n\n".join(_block(block, level) for block in blocks)


def _block(block: Block, level: int) -> str:
    match block:
        case Sentence():
            return _inline(block)
        case Display(lines) | Abreast(lines):
            return _lines(lines)
        case Move(caption, operations, result):
            named = "\n".join(f"- ${_math(operation)}$" for operation in operations)
            return f"{_inline(caption)}\n\n{named}\n\n{_lines([result])}"
        case Product(formula, _, readouts, example):
            return _lines([formula, readouts[example]])
        case Aside(title, blocks) | Section(title, blocks):
            return f"{'#' * level} {_inline(title)}\n\n{_blocks(blocks, level + 1)}"
