"""The learner's five grids, what the checker says of them, and the actions that fill them."""

from collections.abc import Iterator
from functools import partial

from lstsq.core import InputError, spell
from lstsq.inputs.grid import Faults, Texts
from lstsq.inputs.paste import read_paste
from lstsq.topics.practice.checker import PARTS, Verdict
from lstsq.views.engine import Action, Context, Op, per_language
from lstsq.views.parts.controls import button, icon_button, op
from lstsq.views.parts.grid import brackets, cell_inputs, cell_starts, column_widths
from lstsq.views.screens.practice import hints
from lstsq.views.screens.practice.marking import SYMBOLS, Marking, hand_in, place
from lstsq.views.screens.practice.sheet import LARGEST, Sheet
from lstsq.views.typeset import Html, el, formulas

_ROLES = {"projection": "projection", "residual": "residual"}


def _blamed(sheet: Sheet, part: str, verdict: Verdict | None) -> Faults:
    width = len(sheet.texts(part)[0])
    cells = [divmod(index, width) for index in verdict.entries] if verdict else []
    return {cell: InputError("practice.work.marked", place(part, *cell)) for cell in cells}


@per_language(None)
def _starts(ctx: Context, part: str, height: int, width: int) -> Texts:
    return cell_starts(ctx, height, partial(place, part), [_ROLES.get(part, "ink")] * width)


def _grid(sheet: Sheet, marking: Marking, part: str) -> Html:
    ctx, texts, verdict = sheet.ctx, sheet.texts(part), marking.verdicts.get(part)
    role, height, width = _ROLES.get(part, "ink"), len(texts), len(texts[0])
    faults = marking.faults.get(part) or _blamed(sheet, part, verdict)
    cells = el(
        "div.cells",
        cell_inputs(ctx, _starts(ctx, part, height, width), texts, faults),
        brackets(f"1/1/{height + 1}/{width + 1}", role),
        data_grid=op("practice-cell", part=part),
        data_paste=op("practice-paste", part=part),
        style=f"grid-template-columns:{' '.join(column_widths(texts))}",
    )
    state = "right" if verdict and verdict.right else "wrong" if verdict or faults else None
    sign = el("span.sign", {"right": "✓", "wrong": "✗"}.get(state or ""), aria_hidden="true")
    name = ctx.text(f"practice.part.{part}")
    return el(
        "div.part",
        el("div.name", el("small", name), el("span", formulas.html(SYMBOLS[part]), sign)),
        el("div.scroller", cells),
        role="group",
        aria_label=f"{name} {spell(SYMBOLS[part])}",
        data_answer=part,
        data_mark=state,
        data_verdict=" ".join(verdict.kinds) if verdict else None,
        style=f"grid-area:{part}",
    )


def _resizer(sheet: Sheet, part: str) -> Html:
    def press(name: str, by: int, end: int) -> Html:
        label = sheet.ctx.text(f"practice.work.{name}", name=SYMBOLS[part])
        at_end = sheet.size(part) == end
        return icon_button(name, label, op("practice-size", part=part, by=by), aria_disabled=at_end)

    size = el("span", f"{sheet.size(part)}×{len(sheet.texts(part)[0])}")
    return el("div.stepper", press("minus", -1, 1), size, press("plus", 1, LARGEST), style=f"grid-area:{part}-size")


def grids(sheet: Sheet, marking: Marking, buttons: Html) -> Html:
    """The size buttons come last, so that Tab runs straight through the cells and on to Check."""
    parts, resizers = [_grid(sheet, marking, part) for part in PARTS], [_resizer(sheet, part) for part in PARTS]
    return el("section.answers", parts, buttons, resizers, aria_label=sheet.ctx.text("practice.work.title"))


def _explained(sheet: Sheet, part: str, verdict: Verdict) -> Html:
    ctx, (rows, columns) = sheet.ctx, sheet.key.solution.A.shape
    where = next(
        (fault.place.text(ctx.language) for fault in _blamed(sheet, part, verdict).values() if fault.place), ""
    )

    def sentence(kind: str) -> Html:
        key = f"{kind}.{part}" if kind in ("size", "wrong") else f"verdict.{kind}"
        return ctx.say(f"practice.{key}", m=rows, n=columns, place=where, count=len(verdict.entries))

    if len(verdict.kinds) == 1:
        return el("span", sentence(verdict.kinds[0]))
    return el("div", sentence("several"), " ", el("ul.rivals", [el("li", sentence(k), " ") for k in verdict.kinds]))


def _remarks(sheet: Sheet, marking: Marking) -> Iterator[Html]:
    for part in PARTS:
        if faults := marking.faults.get(part):
            yield el("li.wrong", next(iter(faults.values())).text(sheet.ctx.language))
        elif verdict := marking.verdicts.get(part):
            if verdict.kinds == ("right",) and part == "x" and sheet.key.exact.null_basis:
                style, words = "right", el("span", sheet.ctx.say("practice.verdict.right_of_many"))
            else:  # a tick says all there is to say, except to a screen reader
                style = "unseen" if verdict.kinds == ("right",) else "right" if verdict.right else "wrong"
                words = _explained(sheet, part, verdict)
            yield el(f"li.{style}", formulas.html(SYMBOLS[part]), " ", words)


def feedback(sheet: Sheet, marking: Marking) -> Html:
    ctx, ending = sheet.ctx, None
    if marking.solved and len(marking.verdicts) == len(PARTS):
        onward = button(ctx.say("practice.choose.next"), op("practice-turn", by=1))
        ending = el("div.row", el("p.found", ctx.say("practice.work.solved")), onward)
    elif not (sheet.get("hints") or any(map(sheet.handed_in, PARTS))):
        ending = el("p.note", ctx.say("practice.work.how"))
    return el("div.feedback", el("ul", _remarks(sheet, marking)), ending, role="status")


def _part(action: Op) -> str:
    if action.text("part") not in PARTS:
        raise InputError("shell.malformed")
    return action.text("part")


def _position(action: Op) -> tuple[str, int, int]:
    part = _part(action)
    return part, action.integer("row", 0, LARGEST - 1), action.integer("column", 0, (LARGEST - 1) * (part == "gram"))


def _paste(ctx: Context, action: Op) -> None:
    """The block lands at the cell and the grid grows to hold it. A vector may come as a row."""
    sheet, (part, top, left) = Sheet(ctx), _position(action)
    pasted = read_paste(action.text("value"), one_column=part != "gram")
    block = [[text] for text in pasted.cells[0]] if part != "gram" and len(pasted.cells) == 1 else pasted.cells
    height, width = top + len(block), left + len(block[0])
    if pasted.b or height > LARGEST or width > (LARGEST if part == "gram" else 1):
        raise InputError("practice.work.no_room", name=SYMBOLS[part])
    sheet.write(part, top, left, block)
    sheet.resize(part, max(sheet.size(part), height, width))


def _resize(ctx: Context, action: Op) -> None:
    sheet, part = Sheet(ctx), _part(action)
    sheet.resize(part, sheet.size(part) + action.integer("by", -1, 1))


def _check(ctx: Context, _: Op) -> None:
    hand_in(sheet := Sheet(ctx))
    hints.recall(sheet)
    if not any(map(sheet.handed_in, PARTS)):
        ctx.tell("practice.work.nothing")


ACTIONS: dict[str, Action] = {
    "practice-cell": lambda ctx, action: Sheet(ctx).write(*_position(action), [[action.text("value")]]),
    "practice-paste": _paste,
    "practice-size": _resize,
    "practice-check": _check,
    "practice-clear": lambda ctx, _: Sheet(ctx).replace({}),
}
