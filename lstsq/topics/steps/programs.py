"""The problem as a program that enters it and solves it, with the rank that the page has found."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from lstsq.core import Number, Problem, Solution, solve_floats, spell
from lstsq.topics.solutions.family import family

_LARGEST_WHOLE_FLOAT = 2**53
# Past this, the usual one-line solvers may take independent columns in very different units for dependent ones.
_WELL_CONDITIONED = 1e7
# Of the largest singular value: far below any that counts in a well-conditioned A, and far above rounding.
_CUTOFF = "1e-10"
_VARIABLE = re.compile(r"\b[Abx]\b")

Rows = Iterable[Sequence[Number]]


def _literal(value: Number) -> str:
    """Text that all three languages read as the float nearest to the value."""
    digits = repr(float(value)).removesuffix(".0")
    if isinstance(value, Fraction) and Fraction(digits) != value:
        return str(value) if max(abs(value.numerator), value.denominator) <= _LARGEST_WHOLE_FLOAT else digits
    return digits


def _row(values: Iterable[Number]) -> str:
    return ", ".join(map(_literal, values))


def _needs_qr(solution: Solution) -> bool:
    """QR of the pivot columns makes no decision about rank, and does not mind the columns' units."""
    if not solution.rank:
        return False
    sigma = np.linalg.svd(solution.A / abs(solution.A).max(), compute_uv=False)
    return bool(sigma[0] >= _WELL_CONDITIONED * sigma[solution.rank - 1])


def _shortener(problem: Problem, solution: Solution) -> Rows:
    """The matrix that takes the pivot columns' weights to the shortest solution. Floats could not find it."""
    every, unknowns = family(problem, solution), range(problem.columns)
    return zip(*(every.in_row_space([Fraction(j == k) for j in unknowns]) for k in solution.pivots), strict=True)


def _pivots(solution: Solution, first: int) -> str:
    return ", ".join(str(first + k) for k in solution.pivots)


def _remarks(solution: Solution, mark: str) -> str:
    """What a reader must be told of a problem that needs QR."""
    said = []
    if solution.rank < len(solution.x):
        said.append(f"The rank is {solution.rank}. Solve with the pivot columns; S then takes away the part in Null A.")
    if solution.exact and solve_floats(solution.A[:, list(solution.pivots)], solution.b).rank < solution.rank:
        said.append("Warning: rounded to floats, these columns are dependent, so x may be far from the exact answer.")
    return "".join(f"{mark} {sentence}\n" for sentence in said)


def numpy_source(problem: Problem, solution: Solution) -> str:
    def matrix(rows: Rows) -> str:
        return "np.array([\n" + "".join(f"    [{_row(row)}],\n" for row in rows) + "], dtype=float)"

    independent = solution.rank == problem.columns
    if not _needs_qr(solution):
        solve = f"x = np.linalg.lstsq(A, b, rcond={None if independent else _CUTOFF})[0]"
    elif independent:
        solve = _remarks(solution, "#") + "Q, R = np.linalg.qr(A)\nx = np.linalg.solve(R, Q.T @ b)"
    else:
        solve = (
            f"{_remarks(solution, '#')}S = {matrix(_shortener(problem, solution))}\n"
            f"Q, R = np.linalg.qr(A[:, [{_pivots(solution, 0)}]])\nx = S @ np.linalg.solve(R, Q.T @ b)"
        )
    given = f"A = {matrix(problem.A)}\nb = np.array([{_row(problem.b)}], dtype=float)"
    return f"import numpy as np\n\n{given}\n{solve}\nprint(x)\n"


def matlab_source(problem: Problem, solution: Solution) -> str:
    def matrix(rows: Rows) -> str:
        return "[" + ";\n     ".join(map(_row, rows)) + "]"

    independent = solution.rank == problem.columns
    if not _needs_qr(solution):
        solve = r"x = A \ b" if independent else f"x = pinv(A, {_CUTOFF} * norm(A)) * b"
    elif independent:
        solve = _remarks(solution, "%") + "[Q, R] = qr(A, 0);\nx = R \\ (Q' * b)"
    else:
        solve = (
            f"{_remarks(solution, '%')}S = {matrix(_shortener(problem, solution))};\n"
            f"[Q, R] = qr(A(:, [{_pivots(solution, 1)}]), 0);\nx = S * (R \\ (Q' * b))"
        )
    return f"A = {matrix(problem.A)};\nb = [{'; '.join(map(_literal, problem.b))}];\n{solve}\n"


def r_source(problem: Problem, solution: Solution) -> str:
    def matrix(rows: Rows) -> str:
        return "rbind(\n" + ",\n".join(f"  c({_row(row)})" for row in rows) + "\n)"

    independent = solution.rank == problem.columns
    if not _needs_qr(solution):
        truncated = (
            f"s <- svd(A)\nk <- seq_len({solution.rank})\n"
            "x <- drop(s$v[, k, drop = FALSE] %*% (crossprod(s$u[, k, drop = FALSE], b) / s$d[k]))"
        )
        solve = "x <- qr.solve(A, b)" if independent else truncated
    elif independent:
        solve = _remarks(solution, "#") + "x <- qr.solve(A, b, tol = 0)"
    else:
        solve = (
            f"{_remarks(solution, '#')}S <- {matrix(_shortener(problem, solution))}\n"
            f"x <- drop(S %*% qr.solve(A[, c({_pivots(solution, 1)}), drop = FALSE], b, tol = 0))"
        )
    return f"A <- {matrix(problem.A)}\nb <- c({_row(problem.b)})\n{solve}\nprint(x)\n"


def _identifier(letter: re.Match[str]) -> str:
    name = spell(letter[0])
    return name if name.isascii() else unicodedata.name(name[0]).split()[-1].lower()  # β is beta


def sources(problem: Problem, solution: Solution) -> dict[str, str]:
    """The program in each language, with its variables named as the notation names them."""
    writers = {"NumPy": numpy_source, "MATLAB": matlab_source, "R": r_source}
    return {name: _VARIABLE.sub(_identifier, write(problem, solution)) for name, write in writers.items()}
