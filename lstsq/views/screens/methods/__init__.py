"""The Methods page: why does software not use (AᵀA)⁻¹Aᵀb?"""

from lstsq.topics.methods.samples import FOR_DESCENT, HARD
from lstsq.views.engine import Context, Op, PageView
from lstsq.views.engine.keys import PAINTER, PROBLEM, SPACE
from lstsq.views.parts import chrome, picture
from lstsq.views.parts.controls import tabs
from lstsq.views.screens.methods import condition, descent, digits, qr, singular_values
from lstsq.views.screens.methods.parts import KEYS, TOPIC
from lstsq.views.typeset import Html

_TOPICS = {
    "digits": digits.render,
    "condition": condition.render,
    "qr": qr.render,
    "svd": singular_values.render,
    "descent": descent.render,
}


def render(ctx: Context) -> dict[str, Html]:
    names = {name: ctx.say(f"methods.topics.{name}") for name in _TOPICS}
    heading = chrome.heading(ctx, tools=tabs(ctx, TOPIC, ctx.text("methods.topics.title"), names))
    return {"heading": heading, **_TOPICS[ctx[TOPIC]](ctx)}


def _sample(ctx: Context, action: Op) -> None:
    if problem := (HARD | FOR_DESCENT).get(action.text("name")):
        ctx.open_problem(*problem)


PAGE = PageView(
    render,
    layout={"side": ["grid", "examples"], "main": ["picture"], "aside": ["details"]},
    owners=(PROBLEM, KEYS, PAINTER, SPACE),
    actions={**picture.ACTIONS, **condition.ACTIONS, **descent.ACTIONS, "sample": _sample},
)
