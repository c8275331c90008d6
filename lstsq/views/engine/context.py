"""What a page is given for one frame: the visitor's state, their language, and their problem, solved."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from lstsq.core.errors import InputError
from lstsq.core.messages import LANGUAGES, message
from lstsq.core.problem import Problem
from lstsq.core.solution import Solution
from lstsq.core.solver import solve_problem
from lstsq.inputs import links
from lstsq.inputs.grid import Faults, Grid
from lstsq.inputs.requests import Op, Request, State
from lstsq.inputs.uploads import Upload
from lstsq.topics.examples import DEFAULT
from lstsq.views.typeset import sentences
from lstsq.views.typeset.markup import Html, el


@dataclass(frozen=True)
class Reading:
    grid: Grid
    faults: Faults
    solved: tuple[Problem, Solution] | None


@lru_cache(maxsize=64)
def _read(A: str, b: str) -> Reading:
    grid, _ = links.read_grid(A, b)
    problem, faults = grid.read()
    return Reading(grid, faults, (problem, solve_problem(problem)) if problem else None)


class Context:
    def __init__(self, page: str, state: State, upload: Upload | None = None) -> None:
        self.page = page
        self.state = dict(state)
        self.upload = upload
        self.dragging = False
        self.notices: list[Html] = []
        self.scenes: dict[str, dict[str, Any]] = {}
        self.charts: dict[str, dict[str, Any]] = {}
        self.download: dict[str, str] | None = None

    @property
    def language(self) -> str:
        for key in ("lang", "_lang"):  # the visitor's choice, then their browser's
            if self.state.get(key) in LANGUAGES:
                return self.state[key]
        return "en"

    @property
    def presenting(self) -> bool:
        return self.state.get("view") == "present"

    def text(self, key: str, /, **values: object) -> str:
        """A message as plain text, for attributes and charts."""
        return message(self.language, key, **values)

    def say(self, key: str, /, **values: object) -> Html:
        """A message with its mathematics set. Values stay text unless they are `Html`."""
        return sentences.say(self.language, key, **values)

    def report(self, error: InputError) -> None:
        self.notices.append(el("p.fault", error.text(self.language)))

    def set(self, key: str, value: str) -> None:
        """An empty value removes the key."""
        if value:
            self.state[key] = value
        else:
            self.state.pop(key, None)

    # The state comes from links and browsers, so each reader falls back on its default.

    def flag(self, key: str) -> bool:
        return self.state.get(key) == "1"

    def choice(self, key: str, options: Sequence[str]) -> str:
        """The first option is the default."""
        value = self.state.get(key, "")
        return value if value in options else options[0]

    def numbers(self, key: str) -> list[float]:
        try:
            values = [float(text) for text in self.state[key].split(",")] if key in self.state else []
        except ValueError:
            return []
        return values if all(map(math.isfinite, values)) else []

    def number(self, key: str, default: float, low: float, high: float) -> float:
        values = self.numbers(key)
        return min(max(values[0], low), high) if len(values) == 1 else default

    def integer(self, key: str, default: int, low: int, high: int) -> int:
        return int(self.number(key, default, low, high))

    @property
    def reading(self) -> Reading:
        if "A" not in self.state and "b" not in self.state:
            return _read(*DEFAULT)
        return _read(self.state.get("A", ""), self.state.get("b", ""))

    @property
    def grid(self) -> Grid:
        return self.reading.grid

    @grid.setter
    def grid(self, grid: Grid) -> None:
        self.state.update(links.write_grid(grid))

    @property
    def stale(self) -> bool:
        """Whether some cell is bad, so that `problem` and `solution` are the last good ones."""
        return self.reading.solved is None

    def _solved(self) -> tuple[Problem, Solution]:
        solved = self.reading.solved
        if solved is None and "_A" in self.state:
            solved = _read(self.state["_A"], self.state.get("_b", "")).solved
        solved = solved or _read(*DEFAULT).solved
        assert solved
        return solved

    @property
    def problem(self) -> Problem:
        return self._solved()[0]

    @property
    def solution(self) -> Solution:
        return self._solved()[1]

    def open_problem(self, A: str, b: str) -> None:
        """Replace the problem by another, in link form, and forget the views that were chosen for the old one."""
        for key in ("cam", "flatcam", "turn", "x", "_aimed", "_stage", "_basis", "_column"):
            self.state.pop(key, None)
        self.state.update(A=A, b=b)

    def draw(self, name: str, scene: dict[str, Any]) -> Html:
        """The place in the markup where the live painter shows a scene."""
        self.scenes[name] = scene
        return Html(f'<div class="scene" data-scene="{name}"></div>')

    def chart(self, name: str, figure: dict[str, Any], description: str) -> Html:
        """The place in the markup where Plotly shows a figure, given as `{"data": …, "layout": …}`."""
        self.charts[name] = figure
        return el("div.chart", data_chart=name, role="img", aria_label=description)

    def offer(self, name: str, media_type: str, text: str) -> None:
        """Send a file to the browser's downloads."""
        self.download = {"name": name, "type": media_type, "text": text}


Action = Callable[[Context, Op], None]


@dataclass(frozen=True)
class PageView:
    """Everything that the frame machinery needs to know of a page."""

    render: Callable[[Context], Mapping[str, Html]]
    actions: Mapping[str, Action] = field(default_factory=dict)
    options: Sequence[str] = ()  # the keys of the state that go into the link
    undoable: Sequence[str] = ("A", "b")
    uses_grid: bool = True
    is_heavy: Callable[[Request], bool] = lambda _: False  # whether a frame may take more than some 20 ms
