"""The directions in which gradient descent from zero can move: those of Aᵀb, (AᵀA)Aᵀb, (AᵀA)²Aᵀb, …

They are found by Lanczos's method, with many digits. In floats, rounding would put some error into every direction,
and a long step would blow that up, whatever the true path does.
"""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction

import numpy as np

from lstsq.core import Array
from lstsq.topics.methods.factors import BLUR, Decimals, decimals
from lstsq.topics.methods.truth import Truth

_DIGITS = Context(prec=130)
_FAINTEST = Decimal("1e-100")  # of the first gradient: below this, a new direction could be our own rounding


@dataclass(frozen=True, eq=False)
class Krylov:
    """For B = A, or A with columns of length 1: Bᵀb = gradient·q₁, and BᵀBQ = σ₁²QT with Q orthonormal."""

    Q: Array
    T: Array
    gradient: Fraction


def _length(vector: Decimals) -> Decimal:
    return Decimal((vector**2).sum()).sqrt()


def krylov(truth: Truth, scaled: bool, largest: Fraction) -> Krylov:
    """`largest` is σ₁ of B. Where x̂ = 0 there is no gradient, and any one direction will do."""
    if not any(truth.x):
        return Krylov(np.eye(len(truth.x), 1), np.zeros((1, 1)), Fraction())
    with localcontext(_DIGITS):
        A = decimals(truth.problem.A)
        lengths = np.array([(scaled and _length(a)) or Decimal(1) for a in A.T])
        B = A / (lengths * decimals([[largest]])[0, 0])
        gradient = decimals([truth.moment])[0] / lengths
        Q, images, weight = [gradient / _length(gradient)], [], Decimal(1)
        while True:
            images.append(rest := B.T @ (B @ Q[-1]))
            for q in Q:
                rest = rest - (q @ rest) * q
            size = _length(rest)
            weight *= size
            if len(Q) == truth.rank or weight < _FAINTEST or (truth.kind != "exact" and size < BLUR):
                break
            Q.append(rest / size)
        T = np.array(Q) @ np.array(images).T
        return Krylov(np.array(Q, dtype=float).T, T.astype(float), Fraction(_length(gradient)))
