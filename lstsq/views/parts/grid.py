"""A and b in brackets, as real inputs, with the actions that edit them and the gallery that fills them."""

from collections.abc import Callable, Sequence
from html import escape

from lstsq.core import InputError, Place
from lstsq.inputs import links
from lstsq.inputs.grid import Faults, Grid, Texts
from lstsq.inputs.limits import MAX_COLUMNS, MAX_ROWS
from lstsq.inputs.paste import read_paste
from lstsq.topics.examples import DEFAULT, EXAMPLES
from lstsq.views.engine import Action, Context, Op, per_language, stamp
from lstsq.views.engine.keys import HANDED_FIT, HANDED_PROBLEM, LAST_MAY_BE_B, MATRIX, TARGET
from lstsq.views.parts.controls import VERBATIM, button, history, icon, op, size_stepper
from lstsq.views.typeset import Html, el, formulas, group, sub

_FAULTS_LISTED = 3
_WIDEST_CELL = 14


def cell_starts(ctx: Context, rows: int, places: Callable[[int, int], Place], roles: Sequence[str]) -> list[list[str]]:
    """The start of each cell's tag: all that does not depend on what is typed. There is a role for each column."""

    def start(i: int, j: int) -> str:
        place = places(i, j)
        link = "b" if place.name == "b" else f"column-{j + 1}" if place.name == "A" else ""
        marks = {"aria_label": place.text(ctx.language), "data_link": link, "data_lights": link, **VERBATIM}
        return el(f"input.{roles[j]}", data_row=i, data_column=j, **marks).removesuffix(">")

    return [[start(i, j) for j in range(len(roles))] for i in range(rows)]


def cell_inputs(ctx: Context, starts: Texts, texts: Texts, faults: Faults) -> Html:
    """One input for each cell, row by row. Inside an element with `data-grid` they take arrows, Enter and paste."""
    marks = {at: f' aria-invalid="true" title="{escape(fault.text(ctx.language))}"' for at, fault in faults.items()}
    cells = [(i, j, text) for i, row in enumerate(texts) for j, text in enumerate(row)]
    return Html("".join([f'{starts[i][j]} value="{escape(text)}"{marks.get((i, j), "")}>' for i, j, text in cells]))


def column_widths(texts: Texts) -> list[str]:
    """CSS grid tracks that fit each column's text."""
    longest = (min(max(map(len, column)), _WIDEST_CELL) for column in zip(*texts, strict=True))
    return [f"minmax({max(count, 2) * 0.52 + 0.7:.2f}em,{max(count, 5) * 0.52 + 0.7:.2f}em)" for count in longest]


def brackets(area: str, role: str = "") -> Html:
    """Brackets round a CSS grid area."""
    return el(f"span.brackets.{role}", style=f"grid-area:{area}")


@per_language(64)
def _furniture(ctx: Context, rows: int, columns: int) -> tuple[Texts, Html, Html]:
    """The starts of the cells, and what surrounds them inside the grid and above it."""

    def remove(what: str, index: int, area: str, count: int) -> Html | None:
        label, action = ctx.text(f"grid.remove_{what}", number=index + 1), op(f"remove-{what}", index=index)
        attributes = {"aria_label": label, "title": label, "tabindex": "-1", "style": f"grid-area:{area}"}
        return el("button.remove", icon("close"), type="button", data_op=action, **attributes) if count > 1 else None

    names = [*(f"a{sub(j + 1)}" for j in range(columns)), "b"]
    inside = group(
        [el("span.heading", formulas.html(name), style=f"grid-area:1/{j + 1}") for j, name in enumerate(names)],
        brackets(f"2/1/{rows + 2}/{columns + 1}"),
        brackets(f"2/{columns + 1}/{rows + 2}/{columns + 2}", "b"),
        [remove("column", j, f"{rows + 2}/{j + 1}/auto/{j + 2}", columns) for j in range(columns)],
        [remove("row", i, f"{i + 2}/{columns + 1}/{i + 3}/{columns + 2}", rows) for i in range(rows)],
    )
    steppers = [
        size_stepper(ctx, f"{what}s", op(f"remove-{what}", index=-1), op(f"add-{what}"), count == 1, count == most)
        for what, count, most in (("row", rows, MAX_ROWS), ("column", columns, MAX_COLUMNS))
    ]
    starts = cell_starts(ctx, rows, Grid.of([[""] * columns] * rows, [""] * rows).place, [*["ink"] * columns, "b"])
    return starts, inside, el("div.grid-tools", steppers, el("div", history(ctx)))


def editor(ctx: Context) -> Html:
    """The grid of the visitor's problem."""
    grid, faults = ctx.grid, ctx.faults
    starts, inside, tools = _furniture(ctx, grid.rows, grid.columns)
    widths = column_widths(grid.cells)
    widths[-1] = widths[-1].replace("minmax(", "minmax(calc(1em + ").replace(",", "),calc(1em + ") + ")"
    cells = el(
        "div.cells.augmented",
        cell_inputs(ctx, starts, grid.cells, faults),
        inside,
        data_grid=op("cell"),
        data_paste=op("paste"),
        style=f"grid-template-columns:{' '.join(widths)}",
    )
    reasons = [el("li", fault.text(ctx.language)) for fault in list(faults.values())[:_FAULTS_LISTED]]
    if len(faults) > _FAULTS_LISTED:
        reasons.append(el("li", ctx.say("grid.more_faults", count=len(faults) - _FAULTS_LISTED)))
    offer = button(ctx.say("grid.last_is_b"), op("last-is-b")) if ctx[LAST_MAY_BE_B] and grid.columns > 1 else None
    return el(
        "section.editor",
        tools,
        el("div.scroller", cells),
        el("div.offer", offer) if offer else None,
        el("div", el("ul.faults.fault", reasons) if reasons else None, role="alert"),
        aria_label=ctx.text("grid.title"),
        data_columns=min(grid.columns, 7),
    )


def example(name: Html, note: Html, operation: str, is_current: bool, **attributes: str) -> Html:
    label = el("strong", name), el("span", note)
    return el("li", button(label, operation, "example", aria_current=is_current, **attributes))


@per_language(None)
def _gallery(ctx: Context, current: str, is_open: bool) -> Html:
    entries = []
    for name in EXAMPLES:
        title, note, operation = ctx.say(f"examples.{name}.name"), f"examples.{name}.note", op("example", name=name)
        entries.append(example(title, ctx.say(note), operation, name == current, title=ctx.text(note)))
    return el("details.gallery", el("summary", ctx.say("examples.title")), el("ul", entries), open=is_open)


def gallery(ctx: Context, *, is_open: bool = False) -> Html:
    problem = ctx.typed
    return _gallery(ctx, next((name for name, text in EXAMPLES.items() if text == problem), ""), is_open)


def _position(grid: Grid, action: Op) -> tuple[int, int]:
    """b goes by its name, because a column may have been added since the visitor last saw the grid."""
    column = grid.columns if action.fields.get("link") == "b" else action.integer("column", 0, grid.columns)
    return action.integer("row", 0, grid.rows - 1), column


def _paste(ctx: Context, action: Op) -> None:
    before = ctx.grid
    row, column = _position(before, action)
    pasted = read_paste(action.text("value"), one_column=column == before.columns, height=before.rows - row)
    ctx.grid = after = before.with_paste(row, column, pasted)
    ctx.notices += [el("p", ctx.say(f"paste.without_{what}")) for what in pasted.left_out]
    is_whole = list(map(list, pasted.cells)) == after.A and pasted.b is None
    if is_whole or pasted.b is not None or column == before.columns or after.columns != before.columns:
        ctx[LAST_MAY_BE_B] = is_whole and after.columns > 1
    if is_whole and (after.rows, after.columns) != (before.rows, before.columns):
        change = "shorter" if after.rows < before.rows else "longer" if after.rows > before.rows else "same"
        ctx.tell(f"grid.pasted_{change}", rows=after.rows, columns=after.columns)


def _cell(ctx: Context, action: Op) -> None:
    row, column = _position(ctx.grid, action)
    if column == ctx.grid.columns:
        ctx.reset(LAST_MAY_BE_B)
    ctx.grid = ctx.grid.with_block(row, column, [[action.text("value")]])


def _add_row(ctx: Context, _: Op) -> None:
    ctx.grid = ctx.grid.with_new_row()


def _remove_row(ctx: Context, action: Op) -> None:
    ctx.grid = ctx.grid.without_row(action.integer("index", -1, ctx.grid.rows - 1) % ctx.grid.rows)


def _add_column(ctx: Context, _: Op) -> None:
    ctx.grid = ctx.grid.with_new_column()
    ctx.reset(LAST_MAY_BE_B)


def _remove_column(ctx: Context, action: Op) -> None:
    column = action.integer("index", -1, ctx.grid.columns - 1) % ctx.grid.columns
    if column == ctx.grid.columns - 1:
        ctx.reset(LAST_MAY_BE_B)
    ctx.grid = ctx.grid.without_column(column)


def _last_is_b(ctx: Context, _: Op) -> None:
    if ctx[LAST_MAY_BE_B]:
        ctx.grid = ctx.grid.without_column(ctx.grid.columns)
        ctx.reset(LAST_MAY_BE_B)


def check_link(ctx: Context) -> None:
    """Say what is wrong with the shape of the problem, and keep as much of it as the grid can hold."""
    if MATRIX not in ctx and TARGET not in ctx:
        return
    try:
        cells, damage = links.read_grid(*ctx.typed)
        if damage:
            ctx.grid = cells
    except InputError as error:
        damage = error
        ctx.open_problem(*DEFAULT)
    if damage:
        ctx.notices.append(el("p", el("strong", ctx.say("grid.link_damaged")), " ", damage.text(ctx.language)))


def open_given(ctx: Context, action: Op) -> None:
    ctx.open_problem(action.text("A"), action.text("b"))
    if "fit" in action.fields:
        ctx[HANDED_FIT], ctx[HANDED_PROBLEM] = action.text("fit"), stamp(str(ctx.typed))


def _example(ctx: Context, action: Op) -> None:
    ctx.open_problem(*EXAMPLES.get(action.text("name"), DEFAULT))


ACTIONS: dict[str, Action] = {
    "cell": _cell,
    "add-row": _add_row,
    "add-column": _add_column,
    "remove-row": _remove_row,
    "remove-column": _remove_column,
    "last-is-b": _last_is_b,
    "paste": _paste,
    "example": _example,
}
