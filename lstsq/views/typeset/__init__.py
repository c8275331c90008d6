"""Text and mathematics as HTML, SVG, LaTeX and Markdown: elements, formulas and written numbers."""

from lstsq.views.typeset.algebra import as_row, chain, combination, joined
from lstsq.views.typeset.formulas import Matrix, Part, Tinted, equals, roughly
from lstsq.views.typeset.markup import Child, Html, el, group
from lstsq.views.typeset.notation import sub, sup
from lstsq.views.typeset.numbers import NumberStyle, Written, about, cell_text, decimal, listed, plain, write, write_all
from lstsq.views.typeset.palette import Role

__all__ = [
    "Child", "Html", "Matrix", "NumberStyle", "Part", "Role", "Tinted", "Written", "about", "as_row", "cell_text",
    "chain", "combination", "decimal", "el", "equals", "group", "joined", "listed", "plain", "roughly", "sub", "sup",
    "write", "write_all",
]  # fmt: skip
