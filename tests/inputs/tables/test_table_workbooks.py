import io
import zipfile
from datetime import datetime, timedelta

import openpyxl
import pytest
import xlwt
from odf import opendocument
from odf import table as ods
from odf.text import P

from lstsq import InputError, fit
from lstsq.inputs.tables import Reading, read_data, workbook_size
from lstsq.inputs.tables.dates import to_datetime

SHEET = "xl/worksheets/sheet1.xml"


def saved(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for address, value in cells.items():
            sheet[address] = value
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def rewritten(data, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return out.getvalue()


def key(data, **options):
    with pytest.raises(InputError) as caught:
        read_data(data, Reading(**options))
    return caught.value.key.removeprefix("tables.")


SMALL = {"A1": "x", "B1": "y", "A2": 1, "B2": 2, "A3": 3, "B3": 4}


def test_a_table_in_the_middle_of_the_second_sheet():
    data = {"B2": "Title", "B4": "day", "C4": "y", "B5": datetime(2024, 3, 4), "C5": 1.234}
    data |= {"B7": datetime(2024, 3, 5, 12), "C7": "2.5", "B8": datetime(2024, 3, 6), "C8": "#DIV/0!"}
    table = read_data(saved(notes={"A1": "Read me"}, data=data))
    assert (table.columns, table.lines.tolist()) == (("day", "y"), [5, 7, 8])
    assert (table.reading.sheet, table.sheets) == ("data", ("notes", "data"))
    assert table.column("y").values[table.column("y").present].tolist() == [1.234, 2.5]
    assert to_datetime(int(table.column("day").moments[1])) == datetime(2024, 3, 5, 12)


def test_the_decimal_option_leaves_true_numbers_alone():
    table = read_data(saved(a=SMALL | {"B2": 1.234, "B3": "2,5"}), Reading(decimal=","))
    assert table.column("y").values.tolist() == [1.234, 2.5]


def test_decimal_commas_in_text_leave_true_numbers_alone():
    table = read_data(saved(a=SMALL | {"A2": 0.125, "B2": 1.234, "B3": "2,5"}))
    assert (table.column("x").values.tolist(), table.column("y").values.tolist()) == ([0.125, 3], [1.234, 2.5])


def test_choosing_a_sheet():
    data = saved(a=SMALL, b=SMALL | {"A1": "u"})
    assert read_data(data, Reading(sheet="b")).columns == ("u", "y")
    assert key(data, sheet="c") == "no_such_sheet"
    assert key(saved(a={})) == "no_rows"


def test_a_small_file_that_unpacks_to_a_huge_one(monkeypatch):
    monkeypatch.setattr(workbook_size, "MAX_UNPACKED_BYTES", 100_000)
    assert key(rewritten(saved(a=SMALL), lambda xml: xml + b" " * 100_000)) == "unpacks_too_large"


def test_a_stray_cell_in_the_far_corner():
    assert key(saved(a=SMALL | {"XFD1048576": 1})) == "sheet_too_large"


def test_a_far_cell_without_an_address():
    row = b'<row r="1000000">' + b"<c><v>1</v></c>" * 10 + b"</row></sheetData>"
    assert key(rewritten(saved(a=SMALL), lambda xml: xml.replace(b"</sheetData>", row))) == "sheet_too_large"


def test_a_far_cell_that_is_only_styled():
    row = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert read_data(rewritten(saved(a=SMALL), lambda xml: xml.replace(b"</sheetData>", row))).rows == 2


def test_one_long_text_in_many_cells(monkeypatch):
    monkeypatch.setattr(workbook_size, "MAX_UNPACKED_BYTES", 100_000)
    cells = b"".join(b'<c r="C%d" t="s"><v>0</v></c>' % row for row in range(4, 24))
    data = io.BytesIO(rewritten(saved(a={"A1": 1}), lambda xml: xml.replace(b"</row>", cells + b"</row>")))
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr("xl/strings.xml", f"<sst><si><t>{'long' * 2500}</t></si></sst>")
    assert key(data.getvalue()) == "unpacks_too_large"


def test_files_that_are_no_workbook():
    data = saved(a=SMALL)
    assert key(data[: len(data) // 2]) == "bad_workbook"
    assert key(rewritten(data, lambda xml: xml[:-120])) == "bad_workbook"
    assert key(b"\xd0\xcf\x11\xe0" + bytes(600)) == "bad_workbook"
    assert key(b"\x89PNG\r\n\x1a\n" + bytes(range(256))) == "not_a_table"


# Each dose is merged over its two replicates, and the table starts in the second column.
REPLICATES = [["dose", "y"], [1, 2.5], [None, 3.5], [2, 4.5], [None, 5.5], [0.1 + 0.2, 1.6]]


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([None, *row])
    for top in (2, 4):
        book.active.merge_cells(f"B{top}:B{top + 1}")
    book.save(out := io.BytesIO())
    return out.getvalue()


def as_xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    for i, (first, second) in enumerate(rows):
        if first is not None:
            sheet.write_merge(i, i + (i in (1, 3)), 1, 1, first)
        sheet.write(i, 2, second)
    book.save(out := io.BytesIO())
    return out.getvalue()


def as_ods(rows, **repeats):
    def cell(value, **more):
        if value is None:
            return ods.CoveredTableCell()
        typed = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
        made = ods.TableCell(**typed, **more)
        made.addElement(P(text=str(value)))
        return made

    book, sheet = opendocument.OpenDocumentSpreadsheet(), ods.Table(name="a")
    for i, (first, second) in enumerate(rows):
        sheet.addElement(row := ods.TableRow())
        for each in (ods.TableCell(), cell(first, numberrowsspanned=1 + (i in (1, 3))), cell(second)):
            row.addElement(each)
    # As LibreOffice ends a sheet.
    sheet.addElement(row := ods.TableRow(numberrowsrepeated=1_048_000))
    row.addElement(ods.TableCell(numbercolumnsrepeated=16_384, **repeats))
    book.spreadsheet.addElement(sheet)
    book.write(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("save", [as_xlsx, as_xls, as_ods])
def test_every_format_with_cells_merged_over_replicates(save):
    found = fit(read_data(save(REPLICATES)), "y", "dose")
    assert (found.lines.tolist(), found.coefficients.tolist()) == ([2, 3, 4, 5, 6], pytest.approx([1, 2]))


def test_an_ods_cell_that_repeats_beyond_the_memory():
    assert key(as_ods(REPLICATES, valuetype="float", value=1)) == "sheet_too_large"


def test_durations_in_a_workbook():
    data = saved(a=SMALL | {"A2": timedelta(hours=23), "A3": timedelta(hours=49)})
    assert fit(read_data(data), "y", "x").coefficients.tolist() == [2, 1 / 13]


def test_truth_values_are_categories_as_the_sheet_shows_them():
    assert fit(read_data(saved(a=SMALL | {"A2": False, "A3": True})), "y", "x").terms == ("intercept", "x=TRUE")
