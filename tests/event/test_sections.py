from pathlib import Path

import pytest

from schweizer import Event

LIST = """Name,Rating,School,Section
Ann,1800,Oak,U12
Bo,1799,Oak,u 12
Cy,1400,Elm,U10
Di,,Elm,U10
"""


def fields():
    return {p.name: [own.name for own in Event(p).tournament.players] for p in Path().glob("*.pgn")}


def test_a_column_makes_a_file_for_each_section(cli):
    options = "--name", "Cup", "--system", "dutch", "--rounds", 5, "--sections"
    assert cli("new", "cup.pgn", "--players", "-", *options, stdin=LIST).code == 0
    assert fields() == {"cup-u12.pgn": ["Ann", "Bo"], "cup-u10.pgn": ["Cy", "Di"]}
    own = Event("cup-u10.pgn").tournament
    assert (own.event, own.settings.system, own.settings.rounds) == ("Cup, U10", "dutch", 5)
    assert (own.players[0].profile.club, own.notices) == ("Elm", ())


def test_a_limit_belongs_to_the_section_above_and_the_unrated_to_the_lowest(cli):
    run = cli("new", "cup.pgn", "--players", "-", "--limits", "1400, 1800,2200", stdin=LIST)
    assert fields() == {
        "cup-u2200.pgn": ["Ann"],
        "cup-u1800.pgn": ["Bo", "Cy"],
        "cup-u1400.pgn": ["Di"],
    }
    assert 'the unrated play in U1400: "Di"' in run.err and "nobody is left for Open" in run.err


def test_without_the_option_all_play_in_one_event_and_are_told_of_it(cli):
    assert "--sections makes one" in cli("new", "cup.pgn", "--players", "-", stdin=LIST).err
    assert list(fields()) == ["cup.pgn"]


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        (["--sections"], LIST + "Ed,1500,Oak,\n", '<stdin>:6: "Ed" has no section'),
        (["--sections"], "Ann\nBo\n", "no column of sections"),
        (["--limits", "strong"], LIST, "the limits must be ratings"),
        (["--limits", ""], LIST, "the limits must be ratings"),
        (["--limits", "1500", "--sections"], LIST, "either"),
    ],
)
def test_a_refusal_makes_no_file(cli, options, text, cause):
    run = cli("new", "cup.pgn", "--players", "-", *options, stdin=text)
    assert (run.code, cause in run.err, fields()) == (1, True, {})


def test_one_name_that_is_taken_makes_none(cli):
    Path("cup-u10.pgn").write_text("%new Zed\n")
    assert cli("new", "cup.pgn", "--players", "-", "--sections", stdin=LIST).code == 1
    assert fields() == {"cup-u10.pgn": ["Zed"]}


def test_a_label_cannot_lead_out_of_the_folder_or_onto_another(cli):
    text = "Name,Group\nAnn,../A\nBo,A+\n"
    cli("new", "x.pgn", "--players", "-", "--sections", "--column", "section=Group", stdin=text)
    assert fields() == {"x-a.pgn": ["Ann"], "x-a-2.pgn": ["Bo"]}


def test_a_program_gives_them_the_settings_of_an_event_but_not_its_prizes(tmp_path):
    model = Event(b"%Apart 2\n%Category Girls sex=w\n%Prizes Overall 50\n%ClubPrizes 20\n")
    sections, _ = model.split(LIST.encode(), tmp_path / "cup.pgn")
    own = sections["U12"].tournament
    assert (own.settings.apart, own.rules.categories[0].label) == (2, "Girls")
    assert (own.rules.prizes, own.settings.club_prizes) == ((), None)


def test_a_section_is_one_however_it_is_typed(cli):
    Path("list.csv").write_text("Name,Section\nAnn,U12\nBo,u 12\nCy,U-12\n")
    assert cli("new", "cup.pgn", "--players", "list.csv", "--sections").code == 0
    assert [file.name for file in Path().glob("cup*")] == ["cup-u12.pgn"]
