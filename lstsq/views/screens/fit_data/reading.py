"""A preview of what was read, with the controls that correct the reading."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lstsq.core import InputError
from lstsq.inputs.tables import DateColumn, Lines, Table, brief
from lstsq.inputs.tables.dates import USUAL_CENTURY
from lstsq.inputs.tables.decoding import DETECTED, decode
from lstsq.inputs.tables.reading import CHOICES, KINDS, NO_HEADER
from lstsq.inputs.tables.workbook import is_workbook
from lstsq.views.engine import Context, Key
from lstsq.views.parts.controls import button, icon_button, labelled, op, scroller, select, setting
from lstsq.views.screens.fit_data import keys, questions, source
from lstsq.views.screens.fit_data.source import Loaded
from lstsq.views.screens.fit_data.window import titled
from lstsq.views.typeset import Child, Html, el, group

_ROWS = 6
_MOST_COLUMNS = 100
_LINES_LISTED = 8
_RAW_BYTES = 8000
_RAW_LINES = 10
_FAULTS_LISTED = 3
_OTHER_ENCODINGS = ("cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gb18030", "big5", "mac-roman")


def is_worth_offering(ctx: Context, found: Loaded | None, fault: InputError | None) -> bool:
    """Cells in the link of plain numbers cannot be misread."""
    others = found and any(column.kind != "number" for column in found.columns.values())
    corrected = any(ctx[key] for key in keys.READING)
    return bool(keys.has_text(ctx) or others or corrected or (fault and "option" in fault.values))


def size(ctx: Context, table: Table) -> Html:
    return ctx.say("fit.reading.size", rows=f"{table.rows:,}", columns=f"{len(table.columns):,}")


def lines_note(ctx: Context, lines: Lines) -> Html:
    """Why some lines were set aside, how many, and which."""
    numbers = ", ".join(map(str, lines.lines[:_LINES_LISTED].tolist())) + ", …" * (lines.count > _LINES_LISTED)
    reason = ctx.text(lines.reason, column=brief(lines.column or ""))
    key = "fit.reading.line" if lines.count == 1 else "fit.reading.lines"
    return el("li", ctx.say(key, reason=reason, count=f"{lines.count:,}", lines=numbers))


def _correct(key: Key[Any], **fields: str) -> str:
    return op("correct", name=key.name, **fields)


def _select(operation: str, automatic: str, options: Mapping[str, str], chosen: str, **more: str | bool) -> Html:
    entries = {"": automatic, **options} | ({chosen: brief(chosen)} if chosen and chosen not in options else {})
    return select(operation, entries, chosen, **more)


def preview(ctx: Context, found: Loaded, rows: int, *, controls: bool) -> Html:
    """Under each name, the kind that the column was read as."""
    table, chosen = found.table, source.kinds(ctx)
    kinds: dict[str, str] = {kind: ctx.text(f"fit.kinds.{kind}") for kind in KINDS}
    heads = [el("th", ctx.text("fit.plot.line"), scope="col")]
    for name in table.columns[: None if controls else _MOST_COLUMNS]:
        kind: Child = el("small", kinds[found.columns[name].kind])
        if controls:
            automatic = ctx.text("fit.reading.automatic") if name in chosen else kinds[found.columns[name].kind] + " *"
            operation, label = _correct(keys.KINDS, column=name), ctx.text("fit.reading.kind", column=name)
            kind = _select(operation, automatic, kinds, chosen.get(name, ""), aria_label=label)
        heads.append(el("th", el("span", titled(name, table.units.get(name, ""))), kind, scope="col"))
    body = [
        el("tr", el("th", str(line), scope="row"), [el("td", brief(cell)) for cell in row[: len(heads) - 1]])
        for line, row in zip(table.lines[:rows].tolist(), table.preview(rows), strict=True)
    ]
    shown = el("table.preview", el("thead", el("tr", heads)), el("tbody", body))
    return scroller(shown, ctx.text("fit.reading.preview" if controls else "fit.reading.glimpse"))


def _raw(ctx: Context) -> Html | None:
    """The first lines of a text that could not be read as a table."""
    text = ctx[keys.PASTED]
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
        return {name: name.upper() for name in (*DETECTED, *_OTHER_ENCODINGS)}
    if option == "century":
        return {str(year): f"{year}–{year + 99}" for year in (1900, 1930, 1950, USUAL_CENTURY, 2000)}
    if option in ("totals", "fill"):
        return {value: ctx.text(f"fit.choices.{option}_{value}") for value in "10"}
    names = {".": "point", ",": "decimal_comma", "h:m": "hours", "m:s": "minutes"}
    return {name: ctx.text(f"fit.choices.{names.get(name, name)}") for name in CHOICES[option]}


def _controls(ctx: Context, found: Loaded | None, fault: InputError | None) -> list[Html]:
    table, fields = found.table if found else None, []
    in_workbook, has_text = bool(ctx.upload and is_workbook(ctx.upload.data)), keys.has_text(ctx)
    dates = [column for column in found.columns.values() if isinstance(column, DateColumn)] if found else []
    applies = {
        "sheet": in_workbook,
        "separator": has_text and not in_workbook,
        "header": has_text,
        "decimal": has_text,
        "date_order": any(column.order for column in dates),
        "century": False,
        "clock": any(column.clock for column in dates),
        "totals": bool(table and any(lines.reason.endswith("total") for lines in table.skipped)),
        "fill": False,
        "encoding": bool(ctx.upload) and not in_workbook,
    }
    for option, is_useful in applies.items():
        key = keys.OPTIONS[option]
        chosen, at_fault = ctx[key], bool(fault and fault.values.get("option") == option)
        if is_useful or chosen or at_fault:
            choices = _choices(ctx, option, table)
            used = choices.get(str(getattr(table.reading, option))) if table and not chosen else None
            automatic = f"{used} *" if used else ctx.text("fit.reading.automatic")
            field = _select(_correct(key), automatic, choices, chosen, aria_invalid=at_fault)
            fields.append(labelled(ctx.say(f"fit.reading.{option}"), field, data_key=option))
    return [*fields, _codes(ctx, table)]


def _codes(ctx: Context, table: Table | None) -> Html:
    declared = ", ".join(code for code in (table and table.reading.missing) or () if isinstance(code, str))
    given, hint = ctx[keys.MISSING], f"{declared} *" if declared else ""
    field = el("input", type="text", value=given, placeholder=hint, size=10, data_op=_correct(keys.MISSING))
    return labelled(ctx.say("fit.reading.missing"), field, data_key="missing")


def _take_back(key: keys.Pairs, label: Child) -> Html:
    return button(label, _correct(key, column="", value=""))


def reading_panel(ctx: Context, found: Loaded | None, fault: InputError | None, *, forced: bool) -> Html:
    """`forced` keeps it open, where there is no fit to show instead."""
    if not (forced or ctx[keys.CORRECTING]):
        return group()
    close = None if forced else icon_button("close", ctx.text("shell.close"), setting(keys.CORRECTING, ""))
    body: list[Child] = [_raw(ctx)]
    if found:
        others = [own for own in found.faults if not fault or own.values != fault.values][:_FAULTS_LISTED]
        skipped = [lines_note(ctx, lines) for lines in found.table.skipped]
        body = [
            preview(ctx, found, _ROWS, controls=True),
            el("p.note", size(ctx, found.table), " ", ctx.say("fit.reading.starred")),
            el("div.note", el("h3", ctx.say("fit.reading.skipped")), el("ul", skipped)) if skipped else None,
            [el("div.warning", questions.question(ctx, own, "said")) for own in others],
        ]
    # A kind that names a column which is not there would otherwise have no control that takes it back.
    undo = [_take_back(keys.KINDS, ctx.say("fit.reading.forget_kinds"))] if not found and source.kinds(ctx) else []
    if left_out := ", ".join(f"“{text}”" for _, text in ctx[keys.LEFT_OUT]):
        undo.append(_take_back(keys.LEFT_OUT, ctx.say("fit.reading.take_back", texts=brief(left_out, 40))))
    title = el("div.title", el("h2", ctx.say("fit.reading.title")), close)
    return el("section.reading.card", title, el("div.row", _controls(ctx, found, fault), undo), body)
