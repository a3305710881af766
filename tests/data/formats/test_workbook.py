import re
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from tests.data.samples import (
    NUMBERS,
    PATIENTS,
    assert_is_patients,
    csv,
    with_cell,
)


def test_a_workbook_with_a_page_of_notes_a_title_and_a_margin(read, refusal, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"Notes": ["See the next sheet"]}).to_excel(book, sheet_name="About")
        frame = PATIENTS.assign(seen=pd.Timestamp("2024-01-31")).iloc[:, [5, 0, 1, 2, 3, 4]]
        frame.to_excel(book, sheet_name="Visits", index=False, startrow=2, startcol=1)
        book.sheets["Visits"]["B1"] = "Patients"
        with_cell(5, "age", "#DIV/0!").to_excel(book, sheet_name="Draft", index=False)
    assert_is_patients(read(None, "a.xlsx"))
    assert read(None, "a.xlsx").fingerprint == read(csv()).fingerprint
    assert "row 7, column 'age': '#DIV/0!'" in refusal(None, "a.xlsx", sheet="Draft")
    assert "Did you mean 'Visits'" in refusal(None, "a.xlsx", sheet="visit")


def test_a_stored_number_is_not_reread_by_the_decimal_mark_of_text_cells(read, tmp_path):
    frame = pd.DataFrame({"a": [1.234, 5.678, 9], "b": ["0,5", "1,5", "2"], "y": [0, 1, 1]})
    frame.to_excel(tmp_path / "a.xlsx", index=False)
    assert read(None, "a.xlsx", decimal=",").X[0].tolist() == [1.234, 0.5]


def edited(path, edit, frame=PATIENTS):
    frame.to_excel(path, index=False)
    book = openpyxl.load_workbook(path)
    edit(book.active)
    book.save(path)


def test_old_excel_files(read, tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Visits")
    for row, cells in enumerate([list(PATIENTS), *PATIENTS.astype(object).to_numpy()]):
        for column, cell in enumerate(cells):
            if cell == cell:
                sheet.write(row, column, cell)
    book.save(tmp_path / "a.xls")
    assert_is_patients(read(None, "a.xls"))


def test_each_row_of_a_merged_cell_has_its_value(read, tmp_path):
    def merge(sheet):
        for cells in ("A2:A4", "D3:D4"):
            sheet.merge_cells(cells)

    edited(tmp_path / "a.xlsx", merge)
    data = read(None, "a.xlsx")
    assert data.X[:4, 0].tolist() == [NUMBERS[0, 0]] * 3 + [NUMBERS[3, 0]]
    assert data.X[1, 3] == data.X[2, 3]
    assert read(None, "a.xlsx", merged_cells="empty").missing_cells == data.missing_cells + 3


@pytest.mark.parametrize(("saved", "is_refused"), [("", True), ("0", True), ("70.5", False)])
def test_a_formula_needs_a_saved_value(read, refusal, tmp_path, saved, is_refused):
    edited(tmp_path / "b.xlsx", lambda sheet: sheet.cell(3, 2, "=A3+1"))
    with (
        zipfile.ZipFile(tmp_path / "b.xlsx") as old,
        zipfile.ZipFile(tmp_path / "a.xlsx", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(
                name, re.sub(rb"<v ?/>|<v></v>", f"<v>{saved}</v>".encode(), old.read(name))
            )
    if is_refused:
        assert "row 3, column 'weight': it holds formulas with no saved" in refusal(None, "a.xlsx")
        assert len(read(None, "a.xlsx", drop="weight").columns) == 3
    else:
        assert read(None, "a.xlsx").X[1, 1] == 70.5


def test_a_far_stray_cell_is_refused_before_memory_is_taken(refusal, tmp_path):
    edited(tmp_path / "a.xlsx", lambda sheet: sheet.cell(1_000_000, 16_000, "x"))
    assert "Clear any stray cells" in refusal(None, "a.xlsx")
