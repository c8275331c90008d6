"""Problems built backwards from a whole-number answer: b = Ax + r, with the columns chosen perpendicular to r.

Seeds live in links and on printed worksheets. Any change to what is drawn here, to its order, or to which drafts are
turned down changes the problems behind them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from numbers import Integral
from typing import Any, NamedTuple

from flint import fmpz_mat

from lstsq.core import InputError, dot
from lstsq.inputs.limits import MAX_COLUMNS, MAX_ROWS
from lstsq.topics.practice.dice import Dice

_SMALL = 12  # the bound on b, and twice the bound on A; it gives way slowly at sizes that cannot meet it
_TRIES_PER_UNIT = 5
_PICTURED_ROWS, _TRIES_FOR_LOOKS = 4, 300
_FEW_DEPENDENT = 3


@dataclass(frozen=True)
class PracticeProblem:
    """A, as a tuple of rows, and b. Every entry is an `int`."""

    A: tuple[tuple[int, ...], ...]
    b: tuple[int, ...]


class _Draft(NamedTuple):
    columns: list[list[int]]
    x: list[int]
    residual: list[int]


def products(vectors: Sequence[Sequence[Any]]) -> list[Any]:
    """The dot product of each with each: AᵀA for the columns of A and AAᵀ for its rows, row by row."""
    return [dot(u, v) for u in vectors for v in vectors]


def practice_problem(seed: int, rows: int = 3, columns: int = 2, rank: int | None = None) -> PracticeProblem:
    """A least-squares problem in small integers, to be solved by hand.

    The projection, the shortest solution and the solution whose free variables are zero are all integers. No row or
    column of A is zero, and the projection is neither zero nor a column. If `rank < rows`, no entry of the residual is
    zero, and neither solving the first rows nor projecting on each of several columns gives the answer.

    Parameters
    ----------
    seed : int
        Any integer. The same arguments give the same problem in every release and on every platform.
    rows, columns : int
        The shape of A, at most 40 × 12.
    rank : int, optional
        From 1 to `min(rows, columns)`, which is the default.

    Raises
    ------
    InputError
        If an argument is not an integer, or no such problem exists.

    Examples
    --------
    >>> practice_problem(seed=7, rows=3, columns=2, rank=2)
    PracticeProblem(A=((-2, 3), (-2, -3), (-2, 1)), b=(-4, 9, 5))
    """
    seed = _integer("seed", seed)
    rows, columns = _size("rows", rows, MAX_ROWS), _size("columns", columns, MAX_COLUMNS)
    most = min(rows, columns)
    rank = most if rank is None else _integer("rank", rank)
    if not 1 <= rank <= most:
        raise InputError("practice.request.rank", rows=rows, columns=columns, most=most)
    dice = Dice(f"{seed:x} {rows} {columns} {rank}")
    return _first_good(lambda: _any_matrix(dice, rows, columns, rank), rank)


def line_fit_problem(seed: int, points: int) -> PracticeProblem:
    """The same promises for a line through three or four points: the columns are all ones, and the values of t."""
    dice = Dice(f"{seed:x} {points} fit")

    def draft() -> _Draft:
        while True:
            residual = dice.picks(_nonzero(3), points)
            if sum(residual) == 0 and dot(t := sorted(dice.different(range(-2, 6), points)), residual) == 0:
                return _Draft([[1] * points, t], [dice.pick(_nonzero(5)), dice.pick(_nonzero(3))], residual)

    return _first_good(draft, 2)


def _integer(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError("practice.request.integer", name=name, kind=type(value).__name__)
    return int(value)


def _size(name: str, value: object, most: int) -> int:
    size = _integer(name, value)
    if not 1 <= size <= most:
        raise InputError("practice.request.size", name=name, most=most)
    return size


def _nonzero(reach: int) -> list[int]:
    return [entry for entry in range(-reach, reach + 1) if entry]


def _any_matrix(dice: Dice, rows: int, columns: int, rank: int) -> _Draft:
    reach = 5 if columns == 1 and rows <= 3 else 3 if rows * columns <= 12 else 2
    residual = dice.picks(_nonzero(reach), rows) if rank < rows else [0] * rows
    zero_rows_likely = rank == 1 or (rank == 2 and rows > 10)
    entries = _nonzero(reach) if zero_rows_likely else range(-reach, reach + 1)
    basis: list[list[int]] = []
    for _ in range(200 * rank):
        column = dice.picks(entries, rows)
        if any(column) and dot(column, residual) == 0:
            basis.append(column)
        if len(basis) == rank:
            break
    else:
        return _any_matrix(dice, rows, columns, rank)  # few short vectors are perpendicular to this residual
    weights = dice.picks(_nonzero(4 if columns == 1 else 3 if columns <= 3 else 2 if columns <= 6 else 1), rank)
    recipes = [_recipe(dice, rank, 2 if columns - rank <= _FEW_DEPENDENT else 1) for _ in range(columns - rank)]
    dependent = [[dot(row, recipe) for row in zip(*basis, strict=True)] for recipe in recipes]
    # These last entries put x in the row space, which makes it the shortest solution.
    return _Draft(basis + dependent, weights + [dot(recipe, weights) for recipe in recipes], residual)


def _recipe(dice: Dice, rank: int, reach: int) -> list[int]:
    """The weights that make a dependent column from two of the independent ones."""
    used = dice.different(range(rank), min(rank, 2))
    return [dice.pick(_nonzero(reach)) if j in used else 0 for j in range(rank)]


def _first_good(draw: Callable[[], _Draft], rank: int) -> PracticeProblem:
    tries = too_large = 0
    while True:
        tries, draft = tries + 1, draw()
        A = tuple(zip(*draft.columns, strict=True))
        projection = [dot(row, draft.x) for row in A]
        b = tuple(map(sum, zip(projection, draft.residual, strict=True)))
        if _gives_away(draft, projection, b, rank):
            continue
        if len(b) <= _PICTURED_ROWS and tries <= _TRIES_FOR_LOOKS and not _draws_well(draft, projection, b, rank):
            continue
        size = max(*map(abs, b), *(2 * abs(entry) for row in A for entry in row))
        if size <= _SMALL + too_large // _TRIES_PER_UNIT:
            return PracticeProblem(A, b)
        too_large += 1


def _gives_away(draft: _Draft, projection: list[int], b: Sequence[int], rank: int) -> bool:
    """Whether the answer can be seen without work, or a usual mistake would pass unnoticed."""
    columns, x, residual = draft
    A, dependent = list(zip(*columns, strict=True)), len(columns) - rank
    if not all(map(any, A)) or fmpz_mat(A[:rank]).rank() < rank:
        return True
    if (len(A) > 1 and len(set(A)) == 1) or 2 * b.count(0) > len(b):
        return True
    if projection in columns or [-entry for entry in projection] in columns:
        return True
    if len(A) == len(columns) > 1 and (
        products(A) == products(columns) or [dot(row, projection) for row in A] == projection
    ):
        return True  # AAᵀ would pass for AᵀA, or the projection for x̂
    if dependent and not any(x[rank:]):  # the shortest solution would be the textbook's too
        return True
    if dependent <= _FEW_DEPENDENT:  # among many more short columns, such coincidences cannot be avoided
        along = (dot(a, projection) ** 2 == dot(a, a) * dot(projection, projection) for a in columns)
        if len(set(map(tuple, columns))) < len(columns) or (rank > 1 and any(along)):
            return True
    if len(columns) == 1 or not any(residual):
        return False
    weights = [Fraction(dot(a, b), dot(a, a)) for a in columns]
    separately = [dot(row, weights) for row in A]
    if separately[:rank] == list(b[:rank]):
        return True  # that mistake could not be told from solving the first rows
    return all(abs(wrong - right) < 1 for wrong, right in zip(separately, projection, strict=True))


def _draws_well(draft: _Draft, projection: list[int], b: Sequence[int], rank: int) -> bool:
    """Whether neither the right triangle nor the angle between two independent columns is a sliver."""
    legs = [dot(leg, leg) for leg in (projection, draft.residual) if any(leg)]
    apart = (8 * dot(u, v) ** 2 <= 7 * dot(u, u) * dot(v, v) for u, v in combinations(draft.columns[:rank], 2))
    return 9 * min(legs) >= dot(b, b) and all(apart)
