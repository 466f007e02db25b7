"""Random events in every system, at the command line, beside a plain record of the results."""

import contextlib
import io
import json
import os
import re
import tempfile
from collections import Counter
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
from tests.helpers import game, read

SYSTEMS = ["swiss", "swiss", "roundrobin", "knockout", "dutch", "gauntlet"]
EXTRAS = [
    *("%Points 3 1 0", "%ByePoints 0.5", "%Preset fair", "%Pattern random", "%Pattern slide"),
    *("%Acceleration baku", "%Seed 3", "%Debug 1", "%Cycles 2", "%group club P0 P1"),
    *("%TiebreakGames 1", "%table P1 7", "%Preset level"),
]
RESULTS = st.sampled_from([*list(Result)[:3] * 3, *list(Result)[3:6]])
PICK = st.integers(0, 100)
# An event may wait for results or players, be over, or have run out of FIDE's pairings.
NOT_STUCK = (
    "is over|fewer than two active players(?!: requested)|until there is a result|paired already"
    "|FIDE's rules allow no pairing"
)
REFUSED = "would leave the event stuck|are for a Swiss"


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
        self.file, self.form, self.system = Path(self.folder.name) / "e.pgn", form, system
        self.names = [f"P{number}" for number in range(size)]
        # Every finished game, as (round, white, black, result).
        self.results = Counter()
        # The board of each pair in each round, since it was last amended.
        self.boards = {}
        self.is_swiss, self.serial = system in ("swiss", "dutch"), 0
        lines = [f"%System {system}", f"%GamesPerPair {1 if system == 'dutch' else games}", *extras]
        lines += ["%Rounds 7", *(f"%new {name} {2000 - i}" for i, name in enumerate(self.names))]
        self.write("\n".join(lines))

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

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
        return out.buffer.getvalue().decode()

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
        if (out := self.run("pair", "--append", "--format", "json", may_fail=NOT_STUCK)) is None:
            return
        rows = json.loads(out)
        boards = {(row["board"], frozenset((row["white"], row["black"]))) for row in rows}
        seated = Counter(name for _, pair in boards for name in pair - {"BYE"})
        assert set(seated.values()) == {1}
        if self.system == "gauntlet":
            pairs = {g.pair for round_ in self.rounds() for g in round_.games}
            assert len(boards) == 1 and frozenset.intersection(*pairs)
        if self.is_swiss:
            present = {player.name for player in tournament.players if player.active}
            present -= tournament.absent(rows[0]["round"])
            assert set(seated) >= present
        self.boards |= {(rows[0]["round"], pair): n for n, pair in boards if "BYE" not in pair}
        if undo and {row["result"] for row in rows if row["black"] != "BYE"} == {"*"}:
            self.run("undo")
            if self.form[0] == "utf-16":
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
            assert self.run(*edit.split(), may_fail=f"file open|{NOT_STUCK}|{REFUSED}") is None
            print(self.record_of(posted, result), file=runner)

    @precondition(lambda self: self.results and self.system != "knockout")
    @rule(pick=PICK, result=RESULTS)
    def correct_a_result(self, pick, result):
        finished = [posted for posted in self.posted() if posted.result is not Result.OPEN]
        posted = finished[pick % len(finished)]
        self.run("result", "--round", posted.round, f"{posted.label}={result.value}")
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
        command=st.sampled_from(
            ["remove", "comeback", "new", "bye", "avoid", "pair", "attend", "table", "rename"]
        ),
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
            self.run("pair", "-", may_fail=NOT_STUCK)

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
            views.append(["explain", "--round", tournament.current_round.number])
        for view in views:
            for row in json.loads(self.run(*view, "--format", "json")):
                key = tournament.current_round.number, frozenset((row["white"], row["black"]))
                assert row["black"] == "BYE" or row["board"] == ours[key]


TestEvent = Event.TestCase
TestEvent.settings = settings(
    max_examples=int(os.environ.get("EVENTS", "20")), stateful_step_count=25
)
