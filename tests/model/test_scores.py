from schweizer.model.scores import ScoreSheet, Scoring
from tests.helpers import entrants, read, rounds

EVENT = read(
    "%Points 3 1 0\n%AbsencePoints 0.5\n%bye E 2 0.5\n"
    + entrants("ABCDEF")
    + rounds("A>B C=D E", "A*C B+D")
)
SCORING = Scoring.of(EVENT.settings, has_absences=True)


def sheet(scoring=SCORING, annulled=()):
    return ScoreSheet(EVENT.players, scoring, annulled).enter(*EVENT.rounds)


def points(scores):
    return [score / 1000 for score in scores]


def test_games_byes_and_absences_add_up_and_an_open_game_counts_nothing_yet():
    assert points(sheet().scores.values()) == [3, 3, 1, 1, 4.5, 1]
    assert points(sheet().after(1).values()) == [3, 0, 1, 1, 3, 0.5]
    assert points(sheet().progress("E")) == [3, 4.5]


def test_for_pairing_an_open_game_is_a_draw():
    assert points(sheet(SCORING.with_open_games_drawn()).scores.values()) == [4, 3, 2, 1, 4.5, 1]


def test_an_annulled_game_counts_for_neither_side():
    scoring = Scoring.of(EVENT.settings, has_absences=False)
    assert points(sheet(scoring, annulled=["D"]).scores.values()) == [3, 0, 0, 0, 4.5, 0]


def test_the_lines_of_a_row_itemise_its_score():
    for own in (sheet(), sheet(Scoring.of(EVENT.settings, has_absences=False), ["D"])):
        for row in own.rows.values():
            assert sum(line.points for line in row.counted) == row.score
