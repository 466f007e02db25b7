from schweizer import Event
from schweizer.model.scores import ScoreSheet
from schweizer.systems.base import System
from schweizer.systems.history import History
from tests.helpers import entrants, rounds


def test_a_system_that_values_earlier_rounds_anew_is_paired_and_ranked_by_that(monkeypatch):
    class LastRoundOnly(ScoreSheet):
        def enter(self, *rounds):
            super().enter(*rounds)
            self.scores = dict.fromkeys(self.scores, 0) | self.gains[-1]
            return self

    def blank_sheet(system, scoring, annulled=()):
        return LastRoundOnly(system.tournament.players, scoring)

    monkeypatch.setattr(System, "blank_sheet", blank_sheet)
    event = Event((entrants("ABCD") + rounds("A>C B>D", "A<B C>D")).encode())
    scores = {name: card.score / 1000 for name, card in History(event.tournament).cards.items()}
    assert scores == {"A": 0, "B": 1, "C": 1, "D": 0}
    assert {player.name: player.points for player in event.standings().players} == scores
