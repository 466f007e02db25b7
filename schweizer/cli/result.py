"""`schweizer result`."""

import re
import sys
from pathlib import Path

import click

from schweizer.cli.options import reporting
from schweizer.cli.terminal import Reporter, complain, say
from schweizer.errors import InputError, blaming, counted
from schweizer.event.edits import enter_results
from schweizer.event.splices import Editor, editing
from schweizer.formats.results import RESULT_HELP, parse_result
from schweizer.formats.spelling import find_player
from schweizer.inference.reader import PgnFile, read_pgn
from schweizer.inference.slots import Slot
from schweizer.model.tournament import Result
from schweizer.views.tables import printable

_COMMA = re.compile(r"[,;](?=[0-9.]+=)")
_BOARD = re.compile(r"([0-9]{1,9})(?:\.([0-9]{1,9}))?")
# A result from the named player's side, for when that player has White and Black.
_OWN_RESULTS = {
    "win": (Result.WHITE_WINS, Result.BLACK_WINS),
    "loss": (Result.BLACK_WINS, Result.WHITE_WINS),
}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("results", metavar="[BOARD=RESULT]...", nargs=-1)
@click.option("--round", "number", type=click.IntRange(1), help="Correct this round instead.")
@reporting
def result(file: Path, results: tuple[str, ...], number: int | None, reporter: Reporter) -> None:
    """Enter results for the current round.

    BOARD is a board's number, such as 3, or 3.2 for its second game, or a player's name. RESULT is
    1-0, 1/2, 0-1, +:- or -:+ for a forfeit, 0-0 for a double one, or * to take one back, always
    with White first. An arbiter's penalty is 1/2-0, 0-1/2, or 0-0p for a played game that both
    lose. After a name it may also be win, draw or loss. With no results, asks for each game.
    """
    if results:
        with editing(file) as editor:
            sheet = _Sheet(editor.file, number)
            for entry in (part for text in results for part in _COMMA.split(text)):
                sheet.enter(*_split(entry))
            sheet.save(editor)
    else:
        sheet = _ask(file, number)
    waiting = sum(sheet.result_of(slot) is Result.OPEN for slot in sheet.labels)
    state = f"{counted(waiting, 'game')} without a result" if waiting else "all results are in"
    reporter.note(f"Round {sheet.number}: {state}")


class _Sheet:
    """The games of one round by board, and the results entered for them."""

    def __init__(self, file: PgnFile, number: int | None) -> None:
        self._spellings = file.roster.names
        self.number = number or file.current_round or len(file.tournament.rounds)
        # Results meant for a later round must not replace those of this one.
        tournament = file.tournament
        has_later_round = self.number < len(tournament.rounds) or tournament.schedule
        self._is_adjourned = number is None and has_later_round
        meetings = file.placement.meetings(self.number)
        if not meetings:
            missing = f"round {number} is not in the file" if number else "no round is paired yet"
            raise InputError(f"{missing}; pair the next one with `schweizer pair FILE --append`")
        self._boards = {slots[0].board or 0: slots for slots in meetings}
        if 0 in self._boards or len(self._boards) < len(meetings):
            in_order = sorted(meetings, key=lambda slots: slots[0].black is None)
            self._boards = dict(enumerate(in_order, 1))
        self.labels = {
            slot: f"{board}.{game}" if len(slots) > 1 else str(board)
            for board, slots in sorted(self._boards.items())
            for game, slot in enumerate(slots, 1)
            if slot.black is not None
        }
        self._entered: dict[Slot, Result] = {}

    def result_of(self, slot: Slot) -> object:
        return self._entered.get(slot, slot.entry.outcome)

    def enter(self, where: str, text: str) -> None:
        slot, name = self._game(where)
        if name is not None and text.lower() in _OWN_RESULTS:
            entered: Result | None = _OWN_RESULTS[text.lower()][name == slot.black]
        else:
            entered = Result.DRAW if text.lower() == "draw" else parse_result(text)
        if entered is None:
            raise InputError(f'"{text}" is no result; {RESULT_HELP}')
        if self._is_adjourned and not slot.is_open and entered is not slot.entry.outcome:
            raise InputError(
                f"round {self.number} still has an open game, so it is the current one, and board"
                f" {self.labels[slot]} has a result there; say which round you mean with --round"
            )
        if self._entered.setdefault(slot, entered) is not entered:
            raise InputError(f"board {self.labels[slot]} is given two different results")

    def save(self, editor: Editor) -> None:
        changed = {
            slot: new for slot, new in self._entered.items() if new is not slot.entry.outcome
        }
        if changed:
            enter_results(editor, changed)
        for slot, entered in self._entered.items():
            replaced = slot in changed and not slot.is_open
            was = f" (was {slot.entry.outcome.value})" if replaced else ""
            say(f"{self.heading(slot)}  {entered.value}{was}")

    def heading(self, slot: Slot) -> str:
        return f"Board {self.labels[slot]}: {slot.white} - {slot.black}"

    def _game(self, where: str) -> tuple[Slot, str | None]:
        name = None
        board = _BOARD.fullmatch(where)
        if board and (int(board[1]) in self._boards or where not in self._spellings):
            slots = self._boards.get(int(board[1]), [])
            if board[2]:
                slots = [slot for game, slot in enumerate(slots, 1) if game == int(board[2])]
        else:
            name = find_player(where, self._spellings)
            slots = next((slots for slots in self._boards.values() if name in slots[0].players), [])
        if not slots:
            what = f'game of "{name}"' if name else f"board {where}"
            raise InputError(f"round {self.number} has no {what}")
        if slots[0].black is None:
            raise InputError(f'"{slots[0].white}" has a bye in round {self.number}, not a game')
        waiting = [slot for slot in slots if self.result_of(slot) is Result.OPEN]
        if not waiting and len(slots) > 1:
            raise InputError(f"that board has several games; name one, as {self.labels[slots[0]]}")
        return (waiting or slots)[0], name


def _split(text: str) -> tuple[str, str]:
    # A name may hold an equals sign, and a draw may be one.
    where, _, spelling = (text[:-2], "", "=") if text.endswith("==") else text.rpartition("=")
    if not where.strip() or not spelling.strip():
        raise click.UsageError(f"'{text}' is not BOARD=RESULT, such as 1=1-0.")
    return where.strip(), spelling.strip()


def _ask(path: Path, number: int | None) -> _Sheet:
    """Saves each answer at once, and holds no lock while it waits for the next."""
    with path.open("rb") as stream, blaming(str(path)):
        sheet = _Sheet(read_pgn(stream), number)
    games = [
        (label, sheet.heading(slot), slot.entry.outcome)
        for slot, label in sheet.labels.items()
        if slot.is_open or number
    ]
    if games:
        complain(
            f"Round {sheet.number}: type 1-0, 1/2, 0-1, +:-, -:+ or 0-0. Enter skips, q stops."
        )
    for label, heading, outcome in games:
        known = "" if outcome is Result.OPEN else f" [{outcome.value}]"
        while answer := _answer(printable(f"{heading}{known}? ")):
            if answer == "q":
                return sheet
            if answer != "draw" and parse_result(answer) is None:
                complain(f'"{answer}" is no result; {RESULT_HELP}')
                continue
            with editing(path) as editor:
                sheet = _Sheet(editor.file, sheet.number)
                if heading not in map(sheet.heading, sheet.labels):
                    raise InputError("the round was changed in the meantime; start again")
                sheet.enter(label, answer)
                sheet.save(editor)
            break
    return sheet


def _answer(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        print(file=sys.stderr)
    return line.strip().lower() if line else "q"
