"""The pages, in the order of the navigation. A page's name is its URL, its view's module and its script."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from lstsq.core import Solution
from lstsq.inputs.requests import Request, State
from lstsq.views.engine.context import Action, Context
from lstsq.views.engine.keys import GOOD_MATRIX, GOOD_TARGET, MATRIX, PROBLEM, SHELL, TARGET
from lstsq.views.engine.state import Key, Owner, Texts
from lstsq.views.typeset import Html

HOME = "projection"
NAMES = (HOME, "lesson", "normal-equations", "all-solutions", "fit-data", "methods", "practice")


def _last_good(state: Texts) -> State:
    matrix, target = (GOOD_MATRIX, GOOD_TARGET) if GOOD_MATRIX.name in state else (MATRIX, TARGET)
    return {MATRIX.name: matrix.read(state), TARGET.name: target.read(state)}


@dataclass(frozen=True)
class PageView:
    """Everything that the frame machinery needs to know of a page."""

    render: Callable[[Context], Mapping[str, Html]]
    layout: Mapping[str, Sequence[str]]  # the regions of the columns `side`, `main`, `aside` and `below`
    owners: Sequence[Owner]  # of the keys that the page uses, in the order of its link
    actions: Mapping[str, Action] = field(default_factory=dict)
    settle: Callable[[Context], None] = lambda _: None  # brings keys into agreement, before each action and render
    problem: Callable[[Texts], State] = _last_good  # the part of the state on which `solution` depends
    solution: Callable[[Context], Solution | None] = lambda ctx: None if ctx.stale else ctx.solution
    handover: Callable[[Context], State | None] = lambda _: None  # an "open" operation to do on leaving the page
    is_private: Callable[[Context], bool] = lambda _: False  # whether what the page shows must stay out of links
    is_heavy: Callable[[Request], bool] = lambda _: False  # whether a frame may take more than some 20 ms

    @cached_property
    def keys(self) -> list[Key[Any]]:
        return [key for owner in (*self.owners, SHELL) for key in owner]

    @cached_property
    def undoable(self) -> list[Key[Any]]:
        return [key for key in self.keys if key.undone]

    @cached_property
    def recalls(self) -> list[str]:
        return [key.name for key in self.keys if key.kept]

    @property
    def uses_grid(self) -> bool:
        return PROBLEM in self.owners


def module_name(page: str) -> str:
    return page.replace("-", "_")


def path(page: str) -> str:
    return "" if page == HOME else page


@cache
def view(page: str) -> PageView:
    """Loaded on first use, so that the first picture does not wait for the other pages."""
    found: PageView = import_module(f"lstsq.views.screens.{module_name(page)}").PAGE
    return found
