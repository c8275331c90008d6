"""How many digits each method gets right, whose fault the rest is, and why a method breaks down."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

import numpy as np
from flint import fmpq_mat
from scipy.linalg import LinAlgError, svd

from lstsq.core.exact import solve_exact
from lstsq.core.problem import Number, Problem
from lstsq.core.rationals import Vector, to_flint, to_float
from lstsq.core.solution import Solution
from lstsq.topics.methods.algorithms import METHODS, STEPS, Floats, cutoff
from lstsq.topics.methods.digits import correct_digits, exactly, log_length, log_size
from lstsq.topics.methods.factors import condition, singular_values

Breakdown = Literal["too_large", "overflow", "underflow", "wide", "dependent", "singular", "indefinite", "collapsed"]
Flaw = Literal["another", "unnoticed", "truncated", "unfinished", "too_small", "input", "swamped"]

_QR = ("gram-schmidt", "householder")
_ANY_RANK = ("svd", "descent")  # these aim at the shortest solution; the others need independent columns
_NEARLY_ALL = 1.5  # digits that a method may lose without that needing a reason


@dataclass(frozen=True)
class Precision:
    dtype: type[np.floating[Any]]

    @property
    def epsilon(self) -> float:
        """The gap between 1 and the next number."""
        return float(np.finfo(self.dtype).eps)

    @property
    def digits(self) -> float:
        """What rounding to the nearest number is sure to keep."""
        return -math.log10(self.epsilon / 2)


PRECISIONS = {"single": Precision(np.float32), "double": Precision(np.float64)}


@dataclass(frozen=True)
class Truth:
    """What the methods are held against: the shortest solution.

    With irrational cells it is that of their values in double precision ("irrational"). If those values hide that
    the columns are dependent, it is the floating-point solver's ("estimated").
    """

    problem: Problem
    solution: Solution
    x: tuple[Number, ...]
    kind: Literal["exact", "irrational", "estimated"]
    singular_values: Vector

    @property
    def condition(self) -> Fraction | None:
        return condition(self.singular_values)

    @cached_property
    def vector(self) -> fmpq_mat:
        return exactly(self.x)

    @cached_property
    def log_scale(self) -> float:
        """log₁₀(‖b‖/σ₁): the size that x would naturally have, by which errors are judged where x̂ = 0."""
        return log_length(exactly(self.problem.b)) - log_size(self.singular_values[0]) if self.singular_values else 0.0

    def digits(self, x: fmpq_mat) -> float:
        return correct_digits(x, self.vector, self.log_scale)

    def is_solved_by(self, x: fmpq_mat, digits: float) -> bool:
        """Whether Ax is the projection, to so many digits of b."""
        miss = to_flint(self.problem.A) * x - exactly(self.solution.projection.tolist())
        return log_length(miss) <= log_length(exactly(self.problem.b)) - digits


@dataclass(frozen=True)
class Outcome:
    """One method in one precision. After a breakdown there is only the reason."""

    reason: Breakdown | Flaw | None
    x: Floats | None = None
    digits: float | None = None  # against the problem as typed; ∞ if x is exact, negative if it is far off
    own_digits: float | None = None  # against the exact solution of the rounded problem


@dataclass(frozen=True)
class Trial:
    """Every method in one precision. The last three fields are None if A or b does not fit in it."""

    outcomes: dict[str, Outcome]
    input_digits: float | None = None  # of the exact solution of the rounded problem
    rounded_rank: int | None = None
    seen_rank: int | None = None  # the singular values that the SVD keeps


def find_truth(problem: Problem, solution: Solution) -> Truth:
    exact = solution.exact or solve_exact(problem.A, problem.b)
    values = singular_values(problem.A, min(solution.rank, len(exact.pivots)))
    if len(exact.pivots) > solution.rank and np.isfinite(solution.x).all():
        return Truth(problem, solution, tuple(solution.x.tolist()), "estimated", values)
    return Truth(problem, solution, exact.x, "exact" if solution.exact else "irrational", values)


def seen_rank(A: Floats) -> int:
    s = svd(A, full_matrices=False)[1]
    return int(np.count_nonzero(s > cutoff(A) * s[0]))


def _attempt(name: str, A: Floats, b: Floats, truth: Truth) -> Floats | Breakdown:
    if name in _QR and len(A) < len(A.T):
        return "wide"
    try:
        with np.errstate(over="raise", divide="raise", invalid="raise", under="ignore"):
            x = METHODS[name](A, b)
    except LinAlgError:
        return _zero_divisor(name, A, truth)
    except FloatingPointError as error:
        divided = "divide" in str(error) and "overflow" not in str(error)
        return _zero_divisor(name, A, truth) if divided else "overflow"
    except ValueError:  # SciPy refuses the infinities that LAPACK makes without a word
        return "overflow"
    return x if np.isfinite(x).all() else "overflow"


def _zero_divisor(name: str, A: Floats, truth: Truth) -> Breakdown:
    if name not in _ANY_RANK and truth.solution.rank < len(A.T):
        return "dependent"
    smallest = float(np.finfo(A.dtype).tiny) ** (1 if name == "householder" else 0.5)
    if name in _ANY_RANK or float(np.abs(A).max(axis=0).min()) < smallest:
        return "underflow"
    return "collapsed" if name in _QR else "singular" if name == "inverse" else "indefinite"


def _flaw(name: str, x: Floats, digits: float, truth: Truth, input_digits: float, kept: int) -> Flaw | None:
    """Why an answer is poor, where the reason is more than ordinary rounding."""
    available, rank = Precision(x.dtype.type).digits, truth.solution.rank
    if digits > available - _NEARLY_ALL:
        return None
    if name not in _ANY_RANK and rank < len(x):
        return "another" if truth.is_solved_by(exactly(x.tolist()), available / 2) else "unnoticed"
    if -math.inf < log_length(truth.vector) < math.log10(np.finfo(x.dtype).tiny):
        return "too_small"
    if name == "svd" and kept < rank:
        return "truncated"
    # Each step leaves 1 − 1/κ² of the slowest part of the error.
    if name == "descent" and (1 - to_float((truth.condition or 1) ** -2)) ** STEPS > 0.1 ** (max(digits, 0) + 1):
        return "unfinished"
    return None if digits >= 1 else "input" if input_digits < 1 else "swamped"


def run_trial(truth: Truth, precision: Precision) -> Trial:
    """Round A and b to the precision, and solve that problem by every method and exactly."""
    with np.errstate(all="ignore"):
        A, b = truth.solution.A.astype(precision.dtype), truth.solution.b.astype(precision.dtype)
        if not (np.isfinite(A).all() and np.isfinite(b).all()):
            return Trial(dict.fromkeys(METHODS, Outcome("too_large")))
        kept = seen_rank(A)
    rounded = solve_exact(A.tolist(), b.tolist())
    best = exactly(rounded.x)
    input_digits = truth.digits(best)

    def judge(name: str) -> Outcome:
        x = _attempt(name, A, b, truth)
        if isinstance(x, str):
            return Outcome(x)
        found = exactly(x.tolist())
        digits, own_digits = truth.digits(found), correct_digits(found, best, truth.log_scale)
        return Outcome(_flaw(name, x, digits, truth, input_digits, kept), x, digits, own_digits)

    return Trial({name: judge(name) for name in METHODS}, input_digits, len(rounded.pivots), kept)
