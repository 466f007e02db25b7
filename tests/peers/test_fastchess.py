"""The figures of a match and a gauntlet, beside those that fastchess prints for its own games."""

import random
import re
import subprocess

import chess
import pytest

from schweizer import read_tournament
from schweizer.event.rating import rate
from tests.helpers import program
from tests.peers.fastchess import fastchess

NUMBER = r"(-?[\d.]+)"


def played(folder, nodes, *options):
    """fastchess's last report. Several games run at once, so that they end out of order."""
    rng, lines = random.Random(1), []
    for _ in range(30):
        board = chess.Board()
        for _ in range(4):
            board.push(rng.choice(list(board.legal_moves)))
        lines.append(board.epd())
    (folder / "book.epd").write_text("\n".join(lines))
    words = [fastchess(), "-openings", "file=book.epd", "format=epd", "-pgnout", "file=f.pgn"]
    for name, count in nodes.items():
        words += ["-engine", f"cmd={program('stockfish')}", f"name={name}", f"nodes={count}"]
    words += ["-repeat", "-concurrency", "3", "-force-concurrency", "-ratinginterval", "0"]
    words += ["-resign", "movecount=2", "score=300", "-maxmoves", "40", *options]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True).stdout


def both_readings(path):
    """As `rate` reads the file, and as the report does."""
    return [{p.name: p.details for p in rate(x).players} for x in (path, read_tournament(path))]


def test_a_match(tmp_path):
    report = played(tmp_path, {"A": 500, "B": 300}, "-rounds", "30")
    elo = re.findall(rf"Elo: {NUMBER} \+/- {NUMBER}, nElo", report)[-1]
    counts = re.findall(r"Wins: (\d+), Losses: (\d+), Draws: (\d+)", report)[-1]
    pairs = re.findall(r"Ptnml\(0-2\): \[(.*?)\]", report)[-1]
    for ours in (reading["A"] for reading in both_readings(tmp_path / "f.pgn")):
        assert (ours["wins"], ours["losses"], ours["draws"]) == tuple(map(int, counts))
        assert ours["pairs"] == tuple(map(int, pairs.split(",")))
        assert [ours["elo_diff"], ours["elo_error"]] == pytest.approx([*map(float, elo)], abs=0.006)


def test_a_gauntlet(tmp_path):
    nodes = {"A": 400, "B": 300, "C": 500, "D": 350}
    report = played(tmp_path, nodes, "-tournament", "gauntlet", "-rounds", "15")
    readings = both_readings(tmp_path / "f.pgn")
    for name in nodes:
        *elo, pairs = re.findall(rf"\d {name} +{NUMBER} +{NUMBER} .*\[(.*)\]", report)[-1]
        for ours in (reading[name] for reading in readings):
            assert ours["pairs"] == tuple(map(int, pairs.split(",")))
            figures = [ours["elo_diff"], ours["elo_error"]]
            assert figures == pytest.approx([*map(float, elo)], abs=0.006)
