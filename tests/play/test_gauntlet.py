from collections import defaultdict

from schweizer.systems.check import findings
from tests.helpers import EXAMPLES, entrants, games, read, story
from tests.play.helpers import finished_games, tournament_in, write_engines

GAUNTLET = '%System "gauntlet"\n%GamesPerPair 2\n%Cycles 2\n'
BOOK = EXAMPLES / "engines" / "openings.epd"
PLAY = ("play", "t.pgn", "--engines", "e.toml", "--openings", BOOK, "-j4")


def test_rounds_are_played_together_and_a_late_entrant_gets_the_same_openings(cli, tmp_path):
    write_engines(tmp_path, "ABCD", **{name: {"fault": "resign"} for name in "ABCD"})
    (path := tmp_path / "t.pgn").write_text(GAUNTLET + entrants("ABC"))
    assert "Rounds 1 to 3: 6 games to play" in cli(*PLAY, "--rounds", 3).err
    assert cli("add", "t.pgn", "new", "D").code == 0
    assert "Rounds 4 to 6: 6 games to play" in cli(*PLAY).err
    tournament = tournament_in(path)
    assert [round_.games[0].black for round_ in tournament.rounds] == list("BCBDCD")
    assert "*" not in "".join(story(tournament)) and not findings(tournament)
    openings = defaultdict(set)
    for game in finished_games(path):
        openings[game.headers["White"], game.headers["Black"]].add(game.headers["FEN"])
    assert len(openings) == 6
    assert [*map(len, {frozenset(own) for own in openings.values()})] == [2]


def test_raising_the_games_of_a_pair_reopens_no_played_game():
    pairings = games("A*B B*A", 1, Board=1)
    first, second = games("A=B", 1, Board=1, Game=1), games("B>A", 1, Board=1, Game=2)
    for played in (first + second, second + first):
        assert story(read(f"{pairings}{played}%GamesPerPair 6\n")) == ["A=B B>A"]
