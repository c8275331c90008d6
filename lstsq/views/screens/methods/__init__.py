"""The Methods page: why does software not use (AᵀA)⁻¹Aᵀb?"""

from lstsq.inputs.requests import Op
from lstsq.topics.methods.samples import FOR_DESCENT, HARD
from lstsq.views.engine.context import Context, PageView
from lstsq.views.parts import chrome, picture
from lstsq.views.parts.controls import tabs
from lstsq.views.screens.methods import condition, descent, digits, qr, singular_values
from lstsq.views.screens.methods.parts import Regions

_TOPICS = {
    "digits": digits.render,
    "condition": condition.render,
    "qr": qr.render,
    "svd": singular_values.render,
    "descent": descent.render,
}


def render(ctx: Context) -> Regions:
    names = {name: ctx.say(f"methods.topics.{name}") for name in _TOPICS}
    heading = chrome.heading(ctx, tools=tabs(ctx, "topic", ctx.text("methods.topics.title"), names))
    return {"heading": heading, **_TOPICS[ctx.choice("topic", tuple(_TOPICS))](ctx)}


def _sample(ctx: Context, action: Op) -> None:
    if problem := (HARD | FOR_DESCENT).get(action.text("name")):
        ctx.open_problem(*problem)


PAGE = PageView(
    render,
    actions={**picture.ACTIONS, **condition.ACTIONS, **descent.ACTIONS, "sample": _sample},
    options=("topic", "method", "matrix", "precision", "nearness", "rate", "iterations", "scaled", *picture.OPTIONS),
)
