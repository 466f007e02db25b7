import io

import pytest

from schweizer import InputError
from schweizer.formats.lists.entrant import ListOptions
from schweizer.formats.lists.headings import ColumnRole
from schweizer.formats.lists.players import column_notes, read_player_list
from schweizer.formats.lists.rows import MAX_LIST_BYTES
from schweizer.model.players import Profile


def read(text, encoding=None, **columns):
    data = text.encode() if isinstance(text, str) else text
    chosen = {ColumnRole(role): heading for role, heading in columns.items()}
    return read_player_list(io.BytesIO(data), ListOptions(columns=chosen, encoding=encoding))


def read_entrants(text, **columns):
    return [(e.name, e.rating, e.profile.club or None) for e in read(text, **columns).entrants]


def warnings(players):
    return [(n.lines, n.message) for n in players.notices if n.is_warning]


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
        "| Name | Rating | Club |\n|---|--:|---|\n| Li, Jo | 1850 | Rooks |\n| Zoë Berg | | n/a |",
        "Name;Rating;Club\nLi, Jo;1850P12;Rooks\nZoë Berg;;-\nTotal: 2\nAverage;1850",
        "No.;Name;Rtg;Club\n1;Li, Jo;1850;Rooks\n2;Zoë Berg;0;none\n3;;;\nSee the server; or ask",
        "Name;Rtg;Club\nLi, Jo;1850;Rooks\nZoë Berg;0;\n\nExported from www.example.org",
        "Starting rank\n\nNo. Name       Rtg Club\n--- ---\n  1 Li, Jo    1850 Rooks\n  2 Zoë Berg",
        "Li, Jo     1850  Rooks\nZoë Berg",
        '%new "Li, Jo" "1850"\n%new "Zoë Berg"\n%player "Li, Jo" "club=Rooks"\n%Rounds "5"',
        "Timestamp,Parent's name,Player's full name,What is your FIDE rating? (if any),Your club\n"
        '1/2/2026 9:00,Al Li,"Li, Jo",1850,Rooks\n1/2/2026 9:05,Bo Berg,Zoë Berg,None,No club',
        "ID;Name;Full name;Elo;Team name\n1;;Li, Jo;1850;Rooks\n2;;Zoë Berg;;",
        "Name;Surname;Rating;Club\nLi, Jo;Li;1850;Rooks\nZoë Berg;Berg;;",
        "Name;USCF;Regular;Quick rating;Club\nLi, Jo;12345678;1850;1700;Rooks\nZoë Berg;;;1500;",
    ],
    ids=[
        "plain CSV",
        "German Excel",
        "tabs below a title",
        "separator hint",
        "name in two columns",
        "no headings",
        "fenced in a chat",
        "Markdown",
        "totals below",
        "numbered, with a vacancy",
        "footnote",
        "fixed columns",
        "fixed columns, no headings",
        "escape lines",
        "sign-up form",
        "empty name column",
        "surname repeated",
        "USCF",
    ],
)
def test_exports_of_one_list(text):
    assert read_entrants(text) == EXPECTED


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_single_column_keeps_its_commas(heading):
    assert [name for name, *_ in read_entrants(f"{heading}Li, Jo\nBerg, Zoë")] == [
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
        ("", "0 players"),
        ("Name Rating\nJo Li 1850", "line 1: put a comma"),
        ("Jo Li    North\nAl Berg  South", "line 1: put the headings"),
        ("Name,USCF\nJo,12345678", 'line 2: .*in the column "USCF"'),
        ("Jo Li 1850\nAl Berg 1700", "line 1: .*seem to hold ratings"),
        ("1  Jo Li   1850\n2  Al Berg 1700", "line 1: .*not in line"),
        ("Name,FIDE ID\nJo,15001\nJo,", "line 3: .*also on line 2"),
        ("Name,FIDE ID\n,15001", "line 2: .*no name"),
        ('[White "A"]\n[Black "B"]', "but a tournament"),
        ("<html><table><tr><td>Name", "web page"),
        ("Name\n" + "".join(f"P{n}\n" for n in range(10_001)), "line 10002: .*1 to 10000"),
        ("PK\x03\x04", "damaged or cut off"),
    ],
    ids=lambda value: value[:30],
)
def test_an_unclear_list_is_an_error(text, cause):
    with pytest.raises(InputError, match=cause):
        read_entrants(text)


@pytest.mark.parametrize(
    "headings",
    [
        "Name;Surname",
        "Vorname;Name",
        "Prénom;Nom",
        "PRENOM;NOM",
        "Nombre;Apellidos",
        "Nome;Cognome",
        "Nome;Sobrenome",
        "Voornaam;Achternaam",
        "Förnamn;Efternamn",
        "Imię;Nazwisko",
        "Jméno;Příjmení",
        "Ime;Prezime",
        "Имя;Фамилия",
        "Name (First);Name (Last)",
        "Vorname / First name;Nachname / Last name",
    ],
)
def test_both_parts_of_a_name_are_kept(headings):
    assert read_entrants(f"{headings};Elo\nInes;Rovers;1850") == [("Rovers, Ines", 1850, None)]


def test_a_surname_may_have_several_columns():
    assert read_entrants("Voornaam;Tussenvoegsel;Achternaam\nJan;van;Dam")[0][0] == "van Dam, Jan"
    assert read_entrants("Nombre;Apellido 1;Apellido 2\nAna;Gil;Paz")[0][0] == "Gil Paz, Ana"


@pytest.mark.parametrize("names", [["Maia 1100", "Maia 1500"], ["Stockfish 17", "Fruit  2.1"]])
def test_an_engine_keeps_its_version(names):
    assert read_entrants("\n".join(names)) == [(" ".join(n.split()), None, None) for n in names]


@pytest.mark.parametrize(
    "text",
    ["Jo\nIme\nAd", "Players\nName\nJo\nIme\nAd", "1. Jo\n2. Ime\n3. Ad", "Jo\nIme\nAd\n3 players"],
)
def test_names_alone_are_told_from_what_surrounds_them(text):
    assert [name for name, *_ in read_entrants(text)] == ["Jo", "Ime", "Ad"]


def test_a_row_that_may_or_may_not_be_a_player_is_a_warning():
    players = read("Name,Rating,Email\nJo,1500,\n,,al@example.org\nBo,1400,\n\nPay by May,,")
    assert [entrant.name for entrant in players.entrants] == ["Jo", "Bo", "Pay by May"]
    assert [lines for lines, _ in warnings(players)] == [(3,), (6,)]


def test_a_results_server_export_keeps_every_field_and_says_what_became_of_each_column():
    players = read(
        "Spring Open\nNo.;;Name;ID;FideID;FED;RtgI;RtgN;sex;Typ;Birthday;Club/City\n"
        "1;WFM;Li, Jo;104233;1500123;nor;1900;1880;w;U20;17.05.2007;Rooks\n"
        "2;;Berg, Al;104234;0;NOR;0;2050;;;1961;\n"
    )
    assert [(e.rating, e.profile) for e in players.entrants] == [
        (1900, Profile("w", "WFM", "NOR", "1500123", "2007/05/17", "Rooks")),
        (2050, Profile(federation="NOR", born="1961")),
    ]
    assert column_notes(players.columns) == [
        'columns: column 2 as title, "Name" as name, "FideID" as id, "FED" as federation,'
        ' "RtgI" as rating, "RtgN" as rating2, "sex" as sex, "Birthday" as born,'
        ' "Club/City" as club',
        'left out: "No.", "ID" and "Typ"',
    ]
    assert [(n.message, n.is_warning) for n in players.notices] == [
        ('left out, as no player: "Spring Open" on line 1', False),
        ('the rating is from "RtgN" for "Berg, Al"', False),
    ]


@pytest.mark.parametrize(
    "headings",
    ["Elo;DWZ", "FIDE;USCF", "Rating (FIDE);Rating (national)", "FIDE rating;National rating"],
)
def test_a_national_rating_stands_in(headings):
    text = f"Name;{headings}\nJo;1900;1800\nAl;;1700"
    assert [rating for _, rating, _ in read_entrants(text)] == [1900, 1700]
    assert [rating for _, rating, _ in read_entrants(text, rating2="")] == [1900, None]


def test_a_column_whose_values_belie_its_heading_is_left_out():
    players = read("ID,Title,Name,Country,Grade\n1,Mr,Al,Norway,7\n2,Ms,Jo,Peru,9")
    assert [(c.role, c.reason) for c in players.columns] == [
        (None, "no FIDE ids"),
        (None, "no chess titles"),
        (ColumnRole.NAME, ""),
        (None, "no three-letter codes"),
        (None, "no ratings"),
    ]


def test_one_odd_value_is_a_warning():
    players = read("Name,Title,FIDE ID\nJo,IM,https://ratings.fide.com/profile/15001\nAl,Dr,soon")
    assert [e.profile for e in players.entrants] == [
        Profile(title="IM", fide_id="15001"),
        Profile(),
    ]
    assert [lines for lines, _ in warnings(players)] == [(3,), (3,)]


@pytest.mark.parametrize(
    ("heading", "cells", "born"),
    [
        ("Born", "2012-03-04 00:00:00", "2012/03/04"),
        ("Born", "4.3.12", "2012/03/04"),
        ("Born", "04/03/2012\nAl;25/12/1990", "2012/03/04"),
        ("Born", "3/4/2012\nAl;12/25/1990", "2012/03/04"),
        ("DOB (mm/dd/yyyy)", "03/04/2012", "2012/03/04"),
        ("Born", "4-Mar-12", "2012/03/04"),
        ("Born", "March 4, 2012", "2012/03/04"),
        ("Born", "40972", "2012/03/04"),
        ("Born", "20120304", "2012/03/04"),
        ("Born", "2012/00/00", "2012"),
        ("Jahrgang", "2012.0", "2012"),
    ],
)
def test_dates_of_birth(heading, cells, born):
    players = read(f"Name;{heading}\nJo;{cells}")
    assert (players.entrants[0].profile.born, warnings(players)) == (born, [])


def test_day_and_month_are_not_guessed():
    players = read("Name;Born\nJo;03/04/2012")
    assert players.entrants[0].profile.born == "2012"
    assert "either way round" in warnings(players)[0][1]


def test_a_guess_can_be_overruled():
    text = "Who;Elo;Blitz;Club\nJo;1900;1700;Rooks"
    assert read_entrants(text, name="who", rating="Blitz", club="")[0] == ("Jo", 1700, None)
    assert read_entrants("1;Jo;1500\n2;Al;1400", name="2", rating="3")[1] == ("Al", 1400, None)
    with pytest.raises(InputError, match=r'no column "Rapid"; the list has "Who", "Elo"'):
        read(text, name="Who", rating="Rapid")


def test_ids_decide_who_is_who():
    players = read(
        "Name;FIDE ID;Elo\nLind, Eva;11111;1900\nLind, Eva;22222;1500\n"
        "Müller, Jan;33333;\nMueller, J.;033333;1700"
    )
    assert [(e.name, e.rating) for e in players.entrants] == [
        ("Lind, Eva (#11111)", 1900),
        ("Lind, Eva (#22222)", 1500),
        ("Müller, Jan", 1700),
    ]
    assert [lines for lines, _ in warnings(players)] == [(5,)]


def test_a_namesake_with_no_id_is_known_by_the_year_of_birth():
    text = "Name;FIDE ID;Born\nJo;11111;1970\nJo;;2015"
    assert [e.name for e in read(text).entrants] == ["Jo (#11111)", "Jo"]


def test_another_code_page_is_noticed_and_can_be_named():
    data = "Name;Rating\nDvořák, Jiří;1850\nŁącki, Paweł;1700".encode("cp1250")
    assert "read as Windows-1252" in read(data).notices[0].message
    players = read(data, "cp1250")
    assert (players.entrants[1].name, players.notices) == ("Łącki, Paweł", ())


def test_an_endless_list_is_read_only_to_the_limit():
    class Endless:
        asked = 0

        def read(self, size):
            self.asked += size
            return (b"Jo,1500\n" * (size // 8 + 1))[:size]

    with pytest.raises(InputError, match="the limit is 20 MB"):
        read_player_list(stream := Endless())
    assert stream.asked < MAX_LIST_BYTES + 2**16
    with pytest.raises(InputError, match=r"line 20001: .*the limit is 10000 players"):
        read("Name,Rating\n" + "Jo,1500\n" * 100_000)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(" 1. Li, Jo    1850\n 2. Zoë Berg  1700", id="numbered columns"),
        pytest.param("1) Li, Jo;1850\n2) Zoë Berg;1700", id="numbered cells"),
        pytest.param("• Li, Jo\t1850\n• Zoë Berg\t1700", id="bullets"),
        pytest.param("Rank;Username;Rating\n1;Li, Jo;1850\n2;Zoë Berg;1700", id="a server's"),
        pytest.param("Name;Reg;Quick\nLi, Jo;1850/12;900\nZoë Berg;1700;800", id="regular"),
        pytest.param(
            "ФИО;Рейтинг блиц;Рейтинг ФШР;Рейтинг ФИДЕ\nLi, Jo;900;1500;1850\nZoë Berg;900;1700;",
            id="Russian ratings",
        ),
        pytest.param("Nome;Elo;Circolo\nLi, Jo;1850;n.d.\nZoë Berg;1700;n.d.", id="no club"),
    ],
)
def test_names_and_ratings_as_letters_and_servers_give_them(text):
    assert read_entrants(text) == [("Li, Jo", 1850, None), ("Zoë Berg", 1700, None)]


def test_a_dash_before_every_name_is_a_bullet():
    assert [name for name, _, _ in read_entrants("- Jo Li\n- Zoë Berg")] == ["Jo Li", "Zoë Berg"]


def test_a_list_that_garbled_headings_spoil_is_refused_with_the_remedy():
    with pytest.raises(InputError, match='encoding="cp1250"'):
        read("Фамилия;Имя;Рейтинг\nОрлов;Лев;1800".encode("cp1251"))


@pytest.mark.parametrize("newline", ["\r", "\r\n"])
def test_rows_in_utf_8_and_in_windows_1252_give_the_same_names(newline):
    data = f"Name;Club{newline}Zoë Bø;".encode() + f"Köln{newline}Ève À;À".encode("cp1252")
    found = [(entrant.name, entrant.profile.club) for entrant in read(data).entrants]
    assert found == [("Zoë Bø", "Köln"), ("Ève À", "À")]


def test_an_id_in_place_of_the_rating_is_refused_with_its_column():
    with pytest.raises(InputError, match="in column 2; head the right"):
        read("Jo Li,12345678,1850")


@pytest.mark.parametrize(
    "label",
    ["Average rating", "Avg. Elo", "Number of players", "Elo-Schnitt", "Ø", "Moyenne", "Итого"],
)
def test_a_closing_sum_in_other_words_is_no_player(label):
    assert read_entrants(f"Name;Rating\nJo Li;1850\n{label};1850") == [("Jo Li", 1850, None)]


@pytest.mark.parametrize("name", ["Total Recall 2.0", "Sum, Mei", "Mean Machine", "Ø. Berg"])
def test_a_last_name_that_begins_like_a_sum_is_a_player(name):
    assert read_entrants(f"Name;Rating\nJo Li;1850\n{name};1700")[1] == (name, 1700, None)


def sexes(heading, cells, **columns):
    rows = "".join(f"P{n};{cell}\n" for n, cell in enumerate(cells.split()))
    players = read(f"{heading}\n{rows}", **columns)
    return "".join(entrant.profile.sex for entrant in players.entrants), players.notices


@pytest.mark.parametrize(
    ("heading", "cells", "expected", "is_said"),
    [
        ("Nombre;Sexo", "H M M", "mww", True),
        ("Nombre;Sexo", "M v.", "wm", True),
        ("Name;Sex", "M Hombre", "wm", True),
        ("Name;Geschlecht", "J M", "mw", True),
        ("Nombre;Sexo", "M M", "mm", True),
        ("Nombre;Sexo", "M F", "mw", False),
        ("Nombre;Sexo", "V F", "mw", False),
        ("Naam;Sex", "M V", "mw", False),
        ("Name;M/V", "M V", "mw", False),
        ("Nom;Sexe", "H F M", "mwm", False),
        ("Name;Sex", "M male M", "mmm", False),
    ],
)
def test_the_column_as_a_whole_tells_what_m_and_v_mean(heading, cells, expected, is_said):
    found, notices = sexes(heading, cells)
    assert (found, [notice.code for notice in notices]) == (expected, ["sex-letters"] * is_said)


@pytest.mark.parametrize(("heading", "cells"), [("Name;Sex", "M V"), ("Nombre;Sexo", "H M F")])
def test_sexes_that_could_be_read_two_ways_are_refused_unless_left_out(heading, cells):
    with pytest.raises(InputError, match="line 1: the sexes are not clear"):
        sexes(heading, cells)
    assert sexes(heading, cells, sex="") == ("", ())


@pytest.mark.parametrize("cells", ["J J", "G J"])
def test_a_norwegian_j_is_no_boy(cells):
    assert sexes("Navn;Kjønn", cells)[0] == ""


def test_a_subheading_among_the_players_is_a_warning():
    players = read(
        "Name,Rating\nOpen section,\nAl,1500\nJo,1400\nBo,1300\nCy,\nWaiting list,\nDi,900"
    )
    assert [lines for lines, _ in warnings(players)] == [(2, 7)]


def test_monsieur_is_no_international_master():
    players = read("Nom;Titre\nAl;M.\nBo;M.\nJo;Mme")
    assert [entrant.profile.title for entrant in players.entrants] == ["", "", ""]


@pytest.mark.parametrize(
    ("last", "is_player", "is_warned"),
    [
        ("Suma,1350", True, False),
        ("Mean,1.700", True, False),
        ("Suma,", True, True),
        ("Suma,2900", False, True),
        ("Mean,1450", False, True),
        ("Media,1450", False, True),
        ("Count,2", False, True),
        ("Total,1350", False, True),
    ],
)
def test_a_name_that_is_also_a_word_for_a_sum_goes_by_its_figure(last, is_player, is_warned):
    players = read(f"Name,Rating\nAl,1500\nJo,1400\n{last}")
    assert len(players.entrants) == 2 + is_player
    assert [lines for lines, _ in warnings(players)] == [(4,)] * is_warned


def test_every_row_that_is_left_out_is_named():
    players = read(
        "Cup\nNo;Name;Elo\n1;Al;1500\nJuniors\nNo;Name;Elo\n2;Jo;900\n3;;\nsee www.a.org"
    )
    (notice,) = players.notices
    assert (notice.lines, notice.is_warning) == ((1, 4, 5, 7, 8), False)
    assert '"Cup" on line 1, "Juniors" on line 4' in notice.message


@pytest.mark.parametrize(
    "text", ["Ann\nStudent\nBo", "Ann,1500\nName,Elo\nBo,1400", "Name,Elo\nTotal,1\nBo,1400"]
)
def test_a_possible_player_above_the_headings_or_a_total_among_them_is_a_warning(text):
    assert len(warnings(read(text))) == 1


@pytest.mark.parametrize("heading", ["Team", "Teams", "School", "Mannschaft", "Engines"])
def test_the_heading_of_a_single_column_is_no_player(heading):
    assert read_entrants(f"{heading}\nRooks\nPawns") == [
        ("Rooks", None, None),
        ("Pawns", None, None),
    ]


@pytest.mark.parametrize("heading", ["EloInt", "Elo FIDE 2026", "Intl rating"])
def test_fides_rating_comes_first_wherever_it_stands(heading):
    text = f"Name;EloNat;{heading};Geburt;FideIdent\nJo;1700;1850;01.06.1992;1600101"
    (entrant,) = read(text).entrants
    assert entrant[:3] == ("Jo", 1850, Profile(fide_id="1600101", born="1992/06/01"))
