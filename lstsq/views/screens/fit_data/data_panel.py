"""Where the table comes from, and its cells: as inputs if it is small, and otherwise as a preview."""

import zlib
from functools import cache

from lstsq.core.errors import InputError
from lstsq.core.messages import message
from lstsq.inputs import data_links, table_edits
from lstsq.inputs.tables import brief
from lstsq.inputs.tables.limits import MAX_BYTES
from lstsq.inputs.tables.table import distinct_names
from lstsq.topics.datasets import DATASETS
from lstsq.views.engine.context import Context
from lstsq.views.parts.controls import button, icon, icon_button, op, setting
from lstsq.views.screens.fit_data import editing, questions, reading, settings
from lstsq.views.screens.fit_data.source import Source
from lstsq.views.typeset.markup import Child, Html, el, group

# A paste of up to this many characters, as an address writes them, goes into the link. A longer one is uploaded.
LONGEST_PASTE = data_links.MAX_CHARACTERS // 2
_FILE_TYPES = ".csv,.tsv,.tab,.txt,.dat,.data,.prn,.xlsx,.xlsm,.xls,.ods,text/*"
_GLIMPSE = 4


@cache
def transfer(language: str) -> Html:
    """It never changes, so the browser may show progress in it. It also tells the browser the limits."""
    ctx = Context("", {"lang": language})
    stages = [
        el("span", ctx.say(f"fit.transfer.{stage}"), data_stage=stage) for stage in ("sending", "working", "saving")
    ]
    bar = el("progress", max=1, aria_label=ctx.text("fit.transfer.progress"))
    cancel = icon_button("close", ctx.text("fit.transfer.cancel"), None, data_upload="cancel")
    limits = {"data_largest_file": MAX_BYTES, "data_longest_paste": LONGEST_PASTE}
    status = el("div.transfer", el("span", stages, role="status"), bar, cancel, **limits)
    return group(status, el("p.drop", ctx.say("fit.transfer.drop")))


def chooser(ctx: Context) -> Html:
    pasting = ctx.flag("_fitpasting")
    if ctx.upload:  # not cached, as the file's name is the visitor's own
        return _markup(ctx.language, "", brief(ctx.upload.name) or ctx.text("fit.data.pasted"), pasting)
    if "_pasted" in ctx.state:  # the text is there to be mended
        return _markup(ctx.language, "", ctx.text("fit.data.own"), pasting, ctx.state["_pasted"])
    if "data" in ctx.state:
        return _chooser(ctx.language, "", ctx.text("fit.data.own"), pasting)
    return _chooser(ctx.language, settings.dataset(ctx), None, pasting)


def _markup(language: str, name: str, own: str | None, pasting: bool, text: str = "") -> Html:
    ctx = Context("", {"lang": language})
    options = [el("option", own, value="", selected=True, disabled=True)] if own else []
    options += [el("option", ctx.text(f"datasets.{key}.name"), value=key, selected=key == name) for key in DATASETS]
    choice = el("select", options, data_op=op("dataset"), data_upload="end", aria_label=ctx.text("fit.data.choose"))
    file = el("input.unseen", type="file", accept=_FILE_TYPES, data_upload="file")
    ways = [
        el("label.button", file, ctx.say("fit.data.upload")),
        button(
            ctx.say("fit.data.paste"),
            setting("_fitpasting", "" if pasting else "1"),
            aria_expanded=str(pasting).lower(),
        ),
    ]
    box: Child = None
    if pasting:
        hint = ctx.text("fit.data.paste_here")
        marks = {"data_upload": "text", "data_key": str(zlib.crc32(text.encode()))}
        # A browser drops a line feed that opens the element, which would shift the numbers of the lines.
        area = el("textarea", "\n" + text, rows=4, wrap="off", placeholder=hint, aria_label=hint, **marks)
        box = el("div.paste", area, button(ctx.say("fit.data.use"), None, "primary", data_upload="use"))
    note = name and el("p.note", ctx.say(f"datasets.{name}.note"), " ", el("small", ctx.say(f"datasets.{name}.credit")))
    return el("section.chooser", el("div.field", choice), el("div.ways", ways), box, note)


_chooser = cache(_markup)


def _history(language: str) -> Html:
    return el(
        "div", [icon_button(name, message(language, f"grid.{name}"), None, data_do=name) for name in ("undo", "redo")]
    )


@cache
def _tools(language: str, fewest_rows: bool, fewest_columns: bool) -> Html:
    def stepper(what: str, at_least: bool) -> Html:
        fewer = icon_button(
            "minus", message(language, f"grid.fewer_{what}s"), op(f"data-remove-{what}"), disabled=at_least
        )
        more = icon_button("plus", message(language, f"grid.more_{what}s"), op(f"data-add-{what}"))
        return el("div.stepper", fewer, el("span", message(language, f"grid.{what}s")), more)

    return el("div.grid-tools", stepper("row", fewest_rows), stepper("column", fewest_columns), _history(language))


@cache
def _remover(language: str, row: int) -> Html:
    label, operation = message(language, "fit.data.remove", number=row), op("data-remove-row", handle=f"row-{row}")
    return el("td", button(icon("close"), operation, "quiet.round", aria_label=label, title=label))


def _editor(ctx: Context, cells: editing.Cells, found: Source | None, y: str) -> Html:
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
            aria_invalid="true" if fault else None,
            title=questions.sentence(ctx, fault) if fault else None,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
        )

    columns = range(len(names))
    widths = [min(max(len(row[j]) for row in cells), 12) * 0.5 + 1 for j in columns]
    units = [
        el("small.unit", brief(unit)) if (unit := found and found.table.units.get(name)) else None for name in names
    ]
    head = el(
        "tr", el("td"), [el("td", cell(0, j), units[j], style=f"min-width:{widths[j]}em") for j in columns], el("td")
    )
    rows = [
        el(
            "tr",
            el("th", str(line), scope="row"),
            [el("td", cell(i, j)) for j in columns],
            _remover(ctx.language, i),
            data_link=f"row-{i}",
            data_lights=f"row-{i}",
        )
        for i, line in enumerate(lines, 1)
    ]
    table = el("table.sheet", el("thead", head), el("tbody", rows), data_grid=op("data-cell"))
    return group(el("div.scroller", table, data_follow=True), _tools(ctx.language, len(cells) <= 2, len(names) == 1))


def table_panel(ctx: Context, found: Source | None, y: str, fault: InputError | None) -> Html:
    cells = editing.editable(ctx)
    body: list[Child] = [_editor(ctx, cells, found, y)] if cells else []
    if found and not cells:
        body += [el("p", reading.size(ctx, found.table)), reading.preview(ctx, found, _GLIMPSE, controls=False)]
    if ctx.upload:
        body.append(el("p.note", ctx.say("fit.data.private")))
    elif "_pasted" in ctx.state and "data" not in ctx.state:
        body.append(el("p.note", ctx.say("fit.data.not_in_link")))
        if found and not fault and (doubt := data_links.open_doubt(found.table)):
            body.append(questions.question(ctx, doubt, "note"))
    tools = []
    if reading.is_worth_offering(ctx, found, fault):
        is_open = ctx.flag("_fitreading")
        toggle = setting("_fitreading", "" if is_open else "1")
        tools.append(button(ctx.say("fit.reading.open"), toggle, aria_expanded=str(is_open).lower()))
    if ctx.upload:
        tools.append(button(ctx.say("fit.data.remove_file"), None, data_upload="remove"))
    elif not cells:
        tools.append(_history(ctx.language))
    return el("section.table", body, el("div.ways", tools) if tools else None, aria_label=ctx.text("fit.data.title"))
