"""A preview of what was read, with the controls that correct the reading."""

from collections.abc import Mapping
from contextlib import suppress

from lstsq.core.errors import InputError
from lstsq.inputs.tables import DateColumn, Lines, Table
from lstsq.inputs.tables.columns import brief
from lstsq.inputs.tables.decoding import decode
from lstsq.inputs.tables.reading import CHOICES, KINDS, NO_HEADER
from lstsq.views.context import Context
from lstsq.views.controls import icon_button, op, setting
from lstsq.views.fit_data import settings, source
from lstsq.views.fit_data.source import Source
from lstsq.views.markup import Child, Html, el, group

_ROWS = 6
_MOST_COLUMNS = 100
_LINES_LISTED = 8
_RAW_BYTES = 8000
_RAW_LINES = 10
_FAULTS_LISTED = 3
# Each option of a `Reading`, and its key in the state.
_OPTIONS = {
    "sheet": "_sheet",
    "separator": "_separator",
    "header": "_header",
    "decimal": "_decimal",
    "date_order": "dateorder",
    "encoding": "_encoding",
}


def _has_text(ctx: Context) -> bool:
    return bool(ctx.upload) or "_pasted" in ctx.state


def is_worth_offering(ctx: Context, found: Source | None, fault: InputError | None) -> bool:
    """Cells in the link can only be misread in their kinds and dates."""
    others = found and any(column.kind != "number" for column in found.columns.values())
    return bool(_has_text(ctx) or others or settings.get(ctx, "kinds") or (fault and "option" in fault.values))


def size(ctx: Context, table: Table) -> Html:
    return ctx.say("fit.reading.size", rows=f"{table.rows:,}", columns=f"{len(table.columns):,}")


def lines_note(ctx: Context, lines: Lines) -> Html:
    """Why some lines were set aside, how many, and which."""
    numbers = ", ".join(map(str, lines.lines[:_LINES_LISTED].tolist())) + ", …" * (lines.count > _LINES_LISTED)
    reason = ctx.text(lines.reason, column=brief(lines.column or ""))
    key = "fit.reading.line" if lines.count == 1 else "fit.reading.lines"
    return el("li", ctx.say(key, reason=reason, count=f"{lines.count:,}", lines=numbers))


def _select(operation: str, automatic: str, options: Mapping[str, str], chosen: str, **more: str | None) -> Html:
    entries = {"": automatic, **options} | ({chosen: brief(chosen)} if chosen and chosen not in options else {})
    choices = [el("option", text, value=value, selected=value == chosen) for value, text in entries.items()]
    return el("select", choices, data_op=operation, **more)


def preview(ctx: Context, found: Source, rows: int, *, controls: bool) -> Html:
    """Under each name, the kind that the column was read as."""
    table, chosen = found.table, source.kinds(ctx)
    kinds: dict[str, str] = {kind: ctx.text(f"fit.kinds.{kind}") for kind in KINDS}
    heads = [el("th", ctx.text("fit.plot.line"), scope="col")]
    for name in table.columns[: None if controls else _MOST_COLUMNS]:
        kind: Child = el("small", kinds[found.columns[name].kind])
        if controls:
            automatic = ctx.text("fit.reading.automatic") if name in chosen else kinds[found.columns[name].kind] + " *"
            operation, label = op("correct", name="kinds", column=name), ctx.text("fit.reading.kind", column=name)
            kind = _select(operation, automatic, kinds, chosen.get(name, ""), aria_label=label)
        heads.append(el("th", el("span", brief(name)), kind, scope="col"))
    body = [
        el("tr", el("th", str(line), scope="row"), [el("td", brief(cell)) for cell in row[: len(heads) - 1]])
        for line, row in zip(table.lines[:rows].tolist(), table.preview(rows), strict=True)
    ]
    label = ctx.text("fit.reading.preview" if controls else "fit.reading.glimpse")
    shown = el("table.preview", el("thead", el("tr", heads)), el("tbody", body))
    return el("div.scroller", shown, tabindex=0, role="group", aria_label=label)


def _raw(ctx: Context) -> Html | None:
    """The first lines of a text that could not be read as a table."""
    text = ctx.state.get("_pasted", "")
    if ctx.upload:
        start = ctx.upload.data[:_RAW_BYTES]
        text = ""
        for cut in range(4):  # the cut may fall within a character
            with suppress(InputError, LookupError):
                text = text or bytes(decode(start[: len(start) - cut], None)[0]).decode()
    lines = [f"{number:>2}  {line[:200]}" for number, line in enumerate(text.splitlines()[:_RAW_LINES], 1)]
    return el("pre.scroller", "\n".join(lines), tabindex=0) if lines and "\0" not in text else None


def _choices(ctx: Context, option: str, table: Table | None) -> dict[str, str]:
    if option == "sheet":
        return {name: brief(name) for name in table.sheets} if table else {}
    if option == "header":
        last = max(30, (table.reading.header or 0) + 10 if table else 0)
        lines = {str(line): ctx.text("fit.reading.on_line", line=line) for line in range(1, last + 1)}
        return {str(NO_HEADER): ctx.text("fit.reading.no_header"), **lines}
    if option == "encoding":
        return {name: name.upper() for name in CHOICES[option]}
    names = {".": "point", ",": "decimal_comma"}
    return {name: ctx.text(f"fit.choices.{names.get(name, name)}") for name in CHOICES[option]}


def _controls(ctx: Context, found: Source | None, fault: InputError | None) -> list[Html]:
    table, fields = found.table if found else None, []
    is_workbook = bool(ctx.upload and ctx.upload.data.startswith(b"PK"))
    dates = [column for column in found.columns.values() if isinstance(column, DateColumn)] if found else []
    applies = {
        "sheet": is_workbook,
        "separator": _has_text(ctx) and not is_workbook,
        "header": _has_text(ctx),
        "decimal": _has_text(ctx),
        "date_order": bool(dates),
        "encoding": bool(ctx.upload) and not is_workbook,
    }
    for option, name in _OPTIONS.items():
        chosen, at_fault = settings.get(ctx, name) or "", bool(fault and fault.values.get("option") == option)
        if applies[option] or chosen or at_fault:
            choices = _choices(ctx, option, table)
            used = choices.get(str(getattr(table.reading, option))) if table and not chosen else None
            automatic = f"{used} *" if used else ctx.text("fit.reading.automatic")
            field = _select(
                op("correct", name=name), automatic, choices, chosen, aria_invalid="true" if at_fault else None
            )
            fields.append(el("label.field", el("span", ctx.say(f"fit.reading.{option}")), field, data_key=option))
    return fields


def panel(ctx: Context, found: Source | None, fault: InputError | None, *, forced: bool) -> Html:
    """`forced` keeps it open, where there is no fit to show instead."""
    if not (forced or ctx.flag("_fitreading")):
        return group()
    close = None if forced else icon_button("close", ctx.text("shell.close"), setting("_fitreading", ""))
    body: list[Child] = [_raw(ctx)]
    if found:
        said = fault.text(ctx.language) if fault else ""
        others = [text for own in found.faults if (text := own.text(ctx.language)) != said][:_FAULTS_LISTED]
        skipped = [lines_note(ctx, lines) for lines in found.table.skipped]
        body = [
            preview(ctx, found, _ROWS, controls=True),
            el("p.note", size(ctx, found.table), " ", ctx.say("fit.reading.starred")),
            el("div.note", el("h3", ctx.say("fit.reading.skipped")), el("ul", skipped)) if skipped else None,
            [el("p.warning", text) for text in others],
        ]
    # A kind that names a column which is not there would otherwise have no control that takes it back.
    reset = not found and settings.get(ctx, "kinds") and op("correct", name="kinds", column="", value="")
    undo = el("button", ctx.say("fit.reading.forget_kinds"), type="button", data_op=reset) if reset else None
    title = el("div.title", el("h2", ctx.say("fit.reading.title")), close)
    return el("section.reading.card", title, el("div.row", _controls(ctx, found, fault), undo), body)
