"""Part of a tournament's field, as the commands that start a tournament of its own."""

from collections.abc import Sequence

from schweizer.formats.pgn.writer import command_lines
from schweizer.model.tournament import Avoidance, Group, Player, Rules, Tournament


def section_lines(tournament: Tournament, players: Sequence[Player]) -> list[str]:
    """The settings, these players, and the rules that concern them. No game is carried over."""
    names = {player.name for player in players}

    def among(members: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in members if name in names)

    old = tournament.rules
    rules = Rules(
        avoidances=tuple(Avoidance(own) for a in old.avoidances if (own := among(a.players))[1:]),
        groups=tuple(Group(g.label, own) for g in old.groups if (own := among(g.players))),
    )
    # After games, the round numbers in these rules belong to the old event.
    if not tournament.rounds:
        rules = rules._replace(
            bye_requests=tuple(r for r in old.bye_requests if r.bye.player in names),
            fixed_boards=tuple(b for b in old.fixed_boards if names.issuperset(b.players)),
        )
    section = Tournament(players=tuple(players), settings=tournament.settings, rules=rules)
    return list(command_lines(section))
