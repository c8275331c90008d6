"""HTML in which plain text stays text: only `Html` passes through unescaped."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape


class Html(str):
    """Markup that is known to be safe. Join pieces with `group`: `+` gives plain text again."""

    __slots__ = ()


Child = str | None | Iterable["Child"]

_VOID = {"input", "br", "hr"}
_SAID_WHEN_FALSE = {"aria_pressed", "aria_expanded"}  # without them, a button is of another kind


def _inner(children: Iterable[Child]) -> str:
    markup = ""
    for child in children:
        if child:
            markup += child if type(child) is Html else escape(child) if isinstance(child, str) else _inner(child)
    return markup


def group(*children: Child) -> Html:
    return Html(_inner(children))


@lru_cache(maxsize=1024)
def _tag(tag: str) -> tuple[str, str]:
    """The start of the opening tag, and the closing tag."""
    name, _, classes = tag.partition(".")
    opening = f'<{name} class="{classes.replace(".", " ")}"' if classes else f"<{name}"
    return opening, "" if name in _VOID else f"</{name}>"


def el(tag: str, /, *children: Child, **attributes: str | float | bool | None) -> Html:
    """`el("p.note.muted", "text", data_part="b")`. An attribute that is None or False is left out."""
    opening, closing = _tag(tag)
    for key, value in attributes.items():
        if value is not None and (value is not False or key in _SAID_WHEN_FALSE):
            text = escape(str(value)) if type(value) is not bool else str(value).lower() if "aria_" in key else ""
            opening += f' {key.replace("_", "-")}="{text}"'
    return Html(f"{opening}>{_inner(children)}{closing}")
