"""What each pairing system is like. Other code asks this table, and not for a system's name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class System:
    name: str
    title: str
    # The order in the standings, unless %Tiebreaks gives another.
    tiebreaks: tuple[str, ...] = ()
    # Each round is paired by score from whoever is there, so a director may steer it, and only
    # %Rounds ends the event.
    is_swiss: bool = False
    # A round is the cheapest under our weights, so another of the same cost is as good.
    has_costs: bool = False
    # FIDE's Swiss rules hold: the length must be known, and a half-point bye is a draw.
    follows_fide: bool = False
    # Every round is known in advance, and %Cycles says how often the same players meet.
    has_schedule: bool = False
    # Everyone meets everyone by a table of numbers, so a withdrawal leaves walkovers.
    is_all_play_all: bool = False
    # One player is in every game, and the others meet nobody else.
    has_challenger: bool = False
    # The loser leaves. A level meeting gets more games, and the stage reached is the rank.
    eliminates: bool = False
    # The commands and values that a new event starts with. They are no defaults, because an event
    # that an earlier version began must go on as it began.
    starting_settings: tuple[tuple[str, str], ...] = ()

    @property
    def forfeit_is_game(self) -> bool:
        """For tie-breaks, where the opponents were not chosen by score (C.07, article 15.2)."""
        return not self.is_swiss

    def __str__(self) -> str:
        return self.name


_BY_OPPOSITION = ("BH/C1", "BH", "SB", "DE")

SWISS = System("swiss", "Swiss", _BY_OPPOSITION, is_swiss=True, has_costs=True)
DUTCH = System(
    "dutch",
    "Swiss (FIDE Dutch)",
    _BY_OPPOSITION,
    is_swiss=True,
    follows_fide=True,
    starting_settings=(("InitialOrder", "fide"),),
)
ROUND_ROBIN = System(
    "roundrobin",
    "Round robin",
    ("DE", "WIN", "SB", "KS"),
    has_schedule=True,
    is_all_play_all=True,
    starting_settings=(("CycleOrder", "fide"),),
)
KNOCKOUT = System("knockout", "Knock-out", eliminates=True)
GAUNTLET = System(
    "gauntlet",
    "Gauntlet",
    has_schedule=True,
    has_challenger=True,
    starting_settings=(("GamesPerPair", "2"),),
)

SYSTEMS = {system.name: system for system in (SWISS, DUTCH, ROUND_ROBIN, KNOCKOUT, GAUNTLET)}
