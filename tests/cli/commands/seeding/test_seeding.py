import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from schweizer.cli.commands.seeding import number
from schweizer.seeding.movements import howell
from tests.helpers import EXAMPLES, entrants, games, read
from tests.seeding.cases import SEMI_FINAL_COUNTRIES, SEMI_FINAL_STRENGTHS, score, spread

HOWELL_4 = "3\n2\n1\n4\n1 4 2 3\n2 4 3 1\n3 4 1 2\n"


def lines(countries, strengths=None):
    rows = zip(strengths or [1] * len(countries), countries, strict=True)
    return "".join(f"{n},Pair {n},{s},{c}\n" for n, (s, c) in enumerate(rows, 1))


def countries_of(out):
    return [line.split(",")[3] for line in out.splitlines()]


def test_seed_reorders_the_lines_of_the_original_input(cli):
    field = lines(SEMI_FINAL_COUNTRIES, SEMI_FINAL_STRENGTHS)
    code, out, err = cli("seed", stdin="4\n15\n15\n15\n15\n" + field)
    assert (code, sorted(out.splitlines())) == (0, sorted(field.splitlines()))
    assert spread([range(n, n + 15) for n in (0, 15, 30, 45)], countries_of(out)) == 5
    assert "imbalance 5.00, lower bound 5.00" in err
    assert cli("seed", "--groups", "4x15", stdin=field).out == out
    assert cli("seed", "--groups", "4x15", "--seed", 1, stdin=field).out != out


def test_the_example_is_seeded_and_numbered(cli):
    heading, *rows = cli("seed", EXAMPLES / "pairs.csv", "--groups", "2x8").out.splitlines(True)
    first, second = "".join(rows[:8]), "".join(rows[8:])
    assert Counter(countries_of(first)) == Counter(countries_of(second))
    out = cli("number", "--movement", "howell", "--effort", 20_000, stdin=heading + first).out
    assert score(howell(8), countries_of(out)[1:]) == (3, 11)


def test_a_pgn_is_split_with_its_settings_and_rules(cli):
    text = entrants("ABCDEFGHI") + '%remove "I"\n%Rounds "3"\n%bye "C" "2"\n'
    text += '%group "X" "A" "D"\n%group "Y" "B" "C"\n%avoid "E" "F" "G" "H"\n'
    Path("open.pgn").write_text(text)
    assert cli("seed", "open.pgn", "--groups", "2x4")[:2] == (0, "open-1.pgn\nopen-2.pgn\n")
    parts = [read(Path(f"open-{n}.pgn").read_text()) for n in (1, 2)]
    assert {player for part in parts for player in part.players} == set(read(text).players[:8])
    for part in parts:
        names = [player.name for player in part.players]
        assert part.settings.rounds == 3
        assert [(g.label, len(g.players)) for g in part.rules.groups] == [("X", 1), ("Y", 1)]
        assert [a.players for a in part.rules.avoidances] == [tuple(names[2:])]
        assert len(part.rules.bye_requests) == names.count("C")


def test_games_are_not_carried_into_the_groups(cli):
    text = entrants("ABCD") + '%bye "C" "2"\n' + games("A>B C>D", 1)
    assert cli("seed", "--groups", "4", "--prefix", "final", stdin=text).code == 0
    assert Path("final-1.pgn").read_text() == entrants("ABCD")


LASTING_RULES = '%table "A" "9"\n%Category "U1800" "rating<1800"\n'
DATED_RULES = '%AvoidDuring "1" "2" "A" "C"\n%VirtualPoints "1" "2" "1" "B"\n%absent "2" "D"\n'


@pytest.mark.parametrize(
    ("played", "kept"),
    [("", LASTING_RULES + DATED_RULES), (games("A>B C>D", 1), LASTING_RULES)],
    ids=["before round 1", "after games"],
)
def test_a_group_keeps_every_rule_that_still_means_the_same(cli, played, kept):
    text = entrants("ABCD") + LASTING_RULES + DATED_RULES + '%Prizes "Overall" "50"\n' + played
    assert cli("seed", "--groups", "4", stdin=text).code == 0
    assert read(Path("group-1.pgn").read_text()).rules == read(entrants("ABCD") + kept).rules


def test_no_group_is_written_if_one_would_overwrite_a_file(cli):
    Path("group-2.pgn").write_text("mine")
    code, _, err = cli("seed", "--groups", "2x2", stdin=entrants("ABCD"))
    assert (code, err.split(";")[0]) == (1, "group-2.pgn: this file exists already")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"group-2.pgn": "mine"}


def test_number_reads_what_movement_writes(cli):
    field, table = lines("AAABBCCD"), cli("movement", "howell", 8).out
    code, out, err = cli("number", "--effort", 20_000, stdin=table + field)
    assert (code, score(howell(8), countries_of(out))) == (0, (3, 11))
    assert "best score 3/11" in err
    Path("table.txt").write_text(table)
    for name in "howell", "table.txt":
        assert cli("number", "--effort", 20_000, "--movement", name, stdin=field).out == out


def test_a_block_of_one_keeps_its_number(cli):
    options = "--movement", "howell", "--blocks", "7,1", "--effort", 5_000
    assert cli("number", *options, stdin=lines("DBBCCAAA")).out.endswith("8,Pair 8,1,A\n")


def test_an_interrupt_prints_the_best_so_far(cli, monkeypatch):
    search = number.improvements

    def interrupted(*arguments):
        yield from islice(search(*arguments), 2)
        raise KeyboardInterrupt

    monkeypatch.setattr(number, "improvements", interrupted)
    code, out, err = cli("number", "--movement", "howell", stdin=lines("AAABBCCD"))
    found = score(howell(8), countries_of(out))
    assert (code, len(out.splitlines())) == (0, 8)
    assert found < score(howell(8), "AAABBCCD")
    assert "interrupted\nbest score {}/{}".format(*found) in err


def test_movements_are_written_with_their_headers(cli):
    assert cli("movement", "howell", 4).out == HOWELL_4
    assert cli("movement", "cyclic", stdin="3 2 2 3 1\n1 4 2 3\n").out == HOWELL_4
    assert cli("movement", "mitchell", 4).out.startswith("3\n4\n2\n4\n4\n1 5 2 6 3 7 4 8\n")
    assert cli("movement", "berger", 3).out == "3\n1\n1\n3\n2 3\n1 2\n3 1\n"


def test_control_characters_do_not_reach_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert cli("seed", stdin="1\r\n1\r\n1,\x1b[2J,1,A\r\n").out == "1,\\x1b[2J,1,A\n"


@pytest.mark.parametrize(
    ("command", "text", "start"),
    [
        ("seed", "", "1: give the sizes"),
        ("seed --groups 2", "1\n2\n" + lines("AB"), "1: give the sizes"),
        ("seed", "2\n1\n0\n", "3: the size of group 2 must be"),
        ("seed", "2\n2\n" + lines("AB"), "3: the size of group 2 must be"),
        ("seed", "1\n1\n1\n" + lines("AB"), "3: there are more numbers"),
        ("seed", "1\n3\n" + lines("AB"), "4: the groups have 3 places, but the list has 2"),
        ("seed", "1\n1\n" + lines("ABC"), "4: the groups have 1 place, but the list has 3"),
        ("seed", "1\n2\nAnn\n" + lines("A"), "3: this line has 1 field"),
        ("number", HOWELL_4.replace("3 1\n", "5 1\n"), "6: the first number in meeting 2"),
        ("number", HOWELL_4.replace("3 1\n", "1 1\n"), "6: 1 is on both sides"),
        ("number", HOWELL_4[:-4], "7: the input ends before"),
        ("number", HOWELL_4 + lines("ABC"), "10: the movement has 4 places"),
        ("number --movement mitchell", lines("ABCDE"), "5: a Mitchell needs an even number"),
        ("number --movement berger --blocks 2,2", lines("ABC"), "3: the blocks have 4"),
        ("movement cyclic", "3 2 3 2 1 1\n1 4 2 3\n", "1: give two groups"),
    ],
)
def test_bad_input_is_an_error_with_its_line(cli, command, text, start):
    code, out, err = cli(*command.split(), stdin=text)
    assert (code, out) == (1, "")
    assert err.startswith(f"<stdin>:{start}")


def test_a_trf_is_split_like_a_pgn(cli, tmp_path):
    cli("generate", "open.trf", "--players", 8, "--rounds", 1, "--seed", 1)
    assert cli("seed", "open.trf", "--groups", "2x4").code == 0
    groups = [read((tmp_path / f"open-{number}.pgn").read_bytes()) for number in (1, 2)]
    assert [len(group.players) for group in groups] == [4, 4]
    assert len({player.name for group in groups for player in group.players}) == 8


def test_a_cyclic_movement_too_large_to_hold_is_refused(cli):
    code, _, err = cli("movement", "cyclic", stdin="1000\n2001\n2\n3\n1\n" + "1 2\n" * 2001)
    assert (code, err) == (
        1,
        "<stdin>:2: this movement has 2001000 meetings, and the limit is 2000000\n",
    )


def test_clubs_that_are_spelt_alike_are_quoted_as_the_sheet_has_them(cli):
    sheet = "Name,Rating,Club\nA,1900,SK Łódź\nB,1800,sk łódź\nC,1700,SK Lodz\nD,1600,Rooks\n"
    err = cli("seed", "--groups", "2x2", stdin=sheet).err
    assert '"SK Łódź" and "SK Lodz" are spelt alike' in err
