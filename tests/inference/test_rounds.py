from itertools import product

import pytest

from schweizer import InputError
from tests.helpers import boards, entrants, game, games, pair, read, rounds, story, warnings

TWO_ROUNDS = ["A>B C>D", "A>C B=D"]


def notes(tournament):
    return [notice.message for notice in tournament.notices if not notice.is_warning]


@pytest.mark.parametrize("tag", [1, "?", None, "-"])
def test_without_usable_tags_the_order_decides_and_a_note_says_so(tag):
    text = games("A>B C>D A>C B=D", tag)
    assert story(read(text)) == TWO_ROUNDS
    assert "order of the games decides" in notes(read(text))[0]
    assert (pair(text).round, warnings(pair(text))) == (3, [])


@pytest.mark.parametrize(
    "tags", [("1.1", "1.10", "2.1", "2.1.2"), (0, 0, 1, 1), ("01", " 1", "2", "Round 2")]
)
def test_the_first_number_is_the_round_whatever_the_order(tags):
    records = [
        games(word, tag) for word, tag in zip(["A>B", "C>D", "A>C", "B=D"], tags, strict=True)
    ]
    tournament = read("".join(records[2:] + records[:2]))
    assert (story(tournament), tournament.notices) == (TWO_ROUNDS, ())


def test_our_round_follows_games_counted_from_zero():
    assert story(read(games("A>B C>D", 0) + games("A>C B=D", 2, Board=1))) == TWO_ROUNDS


def test_a_missing_round_stays_empty():
    assert story(read(games("A>B", 1) + games("A>C", 3))) == ["A>B", "", "A>C"]


@pytest.mark.parametrize("tag", [None, "?", 0, 1])
def test_unterminated_games_can_just_enter_players(tag):
    tournament = read(games("A*D B*C", tag) + rounds(*TWO_ROUNDS))
    assert (story(tournament), tournament.notices) == (TWO_ROUNDS, ())
    assert [player.name for player in tournament.players] == list("ADBC")


@pytest.mark.parametrize("tag", [1, 7, "?"])
def test_finished_games_take_the_round_of_their_pairings(tag):
    text = (
        games("A*B C*D E", 1)
        + games("C>D A>B", tag)
        + games("E*A B*C D", 2)
        + games("B=C A<E", tag)
    )
    tournament = read(text)
    assert (story(tournament), tournament.notices) == (["A>B C>D E", "A<E B=C D"], ())


def test_a_game_answers_the_pairing_with_its_colours_first():
    assert story(read(games("A*B B*A", 1) + games("B>A", 5) + "%GamesPerPair 2")) == ["A*B B>A"]


@pytest.mark.parametrize("tag", [1, 2, 3])
def test_an_aborted_game_can_be_replayed(tag):
    text = games("A>B C>D E", 1) + games("A*E B*C D", 2) + game("A", "E", "*", tag, "1. e4")
    tournament = read(text + games("A>E B=C", tag))
    assert (story(tournament), tournament.notices) == (["A>B C>D E", "A>E B=C D"], ())


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("A*B C*D E", "A*C B*E D", "A>C B>E D"),
        ("A*B C*D E", "A*B C*D E", "A>B C>D E"),
        ("A*B C*D E", "A*B D*C E*F", "A>B D>C E>F"),
        ("A*B C*D X", "A*B C*Y D", "A>B C>Y D"),
        ("A*B B*A C*D D*C", "A*B B*A C*D D*C", "A>B B>A C>D D>C"),
    ],
)
def test_a_round_may_be_paired_twice(first, second, expected):
    text = (
        games(first, 1, Board=1)
        + games(second, 1, Board=1)
        + f"%GamesPerPair {1 + ('B*A' in first)}\n"
    )
    finished = games(" ".join(word for word in expected.split() if ">" in word), 1)
    assert story(read(text + finished)) == [expected]


def test_byes_that_a_runner_tagged_alike_all_count():
    assert story(read(games("A>B C C>A B B=C A", 1))) == ["A>B C", "C>A B", "B=C A"]


def test_two_won_byes_in_a_round_both_count():
    assert story(read(games("A>B C D", 1))) == ["A>B C D"]


def test_a_game_overrules_a_bye_with_a_warning():
    tournament = read(games("C=BYE A>B C>D", 1))
    assert story(tournament) == ["A>B C>D"]
    assert "BYE game was left out" in warnings(tournament)[0]


def test_xboards_numbered_games_of_a_match_are_one_round():
    def match(white, black):
        return game(white, black, round=1) + game(black, white, round=2)

    first = match("A", "B") + match("C", "D")
    assert story(read(first)) == ["A>B C>D B>A D>C"]
    assert story(read(first + match("A", "C") + match("B", "D")))[1] == "A>C C>A B>D D>B"


def test_pairings_or_board_tags_keep_a_rematch_in_its_own_round():
    assert story(read(games("A>B", 1) + games("B>A", 2, Board=1))) == ["A>B", "B>A"]
    assert story(read(games("A*B", 1) + games("A>B", 1) + games("B*A", 2) + games("B>A", 1))) == [
        "A>B",
        "B>A",
    ]


def test_interleaved_games_of_one_pair_are_one_meeting():
    assert story(read(games("A>B C>D B>A D=C A>C B>D C=A", 1))) == [
        "A>B C>D B>A D=C",
        "A>C B>D C=A",
    ]


def test_our_round_stays_apart_after_games_placed_by_order():
    text = games("A>B C>D A>C B=D", 1) + games("X>Y B>D A=C", 3, Board=1)
    assert story(read(text)) == [*TWO_ROUNDS, "X>Y B>D A=C"]


def test_trailing_pairings_and_their_bye_count_for_nothing():
    played = entrants("ABCDE") + rounds("A>B C>D E")
    scheduled = played + games("B*C D*E A", 2) + games("A*B", 3)
    assert story(read(scheduled)) == ["A>B C>D E"]
    assert (pair(scheduled).round, boards(pair(scheduled))) == (2, boards(pair(played)))


def test_a_game_in_progress_is_a_meeting_and_a_draw_with_a_warning():
    text = entrants("ABCD") + rounds("A>B C*D")
    assert boards(pair(text)) == boards(pair(text.replace("*", "1/2-1/2")))
    assert 'no result yet for "C" - "D"' in warnings(read(text))[0]


def test_an_adjourned_game_survives_the_next_rounds_games():
    text = games("A*B C*D", 1) + games("C>D", 1) + games("A*C B*D", 2) + games("A>C B>D", 1)
    assert story(read(text)) == ["A*B C>D", "A>C B>D"]


@pytest.mark.parametrize("tag", [1, None])
def test_a_drawn_or_lost_bye_in_a_later_round_is_a_request(tag):
    pairing = pair(games("A=BYE B<BYE", 2) + games("A>B C>D E>F", tag))
    assert [(bye.player, bye.kind.value) for bye in pairing.other_byes] == [
        ("A", "half-point"),
        ("B", "zero-point"),
    ]
    assert (pairing.round, len(pairing.boards)) == (2, 2)


def test_the_very_same_record_counts_once():
    tournament = read(rounds(*TWO_ROUNDS) + rounds(*TWO_ROUNDS).replace("\n", "\r\n"))
    assert story(tournament) == TWO_ROUNDS
    assert warnings(tournament) == [
        "the very same record stands twice, and counts once (4 cases: lines 33, 41, 49 and 57)"
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (games("A>B A>B", 1) + "%GamesPerPair 2", ["A>B A>B"]),
        (games("A>B B>A A>B", 1) + "%GamesPerPair 2", ["A>B B>A"]),
        (games("A*B A>B", 1) + games("A*B", 2) + games("A>B", 1), ["A>B", "A>B"]),
        (
            game("A", "B", round=1, moves="1. e4") + game("A", "B", round=1, moves="1. d4"),
            ["A>B A>B"],
        ),
    ],
    ids=[
        "the meeting has room",
        "the meeting is full",
        "it answers a later pairing",
        "its moves differ",
    ],
)
def test_when_a_repeated_record_is_another_game(text, expected):
    assert story(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (rounds("A>B C>D E>F", "A>C"), "4 active players have no record in round 2"),
        (entrants("ABCDE") + rounds("A>B C>D"), 'only "E" has no record in round 1'),
        (rounds("A>B B>A A=B") + "%GamesPerPair 2", "more than the 2 games of %GamesPerPair"),
        (rounds("A>B") + "%bye A 1 0.5", "this bye has no effect"),
        (rounds("A>B") + "%Rounds 5\n%bye A 9", "this bye has no effect"),
        (rounds("A>B C>D", "A*C") + "%System roundrobin\n%remove C", "if unplayed, a forfeit"),
        (rounds("A>B B>A C"), "a bye is worth only one; set %GamesPerPair"),
    ],
    ids=[
        "games missing",
        "bye dropped",
        "long meeting",
        "bye beside a game",
        "bye after the end",
        "removed but paired",
        "bye in a match",
    ],
)
def test_one_warning_for_each_doubt(text, expected):
    assert [expected in warning for warning in warnings(read(text))] == [True]


@pytest.mark.parametrize(
    "text",
    [
        rounds("A>B B>A"),
        rounds("A>B C", "A>B").replace("A", "X", 1) + "%remove X\n%remove C\n%comeback C",
        rounds("A>B C>D") + entrants("XY"),
        rounds("A>B C>D", "A>C") + "%remove B\n%remove D",
    ],
    ids=["a match", "a comeback", "late entrants", "withdrawals"],
)
def test_ordinary_files_get_no_warning(text):
    assert read(text).notices == ()


def test_the_limit_on_rounds():
    assert len(read(games("A>B", 1000)).rounds) == 1000
    with pytest.raises(InputError, match=r"line 1: .*round 1001.*limit is 1000"):
        read(games("A>B", 1001))


def by_runner(text):
    """Games with moves, each under its own Round tag, such as "1:A>B 2:B*A 1:E"."""
    words = [word.split(":") for word in text.split()]
    return "".join(
        games(game, tag, moves=f"1. e4 {{{n}}}" * (len(game) > 1))
        for n, (tag, game) in enumerate(words)
    )


def ours(text, number=1):
    return "".join(games(word, number, Board=board) for board, word in enumerate(text.split(), 1))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (by_runner("1:A*B 1:C>D 1:E 1:A>C 1:B>E 1:D"), ["C>D E", "A>C B>E D"]),
        (by_runner("1:A>B 2:B*A 2:B>A 1:C>D 2:D>C"), ["A>B C>D B>A D>C"]),
        (by_runner("1:A>B 2:B>A 1:C>D 2:D>C 1:E 2:E"), ["A>B C>D B>A D>C E"]),
        (by_runner("1:A>B 2:B>A 1:C>D") + "%GamesPerPair 2", ["A>B B>A C>D"]),
        (
            by_runner("1:A>B 1:C 1:C>A 1:B 1:B>C 1:A 1:B>A 1:C"),
            ["A>B C", "C>A B", "B>C A", "B>A C"],
        ),
        (ours("A*B C*D") + by_runner("2:B>A 1:A>B 1:C>D 2:D>C"), ["B>A C>D A>B D>C"]),
        (ours("A*B C*D E") + ours("A*C B*D") + by_runner("1:A>C 1:B>D"), ["A>C B>D"]),
        (
            ours("A*B E") + by_runner("1:A>B 2:B>A") + ours("E*F") + by_runner("1:E>F 2:F>E"),
            ["A>B B>A E>F F>E"],
        ),
        (
            games("C*D D*C", 1) + by_runner("1:A>B 1:C*D 1:D>C 1:C>D") + "%GamesPerPair 2",
            ["C>D D>C A>B"],
        ),
        (by_runner("1:A>B 2:B>A 3:A>B") + ours("B>A", 2), ["A>B B>A A>B", "B>A"]),
        (games("A>B C>D", 0) + games("A=BYE", 1) + ours("B>C D", 2), ["A>B C>D", "B>C A:½ D"]),
        (by_runner("2:B>A 1:C>D 1:A>B 2:D>C") + "%GamesPerPair 2", ["B>A C>D A>B D>C"]),
    ],
    ids=[
        "an aborted game that is never replayed",
        "a match with an aborted and replayed game",
        "a bye for each game of a match",
        "a match that is half played",
        "a second bye under the same tag",
        "a match that ends out of turn below our pairings",
        "a new list with no bye",
        "a late board for the bye's holder",
        "an abort before the first move",
        "our round after a runner's third game",
        "a requested bye among games from zero",
        "two matches that end out of turn",
    ],
)
def test_pairings_aborts_byes_and_a_runners_numbers_in_combination(text, expected):
    assert story(read(text)) == expected


def test_a_bye_request_counts_rounds_and_not_a_runners_games():
    pairing = pair(by_runner("1:A>B 2:B>A 1:C>D 2:D>C") + games("A=BYE", 2))
    assert (pairing.round, [bye.player for bye in pairing.other_byes]) == (2, ["A"])


@pytest.mark.parametrize(
    ("first", "second"),
    [("A*B C*D", "A>C B=D"), ("A*B C*D E*F", "A>C B=D"), ("A*B C*D", "A>C")],
    ids=["one game postponed", "the postponed players meet each other", "one game so far"],
)
def test_our_pairing_stays_open_while_a_runner_plays_the_next_round(first, second):
    last = first.split()[-1]
    if "E" in first:
        second += " E>G F>H"
    text = ours(first) + games(last.replace("*", ">"), 1) + games(second, 1)
    begun = first.replace(last, last.replace("*", ">"))
    assert story(read(text)) == [begun, second]
    assert story(read(text + games("A=B", 1))) == [begun.replace("A*B", "A=B"), second]


def test_boards_that_a_runner_played_otherwise_are_not_postponed():
    text = ours("A*B C*D E*F") + games("E>F A>C B>D", 1)
    assert story(read(text)) == ["E>F A>C B>D"]


@pytest.mark.parametrize(
    "lines", ["%bye D 1", "%remove D", "%absent 1 D"], ids=["a bye", "removed", "absent"]
)
def test_a_board_that_both_players_left_goes_when_the_round_is_paired_again(lines):
    text = ours("A*B C*D") + f"%remove C\n{lines}\n"
    assert len(read(text).schedule[0].games) == 2
    assert story(read(text + ours("A*B") + games("A>B", 1)))[0].removesuffix(" D:0") == "A>B"


def test_a_result_typed_into_the_second_of_two_lists_replaces_the_first():
    def block(last):
        return games("A*B B*A", 1, Board=1) + games(f"C*D {last}", 1, Board=2)

    text = block("D*C") + block("D>C") + games("C>D", 1, moves="1. e4") + "%GamesPerPair 2"
    assert story(read(text)) == ["A*B B*A C>D D>C"]


REMATCHES = ["A=C D<B", "B>A C=D", "C>B A<D", "B>C D=A"]


def test_a_rematch_in_the_very_next_round_gets_a_warning_where_the_order_decides():
    (warning,) = warnings(read("".join(games(text, 1) for text in REMATCHES)))
    assert "in round 3 than most pairs, so two rounds may have been taken for one" in warning


@pytest.mark.parametrize("final", [["B>C D=A"], ["B>C D=A", "C=B A>D"], ["A>B", "B=A"]])
def test_numbers_that_have_counted_rounds_still_do_in_a_final(final):
    event = REMATCHES[:3] + final
    tournament = read(rounds(*event))
    assert story(tournament) == event
    assert "merged-rounds" not in [notice.code for notice in tournament.notices]


def timed(event, **tags):
    """With the number of each round in every one of these tags."""
    return [
        games(word, **{name: value.format(number) for name, value in tags.items()})
        for number, text in enumerate(event, 1)
        for word in text.split()
    ]


@pytest.mark.parametrize(
    "tags",
    [
        {"UTCDate": "2026.05.01", "UTCTime": "19:{}0:00"},
        {"Date": "2026.05.0{}"},
        {"Date": "2026.0{}.01", "Time": "19:00"},
    ],
)
@pytest.mark.parametrize("size", [2, 40])
def test_games_with_no_round_that_stand_newest_first_are_read_from_the_end(tags, size):
    event = [" ".join(f"W{n}>B{(n + shift) % size}" for n in range(size)) for shift in (0, 1, 2)]
    records = timed(event, **tags)
    assert story(read("".join(records))) == event
    tournament = read("".join(reversed(records)))
    assert story(tournament) == event
    assert "from the last to the first" in tournament.notices[0].message
    assert story(read("".join(reversed(records)) + games("W0>W1", 4, Board=1)))[:3] == event


def test_midnight_does_not_turn_a_file_round():
    times = ["23:40", "23:50", "00:00", "00:10"]
    text = "".join(games(own, Time=time) for own, time in zip(REMATCHES[:3], times, strict=False))
    assert story(read(text + games("A>B C>D", Time=times[3])))[:3] == REMATCHES[:3]


@pytest.mark.parametrize("event", [["A>D B>E C>F", "A>B C>D E>F"], ["A>B", "A>C", "B>C"]])
def test_a_postponed_game_does_not_turn_a_file_round(event):
    first, *others = " ".join(event).split()
    text = games(first, Date="2026.05.08") + games(" ".join(others), Date="2026.05.01")
    assert story(read(text)) == event


@pytest.mark.parametrize(
    ("lines", "rest"),
    [
        *product(["%absent 1 E F", "%attend 1 A B C D"], ["", "A>C B>D"]),
        ("%bye E 1\n%bye F 1", "A>C B>D"),
    ],
)
def test_two_who_were_away_in_round_1_play_in_round_2_whatever_the_runner_says(lines, rest):
    text = entrants("ABCDEF") + f"{lines}\n" + games(f"A>B C>D E>F {rest}", 1)
    assert story(read(text))[1:] == [f"E>F {rest}".strip()]


def test_two_who_play_in_spite_of_their_byes_do_not_score_twice():
    lines = entrants("ABCDEF") + "%bye E 1 0.5\n%bye F 1 0.5\n"
    assert story(read(lines + games("A>B C>D E>F", 1))) == ["A>B C>D E>F"]


def test_two_who_came_after_all_stay_in_their_round():
    lines = entrants("ABCDEF") + "%absent 1 E F\n"
    assert story(read(lines + games("A>B E>F C>D", 1))) == ["A>B E>F C>D"]
    assert story(read(lines + rounds("A>B C>D E>F", "A>C B>E D>F")))[0] == "A>B C>D E>F"


def test_two_engines_that_were_each_entered_are_not_advised_to_merge():
    text = "%new Heron1\n" + rounds("Heron1>B") + "%new Heron2\n" + games("Heron2>B", 2)
    assert "%rename" not in "".join(warnings(read(text)))
    assert "%rename" in "".join(warnings(read(text.replace("%new Heron2", ""))))


def test_a_known_absence_is_not_warned_of():
    assert read(entrants("ABCD") + "%attend 1 A B\n" + rounds("A>B")).notices == ()
