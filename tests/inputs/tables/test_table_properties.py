"""Any bytes give a table or an InputError; any well-formed table is read back as it was written."""

import csv
import io
import math
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq import InputError
from lstsq.inputs.tables import Reading, read_data
from lstsq.inputs.tables.reading import CHOICES
from lstsq.topics.fitting import coefficients_csv, equation_numbers, fit, fitted_csv, grid_cells

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)

NUMBER_PARTS = ["1", "2", "0", "25", "500", ".", ",", "-", "e", "1e308", "1e-320", "%", "$", "€", "(", ")", "９", "٣"]
PARTS = [*NUMBER_PARTS, "x", "y", "키", "NA", "Total", "---", "2020-01-02", "3/4/2020", "10:30", *"\"# \0\u00a0\\'"]
PARTS += [
    "Max",
    "20240131",
    "Jan-05",
    "(1, 2)",
    "[",
    "]",
    ":",
    "<x>",
    "1/2",
    "pi",
    "-999",
    "2020",
    "=",
    "25:61",
    "missing: ",
]
cells = st.lists(st.sampled_from(PARTS), max_size=3).map("".join) | st.integers(-9, 99).map(str)
messy = st.builds(
    lambda rows, separator, end: end.join(separator.join(row) for row in rows),
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(cells, min_size=n, max_size=n) | st.lists(cells), max_size=7)
    ),
    st.sampled_from([",", ";", "\t", " ", "  ", "|", ", "]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
readings = st.just(Reading()) | st.builds(
    Reading,
    header=st.none() | st.integers(0, 4),
    **{option: st.none() | st.sampled_from(choices) for option, choices in CHOICES.items()},
)


@seeded
@given(messy | messy.map(str.encode) | st.text() | st.binary(), readings, st.integers(1, 3))
def test_a_result_or_an_input_error(data, reading, degree):
    try:
        table = read_data(data, reading)
        assert len(set(table.columns)) == len(table.columns) > 0
        assert all(len(table.column(name).present) == table.rows for name in table.columns)
        found = fit(table, table.columns[-1], table.columns[:-1], degree)
    except InputError as error:
        assert error.text("en") and error.text("ko")
        return
    assert found.rows_used + sum(each.count for each in found.left_out) == table.rows
    numbers = [*found.coefficients, *found.standard_errors, found.residual_sd, found.r_squared]
    assert all(number is None or math.isfinite(number) for number in numbers)
    assert len(equation_numbers(found)) == len(found.terms)
    assert coefficients_csv(found) and fitted_csv(found)
    grid_cells(found)


@seeded
@given(
    st.integers(2, 4).flatmap(
        lambda n: st.lists(st.lists(st.integers(-(10**9), 10**9), min_size=n, max_size=n), min_size=1, max_size=8)
    ),
    st.sampled_from(",;\t| "),
    st.sampled_from([(".", ""), (".", ","), (",", ""), (",", "."), (",", "\u00a0")]),
    st.sampled_from(["", "My data\n", "# 1, 2; 3\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_is_written_is_read(cents, separator, marks, title, encoding):
    out = io.StringIO()
    names = ("a", "b", "c", "d")[: len(cents[0])]
    signs = str.maketrans({".": marks[0], ",": marks[1]})
    rows = [[f"{amount / 100:,.2f}".translate(signs) for amount in row] for row in cents]
    csv.writer(out, delimiter=separator).writerows([names, *rows])
    table = read_data((title + out.getvalue()).encode(encoding), Reading(missing=(), totals=False))
    assert table.columns == names
    for column, amounts in zip(table.read(names), zip(*cents, strict=True), strict=True):
        assert (column.fault, column.fractions(column.present)) == (None, [Fraction(amount, 100) for amount in amounts])
