"""The actions that bring in a table, correct its reading and choose its model."""

from contextlib import suppress

from lstsq.core.errors import InputError
from lstsq.inputs import data_links, links
from lstsq.inputs.requests import Op
from lstsq.inputs.tables.limits import MAX_BYTES, MEGABYTE
from lstsq.topics.datasets import DATASETS, DEFAULT
from lstsq.views.engine.context import Action, Context
from lstsq.views.screens.fit_data import editing, settings
from lstsq.views.screens.fit_data.model import choose_columns, model, positional, suggested
from lstsq.views.screens.fit_data.source import kinds, source

_TRANSFER_FAULTS = ("failed", "large", "busy", "lost")


def _one_of(action: Op, field: str, choices: tuple[str, ...]) -> str:
    if action.text(field) not in choices:
        raise InputError("shell.malformed")
    return action.text(field)


def _dataset(ctx: Context, action: Op) -> None:
    name = _one_of(action, "value", tuple(DATASETS))
    settings.start_afresh(ctx)
    settings.put(ctx, "dataset", name)
    if name == DEFAULT:
        settings.forget(ctx, "dataset")


def paste(ctx: Context, action: Op) -> None:
    """The text is kept until the first edit, so that its reading can be corrected."""
    if ctx.upload or len(action.text("value")) > data_links.MAX_CHARACTERS:
        raise InputError("shell.malformed")  # the browser ends an upload first, and uploads what is longer
    settings.start_afresh(ctx)
    ctx.state["_pasted"] = action.text("value")
    _copy_to_link(ctx)
    ctx.set("_fitpasting", "" if "data" in ctx.state else "1")


def _copy_to_link(ctx: Context) -> None:
    """With what its notes say of it, since the link holds only names and rows."""
    if "_pasted" in ctx.state and not ctx.upload:
        ctx.set("data", "")
        with suppress(InputError):  # the page shows the fault, and says that the table is not in the link
            found = source(ctx)
            if "predict" not in ctx.state and suggested(found) != positional(found):
                choose_columns(ctx, *suggested(found))
            if not data_links.open_doubt(found.table):
                ctx.state["data"] = data_links.write_cells(data_links.cells_of(found.table))
                ctx.set("units", links.write_rows(list(found.table.units.items())))
                codes = [code for code in found.table.reading.missing or () if isinstance(code, str)]
                ctx.set("missing", links.write_rows([codes]))


def _change_reading(ctx: Context, name: str, value: str) -> None:
    if name in ("_sheet", "_separator", "_header", "_encoding"):
        settings.forget(ctx, "predict", "using", *settings.BY_COLUMN)  # the columns will be others
    ctx.set(settings.key(ctx, name), value)
    if name == "_decimal" and not settings.has_text(ctx):
        editing.settle_commas(ctx)
    settings.forget(ctx, "_fitgood", *settings.GUESS)
    settings.forget_camera(ctx)
    _copy_to_link(ctx)


def _correct(ctx: Context, action: Op) -> None:
    """A control of the reading's panel sets its option."""
    name, value = _one_of(action, "name", settings.READING), action.text("value")
    if name == "kinds":
        pairs = {**kinds(ctx), action.text("column"): value} if action.text("column") else {}
        value = links.write_rows([pair for pair in pairs.items() if pair[1]])
    _change_reading(ctx, name, value)
    ctx.set("_fitreading", "1")


def _answer(ctx: Context, action: Op) -> None:
    """An answer to a question adds to the answers before it."""
    name, value = _one_of(action, "name", settings.READING), action.text("value")
    before = settings.get(ctx, name) if name in ("missing", *settings.BY_COLUMN) else None
    _change_reading(ctx, name, f"{before}{',' if name == 'missing' else ';'}{value}" if before else value)
    if "data" in ctx.state:
        ctx.set("_fitpasting", "")


def _choose(ctx: Context, action: Op) -> None:
    name, value = _one_of(action, "name", settings.MODEL), action.text("value")
    settings.forget(ctx, *settings.GUESS)
    settings.forget_camera(ctx)
    if name not in ("predict", "using"):
        return settings.put(ctx, name, value)
    found = source(ctx)
    before = model(ctx, found)
    if name == "predict":  # choosing a predictor swaps the two
        y, x = value, {before.y if own == value else own for own in before.x}
    else:
        column = {action.text("column")}
        y, x = before.y, set(before.x) | column if value == "1" else set(before.x) - column
    return choose_columns(ctx, y, [own for own in found.table.columns if own in x])


def _transfer_fault(_: Context, action: Op) -> None:
    raise InputError(f"fit.transfer.{_one_of(action, 'cause', _TRANSFER_FAULTS)}", limit=MAX_BYTES // MEGABYTE)


ACTIONS: dict[str, Action] = {
    "dataset": _dataset,
    "transfer-fault": _transfer_fault,
    "correct": _correct,
    "answer": _answer,
    "choose": _choose,
}
