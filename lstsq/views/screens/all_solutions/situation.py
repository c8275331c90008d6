"""What the page is showing: the grid's problem, perhaps with its last column swung, and one of its solutions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from lstsq.core import Array, InputError, Problem, Solution, Vector, to_floats
from lstsq.inputs.cells import read_cell
from lstsq.inputs.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS
from lstsq.topics.solutions.family import Family, Scale, family
from lstsq.topics.solutions.swing import Swing, swing
from lstsq.topics.solutions.trough import Trough, trough
from lstsq.views.engine import Context, stamp
from lstsq.views.parts.entries import entry_text
from lstsq.views.screens.all_solutions.keys import FAR_SIDE, FREE, STEERED, STEERING, SWING
from lstsq.views.typeset import Role

_LONGEST_FREE = MAX_COLUMNS * (MAX_CELL_CHARACTERS + 1)


@dataclass(frozen=True, eq=False)
class Chosen:
    """One of infinitely many solutions, and the slice that shows it."""

    family: Family
    x: Vector
    trough: Trough
    side: int


@dataclass(frozen=True, eq=False)
class Situation:
    """`swing` is None if the grid's own columns are dependent, and `chosen` is None while there is one solution."""

    problem: Problem
    solution: Solution
    swing: Swing | None
    position: int
    chosen: Chosen | None

    @cached_property
    def x(self) -> Array:
        return to_floats(self.chosen.x) if self.chosen else self.solution.x

    @property
    def role(self) -> Role:
        """The colour of x, and of the walk that it makes."""
        return "own" if self.chosen else "projection"


def follow_grid(ctx: Context) -> None:
    """A swing and free variables belong to one A, and are forgotten with it, on whichever page it was changed."""
    if ctx.stale:
        return
    mark = stamp(ctx.typed[0])
    if ctx[STEERED] not in ("", mark):
        ctx.reset(*STEERING)
    ctx[STEERED] = mark


def _read_value(text: str, scale: Scale) -> Fraction:
    try:
        return Fraction(read_cell(text))
    except InputError:
        return scale.best


@lru_cache(maxsize=256)
def _chosen(solution: Solution, every: Family, texts: str, side: int) -> Chosen:
    x = every.member(list(map(_read_value, texts.split(",") + [""] * len(every.free), every.scales)))
    return Chosen(every, x, *trough(solution, every, x, side))


def situation(ctx: Context) -> Situation:
    problem, solution = ctx.problem, ctx.solution
    swinging = swing(problem, solution) if solution.rank == problem.columns else None
    position = ctx[SWING] if swinging else 0
    if swinging:
        problem, solution = swinging.at(position)
    chosen = None
    if solution.rank < problem.columns:
        texts = ctx[FREE][:_LONGEST_FREE]
        chosen = _chosen(solution, family(problem, solution), texts, -1 if ctx[FAR_SIDE] else 1)
    return Situation(problem, solution, swinging, position, chosen)


def choose(ctx: Context, every: Family, values: Sequence[Fraction], side: int = 1) -> None:
    """Set the free variables. The shortest solution's values may be too long to write, so they are left empty."""
    texts = [
        "" if value == scale.best else entry_text(value) for value, scale in zip(values, every.scales, strict=True)
    ]
    ctx[FREE], ctx[FAR_SIDE] = ",".join(texts).rstrip(","), side < 0
