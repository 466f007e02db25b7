"""Many events under each of several settings, on the same fields."""

import multiprocessing
import random
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from schweizer.errors import PairingError
from schweizer.model.players import Player
from schweizer.model.tournament import Tournament
from schweizer.progress import task
from schweizer.simulation.events import SPREAD, Rates, play_out, random_field, with_strengths
from schweizer.simulation.quality import Quality, quality_of


@dataclass(frozen=True)
class Experiment:
    """`field` is the players, or how many to make up for each event."""

    starts: Sequence[Tournament]
    field: Sequence[Player] | int
    ratings: str
    rates: Rates
    seed: int
    spread: int = SPREAD

    def trial(self, index: int) -> list[Quality | None]:
        """One event under each of the settings. None stands for a system that got stuck."""
        rng = random.Random(f"{self.seed} {index}")
        players = self.field
        if isinstance(players, int):
            players = random_field(players, rng, self.spread)
        entrants = with_strengths(players, self.ratings, rng)
        strengths = {player.name: strength for player, strength in entrants}
        qualities: list[Quality | None] = []
        for start in self.starts:
            try:
                event = play_out(
                    start, entrants, self.rates, random.Random(f"{self.seed} {index} games")
                )
            except PairingError:
                qualities.append(None)
            else:
                qualities.append(quality_of(event, strengths))
        return qualities

    def trials(self, count: int, jobs: int) -> list[list[Quality | None]]:
        """The results are the same for any number of jobs."""
        results = []
        with task("Playing events", count) as progress:
            for result in self._trials(count, jobs):
                results.append(result)
                progress.done += 1
        return results

    def _trials(self, count: int, jobs: int) -> Iterator[list[Quality | None]]:
        # The first one runs here, so that bad settings fail at once.
        yield self.trial(0)
        if jobs == 1 or count < 20:
            yield from map(self.trial, range(1, count))
            return
        context = multiprocessing.get_context("spawn")
        ignore_interrupt = (signal.SIGINT, signal.SIG_IGN)
        pool = ProcessPoolExecutor(min(jobs, 60), context, signal.signal, ignore_interrupt)
        try:
            yield from pool.map(self.trial, range(1, count), chunksize=5)
        finally:
            pool.shutdown(cancel_futures=True)
