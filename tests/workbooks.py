"""Workbooks for tests, made by another library than the one that reads them."""

import io

import openpyxl


def xlsx(**sheets):
    """Each sheet is a list of rows. One whose name starts with _ is hidden."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name.startswith("_") else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()
