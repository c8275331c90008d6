"""Buttons, switches and sliders. Each carries the operation it sends; inputs add their `value` to it."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from lstsq.views.engine import Choice, Context, Field, Flag, Key, pages
from lstsq.views.typeset import Child, Html, Written, el, formulas, group

_ICONS = {
    "undo": "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
    "redo": "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3",
    "share": "M12 15V3m-4 4 4-4 4 4M5 12v8h14v-8",
    "present": "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
    "theme": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8h8m-8 4h9m-9 4h8",
    "close": "m6 6 12 12M18 6 6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "previous": "m15 5-7 7 7 7",
    "next": "m9 5 7 7-7 7",
    "download": "M12 3v12m-4-4 4 4 4-4M5 20h14",
}


VERBATIM = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}  # for an input of mathematics


def uncached_op(do: str, /, **fields: str | int) -> str:
    """For one that carries a visitor's own text, which may be long, and which the process should not keep."""
    return json.dumps({"do": do, **fields}, separators=(",", ":"))


op = lru_cache(maxsize=1024, typed=True)(uncached_op)


def setting(key: Key[Any], value: str | int | None = None) -> str:
    """The operation that sets one key of the state, to `value` or to the value of its input."""
    return op("set", key=key.name) if value is None else op("set", key=key.name, value=str(value))


def icon(name: str) -> Html:
    return Html(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{_ICONS[name]}"></path></svg>')


def button(label: Child, operation: str | None, style: str = "", **attributes: str | bool | None) -> Html:
    """`style` is "primary", "quiet" or empty. `data_keys="ArrowRight PageDown"` lets keys press it."""
    return el(f"button.{style}", label, type="button", data_op=operation, **attributes)


def icon_button(name: str, label: str, operation: str | None, **attributes: str | bool | None) -> Html:
    return button(icon(name), operation, "quiet.round", aria_label=label, title=label, **attributes)


def download_button(label: Child, operation: str | None, **attributes: str) -> Html:
    return button([icon("download"), label], operation, **attributes)


def copy_button(ctx: Context, label: Child, text: str, style: str = "") -> Html:
    return button(label, None, style, data_do="copy", data_text=text, data_done=ctx.text("shell.copied"))


def switch(ctx: Context, key: Flag, label: Child) -> Html:
    return toggle(setting(key), group(label), ctx[key])


@lru_cache(maxsize=256)
def toggle(operation: str, label: Html, checked: bool) -> Html:
    """A switch that sends any operation."""
    box = el("input", type="checkbox", role="switch", checked=checked, data_op=operation)
    return el("label.switch", box, el("span", label))


def tabs(ctx: Context, key: Choice, label: str, options: Mapping[str, Child]) -> Html:
    """A choice among a few options, all in sight."""
    buttons = (button(text, setting(key, value), aria_pressed=value == ctx[key]) for value, text in options.items())
    return el("div.tabs", buttons, role="group", aria_label=label)


def select(operation: str, options: Mapping[str, str], chosen: str, **attributes: str | bool) -> Html:
    entries = [el("option", text, value=value, selected=value == chosen) for value, text in options.items()]
    return el("select", entries, data_op=operation, **attributes)


def labelled(label: Child, control: Html, **attributes: str) -> Html:
    return el("label.field", el("span", label), control, **attributes)


def number_field(ctx: Context, key: Field, label: Child, *, invalid: bool) -> Html:
    box = el(
        "input", value=ctx[key], inputmode="numeric", autocomplete="off", data_op=setting(key), aria_invalid=invalid
    )
    return el("label.number", label, box)


def scroller(content: Html, label: str, **attributes: bool) -> Html:
    """A box that the keyboard can scroll too."""
    return el("div.scroller", content, tabindex=0, role="group", aria_label=label, **attributes)


def slider(label: Child, operation: str, value: int, low: int, high: int, shown: Child, spoken: str) -> Html:
    """Whole-number positions. `shown` is the value as the reader sees it, `spoken` the same as plain text."""
    track = el("input", type="range", min=low, max=high, value=value, data_op=operation, aria_valuetext=spoken)
    return el("div.slider", el("label", el("span", label), track), el("span.value", shown))


def number_slider(label: Child, operation: str, notch: int, notches: int, number: Written) -> Html:
    """For a number that has so many `notches` on each side of its middle."""
    return slider(label, operation, notch, -notches, notches, formulas.number(number), str(number))


def stepper(ctx: Context, do: str, step: int, count: int) -> Html:
    """Back and on, by button, arrow keys or a clicker. The action gets `by`, so that quick presses all count."""
    back = icon_button("previous", ctx.text("shell.previous"), op(do, by=-1), data_keys="ArrowLeft ArrowUp PageUp")
    on = icon_button("next", ctx.text("shell.next"), op(do, by=1), data_keys="ArrowRight ArrowDown PageDown")
    return el("div.stepper", back, el("span", f"{step} / {count}", data_step=step), on)


def page_link(ctx: Context, page: str, label: Child, query: str = "", operation: str | None = None) -> Html:
    """A link to another page that takes the problem along, or else opens the one of its `query` and `operation`."""
    href = f"./{pages.path(page)}{'?' * bool(query)}{query}"
    return el("a", label, href=href, data_page=page, data_op=operation, aria_current=ctx.page == page and "page")


def history(ctx: Context) -> list[Html]:
    return [icon_button(name, ctx.text(f"grid.{name}"), None, data_do=name) for name in ("undo", "redo")]


def size_stepper(ctx: Context, what: str, remove: str, add: str, at_least: bool, at_most: bool = False) -> Html:
    """Fewer or more of `what`: "rows" or "columns"."""
    fewer = icon_button("minus", ctx.text(f"grid.fewer_{what}"), remove, disabled=at_least)
    more = icon_button("plus", ctx.text(f"grid.more_{what}"), add, disabled=at_most)
    return el("div.stepper", fewer, el("span", ctx.say(f"grid.{what}")), more)
