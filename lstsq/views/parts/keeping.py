"""The way to erase all that the browser keeps. It takes two presses."""

from lstsq.views.engine import Context, Op, recall
from lstsq.views.engine.keys import ERASING
from lstsq.views.parts.controls import button, op, setting
from lstsq.views.typeset import Html, el


def eraser(ctx: Context, place: str) -> Html:
    """The first button stays where it is and folds the question away again, so that a double click erases nothing."""
    asks = ctx[ERASING] == place
    first = button(ctx.say("share.erase"), setting(ERASING, "" if asks else place), "quiet", aria_expanded=asks)
    second = el("div.row", button(ctx.say("share.erase_yes"), op("erase")))
    return el("div.eraser", el("div.row", first), [el("p.warning", ctx.say("share.erase_what")), second] * asks)


def erase(ctx: Context, _: Op) -> None:
    recall.erase(ctx)
    ctx.tell("share.erased")
