"""What is special about a round robin's standings: knowing one, and the player who left early."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from schweizer.errors import Notice
from schweizer.model.berger import cycle_length
from schweizer.model.games import VOLUNTARY, Mark
from schweizer.model.gauntlet import challenger_of
from schweizer.model.systems import GAUNTLET, ROUND_ROBIN
from schweizer.model.tiebreaks import tiebreaks_named
from schweizer.model.tournament import Tournament
from schweizer.standings.sheet import Sheet, sheets_of

# Two players who have met are a match.
_SMALLEST_FIELD = 3
# What tournament managers call the system, without spaces and hyphens.
_NAMES = (
    "roundrobin",
    "allplayall",
    "berger",
    "rundenturnier",
    "rundensystem",
    "vollrundig",
    "toutesrondes",
    "todoscontratodos",
    "allitaliana",
    "kołowy",
    "круговая",
)


def as_ranked(tournament: Tournament) -> tuple[Tournament, list[Notice]]:
    """As a round robin or a gauntlet, with a note, if it names no system and is plainly one."""
    settings = tournament.settings
    if "System" in settings.given or not settings.system.has_costs:
        return tournament, []
    chosen = tiebreaks_named(",".join(settings.tiebreaks or ()))
    system = ROUND_ROBIN
    if is_called_round_robin(tournament) and not any(t.method.is_buchholz for t in chosen):
        evidence = "the TRF's record 092 says so"
    elif not chosen and _everyone_met_equally_often(tournament):
        evidence = "everyone has met everyone equally often"
    elif not chosen and (challenger := _evident_challenger(tournament)):
        system, evidence = GAUNTLET, f'"{challenger}" plays in every game'
    else:
        return tournament, []
    title = system.title.lower()
    message = f"ranked as a {title}, since {evidence}; %System or --system overrules this"
    ranked = replace(tournament, settings=replace(settings, system=system))
    return ranked, [Notice(message, is_warning=False)]


def early_leavers(tournament: Tournament) -> dict[str, int]:
    """Those who left before completing half of their games, each with the last round they were in.

    By FIDE's General Regulations for Competitions, their results count for rating only.
    """
    settings = tournament.settings
    if not settings.system.is_all_play_all or settings.early_leaver != "annul":
        return {}
    sheets = sheets_of(tournament)
    games = {name: sum(e.opponent is not None for e in s.entries) for name, s in sheets.items()}
    field = [sheet for name, sheet in sheets.items() if games[name] or sheet.player.active]
    length = settings.cycles * cycle_length(len(field))
    length = min(length, settings.rounds or length)
    planned = min(settings.cycles * (len(field) - 1), length) * settings.games_per_pair
    due = max([planned, *games.values()])
    is_over = len(tournament.rounds) >= max(length, settings.rounds or 0)
    leavers = {}
    for sheet in field:
        completed = [e for e in sheet.entries if e.opponent and e.mark is not Mark.FORFEIT_LOSS]
        has_left = not sheet.player.active or (is_over and _stayed_away(sheet, tournament))
        if has_left and 2 * len(completed) < due:
            leavers[sheet.player.name] = max((entry.round for entry in completed), default=0)
    return leavers


def _stayed_away(sheet: Sheet, tournament: Tournament) -> bool:
    """Whether the file shows the player's default up to the end, as a TRF does for a withdrawal."""
    missed = list(takewhile(lambda entry: entry.mark in VOLUNTARY, reversed(sheet.entries)))
    # One round may be the rest of an odd field, or a single no-show.
    return len(missed) > 1 and missed[0].round >= len(tournament.rounds) - 1


def _everyone_met_equally_often(tournament: Tournament) -> bool:
    size = sum(player.active for player in tournament.players)
    if sum(len(round_.games) for round_ in tournament.rounds) < size * (size - 1) // 2:
        return False
    games = Counter(game.pair for round_ in tournament.rounds for game in round_.games)
    field = tournament.active_names.union(*games)
    pairs = len(field) * (len(field) - 1) // 2
    return len(field) >= _SMALLEST_FIELD and len(games) == pairs and len(set(games.values())) == 1


def _evident_challenger(tournament: Tournament) -> str | None:
    """Against two opponents, or with a bye, it may yet be a small Swiss."""
    rounds = tournament.rounds
    if any(round_.byes or len(round_.meetings) > 1 for round_ in rounds):
        return None
    pairs = {pair for round_ in rounds for pair in round_.by_sides}
    return challenger_of(tournament) if len(pairs) >= _SMALLEST_FIELD else None


def is_called_round_robin(tournament: Tournament) -> bool:
    """Record 092 is free text, such as "Individual: Round Robin"."""
    for line in tournament.trf_headers:
        letters = "".join(filter(str.isalpha, line.casefold()))
        if line.startswith("092") and any(name in letters for name in _NAMES):
            return True
    return False
