"""What a screen is declared with: its `PageView`, its keys, and actions on a `Context`. Shared keys are in `keys`."""

from lstsq.inputs.requests import Op, Request, State
from lstsq.views.engine.context import Action, Context, per_language, states_in
from lstsq.views.engine.pages import PageView
from lstsq.views.engine.state import Choice, Field, Flag, Key, Number, Numbers, Owner, Text, Texts, named, pick, stamp

__all__ = [
    "Action", "Choice", "Context", "Field", "Flag", "Key", "Number", "Numbers", "Op", "Owner", "PageView", "Request",
    "State", "Text", "Texts", "named", "per_language", "pick", "stamp", "states_in",
]  # fmt: skip
