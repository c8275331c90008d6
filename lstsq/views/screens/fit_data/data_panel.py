"""Where the table comes from, and its cells: as inputs if it is small, and otherwise as a preview."""

from lstsq.core import InputError
from lstsq.inputs import data_links, table_edits
from lstsq.inputs.tables import brief
from lstsq.inputs.tables.limits import MAX_BYTES
from lstsq.inputs.tables.table import distinct_names
from lstsq.topics.datasets import DATASETS
from lstsq.views.engine import Context, per_language, stamp
from lstsq.views.engine.keys import FILE
from lstsq.views.parts.controls import VERBATIM, button, history, icon_button, op, setting, size_stepper, uncached_op
from lstsq.views.parts.keeping import eraser
from lstsq.views.screens.fit_data import editing, keys, questions, reading, shelf
from lstsq.views.screens.fit_data.source import Loaded
from lstsq.views.typeset import Child, Html, el, group

# A paste of up to this many characters, as an address writes them, goes into the link. A longer one is uploaded.
LONGEST_PASTE = data_links.MAX_CHARACTERS // 2
_FILE_TYPES = ".csv,.tsv,.tab,.txt,.dat,.data,.prn,.xlsx,.xlsm,.xls,.ods,text/*"
_GLIMPSE = 4


@per_language(None)
def transfer(ctx: Context) -> Html:
    """It never changes, so the browser may show progress in it. It also tells the browser the limits."""
    stages = [
        el("span", ctx.say(f"fit.transfer.{stage}"), data_stage=stage) for stage in ("sending", "working", "saving")
    ]
    bar = el("progress", max=1, aria_label=ctx.text("fit.transfer.progress"))
    cancel = icon_button("close", ctx.text("fit.transfer.cancel"), None, data_upload="cancel")
    limits = {"data_largest_file": MAX_BYTES, "data_longest_paste": LONGEST_PASTE}
    status = el("div.transfer", el("span", stages, role="status"), bar, cancel, **limits)
    return group(status, el("p.drop", ctx.say("fit.transfer.drop")))


@per_language(None)
def _built_in(ctx: Context, chosen: str) -> Html:
    names = {name: ctx.text(f"datasets.{name}.name") for name in DATASETS}
    return group([el("option", text, value=name, selected=name == chosen) for name, text in names.items()])


def _options(ctx: Context, dataset: str) -> list[Child]:
    kept, current = shelf.tables(ctx), shelf.place(ctx.state)
    options: list[Child] = [_built_in(ctx, dataset)]
    if kept:
        own = [
            el("option", shelf.title(ctx.language, table), value=name, selected=name == current)
            for name, table in reversed(kept.items())
        ]
        options.insert(0, el("optgroup", own, label=ctx.text("share.kept")))
    if not dataset and current not in kept:
        title = shelf.title(ctx.language, ctx.state) if FILE in ctx else ctx.text("fit.data.own")
        options.insert(0, el("option", title, value="", selected=True, disabled=True))
    return options


@per_language(None)
def _ways(ctx: Context, pasting: bool) -> Html:
    file = el("input.unseen", type="file", accept=_FILE_TYPES, data_upload="file")
    paste = button(ctx.say("fit.data.paste"), setting(keys.PASTING, int(not pasting)), aria_expanded=pasting)
    return el("div.ways", el("label.button", file, ctx.say("fit.data.upload")), paste)


def _paste_box(ctx: Context) -> Html:
    """It holds the text that was pasted, so that it can be mended."""
    hint, text = ctx.text("fit.data.paste_here"), ctx[keys.PASTED]
    marks = {"data_upload": "text", "data_key": stamp(text)}
    # A browser drops a line feed that opens the element, which would shift the numbers of the lines.
    area = el("textarea", "\n" + text, rows=4, wrap="off", placeholder=hint, aria_label=hint, **marks)
    return el("div.paste", area, button(ctx.say("fit.data.use"), None, "primary", data_upload="use"))


def _dataset(ctx: Context) -> str:
    """The name of the built-in set in use, while it is unchanged."""
    return "" if keys.has_text(ctx) or keys.DATA in ctx else ctx[keys.DATASET]


def chooser(ctx: Context) -> Html:
    choice = el("select", _options(ctx, _dataset(ctx)), data_op=op("dataset"), aria_label=ctx.text("fit.data.choose"))
    box = _paste_box(ctx) if ctx[keys.PASTING] else None
    return el("section.chooser", el("div.field", choice), _ways(ctx, ctx[keys.PASTING]), box)


def forget_button(label: Child, table: str, style: str = "", **attributes: str) -> Html:
    return button(label, uncached_op("forget-table", table=table), style, **attributes)


def kept_panel(ctx: Context) -> Html:
    """Every table that the browser keeps, with the ways to remove one or all."""
    entries = []
    for name, table in reversed(shelf.tables(ctx).items()):
        title = shelf.title(ctx.language, table)
        remove = forget_button(
            ctx.say("fit.data.remove_file"), name, "quiet", aria_label=ctx.text("fit.kept.remove", name=title)
        )
        entries.append(el("li", el("span", title), remove))
    if not entries:
        return group()
    note = el("p.note", ctx.say("fit.kept.note", files=shelf.MOST_FILES, typed=shelf.MOST_TYPED))
    return el("details.kept", el("summary", ctx.say("share.kept")), el("ul", entries), note, eraser(ctx, "tables"))


@per_language(None)
def _tools(ctx: Context, fewest_rows: bool, fewest_columns: bool) -> Html:
    rows = size_stepper(ctx, "rows", op("data-remove-row"), op("data-add-row"), fewest_rows)
    columns = size_stepper(ctx, "columns", op("data-remove-column"), op("data-add-column"), fewest_columns)
    return el("div.grid-tools", rows, columns, el("div", history(ctx)))


@per_language(None)
def _remover(ctx: Context, row: int) -> Html:
    operation = op("data-remove-row", handle=f"row-{row}")
    return el("td", icon_button("close", ctx.text("fit.data.remove", number=row), operation))


def _editor(ctx: Context, cells: editing.Cells, found: Loaded | None, y: str) -> Html:
    names = distinct_names(cells[0])
    lines = found.table.lines.tolist() if found else []
    lines = lines if len(lines) == len(cells) - 1 else list(range(1, len(cells)))
    faults = {(fault.values["line"], fault.values["column"]): fault for fault in (found.faults if found else ())}

    def cell(i: int, j: int) -> Html:
        fault = faults.get((lines[i - 1], brief(names[j]))) if i else None
        label = ctx.text("fit.data.cell", name=names[j], row=i) if i else ctx.text("fit.data.name", column=j + 1)
        return el(
            "input.b" if names[j] == y else "input",
            value=table_edits.shown(cells[i][j]),
            aria_label=label,
            data_row=i,
            data_column=j,
            aria_invalid=bool(fault),
            title=questions.sentence(ctx, fault) if fault else None,
            **VERBATIM,
        )

    columns = range(len(names))
    widths = [min(max(len(row[j]) for row in cells), 12) * 0.5 + 1 for j in columns]
    units = {name: el("small.unit", brief(unit)) for name, unit in found.table.units.items() if unit} if found else {}
    heads = [el("td", cell(0, j), units.get(names[j]), style=f"min-width:{widths[j]}em") for j in columns]
    head, rows = el("tr", el("td"), heads, el("td")), []
    for i, line in enumerate(lines, 1):
        row = el("th", str(line), scope="row"), [el("td", cell(i, j)) for j in columns], _remover(ctx, i)
        rows.append(el("tr", row, data_link=f"row-{i}", data_lights=f"row-{i}"))
    table = el("table.sheet", el("thead", head), el("tbody", rows), data_grid=op("data-cell"))
    return group(_tools(ctx, len(cells) <= 2, len(names) == 1), el("div.scroller", table, data_follow=True))


def table_panel(ctx: Context, found: Loaded | None, y: str, fault: InputError | None) -> Html:
    """Whatever an edit may add or remove stands below the cells, so that the buttons above them stay put."""
    cells = editing.editable(ctx)
    body: list[Child] = [_editor(ctx, cells, found, y) if cells else el("div.grid-tools", el("div", history(ctx)))]
    if found and not cells:
        body += [el("p", reading.size(ctx, found.table)), reading.preview(ctx, found, _GLIMPSE, controls=False)]
    if name := _dataset(ctx):
        credit = el("small", ctx.say(f"datasets.{name}.credit"))
        body.append(el("p.note", ctx.say(f"datasets.{name}.note"), " ", credit))
    elif ctx.upload:
        body.append(el("p.note", ctx.say("fit.data.private")))
    elif keys.is_private(ctx):
        body.append(el("p.note", ctx.say("fit.data.not_in_link")))
        if found and not fault and (doubt := data_links.open_doubt(found.table)):
            body.append(questions.question(ctx, doubt, "note"))
    tools = []
    if reading.is_worth_offering(ctx, found, fault):
        is_open = ctx[keys.CORRECTING]
        toggle = setting(keys.CORRECTING, "" if is_open else "1")
        tools.append(button(ctx.say("fit.reading.open"), toggle, aria_expanded=is_open))
    if ctx.upload:
        tools.append(forget_button(ctx.say("fit.data.remove_file"), ctx[FILE]))
    return el("section.table", body, el("div.ways", tools) if tools else None, aria_label=ctx.text("fit.data.title"))
