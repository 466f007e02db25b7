import unicodedata

import pytest

from schweizer import InputError, PairingError
from schweizer.formats.pgn.writer import tournament_pgn
from tests.helpers import entrants, game, games, pair, read, rounds, story, warnings


def names(text):
    return [player.name for player in read(text).players]


def active(text):
    return "".join(player.name for player in read(text).players if player.active)


@pytest.mark.parametrize(
    "variant",
    ["müller, jo", "Müller,Jo", " Müller ,\xa0Jo", unicodedata.normalize("NFD", "Müller, Jo")],
)
@pytest.mark.parametrize("second_round", [2, 1])
def test_spacing_case_and_normalisation_make_no_new_player(variant, second_round):
    text = game("Müller, Jo", "B", round=1) + games("C>D", 1)
    text += game(variant, "C", round=second_round) + games("B>D", second_round)
    assert story(read(text)) == ["Müller, Jo>B C>D", "Müller, Jo>C B>D"]


@pytest.mark.parametrize("text", ["Max>max", "Max>B max>C", "Max*B max*C"])
def test_like_names_that_meet_or_share_a_round_are_two_players(text):
    assert {"Max", "max"} <= set(names(games(text, 1)))
    assert "Max" not in active(games(text, 1) + '%remove "Max"')
    assert "max" in active(games(text, 1) + '%remove "Max"')


@pytest.mark.parametrize(
    ("old", "new", "warned"),
    [
        ("Stockfish16", "Stockfish17", True),
        ("Meier", "Meyer", True),
        ("Meier", "Huber", False),
        ("X", "Y", False),
        ("a" * 500 + "bc" + "d" * 400, "a" * 500 + "cb" + "d" * 400, True),
    ],
    ids=range(5),
)
def test_a_near_name_that_takes_over_suggests_a_rename(old, new, warned):
    tournament = read(rounds(f"{old}>B C>D", f"{new}>C B>D"))
    assert len(tournament.players) == 5
    assert any(f'%rename "{old}" "{new}"' in w for w in warnings(tournament)) == warned


def test_near_names_that_play_side_by_side_are_no_cause_for_warning():
    assert read(rounds("Meier>B Meyer>D", "Meier>D Meyer>B")).notices == ()


def test_the_last_remove_or_comeback_wins_wherever_it_stands():
    assert active('%remove "A"\n' + rounds("A>B C>D")) == "BCD"
    assert active(rounds("A>B C>D") + "%remove A\n%comeback a\n%comeback B\n%remove B") == "ACD"


def test_comeback_and_rename_enter_unknown_names():
    assert names('%comeback "A"\n%rename "B" "C"\n%new "D"') == ["A", "C", "D"]


def test_new_for_a_known_player_updates_the_rating():
    players = read('%new "A" "1500"\n%new "B"\n%new "a" "1600"\n%new "A"').players
    assert [(player.name, player.rating) for player in players] == [("A", 1600), ("B", None)]


@pytest.mark.parametrize(
    ("renames", "name"),
    [
        ("%rename A X\n%rename X Y\n", "Y"),
        ("%rename X Y\n%rename A X\n", "Y"),
        ("%rename A X\n%rename X Y\n%rename Y A\n", "A"),
        ("%rename A X\n%rename X x\n", "x"),
    ],
)
@pytest.mark.parametrize("tag", [None, 1])
def test_renames_make_one_player_under_the_last_name(renames, name, tag):
    played = games("A>B C>D", tag or 1) + games("X>C B>D", tag or 2)
    for text in (renames + played, played + renames):
        assert story(read(text)) == [f"{name}>B C>D", f"{name}>C B>D"]
        assert names(text) == [name, "B", "C", "D"]


def test_all_engines_can_be_renamed_between_runs_that_say_round_1():
    renames = "".join(f"%rename {name} {name}2\n" for name in "ABCD")
    assert len(read(games("A>B C>D", 1) + renames + games("A2>C2 B2>D2", 1)).rounds) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("%rename A B\n" + rounds("A>B"), "they meet on line 2"),
        ("%rename A C\n" + rounds("A>B C>D"), "different opponents in round 1"),
        ("%rename A C\n" + rounds("B>D", "A>B C>D"), "different opponents in round 2"),
        ('%remove "Stokfish"\n' + rounds("Stockfish>B"), 'did you mean "Stockfish"'),
        ('%avoid "B" "Stokfish"\n' + rounds("Stockfish>B"), 'did you mean "Stockfish"'),
        ('%new "bye"', "reserved"),
        ('%rename "A" "BYE"', "reserved"),
    ],
    ids=[
        "they meet",
        "both play round 1",
        "both play round 2",
        "misspelt in remove",
        "misspelt in avoid",
        "entering BYE",
        "renaming to BYE",
    ],
)
def test_a_command_that_cannot_be_meant_is_an_error(text, cause):
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rounds("A>B") + "%remove A\n%remove B", "%remove leaves nobody"),
        (rounds("A>B") + "%remove A", '%remove leaves only "B"'),
        ("%new A", 'only "A" is entered'),
        ("%Score 3", "nobody is entered"),
    ],
)
def test_fewer_than_two_players_names_the_cause(text, cause):
    with pytest.raises(PairingError, match=cause):
        pair(text)


def test_the_limit_on_players():
    field = "".join(f"%new P{number}\n" for number in range(10_000))
    assert len(read(field).players) == 10_000
    with pytest.raises(InputError, match="10001 players, and the limit is 10000"):
        read(field + entrants("X"))


def test_two_new_lines_that_become_one_player_get_a_warning():
    assert warnings(read('%new "SF 1 1"\n%new "SF 11"')) == ['read "SF 11" as "SF 1 1"']


def test_a_game_under_the_new_name_answers_a_pairing_under_the_old():
    text = rounds("A>B C>D", "A*C B*D") + "%rename A X\n%rename C Y\n" + games("X>Y B>D", 1)
    assert story(read(text)) == ["X>B Y>D", "X>Y B>D"]


@pytest.mark.parametrize("order", [1, -1], ids=["forwards", "backwards"])
def test_a_long_chain_of_renames_is_one_player(order):
    chain = [f"%rename V{n} V{n + 1}\n" for n in range(12_000)][::order]
    text = rounds("V0>B", "V7000>B") + "".join(chain)
    assert names(text) == ["V12000", "B"]
    with pytest.raises(InputError, match="they meet"):
        read(text + "%rename V500 B")


def test_a_rating_is_taken_away_from_the_next_round_on_and_can_be_given_again():
    text = '%new "A" "1500"\n' + game("A", "B", round=1, WhiteElo=1500) + '%unrated "A"\n'
    for each in (text, tournament_pgn(read(text))):
        player = read(each).players[0]
        assert (player.rating, player.rating_in(1), player.rating_in(2)) == (None, 1500, None)
    assert read(text + '%new "A" "1600"\n').players[0].rating == 1600


@pytest.mark.parametrize("line", ['%unrated "Z"', '%ClubRating "Z" "1500"', "%Created by hand"])
def test_another_programs_line_of_such_a_name_is_only_warned_of(line):
    tournament = read(f'%new "A" "1500"\n{line}\n')
    assert [(p.name, p.official_rating) for p in tournament.players] == [("A", 1500)]
    assert [notice.code for notice in tournament.notices] == ["line-ignored"]


def test_a_club_rating_stays_one_when_the_event_is_written_anew_and_ends_with_another_rating():
    text = '%new "A" "1494"\n%ClubRating "A" "1494" "1400"\n'
    assert read(tournament_pgn(read(text))).players[0].official_rating == 1400
    assert read(text + '%new "A" "1510"\n').players[0].official_rating == 1510
