"""Tables as Python callers hold them."""

import io
from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lstsq import InputError, fit, read_table
from lstsq.topics.fitting import fitted_csv

TEXT = "t,b\n0.1,6\n0.2,0\n0.3,0\n0.4,\n"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "표 1.CSV"
    path.write_text(TEXT)
    return path


def test_paths_and_open_files(path):
    for source in (path, str(path), io.StringIO(TEXT), io.BytesIO(TEXT.encode("utf-16"))):
        assert fit(read_table(source), "b", "t").solution.exact.x == (8, -30)
    assert fit(path, "b", "t").solution.exact.x == (8, -30)


def test_options_as_python_spells_them(path):
    assert read_table(path, separator=",", encoding="UTF8").columns == ("t", "b")
    assert read_table(path, encoding="euc-kr").reading.encoding == "cp949"
    assert read_table(path, header=False).rows == 5
    assert read_table(path, kinds={"b": "text"}).column("b").levels == ("0", "6")
    with pytest.raises(TypeError, match="no option 'sep'; the options are separator"):
        read_table(path, sep=",")


@pytest.mark.parametrize(
    "columns",
    [
        pd.read_csv(io.StringIO(TEXT)),
        pd.read_csv(io.StringIO(TEXT)).convert_dtypes(),
        {"t": np.array([0.1, 0.2, 0.3, 0.4], np.float32), "b": np.ma.masked_equal([6, 0, 0, 9], 9)},
        {"t": [Decimal("0.1"), "0.2", Fraction(3, 10), 0.4], "b": (6, 0, 0, None)},
    ],
)
def test_columns_in_memory_are_read_as_they_print(columns):
    found = fit(columns, "b", "t")
    assert (found.solution.exact.x, found.left_out[0].lines.tolist()) == ((8, -30), [4])


def test_a_frames_types_are_kept():
    frame = pd.DataFrame({"day": pd.date_range("2024-02-28", periods=4), "g": pd.Categorical([4, 6, 4, 6])})
    frame["id"], frame["y"] = [202311, 202312, 202401, 202402], [1, 13, 5, 17]
    found = fit(frame, "y", ["day", "g"])
    assert (found.terms, found.solution.exact.x) == (("intercept", "day", "g=6"), (1, 2, 10))
    assert found.predict(frame).tolist() == [1, 13, 5, 17]
    for day in (date(2024, 3, 9), "2024-03-09", np.datetime64("2024-03-09"), 10):
        assert found.predict({"day": day, "g": 4}) == 21
    assert fit(frame, "y", "id").model[1].time is None
    whole = fitted_csv(found)
    assert "".join(fitted_csv(found, rows=slice(start, start + 3)) for start in (0, 3)) == whole
    assert whole.count("\n") == 5


def test_a_category_of_floats_predicts_from_its_own_values():
    frame = pd.DataFrame({"g": pd.Categorical([1.0, 2.0, None]), "y": [3, 5, 9]})
    assert fit(frame, "y", "g").predict(frame[:2]).tolist() == [3, 5]


def test_a_tall_frame_with_a_gap():
    t = np.arange(60_000)
    found = fit(pd.DataFrame({"t": t, "b": np.where(t == 7, np.nan, 3 - t / 8)}), "b", "t")
    assert (found.rows_used, found.coefficients.tolist()) == (59_999, pytest.approx([3, -1 / 8], rel=1e-11))


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda: read_table("absent.csv"), "tables.cannot_open"),
        (lambda: read_table(None), "tables.not_a_file"),
        (lambda: read_table(io.StringIO(TEXT), encoding="klingon"), "tables.bad_encoding"),
        (lambda: fit(np.ones((3, 2)), "b", "t"), "tables.not_columns"),
        (lambda: fit({}, "b", "t"), "tables.no_rows"),
        (lambda: fit({"t": 1, "b": [1]}, "b", "t"), "tables.not_a_column"),
        (lambda: fit({"t": [1], "b": [1, 2]}, "b", "t"), "tables.uneven_columns"),
        (lambda: fit({"t": [1], "b": [1]}, "b", None), "tables.no_such_column"),
        (lambda: fit({"t": [1], "b": [1]}, "b", "t", basis=[np.sin]), "fitting.basis_as_text"),
        (lambda: fit({"t": [1], "b": [1]}, "b", "t").predict({"t": np.datetime64("2024")}), "fitting.bad_value"),
        (lambda: fit({"t": ["2024-01-31"], "b": [1]}, "b", "t").predict({"t": "soon"}), "fitting.bad_value"),
    ],
)
def test_refusals(call, key):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.key == key
    assert caught.value.text("ko") != caught.value.text("en")
