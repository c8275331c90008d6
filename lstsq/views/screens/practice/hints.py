"""Two hints for each part: the idea, then how to start. They give no number that is not in A or b."""

from lstsq.topics.practice.checker import PARTS
from lstsq.topics.practice.levels import Task
from lstsq.views.engine import Context, Op
from lstsq.views.screens.practice.marking import SYMBOLS, Marking, mark
from lstsq.views.screens.practice.sheet import Sheet
from lstsq.views.screens.practice.statement import exactly
from lstsq.views.typeset import Html, Part, el, formulas, joined, sub, write_all
from lstsq.views.typeset.algebra import products

_DEPTHS = ("idea", "start")


def _formula(task: Task, part: str, i: int, j: int) -> list[Part]:
    """How the projection, or the entry in row i and column j of AᵀA or Aᵀb, is worked out."""
    columns = [exactly(a) for a in zip(*task.problem.A, strict=True)]
    if part == "projection":
        terms: list[list[Part]] = [[f"x̂{sub(k + 1)}", formulas.column(a, role="column")] for k, a in enumerate(columns)]
        return ["Ax̂ = ", *joined(terms, " + ")]
    other, entries = ("b", exactly(task.problem.b)) if part == "moment" else (f"a{sub(j + 1)}", columns[j])
    return [f"a{sub(i + 1)} · {other} = ", *joined(products(write_all(columns[i]), write_all(entries)), " + ")]


def _hint(sheet: Sheet, marking: Marking, name: str) -> Html:
    ctx, task, part = sheet.ctx, sheet.task, name.partition(".")[0]
    key = f"x.{task.level}" if name == "x.start" else name
    has_formula = name in ("gram.start", "moment.start", "projection.start")
    width = len(sheet.key.columns) if part == "gram" else 1
    i, j = divmod(min(marking.slips.get(part, ()), default=width - 1), width)  # a wrong entry, or else a typical one
    return el(
        "div.tip",
        el("strong", ctx.say("practice.hint.title", name=SYMBOLS[part])),
        " ",
        ctx.say(f"practice.hint.{key}", row=i + 1, column=j + 1),
        el("div.scroller", formulas.html(*_formula(task, part, i, j))) if has_formula else None,
        data_hint=name,
    )


def _useful(marking: Marking) -> list[str]:
    """The hints on parts that are not yet right, starting with those that went wrong."""
    parts = sorted((part for part in PARTS if part not in marking.found), key=lambda part: part not in marking.slips)
    return [f"{part}.{depth}" for part in parts for depth in _DEPTHS]


def _given(sheet: Sheet) -> list[str]:
    return sheet.get("hints").split()


def left(sheet: Sheet, marking: Marking) -> list[str]:
    return [name for name in _useful(marking) if name not in _given(sheet)]


def hints(sheet: Sheet, marking: Marking) -> Html:
    """The latest hint, with the earlier ones folded away."""
    shown = [_hint(sheet, marking, name) for name in dict.fromkeys(_given(sheet)) if name in _useful(marking)]
    earlier = el("details", el("summary", sheet.ctx.say("practice.hint.earlier")), shown[:-1]) if shown[1:] else None
    return el("div.tips", el("div", shown[-1:], role="status"), earlier)


def give(ctx: Context, _: Op) -> None:
    sheet = Sheet(ctx)
    sheet.set("hints", " ".join([*_given(sheet), *left(sheet, mark(sheet))[:1]]))


def recall(sheet: Sheet) -> None:
    """After a check, the hints already given on the first part that went wrong count as the latest."""
    first = next(iter(mark(sheet).slips), None)
    sheet.set("hints", " ".join(sorted(_given(sheet), key=lambda name: name.partition(".")[0] == first)))
