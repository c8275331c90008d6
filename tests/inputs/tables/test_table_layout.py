"""However a table is laid out, the same cells come back, with the lines they were on."""

import subprocess
import sys

import pytest

from lstsq import InputError
from lstsq.inputs.tables import Reading, decoding, limits, read_data, reader, table_from_cells

X, Y = [1.5, 2.25, 3.0], [10.0, -20.5, 30.0]
BODY = "1.5,10\n2.25,-20.5\n3,30\n"


def values(table, name):
    column = table.column(name)
    assert column.fault is None
    return column.values[column.present].tolist()


def refusal(data, **options):
    with pytest.raises(InputError) as caught:
        read_data(data, Reading(**options))
    assert caught.value.text("ko") != caught.value.text("en")
    return caught.value


LAYOUTS = {
    "plain": "x,y\n" + BODY,
    "no final line end": "x,y\n" + BODY.rstrip(),
    "Windows": ("x,y\n" + BODY).replace("\n", "\r\n"),
    "old Mac": ("x,y\n" + BODY).replace("\n", "\r"),
    "doubled returns": ("x,y\n" + BODY).replace("\n", "\r\r\n"),
    "tabs": ("x,y\n" + BODY).replace(",", "\t"),
    "semicolons": ("x,y\n" + BODY).replace(",", ";"),
    "decimal commas": "x;y\n1,5;10\n2,25;-20,5\n3;30\n",
    "decimal commas and tabs": "x\ty\n1,5\t10\n2,25\t-20,5\n3\t30\n",
    "decimal commas and spaces": "x y\n1,5 10\n2,25 -20,5\n3 30\n",
    "quoted decimal commas": 'x,y\n"1,5",10\n"2,25","-20,5"\n3,30\n',
    "spaces after commas": 'x, y\n1.5, "10"\n2.25, -20.5\n 3 , 30\n',
    "all quoted": '"x","y"\n"1.5","10"\n"2.25","-20.5"\n"3","30"\n',
    "aligned": "   x      y\n 1.5     10\n2.25  -20.5\n   3     30\n",
    "padding tabs": "x\t\ty\n1.5\t\t10\n2.25\t-20.5\n3\t\t30\n",
    "Markdown": "```\n| x | y |\n|---|--:|\n| 1.5 | 10 |\n| 2.25 | -20.5 |\n| 3 | 30 |\n```\n",
    "underlined": "x     y\n----  -----\n1.5   10\n2.25  -20.5\n3     30\n",
    "title": "Run 7, second try\n\nx,y\n" + BODY,
    "title right above": "Results\nx,y\n" + BODY,
    "padded title": "Results of 2024,\n,\nx,y\n" + BODY,
    "title over spaces": "Speed and distance, 1930\nx y\n" + BODY.replace(",", " "),
    "export details": "Exported:,2024-01-05\nRows,3\nAuthor,Kim\n\nx,y\n" + BODY,
    "comments": '# made on 2024-01-05, "by hand\nx,y\n1.5,10\n# a, b, c\n2.25,-20.5\n#9,9\n3,30\n',
    "header in a comment": "# notes, 1, 2\n# x y\n" + BODY.replace(",", " "),
    "units": "x,y\ns,m/s\n" + BODY,
    "units in brackets": "x,y\n[s],\n" + BODY,
    "group names": "Measured,\nx,y\n" + BODY,
    "empty rows": "\n\nx,y\n\n1.5,10\n,\n  \n2.25,-20.5\n3,30\n,\n\n",
    "trailing separators": "x,y\n" + BODY.replace("\n", ",\n"),
    "empty columns": ",x,,y,\n,1.5,,10,\n,2.25,,-20.5,\n,3,,30,\n",
    "Excel's hint": "sep=;\nx;y\n" + BODY.replace(",", ";"),
    "total": "x,y\n" + BODY + "Total,19.5\n",
    "footnote": "x,y\n" + BODY + "\nSource: my notebook, page 4, left side\n",
    "footnote under spaces": "x y\n" + BODY.replace(",", " ") + "Source: my notebook of 2024\n",
    "statistics": "x,y\n" + BODY + "Max,30\nMin,-20.5\nMean,6.5\nStd. dev.,25.4\nn,3\n",
    "details below": "x,y\n" + BODY + "\n[Scan]\nSpeed,400\nSlit width,2\n",
    "points": "(1.5, 10), (2.25, −20.5) and (3,30).",
    "points with decimal commas": "(1,5; 10)\n(2,25; -20,5)\n(3; 30)\n",
    "a list of lists": "[[1.5, 10],\n [2.25, -20.5],\n [3, 30]]",
    "on its side": "x\t1.5\t2.25\t3\ny\t10\t-20.5\t30\n",
    "a numbered title": "Table 1\nx y\n" + BODY.replace(",", " "),
    "source right below": "x,y\n" + BODY + "Quelle:,Statistisches Amt\n",
    "a date below": "x,y\n" + BODY + "Updated:,2020-01-25\n",
    "details without colons": "Title,Births\nUnit,persons\nx,y\n" + BODY,
    "a footnote's number": "x,y\n" + BODY + "1) provisional,\n",
    "types": "x\ty\n8n\t14n\n" + BODY.replace(",", "\t"),
    "a total with a colon": "x,y\n" + BODY + "Total:,19.5\nNote: rounded\n",
    "a million empty rows": "x,y\n" + BODY + ",\n" * 1_048_572,
    "a long line": "x,y\n" + BODY + "# " + "long " * 40_000 + "\n",
    "files joined": "x,y\n1.5,10\nx,y\n2.25,-20.5\n3,30\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_table(layout):
    table = read_data(LAYOUTS[layout].encode())
    assert (table.columns, table.rows) == (("x", "y"), 3)
    assert (values(table, "x"), values(table, "y")) == (X, Y)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp949"])
def test_korean_in_every_encoding(encoding):
    assert read_data(("키,몸무게\n" + BODY).encode(encoding)).columns == ("키", "몸무게")


@pytest.mark.parametrize("header", ["Größe,Gewicht", "t,°C", "x,Preis €", "température,durée"])
def test_western_windows_text(header):
    assert read_data(f"{header}\n{BODY}".encode("cp1252")).columns == tuple(header.split(","))


@pytest.mark.parametrize(
    ("header", "encoding"), [("время,масса", "cp1251"), ("時間,温度", "shift_jis"), ("čas,y", "latin2")]
)
def test_any_encoding_can_be_named(header, encoding):
    assert read_data(f"{header}\n{BODY}".encode(encoding), Reading(encoding=encoding)).columns == tuple(
        header.split(",")
    )


def test_a_wrong_encoding_is_named():
    assert refusal("x,y\n1,2\n서울,3".encode("cp949"), encoding="utf-8").values["line"] == 3


def test_without_a_header_no_row_is_lost():
    table = read_data(BODY)
    assert (table.columns, table.reading.header, values(table, "column 1")) == (("column 1", "column 2"), 0, X)


@pytest.mark.parametrize("first", ["1.5,1O", "1.5,NA", "1.5,", ",10"])
def test_a_flawed_first_row_is_no_header(first):
    assert read_data(f"{first}\n{BODY}").rows == 4


@pytest.mark.parametrize("data", ["name,y\nAnn,abc\nBob,2\nCy,3\nDi,4", "x,y\n1,abc\n2,2\n3,3\n4,4"])
def test_a_typo_in_the_first_row_is_reported(data):
    assert read_data(data).column("y").fault.values["line"] == 2


@pytest.mark.parametrize("title", ["Table 1", "Tabelle 2", "표 3", "Figure 4.1"])
@pytest.mark.parametrize("separator", " ,\t")
def test_a_title_is_no_header(title, separator):
    table = read_data(f"{title}\n{BODY}".replace(",", separator))
    assert (table.columns, table.rows) == (("column 1", "column 2"), 3)


@pytest.mark.parametrize(
    ("row", "units"),
    [("°C,Ω", "°C Ω"), ("V,mA", "V mA"), ("in s,in m", "s m"), ("s,C", "s C"),
     ("(s),[m/s]", "s m/s"), ("kPa,cm^3", "kPa cm^3"), ("-,rad", " rad"),
     ("seconds,volts", "seconds volts"), ("세,천 원", "세 천 원"), ("1,N m", " N m"),
     ("mol/L,a.u.", "mol/L a.u."), (",kg", " kg")],
)  # fmt: skip
def test_units_are_kept(row, units):
    table = read_data(f"Sensor 7\nfirst,second\n{row}\n{BODY}")
    assert (table.columns, values(table, "first")) == (("first", "second"), X)
    assert " ".join(column.unit for column in table.read(table.columns)) == units


@pytest.mark.parametrize(
    "names",
    ["2020,2019", "1990,2000", "1850,1851", "2021년,2022년", "2020Q1,2020Q2", "2020-01,2020-02", "2023.01,2023.02",
     "1/22/20,1/23/20", "2019 [YR2019],2020 [YR2020]"],
)  # fmt: skip
@pytest.mark.parametrize("first", ["", "A,,\n", "A,..,..\n"])
@pytest.mark.parametrize("corner", ["country", ""])
def test_periods_as_names(names, first, corner):
    table = read_data(f"{corner},{names}\n{first}B,1.5,10\nC,2.25,-20.5\nD,3,30\n")
    assert (table.columns[1:], values(table, table.columns[1])) == (tuple(names.split(",")), X)


def test_a_title_of_two_words_above_letters():
    assert read_data("Pendulum data\nL T\n" + BODY.replace(",", " ")).columns == ("L", "T")


def test_years_above_values_of_their_size():
    assert read_data("place,2019,2020\nA,2010,2050\nB,1990,2001\nC,2100,1950").columns == ("place", "2019", "2020")


def test_years_above_names_that_repeat():
    table = read_data("지역,2021,2021,2022,2022\n지역,학교,학생,학교,학생\n가,1,2,3,4\n나,5,6,7,8\n")
    assert table.columns == ("지역", "2021 학교", "2021 학생", "2022 학교", "2022 학생")


@pytest.mark.parametrize(
    "data",
    [
        "a,b\n2000,2005\n100,300\n50,70",
        "A,1990,1995\nB,1950,1980\nC,1900,1999",
        "2001,3\n2002,5\n2003,4",
        "2000,5\n500,7\n100,9",
    ],
)
def test_years_as_data(data):
    assert read_data(data).rows == 3


def test_names_in_comments_stand_over_their_columns():
    lines = ["#            decimal     average   interpolated", "#             date                 (season corr)"]
    rows = [f"1958   {month}    1958.{month}08      315.71      315.71" for month in (3, 4, 5)]
    assert read_data("\n".join(lines + rows)).columns[2:] == ("decimal date", "average", "interpolated (season corr)")


def test_empty_and_repeated_names():
    assert read_data(",x,x,x (2),\n1,2,3,4,5\n").columns == ("column 1", "x", "x (3)", "x (2)", "column 5")


def test_years_as_names():
    assert read_data("country,2019,2020\nPeru,1.5,2\nChad,3,4\n").columns == ("country", "2019", "2020")


def test_names_are_kept_as_typed():
    names = ("<b>", "$x$", "[a](b)", "\\input", "=1+1", "{0}")
    assert read_data(",".join(names) + "\n1,2,3,4,5,6\n").columns == names


def test_labels_that_begin_like_comments():
    assert read_data("colour,y\n#ff0000,1\n#00ff00,2\n").rows == 2
    assert read_data("#,x,y\n1,2,3\n2,4,5\n").columns[1:] == ("x", "y")
    assert read_data("x,y\n#N/A,1\n2,3\n4,5\n").rows == 3


def test_aligned_text_with_spaces_in_names_and_a_gap():
    lines = [
        "city         mean temp  rain",
        "New York          12.5   100",
        "Los Angeles               30",
        "Rome              15.5    80",
    ]
    table = read_data("\n".join(lines))
    assert table.columns == ("city", "mean temp", "rain")
    assert (values(table, "mean temp"), values(table, "rain")) == ([12.5, 15.5], [100, 30, 80])


def test_a_printed_data_frame():
    table = read_data("      x     y\n0  1.50  10.0\n1  2.25 -20.5\n2  3.00  30.0\n")
    assert (values(table, "x"), values(table, "y")) == (X, Y)


@pytest.mark.parametrize(
    "data",
    [
        *(f'"x"{sign}"y"\n"1"{sign}1.5{sign}10\n"2"{sign}2.25{sign}-20.5\n"5"{sign}3{sign}30\n' for sign in " ,;\t"),
        '"x" "y"\n"Mazda RX4" 1.5 10\n"Valiant" 2.25 -20.5\n"Fiat 128" 3 30\n',
        "# A tibble: 3 × 2\n      x     y\n  <dbl> <dbl>\n1  1.5   10  \n2  2.25 -20.5\n3  3     30  \n",
        "       x     y\n   <num> <num>\n1:  1.50  10.0\n2:  2.25 -20.5\n3:  3.00  30.0\n",
    ],
)
def test_row_labels_of_r_shift_no_column(data):
    table = read_data(data)
    assert (values(table, "x"), values(table, "y")) == (X, Y)


def test_an_instruments_settings_are_no_header():
    table = read_data("XUNITS,NANOMETERS\nFIRSTX,1.5\nNPOINTS,3\nXYDATA\n" + BODY)
    assert (values(table, "column 1"), values(table, "column 2")) == (X, Y)


def test_words_in_the_first_rows_are_no_settings():
    assert read_data("dose,y\ncontrol,1\nblank,2\n" + BODY).column("dose").fault.values["line"] == 2


def test_a_data_logger_with_two_rows_under_its_names():
    data = "TOA5,CR1000,a.CR1\nTIMESTAMP,RECORD,AirT,RH\nTS,RN,Deg C,%\n,,Avg,Smp\n"
    table = read_data(data + "2024-01-05 10:00:00,0,12.5,NAN\n2024-01-05 10:10:00,1,12.7,55\n")
    assert (table.reading.header, values(table, "AirT"), values(table, "RH")) == (2, [12.5, 12.7], [55])


def test_years_on_their_side():
    data = "year,2019,2020,2021\nsales,10,-20.5,30\n"
    assert (values(read_data(data), "year"), values(read_data(data), "sales")) == ([2019, 2020, 2021], Y)
    assert read_data(data, Reading(header=1)).columns == ("year", "2019", "2020", "2021")


@pytest.mark.parametrize(
    ("last", "rows"),
    [
        ("Max,3", 3),
        ("SD,3", 3),
        ("SE,3\nN,4", 4),
        ("Mean,1.5\nSD,0.7", 2),
        ("Max,3\nTotal,6", 3),
        ("평균,1.5\n표준편차,0.7\n최댓값,2", 2),
    ],
)
def test_a_name_is_no_summary(last, rows):
    assert read_data(f"name,y\nAnn,1\nBo,2\n{last}").rows == rows


@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_a_typo_in_the_last_row_is_no_footer(end):
    assert read_data(f"x,y\n{BODY}l0,4\n".replace("\n", end)).column("x").fault.values["text"] == "l0"


def test_lines_count_as_in_an_editor():
    table = read_data('Title\n\nx,note\n1,"two\nlines"\n\n# remark\n2,b\nTotal,\n')
    assert table.lines.tolist() == [4, 8]
    assert [line for skipped in table.skipped for line in skipped.lines] == [1, 7, 9]
    assert table.preview(1) == [("1", "two\nlines")]


def test_a_category_called_average_is_data():
    assert read_data("rating,y\naverage,1\ngood,2\naverage,3\n").rows == 3


def test_subtotals_are_skipped():
    assert read_data("name,y\na,1\nSubtotal,1\nb,2\nSubtotal,2\nTotal (2 people),3").lines.tolist() == [2, 4]


def test_a_short_row_lacks_its_last_cells():
    table = read_data("x,y,z\n1,2,3\n4,5\n6,7,8\n")
    assert (values(table, "y"), values(table, "z")) == ([2, 5, 7], [3, 8])


@pytest.mark.parametrize(
    ("data", "key", "line"),
    [
        ("x,y\n1,2\n3,4,5\n6,7\n", "more_cells", 3),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "more_cells", 2),
        ("x,y\n1,2,5\n2,3,5\n", "more_cells", 2),
        ("name,y\nAnn,1\nLee, Bo,2\nCy,3\n", "more_cells", 3),
        ('"name","y"\n"Ann",1,5\n"Bo",2,5\n', "more_cells", 2),
        ('"x","y"\n"1","2","3"\n"4","5","6"\n', "more_cells", 2),
        ("x y\n1 2\n2 4 5\n3 6\n", "more_cells", 3),
        ("x y\n1 2 3\n2 4 5\n", "more_cells", 2),
        ("x y z\n1 2 3\n40 50\n6 7 8\n", "fewer_cells", 3),
        ("v w x y z\n1 2 3 4 5\n40 50\n6 7 8 9 9\n", "fewer_cells", 3),
        ('x,n\n1,a\n2,"b\n3,c\n4,d\n', "open_quote", 3),
        ('x,n\n1,"a\n2,b\n3,"c\n4,d\n', "open_quote", 2),
    ],
)
def test_unclear_rows_are_refused_by_line(data, key, line):
    error = refusal(data)
    assert (error.key, error.values["line"]) == (f"tables.{key}", line)


@pytest.mark.parametrize("data", [b"", b"\n\n", b"x,y\n", b"# only a comment\n"])
def test_no_rows(data):
    assert refusal(data).key == "tables.no_rows"


def test_the_user_corrects_the_reading():
    assert read_data("1,2\n3,4\n", Reading(header=1)).columns == ("1", "2")
    assert read_data("a,b\n3,4\n", Reading(header=0)).rows == 2
    assert read_data("1,5 2\n3,5 4\n", Reading(separator="comma")).preview() == [("1", "5 2"), ("3", "5 4")]
    assert refusal("a,b\n\n3,4\n", header=2).key == "tables.no_such_line"
    assert refusal("a,b\n3,4\n", separator="x").key == "tables.bad_option"
    assert refusal("a,b\n3,4\n", kinds=(("c", "text"),)).key == "tables.no_such_column"


def test_pieces_join_up(monkeypatch):
    monkeypatch.setattr(decoding, "PIECE_BYTES", 64)
    rows = [f'{i},"a\nb"' if i == 70 else "" if i == 30 else f"{i},c" for i in range(100)]
    shares = []
    table = read_data("x,n\n" + "\n".join(rows), progress=shares.append)
    assert values(table, "x") == [i for i in range(100) if i != 30]
    assert table.lines.tolist() == [i + 2 + (i > 70) for i in range(100) if i != 30]
    assert shares == sorted(shares) and len(shares) > 5 and shares[-1] == 1


def test_limits(monkeypatch):
    assert refusal("1," * 1001 + "1\n").key == "tables.too_many_columns"
    assert refusal("x,y\n1,2\n" + "1," * 3_000_000).key == "tables.long_line"
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    assert read_data("x,y\n" + BODY).rows == 3
    assert refusal("x,y\n4,5\n" + BODY).key == "tables.too_many_rows"
    monkeypatch.setattr(reader, "MAX_BYTES", 10)
    assert refusal(BODY).key == "tables.too_large"


def test_cells_in_memory():
    assert values(table_from_cells(["x", "y"], [[" 1.5", "2"], ["", "3"]]), "x") == [1.5]
    with pytest.raises(InputError, match="Line 2 has fewer"):
        table_from_cells(["x", "y"], [["1", "2"], ["3"]])


def test_pandas_is_never_loaded():
    script = """
import sys
from lstsq.inputs.tables import read_data
from lstsq.topics.fitting import fit, fitted_csv
rows = "".join(f"2020-01-{i:02},{i}/1/2020,{'ab'[i % 2]},€{i % 7},{i % 5 or 'NA'}\\n" for i in range(1, 29))
fitted_csv(fit(read_data("d,e,g,x,y\\n" + rows + "Total,,,1,1"), "y", ["d", "e", "g", "x"]))
sys.exit("pandas" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
