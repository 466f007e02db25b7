"""Who belongs to which club or school: by the player's data, or by a %group."""

from schweizer.model.names import plain
from schweizer.model.tournament import Tournament


def club_key(label: str) -> str:
    """Equal for labels that differ only in case, accents or spaces."""
    return "".join(plain(label).split())


def clubs_of(tournament: Tournament) -> dict[str, str]:
    """For each player who has one. The first %group stands in for a missing club."""
    groups = {name: label for label, names in tournament.rules.groups[::-1] for name in names}
    clubs = {p.name: p.profile.club or groups.get(p.name) for p in tournament.players}
    return {name: club for name, club in clubs.items() if club}


def clubmates(tournament: Tournament) -> list[tuple[str, ...]]:
    """Each club and each %group with two members or more. A player may be in several."""
    members: dict[str, dict[str, None]] = {}
    for name, club in clubs_of(tournament).items():
        members.setdefault(club_key(club), {})[name] = None
    for label, names in tournament.rules.groups:
        members.setdefault(club_key(label), {}).update(dict.fromkeys(names))
    return [tuple(names) for names in members.values() if len(names) > 1]
