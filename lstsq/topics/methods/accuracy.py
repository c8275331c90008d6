"""How many digits each method gets right, and whose fault the rest is."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.linalg import LinAlgError

from lstsq.core import to_column
from lstsq.topics.methods.algorithms import METHODS, Floats
from lstsq.topics.methods.digits import correct_digits
from lstsq.topics.methods.precisions import Precision, Rounded, round_to
from lstsq.topics.methods.reasons import QR_METHODS, Reason, breakdown, flaw
from lstsq.topics.methods.truth import Truth


@dataclass(frozen=True, eq=False)
class Outcome:
    """One method in one precision. After a breakdown there is only the reason."""

    reason: Reason | None
    x: Floats | None = None
    digits: float | None = None  # against the problem as typed; ∞ if x is exact, negative if it is far off
    own_digits: float | None = None  # against the exact solution of the rounded problem


@dataclass(frozen=True, eq=False)
class Trial:
    """Methods in one precision. `rounded` is None if A or b does not fit in it."""

    precision: Precision
    rounded: Rounded | None
    outcomes: dict[str, Outcome]


def _outcome(name: str, truth: Truth, rounded: Rounded | None) -> Outcome:
    if rounded is None:
        return Outcome("too_large")
    if name in QR_METHODS and truth.problem.rows < truth.problem.columns:
        return Outcome("wide")
    try:
        with np.errstate(all="ignore"):
            x = np.asarray_chkfinite(METHODS[name](rounded.A, rounded.b))
    except ValueError as error:  # SciPy refuses infinities with this, and a zero pivot with its subclass
        return Outcome(breakdown(name, truth, rounded, zero_pivot=isinstance(error, LinAlgError)))
    found = to_column(x.tolist())
    digits = truth.digits(found)
    return Outcome(flaw(name, truth, rounded, x, digits), x, digits, correct_digits(found, rounded.x, truth.log_scale))


@lru_cache(maxsize=16)
def run_trial(truth: Truth, precision: Precision, names: tuple[str, ...] = tuple(METHODS)) -> Trial:
    """Round A and b to the precision, and solve that problem exactly and by each method."""
    rounded = round_to(precision, truth)
    return Trial(precision, rounded, {name: _outcome(name, truth, rounded) for name in names})
