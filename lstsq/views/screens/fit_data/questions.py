"""What stops a reading or a fit, with a button for each way to settle it."""

from collections.abc import Mapping
from typing import Any

from lstsq.core import InputError
from lstsq.inputs import links
from lstsq.inputs.tables import Doubt, brief
from lstsq.inputs.tables.doubts import Answer
from lstsq.views.engine import Context
from lstsq.views.parts.controls import button, op
from lstsq.views.screens.fit_data import keys
from lstsq.views.typeset import Html, el, group


def sentence(ctx: Context, fault: InputError) -> str:
    """Without the names of Python's options."""
    return fault.question(ctx.language) if isinstance(fault, Doubt) else fault.text(ctx.language)


def _operation(answer: Answer) -> str:
    key, value = keys.OPTIONS[answer.option], answer.value
    if isinstance(value, Mapping):
        pairs: list[Any] = [
            (column, text) for column, own in value.items() for text in ([own] if isinstance(own, str) else own)
        ]
        return op("answer", name=(keys.LEFT_OUT if key is keys.MISSING else key).name, value=links.write_rows(pairs))
    if isinstance(value, list):
        return op("answer", name=key.name, value=links.write_rows([list(map(str, value))]))
    return op("answer", name=key.name, value=str(int(value) if isinstance(value, bool) else value))


def _buttons(ctx: Context, doubt: Doubt, y: str) -> list[Html]:
    # The cells of a link keep their own decimal mark, and categories cannot be predicted.
    useless = {"other_decimal": not keys.has_text(ctx), "text": doubt.values.get("column") == brief(y)}
    return [
        button(doubt.label(own, ctx.language), _operation(own)) for own in doubt.answers if not useless.get(own.label)
    ]


def question(ctx: Context, fault: InputError, style: str = "fault", y: str = "") -> Html:
    buttons = _buttons(ctx, fault, y) if isinstance(fault, Doubt) else []
    return group(el(f"p.{style}", sentence(ctx, fault)), el("div.row.remedies", buttons) if buttons else None)
