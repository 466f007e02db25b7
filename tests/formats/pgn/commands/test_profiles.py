import pytest

from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.model.players import Profile
from tests.helpers import entrants, read


def profile(lines):
    return read(entrants("AB") + lines).players[0].profile


def test_each_value_gets_the_spelling_of_a_trf():
    line = '%player "a" "title=wim" "id=0150123" federation=nor born=1990-5-17 sex=F "club=A=B c"'
    assert profile(line) == Profile("w", "WIM", "NOR", "150123", "1990/05/17", "A=B c")


def test_lines_add_up_and_an_empty_value_clears():
    lines = '%TRFPlayer "A" "1" "m" "FM" "NOR" "" ""\n%player A title=IM id=7\n%player A sex=\n'
    assert profile(lines) == Profile(title="IM", federation="NOR", fide_id="7")


@pytest.mark.parametrize(
    "line",
    [
        "%player list follows",
        '%player "A"',
        '%player "Nobody" "title=IM"',
        '%player "BYE" "title=IM"',
        '%player "A" "title=Dr"',
        '%player "A" "born=1990-02-30"',
        '%player "A" "shoe=44"',
        '%players "A" "title=IM"',
    ],
)
def test_a_line_that_fails_only_warns(line):
    tournament = read(entrants("AB") + line)
    assert [player.profile for player in tournament.players] == [Profile(), Profile()]
    assert {(n.lines, n.is_warning) for n in tournament.notices} == {((3,), True)}


def test_profiles_and_numbers_are_written_back():
    lines = '%player A title=IM "club=The \\"Rooks\\""\n%TRFPlayer B 4 w "" "" 9 ""\n'
    tournament = read(entrants("AB") + lines + "%player B club=North\n")
    assert read(tournament_pgn(tournament)).players == tournament.players
