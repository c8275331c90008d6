"""Arrow's fast lane gives what the careful reader does, and nothing needs it."""

import csv
import io
import subprocess
import sys
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq import InputError, fit
from lstsq.inputs.tables import decoding, lane, layout, read_data, text
from lstsq.topics.fitting import fitted_csv

COLUMNS = {
    "whole": lambda i: str(i * 37 % 101),
    "decimal": lambda i: f"{i * i % 97 / 8 - 3}",
    "gaps": lambda i: "NA" if i % 7 == 3 else "" if i % 5 == 4 else f"{i / 4}",
    "group": lambda i: ("a", "b", "c")[i % 3],
    "name": lambda i: f"id{i}",
    "day": lambda i: f"2024-{1 + i // 28:02}-{1 + i % 28:02}",
    "price": lambda i: f"${i}.50",
}
ODD_CELLS = [
    "",
    " ",
    "NA",
    "nan",
    "inf",
    "-Infinity",
    "1e999",
    "+5",
    " 7 ",
    "1_0",
    "0x1F",
    "1/3",
    "5 p",
    "oops",
    "#",
    "# x",
]
ODD_CELLS += [
    '"7"',
    ' "7"',
    '"a""b"',
    'a"b',
    '"a\nb"',
    '"',
    "1\0",
    "١",
    "-999",
    "Subtotal",
    "c0",
    "5*****",
    "\u00a0a",
    "----",
]
ODD_LINES = [
    "",
    " ",
    "# note",
    "Source: us",
    "NA",
    "7",
    "// x",
    "{empty}",
    "{header}",
    "{missing}",
    "{row}{sign}",
    "{row}{sign}1",
]


def outcome(data):
    try:
        table = read_data(data)
    except InputError as error:
        return str(error)
    skipped = [(lines.reason, lines.lines.tolist()) for lines in table.skipped]
    columns = [
        (
            own.name,
            own.kind,
            own.fault and (own.fault.key, own.fault.values["line"]),
            own.present.tolist(),
            getattr(own, "levels", ()),
        )
        for own in table.read(table.columns)
    ]
    values = [
        getattr(own, {"number": "values", "date": "moments", "text": "codes"}[own.kind])[own.present].tolist()
        for own in table.read(table.columns)
    ]
    return table.lines.tolist(), skipped, columns, values


def in_both_lanes(data):
    """With sizes so small that a hundred rows take every turn that a million would."""
    taken, read = [], lane.Lane.block
    with (
        mock.patch.multiple(lane, LEAST_BYTES=64, TAIL_BYTES=16, MOST_BYTES=512),
        mock.patch.object(decoding, "PIECE_BYTES", 128),
        mock.patch.object(text, "LANE_BYTES", 0),
        mock.patch.object(layout, "SAMPLE_ROWS", 12),
    ):
        with mock.patch.object(lane.Lane, "block", lambda *given: taken.append(read(*given)) or taken[-1]):
            quick = outcome(data)
        with mock.patch.dict(sys.modules, {lane.__name__: None}):
            return quick, outcome(data), sum(len(block.lines) for block in taken if block)


def written(kinds, sign, end, cells=(), lines=()):
    rows = [[COLUMNS[kind](i) or "NA" * (sign == " ") for kind in kinds] for i in range(120)]
    for row, column, own in cells:
        rows[row][column % len(kinds)] = own
    header = sign.join(f"c{place}" for place in range(len(kinds)))
    texts = [sign.join(row) for row in rows]
    parts = {
        "empty": sign * (len(kinds) - 1),
        "header": header,
        "missing": sign.join(["NA"] * len(kinds)),
        "sign": sign,
    }
    for row, own in lines:
        texts.insert(row, own.format(**parts, row=texts[5]))
    whole = end.join([header, *texts, ""])
    return whole.replace(".", ",") if sign == ";" else whole


@pytest.mark.parametrize("sign", [",", ";", "\t", "|", " ", ", "])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_plain_rows_take_the_lane(sign, end):
    quick, careful, taken = in_both_lanes(written(list(COLUMNS), sign, end))
    assert (quick, len(quick[0])) == (careful, 120)
    assert taken > 100


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(list(COLUMNS)), min_size=1, max_size=4),
    st.sampled_from([",", ";", "\t", " ", ", "]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    st.lists(st.tuples(st.integers(20, 119), st.integers(0, 3), st.sampled_from(ODD_CELLS)), max_size=3),
    st.lists(st.tuples(st.integers(20, 119), st.sampled_from(ODD_LINES)), max_size=2),
)
def test_both_agree_whatever_is_in_the_way(kinds, sign, end, cells, lines):
    quick, careful, _ = in_both_lanes(written(kinds, sign, end, cells, lines))
    assert quick == careful


def test_both_write_the_same_fitted_values():
    t = np.arange(2000)
    days = np.datetime64("2024-01-01T00:00") + t * 360
    found = fit(
        {"day": days, "g": np.where(t % 2, 'a"', "=b"), "x": t**2 / 1e12, "y": np.sin(t)}, "y", ["day", "g", "x"]
    )

    def rows():
        return list(csv.reader(io.StringIO(fitted_csv(found)), quoting=csv.QUOTE_NONNUMERIC))

    quick = rows()
    with mock.patch.dict(sys.modules, {"lstsq.topics.fitting.arrow_csv": None}):
        assert rows() == quick
    assert [row[1:3] for row in quick[1:3]] == [["2024-01-01", "'=b"], ["2024-01-01 06:00:00", 'a"']]


def test_nothing_needs_arrow_scipy_or_threads():
    script = """
import sys, threading
sys.modules["pyarrow"] = sys.modules["scipy"] = threading.Thread.start = None
from lstsq.inputs.tables import read_data
from lstsq.topics.fitting import fit, fitted_csv
rows = "".join(f"2020-01-{1 + i % 28:02};{'ab'[i % 2]};{i},5;{2 * i + 1}\\n" for i in range(30_000))
found = fit(read_data("d;g;x;y\\n" + rows), "y", ["d", "g", "x"])
sys.exit(abs(found.coefficients - [0, 0, 0, 2]).max() > 1e-9 or fitted_csv(found).count("\\n") != 30_001)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
