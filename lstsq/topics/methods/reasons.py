"""Why a method broke down, or gave a poor answer.

The reasons are found from the problem, not from the processor's overflow flags: LAPACK's do not reach NumPy, and some
BLAS libraries raise false ones.
"""

import math
from typing import Literal

import numpy as np

from lstsq.core import length, to_column, to_float
from lstsq.topics.methods.algorithms import STEPS, Floats
from lstsq.topics.methods.descent import descend, set_course
from lstsq.topics.methods.digits import log_length, log_size
from lstsq.topics.methods.precisions import Rounded
from lstsq.topics.methods.truth import Truth

Reason = Literal[
    # With no answer:
    "too_large", "wide", "dependent", "merged", "singular", "indefinite", "collapsed",
    # With or without one:
    "overflow", "underflow",
    # With a poor one:
    "another", "unnoticed", "truncated", "unfinished", "input", "swamped",
]  # fmt: skip

QR_METHODS = ("gram-schmidt", "householder")
_ANY_RANK = ("svd", "descent")  # these aim at the shortest solution; the others need independent columns
_NEARLY_ALL = 1.5  # digits that a method may lose without that needing a reason


def _out_of_range(name: str, truth: Truth, rounded: Rounded) -> Reason | None:
    """Whether the method forms a number that the precision cannot hold. Sizes are powers of ten."""
    lengths = truth.singular_values[:1] if name in _ANY_RANK else [length(a) for a in truth.solution.A.T if a.any()]
    columns = [log_size(size) for size in lengths]
    sizes = [*columns, truth.log_b, log_length(truth.vector)]
    if name not in ("householder", "svd"):
        sizes += [2 * column for column in columns]
    if name not in (*QR_METHODS, "svd"):
        sizes += [column + truth.log_b for column in columns]
    limits = np.finfo(rounded.A.dtype)
    if max(sizes) > math.log10(limits.max):
        return "overflow"
    return "underflow" if any(-math.inf < size < math.log10(limits.tiny) for size in sizes) else None


def breakdown(name: str, truth: Truth, rounded: Rounded, *, zero_pivot: bool) -> Reason:
    """Why there is no answer. Without a `zero_pivot`, the method met an infinity or a NaN."""
    columns, beyond = truth.problem.columns, _out_of_range(name, truth, rounded)
    at_pivot = zero_pivot or (name == "gram-schmidt" and beyond != "overflow")  # whose zero pivot gives 0/0
    if name in _ANY_RANK or not at_pivot:
        return beyond or "overflow"
    if truth.rank < columns:
        return "dependent"
    if beyond:
        return beyond
    if rounded.rank < columns:
        return "merged"
    return "collapsed" if name in QR_METHODS else "singular" if name == "inverse" else "indefinite"


def _stops_short(truth: Truth, digits: float) -> bool:
    """Whether descent would have gained less than a digit more if nothing had been rounded."""
    enough = max(digits, 0) + 1
    # Each step leaves 1 − 1/κ² of the slowest part of the error, but the start may have no such part.
    may_be_slow = (1 - to_float((truth.condition or 1) ** -2)) ** STEPS > 0.1**enough
    return may_be_slow and truth.digits(to_column(descend(set_course(truth, False), 1, STEPS).x)) < enough


def flaw(name: str, truth: Truth, rounded: Rounded, x: Floats, digits: float) -> Reason | None:
    """Why an answer is poor, where the reason is more than ordinary rounding."""
    available = rounded.precision.digits
    if digits > available - _NEARLY_ALL:
        return None
    if beyond := _out_of_range(name, truth, rounded):
        return beyond
    if name not in _ANY_RANK and truth.rank < len(x) and digits < available / 2:
        return "another" if truth.is_solved_by(to_column(x.tolist()), available / 2) else "unnoticed"
    if name == "svd" and rounded.seen_rank < truth.rank:
        return "truncated"
    if name == "descent" and _stops_short(truth, digits):
        return "unfinished"
    return None if digits >= 1 else "input" if rounded.digits < 1 else "swamped"
