"""The round and its games in progress, as bars at the foot of a terminal."""

from rich.progress import TaskID

from schweizer.cli.meter import progress_bars


class Bars:
    def __init__(self) -> None:
        self._bars = progress_bars()
        self._round = self._bars.add_task("", count="")
        self._games: dict[str, TaskID] = {}
        self._finished = self._total = 0

    def round_begins(self, title: str, finished: int, total: int) -> None:
        self._finished, self._total = finished, total
        self._bars.reset(self._round, description=title, total=total)
        self._count()
        self._bars.start()

    def game_begins(self, label: str) -> None:
        if label not in self._games:
            self._games[label] = self._bars.add_task(f"  {label}", total=None, count="")

    def game_ends(self, label: str, line: str, is_fault: bool) -> None:
        """The line is printed above the bars."""
        self._bars.remove_task(self._games.pop(label))
        self._finished += 1
        self._count()
        self._bars.console.print(line, style="red" if is_fault else None)

    def close(self) -> None:
        if self._bars.live.is_started:
            self._bars.stop()

    def _count(self) -> None:
        count = f"{self._finished}/{self._total}"
        self._bars.update(self._round, completed=self._finished, count=count)
