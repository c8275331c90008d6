"""What several pages are made of. Controls and readouts are named here; the larger parts are modules."""

from lstsq.views.parts.controls import (
    button,
    copy_button,
    history,
    icon,
    icon_button,
    op,
    page_link,
    select,
    setting,
    slider,
    stepper,
    switch,
    tabs,
)
from lstsq.views.parts.readouts import answers, result, style_of

__all__ = [
    "answers", "button", "copy_button", "history", "icon", "icon_button", "op", "page_link", "result", "select",
    "setting", "slider", "stepper", "style_of", "switch", "tabs",
]  # fmt: skip
