"""The kinds of key in the state. The browser holds the state as text; a key reads its own text as a typed value.

The text comes from links and browsers, so a key that cannot read it gives its default.
"""

import json
import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, TypeVar, Unpack

from lstsq.core import InputError
from lstsq.inputs.requests import State

T = TypeVar("T")
N = TypeVar("N", bound=float)
Texts = Mapping[str, str]


def stamp(text: str) -> str:
    """A short text that changes when this one does."""
    return str(zlib.crc32(text.encode()))


def pick(keys: Iterable["Key[Any]"], state: Texts) -> State:
    """The part of a state that these keys hold."""
    return {key.name: state[key.name] for key in keys if key.name in state}


class Owner:
    """A page, or a part that pages share, with the keys that were declared for it."""

    def __init__(self) -> None:
        self.keys: list[Key[Any]] = []

    def __iter__(self) -> Iterator["Key[Any]"]:
        return iter(self.keys)

    def link(self, state: Texts, *, whole: bool = False) -> State:
        """What the address says of these keys. A `whole` link also says what its reader could not take for granted."""
        return {
            key.name: state[key.name] if key.name in state else key.write(key.default)
            for key in self.keys
            if key.linked and (key.name in state or (whole and key.explicit))
        }


class Traits(TypedDict, total=False):
    undone: bool
    of_problem: bool
    kept: bool
    passing: bool
    explicit: bool
    defaults: Callable[[Texts], Texts]


@dataclass(eq=False)
class Key(Generic[T]):
    """A name that starts with `_` is private. Any other goes into the links of the pages that use its owner."""

    owner: Owner
    name: str
    default: T
    undone: bool = False  # undo and redo restore it
    of_problem: bool = False  # a new problem resets it
    kept: bool = False  # the browser keeps it from visit to visit, so its text is a stored format
    passing: bool = False  # Back and a reload do not bring it back
    explicit: bool = False  # written even at its default, because a link without it resumes the reader's own work
    defaults: Callable[[Texts], Texts] | None = None  # where to look for it when the state does not have it

    def __post_init__(self) -> None:
        self.linked = not self.name.startswith("_")
        self.owner.keys.append(self)

    def parse(self, text: str) -> T:
        """Raises ValueError for text that is no value of this key."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        return str(value)

    def read(self, state: Texts) -> T:
        if self.defaults and self.name not in state:
            state = self.defaults(state)
        try:
            return self.parse(state[self.name]) if self.name in state else self.default
        except ValueError:
            return self.default

    def enter(self, state: State, text: str) -> None:
        """Take the text of a control. No text means the default."""
        if text:
            state[self.name] = text
        else:
            state.pop(self.name, None)


def named(keys: Sequence[Key[Any]], name: str) -> Key[Any]:
    """The key that an operation names."""
    for key in keys:
        if key.name == name:
            return key
    raise InputError("shell.unknown")


class Flag(Key[bool]):
    def __init__(self, owner: Owner, name: str, default: bool = False, **traits: Unpack[Traits]) -> None:
        super().__init__(owner, name, default, **traits)

    def parse(self, text: str) -> bool:
        return {"1": True, "0": False}.get(text, self.default)

    def write(self, value: bool) -> str:
        return "1" if value else "0"


class Text(Key[str]):
    def __init__(self, owner: Owner, name: str, default: str = "", **traits: Unpack[Traits]) -> None:
        super().__init__(owner, name, default, **traits)

    def parse(self, text: str) -> str:
        return text


class Field(Text):
    """What is typed in a field. One that was cleared stays empty, rather than going back to its default."""

    def enter(self, state: State, text: str) -> None:
        state[self.name] = text


class Choice(Key[str]):
    """The first option is the default."""

    def __init__(self, owner: Owner, name: str, options: Sequence[str], **traits: Unpack[Traits]) -> None:
        super().__init__(owner, name, options[0], **traits)
        self.options = options

    def parse(self, text: str) -> str:
        return self.options[self.options.index(text)]


class Preference(Choice):
    """A choice that the browser keeps when the visitor makes it. A link's own wins, and is not kept."""

    def __init__(self, owner: Owner, name: str, options: Sequence[str], otherwise: Choice | None = None) -> None:
        super().__init__(owner, name, options)
        self.preferred, self.otherwise = Text(owner, f"_my{name}", kept=True), otherwise

    def read(self, state: Texts) -> str:
        for key in (self, self.preferred):
            if state.get(key.name) in self.options:
                return state[key.name]
        return self.otherwise.read(state) if self.otherwise else self.default

    def enter(self, state: State, text: str) -> None:
        super().enter(state, text)
        self.preferred.enter(state, text if text in self.options else "")


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


class Number(Key[N]):
    """A whole number if its default is one. One out of range is taken to the nearer end."""

    def __init__(self, owner: Owner, name: str, default: N, low: float, high: float, **traits: Unpack[Traits]) -> None:
        super().__init__(owner, name, default, **traits)
        self.low, self.high = low, high

    def parse(self, text: str) -> N:
        kind: Callable[[float], N] = type(self.default)
        return kind(min(max(_finite(text), self.low), self.high))

    def write(self, value: N) -> str:
        return str(value).removesuffix(".0")


class Numbers(Key[tuple[float, ...]]):
    """Written in full, or to so many `digits`."""

    def __init__(self, owner: Owner, name: str, digits: int | None = None, **traits: Unpack[Traits]) -> None:
        super().__init__(owner, name, (), **traits)
        self._format = f"%.{digits}g" if digits else "%s"

    def parse(self, text: str) -> tuple[float, ...]:
        values = tuple(map(float, text.split(",")))
        return values if all(map(math.isfinite, values)) else ()

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join([self._format] * len(value)) % value


def _write_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _read_json(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
        if "\\u" in text:
            _write_json(value).encode()  # refuses half a surrogate pair, which could not be sent back
    except RecursionError:
        value = None
    if not isinstance(value, dict):
        raise ValueError(text)
    return value


def _texts(record: dict[str, Any]) -> State:
    return {name: text for name, text in record.items() if isinstance(text, str)}


class Record(Key[State | None]):
    """A part of the state as it once was, as JSON."""

    def __init__(self, owner: Owner, name: str, **traits: Unpack[Traits]) -> None:
        super().__init__(owner, name, None, **traits)

    def parse(self, text: str) -> State:
        return _texts(_read_json(text))

    def write(self, value: State | None) -> str:
        return _write_json(value)


class Records(Key[Mapping[str, State]]):
    """Records by name, oldest first, as JSON. Whatever has another shape is left out."""

    def __init__(self, owner: Owner, name: str, **traits: Unpack[Traits]) -> None:
        super().__init__(owner, name, {}, **traits)

    def parse(self, text: str) -> dict[str, State]:
        return {name: _texts(record) for name, record in _read_json(text).items() if isinstance(record, dict)}

    def write(self, value: Mapping[str, State]) -> str:
        return _write_json(value)


class Cameras(Owner):
    """The keys of one picture of the space of b. The address has its camera only if the visitor aimed it."""

    def __init__(self, prefix: str, **traits: Unpack[Traits]) -> None:
        super().__init__()
        self.aimed = Numbers(self, f"{prefix}cam", 5, **traits)
        self.flat = Numbers(self, f"{prefix}flatcam", 5, **traits)
        self.turn = Numbers(self, f"{prefix}turn", 5, **traits)
        self.chosen = Numbers(self, f"_{prefix}cam", 5, **traits)  # from the data, for as long as none is aimed
        self.basis = Numbers(self, f"_{prefix}basis", 12, **traits)
        self.stage = Numbers(self, f"_{prefix}stage", **traits)
        self.column = Number(self, f"_{prefix}column", -1, -1, 1000, **traits)  # the one that was dragged last

    def link(self, state: Texts, *, whole: bool = False) -> State:
        if whole and self.chosen.name in state:
            state = {self.aimed.name: state[self.chosen.name], **state}
        return super().link(state, whole=whole) if self.aimed.name in state or self.flat.name in state else {}
