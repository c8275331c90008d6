"""Two hints for each part: the idea, then how to start. They are made from A and b alone."""

from lstsq.inputs.requests import Op
from lstsq.topics.practice.checker import PARTS
from lstsq.topics.practice.levels import Task
from lstsq.views import formulas
from lstsq.views.context import Context
from lstsq.views.formulas import Part
from lstsq.views.markup import Html, el
from lstsq.views.notation import sub
from lstsq.views.numbers import write_all
from lstsq.views.practice.marking import SYMBOLS, Marking, mark
from lstsq.views.practice.sheet import Sheet
from lstsq.views.practice.statement import exactly
from lstsq.views.worked.algebra import joined, products

_HINTS = [f"{part}.{depth}" for part in PARTS for depth in ("idea", "start")]


def _formula(task: Task, name: str) -> list[Part]:
    columns = [exactly(a) for a in zip(*task.problem.A, strict=True)]
    if name == "projection.start":
        terms: list[list[Part]] = [[f"x̂{sub(j + 1)}", formulas.column(a, role="column")] for j, a in enumerate(columns)]
        return ["Ax̂ = ", *joined(terms, " + ")]
    other, entries = (
        ("b", exactly(task.problem.b)) if name == "moment.start" else (f"a{sub(len(columns))}", columns[-1])
    )
    return [f"a₁ · {other} = ", *joined(products(write_all(columns[0]), write_all(entries)), " + ")]


def _hint(sheet: Sheet, name: str) -> Html:
    ctx, task, columns = sheet.ctx, sheet.task, len(sheet.key.columns)
    key = f"x.{task.level}" if name == "x.start" else name
    has_formula = name in ("gram.start", "moment.start", "projection.start")
    return el(
        "div.tip",
        el("strong", ctx.say("practice.hint.title", name=SYMBOLS[name.partition(".")[0]])),
        " ",
        ctx.say(f"practice.hint.{key}", n=columns),
        el("div.scroller", formulas.html(*_formula(task, name))) if has_formula else None,
        data_hint=name,
    )


def _useful(sheet: Sheet, marking: Marking, *, given: bool) -> list[str]:
    """The hints on parts that are not yet right."""
    seen = sheet.get("hints").split()
    return [name for name in _HINTS if name.partition(".")[0] not in marking.found and (name in seen) == given]


def any_left(sheet: Sheet, marking: Marking) -> bool:
    return bool(_useful(sheet, marking, given=False))


def hints(sheet: Sheet, marking: Marking) -> Html:
    """The latest hint, with the earlier ones folded away."""
    shown = [_hint(sheet, name) for name in _useful(sheet, marking, given=True)]
    earlier = el("details", el("summary", sheet.ctx.say("practice.hint.earlier")), shown[:-1]) if shown[1:] else None
    return el("div.tips", el("div", shown[-1:], role="status"), earlier)


def give(ctx: Context, _: Op) -> None:
    sheet = Sheet(ctx)
    sheet.set("hints", " ".join([*sheet.get("hints").split(), *_useful(sheet, mark(sheet), given=False)[:1]]))
