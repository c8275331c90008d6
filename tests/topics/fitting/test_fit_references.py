"""Certified and independently computed answers, from files that are not part of the project."""

import json
from pathlib import Path

import numpy as np
import pytest

import lstsq
from lstsq.inputs.tables import read_data
from lstsq.topics.fitting import estimates

DATA = Path(__file__).resolve().parents[4] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the reference data in ../shared/data is absent")
EXPECTED = json.loads((DATA / "tables" / "expected.json").read_text()) if DATA.is_dir() else []
NIST = sorted((DATA / "nist").glob("*.json"))


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: f"{case['file']}-{len(case['x'])}")
def test_real_tables(case, exact, monkeypatch):
    if not exact:
        monkeypatch.setattr(estimates, "QUICK_ENTRIES", 0)
    fit = lstsq.fit(lstsq.read_table(DATA / "tables" / case["file"]), y=case["y"], x=case["x"])
    assert (fit.rows_used, fit.is_exact) == (case["rows_used"], exact)
    assert list(fit.terms) == case.get("terms", ["intercept", *case["x"]])
    assert fit.solution.rank == case.get("rank", len(fit.terms))
    np.testing.assert_allclose(fit.coefficients, case["coefficients"], rtol=1e-9)


def nist_fit(path):
    case = json.loads(path.read_text())
    table = read_data("\n".join(",".join(row) for row in [case["columns"], *case["rows"]]))
    model = case["model"]
    return lstsq.fit(table, "y", case["columns"][1:], model["degree"] or 1, model["intercept"]), case["certified"]


@pytest.mark.parametrize("path", NIST, ids=lambda path: path.stem)
def test_nist_to_fourteen_digits(path):
    fit, certified = nist_fit(path)
    found = [*fit.coefficients, *fit.standard_errors, fit.residual_sd, fit.r_squared]
    texts = [*certified["x"], *certified["standard_errors"], certified["residual_sd"], certified["r_squared"]]
    np.testing.assert_allclose(found, [float(text) for text in texts], rtol=1e-14)


@pytest.mark.parametrize("path", NIST, ids=lambda path: path.stem)
def test_nist_in_floating_point(path, monkeypatch):
    monkeypatch.setattr(estimates, "QUICK_ENTRIES", 0)
    fit, certified = nist_fit(path)
    assert not fit.is_exact
    np.testing.assert_allclose(fit.coefficients, [float(text) for text in certified["x"]], rtol=1e-7)
    errors = [float(text) for text in certified["standard_errors"]]
    np.testing.assert_allclose(fit.standard_errors, errors, rtol=1e-10, atol=0 if any(errors) else 1e-8)
