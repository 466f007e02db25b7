"""Random events in every system, at the command line, beside a plain record of the results."""

import contextlib
import io
import json
import os
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from schweizer import Result, read_tournament
from schweizer.cli import main
from schweizer.formats.pgn.writer import tournament_pgn
from tests.helpers import game, read

SYSTEMS = ["swiss", "swiss", "roundrobin", "knockout", "dutch"]
EXTRAS = [
    *("%Points 3 1 0", "%ByePoints 0.5", "%Preset fair", "%Pattern random", "%Pattern slide"),
    *(
        "%Acceleration baku",
        "%Seed 3",
        "%Debug 1",
        "%Cycles 2",
        "%group club P0 P1",
        "%TiebreakGames 1",
    ),
]
RESULTS = st.sampled_from([*list(Result)[:3] * 3, *list(Result)[3:6]])
PICK = st.integers(0, 100)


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
        self.is_swiss, self.serial = system in ("swiss", "dutch"), 0
        lines = [f"%System {system}", f"%GamesPerPair {1 if system == 'dutch' else games}", *extras]
        self.write(
            "\n".join(
                [
                    *lines,
                    "%Rounds 7",
                    *(f"%new {name} {2000 - i}" for i, name in enumerate(self.names)),
                ]
            )
        )

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def write(self, text):
        with self.file.open("a", encoding=self.form[0], newline=self.form[1]) as stream:
            print(text, file=stream)

    def run(self, *arguments, may_fail=False):
        """Standard output, or None after a clear error that has left the file alone."""
        out, err, before = (
            io.TextIOWrapper(io.BytesIO(), "utf-8"),
            io.StringIO(),
            self.file.read_bytes(),
        )
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            code = main([arguments[0], str(self.file), *map(str, arguments[1:])])
        assert "internal error" not in err.getvalue()
        if code:
            assert may_fail, err.getvalue()
            assert self.file.read_bytes() == before
            return None
        return out.buffer.getvalue().decode()

    def rounds(self):
        tournament = read_tournament(self.file)
        return tournament.rounds + tournament.schedule

    def waiting(self):
        return [(r.number, g) for r in self.rounds() for g in r.games if g.result is Result.OPEN]

    @rule(undo=st.booleans())
    def pair(self, undo):
        before, tournament = self.file.read_bytes(), read_tournament(self.file)
        if (out := self.run("pair", "--append", "--format", "json", may_fail=True)) is None:
            return
        boards = {
            (row["board"], frozenset((row["white"], row["black"]))) for row in json.loads(out)
        }
        seated = Counter(name for _, pair in boards for name in pair - {"BYE"})
        active = {player.name for player in tournament.players if player.active}
        assert set(seated.values()) == {1}
        assert set(seated) == active if self.is_swiss else set(seated) <= active
        if undo:
            self.run("undo")
            assert self.file.read_bytes() == before

    @precondition(lambda self: self.waiting())
    @rule(
        results=st.lists(RESULTS, min_size=1, max_size=15),
        by_runner=st.booleans(),
        go_on=st.booleans(),
    )
    def enter_results(self, results, by_runner, go_on):
        for (number, open_game), result in zip(
            self.waiting(), results * (20 if go_on else 1), strict=False
        ):
            if by_runner:
                self.serial += 1
                self.write(
                    "\n"
                    + game(
                        open_game.white,
                        open_game.black,
                        result.value,
                        1,
                        Time=self.serial,
                        Site="Café",
                    )
                )
            else:
                self.run("result", "--round", number, f"{open_game.white}={result.value}")
            self.results[number, open_game.white, open_game.black, result] += 1
        if go_on:
            self.pair(undo=False)

    @precondition(lambda self: self.results and self.system != "knockout")
    @rule(pick=PICK, result=RESULTS)
    def correct_a_result(self, pick, result):
        old = number, white, black, _ = list(self.results)[pick % len(self.results)]
        # A board of several games must be given by number.
        if (
            self.run("result", "--round", number, f"{black}={result.value}", may_fail=True)
            is not None
        ):
            if all(
                number != other or white not in (g.white, g.black) for other, g in self.was_waiting
            ):
                self.results -= Counter([old])
                self.results[number, white, black, result] += 1
            else:
                first = next(
                    g
                    for other, g in self.was_waiting
                    if other == number and white in (g.white, g.black)
                )
                self.results[number, first.white, first.black, result] += 1

    @precondition(lambda self: self.rounds())
    @rule()
    def take_back(self):
        number, was_knockout = self.rounds()[-1].number, self.system == "knockout"
        self.run("undo", "--force")
        if not (was_knockout and any(round_.number == number for round_ in self.rounds())):
            self.results = Counter({key: n for key, n in self.results.items() if key[0] != number})

    @rule(
        command=st.sampled_from(["remove", "comeback", "new", "bye", "avoid", "rename"]), pick=PICK
    )
    def direct(self, command, pick):
        index, following = pick % len(self.names), len(self.rounds()) + 1
        name, other = self.names[index], self.names[index - 1]
        if command == "new":
            self.names.append(f"L{len(self.names)}")
            self.write(f"%new {self.names[-1]} {1000 + 20 * pick}")
        elif command == "rename":
            new = self.names[index] = f"{name}é"
            self.write(f"%rename {name} {new}")
            renamed = [
                tuple(new if part == name else part for part in key)
                for key in self.results.elements()
            ]
            self.results = Counter(renamed)
        elif command in ("remove", "comeback"):
            self.write(f"%{command} {name}")
        elif self.is_swiss:
            self.write(
                f"%bye {name} {following} {pick % 3 / 2}"
                if command == "bye"
                else f"%avoid {name} {other}"
            )

    @rule(command=st.sampled_from(["explain", "check", "rate", "report", "convert"]))
    def look(self, command):
        self.run(command, *["-"] * (command in ("report", "convert")), may_fail=command != "report")

    @invariant()
    def no_result_is_lost_moved_or_made_up(self):
        games = [(r.number, g.white, g.black, g.result) for r in self.rounds() for g in r.games]
        assert Counter(key for key in games if key[3] is not Result.OPEN) == self.results
        self.was_waiting = self.waiting()

    @invariant()
    def the_standings_list_everyone_and_the_event_can_be_written_anew(self):
        rows = json.loads(self.run("standings", "--format", "json"))
        assert sorted(row["name"] for row in rows) == sorted(self.names)
        tournament = read_tournament(self.file)
        assert read(tournament_pgn(tournament)).rounds == tournament.rounds


TestEvent = Event.TestCase
TestEvent.settings = settings(
    max_examples=int(os.environ.get("EVENTS", "25")), stateful_step_count=25
)
