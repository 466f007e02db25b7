import io
import zipfile
from datetime import date
from pathlib import Path

import pytest

from schweizer import InputError
from schweizer.formats.lists import workbook
from schweizer.formats.lists.entrant import ListOptions
from schweizer.formats.lists.players import read_player_list
from schweizer.model.players import Profile
from tests.workbooks import xlsx

ROWS = [
    [None, "Spring Open"],
    [],
    [None, "Name", "FIDE ID", "Rating", "Born"],
    [None, "Li, Jo", 1500123, 1850.0, date(2012, 3, 4)],
    [None, "Zoë Berg"],
]
# ROWS, as Excel 97 saves them.
XLS = Path(__file__).with_name("players.xls").read_bytes()


def ods(rows, repeats=1):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if str(value).startswith("="):
            return f'<table:table-cell table:formula="of:{value}"/>'
        if isinstance(value, str):
            text = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        kind, key = ("date", "date-value") if isinstance(value, date) else ("float", "value")
        return f'<table:table-cell office:value-type="{kind}" office:{key}="{value}"/>'

    def row(cells, count):
        # LibreOffice fills each row, and the sheet, to its end with empty cells.
        cells = (
            "".join(map(cell, cells)) + '<table:table-cell table:number-columns-repeated="999"/>'
        )
        return f'<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>'

    body = "".join(row(cells, repeats) for cells in rows) + row([], 1_048_000)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def read(data, sheet=None):
    return read_player_list(io.BytesIO(data), ListOptions(sheet=sheet))


@pytest.mark.parametrize("data", [xlsx(Open=ROWS), XLS, ods(ROWS)], ids=["xlsx", "xls", "ods"])
def test_numbers_and_dates_in_cells_are_read_with_their_row_and_column(data):
    players = read(data)
    assert [entrant[:4] for entrant in players.entrants] == [
        ("Li, Jo", 1850, Profile(fide_id="1500123", born="2012/03/04"), 4),
        ("Zoë Berg", None, Profile(), 5),
    ]
    assert [column.number for column in players.columns] == [2, 3, 4, 5]


def test_a_sheet_without_headings_has_name_rating_and_club():
    (entrant,) = read(xlsx(A=[[], [None, "Jo", 1850, "Rooks"]])).entrants
    assert (entrant.name, entrant.rating, entrant.profile.club) == ("Jo", 1850, "Rooks")


def test_the_first_sheet_with_a_list_is_read_and_a_second_is_a_warning():
    juniors = [["Name", "Rating"], ["Al", 900]]
    data = xlsx(Info=[["Fees"], ["Pay at the door"]], _Old=juniors, Open=ROWS, U12=juniors)
    players = read(data)
    assert (players.sheet, players.sheets) == ("Open", ("Info", "Open", "U12"))
    assert [(n.message, n.is_warning) for n in players.notices[:1]] == [
        (
            'read the sheet "Open", and not "U12"; to read another, save it as a file of its own',
            True,
        )
    ]
    assert read(data, "u12").entrants[0].name == read(data, "3").entrants[0].name == "Al"
    with pytest.raises(InputError, match='no sheet "U14", only "Info", "Open" and "U12"'):
        read(data, "U14")


def test_the_unpacked_size_is_limited(monkeypatch):
    data = xlsx(A=[["Name"], ["x" * 30_000]] * 50)
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", len(data) + 1)
    with pytest.raises(InputError, match=r"unpacks to \d MB, and the limit"):
        read(data)


def test_a_sheet_that_would_fill_the_memory_is_refused():
    stray = xlsx(A=[*ROWS, *[[]] * 400, {"XFD": "x"}])
    for data in stray, ods(ROWS, repeats=400_000):
        with pytest.raises(InputError, match="the limit is 5000000 cells"):
            read(data)


@pytest.mark.parametrize("data", [xlsx(Open=ROWS), XLS, ods(ROWS)], ids=["xlsx", "xls", "ods"])
def test_a_workbook_that_is_cut_off_is_an_error(data):
    with pytest.raises(InputError, match=r"no workbook that can be read|cut off"):
        read(data[:700])


def test_the_limit_on_cells_holds_for_the_old_format_too(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_CELLS", 3)
    with pytest.raises(InputError, match="the limit is 3 cells"):
        read_player_list(io.BytesIO(XLS))


@pytest.mark.parametrize("book", [lambda rows: xlsx(A=rows), ods], ids=["xlsx", "ods"])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["Al", "#REF!"], 'the rating must be .* not "#REF!"'),
        (["Al", "=B2+1"], r'the rating must be .* not "\(a formula with no stored value\)"'),
        (["#REF!", 1500], '"#REF!" is no name'),
        (["=A2", 1500], '"\\(a formula with no stored value\\)" is no name'),
    ],
)
def test_a_cell_that_was_not_worked_out_is_refused(book, row, cause):
    with pytest.raises(InputError, match=f"line 3: {cause}"):
        read(book([["Name", "Rating"], ["Jo", 1850], row]))


def test_a_failed_lookup_is_no_rating_and_an_error_is_no_club():
    players = read(xlsx(A=[["Name", "Rating", "Club", "Fee"], ["Jo", "#N/A", "#REF!", "=1+1"]]))
    assert players.entrants[0][:3] == ("Jo", None, Profile())
    assert [(n.code, n.lines) for n in players.notices] == [("cell-left-empty", (2,))]
