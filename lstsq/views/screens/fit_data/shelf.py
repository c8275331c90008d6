"""The visitor's own tables, which the browser keeps, each with its reading and model.

`TABLES` is a stored format. It has a record of `keys.TABLE` for each table, under the id of its file or the number of
a typed one, with the one last used at the end. That one also has the field `open`, unless it has been left since.
"""

import json
from contextlib import suppress

from lstsq.core import InputError, message
from lstsq.inputs import data_links
from lstsq.inputs.tables import brief
from lstsq.inputs.tables.limits import MAX_BYTES, MEGABYTE
from lstsq.topics.datasets import DATASETS
from lstsq.views.engine import Action, Context, Op, State, Texts, pick, stamp
from lstsq.views.engine.context import FileWanted
from lstsq.views.engine.keys import FILE, HANDED_FIT, MATRIX, TABLES
from lstsq.views.screens.fit_data import keys
from lstsq.views.screens.fit_data.source import source
from lstsq.views.screens.fit_data.study import recipe_stamp

MOST_FILES = MOST_TYPED = 10
TYPED_CHARACTERS = 3 * data_links.MAX_CHARACTERS  # in all, because the cells of typed tables travel with every frame

_OPEN = "open"
_LONGEST_NAME = 200
_TRANSFER_FAULTS = ("failed", "large", "busy", "unkept", "lost")


def place(table: Texts) -> str:
    """Its name on the shelf, if it is of a kind that is kept."""
    return FILE.read(table) or keys.OWN.read(table)


def title(language: str, table: Texts) -> str:
    if FILE.name in table:
        return brief(keys.FILE_NAME.read(table)) or message(language, "fit.data.pasted")
    names = ", ".join(data_links.read_names(table.get(keys.DATA.name, "").partition(";")[0]))
    names = names or keys.PASTED.read(table).strip().partition("\n")[0]
    return message(language, "fit.kept.typed", names=brief(names, 30))


def tables(ctx: Context) -> dict[str, State]:
    return {name: table for name, table in ctx[TABLES].items() if name and name == place(table)}


def _cells(table: Texts) -> str:
    return table.get(keys.DATA.name) or keys.PASTED.read(table)


def claim(ctx: Context) -> None:
    """The table in use has become the visitor's own. If it is on the shelf already, it keeps its place."""
    if keys.OWN not in ctx:
        typed = {name: table for name, table in tables(ctx).items() if name.isdecimal() and len(name) < 9}
        same = (name for name, table in typed.items() if keys.DATA in ctx and keys.DATA.read(table) == ctx[keys.DATA])
        ctx[keys.OWN] = next(same, str(max(map(int, typed), default=0) + 1))
        ctx[keys.BASED_ON] = stamp(_cells(ctx.state))
    ctx.reset(keys.SAMPLE)


def _record(ctx: Context) -> State:
    """A paste that has become cells is kept as those alone."""
    spare = [keys.PASTED, *(key for key in keys.LAYOUT if key is not keys.DECIMAL)] if keys.DATA in ctx else []
    return pick([key for key in keys.TABLE if key not in spare], ctx.state)


def _fault(ctx: Context) -> InputError | None:
    try:
        source(ctx)
    except InputError as error:
        return error
    return None


def _shelve(ctx: Context) -> None:
    """Take note of the table in use. A text that cannot be read pushes no table off the shelf."""
    if keys.is_private(ctx) and _fault(ctx):
        return
    ctx.reset(keys.BEFORE)
    kept, cells = {name: pick(keys.TABLE, table) for name, table in tables(ctx).items()}, stamp(_cells(ctx.state))
    if ctx[keys.OWN] in kept and stamp(_cells(kept[ctx[keys.OWN]])) not in (cells, ctx[keys.BASED_ON]):
        ctx.reset(keys.OWN)  # another tab or history entry has changed those cells since, so both versions stay
        claim(ctx)
    if name := place(ctx.state):
        kept.pop(name, None)
        kept[name], ctx[keys.BASED_ON] = _record(ctx) | {_OPEN: "1"}, cells
        alike = [other for other, table in kept.items() if (FILE.name in table) == (FILE in ctx)]
        kind, most = ("files", MOST_FILES) if FILE in ctx else ("typed", MOST_TYPED)
        while alike[most:] or (alike[1:] and sum(len(_cells(kept[other])) for other in alike) > TYPED_CHARACTERS):
            oldest = kept.pop(alike.pop(0))
            ctx.report(InputError(f"fit.kept.full_{kind}", most=most, name=title(ctx.language, oldest)))
    ctx[TABLES] = kept


def _resume(ctx: Context) -> None:
    """Where no link says otherwise, the page opens on the table last in use."""
    if any(key in ctx for owner in keys.OWNERS for key in owner if key.linked or key in keys.TABLE):
        return
    for table in tables(ctx).values():
        if _OPEN in table:
            keys.switch_to(ctx, table)
            ctx[keys.BASED_ON] = stamp(_cells(table))
            if MATRIX in ctx:  # passing through this page is no reason to replace it
                ctx[HANDED_FIT] = recipe_stamp(ctx)


def _stamp(ctx: Context) -> str:
    return stamp(json.dumps(pick(keys.TABLE, ctx.state)))


def settle(ctx: Context) -> None:
    """The shelf changes only when this tab's table does, or two tabs would overwrite each other for ever."""
    is_new = keys.SHELVED not in ctx
    if is_new:
        _resume(ctx)
    elif ctx.dragging:
        return
    with suppress(FileWanted):  # it is noted once it has come
        if not is_new and _stamp(ctx) != ctx[keys.SHELVED]:
            _shelve(ctx)
        ctx[keys.SHELVED] = _stamp(ctx)


def _choose(ctx: Context, action: Op) -> None:
    name, kept = action.text("value"), tables(ctx)
    if name not in kept and name not in DATASETS:
        raise InputError("fit.kept.gone")
    keys.switch_to(ctx, {keys.DATASET.name: name} if name in DATASETS else kept[name])


def _forget(ctx: Context, name: str) -> None:
    """The default takes the place of a table in use: an older table of the visitor's might be mistaken for it."""
    ctx[TABLES] = {other: table for other, table in tables(ctx).items() if other != name}
    if name and name == place(ctx.state):
        before = ctx[keys.BEFORE]
        keys.switch_to(ctx, before or {})


def _file(ctx: Context, action: Op) -> None:
    """A file that no correction could make readable is refused. Any other is shown, with a way back."""
    working, file, name = dict(ctx.state), action.text("file"), action.text("name")[:_LONGEST_NAME]
    before = ctx[keys.BEFORE]
    keys.switch_to(ctx, tables(ctx).get(file, {}) | {FILE.name: file, keys.FILE_NAME.name: name})
    ctx[keys.BEFORE] = pick(keys.TABLE, working) if before is None else before
    with suppress(FileWanted):
        if not (fault := _fault(ctx)):
            ctx.reset(keys.BEFORE)
        elif "option" not in fault.values:
            name = title(ctx.language, ctx.state)
            ctx.replace(working)
            raise InputError("fit.transfer.unreadable", name=name, why=fault.text(ctx.language))


def _file_lost(ctx: Context, _: Op) -> None:
    if FILE in ctx:
        ctx.report(InputError("fit.transfer.gone", name=title(ctx.language, ctx.state)))
        _forget(ctx, ctx[FILE])


def _transfer_fault(ctx: Context, action: Op) -> None:
    cause = action.text("cause")
    if cause not in _TRANSFER_FAULTS:
        raise InputError("shell.malformed")
    if cause == "lost" and FILE in ctx:
        keys.switch_to(ctx, {})  # the file stays on the shelf
    ctx.report(InputError(f"fit.transfer.{cause}", limit=MAX_BYTES // MEGABYTE))


ACTIONS: dict[str, Action] = {
    "dataset": _choose,
    "forget-table": lambda ctx, action: _forget(ctx, action.text("table")),
    "file": _file,
    "file-lost": _file_lost,
    "transfer-fault": _transfer_fault,
}
