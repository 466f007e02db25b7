"""What can go wrong, and what is only worth saying.

Each has a stable code, a cause with its values, and perhaps the name of a remedy: see `wording`.
Advice that reads the same in every front end is part of the cause. No code reads a message.
"""

from collections.abc import Hashable, Iterator, KeysView, Sequence, ValuesView
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from schweizer.errors.remedies import API
from schweizer.errors.wording import Problem, Wording, located


def _problem(
    message: str | Problem, code: str, remedy: str | None, values: dict[str, Any]
) -> Problem:
    if isinstance(message, Problem):
        return message
    # A problem is worded more than once, and may be pickled, which no iterator or view survives.
    kept = {
        name: tuple(value) if isinstance(value, Iterator | KeysView | ValuesView) else value
        for name, value in values.items()
    }
    return Problem(code, message, remedy, kept)


class SchweizerError(Exception):
    """Base of every error that this package raises on purpose.

    It reads `FILE:LINE: message`, less whatever is not known.
    """

    def __init__(
        self,
        message: str | Problem,
        line: int | None = None,
        source: str | None = None,
        *,
        code: str = "",
        remedy: str | None = None,
        **values: Any,
    ) -> None:
        self.problem = _problem(message, code, remedy, values)
        self.message = API.of(self.problem)
        super().__init__(self.message)
        self.line = line
        self.source = source

    @property
    def code(self) -> str:
        return self.problem.code

    def worded(self, wording: Wording) -> str:
        return located(wording.of(self.problem), self.source, self.line)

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


@dataclass(frozen=True, init=False)
class Notice:
    """A warning, or a note that calls for no action. One stands for every case of its cause."""

    message: str
    lines: tuple[int, ...]
    is_warning: bool
    # With it, `dataclasses.replace` would take the finished message for a template.
    code: str = field(init=False)
    if TYPE_CHECKING:
        # It is no field, so that `asdict` gives plain data.
        problem: Problem

    def __init__(
        self,
        message: str | Problem,
        lines: tuple[int, ...] = (),
        is_warning: bool = True,
        *,
        code: str = "",
        remedy: str | None = None,
        **values: Any,
    ) -> None:
        problem = _problem(message, code, remedy, values)
        worded = API.of(problem)
        vars(self).update(
            message=worded, lines=lines, is_warning=is_warning, code=problem.code, problem=problem
        )

    @property
    def gist(self) -> Hashable:
        """Equal for notices that differ only in where their lines stand."""
        return self.code, self.problem.cause, repr(self.problem.values), len(self.lines)

    def unlocated(self) -> Self:
        """For showing beside another file than that of its lines."""
        return type(self)(self.problem, (), self.is_warning)

    def at(self, lines: Sequence[int]) -> Self:
        """For all cases of its cause, with their count and their first lines."""
        return type(self)(self.problem._replace(cases=tuple(lines)), tuple(lines), self.is_warning)


class StrictError(InputError):
    """Warnings were to be taken as errors, and these notices hold one."""

    def __init__(self, notices: Sequence[Notice], source: str | None) -> None:
        count = sum(notice.is_warning for notice in notices)
        super().__init__(
            "stopped by --strict after {count:#warning}", None, source, code="strict", count=count
        )
        self.notices = notices


def require_no_warning(notices: Sequence[Notice], source: str | None) -> None:
    """What --strict asks for."""
    if any(notice.is_warning for notice in notices):
        raise StrictError(notices, source)


@contextmanager
def blaming(source: str | None) -> Iterator[None]:
    """Names the file in the errors of code that knows only its lines."""
    try:
        yield
    except SchweizerError as error:
        error.source = error.source or source
        raise
