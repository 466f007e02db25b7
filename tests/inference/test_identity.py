import pytest

from schweizer import InputError
from schweizer.formats.pgn.writer import tournament_pgn
from tests.helpers import game, games, pair, read, story, warnings, written


def lind(opponent, number, fide_id=None, name="Lind", **tags):
    return game(name, opponent, round=number, WhiteFideId=fide_id, **tags)


def ids(text):
    return {p.name: p.profile.fide_id for p in read(text).players if p.profile.fide_id}


def test_titles_and_ids_are_read_and_written():
    text = lind("B", 1, "001503014", WhiteTitle="gm", BlackTitle="-", BlackFideId="0")
    assert [(p.profile.title, p.profile.fide_id) for p in read(text).players] == [
        ("GM", "1503014"),
        ("", ""),
    ]
    output = written(pair(text))
    assert b'[BlackTitle "GM"]\n[BlackFideId "1503014"]' in output
    assert b"WhiteTitle" not in output
    assert read(tournament_pgn(read(text))) == read(text)


NAMESAKES = {
    "in two rounds": (lind("A", 1, 1) + lind("A", 2, 2), ["Lind (#1)>A", "Lind (#2)>A"]),
    "in one round": (lind("A", 1, 1) + lind("B", 1, 2), ["Lind (#1)>A Lind (#2)>B"]),
    "against each other": (lind("Lind", 1, 1, BlackFideId=2), ["Lind (#1)>Lind (#2)"]),
    "in other spellings": (
        lind("A", 1, 1) + lind("A", 2, 2, "LIND"),
        ["Lind (#1)>A", "Lind (#2)>A"],
    ),
    "a command means the first": (
        "%new Lind\n" + lind("A", 1, 1) + lind("B", 1, 2),
        ["Lind>A Lind (#2)>B"],
    ),
    "entered with their ids": (
        '%new "Lind (#2)"\n%new "Lind (#1)"\n' + lind("A", 1, 1),
        ["Lind (#1)>A"],
    ),
    "given their ids by lines": (
        '%new Lind\n%new "Lind (#9)"\n%player Lind id=1\n%player "Lind (#9)" id=2\n'
        + lind("A", 1, 2)
        + lind("B", 1, 1),
        ["Lind (#9)>A Lind>B"],
    ),
    "with no id, by the rating": (
        lind("A", 1, 1, WhiteElo=1500)
        + lind("B", 1, 2, WhiteElo=1900)
        + lind("A", 2, WhiteElo=1900),
        ["Lind (#1)>A Lind (#2)>B", "Lind (#2)>A"],
    ),
}


@pytest.mark.parametrize("case", NAMESAKES)
def test_one_name_with_two_ids_is_two_players(case):
    text, expected = NAMESAKES[case]
    tournament = read(text)
    assert story(tournament) == expected
    assert [p.true_name for p in tournament.players].count("Lind") == 2
    assert [message for message in warnings(tournament) if "FIDE" in message] == []
    assert read(tournament_pgn(tournament)) == tournament


def test_namesakes_stay_apart_in_our_own_round_and_get_no_advice_to_rename():
    text = lind("A", 1, 1001) + games("B>C", 1) + lind("B", 2, 1002) + games("A>C", 2)
    assert not any("%rename" in message for message in warnings(read(text)))
    assert read(text + written(pair(text)).decode()).players == read(text).players


def test_a_game_that_could_be_either_namesakes_gets_a_warning():
    text = lind("A", 1, 1) + lind("B", 1, 2) + lind("B", 2)
    assert any("has no FIDE id to tell" in message for message in warnings(read(text)))


def test_a_tag_that_contradicts_a_line_gets_a_warning():
    tournament = read("%new Lind\n%player Lind id=1\n" + lind("A", 1, 2))
    assert warnings(tournament)[0] == 'by FIDE id, read "Lind" as "Lind" and "Lind (#2)"'


ONE_PLAYER = {
    "two names": (lind("A", 1, 1) + lind("B", 2, 1, "Lind,E"), "Lind"),
    "a tag that is sometimes missing": (lind("A", 1) + lind("B", 2, 1), "Lind"),
    "the name that a line gave the id": (
        lind("A", 1, 1) + lind("B", 2, 1, "L") + '%new "Lind, Eva"\n%player "Lind, Eva" id=1',
        "Lind, Eva",
    ),
    "a rename decides the name": (lind("A", 1, 1) + lind("B", 2, 1, "L") + "%rename L Eva", "Eva"),
    "a line corrects a line": (
        "%player Lind id=7\n" + lind("A", 1, 7) + "%player Lind id=1\n" + lind("B", 2, 1),
        "Lind",
    ),
    "a line corrects the tags": (lind("A", 1, 7) + "%player Lind id=1\n" + lind("B", 2, 1), "Lind"),
    "a rename mends a slip": (
        lind("A", 1, 1) + lind("B", 2, 7) + '%rename "Lind (#7)" Lind',
        "Lind",
    ),
}


@pytest.mark.parametrize("case", ONE_PLAYER)
def test_one_id_is_one_player(case):
    text, name = ONE_PLAYER[case]
    assert story(read(text)) == [f"{name}>A", f"{name}>B"]
    assert ids(text) == {name: "1"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lind("A", 1, 1, BlackFideId=1), "they meet on line 1"),
        (lind("A", 1, 1) + lind("B", 1, 1, "Ek"), "different opponents in round 1"),
        ("%new Lind\n%new Ek\n%player Lind id=1\n%player Ek id=1", "each has a line"),
    ],
    ids=["they meet", "one round", "two lines"],
)
def test_an_id_that_two_players_cannot_share_gets_a_warning(text, cause):
    assert len(ids(text)) == 2
    assert cause in warnings(read(text))[0]


def test_one_id_on_both_sides_of_one_name_is_self_play():
    with pytest.raises(InputError, match="plays against themself"):
        read(lind("Lind", 1, 1, BlackFideId=1))


@pytest.mark.parametrize("line", ["%avoid Lind holm", "%pair Holm Lind 3", "%avoid A Lind Holm"])
def test_two_names_with_one_id_stay_two_if_a_command_sets_them_against_each_other(line):
    tournament = read(lind("A", 1, 7) + lind("B", 2, 7, name="Holm") + line)
    assert story(tournament) == ["Lind>A", "Holm>B"]
    assert any("a command names them as two" in warning for warning in warnings(tournament))
