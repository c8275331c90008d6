"""Cells to numbers, dates and categories."""

from datetime import datetime
from fractions import Fraction

import pytest

from lstsq.inputs.tables import Reading, read_data
from lstsq.inputs.tables.dates import to_datetime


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


@pytest.mark.parametrize("typo", ["1O", "abc", "1.2.3", "12x", "10²", "<5", "inf", "1e999", "5%", "1 2", "1/2", "0x1F"])
def test_one_typo_is_reported_with_its_line(typo):
    found = column("1.5", "2", typo, "4")
    assert (found.kind, fault(found)) == ("number", ("not_a_number", 4, "kinds"))
    assert typo in str(found.fault)


@pytest.mark.parametrize("cells", [("5%", "6%", "0.07"), ("$5", "$6", "€7"), ("5 kg", "6 kg", "700 g")])
def test_units_are_never_mixed(cells):
    assert fault(column(*cells))[1] == 4


def test_decimal_marks_are_never_mixed():
    assert fault(column("1.5", "2.5", "3,5")) == ("other_decimal", 4, "decimal")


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
    "cells", ["5-Jan|6-Jan|7-Jan", "2.1 ± 0.1|3.9 ± 0.2", "1/2|1/3|2/3", "5. Mär 24|6. Mär 24", "Fr. 4.50|Fr. 6.20"]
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
