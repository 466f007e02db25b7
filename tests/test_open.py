"""A rated open, from the organiser's workbook to the rating officer's TRF, by commands alone."""

import json
import random
import re
from datetime import date
from pathlib import Path

import pytest
from gacrux.pairingchecker import pairingchecker

from tests.peers import bbp, gacrux
from tests.workbooks import xlsx

ROUNDS = 6
HEADINGS = ["No.", "Title", "Last name", "First name", "FIDE ID", "Fed", "Elo", "Born", "Sex"]
# As FIDE's initial order has them: the four on 2300 by title, and then by name.
TOP = [
    ["GM", "Zorn", "Uwe", 700001, "GER", 2500],
    ["IM", "Young", "Tam", 700002, "SCO", 2300],
    ["WGM", "Xavier", "Sia", 700003, "POR", 2300],
    ["", "Åberg", "Rut", 700004, "SWE", 2300],
    ["", "Berg", "Pål", 700005, "NOR", 2300],
    ["", "Lind", "Eva", 700006, "SWE", 2200],
    ["", "Lind", "Eva", 700007, "FIN", 2190],
]
OTHERS = [["", f"Player{n:02}", "A", 800000 + n, "NOR", 2100 - 20 * n] for n in range(35)]
LATE = ["FM", "Late", "Lou", 700008, "FRA", 2300]
DETAILS = {
    "Place": "Bergen",
    "Federation": "NOR",
    "StartDate": "2026-03-01",
    "EndDate": "2026-03-06",
    "ChiefArbiter": "IA Holm, Kari (1500001)",
    "TimeControl": "90 min + 30 sec",
}


def save_list(name, players):
    rows = [[n, *player, date(1990, 5, 17), "f"] for n, player in enumerate(players, 1)]
    Path(name).write_bytes(xlsx(Entries=[["Spring Open"], [], HEADINGS, *rows]))


@pytest.fixture
def start_list(cli):
    """Runs the event, writes open.trf, and gives the final start list."""
    rng = random.Random(14)

    def run(command, *arguments):
        code, out, err = cli(command, "open.pgn", *arguments)
        assert code == 0, err
        return out

    def numbers():
        return [player["name"] for player in json.loads(run("players", "--format", "json"))]

    def enter_results():
        boards = json.loads(run("boards", "--format", "json"))
        boards = [board for board in boards if board["result"] == "*"]
        results = {board["board"]: rng.choice(["1-0", "0-1", "1/2"]) for board in boards}
        for board in boards:
            if "Player07, A" in (board["white"], board["black"]):
                results[board["board"]] = "-:+" if board["white"] == "Player07, A" else "+:-"
        run("result", *(f"{number}={result}" for number, result in results.items()))

    save_list("entries.xlsx", rng.sample(TOP + OTHERS, len(TOP + OTHERS)))
    run("new", "--players", "entries.xlsx", "--system", "dutch", "--rounds", ROUNDS, "--strict")
    for setting, value in (DETAILS | {"EventName": "Spring Open"}).items():
        run("add", setting, value)
    run("add", "RoundDates", *(f"2026-03-0{day}" for day in range(1, ROUNDS + 1)))
    for number in range(1, ROUNDS + 1):
        run("pair", "--append")
        if number == ROUNDS:
            run("amend", "--absent", "Player20")
        enter_results()
        if number == 1:
            run("add", "remove", "Player07, A")
            save_list("late.xlsx", [*TOP, LATE])
            assert run("enter", "late.xlsx").startswith("Entered Late, Lou")
        if number == 4:
            before = numbers()
            run("add", "new", "Player30, A", "2400")
            assert numbers() == before
    run("convert", "open.trf")
    return json.loads(run("players", "--format", "json"))


def test_the_trf_has_the_start_list_and_gacrux_pairs_as_we_did(start_list):
    trf = Path("open.trf").read_text("utf-8")
    lines = [line for line in trf.splitlines() if line.startswith("001")]
    assert [(int(line[4:8]), int(line[48:52]), line[57:68].strip()) for line in lines] == [
        (player["number"], player["rating"], player["fide_id"]) for player in start_list
    ]
    assert [line[9:47].strip() for line in lines[:8]] == [
        "w GM Zorn, Uwe",
        "w IM Young, Tam",
        "wWGM Xavier, Sia",
        "w FM Late, Lou",
        "w    Åberg, Rut",
        "w    Berg, Pål",
        "w    Lind, Eva",
        "w    Lind, Eva",
    ]
    assert (len(lines), lines[0][69:79], start_list[38]["rating"]) == (43, "1990/05/17", 2400)
    assert {"012", "022", "032", "042", "052", "102", "122", "132"} <= set(
        re.findall("(?m)^...", trf)
    )
    # The last round was amended, so it is not what the rules alone would give.
    for number in range(1, ROUNDS):
        report = gacrux.run(pairingchecker, trf, "-c", "-m", "dutch", "-n", str(number))
        assert report[-1] == "Check: True", report


@pytest.fixture
def bbp_pairings():
    return bbp.engine()


def test_bbp_pairings_reads_the_trf_and_pairs_as_we_did(bbp_pairings, start_list):
    code, report = bbp_pairings("open.trf", "-c")
    before_amendment = report.partition(f"Round #{ROUNDS}")[0].splitlines()[:-1]
    assert (code, [line.partition(": ")[2] for line in before_amendment]) == (
        0,
        [f"Round #{number}" for number in range(1, ROUNDS)],
    )
