"""Documents on paper, for pdfLaTeX. Korean needs the package kotex."""

from collections.abc import Iterable

from lstsq.views.typeset import formulas
from lstsq.views.typeset.documents import Abreast, Aside, Block, Display, Document, Math, Move, Product, Section, pieces
from lstsq.views.typeset.sentences import Sentence

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[margin=22mm]{geometry}
\usepackage{amsmath,amssymb,graphicx}
%s\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex plus 0.5ex}
\setlength{\emergencystretch}{3em}
\renewcommand{\arraystretch}{1.25}
\raggedbottom
%% A formula breaks between its pieces, and a piece wider than the paper shrinks to fit.
\newsavebox{\piecebox}
\newcommand{\piece}[1]{\sbox{\piecebox}{$\displaystyle{}#1$}\leavevmode
  \ifdim\wd\piecebox>0.9\linewidth\resizebox{0.9\linewidth}{!}{\usebox{\piecebox}}\else\usebox{\piecebox}\fi\allowbreak}
\newenvironment{formulas}{\par\nopagebreak\smallskip\raggedright\leftskip=2em\lineskip=1ex\lineskiplimit=1ex
  \everypar{\hangindent=1em}}{\par\smallskip}
"""
_TOGETHER = "\\bigskip\\begin{minipage}[t]{\\linewidth}\n%s\n\\vspace*{%dmm}\n\\end{minipage}"
_ESCAPES = str.maketrans(
    {
        **{mark: "\\" + mark for mark in "{}$&#%_"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def to_latex(document: Document) -> str:
    """A whole file."""
    preamble = _PREAMBLE % ("\\usepackage{kotex}\n" if document.language == "ko" else "")
    title = rf"{{\LARGE\bfseries\boldmath {_inline(document.title)}\par}}\medskip"
    return f"{preamble}\n\\begin{{document}}\n{title}\n\n{_blocks(document.blocks, 0)}\n\\end{{document}}\n"


def _inline(text: Sentence) -> str:
    return "".join(
        run.translate(_ESCAPES) if isinstance(run, str) else f"${formulas.latex(*run)}$" for run in text.runs
    )


def _lines(lines: Iterable[Math]) -> str:
    body = "\\par\n".join("%\n".join(rf"\piece{{{formulas.latex(*p)}}}" for p in pieces(line)) for line in lines)
    return f"\\begin{{formulas}}\n{body}\n\\end{{formulas}}"


def _blocks(blocks: Iterable[Block], depth: int) -> str:
    return "\n\n".join(_block(block, depth) for block in blocks)


def _block(block: Block, depth: int) -> str:
    match block:
        case Sentence():
            return _inline(block)
        case Display(lines):
            return _lines(lines)
        case Abreast(items):
            row = "\\hspace{2em}\n".join(rf"\piece{{{formulas.latex(*item)}}}" for item in items)
            return f"\\begin{{formulas}}\n{row}\n\\end{{formulas}}"
        case Move(caption, operations, result):
            named = ",\\quad\n".join(rf"\mbox{{${formulas.latex(*operation)}$}}" for operation in operations)
            return f"{{\\raggedright {_inline(caption)}\\quad\n{named}\\par}}\n{_lines([result])}"
        case Product(formula, _, readouts, example):
            return _lines([formula, readouts[example]])
        case Aside(title, blocks):
            return f"\\paragraph*{{\\boldmath {_inline(title)}}}\n{_blocks(blocks, depth)}"
        case Section(title, blocks, room):
            heading = "subsection" if depth else "section"
            text = f"\\{heading}{{\\boldmath {_inline(title)}}}\n{_blocks(blocks, depth + 1)}"
            return _TOGETHER % (text, room) if room else text
