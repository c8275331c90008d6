"""The worked solution of a problem, as a document of steps."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from lstsq.topics.steps.derivation import derive
from lstsq.views.engine import Context
from lstsq.views.parts.readouts import style_of
from lstsq.views.parts.worked import checking, setting_up, solving
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset.documents import Block, Document, Section

_STEPS: dict[str, Callable[[Writer], Iterator[Block]]] = {
    "system": setting_up.solvability,
    "perpendicular": setting_up.perpendicularity,
    "products": setting_up.products_of_columns,
    "dependence": solving.dependence,
    "reduction": solving.row_reduction,
    "inverse": solving.inversion,
    "general": solving.general_solution,
    "check": checking.check,
    "projector": checking.projector,
}


_derive = lru_cache(maxsize=16)(derive)


def writer_of(ctx: Context) -> Writer:
    """For the problem in the grid."""
    return Writer(_derive(ctx.problem, ctx.solution), ctx.language, style_of(ctx))


def step_names(w: Writer) -> list[str]:
    skipped = ("inverse",) if w.d.free else ("dependence", "general")
    return [name for name in _STEPS if name not in skipped]


def step(w: Writer, name: str) -> Section:
    return Section(w.say(f"{name}.title"), list(_STEPS[name](w)))


def document(w: Writer) -> Document:
    """The whole derivation. Its blocks are one `Section` a step."""
    return Document(w.language, w.say("title"), [step(w, name) for name in step_names(w)])
