"""The controls that choose the model."""

from lstsq.core.errors import InputError
from lstsq.inputs.tables import brief
from lstsq.topics.fitting.terms import MAX_TERMS
from lstsq.views.engine.context import Context
from lstsq.views.parts.controls import button, op, select, toggle
from lstsq.views.screens.fit_data.model import FAMILIES, Model, family
from lstsq.views.screens.fit_data.source import Source
from lstsq.views.typeset.markup import Child, Html, el


def _switch(ctx: Context, name: str, checked: bool) -> Html:
    return toggle(op("choose", name=name), ctx.say(f"fit.model.{name}"), checked)


def _predictors(ctx: Context, found: Source, chosen: Model) -> Html:
    boxes = []
    for name, column in found.columns.items():
        if name != chosen.y:
            box = el(
                "input", type="checkbox", checked=name in chosen.x, data_op=op("choose", name="using", column=name)
            )
            kind = None if column.kind == "number" else el("small", ctx.say(f"fit.kinds.{column.kind}"))
            boxes.append(el("label", box, el("span", brief(name)), kind))
    return el("fieldset", el("legend", ctx.say("fit.model.using")), el("div.scroller", boxes))


def _details(ctx: Context, chosen: Model, kind: str, fault: InputError | None) -> Child:
    if kind == "line":
        return None
    if kind == "polynomial":
        invalid = "true" if fault and fault.key == "fitting.bad_degree" else None
        limits = {"min": 0, "max": MAX_TERMS - 1}
        field = el(
            "input",
            type="number",
            value=chosen.degree,
            data_op=op("choose", name="degree"),
            aria_invalid=invalid,
            **limits,
        )
        return el("label.field.inline", el("span", ctx.say("fit.model.degree")), field)
    invalid = "true" if fault and (fault.place or fault.key == "fitting.no_terms") else None
    quiet = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    field = el(
        "input", type="text", value=chosen.basis, data_op=op("choose", name="basis"), aria_invalid=invalid, **quiet
    )
    return el("label.field", el("span", ctx.say("fit.model.functions")), field)


def model_panel(ctx: Context, found: Source, chosen: Model, fault: InputError | None) -> Html:
    kind = family(ctx)
    names = {name: brief(name) for name in (*found.columns, chosen.y)}
    tabs = [
        button(
            ctx.say(f"fit.model.{name}"), op("choose", name="model", value=name), aria_pressed=str(name == kind).lower()
        )
        for name in FAMILIES
    ]
    has_text = any(found.columns[name].kind == "text" for name in chosen.x if name in found.columns)
    return el(
        "section.model",
        el("h2.unseen", ctx.say("fit.model.title")),
        select(ctx.say("fit.model.predict"), op("choose", name="predict"), names, chosen.y),
        _predictors(ctx, found, chosen),
        el("div.tabs", tabs, role="group", aria_label=ctx.text("fit.model.title")),
        el("div", _details(ctx, chosen, kind, fault)),
        _switch(ctx, "intercept", chosen.intercept),
        _switch(ctx, "alllevels", chosen.all_levels) if has_text else None,
    )
