import pytest

import schweizer
from tests.helpers import EXAMPLES, boards, rounds

# As printed in the original program's manual, indentation included.
MANUAL = """
    [White "new participant 1"]
    [WhiteElo "1234"]
    [Black "new participant 2"]
    [BlackElo "2345"]
    [Result "*"]
    *

\t%new "new participant 3" "1500"
\t%new "new participant 4"
\t%rename "old name" "new name"
\t%remove "new participant 4"
    %comeback "name"
\t%Debug "1"
\t%Seed "12"
    [White "Someone"]
    [Black "BYE"]
    [Round "1"]
    [Result "1-0"]
    1-0
"""


def test_the_manuals_examples_work_as_printed(tmp_path):
    (tmp_path / "in.pgn").write_text(MANUAL)
    tournament = schweizer.read_tournament(tmp_path / "in.pgn")
    assert [(p.name, p.rating, p.active) for p in tournament.players] == [
        ("new participant 1", 1234, True),
        ("new participant 2", 2345, True),
        ("new participant 3", 1500, True),
        ("new participant 4", None, False),
        ("new name", None, True),
        ("name", None, True),
        ("Someone", None, True),
    ]
    pairing = schweizer.pair_round(tournament)
    assert (pairing.round, len(pairing.boards), pairing.seed) == (1, 3, 12)


def test_read_pair_write(tmp_path):
    pairing = schweizer.pair_round(schweizer.read_tournament(str(EXAMPLES / "club.pgn")))
    assert schweizer.write_round(pairing, tmp_path / "out.pgn") is None
    assert (tmp_path / "out.pgn").read_text("utf-8").count('[Round "4"]') == 5


def test_writing_keeps_results_and_refuses_the_source(tmp_path):
    for name in ("in.pgn", "out.pgn"):
        (tmp_path / name).write_text(rounds("A>B C>D"))
    pairing = schweizer.pair_round(schweizer.read_tournament(tmp_path / "in.pgn"))
    assert schweizer.write_round(pairing, tmp_path / "out.pgn").read_text() == rounds("A>B C>D")
    with pytest.raises(schweizer.InputError, match="replace its own tournament"):
        schweizer.write_round(pairing, tmp_path / "in.pgn")


def test_an_error_knows_its_file_and_line(tmp_path):
    (tmp_path / "in.pgn").write_text("\n%Score x")
    with pytest.raises(schweizer.InputError) as failure:
        schweizer.read_tournament(tmp_path / "in.pgn")
    assert (failure.value.source, failure.value.line) == (str(tmp_path / "in.pgn"), 2)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("first_round", "Ingrid Halvorsen-Mireille Aubert Dario Benedetti-Tomás Quiroga"),
        ("club", "Noor Haddad-Ingrid Halvorsen"),
        ("weights", "Wren 1.4-Heron 3.1 Plover 0.9-Kestrel 12"),
    ],
)
def test_the_examples_pair_without_a_warning(name, expected):
    tournament = schweizer.read_tournament(EXAMPLES / f"{name}.pgn")
    pairing = schweizer.pair_round(tournament)
    assert boards(pairing).startswith(expected)
    assert tournament.notices + pairing.notices == ()
