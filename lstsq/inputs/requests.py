"""What a browser sends: the state it holds and the operations done since."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lstsq.core.errors import InputError

State = dict[str, str]

MAX_OPS = 600  # every cell of the largest grid, typed while the network is down
MAX_KEYS = 200


@dataclass(frozen=True)
class Op:
    """One thing the visitor did. Its readers raise `InputError` for a field that is missing or of another type."""

    do: str
    fields: Mapping[str, Any]

    @property
    def held(self) -> bool:
        """Whether this is a drag whose pointer is still down."""
        return self.fields.get("held") is True

    def text(self, name: str, default: str | None = None) -> str:
        return _text(self.fields.get(name, default))

    def texts(self, name: str) -> State:
        return read_state(self.fields.get(name))

    def integer(self, name: str, low: int, high: int) -> int:
        """A whole number in low…high, given as a number or (as HTML attributes are) as text."""
        text = str(self.fields.get(name))
        if not (len(text) < 20 and text.removeprefix("-").isdecimal() and low <= int(text) <= high):
            raise InputError("shell.malformed")
        return int(text)

    def point(self, name: str) -> list[float]:
        """Three coordinates in a picture."""
        value = self.fields.get(name)
        if not (isinstance(value, list) and len(value) == 3):
            raise InputError("shell.malformed")
        if not all(type(entry) in (int, float) and abs(entry) < 1e308 and math.isfinite(entry) for entry in value):
            raise InputError("shell.malformed")
        return [float(entry) for entry in value]


@dataclass(frozen=True)
class Request:
    n: int
    page: str
    state: State
    ops: tuple[Op, ...] = ()


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError("shell.malformed")
    return value.encode(errors="replace").decode()  # half a surrogate pair cannot be sent back


def read_state(value: object) -> State:
    if not isinstance(value, dict) or len(value) > MAX_KEYS:
        raise InputError("shell.malformed")
    return {_text(key): _text(entry) for key, entry in value.items()}


def read_request(data: object) -> Request:
    """Check the shape of a decoded JSON message."""
    if not isinstance(data, dict):
        raise InputError("shell.malformed")
    n, ops = data.get("n"), data.get("ops", [])
    if type(n) is not int or not 0 <= n < 2**53:
        raise InputError("shell.malformed")
    if not isinstance(ops, list) or len(ops) > MAX_OPS or not all(isinstance(op, dict) for op in ops):
        raise InputError("shell.malformed")
    return Request(
        n, _text(data.get("page")), read_state(data.get("state")), tuple(Op(_text(op.get("do")), op) for op in ops)
    )
