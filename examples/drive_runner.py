"""Drives an event through cutechess-cli, fastchess or xboard, started once for each game pair.

    python drive_runner.py FILE ROUNDS RUNNER NAME=COMMAND... [-- RUNNER'S OWN OPTIONS]

FILE is created if it is missing, and ROUNDS more rounds are played, an unfinished one first.
"""

import subprocess
import sys
from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import Path

from schweizer import Event, EventOverError, PostedGame, Result, SchweizerError

XBOARD_BOOKS = {
    "-lgf": "-lgi",
    "-loadGameFile": "-lgi",
    "-lpf": "-lpi",
    "-loadPositionFile": "-lpi",
}


class Runner:
    def __init__(self, program: str, commands: dict[str, str], options: list[str], file: str):
        self.program, self.commands, self.options, self.file = program, commands, options, file

    def play(self, games: list[PostedGame], opening: int) -> None:
        """Appends one game, or two with the colours reversed. Openings count from 0."""
        is_xboard = "xboard" in Path(self.program).name
        arguments = self.for_xboard if is_xboard else self.for_cutechess
        # A runner may report an engine's crash as its own failure, so only the file tells.
        subprocess.run([self.program, *arguments(games, opening)], check=False)

    def for_xboard(self, games: list[PostedGame], opening: int) -> list[str]:
        white, black = games[0].white, games[0].black
        words = ["-fcp", self.commands[white], "-fn", white]
        words += ["-scp", self.commands[black], "-sn", black]
        words += ["-matchGames", str(len(games)), "-saveGameFile", self.file]
        words += ["-noGUI", "-xexit", "-saveSettingsOnExit", "false", "-matchPause", "10"]
        words += ["-popupExitMessage", "false", *self.options]
        for book in XBOARD_BOOKS.keys() & self.options:
            words += [XBOARD_BOOKS[book], str(opening + 1)]
        return words

    def for_cutechess(self, games: list[PostedGame], opening: int) -> list[str]:
        """fastchess takes the same options, but for the name of its output."""
        words = []
        for name in (games[0].white, games[0].black):
            words += ["-engine", f"cmd={self.commands[name]}", f"name={name}"]
        words += ["-rounds", "1", "-games", str(len(games)), "-recover"]
        if len(games) == 2:
            words.append("-repeat")
        is_fastchess = "fastchess" in Path(self.program).name
        words += ["-pgnout", f"file={self.file}" if is_fastchess else self.file]
        return words + starting_later(self.options, opening)


def starting_later(options: list[str], openings: int) -> list[str]:
    """The options with `-openings start=` moved on, since each run begins the book anew."""
    if "-openings" not in options:
        return options
    begin = options.index("-openings") + 1
    book = list(takewhile(lambda word: not word.startswith("-"), options[begin:]))
    keys = dict(word.partition("=")[::2] for word in book)
    keys["start"] = str(int(keys.get("start", 1)) + openings)
    moved = [f"{key}={value}" for key, value in keys.items()]
    return options[:begin] + moved + options[begin + len(book) :]


def unplayed(event: Event, number: int) -> Iterator[tuple[int, list[PostedGame]]]:
    """The open games of a round by game pair, each with its opening: the next in the book."""
    rounds = [event.boards(n) for n in event.tournament.posted_rounds if n <= number]
    games = [game for round_ in rounds for game in round_.games]
    pairs = groupby(games, key=lambda game: (game.round, game.board, (game.place + 1) // 2))
    for opening, (_, pair) in enumerate(pairs):
        if waiting := [g for g in pair if g.round == number and g.result is Result.OPEN]:
            yield opening, waiting


def play_round(event: Event, number: int, runner: Runner) -> None:
    """Goes over the round again for as long as that gets any game played."""
    # Most programs misread a game that does not follow a blank line.
    with Path(runner.file).open("a") as stream:
        stream.write("\n")
    waiting = list(unplayed(event, number))
    while waiting:
        for opening, games in waiting:
            runner.play(games, opening)
        before, waiting = waiting, list(unplayed(event, number))
        if waiting == before:
            boards = ", ".join(f"{games[0].white} - {games[0].black}" for _, games in waiting)
            sys.exit(
                f"the runner did not play {boards} in round {number}; mend the cause and call"
                " again, or enter a forfeit with `schweizer result`"
            )


def round_to_play(event: Event) -> int | None:
    """The first with an open game, or else the next, which is posted now. None after the last."""
    for number, round_ in event.tournament.posted_rounds.items():
        if round_.has_open_games:
            return number
    try:
        # The posted pairings give each game its true round, whatever the runner writes.
        return event.pair().round
    except EventOverError:
        return None


def opened(file: str, rounds: int, commands: dict[str, str]) -> Event:
    """The event, with any new engines entered. A Swiss that is over gets more rounds."""
    if not Path(file).exists():
        Event.create(file, rounds=rounds).add("GamesPerPair", 2)
    event = Event(file)
    tournament = event.tournament
    if missing := [p.name for p in tournament.players if p.active and p.name not in commands]:
        sys.exit(f"no NAME=COMMAND is given for {', '.join(missing)}")
    entered = {player.name for player in tournament.players}
    for name in commands:
        if name not in entered:
            event.enter(name)
    played, settings = len(tournament.rounds), tournament.settings
    is_finished = not any(round_.has_open_games for round_ in tournament.posted_rounds.values())
    if settings.system in ("swiss", "dutch") and is_finished and settings.rounds == played:
        event.add("Rounds", played + rounds)
    return event


def main(arguments: list[str]) -> None:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    if split < 5 or not arguments[1].isdigit() or not all("=" in a for a in arguments[3:split]):
        sys.exit(__doc__)
    (file, rounds, program, *entrants), options = arguments[:split], arguments[split + 1 :]
    commands = dict(entrant.split("=", 1) for entrant in entrants)
    event, runner = opened(file, int(rounds), commands), Runner(program, commands, options, file)
    for _ in range(int(rounds)):
        if (number := round_to_play(event)) is None:
            print(f"{file}: the event is over", file=sys.stderr)
            return
        play_round(event, number, runner)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (SchweizerError, OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyError as name:
        sys.exit(f"no NAME=COMMAND is given for {name}")
    except KeyboardInterrupt:
        sys.exit("interrupted; the same call goes on from here")
