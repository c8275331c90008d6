"""The levels of the Practice page. Like the problems themselves, they must never change."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, cycle, islice
from typing import NamedTuple

from lstsq.topics.practice.problems import PracticeProblem, line_fit_problem, practice_problem

# Rows, columns and rank; seeds 1, 2, 3, … take them in turn. At rank 2 or less every problem has a whole picture.
_SHAPES = {
    "line": ((2, 1, 1), (3, 1, 1)),
    "plane": ((3, 2, 2), (3, 2, 2), (4, 2, 2)),
    "fit": ((3, 2, 2), (4, 2, 2), (4, 2, 2)),
    "dependent": ((3, 3, 2), (3, 2, 1), (4, 3, 2)),
}
LEVELS = tuple(_SHAPES)
LAST_SEED = 999_999_999


class Task(NamedTuple):
    level: str
    seed: int
    problem: PracticeProblem


def wrapped(seed: int) -> int:
    """After the last seed comes the first."""
    return (seed - 1) % LAST_SEED + 1


@lru_cache(maxsize=4096)
def task(level: str, seed: int) -> Task:
    shapes = _SHAPES[level]
    rows, columns, rank = shapes[(seed - 1) % len(shapes)]
    problem = line_fit_problem(seed, rows) if level == "fit" else practice_problem(seed, rows, columns, rank)
    return Task(level, seed, problem)


def different_tasks(levels: Sequence[str], first_seed: int, number: int) -> list[Task]:
    """Problems from `first_seed` on, none of them twice, shared evenly among the levels and in their order."""
    seen: set[PracticeProblem] = set()

    def fresh(level: str) -> Iterator[Task]:
        for seed in count(first_seed):
            if (found := task(level, wrapped(seed))).problem not in seen:
                seen.add(found.problem)
                yield found

    tasks = map(next, islice(cycle(map(fresh, levels)), number))
    return sorted(tasks, key=lambda found: levels.index(found.level))
