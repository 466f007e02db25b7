"""Random events in every system, at the command line, beside a plain record of the results."""

import contextlib
import io
import itertools
import json
import os
import re
import tempfile
from collections import Counter
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from schweizer import Event as Api
from schweizer import Result, read_tournament
from schweizer.cli import main
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.utf8 import Utf8Stream
from schweizer.standings import Ranking
from schweizer.systems import system_of
from schweizer.views.report.documents import Documents
from schweizer.views.report.pairings import points_before
from tests.helpers import game, read

SYSTEMS = ["swiss", "swiss", "roundrobin", "knockout", "dutch", "gauntlet", "keizer"]
EXTRAS = [
    *("%Points 3 1 0", "%ByePoints 0.5", "%Preset fair", "%Pattern random", "%Pattern slide"),
    *("%Acceleration baku", "%Seed 3", "%Debug 1", "%Cycles 2", "%group club P0 P1"),
    *("%TiebreakGames 1", "%table P1 7", "%Preset level"),
    *("%TiebreakStep 2", "%StopWhenDecided yes", "%InitialOrder listed"),
    *("%Apart 2", "%RematchAfter 1", "%group school P0 P1", "%adjust P1 1 -1"),
]
SETTINGS = [
    *(f"System {system}" for system in SYSTEMS[1:]),
    *("Rounds 1", "Rounds 3", "Rounds 9", "Cycles 1", "Cycles 3", "CycleOrder fide"),
    *("Points 3 1 0", "Points 2 1 0", "ByePoints 0", "AbsencePoints 0.5", "ForfeitPoints 0.5"),
    *("EarlyLeaver count", "ThirdPlace yes", "ThirdPlace no", "TiebreakGames 0", "Tiebreaks BH"),
    *("GamesPerPair 1", "GamesPerPair 2", "NumbersByLot 5", "Seed 8", "Pattern slide"),
    *("Apart 3", "RematchAfter 2", "KeizerTop 9", "KeizerShare absent 1/2 1"),
]
COMMANDS = [
    *("remove", "comeback", "new", "bye", "avoid", "pair", "attend", "table", "rename"),
    *("adjust", "excuse", "noprize"),
]
RESULTS = st.sampled_from([*list(Result)[:3] * 3, *list(Result)[3:6]])
PICK = st.integers(0, 100)
# An event may wait for results or players, be over, or have run out of FIDE's pairings.
NOT_STUCK = (
    "is over|fewer than two active players(?!: requested)|until there is a result|paired already"
    "|FIDE's rules allow no pairing"
)
REFUSED = "would leave the event stuck|does not fit the event|are for a Swiss|is for a Keizer"


def gains(tournament):
    """By name and round, from the crosstable's own lines."""
    found = Counter()
    for standing in Ranking(tournament).table:
        for line in standing.row.counted:
            found[standing.name, line.round] += line.points
    return found


def assert_same_points(before, after, exempt):
    names = {p.name for p in before.players} & {p.name for p in after.players}
    finished = [r.number for r in before.rounds[: len(after.rounds)] if not r.has_open_games]
    old, new = gains(before), gains(after)
    for key in itertools.product(names, set(finished) - {exempt}):
        assert old[key] == new[key], key


class Event(RuleBasedStateMachine):
    @initialize(
        system=st.sampled_from(SYSTEMS),
        size=st.integers(2, 9),
        games=st.sampled_from([1, 1, 2, 3]),
        extras=st.lists(st.sampled_from(EXTRAS), max_size=3),
        form=st.sampled_from([("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\r\n")]),
    )
    def start(self, system, size, games, extras, form):
        self.folder = tempfile.TemporaryDirectory()
        self.file, self.form = Path(self.folder.name) / "e.pgn", form
        self.names = [f"P{number}" for number in range(size)]
        # Every finished game, as (round, white, black, result).
        self.results = Counter()
        # The board of each pair in each round, since it was last amended.
        self.boards = {}
        self.serial = 0
        # A result is a fact, and may upset a knock-out. It must then have said so.
        self.is_upset = False
        lines = [f"%System {system}", f"%GamesPerPair {1 if system == 'dutch' else games}", *extras]
        lines += ["%Rounds 7", *(f"%new {name} {2000 - i}" for i, name in enumerate(self.names))]
        self.write("\n".join(lines))

    @property
    def system(self):
        return read_tournament(self.file).settings.system

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    @property
    def obstacles(self):
        return NOT_STUCK + ("|plays on|is undecided" if self.is_upset else "")

    def opened_by_a_runner(self):
        return self.file.open("a", encoding=self.form[0], newline=self.form[1])

    def write(self, text):
        with self.opened_by_a_runner() as stream:
            print(text, file=stream)

    def run(self, *arguments, may_fail=None):
        """Standard output, or None after an error like `may_fail` that left the file alone."""
        out, err = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
        before = self.file.read_bytes()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            code = main([arguments[0], str(self.file), *map(str, arguments[1:])])
        if code:
            assert may_fail and re.search(may_fail, err.getvalue().splitlines()[-1]), err.getvalue()
            assert self.file.read_bytes() == before
            return None
        if self.file.read_bytes() != before and "changes the points" not in err.getvalue():
            exempt = int(arguments[2]) if arguments[0] == "result" else None
            assert_same_points(read(before), read_tournament(self.file), exempt)
        self.said = err.getvalue()
        # A round comes in the file's code page.
        return out.buffer.getvalue().decode(errors="replace")

    def rounds(self):
        return list(read_tournament(self.file).posted_rounds.values())

    def posted(self):
        event = Api(self.file)
        return [g for number in event.tournament.posted_rounds for g in event.boards(number).games]

    def waiting(self):
        return [posted for posted in self.posted() if posted.result is Result.OPEN]

    def record_of(self, posted, result):
        """As a runner writes it, with its own idea of the round."""
        self.serial += 1
        self.results[posted.round, posted.white, posted.black, result] += 1
        return "\n" + game(
            posted.white, posted.black, result.value, 1, Time=self.serial, Site="Café"
        )

    @rule(undo=st.booleans())
    def pair(self, undo):
        before, tournament = self.file.read_bytes(), read_tournament(self.file)
        if (
            out := self.run("pair", "--append", "--format", "json", may_fail=self.obstacles)
        ) is None:
            return
        rows = json.loads(out)
        boards = {(row["board"], frozenset((row["white"], row["black"]))) for row in rows}
        seated = Counter(name for _, pair in boards for name in pair - {"BYE"})
        assert set(seated.values()) == {1}
        if self.system == "gauntlet":
            pairs = {g.pair for round_ in self.rounds() for g in round_.games}
            assert len(boards) == 1 and frozenset.intersection(*pairs)
        if self.system in ("swiss", "dutch", "keizer"):
            present = {player.name for player in tournament.players if player.active}
            present -= tournament.absent(rows[0]["round"])
            assert set(seated) >= present
        self.boards |= {(rows[0]["round"], pair): n for n, pair in boards if "BYE" not in pair}
        if undo and {row["result"] for row in rows if row["black"] != "BYE"} == {"*"}:
            is_migrated = self.form[0] == "utf-16" or "now UTF-8" in self.said
            self.run("undo")
            if is_migrated:
                before = b"".join(Utf8Stream(io.BytesIO(before)))
            assert self.file.read_bytes() == before

    @precondition(lambda self: self.waiting())
    @rule(
        results=st.lists(RESULTS, min_size=1, max_size=15),
        by_runner=st.booleans(),
        go_on=st.booleans(),
    )
    def enter_results(self, results, by_runner, go_on):
        for posted, result in zip(self.waiting(), results * (20 if go_on else 1), strict=False):
            if by_runner:
                self.write(self.record_of(posted, result))
            else:
                self.run("result", "--round", posted.round, f"{posted.label}={result.value}")
                self.results[posted.round, posted.white, posted.black, result] += 1
        if go_on:
            self.pair(undo=False)

    @precondition(lambda self: self.waiting())
    @rule(result=RESULTS, edit=st.sampled_from(["add Debug 0", "undo --force", "pair --append"]))
    def edit_while_a_runner_holds_the_file(self, result, edit):
        posted = self.waiting()[0]
        with (
            self.opened_by_a_runner() as runner,
            patch("schweizer.storage.writers.PATIENCE", 0),
            patch("schweizer.storage.disk.PATIENCE", 0),
        ):
            assert self.run(*edit.split(), may_fail=f"file open|{self.obstacles}|{REFUSED}") is None
            print(self.record_of(posted, result), file=runner)

    @precondition(lambda self: self.results)
    @rule(pick=PICK, result=RESULTS)
    def correct_a_result(self, pick, result):
        finished = [posted for posted in self.posted() if posted.result is not Result.OPEN]
        posted = finished[pick % len(finished)]
        self.run("result", "--round", posted.round, f"{posted.label}={result.value}")
        self.is_upset |= bool(re.search("plays? on|is undecided", self.said))
        self.results -= Counter([(posted.round, posted.white, posted.black, posted.result)])
        self.results[posted.round, posted.white, posted.black, result] += 1

    @precondition(lambda self: self.rounds())
    @rule()
    def take_back(self):
        number = self.rounds()[-1].number
        self.run("undo", "--force", may_fail=REFUSED)
        if not any(round_.number == number for round_ in self.rounds()):
            self.results = Counter({key: n for key, n in self.results.items() if key[0] != number})

    @precondition(lambda self: self.rounds())
    @rule(
        how=st.sampled_from(["", "--absent", "--reverse", "--swap", "--move"]), one=PICK, other=PICK
    )
    def amend(self, how, one, other):
        name, second = (self.names[pick % len(self.names)] for pick in (one, other))
        values = {"": [], "--swap": [name, second], "--move": [f"{name}={other % 6 + 1}"]}
        words = [*filter(None, [how]), *values.get(how, [name])]
        was = Api(self.file).boards()
        refusals = (
            "stays as it is|not the director's|fixes who|has no game|no game left|both names"
            f"|neither|requested bye|is removed|take it back first|cannot be paired|{REFUSED}"
        )
        if self.run("amend", *words, may_fail=refusals) is None:
            return
        if how == "--reverse":
            for g in (g for g in was.games_of(name) if g.result is not Result.OPEN):
                self.results -= Counter([(g.round, g.white, g.black, g.result)])
                self.results[g.round, g.black, g.white, g.result.mirrored] += 1
        if how in ("", "--absent"):
            tournament = read_tournament(self.file)
            assert tournament.attending(was.number) <= tournament.posted_rounds[was.number].present
        if how in ("--move", "--swap"):
            self.boards = {key: n for key, n in self.boards.items() if key[0] != was.number}

    @rule(
        command=st.sampled_from(COMMANDS),
        pick=PICK,
        is_retracted=st.sampled_from([False, False, True]),
    )
    def direct(self, command, pick, is_retracted):
        index, soon = pick % len(self.names), max(len(self.rounds()) + pick % 2, 1)
        name, other = self.names[index], self.names[index - 1]
        values = {
            "new": [f"L{len(self.names)}", 1000 + 20 * pick],
            "bye": [name, soon, pick % 3 / 2],
            "avoid": [name, other],
            "pair": [name, other, soon],
            "attend": [soon, *self.names[:index], *self.names[index + 1 :]],
            "adjust": [name, soon, pick % 5 / 2 - 1, "by hand"],
            "excuse": [soon, name, "club"],
            "table": [name, pick % 5 + 1],
            "rename": [name, f"{name}é"],
        }.get(command, [name])
        if self.run("add", command, *values, may_fail=REFUSED) is None:
            return
        if is_retracted and self.run("retract", command, *values, may_fail=REFUSED) is not None:
            return
        if command == "new":
            self.names.append(values[0])
        elif command == "rename":
            self.names[index] = new = values[1]
            keys = self.results.elements()
            self.results = Counter(tuple(new if p == name else p for p in key) for key in keys)

    @rule(setting=st.sampled_from(SETTINGS), is_retracted=st.sampled_from([False, False, True]))
    def change_a_setting(self, setting, is_retracted):
        refusals = f"{REFUSED}|would not count|would move other games"
        if self.run("add", *setting.split(), may_fail=refusals) is not None and is_retracted:
            self.run("retract", *setting.split(), may_fail=f"{refusals}|would not open")

    @rule(command=st.sampled_from(["explain", "check", "rate", "report", "convert", "players"]))
    def look(self, command):
        errors = {
            "explain": f"no costs|{NOT_STUCK}",
            "check": "differs from",
            "rate": "no played game",
            "convert": "TRF holds one",
        }
        self.run(command, *["-"] * (command in ("report", "convert")), may_fail=errors.get(command))

    @invariant()
    def no_result_is_lost_moved_or_made_up(self):
        games = [(r.number, g.white, g.black, g.result) for r in self.rounds() for g in r.games]
        assert Counter(key for key in games if key[3] is not Result.OPEN) == self.results

    @invariant()
    def no_accepted_edit_leaves_the_event_stuck(self):
        rows = json.loads(self.run("standings", "--format", "json"))
        assert sorted(row["name"] for row in rows) == sorted(self.names)
        if not self.waiting():
            is_paired = self.run("pair", "-", may_fail=self.obstacles) is not None
            state = self.run("status", may_fail=self.obstacles)
            assert (state == f"ready{os.linesep}") == is_paired

    @invariant()
    def the_standings_the_pages_and_the_trf_agree_on_every_score(self):
        tournament = read_tournament(self.file)
        scores = {s.name: s.points for s in Api(self.file).standings().players}
        pages = Documents(tournament)
        assert {name: place.standing.points for name, place in pages.places.items()} == scores
        number, lines = pages.state.number, gains(tournament)
        assert points_before(tournament, number).scores == pages.pairings.points
        is_plain = all(own.paired_from < number for own in tournament.rules.adjustments)
        if number == tournament.next_round and pages.pairings.points and is_plain:
            assert pages.pairings.points == {n: round(1000 * own) for n, own in scores.items()}
        for standing in Api(self.file).standings().players:
            earned = sum(p for (name, _), p in lines.items() if name == standing.name)
            by_games = 0 if self.system == "keizer" else Fraction(earned, 1000)
            assert by_games + sum(term.points for term in standing.terms) == standing.points
        if (trf := self.run("convert", "-", may_fail="TRF holds one")) is None:
            return
        copy = Api(trf.encode())
        assert {s.name: s.points for s in copy.standings().players} == scores
        assert not any("not the sum" in notice.message for notice in copy.tournament.notices)
        # A TRF's column has a half-point bye as a draw, and the byes of the rounds to come.
        win, draw, _ = tournament.settings.points
        if self.system == "keizer" or any(
            "annulled" in gap for gap in Api(self.file).rating_gaps()
        ):
            return
        if win == 2 * draw and (tournament.schedule or not tournament.settings.absence_points):
            excused = {bye.player for round_ in tournament.schedule for bye in round_.byes}
            if tournament.settings.absence_points:
                excused |= {name for r in tournament.schedule for name in scores.keys() - r.present}
            excused = excused if tournament.schedule else tournament.excused(tournament.next_round)
            rows = [line for line in trf.splitlines() if line.startswith("001")]
            column = {line[14:47].strip(): Fraction(line[80:84]) for line in rows}
            assert all(column[name] == scores[name] for name in scores.keys() - excused)

    @invariant()
    def every_view_agrees_on_board_numbers(self):
        def numbers(rounds):
            return {(r.number, g.pair): g.board for r in rounds for g in r.games}

        tournament = read_tournament(self.file)
        ours, copy = numbers(self.rounds()), read(tournament_pgn(tournament))
        assert (copy.rounds, numbers(copy.posted_rounds.values())) == (tournament.rounds, ours)
        self.boards = {key: self.boards.get(key, board) for key, board in ours.items()}
        assert self.boards == ours
        if not ours:
            return
        views = [["boards"]]
        if self.system == "swiss":
            views.append(["explain", "--round", system_of(tournament).current_round.number])
        for view in views:
            for row in json.loads(self.run(*view, "--format", "json")):
                key = (
                    system_of(tournament).current_round.number,
                    frozenset((row["white"], row["black"])),
                )
                assert row["black"] == "BYE" or row["board"] == ours[key]


TestEvent = Event.TestCase
TestEvent.settings = settings(
    max_examples=int(os.environ.get("EVENTS", "20")), stateful_step_count=25
)
