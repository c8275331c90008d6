"""The actions that paste a table, correct its reading and choose its model."""

from contextlib import suppress
from typing import Any

from lstsq.core import InputError
from lstsq.inputs import data_links, links
from lstsq.views.engine import Action, Context, Key, Op, named
from lstsq.views.screens.fit_data import editing, keys, shelf
from lstsq.views.screens.fit_data.model import choose_columns, family, model, positional, suggested
from lstsq.views.screens.fit_data.source import kinds, source


def paste(ctx: Context, action: Op) -> None:
    """The text is kept until the first edit, so that its reading can be corrected."""
    if len(action.text("value")) > data_links.MAX_CHARACTERS:
        raise InputError("shell.malformed")  # the browser uploads what is longer
    mended = ctx[keys.OWN] if ctx[keys.PASTING] and keys.is_private(ctx) else ""
    keys.switch_to(ctx, {keys.PASTED.name: action.text("value")})
    ctx[keys.OWN] = mended
    _copy_to_link(ctx)
    shelf.claim(ctx)
    ctx[keys.PASTING] = keys.DATA not in ctx


def _copy_to_link(ctx: Context) -> None:
    """With what its notes say of it, since the link holds only names and rows."""
    if keys.PASTED in ctx:
        ctx.reset(keys.DATA)
        with suppress(InputError):  # the page shows the fault, and says that the table is not in the link
            found = source(ctx)
            if keys.PREDICT not in ctx and suggested(found) != positional(found):
                choose_columns(ctx, *suggested(found))
            if not data_links.open_doubt(found.table):
                ctx[keys.DATA] = data_links.write_cells(data_links.cells_of(found.table))
                ctx[keys.UNITS] = list(found.table.units.items())
                codes = [code for code in found.table.reading.missing or () if isinstance(code, str)]
                ctx[keys.MISSING] = links.write_rows([codes])


def _forget_views(ctx: Context) -> None:
    """Another fit has another column space, which the old camera might see edge on."""
    ctx.reset(*keys.MY_LINE, *keys.CAMERAS)


def _change_reading(ctx: Context, key: Key[Any], text: str) -> None:
    if key in (keys.SHEET, keys.SEPARATOR, keys.HEADER, keys.ENCODING):
        ctx.reset(keys.PREDICT, keys.USING, *keys.BY_COLUMN)  # the columns will be others
    ctx.enter(key, text)
    if key is keys.DECIMAL and not keys.has_text(ctx):
        editing.settle_commas(ctx)
    ctx.reset(keys.GOOD)
    _forget_views(ctx)
    _copy_to_link(ctx)


def _correct(ctx: Context, action: Op) -> None:
    """A control of the reading's panel sets its option."""
    key, text = named(keys.READING, action.text("name")), action.text("value")
    if key is keys.KINDS:
        pairs = {**kinds(ctx), action.text("column"): text} if action.text("column") else {}
        text = links.write_rows([pair for pair in pairs.items() if pair[1]])
    _change_reading(ctx, key, text)
    ctx[keys.CORRECTING] = True


def _answer(ctx: Context, action: Op) -> None:
    """An answer to a question adds to the answers before it."""
    key, text = named(keys.READING, action.text("name")), action.text("value")
    if (before := key.write(ctx[key])) and key in (keys.MISSING, *keys.BY_COLUMN):
        text = f"{before}{',' if key is keys.MISSING else ';'}{text}"
    _change_reading(ctx, key, text)
    if keys.DATA in ctx:
        ctx.reset(keys.PASTING)


def _choose(ctx: Context, action: Op) -> None:
    key, text = named(keys.MODEL.keys, action.text("name")), action.text("value")
    _forget_views(ctx)
    if key in (keys.DEGREE, keys.BASIS) and not text:
        ctx[keys.FAMILY] = family(ctx)  # which the text alone may have implied
    if key not in (keys.PREDICT, keys.USING):
        return ctx.enter(key, text)
    found = source(ctx)
    before = model(ctx, found)
    if key is keys.PREDICT:  # choosing a predictor swaps the two
        y, x = text, {before.y if own == text else own for own in before.x}
    else:
        column = {action.text("column")}
        y, x = before.y, set(before.x) | column if text == "1" else set(before.x) - column
    return choose_columns(ctx, y, [own for own in found.table.columns if own in x])


ACTIONS: dict[str, Action] = {"correct": _correct, "answer": _answer, "choose": _choose}
