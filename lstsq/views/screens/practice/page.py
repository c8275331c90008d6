"""The page: choosing a problem, working it, and the solution at the end."""

from lstsq.inputs.requests import Op
from lstsq.topics.practice.levels import LAST_SEED, LEVELS, wrapped
from lstsq.views.engine.context import Context, PageView
from lstsq.views.parts import picture
from lstsq.views.parts.controls import button, icon_button, op, tabs
from lstsq.views.screens.practice import figure, grids, hints, worksheet
from lstsq.views.screens.practice.marking import Marking, mark
from lstsq.views.screens.practice.sheet import NOTEBOOK, Sheet, read_seed
from lstsq.views.screens.practice.stage import CAMERA
from lstsq.views.screens.practice.statement import short_answer, statement, worked_steps
from lstsq.views.typeset.documents.to_html import to_html
from lstsq.views.typeset.markup import Html, el, group
from lstsq.views.typeset.numbers import plain

_PICTURED = "_practice_pictured"


def _chooser(ctx: Context) -> Html:
    fault = None if read_seed(ctx) else ctx.say("practice.choose.bad_seed", most=f"{LAST_SEED:,}")
    seed = el(
        "input",
        value=ctx.state.get("seed", "1"),
        inputmode="numeric",
        autocomplete="off",
        data_op=op("practice-seed"),
        aria_invalid="true" if fault else None,
    )

    def turn(way: str, by: int) -> Html:
        at_start = by < 0 and (read_seed(ctx) or 1) == 1
        label = ctx.text(f"practice.choose.{way}")
        return icon_button(way, label, op("practice-turn", by=by), aria_disabled=at_start and "true")

    levels = {level: ctx.say(f"practice.level.{level}.name") for level in LEVELS}
    number = el(
        "div.stepper", el("label.number", ctx.say("practice.choose.seed"), seed), turn("previous", -1), turn("next", 1)
    )
    choices = el("div.row", tabs(ctx, "level", ctx.text("practice.choose.level"), levels), number)
    return el("div.chooser", choices, el("p.fault", fault, role="alert"))


def _buttons(sheet: Sheet, marking: Marking) -> Html:
    ctx = sheet.ctx
    return el(
        "div.row.buttons",
        button(ctx.say("practice.work.check"), op("practice-check"), "primary"),
        button(
            ctx.say("practice.hint.ask"),
            op("practice-hint"),
            aria_disabled=not hints.any_left(sheet, marking) and "true",
        ),
        button(
            ctx.say("practice.answer.hide" if marking.is_open else "practice.answer.show"),
            op("practice-solution", open="" if marking.is_open else "1"),
            disabled=marking.solved,
        ),
        el(
            "div.stepper",
            button(ctx.say("practice.work.clear"), op("practice-clear"), "quiet"),
            [icon_button(name, ctx.text(f"grid.{name}"), None, data_do=name) for name in ("undo", "redo")],
        ),
    )


def _solution(sheet: Sheet) -> Html:
    ctx, key = sheet.ctx, sheet.key
    values = {"x": key.exact.x, "projection": key.exact.projection, "residual": key.exact.residual}
    return el(
        "article.solution",
        el("h2", ctx.say("practice.answer.title")),
        [el("span", data_result=name, data_value=",".join(map(plain, value))) for name, value in values.items()],
        to_html(short_answer(sheet.task, key, ctx.language)),
        to_html(worked_steps(key, ctx.language)),
    )


def render(ctx: Context) -> dict[str, Html]:
    marking = mark(sheet := Sheet(ctx))
    if ctx.state.get(_PICTURED) != sheet.name:  # a camera suits one problem only
        ctx.set(CAMERA, "")
        ctx.set(_PICTURED, sheet.name)
    data = figure.data_figure(sheet, marking) if sheet.task.level == "fit" else None
    return {
        "task": group(_chooser(ctx), el("section.task", to_html(statement(sheet.task, ctx.language)), data)),
        "work": grids.grids(sheet, marking, _buttons(sheet, marking)),
        "feedback": group(grids.feedback(sheet, marking), hints.hints(sheet, marking)),
        "picture": figure.space_figure(sheet, marking),
        "worked": _solution(sheet) if marking.is_open else group(),
        "worksheet": worksheet.panel(ctx),
    }


def _turn(ctx: Context, action: Op) -> None:
    ctx.set("seed", str(wrapped(max(1, (read_seed(ctx) or 1) + action.integer("by", -1, 1)))))


PAGE = PageView(
    render,
    actions={
        **grids.ACTIONS,
        **worksheet.ACTIONS,
        "practice-seed": lambda ctx, action: ctx.state.update(seed=action.text("value")),
        "practice-turn": _turn,
        "practice-hint": hints.give,
        "practice-solution": lambda ctx, action: Sheet(ctx).set("open", action.text("open")[:1]),
        "practice-camera": figure.aim,
    },
    options=("level", "seed", *picture.OPTIONS),
    undoable=("level", "seed", NOTEBOOK),
    uses_grid=False,
    is_heavy=lambda request: any(action.do == "practice-download" for action in request.ops),
)
