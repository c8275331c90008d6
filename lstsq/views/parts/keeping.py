"""The way to erase all that the browser keeps. It takes two presses."""

from lstsq.inputs.requests import Op
from lstsq.views.engine import recall
from lstsq.views.engine.context import Context
from lstsq.views.engine.keys import ERASING
from lstsq.views.parts.controls import button, op, setting
from lstsq.views.typeset.markup import Html, el


def eraser(ctx: Context, place: str) -> Html:
    """Cancel takes the place of the first button, so that a double click erases nothing."""
    if ctx[ERASING] != place:
        return el("div.eraser", el("div.row", button(ctx.say("share.erase"), setting(ERASING, place), "quiet")))
    answers = [button(ctx.say("share.erase_no"), setting(ERASING, "")), button(ctx.say("share.erase_yes"), op("erase"))]
    return el("div.eraser", el("div.row", answers), el("p.warning", ctx.say("share.erase_what"), role="alert"))


def erase(ctx: Context, _: Op) -> None:
    recall.erase(ctx)
    ctx.notices.append(el("p", ctx.say("share.erased")))
