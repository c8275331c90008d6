"""The steps of the worked solution, in order."""

from collections.abc import Callable, Iterator

from lstsq.views.parts.worked import checking, setting_up, solving
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset.documents.blocks import Block, Document, Section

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


def step_names(w: Writer) -> list[str]:
    skipped = ("inverse",) if w.d.free else ("dependence", "general")
    return [name for name in _STEPS if name not in skipped]


def step(w: Writer, name: str) -> Section:
    return Section(w.say(f"{name}.title"), list(_STEPS[name](w)))


def document(w: Writer) -> Document:
    """The whole derivation. Its blocks are one `Section` a step."""
    return Document(w.language, w.say("title"), [step(w, name) for name in step_names(w)])
