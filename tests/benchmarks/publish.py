"""`publish` beside `report`, on round robins of engine games, and its update after one more game.

python -m tests.benchmarks.publish
"""

import random
import shutil
import tempfile
from pathlib import Path

import chess

from schweizer.cli.startup import lean_process
from schweizer.site import Site
from tests.benchmarks.common import SCHWEIZER, heading, measure, row, timed

ENGINES, PLIES, REPEATS = 20, 140, 3


def movetexts(count, rng):
    """Legal games, with comments as `play` writes them."""
    texts = []
    while len(texts) < count:
        board, words = chess.Board(), []
        while len(words) < PLIES and not board.is_game_over():
            number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
            move = board.san_and_push(rng.choice(list(board.legal_moves)))
            thought = f"{rng.gauss(0, 1):+.2f}/{rng.randint(9, 30)} {rng.random():.3f}s"
            words.append(f"{number} {move} {{ {thought}, tl={60 * rng.random():.3f}s, n=48113 }}")
        texts += ["\n".join(words)] * (len(words) == PLIES)
    return texts


def records(count, games_per_pair):
    rng, seats = random.Random(1), [f"Engine {number}" for number in range(ENGINES)]
    texts, number = movetexts(20, rng), 0
    while True:
        number += 1
        for board in range(ENGINES // 2):
            for game in range(games_per_pair):
                white, black = (seats[board], seats[-1 - board])[:: 1 - 2 * (game % 2)]
                result = rng.choice(["1-0", "1/2-1/2", "1/2-1/2", "0-1"])
                yield (
                    f'[Event "League"]\n[Round "{number}"]\n[White "{white}"]\n[Black "{black}"]\n'
                    f'[Result "{result}"]\n[Board "{board + 1}"]\n[Game "{game + 1}"]\n'
                    f'[GameDuration "00:02:00"]\n\n{rng.choice(texts)} {result}\n\n'
                )
                if not (count := count - 1):
                    return
        seats[1:] = [seats[-1], *seats[1:-1]]


def figures(folder, count):
    """The fastest `report`, whole site, update by the command, and update as `play` makes it."""
    path, site, games_per_pair = folder / "league.pgn", folder / "site", count // 250
    games = list(records(count + 2 * REPEATS - 8, games_per_pair))
    spare = [games.pop() for _ in range(2 * REPEATS)]
    path.write_text(f'%GamesPerPair "{games_per_pair}"\n' + "".join(games))
    report = measure([*SCHWEIZER, "report", path, folder / "report.html"], REPEATS).seconds

    def whole():
        shutil.rmtree(site, ignore_errors=True)
        return measure([*SCHWEIZER, "publish", path, site]).seconds

    def after_a_game(publish):
        with path.open("a") as stream:
            stream.write(spare.pop())
        return publish()

    def command():
        return measure([*SCHWEIZER, "publish", path, site]).seconds

    def in_play():
        return timed(Site(site).publish, path)[0]

    return (
        report,
        min(whole() for _ in range(REPEATS)),
        *(min(after_a_game(way) for _ in range(REPEATS)) for way in (command, in_play)),
    )


def main():
    heading("Games", "`report`", "`publish`", "An update by `publish`", "An update in `play`")
    first = None
    for count in (1000, 10_000):
        with tempfile.TemporaryDirectory() as name:
            report, whole, *updates = figures(Path(name), count)
        ratio = (
            f"{whole / first:.1f} of the above" if first else f"{whole / report:.1f} of `report`"
        )
        first = first or whole
        shares = (f"{seconds:.2f} s, {seconds / whole:.2f} of the whole" for seconds in updates)
        row(f"{count:,}", f"{report:.2f} s", f"{whole:.2f} s, {ratio}", *shares)


if __name__ == "__main__":
    # The update in `play` is timed in this process.
    with lean_process():
        main()
