"""Problems whose columns come ever closer to dependence. Each b lies in Col A, so that only κ is at work."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from lstsq.core import Problem, dot, solve_problem
from lstsq.inputs.limits import MAX_COLUMNS
from lstsq.topics.methods.accuracy import Trial, run_trial
from lstsq.topics.methods.algorithms import METHODS
from lstsq.topics.methods.precisions import PRECISIONS, Rounded
from lstsq.topics.methods.truth import Truth, find_truth

DIRECT = tuple(name for name in METHODS if name != "descent")  # its error comes from stopping, not from rounding

_POINTS = [1 + Fraction(i, 20) for i in range(21)]
_BEYOND = 100  # a sweep ends before κε passes this


def _with_solution(rows: Sequence[Sequence[Fraction]], x: Sequence[int]) -> Problem:
    return Problem(tuple(map(tuple, rows)), tuple(dot(row, x) for row in rows))


def delta(level: int) -> Fraction:
    """0.3, 0.1, 0.03, 0.01, … from level 1."""
    return Fraction(3 if level % 2 else 1, 10 ** ((level + 1) // 2))


def lauchli(level: int) -> Problem:
    """A row of ones over δI. AᵀA has 1 + δ² on its diagonal and 1 elsewhere, so it is singular once δ² is lost."""
    rows = [[delta(level) * (i == j) for j in range(3)] for i in range(3)]
    return _with_solution([[Fraction(1)] * 3, *rows], (1, 2, -3))


def polynomial(degree: int) -> Problem:
    """The powers of t at 1, 1.05, …, 2, with b = 1 + t + t² + …"""
    return _with_solution([[t**power for power in range(degree + 1)] for t in _POINTS], [1] * (degree + 1))


FAMILIES = {"polynomial": (polynomial, MAX_COLUMNS - 1), "lauchli": (lauchli, 32)}


@dataclass(frozen=True)
class Instance:
    truth: Truth
    condition: float
    trial: Trial

    @property
    def rounded(self) -> Rounded:
        assert self.trial.rounded  # no entry is too large for either precision
        return self.trial.rounded


@cache
def _truth(family: str, level: int) -> Truth:
    problem = FAMILIES[family][0](level)
    return find_truth(problem, solve_problem(problem))


@cache
def sweep(family: str, precision: str) -> tuple[Instance, ...]:
    """The family from level 1 to a little past the end of the precision, measured on this computer."""
    instances = []
    for level in range(1, FAMILIES[family][1] + 1):
        truth = _truth(family, level)
        condition = float(truth.condition or 1)
        if condition * PRECISIONS[precision].epsilon > _BEYOND:
            break
        instances.append(Instance(truth, condition, run_trial(truth, PRECISIONS[precision], DIRECT)))
    return tuple(instances)
