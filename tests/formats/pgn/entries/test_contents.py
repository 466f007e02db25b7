"""Results, byes and ratings."""

import pytest

from schweizer import InputError
from schweizer.systems.history import History
from tests.helpers import game, games, pair, read, story, warnings


def record(tag, movetext, **tags):
    return game("A", "B", tag, 1, **tags).rsplit("\n\n", 2)[0] + f"\n\n{movetext}\n\n"


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        ("1/2|½-½|0.5-0.5|0,5-0,5|=|1/2 - 1/2|½:½|½|1/2–1/2", "A=B"),
        ("1:0|1 - 0|1–0|1—0", "A>B"),
        ("0:1|0 - 1|0–1", "A<B"),
        ("+:-|+/-|+-", "A+B"),
        ("-:+|-/+|-+", "A-B"),
        ("0-0|-:-|0:0", "A0B"),
    ],
)
@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_a_result_is_read_from_the_tag_the_token_or_both(spellings, expected, codec):
    for spelling in spellings.split("|"):
        for tag, token in [
            (spelling, "*"),
            (spelling, spelling),
            ("*", spelling),
            (None, spelling),
        ]:
            tournament = read(record(tag, token).encode(codec))
            assert (story(tournament), warnings(tournament)) == ([expected], []), (tag, token)


@pytest.mark.parametrize(
    ("tag", "movetext", "tags", "expected"),
    [
        ("1-0", "1-0", {"Termination": "unplayed"}, "A+B"),
        ("0-1", "0-1", {"Termination": "time forfeit"}, "A<B"),
        ("0-1", "0-1", {"Termination": "Forfeit"}, "A-B"),
        ("1-0", "1-0", {"Termination": "no show"}, "A+B"),
        ("0-1", "1. e4 e5 0-1", {"Termination": "forfeit"}, "A<B"),
        ("+:-", "1-0", {}, "A+B"),
        ("*", "1. e4 e5 {resigns} 1-0", {}, "A>B"),
        ("*", "1. e4 (1. d4 1-0) {0-1} e5 1/2-1/2", {}, "A=B"),
        ("0-0", "1. e4 e5 0-0", {"Termination": "unplayed"}, "A0B"),
        ("1-0", "1. e4 e5 2. 0-0 0-0-0 +- 1-0", {}, "A>B"),
    ],
)
def test_forfeits_and_tokens_after_moves(tag, movetext, tags, expected):
    tournament = read(record(tag, movetext, **tags))
    assert (story(tournament), tournament.notices) == ([expected], ())


@pytest.mark.parametrize("movetext", ["0-1/2", "1. e4 e5 ½-0", "1. e4 0.5 - 0"])
@pytest.mark.parametrize(("tag", "expected"), [("1-0", "A>B"), ("1/2-1/2", "A=B"), ("+:-", "A+B")])
def test_the_result_tag_overrules_a_penalty_as_the_token(tag, movetext, expected):
    tournament = read(record(tag, movetext))
    assert story(tournament) == [expected]
    assert ["arbiter's penalty" in warning for warning in warnings(tournament)] == [True]


@pytest.mark.parametrize(
    "text",
    [record("1-0", "1. e4 e5 1/2-0"), record("1-0", "1-0", Termination="default")],
    ids=["overruled penalty", "default"],
)
def test_a_corrected_result_leaves_nothing_of_the_old_one(cli, tmp_path, text):
    path = tmp_path / "event.pgn"
    path.write_text(text)
    assert cli("result", path, "1=0-1", "--round", 1).code == 0
    tournament = read(path.read_text())
    assert (story(tournament), tournament.notices) == (["A<B"], ())


@pytest.mark.parametrize("last_word", ["0-0", "+-", "="])
def test_castling_or_an_evaluation_is_no_result(last_word):
    assert story(read(record("*", f"1. e4 {last_word}") + games("C>D", 1))) == ["A*B C>D"]


def test_a_double_forfeit_gives_no_points_and_a_forfeit_no_colour():
    cards = History(read(game("A", "B", "0-0", 1) + game("C", "D", "+:-", 1))).cards
    assert [(card.score, card.colours, card.meetings) for card in cards.values()] == [
        (score, "", {}) for score in (0, 0, 1000, 0)
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (record("1-0", "1. e4 0-1"), "two results"),
        (record("0-0", "1/2-1/2"), "two results"),
        (record("1-0", "*").replace("]\n\n", ']\n[Result "0-1"]\n\n'), "two results"),
        (record("2-0", "*"), '"2-0" is no result'),
        (game("A", "?"), "name is missing"),
        (game(None, "B"), "name is missing"),
        (game("A", ""), "name is missing"),
        (game("BYE", "bye"), "name is missing"),
        (game("A", "A"), "against themself"),
        (game("A" * 1001, "B"), "longer than 1000"),
        (game("A" * 100_000, "B"), "longer than 1000"),
    ],
    ids=range(11),
)
def test_an_unclear_game_is_an_error_with_its_line(text, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        read("\n\n" + text)


@pytest.mark.parametrize(
    ("white", "black", "result", "expected"),
    [
        ("E", "bye", "1-0", "E"),
        ("BYE", "E", "0-1", "E"),
        ("E", "Bye", "+:-", "E"),
        ("E", "BYE", "1/2-1/2", "E:½"),
        ("E", "BYE", "0-1", "E:0"),
        ("BYE", "E", "1-0", "E:0"),
    ],
)
def test_a_bye_in_any_case_on_either_side(white, black, result, expected):
    text = games("A>B C>D", 1) + game(white, black, result, 1)
    assert story(read(text)) == [f"A>B C>D {expected}"]
    assert expected != "E" or pair(text + "%ScoreBYE 0").bye != "E"


def test_an_unterminated_bye_only_enters_the_player():
    tournament = read(game("A", "BYE", "*", 1) + game("B", "?", "*"))
    assert ([p.name for p in tournament.players], tournament.rounds) == (["A", "B"], ())


def test_an_empty_opponent_is_a_missed_round_with_advice():
    tournament = read(games("A>B", 1) + game("C", "", "*", 1))
    assert story(tournament) == ["A>B"]
    assert '[Black "BYE"]' in warnings(tournament)[0]


@pytest.mark.parametrize("unrated", [None, "", "?", "-", "0"])
def test_the_last_rating_counts_and_unrated_forms_erase_nothing(unrated):
    text = game("A", "B", round=1, WhiteElo=1500, BlackElo=unrated) + '%new "A" "1600"\n'
    text += game("A", "C", round=2, WhiteElo=unrated, BlackElo=1400) + game(
        "B", "C", round=3, BlackElo=1450
    )
    assert [player.rating for player in read(text).players] == [1600, None, 1450]
