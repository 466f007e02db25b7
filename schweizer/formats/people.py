"""Who is who: whom a name and an id mean, and what namesakes are called.

An id decides. A name finds only someone who has no other id. Two people never share a name: one
that is taken gets a mark, as in "Smith (#12)".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

from schweizer.formats.spelling import is_bye_name, name_key
from schweizer.model.names import namesake, true_name
from schweizer.model.players import Player
from schweizer.model.profiles import understood

_Key = TypeVar("_Key")


def id_of(player: Player) -> str:
    """Empty if the file gives none, or something that is no FIDE id."""
    return understood("fide_id", player.profile.fide_id)


def own_names(people: Mapping[_Key, tuple[str, str | int]]) -> dict[_Key, str]:
    """From each one's name and mark, which is an id or a number, to the name to play under.

    Whoever has no mark keeps the plain name.
    """
    counts = Counter(name_key(name) for name, _ in people.values())

    def is_own(name: str) -> bool:
        return counts[name_key(name)] == 1 and name not in ("", "?") and not is_bye_name(name)

    return {
        key: name if mark == "" or is_own(name) else namesake(name, mark)
        for key, (name, mark) in people.items()
    }


class KnownPlayers:
    """An event's players, for those who come from a list or from another event.

    `spellings` gives the player for each name in the file.
    """

    def __init__(self, players: Iterable[Player], spellings: Mapping[str, str]) -> None:
        self._spellings = spellings
        self._by_id: dict[str, list[Player]] = defaultdict(list)
        self._by_key: dict[str, dict[str, Player]] = defaultdict(dict)
        self._by_true_name: dict[str, dict[str, Player]] = defaultdict(dict)
        by_name = {player.name: player for player in players}
        for name, player in by_name.items():
            self._by_true_name[name_key(player.true_name)][name] = player
            if fide_id := id_of(player):
                self._by_id[fide_id].append(player)
        for spelling, name in [*zip(by_name, by_name, strict=True), *spellings.items()]:
            self._by_key[name_key(spelling)][name] = by_name[name]

    def known_as(self, name: str, fide_id: str) -> list[Player]:
        """Who may be the player of another event. To choose among several would be a guess."""
        named = self._by_key.get(name_key(name), {})
        if own := self._spellings.get(name):
            named = {own: named[own]}
        return self._among(named, name, fide_id)

    def meant_by(self, name: str, fide_id: str) -> list[Player]:
        """The same for a name as people write it, which may lack a mark or have one too many."""
        if fide_id and not self._answering_to(name):
            name = name.removesuffix(namesake("", fide_id))
        return self._among(self._answering_to(name), name, fide_id)

    def free_name(self, name: str, fide_id: str) -> str:
        """For a newcomer. Those who play already keep their names."""
        return namesake(true_name(name), fide_id) if self._answering_to(name) else name

    def _answering_to(self, name: str) -> dict[str, Player]:
        key = name_key(name)
        return self._by_key.get(key, {}) | self._by_true_name.get(key, {})

    def _among(self, by_name: Mapping[str, Player], name: str, fide_id: str) -> list[Player]:
        holders = self._by_id.get(fide_id, [])
        if len(holders) == 1:
            return holders
        named = [p for p in by_name.values() if not fide_id or id_of(p) in ("", fide_id)]
        # The one of two namesakes who has no id is known by the plain name.
        if plain := [p for p in named if name_key(p.name) == name_key(name) and not id_of(p)]:
            return [player for player in named if player.name == name] or plain[:1]
        return named or holders
