"""Cells to numbers, dates and categories."""

from datetime import datetime
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq.inputs.cells import read_cell
from lstsq.inputs.tables import Reading, numbers, read_data
from lstsq.inputs.tables.dates import to_datetime
from tests.inputs.test_cells import EXACT


def column(*cells, separator="\t", **options):
    rows = "".join(f'{number}{separator}"{cell}"\n' for number, cell in enumerate(cells))
    return read_data(f"n{separator}v\n{rows}", Reading(**options)).column("v")


def fault(found):
    assert found.fault.text("ko") != found.fault.text("en")
    return found.fault.key.removeprefix("tables."), found.fault.values["line"], found.fault.values["option"]


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        ("0.1|.5|760.|-1E-01|+2|1.5D+2", "0.1 0.5 760 -0.1 2 150", ""),
        ("1,234.5|12|1,000,000", "1234.5 12 1000000", ""),
        ("1.234,5|12|1.000", "1234.5 12 1000", ""),
        ("1\u00a0234,5|2 000|0,1", "1234.5 2000 0.1", ""),
        ("1'234.5|1’000|12,34,567", "1234.5 1000 1234567", ""),
        ("0,125|1,250", "0.125 1.25", ""),
        ("−2.5|(3.5)|4.5-|１２．５", "-2.5 -3.5 -4.5 12.5", ""),
        ("24%|+13 %|-0.5%|0", "24 13 -0.5 0", "%"),
        ("$1,200|-$5|$-6|($7)|8", "1200 -5 -6 -7 8", "$"),
        ("1.234,50 €|-5 €", "1234.5 -5", "€"),
        ("₩1,200,000|₩500", "1200000 500", "₩"),
        ("1,200원|3,400원|50원", "1200 3400 50", "원"),
        ("$  1,200.00|$ -|$  (3.00)", "1200 0 -3", "$"),
        ("1.200,00 €|-   €", "1200 0", "€"),
        ("1 200,50 zł|3 zł", "1200.5 3", "zł"),
        ("kr 12,5|kr 3", "12.5 3", "kr"),
        ("10 Ω|4.7 Ω", "10 4.7", "Ω"),
        ("5 kg|6.5kg", "5 6.5", "kg"),
        ("12345678901234567890.1|1", "12345678901234567890.1 1", ""),
    ],
)
def test_numbers_are_exact(cells, numbers, unit):
    found = column(*cells.split("|"))
    expected = [Fraction(number) for number in numbers.split()]
    assert (found.fault, found.unit) == (None, unit)
    assert found.fractions(found.present) == expected
    assert found.values.tolist() == [float(number) for number in expected]


@pytest.mark.parametrize("mark", ["", "NA", "n/a", "NaN", "null", "None", "-", ".", "?", "***", "#N/A", "#DIV/0!"])
def test_missing_marks(mark):
    found = column("1", mark, "3")
    assert (found.kind, found.fault, found.present.tolist()) == ("number", None, [True, False, True])


@pytest.mark.parametrize(
    "typo", ["1O", "abc", "1.2.3", "12x", "<5", "inf", "1e999", "3%", "1 2", "1/0", "0x1F", "2024-01-31"]
)
def test_one_typo_is_reported_with_its_line(typo):
    found = column("1.5", "2", typo, "4")
    assert (found.kind, fault(found)) == ("number", ("not_a_number", 4, "kinds"))
    assert typo in str(found.fault)


@pytest.mark.parametrize("cells", [("5%", "6%", "0.07"), ("$5", "$6", "€7"), ("5 kg", "6 kg", "700 g")])
def test_units_are_never_mixed(cells):
    assert fault(column(*cells))[1] == 4


CELLS = [text for texts in EXACT.values() for text in texts] + [
    "sqrt(2)/2",
    "2π/3",
    "2pi",
    "e",
    "ln(11)",
    "=1/3",
    "1/2000",
]


@pytest.mark.parametrize("text", CELLS)
def test_a_table_takes_every_cell_of_the_grid(text):
    value, found = read_cell(text), column("1.5", text, "4")
    assert (found.fault, found.values.tolist()) == (None, [1.5, float(value), 4])
    assert found.fractions(found.present) == (None if isinstance(value, float) else [1.5, value, 4])


@pytest.mark.parametrize(
    "cells",
    ["ln(11)|ln(23)|ln(47)", "1/2|1/3|1/4", "1/4|2/4|3/4", "pi|2pi|3pi", "1/500|1/1000|1/2000", "1 1/2|2 3/4", "½|¼",
     "log2(3)|log10(7)", "√2|√3", "10^2|10^3", "2×10⁻³|3×10⁻³", "1,5/2|2,5/2|3"],
)  # fmt: skip
def test_a_column_of_formulas_holds_numbers(cells):
    found = column(*cells.split("|"))
    assert (found.fault, found.values.tolist()) == (None, [float(read_cell(text)) for text in cells.split("|")])


def test_too_many_formulas_are_refused(monkeypatch):
    monkeypatch.setattr(numbers, "MAX_FORMULAS", 2)
    assert column("1/3", "1/7", "1/3").fault is None
    assert "limit of 2 different" in str(column("1/3", "1/7", "1/9").fault)


def test_days_without_a_year_are_no_fractions():
    assert fault(column("12/30", "12/31", "1/1", "1/2")) == ("unclear_fraction", 2, "kinds")
    assert fault(column("01/05", "01/07")) == ("unclear_fraction", 2, "kinds")


def test_a_mark_that_can_mean_only_one_thing_is_read_as_in_the_grid():
    assert column("1.5", "2.5", "3,5").values.tolist() == [1.5, 2.5, 3.5]


@pytest.mark.parametrize("flagged", ["5 p", "5 e", "5 bp", "5*", "5 (p)", "5[a]", "5p)", "5†"])
def test_a_flag_beside_a_number(flagged):
    assert column("3", flagged, ": c", "7").fractions(np.array([True, True, False, True])) == [3, 5, 7]


def test_one_lost_digit_does_not_turn_thousands_into_decimals():
    assert fault(column("1,200", "3,400", "5,60", separator=",")) == ("other_decimal", 4, "decimal")
    assert read_data("a;b\n0,5;1.200\n1,5;3.400\n2,5;5.60").column("b").fault.values["line"] == 4
    assert column("1,234", "3,456", "5,67", separator=";").values.tolist() == [1.234, 3.456, 5.67]


@pytest.mark.parametrize(("separator", "cell"), [("\t", "1,250"), (";", "1,250"), (";", "1.250")])
def test_a_mark_before_three_digits_is_ambiguous(separator, cell):
    assert fault(column("7", cell, separator=separator)) == ("unclear_decimal", 3, "decimal")
    assert column("7", cell, separator=separator, decimal=cell[1]).values.tolist() == [7, 1.25]
    assert column("7", cell, separator=separator, decimal=",."[cell[1] == ","]).values.tolist() == [7, 1250]


def test_other_columns_settle_the_mark():
    assert read_data("a;b\n0,5;1.250\n").column("b").values.tolist() == [1250]
    assert read_data("a;b\n0.5;1.250\n").column("b").values.tolist() == [1.25]
    assert read_data('a,b\n1,"1,250"\n').column("b").values.tolist() == [1250]


def test_a_vanishing_number_is_not_made_exact():
    found = column("1e-999999999", "1")
    assert (found.values.tolist(), found.fractions(found.present)) == ([0, 1], None)


@pytest.mark.parametrize(
    "text",
    ["2024-01-31", "2024/1/31", "2024. 1. 31.", "2024년 1월 31일", "31/01/2024", "1/31/2024", "31.01.2024", "1/31/24",
     "31 Jan 2024", "31-Jan-24", "January 31, 2024", "Wed, 31 Jan 2024 00:00:00 GMT", "2024-01-31T09:00:00+09:00",
     "2024/01/30 19:00 -0500", "1/31/2024 12:00 AM", "2024. 1. 31. 오전 12:00:00",
     "31. Januar 2024", "31 janv. 2024", "31 de enero de 2024", "2024年1月31日",
     "2024-01-31(수)", "2024년 1월 31일 수요일"],
)  # fmt: skip
def test_dates(text):
    found = column(text, "NA")
    assert (found.fault, to_datetime(int(found.moments[0]))) == (None, datetime(2024, 1, 31))


@pytest.mark.parametrize("text", ["2024-04", "Apr 2024", "2024Q2", "04/2024", "2024년 4월",
                                  "Apr-24", "Q2 2024", "2024년 2분기", "2024.2/4", "2024. 04"])  # fmt: skip
def test_months_and_quarters_begin_on_their_first_day(text):
    assert to_datetime(int(column(text).moments[0])) == datetime(2024, 4, 1)


def test_the_order_of_day_and_month():
    assert fault(column("01/01/2020", "03/04/2020")) == ("unclear_date", 3, "date_order")
    assert to_datetime(int(column("03/04/2020", date_order="mdy").moments[0])) == datetime(2020, 3, 4)
    assert to_datetime(int(column("03/04/2020", "13/04/2020").moments[0])) == datetime(2020, 4, 3)
    assert fault(column("13/04/2020", "14/04/2020", "04/15/2020"))[:2] == ("not_a_date", 4)
    assert fault(column("2023-02-27", "2023-02-28", "2023-02-29"))[:2] == ("not_a_date", 4)


@pytest.mark.parametrize("form", ["%Y%m%d", "%Y%m", "%Y.%m"])
@pytest.mark.parametrize("gap", [[], ["NA"]])
def test_compact_dates_that_would_jump_as_numbers(form, gap):
    months = [datetime(2023, 10, 1), datetime(2023, 11, 1), datetime(2023, 12, 1), datetime(2024, 1, 1)]
    cells = [f"{month:{form}}" for month in months] + gap
    assert [to_datetime(int(moment)) for moment in column(*cells).moments[:4]] == months
    assert column(*cells, kinds=(("v", "number"),)).values[0] == float(cells[0])


def test_compact_dates_of_a_tall_table():
    rows = "".join(f"2024{1 + row // 30_000:02}{1 + row % 28:02},{row}\n" for row in range(60_000))
    assert to_datetime(int(read_data("day,y\n" + rows).column("day").moments[30_000])) == datetime(2024, 2, 13)


def test_a_month_with_a_day_or_a_year():
    assert fault(column("Jan-05", "Jan-06", "Jan-07", "Feb-01")) == ("unclear_year", 2, "kinds")
    assert column("Jan-05", "Jan-06", kinds=(("v", "date"),)).fault is None
    assert column("Nov-05", "Dec-05", "Jan-06").fault is None


@pytest.mark.parametrize(
    "cells", ["5-Jan|6-Jan|7-Jan", "2.1 ± 0.1|3.9 ± 0.2", "5.5.|6.5.", "5 tammi 24|6 tammi 24", "Fr. 4.50|Fr. 6.20"]
)
def test_values_that_are_not_read_do_not_pass_for_categories(cells):
    assert fault(column(*cells.split("|"))) == ("unread_values", 2, "kinds")
    assert column(*cells.split("|"), kinds=(("v", "text"),)).fault is None


def test_ranges_that_repeat_are_categories():
    assert column("10-19", "20-29", "10-19", "20-29").fault is None


def test_points_that_may_mark_thousands():
    assert fault(column("1.200", "1.350", "980")) == ("unclear_decimal", 2, "decimal")
    assert column("1.200", "1.350", "2").values.tolist() == [1.2, 1.35, 2]


def test_other_compact_dates_are_numbers_unless_said_otherwise():
    assert column("2000.01", "2000.02", "2000.05", "2000.11").kind == "number"
    assert column("20240131").kind == "number"
    assert to_datetime(int(column("20240131", kinds=(("v", "date"),)).moments[0])) == datetime(2024, 1, 31)


def test_categories():
    found = column("b", " café", "NA", "cafe\u0301", "None")
    assert (found.levels, found.codes.tolist()) == (("None", "b", "café"), [1, 2, -1, 2, 0])
    assert column("1A", "1B", "2C", "2D").kind == "text"


def test_two_spellings_of_a_category():
    assert fault(column("male", "Male", "male", "female")) == ("two_spellings", 3, "kinds")
    assert column("AA", "Aa", kinds=(("v", "text"),)).fault is None


def test_na_is_a_category_once_the_kind_is_set():
    found = column("EU", "NA", "", "AS", kinds=(("v", "text"),))
    assert (found.levels, found.present.tolist()) == (("AS", "EU", "NA"), [True, True, False, True])


def minutes(*cells, **options):
    found = column(*cells, **options)
    assert found.fault is None
    return ((found.moments - found.moments[0]) / 60e6).tolist()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("23:30|23:50|00:10|00:30", [0, 20, 40, 60]),
        ("00:30|00:10|23:50", [0, -20, -40]),
        ("11:30 PM|12:00 AM|12:30 AM", [0, 30, 60]),
        ("오후 11:30|오전 12:00|오전 1:00", [0, 30, 90]),
        ("12:00|12:30|1:00|1:30", [0, 30, 60, 90]),
        ("18:00|0:00|6:00|12:00|18:00|0:00", [0, 360, 720, 1080, 1440, 1800]),
        ("14:00|09:00|11:00|08:00", [0, -300, -180, -360]),
        ("23:00:00|47:30:00|120:00:00", [0, 1470, 5820]),
        ("0 days 23:00:00|1 days 01:00:00", [0, 120]),
        ("0:30.0|1:00.0|1:45.0", [0, 0.5, 1.25]),
        ("58:00|59:30|1:00:30", [0, 1.5, 2.5]),
        ("14시 30분|15시 5분", [0, 35]),
    ],
)
def test_times_and_durations(cells, expected):
    assert minutes(*cells.split("|")) == expected


def test_minutes_or_hours():
    assert fault(column("12:00", "25:31")) == ("unclear_clock", 3, "clock")
    assert (minutes("12:00", "25:30", clock="m:s"), minutes("12:00", "25:30", clock="h:m")) == ([0, 13.5], [0, 810])


def test_a_time_among_dates_is_a_typo():
    assert fault(column("2024-01-31 10:00", "10:30", "2024-01-31 11:00"))[:2] == ("not_a_date", 3)


@pytest.mark.parametrize(
    ("years", "first"),
    [("67 68 69 70", 1967), ("55 75 95", 1955), ("98 99 00 01", 1998), ("20 24", 2020), ("95 10 30 45", 1995)],
)
def test_years_of_two_digits_run_on(years, first):
    found = column(*(f"31/12/{year}" for year in years.split()), date_order="dmy")
    assert (found.fault, to_datetime(int(found.moments[0])).year) == (None, first)
    assert (np.diff(found.moments) > 0).all()


def test_a_century_in_doubt():
    assert fault(column("12/31/55", "12/31/58")) == ("unclear_century", 2, "century")
    assert to_datetime(int(column("12/31/55", "12/31/58", century=1900).moments[0])).year == 1955


@settings(max_examples=100)
@given(
    st.lists(st.datetimes(datetime(1000, 1, 1), datetime(2999, 1, 1)), min_size=1, max_size=6),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S.%f", "%d %B %Y %I:%M:%S %p", "%b %d, %Y", "%d.%m.%Y %H:%M"]),
)
def test_dates_agree_with_strptime(moments, form):
    texts = [f"{moment:{form}}" for moment in moments]
    found = column(*texts, date_order="dmy")
    assert list(map(to_datetime, found.moments.tolist())) == [datetime.strptime(text, form) for text in texts]


@pytest.mark.parametrize(("every", "kind"), [(2, "number"), (10**9, "text")])
def test_the_whole_of_a_long_column_decides_its_kind(every, kind):
    words = ("".join(letters) for letters in product("abcdfghjk", repeat=5))
    cells = [str(row) if row > 300 and row % every == 1 else next(words) for row in range(12_000)]
    assert column(*cells, header=1).kind == kind
