"""Which games share an opening. The openings are numbers, to be looked up in a book."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable
from typing import Literal

from schweizer.model.games import Game, Round

# "meeting" gives each game pair the next opening, "round" gives all boards of a round the same
# ones, and "opponent" begins the book anew for each two players.
Sharing = Literal["meeting", "round", "opponent"]
# By board and game of a round.
Openings = dict[tuple[int, int], int]


def openings_of_last(rounds: Iterable[Round], sharing: Sharing) -> Openings:
    """Each two games of a meeting share one, and an odd game out shares with its return game.

    They are counted in the order of the file, so that games added later change no number.
    """
    openings: Openings = {}
    used: Counter[Hashable] = Counter()
    # By White and Black, the openings that still wait for the other colours.
    unanswered: dict[tuple[str, str], deque[int]] = defaultdict(deque)

    def next_opening(game: Game, round_start: int) -> int:
        key = {"meeting": None, "round": game.board, "opponent": game.pair}[sharing]
        opening = max(used[key], round_start)
        used[key] = opening + 1
        return opening

    for round_ in rounds:
        openings, places = {}, Counter[int]()
        start = max(used.values(), default=0) if sharing == "round" else 0
        lengths = {meeting.board: len(meeting.games) for meeting in round_.meetings}
        for game in round_.games:
            place = places[game.board] = places[game.board] + 1
            if place % 2 == 0:
                openings[game.board, place] = openings[game.board, place - 1]
            elif place < lengths[game.board]:
                openings[game.board, place] = next_opening(game, start)
            elif waiting := unanswered[game.black, game.white]:
                openings[game.board, place] = waiting.popleft()
            else:
                openings[game.board, place] = opening = next_opening(game, start)
                unanswered[game.white, game.black].append(opening)
    return openings
