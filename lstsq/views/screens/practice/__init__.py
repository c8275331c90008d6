"""The Practice page: can I do it myself?"""

from lstsq.topics.practice.levels import LAST_SEED, LEVELS, wrapped
from lstsq.views.engine import Context, Op, PageView, pick
from lstsq.views.engine.keys import NOTEBOOK, PAINTER, PROGRESS
from lstsq.views.parts.controls import button, history, icon_button, number_field, op, tabs
from lstsq.views.parts.keeping import eraser
from lstsq.views.parts.readouts import readable
from lstsq.views.screens.practice import figure, grids, hints, worksheet
from lstsq.views.screens.practice.keys import KEYS, LEVEL, SEED, TASK
from lstsq.views.screens.practice.marking import Marking, mark
from lstsq.views.screens.practice.sheet import MOST_SHEETS, Sheet, read_seed, restore, settle
from lstsq.views.screens.practice.statement import short_answer, statement, worked_steps
from lstsq.views.typeset import Html, el, group
from lstsq.views.typeset.documents.to_html import to_html


def _chooser(ctx: Context) -> Html:
    fault = None if read_seed(ctx) else ctx.say("practice.choose.bad_seed", most=f"{LAST_SEED:,}")
    seed = number_field(ctx, SEED, ctx.say("practice.choose.seed"), invalid=bool(fault))

    def turn(way: str, by: int) -> Html:
        at_start = by < 0 and (read_seed(ctx) or 1) == 1
        label = ctx.text(f"practice.choose.{way}")
        return icon_button(way, label, op("practice-turn", by=by), aria_disabled=at_start)

    levels = {level: ctx.say(f"practice.level.{level}.name") for level in LEVELS}
    number = el("div.stepper", seed, turn("previous", -1), turn("next", 1))
    choices = el("div.row", tabs(ctx, LEVEL, ctx.text("practice.choose.level"), levels), number)
    return el("div.chooser", choices, el("p.fault", fault, role="alert"))


def _buttons(sheet: Sheet, marking: Marking) -> Html:
    ctx = sheet.ctx
    return el(
        "div.row.buttons",
        button(ctx.say("practice.work.check"), op("practice-check"), "primary"),
        button(ctx.say("practice.hint.ask"), op("practice-hint"), aria_disabled=not hints.left(sheet, marking)),
        button(
            ctx.say("practice.answer.hide" if marking.is_open else "practice.answer.show"),
            op("practice-solution", open="" if marking.is_open else "1"),
            disabled=marking.solved,
        ),
        el("div.stepper", button(ctx.say("practice.work.clear"), op("practice-clear"), "quiet"), history(ctx)),
    )


def _solution(sheet: Sheet) -> Html:
    ctx, key = sheet.ctx, sheet.key
    values = {"x": key.exact.x, "projection": key.exact.projection, "residual": key.exact.residual}
    return el(
        "article.solution",
        el("h2", ctx.say("practice.answer.title")),
        [el("span", **readable(name, value)) for name, value in values.items()],
        to_html(short_answer(sheet.task, key, ctx.language)),
        to_html(worked_steps(key, ctx.language)),
    )


def _kept(ctx: Context) -> Html:
    if NOTEBOOK not in ctx:
        return group()
    note = el("p.note", ctx.say("share.kept_practice", most=MOST_SHEETS))
    return el("details.kept", el("summary", ctx.say("share.kept")), note, eraser(ctx, "practice"))


def render(ctx: Context) -> dict[str, Html]:
    marking = mark(sheet := Sheet(ctx))
    data = figure.data_figure(sheet, marking) if sheet.task.level == "fit" else None
    return {
        "task": group(_chooser(ctx), el("section.task", to_html(statement(sheet.task, ctx.language)), data)),
        "work": grids.grids(sheet, marking, _buttons(sheet, marking)),
        "feedback": group(grids.feedback(sheet, marking), hints.hints(sheet, marking)),
        "picture": figure.space_figure(sheet, marking),
        "worked": _solution(sheet) if marking.is_open else group(),
        "worksheet": group(worksheet.panel(ctx), _kept(ctx)),
    }


def _turn(ctx: Context, action: Op) -> None:
    ctx[SEED] = str(wrapped(max(1, (read_seed(ctx) or 1) + action.integer("by", -1, 1))))


PAGE = PageView(
    render,
    layout={"side": ["task", "work", "feedback", "worked", "worksheet"], "main": ["picture"]},
    owners=(TASK, PROGRESS, KEYS, PAINTER),
    actions={
        **grids.ACTIONS,
        **worksheet.ACTIONS,
        "restore": restore,
        "practice-turn": _turn,
        "practice-hint": hints.give,
        "practice-solution": lambda ctx, action: Sheet(ctx).set("open", action.text("open")[:1]),
        "practice-camera": figure.aim,
    },
    settle=settle,
    problem=lambda state: pick(TASK, state),
    solution=lambda ctx: Sheet(ctx).key.solution,
    is_heavy=lambda request: any(action.do == "practice-download" for action in request.ops),
)
