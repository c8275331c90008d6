"""What a page is given for one frame: the visitor's state, their language, and their problem, solved."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar, cast

from lstsq.core import InputError, Problem, Solution, message, solve_problem
from lstsq.core.symbols import Function, Notation, notation_in_use
from lstsq.inputs import links
from lstsq.inputs.grid import Faults, Grid
from lstsq.inputs.requests import Op, Request, State
from lstsq.inputs.uploads import Upload
from lstsq.topics.examples import DEFAULT
from lstsq.views.engine import keys
from lstsq.views.engine.scenes import Scene
from lstsq.views.engine.state import Field, Key, Texts, pick
from lstsq.views.typeset import Html, el, sentences

T = TypeVar("T")


@dataclass(frozen=True)
class _Cells:
    grid: Grid
    faults: Faults
    solved: tuple[Problem, Solution] | None


@lru_cache(maxsize=64)
def _read(A: str, b: str) -> _Cells:
    grid, _ = links.read_grid(A, b)
    problem, faults = grid.read()
    return _Cells(grid, faults, (problem, solve_problem(problem)) if problem else None)


class FileWanted(Exception):
    """The file in use did not come with the request."""


class Context:
    """`ctx[KEY]` is the value of a declared key, and `KEY in ctx` says whether the state has it at all."""

    def __init__(self, page: str, state: Texts, upload: Upload | None = None) -> None:
        self.page = page
        self.state = self.next_state = dict(state)
        self._upload = upload
        self._language = ""
        self.dragging = False
        self.notices: list[Html] = []
        self.scenes: dict[str, Scene] = {}
        self.charts: dict[str, dict[str, Any]] = {}
        self.download: dict[str, str] | None = None

    def __getitem__(self, key: Key[T]) -> T:
        return key.read(self.state)

    def __contains__(self, key: Key[Any]) -> bool:
        return key.name in self.state

    def freeze(self) -> None:
        """From here on the page is being rendered, and the state can only be read."""
        self.next_state, self._language = dict(self.state), self.language

    @property
    def _changeable(self) -> State:
        if self.state is not self.next_state:
            raise RuntimeError("Rendering changes no state. Use an action, `settle` or `remember`.")
        return self.state

    def remember(self, key: Key[T], value: T) -> None:
        """Set a key for the next frame, as a picture does to hold still. The frame being rendered does not see it."""
        if value == key.default and not (key.explicit or key.defaults or isinstance(key, Field)):
            self.next_state.pop(key.name, None)
        else:
            self.next_state[key.name] = key.write(value)

    def set(self, key: Key[T], value: T) -> None:
        self.reset(key)
        self.remember(key, value)

    __setitem__ = set

    def enter(self, key: Key[Any], text: str) -> None:
        """Set a key to the text of a control."""
        key.enter(self._changeable, text)

    def reset(self, *forgotten: Key[Any]) -> None:
        for key in forgotten:
            self._changeable.pop(key.name, None)

    def restore(self, restored: Iterable[Key[Any]], record: Texts) -> None:
        """Give the keys the texts that they have in the record, and reset those that have none."""
        for key in restored:
            self.reset(key)
            if key.name in record:
                self.state[key.name] = record[key.name]

    def replace(self, state: State) -> None:
        self.state = self.next_state = state | pick(keys.CLIENT, self._changeable)

    @property
    def upload(self) -> Upload | None:
        """The file in use, if there is one. Raises `FileWanted`, which ends the frame, if it has yet to be sent."""
        if keys.FILE not in self:
            return None
        if not self._upload or self[keys.FILE] != self[keys.ATTACHED]:
            raise FileWanted
        return self._upload

    def with_state(self, state: State) -> "Context":
        return Context(self.page, state | pick(keys.CLIENT, self.state), self._upload)

    @property
    def language(self) -> str:
        return self._language or keys.LANGUAGE.read(self.state)

    @property
    def presenting(self) -> bool:
        return self[keys.VIEW] == "present"

    def text(self, key: str, /, **values: object) -> str:
        """A message as plain text, for attributes and charts."""
        return message(self.language, key, **values)

    def say(self, key: str, /, **values: object) -> Html:
        """A message with its mathematics set. Values stay text unless they are `Html`."""
        return sentences.say(self.language, key, **values)

    def tell(self, key: str, /, **values: object) -> None:
        """Put a message in this frame's notice."""
        self.notices.append(el("p", self.say(key, **values)))

    def report(self, error: InputError) -> None:
        self[keys.REPORTS] = f"{self[keys.REPORTS]}\n{' '.join(error.text(self.language).splitlines())}".lstrip()

    @property
    def typed(self) -> tuple[str, str]:
        """A and b in link form."""
        A, b = self.state.get(keys.MATRIX.name), self.state.get(keys.TARGET.name)
        return DEFAULT if A is None and b is None else (A or "", b or "")

    @property
    def grid(self) -> Grid:
        return _read(*self.typed).grid

    @grid.setter
    def grid(self, grid: Grid) -> None:
        self._changeable.update(links.write_grid(grid))

    @property
    def faults(self) -> Faults:
        return _read(*self.typed).faults

    @property
    def stale(self) -> bool:
        """Whether some cell is bad, so that `problem` and `solution` are the last good ones."""
        return _read(*self.typed).solved is None

    def _solved(self) -> tuple[Problem, Solution]:
        solved = _read(*self.typed).solved
        if solved is None and keys.GOOD_MATRIX in self:
            solved = _read(self[keys.GOOD_MATRIX], self[keys.GOOD_TARGET]).solved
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
        self.reset(*keys.OF_PROBLEM)
        self[keys.MATRIX], self[keys.TARGET] = A, b

    def draw(self, name: str, scene: Scene) -> Html:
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


def per_language(maxsize: int | None) -> Callable[[Function], Function]:
    """`lru_cache` for a function of a context and other values. Its context has the page, the language and no more."""

    def decorate(function: Function) -> Function:
        @lru_cache(maxsize)
        def remembered(_: Notation, page: str, language: str, *values: object) -> object:
            return function(Context(page, {keys.LANGUAGE.name: language}), *values)

        return cast("Function", lambda ctx, *values: remembered(notation_in_use(), ctx.page, ctx.language, *values))

    return decorate


def states_in(request: Request) -> list[Texts]:
    """The request's state, and whatever its operations would put there."""
    states: list[Texts] = [request.state]
    for op in request.ops:
        parts = [op.fields] * (op.do == "open") + [part for part in op.fields.values() if isinstance(part, dict)]
        if "value" in op.fields:
            parts.append({str(op.fields.get("key", op.fields.get("name"))): op.fields["value"]})
        states += [{name: text for name, text in part.items() if isinstance(text, str)} for part in parts]
    return states
