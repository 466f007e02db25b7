import gzip
import io
import zipfile

import pytest

from schweizer import InputError
from schweizer.formats import migration
from schweizer.formats.lists.players import read_player_list
from schweizer.formats.lists.rating_lists import RatingList
from schweizer.model.players import Profile
from tests.workbooks import xlsx

# Id, name, federation, sex, title, standard, rapid, year of birth.
RECORDS = [(str(20000 + n), f"Other, No {n}", "PER", "M", "", 1500, 0, 1980) for n in range(600)]
RECORDS += [
    ("1500123", "Li, Jo", "NOR", "F", "WIM", 2250, 2190, 2007),
    ("150012", "O'Berg & Co, Al", "IRL", "M", "", 0, 1610, 0),
]
HEADINGS = ["FIDE ID", "Name", "Fed", "Sex", "Title", "Rating", "Rapid rating", "Born"]


def text(ratings="SRtng SGm SK RRtng RGm Rk"):
    def line(fide_id, name, fed, sex, title, standard, rapid, born):
        numbers = f"{standard or '':<6}0   20 {rapid or '':<6}0   20 "[: len(ratings) + 1]
        return f"{fide_id:15}{name:61}{fed:4}{sex:4}{title:29}{numbers}{born:04}\r\n"

    heading = (
        f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit {'OTit':15}FOA {ratings} B-day Flag\r\n"
    )
    return (heading + "".join(line(*record) for record in RECORDS)).encode()


def xml():
    tags = ("fideid", "name", "country", "sex", "title", "rating", "rapid_rating", "birthday")
    players = (
        "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in zip(tags, record, strict=True))
        for record in RECORDS
    )
    body = "".join(f"<player>\n{player}</player>\n" for player in players)
    return f"<playerslist>\n{body}</playerslist>".replace("&", "&amp;").encode()


def csv():
    return "".join(";".join(map(str, row)) + "\n" for row in [HEADINGS, *RECORDS]).encode()


def zipped(data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("readme.txt", "Ratings")
        archive.writestr("list", data)
    return packed.getvalue()


LISTS = {"text": text(), "xml": xml(), "csv": csv(), "xlsx": xlsx(A=[HEADINGS, *RECORDS])}
LISTS |= {f"zipped {kind}": zipped(data) for kind, data in LISTS.items()}
LISTS["gzipped text"] = gzip.compress(LISTS["text"])


def filled(players, data=LISTS["text"], speed="standard"):
    ratings = RatingList(io.BytesIO(data), "ratings", speed)
    return read_player_list(io.BytesIO(players.encode()), None, ratings)


@pytest.mark.parametrize("kind", LISTS)
def test_every_form_of_the_list_fills_the_same_gaps(kind, monkeypatch):
    monkeypatch.setattr(migration, "CHUNK_SIZE", 997)
    players = "FIDE ID;Name\n1500123;Jo Li\n150012;\n;Newcomer"
    assert [entrant[:3] for entrant in filled(players, LISTS[kind]).entrants] == [
        ("Jo Li", 2250, Profile("w", "WIM", "NOR", "1500123", "2007")),
        ("O'Berg & Co, Al", None, Profile("m", "", "IRL", "150012")),
        ("Newcomer", None, Profile()),
    ]
    assert [e.rating for e in filled(players, LISTS[kind], "rapid").entrants] == [2190, 1610, None]


def test_the_list_of_one_speed_heads_its_ratings_with_the_month():
    assert filled("FIDE ID\n1500123", text("JAN26 Gms K ")).entrants[0].rating == 2250


def test_a_column_of_ids_needs_no_heading():
    assert [e.name for e in filled("1500123\n150012\n").entrants] == ["Li, Jo", "O'Berg & Co, Al"]
    with pytest.raises(InputError, match="has 0 players"):
        filled("")


def test_what_the_players_list_says_stands_but_a_national_rating_gives_way():
    players = "Name;FIDE ID;Elo;DWZ;Fed\nLi, Jo;1500123;2200;;SWE\nOther;20001;;1400;"
    jo, other = filled(players).entrants
    assert (jo.rating, jo.profile.federation, other.rating) == (2200, "SWE", 1500)


def test_an_id_that_is_missing_or_belongs_to_another_name_is_a_warning():
    notices = filled("Name;FIDE ID\nLi, Jo;20001\nAl;99999").notices
    assert [(n.lines, n.message) for n in notices if n.is_warning] == [
        ((3,), 'the rating list lacks the id 99999 ("Al")'),
        ((2,), 'in the rating list the id of "Li, Jo" is that of "Other, No 1"; is it mistyped?'),
    ]


@pytest.mark.parametrize(
    "data",
    [b"", b"<html>Not found</html>", b"Name,Rating\nJo,1500", LISTS["zipped xml"][:2000]],
    ids=["empty", "a web page", "no ids", "cut off"],
)
def test_a_file_that_is_no_rating_list_is_named(data):
    with pytest.raises(InputError, match=r"^ratings: this is (no rating list|a zip .* damaged)"):
        filled("FIDE ID\n1500123", data)


@pytest.mark.parametrize("excess", [0, 1, 2, 4, 5, 11])
@pytest.mark.parametrize(("speed", "rating"), [("standard", 2250), ("rapid", 2190)])
def test_titles_that_overflow_their_column_move_no_figure(excess, speed, rating):
    titles = ("FA,FI," * 5)[: 14 + excess] + "X"
    data = text().replace(b"WIM".ljust(25), f"WIM       {titles}".encode())
    (entrant,) = filled("FIDE ID\n1500123", data, speed).entrants
    assert (entrant.rating, entrant.profile.born) == (rating, "2007")


def test_a_record_whose_rating_cannot_be_read_is_an_error():
    with pytest.raises(InputError, match="the record of 1500123 is damaged"):
        filled("FIDE ID\n1500123", text().replace(b"2250", b"22x0"))


@pytest.mark.parametrize(
    "heading",
    [
        "ID_NUMBER NAME       TITLE COUNTRY JAN04 GAMES BIRTHDAY FLAG",
        "ID number Name TitlFed Jan04",
    ],
)
def test_an_old_layout_of_fides_list_is_named(heading):
    with pytest.raises(InputError, match="old layout"):
        filled("FIDE ID\n1500123", f"{heading}\n  1500123 Li, Jo  wm NOR  2250".encode())
