"""Part of a tournament's field, as the commands that start a tournament of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from schweizer.formats.pgn.writer import command_lines
from schweizer.model.players import Player
from schweizer.model.rules import ALL_ROUNDS, Rules
from schweizer.model.tournament import Tournament


def section_lines(tournament: Tournament, players: Sequence[Player]) -> list[str]:
    """The settings, these players, and the rules that concern them. No game is carried over."""
    rules = _rules_among(tournament.rules, {player.name for player in players})
    if tournament.rounds:
        rules = _without_round_numbers(rules)
    section = Tournament(players=tuple(players), settings=tournament.settings, rules=rules)
    return list(command_lines(section))


def _rules_among(rules: Rules, names: set[str]) -> Rules:
    """The prizes stay behind, or each section would pay them all."""

    def among(players: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in players if name in names)

    avoidances = (replace(rule, players=among(rule.players)) for rule in rules.avoidances)
    groups = (group._replace(players=among(group.players)) for group in rules.groups)
    grants = (grant._replace(players=among(grant.players)) for grant in rules.virtual_points)
    calls = (call._replace(players=among(call.players)) for call in rules.roll_calls)
    return Rules(
        bye_requests=tuple(r for r in rules.bye_requests if r.bye.player in names),
        fixed_boards=tuple(b for b in rules.fixed_boards if names.issuperset(b.players)),
        avoidances=tuple(rule for rule in avoidances if len(rule.players) > 1),
        groups=tuple(group for group in groups if group.players),
        virtual_points=tuple(grant for grant in grants if grant.players),
        roll_calls=tuple(call for call in calls if call.players),
        tables=tuple(table for table in rules.tables if table.player in names),
        categories=rules.categories,
        adjustments=tuple(own for own in rules.adjustments if own.player in names),
        without_prize=among(rules.without_prize),
    )


def _without_round_numbers(rules: Rules) -> Rules:
    """After games, a rule that names a round belongs to the old event."""
    return rules._replace(
        bye_requests=(),
        fixed_boards=(),
        avoidances=tuple(rule for rule in rules.avoidances if rule.rounds == ALL_ROUNDS),
        virtual_points=(),
        roll_calls=(),
        adjustments=(),
    )
