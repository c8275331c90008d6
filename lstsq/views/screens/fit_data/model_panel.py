"""The controls that choose the model."""

from typing import Any

from lstsq.core import InputError
from lstsq.inputs.tables import brief
from lstsq.topics.fitting.terms import MAX_TERMS
from lstsq.views.engine import Context, Flag, Key
from lstsq.views.parts.controls import VERBATIM, button, labelled, op, select, toggle
from lstsq.views.screens.fit_data import keys
from lstsq.views.screens.fit_data.model import Model, family
from lstsq.views.screens.fit_data.source import Loaded
from lstsq.views.typeset import Child, Html, el


def _choose(key: Key[Any], **fields: str) -> str:
    return op("choose", name=key.name, **fields)


def _switch(ctx: Context, key: Flag) -> Html:
    return toggle(_choose(key), ctx.say(f"fit.model.{key.name}"), ctx[key])


def _predictors(ctx: Context, found: Loaded, chosen: Model) -> Html:
    boxes = []
    for name, column in found.columns.items():
        if name != chosen.y:
            box = el("input", type="checkbox", checked=name in chosen.x, data_op=_choose(keys.USING, column=name))
            kind = None if column.kind == "number" else el("small", ctx.say(f"fit.kinds.{column.kind}"))
            boxes.append(el("label", box, el("span", brief(name)), kind))
    return el("fieldset", el("legend", ctx.say("fit.model.using")), el("div.scroller", boxes))


def _details(ctx: Context, chosen: Model, kind: str, fault: InputError | None) -> Child:
    if kind == "line":
        return None
    if kind == "polynomial":
        marks = {"min": 0, "max": MAX_TERMS - 1, "aria_invalid": bool(fault and fault.key == "fitting.bad_degree")}
        field = el("input", type="number", value=chosen.degree, data_op=_choose(keys.DEGREE), **marks)
        return el("label.field.inline", el("span", ctx.say("fit.model.degree")), field)
    invalid = bool(fault and (fault.place or fault.key == "fitting.no_terms"))
    field = el("input", type="text", value=chosen.basis, data_op=_choose(keys.BASIS), aria_invalid=invalid, **VERBATIM)
    return labelled(ctx.say("fit.model.functions"), field)


def model_panel(ctx: Context, found: Loaded, chosen: Model, fault: InputError | None) -> Html:
    kind = family(ctx)
    names = {name: brief(name) for name in (*found.columns, chosen.y)}
    tabs = [
        button(ctx.say(f"fit.model.{name}"), _choose(keys.FAMILY, value=name), aria_pressed=name == kind)
        for name in keys.FAMILY.options[1:]
    ]
    has_text = any(found.columns[name].kind == "text" for name in chosen.x if name in found.columns)
    return el(
        "section.model",
        el("h2.unseen", ctx.say("fit.model.title")),
        labelled(ctx.say("fit.model.predict"), select(_choose(keys.PREDICT), names, chosen.y)),
        _predictors(ctx, found, chosen),
        el("div.tabs", tabs, role="group", aria_label=ctx.text("fit.model.title")),
        el("div", _details(ctx, chosen, kind, fault)),
        _switch(ctx, keys.INTERCEPT),
        _switch(ctx, keys.ALL_LEVELS) if has_text else None,
    )
