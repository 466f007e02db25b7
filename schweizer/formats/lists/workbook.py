"""The sheets of an .xlsx, .xls or .ods file, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import reduce
from typing import TYPE_CHECKING, Any

from schweizer.errors import InputError
from schweizer.formats.lists.rows import MEGABYTE, UNCALCULATED, Row, tidy
from schweizer.formats.spelling import name_key

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

MAX_UNPACKED_BYTES = 100 * MEGABYTE
# The reader keeps every cell from A1 to the last one that is filled, empty or not.
MAX_CELLS = 5_000_000

_ZIP_MARK = b"PK\x03\x04"
_XLS_MARK = b"\xd0\xcf\x11\xe0"
_MAIN_PARTS = {"xl/workbook.xml", "content.xml"}
_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})([0-9]{1,12})["'][^<>]*(?<!/)>(?!</)"""
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)([\s/][^<>]*)?>")
_ODS_REPEAT = re.compile(rb"""-repeated=["']([0-9]{1,12})""")
# A formula's cell with no value, and the same as one that says so. The reader leaves it empty.
_UNCALCULATED_CELLS = {
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>': (
        rb'<c \1 t="str"><v>%s</v></c>'
    ),
    rb"<(table:table-cell) (?![^<>]*value-type)[^<>]*table:formula=[^<>]*(?:/>|></\1>)": (
        rb'<\1 office:value-type="string" office:string-value="%s"/>'
    ),
}
# What zipfile raises for an archive that is cut off, damaged, encrypted or packed in a rare way.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def is_workbook(head: bytes) -> bool:
    return head.startswith((_ZIP_MARK, _XLS_MARK))


class Workbook:
    def __init__(self, data: bytes) -> None:
        import python_calamine as calamine

        with _unreadable():
            if data.startswith(_ZIP_MARK):
                data = _checked(zipfile.ZipFile(io.BytesIO(data)))
            self._book: CalamineWorkbook = calamine.load_workbook(io.BytesIO(data))
        sheets = [
            s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self._names = [sheet.name for sheet in sheets]
        self.visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]

    def sheet_called(self, text: str) -> str:
        """The sheet that a user means by its name, or by its place among the visible ones."""
        places = {str(place): name for place, name in enumerate(self.visible, 1)}
        found = (places | {name_key(name): name for name in self._names}).get(name_key(text))
        if found is None:
            raise InputError(
                'there is no sheet "{text}", only {visible:quoted}',
                code="no-such-sheet",
                text=text,
                visible=self.visible,
            )
        return found

    def rows(self, sheet: str) -> Iterator[Row]:
        """Those that are not empty, numbered as the spreadsheet shows them."""
        with _unreadable():
            cells = self._book.get_sheet_by_name(sheet, load_merged_cells=False)
            # An .xls can be measured only once it is loaded.
            last_row, last_column = cells.end or (0, 0)
            _require_few_cells(last_row + 1, last_column + 1)
            table: list[list[Any]] = cells.to_python(skip_empty_area=False, preserve_errors=True)
        for number, values in enumerate(table, 1):
            if values.count("") < len(values):
                row = Row(number, [_text(value) for value in values], number)
                if row.filled:
                    yield row


@contextmanager
def _unreadable() -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    try:
        yield
    except PasswordError:
        raise InputError(
            "this workbook has a password; save the list without one", code="workbook-locked"
        ) from None
    except BaseException as error:
        # A panic in the reader's Rust has no class to import, and is no Exception.
        is_panic = type(error).__name__ == "PanicException"
        if is_panic or isinstance(error, (CalamineError, OSError, *_ZIP_ERRORS)):
            raise _no_workbook() from None
        raise


def _no_workbook() -> InputError:
    return InputError(
        "this is no workbook that can be read; save the list as CSV or .xlsx",
        code="workbook-unreadable",
    )


def _checked(archive: zipfile.ZipFile) -> bytes:
    """A copy for the reader. That takes what memory a workbook asks for, so it is measured here."""
    if _MAIN_PARTS.isdisjoint(archive.namelist()):
        raise _no_workbook()
    size = sum(part.file_size for part in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            "this workbook unpacks to {megabytes} MB, and the limit is {max_unpacked_bytes} MB;"
            " save the one sheet as CSV",
            code="workbook-too-large",
            megabytes=-(-size // MEGABYTE),
            max_unpacked_bytes=MAX_UNPACKED_BYTES // MEGABYTE,
        )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            # Reading a part also shows that its stated size is true.
            with archive.open(name) as stream:
                xml = stream.read(archive.getinfo(name).file_size + 1)
            _require_few_cells(*_ods_extent(xml) if name == "content.xml" else _xlsx_extent(xml))
            for cell, marked in _UNCALCULATED_CELLS.items():
                xml = re.sub(cell, marked % UNCALCULATED.encode(), xml)
            copy.writestr(name, xml)
    return data.getvalue()


def _require_few_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            "a sheet reaches to row {rows} and column {columns}, and the limit is {max_cells}"
            " cells; delete the stray cells, or save the one sheet as CSV",
            code="sheet-too-large",
            rows=rows,
            columns=columns,
            max_cells=MAX_CELLS,
        )


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    letters, last_row = {b""}, 0
    for cell in _XLSX_CELL.finditer(xml):
        letters.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    columns = (reduce(lambda total, digit: 26 * total + digit % 32, name, 0) for name in letters)
    return last_row, max(columns)


def _ods_extent(xml: bytes) -> tuple[int, int]:
    """Of all sheets together, since the reader loads them at once."""
    rows_above = row = column = last_row = last_column = 0
    for tag in _ODS_TAG.finditer(xml):
        attributes = tag[2] or b""
        repeat = _ODS_REPEAT.search(attributes)
        count = int(repeat[1]) if repeat else 1
        if tag[1] == b"table":
            rows_above, row = last_row, 0
        elif tag[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in attributes or b"formula" in attributes:
                last_row, last_column = rows_above + row, max(last_column, column)
    return last_row, last_column


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float):
        # Three decimals would look like a group of thousands.
        return f"{value:.4f}" if re.search(r"\.\d{3}$", str(value)) else str(value)
    # An error, such as #REF!, has its text as its `value`.
    return tidy(str(getattr(value, "value", value)))
