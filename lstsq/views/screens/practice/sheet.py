"""The problem that the link names, and what the learner has written for it.

The work on recent problems stays in one private key of the state, so that looking at another problem loses nothing.
"""

from collections.abc import Sequence

import orjson

from lstsq.inputs import links
from lstsq.inputs.grid import Texts
from lstsq.topics.practice.key import answer_key
from lstsq.topics.practice.levels import LAST_SEED, LEVELS, task
from lstsq.views.engine.context import Context

NOTEBOOK = "_practice"
LARGEST = 4  # entries on a side of a grid: enough for AAᵀ at every level
_LONGEST_CELL = 500
_MOST_SHEETS, _LONGEST_NOTEBOOK = 50, 20_000  # the notebook travels with every frame


def whole_number(text: str, most: int) -> int | None:
    """The number from 1 to `most` that the text spells."""
    text = text.strip()
    return int(text) if len(text) < 20 and text.isdecimal() and 1 <= int(text) <= most else None


def read_seed(ctx: Context) -> int | None:
    return whole_number(ctx.state.get("seed", "1"), LAST_SEED)


def _read_notebook(text: str) -> dict[str, dict[str, str]]:
    try:
        return {
            name: {field: value for field, value in notes.items() if isinstance(value, str)}
            for name, notes in list(orjson.loads(text).items())[-_MOST_SHEETS:]
        }
    except (orjson.JSONDecodeError, AttributeError):
        return {}


def _fitted(rows: Texts, height: int, width: int) -> list[list[str]]:
    return [[*row, *[""] * width][:width] for row in [*rows, *[()] * height][:height]]


class Sheet:
    """The notes on one problem. For each part they hold its cells, its size, and its cells when last checked."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.task = task(ctx.choice("level", LEVELS), read_seed(ctx) or 1)
        self.key = answer_key(self.task.problem)
        self.name = f"{self.task.level} {self.task.seed}"
        self._notebook = _read_notebook(ctx.state.get(NOTEBOOK, ""))
        self._notes = self._notebook.pop(self.name, {})

    def get(self, field: str) -> str:
        return self._notes.get(field, "")

    def set(self, field: str, value: str) -> None:
        self._notes[field] = value
        self._save()

    def clear(self) -> None:
        self._notes = {}
        self._save()

    def _save(self) -> None:
        notes = {field: value for field, value in self._notes.items() if value}
        while self._notebook and len(orjson.dumps([self._notebook, notes])) > _LONGEST_NOTEBOOK:
            del self._notebook[next(iter(self._notebook))]  # the one that was left longest ago
        sheets = self._notebook | ({self.name: notes} if notes else {})
        self.ctx.set(NOTEBOOK, orjson.dumps(sheets).decode() if sheets else "")

    def right_size(self, part: str) -> int:
        return len(self.task.problem.b if part in ("projection", "residual") else self.key.columns)

    def size(self, part: str) -> int:
        return whole_number(self.get(f"{part} size"), LARGEST) or self.right_size(part)

    def resize(self, part: str, size: int) -> None:
        """Cells that drop out of sight keep their text."""
        self.set(f"{part} size", str(min(max(size, 1), LARGEST)))

    def _grid(self, part: str, rows: Texts, size: int) -> list[list[str]]:
        return _fitted(rows, size, size if part == "gram" else 1)

    def texts(self, part: str) -> list[list[str]]:
        return self._grid(part, links.read_rows(self.get(part)), self.size(part))

    def write(self, part: str, top: int, left: int, block: Sequence[Sequence[str]]) -> None:
        rows = self._grid(part, links.read_rows(self.get(part)), LARGEST)
        for i, texts in enumerate(block, top):
            rows[i][left : left + len(texts)] = [text[:_LONGEST_CELL] for text in texts]
        self.set(part, links.write_rows(rows))

    def hand_in(self, part: str) -> None:
        texts = self.texts(part)
        self.set(f"{part} checked", links.write_rows(texts) if any(map(str.strip, map("".join, texts))) else "")

    def handed_in(self, part: str, field: str = "checked") -> list[list[str]]:
        """The cells as they were then, or no rows."""
        text = self.get(f"{part} {field}")
        rows = links.read_rows(text) if text else []
        return self._grid(part, rows, min(len(rows), LARGEST))
