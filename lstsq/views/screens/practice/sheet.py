"""The problem that the link names, and what the learner has written for it.

The work on recent problems stays in the notebook, which the browser keeps. That is a stored format: a record for each
problem, named like `plane 7`, with the one that was last worked on at the end.
"""

from collections.abc import Sequence

from lstsq.inputs import links
from lstsq.inputs.grid import Texts
from lstsq.topics.practice.key import answer_key
from lstsq.topics.practice.levels import LAST_SEED, task
from lstsq.views.engine import Context, Op, State
from lstsq.views.engine.keys import NOTEBOOK
from lstsq.views.screens.practice.keys import CAMERA, LEVEL, NOTES, PICTURED, SEED, TASK

LARGEST = 4  # entries on a side of a grid: enough for AAᵀ at every level
_LONGEST_CELL = 500
MOST_SHEETS, _LONGEST_NOTEBOOK = 50, 20_000  # the notebook travels with every frame


def whole_number(text: str, most: int) -> int | None:
    """The number from 1 to `most` that the text spells."""
    text = text.strip()
    return int(text) if len(text) < 20 and text.isdecimal() and 1 <= int(text) <= most else None


def read_seed(ctx: Context) -> int | None:
    return whole_number(ctx[SEED], LAST_SEED)


def _name(ctx: Context) -> str:
    return f"{ctx[LEVEL]} {read_seed(ctx) or 1}"


def settle(ctx: Context) -> None:
    """Where no link names a problem, the page opens on the one last worked on. A camera suits one problem only."""
    if not any(key in ctx for key in (PICTURED, LEVEL, SEED)) and (notebook := ctx[NOTEBOOK]):
        level, _, seed = list(notebook)[-1].partition(" ")
        if level in LEVEL.options and whole_number(seed, LAST_SEED):
            ctx[LEVEL], ctx[SEED] = level, seed
    if ctx[PICTURED] != _name(ctx):
        ctx[CAMERA], ctx[PICTURED] = (), _name(ctx)
    ctx.set(NOTES, ctx[NOTEBOOK].get(_name(ctx)))


def restore(ctx: Context, action: Op) -> None:
    """A step of undo changes the problem or else its notes. The rest of the notebook may be another tab's work."""
    before = _name(ctx)
    ctx.restore((*TASK, NOTES), action.texts("values"))
    notes = ctx[NOTES]
    if _name(ctx) == before:
        Sheet(ctx).replace(notes or {})


def _fitted(rows: Texts, height: int, width: int) -> list[list[str]]:
    return [[*row, *[""] * width][:width] for row in [*rows, *[()] * height][:height]]


class Sheet:
    """The notes on one problem. For each part they hold its cells, its size, and its cells when last checked."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.task = task(ctx[LEVEL], read_seed(ctx) or 1)
        self.key = answer_key(self.task.problem)
        self.name = _name(ctx)
        self._notebook = dict(ctx[NOTEBOOK])
        self._notes = self._notebook.pop(self.name, {})

    def get(self, field: str) -> str:
        return self._notes.get(field, "")

    def set(self, field: str, value: str) -> None:
        self._notes[field] = value
        self._save()

    def replace(self, notes: State) -> None:
        self._notes = notes
        self._save()

    def _save(self) -> None:
        notes = {field: value for field, value in self._notes.items() if value}
        sheets = self._notebook | ({self.name: notes} if notes else {})
        while len(sheets) > MOST_SHEETS or (len(sheets) > 1 and len(NOTEBOOK.write(sheets)) > _LONGEST_NOTEBOOK):
            del sheets[next(iter(sheets))]  # the one that was left longest ago
        self.ctx[NOTEBOOK] = sheets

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
