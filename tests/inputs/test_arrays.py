import subprocess
import sys
from decimal import Decimal
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy

import lstsq

A, B = [[1, 0], [1, 1], [1, 2]], [6, 0, 0]


@pytest.mark.parametrize(
    ("matrix", "b"),
    [
        (A, B),
        (tuple(map(tuple, A)), [[6], [0], [0]]),
        (np.array(A, dtype=np.uint8), np.array(B)[:, None]),
        (np.array(A, dtype=object), np.array(B).astype(str)),
        (list(np.array(A)), list(np.array(B))),
        ((iter(row) for row in A), iter(B)),
        ([[True, "0"], [F(1), Decimal("1.0")], [np.int64(1), "sqrt(4)"]], B),
        (pd.DataFrame(A), pd.Series(B, dtype="Int64")),
        (np.ma.masked_array(A), np.ma.masked_array(B, mask=False)),
        (scipy.sparse.csr_array(np.array(A)), B),
        (sympy.Matrix(A), sympy.Matrix(B)),
    ],
)
def test_every_form_of_rationals_is_exact(matrix, b):
    solution = lstsq.solve(matrix, b)
    assert solution.exact.x == (5, -3)
    assert {type(entry) for row in (*solution.exact.A, solution.exact.b) for entry in row} == {F}
    assert (solution.A.tolist(), solution.b.tolist()) == (A, B)


@pytest.mark.parametrize("b", [[6.0, 0, 0], np.array(B, dtype=np.float32), ["6", "sin(pi)", "0"], pd.Series(B) * 1.0])
def test_one_float_makes_it_inexact(b):
    solution = lstsq.solve(A, b)
    assert solution.exact is None
    assert solution.x.tolist() == [5, -3]


def test_long_integers_lose_nothing():
    assert lstsq.solve(np.array([[1]]), np.array([2**63 + 1], dtype=np.uint64)).exact.x == (2**63 + 1,)
    assert lstsq.solve([["1"]], ["7" * 1000]).exact.x == (int("7" * 1000),)


def test_changing_the_input_later_does_not_change_the_answer():
    rows = [[1, 2], [2, 4]]
    solution = lstsq.solve(rows, [1, 0])
    rows[0][1] = 7
    assert solution.exact.null_basis == ((-2, 1),)


@pytest.mark.parametrize(
    ("matrix", "b", "message"),
    [
        ([[1, 0], [1, float("nan")]], [1, 2], "A row 2 column 2: The entry is NaN"),
        (np.array([[1, np.inf], [1, 1]]), [1, 2], "A row 1 column 2: The entry is infinite"),
        (A, [1, Decimal("-Infinity"), 2], "b row 2: The entry is infinite"),
        (A, [1, 2, None], "b row 3: The entry is NaN or missing"),
        (A, pd.Series([1, None, 2], dtype="Int64"), "b row 2: The entry is NaN or missing"),
        (np.ma.masked_equal(A, 2), B, "A row 3 column 2: The entry is NaN or missing"),
        ([[1, 2j]], [1], "A row 1 column 2: The entry is complex"),
        (np.ones((2, 2), dtype=complex), [1, 2], "A row 1 column 1: The entry is complex"),
        ([[1, sympy.I]], [1], "A row 1 column 2: The entry is complex"),
        ([[1, sympy.Symbol("t")]], [1], "A row 1 column 2: An entry of type Symbol"),
        ([[1, "1,234"]], [1], "A row 1 column 2: 1,234 could mean"),
        ([[1, Decimal("1e999999")]], [1], "A row 1 column 2: This is too large"),
        ([[1, [2]]], [1], "A row 1 column 2: An entry of type list"),
        (np.ones((1, 1), dtype="m8[s]"), [1], "A row 1 column 1: An entry of type timedelta64"),
        ([[1, 2], [3]], [1, 2], "A row 2: This row has length 1"),
        ([[10**400, 1.0]], [1], "A row 1 column 1: The entry is out of the range"),
        ([], [], "A: There are no entries"),
        ([[]], [1], "A: There are no entries"),
        (np.empty((0, 3)), [], "A: There are no entries"),
        (A, [], "b: There are no entries"),
        (A, [1, 2], "b: Its length is 2"),
        (A, A, "b: Give one number"),
        (A, "600", "b: Give one number"),
        (A, {6, 0, 1}, "b: Give one number"),
        (["10", "11"], [1, 2], "A row 1: Give a list of rows"),
        (np.ones(3), B, "A: Give a list of rows"),
        (np.ones((3, 2, 2)), B, "A: Give a list of rows"),
        (None, B, "A: Give a list of rows"),
    ],
)
def test_bad_input_is_refused_at_its_place(matrix, b, message):
    with pytest.raises(lstsq.InputError) as caught:
        lstsq.solve(matrix, b)
    assert str(caught.value).startswith(message)
    assert caught.value.text("ko") != str(caught.value)


@pytest.mark.parametrize("shape", [(3000, 4), (4, 3000)])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_large_arrays_are_checked_too(shape, bad):
    matrix, b = np.random.default_rng(0).normal(size=shape), np.ones(shape[0])
    with pytest.raises(lstsq.InputError, match="b row 2:"):
        lstsq.solve(matrix, np.where(np.arange(len(b)) == 1, bad, b))
    matrix[2, 3] = bad
    with pytest.raises(lstsq.InputError, match="A row 3 column 4"):
        lstsq.solve(matrix, b)


def test_exact_up_to_the_limit_and_floats_beyond():
    matrix = np.random.default_rng(0).integers(-99, 100, (25_001, 10))
    b = matrix @ np.arange(10)
    assert lstsq.solve(matrix[:-1], b[:-1]).exact.x == tuple(range(10))
    beyond = lstsq.solve(matrix, b)
    assert beyond.exact is None
    assert np.allclose(beyond.x, range(10))


def test_fractions_with_an_endless_common_denominator_go_to_floats():
    solution = lstsq.solve([[F(1, 10**9 + k), F(k, 10**8 + k)] for k in range(10_000)], [1] * 10_000)
    assert (solution.exact, solution.rank) == (None, 2)


def test_irrational_entries_of_sympy_are_floats():
    solution = lstsq.solve(sympy.Matrix([[sympy.sqrt(2)]]), [np.array(2)])
    assert (solution.exact, solution.x[0]) == (None, pytest.approx(2**0.5, rel=1e-15))


def test_small_solves_load_no_heavy_library():
    code = (
        "import sys, lstsq; lstsq.solve([[1, 2]], [3]); lstsq.solve([[0.1, 0.3], [0.2, 0.6]], [1, 0]).null_space;"
        "print({'scipy', 'pandas', 'plotly', 'streamlit'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).strip() == b"set()"
