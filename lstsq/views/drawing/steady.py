"""Views that stay as they are from frame to frame, so that nothing rescales under the pointer."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from lstsq.views.engine import Context, Numbers


class Remembered(Protocol):
    def numbers(self) -> list[float]: ...


View = TypeVar("View", bound=Remembered)


def steady(
    ctx: Context,
    key: Numbers,
    recall: Callable[[tuple[float, ...]], View | None],
    choose: Callable[[View | None], View],
    will_do: Callable[[View], bool] = lambda _: True,
) -> View:
    """During a drag, and in actions, the view of the frame before if that `will_do`. Else one is chosen, knowing it."""
    before = recall(ctx[key])
    if before and ctx.dragging and will_do(before):
        return before
    view = choose(before)
    ctx.remember(key, tuple(view.numbers()))
    return view
