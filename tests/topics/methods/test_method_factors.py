import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from lstsq.topics.methods.factors import factorise, singular_values
from lstsq.topics.methods.families import polynomial

SHAPES = [(m, n, rank) for m in (1, 2, 3, 6) for n in (1, 2, 4) for rank in range(min(m, n) + 1)]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_factors_of_every_shape_and_rank(truth_of, random_problem, shape):
    truth = truth_of(*random_problem(np.random.default_rng(shape), *shape))
    solution, rank = truth.solution, truth.solution.rank
    factors = factorise(truth.problem, solution)
    Q, R = factors.Q, np.array(factors.R, dtype=float).reshape(rank, shape[1])
    np.testing.assert_allclose(Q.T @ Q, np.eye(rank), atol=1e-14)
    np.testing.assert_allclose(Q @ R, solution.A, atol=1e-13)
    np.testing.assert_allclose(Q @ np.array(factors.coordinates, dtype=float), solution.projection, atol=1e-13)
    for row, pivot in zip(R, solution.pivots, strict=True):
        assert row[pivot] > 0 and not row[:pivot].any()
    assert list(map(float, truth.singular_values)) == pytest.approx(np.linalg.svd(solution.A)[1][:rank])


def test_columns_too_close_for_floats_still_get_their_basis(truth_of):
    truth = truth_of("1,1;1,1+1e-200", "1,0")
    factors = factorise(truth.problem, truth.solution)
    np.testing.assert_allclose(factors.Q * math.sqrt(2), [[1, -1], [1, 1]])
    assert float(factors.R[1][1] * 10**200) == pytest.approx(math.sqrt(0.5))


@pytest.mark.parametrize(
    "rows",
    [
        polynomial(11).A,
        [[Fraction(1, i + j + 1) for j in range(12)] for i in range(12)],
        [[Fraction(10**300), Fraction(1)], [Fraction(1), Fraction(3, 10**300)], [Fraction(0), Fraction(1, 10**300)]],
        [[1 + Fraction(i * j * j, 10**40) + Fraction(i * i * j, 10**90) for j in range(3)] for i in range(4)],
    ],
    ids=["polynomial", "hilbert", "600 orders", "nearly rank one"],
)
def test_tiny_singular_values_are_as_accurate_as_large_ones(rows):
    with mpmath.workdps(700 if len(rows) < 5 else 60):
        matrix = mpmath.matrix([[mpmath.mpf(entry.numerator) / entry.denominator for entry in row] for row in rows])
        expected = mpmath.svd_r(matrix, compute_uv=False)
        for found, true in zip(singular_values(rows, len(rows[0])), expected, strict=True):
            assert abs(found.numerator / true / found.denominator - 1) < 1e-9
