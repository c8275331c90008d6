"""Textbook answers, known pitfalls, and NIST's certified problems."""

import json
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest
import scipy.linalg

import lstsq
from lstsq.core.floating import inverse_factor

TESTS = Path(__file__).parent.parent
NIST = TESTS.parent.parent / "shared" / "data" / "nist"
CASES = [case for path in sorted(TESTS.glob("cases/*.json")) for case in json.loads(path.read_text(encoding="utf-8"))]
SOLVABLE = pytest.mark.parametrize("case", [case for case in CASES if "x" in case], ids=lambda case: case["id"])
NAMES = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius", *(f"Wampler{k}" for k in range(1, 6))]


def fractions(texts):
    return np.vectorize(F, otypes=[object])(texts)


@SOLVABLE
def test_as_text(case):
    solution = lstsq.solve(case["A"], case["b"])
    assert solution.rank == case["rank"]
    assert list(solution.exact.x) == list(fractions(case["x"]))
    if "projection" in case:
        assert list(solution.exact.projection) == list(fractions(case["projection"]))
        assert solution.exact.squared_error == F(case["squared_error"])
    else:
        assert solution.residual_norm == pytest.approx(float(case["residual_norm"]), rel=3e-16, abs=0)


@SOLVABLE
@pytest.mark.parametrize("copies", [1, 700])
def test_as_floats(case, copies):
    """Repeating the rows changes neither rank nor x, and reaches the code for large problems."""
    A, b, x = (fractions(case[name]).astype(float) for name in "Abx")
    solution, exact = lstsq.solve(np.tile(A, (copies, 1)), np.tile(b, copies)), lstsq.solve(case["A"], case["b"])
    assert solution.exact is None
    assert (solution.rank, solution.pivots, solution.consistent) == (exact.rank, exact.pivots, exact.consistent)
    assert np.allclose(solution.x, x, rtol=1e-5, atol=1e-12 * abs(x).max())
    assert solution.residual_norm / copies**0.5 == pytest.approx(exact.residual_norm, rel=1e-6, abs=1e-11)


@pytest.mark.parametrize(("name", "place"), [("nan-cell", "A row 3 column 2"), ("inf-cell", "A row 1 column 1")])
@pytest.mark.parametrize("kind", [str, float])
def test_refused(name, place, kind):
    (case,) = (case for case in CASES if case["id"] == name)
    with pytest.raises(lstsq.InputError, match=place):
        lstsq.solve(np.array(case["A"], dtype=kind), case["b"])


def nist(name):
    if not NIST.is_dir():
        pytest.skip("NIST's data is not in ../shared/data")
    problem = json.loads((NIST / f"{name}.json").read_text(encoding="utf-8"))
    model, table = problem["model"], fractions(problem["rows"])
    powers = [table[:, 1:] ** k for k in range(1, (model.get("degree") or 1) + 1)]
    return np.hstack([table[:, :1] ** 0] * model["intercept"] + powers), table[:, 0], problem["certified"]


def digits(x, certified):
    truth = np.array(certified, dtype=float)
    return -np.log10(max(np.abs((x - truth) / truth).max(), 1e-15))


@pytest.mark.parametrize("name", NAMES)
def test_nist_as_fractions(name):
    A, b, certified = nist(name)
    assert digits(lstsq.solve(A, b).x, certified["x"]) >= 14


@pytest.mark.parametrize("name", NAMES)
def test_nist_as_floats(name):
    A, b, certified = nist(name)
    A, b = A.astype(float), b.astype(float)
    peers = np.linalg.lstsq(A, b)[0], scipy.linalg.lstsq(A, b, lapack_driver="gelsy")[0]
    solution = lstsq.solve(A, b)
    assert solution.rank == A.shape[1]
    assert digits(solution.x, certified["x"]) >= max(digits(x, certified["x"]) for x in peers) - 1


@pytest.mark.parametrize("case", [case for case in CASES if "standard_errors" in case], ids=lambda case: case["id"])
def test_standard_errors(case):
    solution = lstsq.solve(case["A"], case["b"])
    deviation = solution.residual_norm / (len(solution.b) - solution.rank) ** 0.5
    assert digits(deviation * np.linalg.norm(inverse_factor(solution.A), axis=1), case["standard_errors"]) >= 13
