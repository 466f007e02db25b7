import pytest

from schweizer import InputError
from schweizer.formats.spreadsheet import read_entrants

EXPECTED = [("Li, Jo", 1850, "Rooks"), ("Zoë Berg", None, None)]


@pytest.mark.parametrize(
    "text",
    [
        'Name,Rating,Club\n"Li, Jo",1850,Rooks\nZoë Berg,,',
        "NAME;ELO;Verein\r\nLi, Jo;1.850;Rooks\r\n;;\r\nZoë Berg;0\r\n",
        "Spring open, players\n\nNo.\tClub\tPlayer\tFIDE rating\n"
        "1\tRooks\tLi, Jo\t1,850\n2\t\tZoë Berg\t-",
        "sep=|\nname | rating (std) | team\nLi, Jo | 1850.0 | Rooks\n Zoë  Berg |unrated|",
        "Last name,First name,Elo,Club\nLi,Jo,1850,Rooks\nZoë Berg,,,",
        "Li, Jo;1850;Rooks\nZoë Berg;;",
        "```csv\nName;Rating;Club\nLi, Jo;1850;Rooks\nZoë Berg;NaN;\nTotal;1850;\n```",
    ],
)
def test_exports_of_one_list(text):
    assert read_entrants(text) == EXPECTED


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_single_column_keeps_its_commas(heading):
    assert [entrant.name for entrant in read_entrants(f"{heading}Li, Jo\nBerg, Zoë")] == [
        "Li, Jo",
        "Berg, Zoë",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Rating\nJo,15OO", 'line 2: the rating must be a number.*"15OO"'),
        ("Name,Rating\nJo,1\n\njo,2", "line 4: .*also on line 2"),
        ("Name,Rating\n,1500", "line 2: this row has no name"),
        ("Name,Rating\nLi, Jo,1500", "line 2: .*more cells"),
        ("Name\nbye", "line 2: .*reserved"),
        ("Spring open\nJo,1500", "line 1: .*title or an unrated player"),
        ("1;Jo;1500\n2;Al;1400", "line 1: put the headings"),
        ("Name,Rating\n", "0 players"),
        ("PK\x03\x04", "save the list as CSV"),
    ],
)
def test_an_unclear_list_is_an_error(text, cause):
    with pytest.raises(InputError, match=cause):
        read_entrants(text)
