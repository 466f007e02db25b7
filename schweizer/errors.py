"""What can go wrong, and what is only worth saying."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

_SHOWN = 5


class SchweizerError(Exception):
    """Base of every error that this package raises on purpose.

    It reads `FILE:LINE: message`, less whatever is not known.
    """

    def __init__(self, message: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.source = source

    def __str__(self) -> str:
        return located(self.message, self.source, self.line)


class InputError(SchweizerError):
    """The input is wrong, ambiguous or past a limit."""


class LimitError(InputError):
    """The request makes sense, but it is larger than this program takes."""


class ChangedError(InputError):
    """The game or round that an edit names is no longer as its author saw it."""


class PairingError(SchweizerError):
    """The input was understood, but it leaves no round to pair."""


class EventOverError(PairingError):
    """The last round has been paired."""


class NotYetError(PairingError):
    """The next round waits for results or for players, as every event does at times."""


class InternalError(SchweizerError):
    """A self-check failed: a fault of this program, not of its input."""


@dataclass(frozen=True)
class Notice:
    """A warning, or a note that calls for no action. One stands for every case of its cause."""

    message: str
    lines: tuple[int, ...] = ()
    is_warning: bool = True

    @property
    def cause(self) -> str:
        """The message without its count of cases."""
        return self.message.removesuffix(_cases(self.lines))


class StrictError(InputError):
    """Warnings were to be taken as errors, and these notices hold one."""

    def __init__(self, notices: Sequence[Notice], source: str | None) -> None:
        warnings = counted(sum(notice.is_warning for notice in notices), "warning")
        super().__init__(f"stopped by --strict after {warnings}", None, source)
        self.notices = notices


@contextmanager
def blaming(source: str | None) -> Iterator[None]:
    """Names the file in the errors of code that knows only its lines."""
    try:
        yield
    except SchweizerError as error:
        error.source = error.source or source
        raise


def located(message: str, source: str | None, line: int | None) -> str:
    if source is None:
        return f"line {line}: {message}" if line else message
    return f"{source}:{line}: {message}" if line else f"{source}: {message}"


def listed(items: Iterable[object], shown: int = _SHOWN, last: str = "and") -> str:
    """The first few items and how many follow, to keep a message on one line."""
    words = [str(item) for item in items]
    if len(words) > shown:
        return f"{', '.join(words[:shown])} and {len(words) - shown} more"
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(names: Iterable[str]) -> str:
    return listed(f'"{name}"' for name in names)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def on_lines(lines: Sequence[int]) -> str:
    return f"line{'' if len(lines) == 1 else 's'} {listed(lines)}"


def cases_notice(message: str, lines: list[int], is_warning: bool = True) -> Notice:
    """One notice for all cases of a cause, with their count and their first lines."""
    return Notice(message + _cases(lines), tuple(lines), is_warning)


def _cases(lines: Sequence[int]) -> str:
    return f" ({counted(len(lines), 'case')}: {on_lines(lines)})" if len(lines) > 1 else ""
