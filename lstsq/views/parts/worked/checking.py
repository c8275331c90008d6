"""What the answer must satisfy, and the matrix that projects every b at once."""

from collections.abc import Iterator, Sequence

from lstsq.core import square_root
from lstsq.views.parts.worked.setting_up import dot_product
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset import Matrix, Part, chain, sub, write
from lstsq.views.typeset.algebra import ZERO
from lstsq.views.typeset.documents import Block, Display

_LARGEST_SQUARED_IN_FULL = 4


def check(w: Writer) -> Iterator[Block]:
    d = w.d
    projection, residual = w.vector(d.projection, "projection"), w.vector(d.residual, "residual")
    yield w.say("check.split_any" if d.free else "check.split")
    yield Display(
        [chain("Ax̂", [w.A, w.column(d.x)], projection), chain("r", "b − Ax̂", [w.b, " − ", projection], residual)]
    )
    yield w.say("check.perpendicular")
    entries = w.entries(d.residual)
    yield Display([dot_product(w, f"a{sub(j + 1)} · r", column, entries, ZERO) for j, column in enumerate(w.columns)])
    yield w.say("check.pythagoras" if d.projection_squared and d.squared_error else "check.flat")
    near, missed, whole = w.numbers([d.projection_squared, d.squared_error, d.b_squared])
    yield Display([chain("‖Ax̂‖² + ‖r‖²", [near, " + ", missed], whole, "‖b‖²")])
    yield w.say("check.error")
    square = [form.rows[0][0] for form in w.answer([d.squared_error])]
    yield Display([chain("‖r‖²", *square), chain("‖r‖", write(square_root(d.squared_error), w.style))], boxed=True)


def projector(w: Writer) -> Iterator[Block]:
    d = w.d
    scale, rows = w.factored(d.projector)
    shown: Sequence[Sequence[Part]] = rows
    dots: list[Part] = ["⋮"] * len(rows)
    cells = w.gapped([w.gapped(row, "⋯") for row in shown], w.gapped(dots, "⋱"))
    P: list[Part] = [*scale, Matrix(cells, shape=(w.m, w.m))]
    if not d.pivots:
        yield w.say("projector.zero")
        yield Display([chain("P", P), ["P² = P = Pᵀ"]])
        return
    C = "C" if d.free else "A"
    formula = f"{C}({C}ᵀ{C})⁻¹{C}ᵀ"
    if d.free:
        yield w.say("projector.pivot_columns")
        yield Display([chain("C", w.tall(list(zip(*(w.columns[k] for k in d.pivots), strict=True)), "column"))])
    else:
        yield w.say("projector.formula")
    yield Display([chain("P", formula, P)], boxed=True)
    yield w.say("projector.everything" if len(d.pivots) == w.m else "projector.projects")
    yield Display([chain("Pb", [*P, " ", w.b], w.vector(d.projection, "projection"), "Ax̂")])
    yield w.say("projector.properties")
    lines = [chain("P²", f"{C}({C}ᵀ{C})⁻¹({C}ᵀ{C})({C}ᵀ{C})⁻¹{C}ᵀ", "P")]
    if w.m <= _LARGEST_SQUARED_IN_FULL:
        lines.append(chain("P²", [*P, " · ", *P], "P"))
    yield Display(lines)
