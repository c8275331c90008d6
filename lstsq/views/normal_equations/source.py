"""The problem as a program that enters it and solves it."""

from collections.abc import Callable, Iterable
from fractions import Fraction

import numpy as np

from lstsq.core.problem import Number, Problem
from lstsq.core.solution import Solution

_LARGEST_WHOLE_FLOAT = 2**53
# Past this, the usual one-line solvers may take independent columns in very different units for dependent ones.
_WELL_CONDITIONED = 1e7


def _literal(value: Number) -> str:
    """Text that all three languages read as the float nearest to the value."""
    digits = repr(float(value)).removesuffix(".0")
    if isinstance(value, Fraction) and Fraction(digits) != value:
        return str(value) if max(abs(value.numerator), value.denominator) <= _LARGEST_WHOLE_FLOAT else digits
    return digits


def _row(values: Iterable[Number]) -> str:
    return ", ".join(map(_literal, values))


def _needs_qr(solution: Solution) -> bool:
    """QR without pivoting makes no decision about rank, and does not mind the columns' units."""
    return solution.rank == solution.A.shape[1] and not np.linalg.cond(solution.A) < _WELL_CONDITIONED


def numpy_source(problem: Problem, solution: Solution) -> str:
    rows = "".join(f"    [{_row(row)}],\n" for row in problem.A)
    solve = "x = np.linalg.lstsq(A, b, rcond=None)[0]"
    if _needs_qr(solution):
        solve = "Q, R = np.linalg.qr(A)\nx = np.linalg.solve(R, Q.T @ b)"
    given = f"A = np.array([\n{rows}], dtype=float)\nb = np.array([{_row(problem.b)}], dtype=float)"
    return f"import numpy as np\n\n{given}\n{solve}\nprint(x)\n"


def matlab_source(problem: Problem, solution: Solution) -> str:
    rows = ";\n     ".join(map(_row, problem.A))
    solve = r"x = A \ b" if solution.rank == problem.columns else "x = pinv(A) * b"
    if _needs_qr(solution):
        solve = "[Q, R] = qr(A, 0);\nx = R \\ (Q' * b)"
    return f"A = [{rows}];\nb = [{'; '.join(map(_literal, problem.b))}];\n{solve}\n"


def r_source(problem: Problem, solution: Solution) -> str:
    rows = ",\n".join(f"  c({_row(row)})" for row in problem.A)
    solve = f"x <- qr.solve(A, b{', tol = 0' * _needs_qr(solution)})"
    if solution.rank < problem.columns:
        solve = (
            f"s <- svd(A)\nk <- seq_len({solution.rank})\n"
            "x <- drop(s$v[, k, drop = FALSE] %*% (crossprod(s$u[, k, drop = FALSE], b) / s$d[k]))"
        )
    return f"A <- rbind(\n{rows}\n)\nb <- c({_row(problem.b)})\n{solve}\nprint(x)\n"


SOURCES: dict[str, Callable[[Problem, Solution], str]] = {"NumPy": numpy_source, "MATLAB": matlab_source, "R": r_source}
