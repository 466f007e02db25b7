"""The codes by which record 192 names a round robin, its cycles and their order."""

import re

from schweizer.model.berger import cycle_length
from schweizer.model.settings import Settings


def round_robin_code(settings: Settings) -> str:
    is_swapped = settings.cycle_order == "fide"
    if settings.cycles == 1:
        return "BERGER_ROUNDROBIN"
    if settings.cycles == 2:
        return "FIDE_DOUBLEROUNDROBIN" if is_swapped else "BERGER_DOUBLEROUNDROBIN"
    return "CUSTOM_ROUNDROBIN" if is_swapped else f"BERGER_ROUNDROBIN_G{settings.cycles}"


def round_robin_settings(code: str, players: int, rounds: int) -> list[tuple[str, str]]:
    """The commands and values that the code stands for. If it gives no cycles, the rounds do."""
    whole_cycles, spare_rounds = divmod(rounds, cycle_length(players))
    if count := re.search(r"_G([0-9]+)$", code):
        cycles = count[1]
    elif "DOUBLE" in code:
        cycles = "2"
    else:
        cycles = "1" if spare_rounds else str(whole_cycles or 1)
    settings = [("System", "roundrobin"), ("Cycles", cycles)]
    if code.startswith("FIDE"):
        settings.append(("CycleOrder", "fide"))
    return settings
