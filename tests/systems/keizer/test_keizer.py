import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from schweizer import Event, InputError, PairingError
from schweizer.views.report.documents import Documents
from tests.helpers import boards, entrants, games, pair, played, read, rounds, warnings

KEIZER = '%System "keizer"\n'
SIX = KEIZER + "%KeizerTop 12\n" + entrants("ABCDEF")
WORKED = SIX + "%absent 1 F\n%excuse 2 C club\n" + rounds("B<A D=C E", "A=D E<B F")


def event(text):
    return Event(text.encode())


def table(text, number=None):
    return [(p.name, p.points, p.figures["value"]) for p in event(text).standings(number).players]


def scores(text):
    return {name: points for name, points, _ in table(text)}


class TestScores:
    def test_the_worked_example_with_a_bye_an_absence_and_team_duty(self):
        first = [23, Fraction(29, 2), 14, Fraction(40, 3), 11, Fraction(28, 3)]
        second = [25, Fraction(70, 3), Fraction(43, 2), 17, 15, 14]
        assert table(WORKED, 1) == list(zip("ACDEBF", first, range(12, 6, -1), strict=True))
        assert table(WORKED) == list(zip("ACDBEF", second, range(12, 6, -1), strict=True))
        assert boards(pair(SIX + "%absent 1 F\n")) == "B-A D-C E"
        assert boards(pair(WORKED)) == "C-A B-D F-E"
        assert event(WORKED).check() == []
        assert read(WORKED).notices == ()

    def test_the_example_that_is_attributed_to_keizer(self):
        start = KEIZER + "%KeizerTop 50\n" + entrants(map(str, range(1, 11)))
        first, second = "1>2 3=4 5<6 7=8 9<10", "6>1 10>3 4=7 8<2 5=9"
        for text, wanted in (
            (rounds(first), [99, 49, 71.5, 71, 46, 91, 65.5, 65, 42, 83]),
            (rounds(first, second), [93, 87, 70, 92, 62.5, 141, 90, 66.5, 62, 136]),
        ):
            assert [scores(start + text)[str(number)] for number in range(1, 11)] == wanted

    def test_points_by_hand_for_a_newcomer_change_no_earlier_table(self):
        season = SIX + "%absent 1 F\n" + rounds("B<A D=C E") + "%adjust F 1 -8\n%new G 1\n"
        season += games("A=C D=E B=F G", 2)
        with_penalty = season + "%adjust G 2 -1\n"
        assert table(with_penalty, 1) == table(season, 1)
        assert scores(with_penalty) == scores(season) | {"G": scores(season)["G"] - 1}

    def test_deleting_a_player_leaves_the_excuses_of_others_where_they_stand(self):
        season = event(WORKED + "%new G\n%absent 2 G\n")
        season.retract("new", "G")
        assert season.tournament.rules.known_in(2).excuses == {(2, "C"): "club"}

    def test_a_new_reason_and_a_lost_limit_are_pointed_out(self):
        season = event(SIX)
        assert "is a new reason" in season.add("KeizerShare", "absnet", "1/2").notices[0].message
        assert "limit of 5 times" in season.add("KeizerShare", "absent", "1/2").notices[0].message
        with pytest.raises(InputError, match='no reason "bye"'):
            season.add("excuse", 1, "A", "bye")

    def test_the_top_is_one_and_a_half_times_the_field_rounded_up(self):
        assert table(KEIZER + entrants("ABC")) == [("A", 5, 5), ("B", 4, 4), ("C", 3, 3)]

    def test_equal_scores_keep_their_order_and_share_no_rank(self):
        text = KEIZER + "%KeizerTop 4\n" + entrants("ABCD") + rounds("A<D B>C")
        assert table(text) == [("B", 5, 4), ("D", 5, 3), ("A", 4, 2), ("C", 2, 1)]
        assert [player.rank for player in event(text).standings().players] == [1, 2, 3, 4]

    def test_an_absence_pays_five_times_and_team_duty_always(self):
        nights = "".join(games("A=B", number, Board=1) for number in range(1, 8))
        duty = "".join(f"%excuse {number} D Club\n" for number in range(1, 8))
        players = event(KEIZER + entrants("ABCD") + duty + nights).standings().players
        shares = {own.name: [term.share for term in own.terms[1:]] for own in players}
        assert shares["C"] == [Fraction(1, 3)] * 5 + [0, 0]
        assert shares["D"] == [Fraction(2, 3)] * 7

    @pytest.mark.parametrize("share", ["2/5", "0.4", "0,4", "40%", "⅖"])
    def test_a_share_is_exact_however_it_is_written(self, share):
        assert scores(f'%KeizerShare absent "{share}"\n' + WORKED)["F"] == 7 + Fraction(
            14, 5
        ) + Fraction(14, 3)

    def test_a_forfeit_gives_the_opponents_value_or_a_share_of_ones_own(self):
        text = SIX + rounds("A+F B=C D=E")
        assert (scores(text)["A"], scores(text)["F"]) == (12 + 7, 7)
        assert scores("%KeizerShare forfeit 1/2\n" + text)["A"] == 12 + 6

    def test_the_points_of_a_game_are_shares_of_a_win(self):
        assert scores("%Points 6 3 1\n" + SIX + rounds("A>B C=D E>F"))["B"] == 11 + 2

    def test_a_postponed_game_counts_for_nothing_also_in_the_pairing(self):
        text = SIX + rounds("B*A D=C F=E")
        assert [name for name, _, _ in table(text)] == list("CDAEBF")
        assert boards(pair(text)) == "A-C E-D F-B"
        assert "counts as nothing" in warnings(read(text))[0]

    def test_a_late_entrant_joins_at_the_bottom_and_changes_no_earlier_table(self):
        before = KEIZER + entrants("ABCD") + rounds("A>B C=D", "A<C B=D")
        text = before + '%new "Z" "2800"\n'
        assert table(text, 1)[:4] == table(before, 1)
        assert list(scores(text).items())[:4] == list(scores(before).items())
        assert [(name, value) for name, _, value in table(text)[::4]] == [("C", 8), ("Z", 4)]
        late = event(text + "%absent 3 Z\n" + games("A>D B=C", 3)).standings().players[-1]
        assert [(term.round, term.reason) for term in late.terms[1:]] == [(3, "absent")]

    def test_whoever_withdraws_stays_ranked(self):
        assert table(WORKED + "%remove A\n") == table(WORKED)

    def test_the_starting_order_is_that_of_the_first_night_or_of_the_list(self):
        assert table(WORKED + "%new F 2900\n") == table(WORKED)
        listed = KEIZER + "%InitialOrder listed\n%new A 1000\n%new B 2000\n"
        assert list(scores(listed)) == ["A", "B"]

    def test_a_card_has_every_term_with_the_value_that_it_used(self):
        lines = Documents(read(WORKED + '%adjust C 2 -2 "late"\n')).cards.lines("C")
        assert [(line.round, line.outcome, line.working, line.points) for line in lines] == [
            (None, "own value", "1 × 11", "11"),
            (1, "drew", "½ × 10", "5"),
            (2, "away: club", "⅔ × 11", "7⅓"),
            (2, "late", "", "-2"),
        ]

    def test_the_json_has_the_score_and_both_values(self, cli):
        row = json.loads(cli("standings", "-", "--format", "json", stdin=WORKED).out)[3]
        wanted = {"name": "B", "points": 17, "value": 9, "value_used": 8, "percent": 50}
        assert wanted.items() <= row.items()

    def test_a_trf_has_game_points_and_no_record_299(self):
        trf = event(WORKED + "%adjust A 1 30\n").to_trf()
        assert [line[80:84] for line in trf.splitlines() if line[:3] == "001"][:2] == [
            " 1.5",
            " 1.0",
        ]
        assert "\n299" not in trf


class TestPairing:
    def test_so_many_rounds_lie_between_two_meetings(self):
        tournament, rng = read("%RematchAfter 2\n" + KEIZER + entrants("ABCD")), random.Random(1)
        for _ in range(7):
            tournament = played(tournament, rng)
        met = [r.number for r in tournament.rounds if frozenset("AB") in r.by_sides]
        assert met == [1, 4, 7]

    def test_with_no_legal_round_the_oldest_meetings_are_repeated_with_a_warning(self):
        pairing = pair(KEIZER + entrants("ABCD") + rounds("A>C B>D", "A>B C>D", "D<A C<B"))
        assert boards(pairing) == "C-A D-B"
        assert '"C" - "A", who met in round 1' in warnings(pairing)[0]

    def test_a_forfeit_is_no_meeting(self):
        assert boards(pair(KEIZER + entrants("ABCD") + rounds("A+B C+D"))) == "C-A D-B"
        assert warnings(pair(KEIZER + entrants("AB") + rounds("A+B"))) == []

    def test_a_field_that_would_defeat_backtracking(self):
        """The last can meet only the first, which plain backtracking finds after 97!! rounds."""
        names = [f"P{number}" for number in range(100)]
        rules = "".join(f"%avoid P99 {name}\n" for name in names[1:-1])
        assert boards(pair(KEIZER + entrants(names) + rules)).split()[:2] == ["P99-P0", "P2-P1"]

    def test_the_directors_rules_hold(self):
        assert boards(pair(SIX + "%pair A F 1\n%avoid B C\n")) == "A-F D-B E-C"
        assert boards(pair(SIX + "%absent 1 F\n%pair A BYE 1\n")) == "C-B E-D A"
        with pytest.raises(PairingError, match="too few opponents are left"):
            pair(SIX + "%avoid A B C D\n")

    def test_an_excuse_takes_its_player_out_of_the_round(self):
        assert boards(pair(SIX + "%excuse 1 A club\n")) == "C-B E-D F"

    def test_points_by_hand_count_for_the_pairing_of_their_round(self):
        assert boards(pair(WORKED + "%adjust F 3 50\n")) == "A-F C-B D-E"
        assert boards(pair(WORKED + "%adjust F 4 50\n")) == boards(pair(WORKED))

    def test_an_excuse_that_came_late_does_not_make_a_later_round_wrong(self):
        text = SIX + rounds("B<A D=C") + "%absent 1 E F\n"
        own = event(text)
        own.pair()
        change = own.add("excuse", 1, "F", "club")
        assert '"F" from 9.333 to 11.667' in change.notices[0].message
        assert own.check() == []
        assert event("%excuse 1 F club\n" + own.to_bytes().decode()).check() != []


class TestAmend:
    def test_those_without_a_board_meet_and_the_rest_stay(self):
        own = event(SIX)
        own.pair()
        change = own.amend(absent=["B", "C"])
        assert [(g.board, g.white, g.black) for g in change.after] == [(1, "D", "A")]
        assert own.check() == []

    def test_a_latecomer_takes_the_place_of_the_bye(self):
        own = event(SIX + "%absent 1 A\n")
        own.pair()
        own.retract("absent")
        assert [(g.white, g.black) for g in own.amend().after] == [("F", "A")]

    def test_one_more_board_changes_rather_than_a_rematch(self):
        own = event(WORKED)
        own.pair()
        change = own.amend(absent=["C", "B"])
        assert [g.white + g.black for g in change.after] == ["AE", "FD"]
        assert change.notices == ()


class TestExplain:
    def test_a_player_is_told_who_was_passed_over_and_why(self):
        text = event(SIX + rounds("B=A D=C F=E")).explain("A").text
        assert "A (rank 1) meets C (rank 3)" in text
        assert "Why not A against B?\n  They met in round 1, and 8 rounds must lie" in text

    @pytest.mark.parametrize(
        ("extra", "names", "reason"),
        [
            ("", "AE", "B (rank 2) is nearer to A"),
            ("", "BC", "A (rank 1) chooses earlier, and takes B"),
            ("%avoid A B", "AB", "The director keeps them apart"),
            ("%pair B F 1", "AB", "The director has fixed the board of B"),
            ("%avoid C D E", "AB", "The others would then need"),
            ("%absent 1 F", "AE", "E has the bye"),
            ("%absent 1 F", ("A", "BYE"), "E (rank 5) is lower in the ranking"),
            ("", ("A", "BYE"), "6 players leave no bye"),
        ],
    )
    def test_why_two_do_not_meet(self, extra, names, reason):
        assert reason in event(f"{SIX}{extra}\n").explain(*names).text

    def test_a_round_from_elsewhere_is_held_against_the_rules(self):
        own = event(SIX + rounds("A>F B>E C>D"))
        assert "By the rules, A would meet B." in own.explain(round=1).text
        assert "By the rules, D would have White." in own.explain("C", round=1).text
        assert [finding.kind for finding in own.check()] == ["difference"]

    @pytest.mark.parametrize("names", [(), ("A",), ("A", "F")])
    @pytest.mark.parametrize("form", ["json", "csv"])
    def test_programs_get_data(self, cli, names, form):
        run = cli("explain", "-", *names, "--format", form, stdin=WORKED)
        assert run.code == 0 and ("F" if names[1:] else "C") in run.out


class TestRulesThatCannotHold:
    @pytest.mark.parametrize(
        ("line", "cause"),
        [
            ("KeizerTop 5", "%KeizerTop is 5, but each of the 6 players"),
            ("KeizerShare club 3", "from 0 to 2"),
            ("KeizerShare club 1/0", "from 0 to 2"),
            ("KeizerShare club 1½", "from 0 to 2"),
            ("RematchAfter -1", "from 0 to 1000"),
            ("excuse 3 A holiday", 'there is no reason "holiday", only club, absent'),
            ("excuse 3 Nobody club", "nowhere else"),
            ("Seed 0", "anew each time"),
        ],
    )
    def test_are_refused_and_change_nothing(self, cli, line, cause):
        Path("e.pgn").write_text(WORKED)
        run = cli("add", "e.pgn", *line.split())
        assert (run.code, cause in run.err, Path("e.pgn").read_text()) == (1, True, WORKED)

    def test_nor_may_the_field_outgrow_the_top(self):
        with pytest.raises(InputError, match="7 players"):
            event(WORKED + "%KeizerTop 6\n").enter("G")

    @pytest.mark.parametrize("command", [("standings", "-"), ("-", "-"), ("status", "-")])
    def test_in_a_file_the_error_names_the_line(self, cli, command):
        run = cli(*command, stdin=WORKED.replace("Top 12", "Top 5"))
        assert (run.code, run.out, run.err[:10]) == (1, "", "<stdin>:2:")

    def test_such_a_file_can_be_mended(self):
        own = event(WORKED.replace("Top 12", "Top 5"))
        own.add("KeizerTop", 12)
        assert own.standings().players[0].points == 25

    def test_a_new_share_says_whose_points_it_moves(self):
        assert '"E" from 15 to 13.5' in warnings(event(WORKED).add("KeizerShare", "bye", 0.5))[0]

    def test_an_excuse_elsewhere_or_beside_a_game_is_not_passed_over_in_silence(self):
        assert "is for a Keizer season" in warnings(read(entrants("AB") + "%excuse 1 A club"))[0]
        assert "has no effect" in warnings(read(WORKED + "%excuse 1 A club"))[0]


def test_simulate_shows_that_opponents_are_closer_than_in_a_swiss(cli):
    Path("swiss.pgn").write_text("%System swiss\n")
    Path("keizer.pgn").write_text(KEIZER)
    options = [
        "--players",
        20,
        "--rounds",
        14,
        "--events",
        3,
        "--absences",
        0.25,
        "--format",
        "json",
    ]
    swiss, keizer = json.loads(cli("simulate", "swiss.pgn", "keizer.pgn", *options).out)
    assert keizer["events"] == 3 and keizer["mean_rank_gap"] < swiss["mean_rank_gap"]


def test_a_generated_season_passes_the_checker(cli):
    options = ["--absences", 0.2, "--late", 0.2, "--forfeits", 0.1, "--byes", 0.05, "--seed", 1]
    for name in ("e.pgn", "e.trf"):
        cli("generate", name, "--system", "keizer", "--players", 15, "--rounds", 12, *options)
        assert cli("check", name).code == 0
