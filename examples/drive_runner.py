"""Drives a Swiss through cutechess-cli, fastchess or xboard, started once for each board.

    python drive_runner.py FILE ROUNDS RUNNER NAME=COMMAND... [-- RUNNER'S OWN OPTIONS]

FILE is created if it is missing, and ROUNDS more rounds are played.
"""

import json
import subprocess
import sys
from itertools import groupby
from pathlib import Path

SCHWEIZER = [sys.executable, "-m", "schweizer"]


def match_options(runner: str, sides: list[tuple[str, str]], games: int, file: str) -> list[str]:
    """The first engine has White in the first game, and every runner appends to the file."""
    (white, white_command), (black, black_command) = sides
    if "xboard" in runner:
        engines = ["-fcp", white_command, "-fn", white, "-scp", black_command, "-sn", black]
        unattended = ["-noGUI", "-xexit", "-saveSettingsOnExit", "false", "-matchPause", "10"]
        return [*engines, "-matchGames", str(games), "-saveGameFile", file, *unattended]
    engines = [word for name, cmd in sides for word in ("-engine", f"cmd={cmd}", f"name={name}")]
    output = f"file={file}" if "fastchess" in runner else file
    return [*engines, "-rounds", "1", "-games", str(games), "-pgnout", output]


def main(arguments: list[str]) -> None:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    if split < 5 or not arguments[1].isdigit() or not all("=" in a for a in arguments[3:split]):
        sys.exit(__doc__)
    (file, rounds, runner, *entrants), own_options = arguments[:split], arguments[split + 1 :]
    commands = dict(entrant.split("=", 1) for entrant in entrants)
    if not Path(file).exists():
        lines = [f"%Rounds {rounds}", "%GamesPerPair 2", *(f'%new "{name}"' for name in commands)]
        Path(file).write_text("\n".join(lines) + "\n", encoding="utf-8")
    for _ in range(int(rounds)):
        # --append keeps the BYE game, and the pairings that give each game its true round.
        # --strict stops the event if the runner has left a game unplayed.
        pair = [*SCHWEIZER, "pair", file, "--append", "--strict", "--format", "json"]
        rows = json.loads(subprocess.run(pair, check=True, stdout=subprocess.PIPE).stdout)
        for _, board in groupby(rows, key=lambda row: row["board"]):
            games = list(board)
            if games[0]["black"] != "BYE":
                sides = [(name, commands[name]) for name in (games[0]["white"], games[0]["black"])]
                options = match_options(Path(runner).name, sides, len(games), file)
                subprocess.run([runner, *options, *own_options], check=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(str(error))
    except KeyError as name:
        sys.exit(f"no NAME=COMMAND is given for {name}")
