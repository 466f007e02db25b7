"""The way in for the command line and the desk. It is no part of the public API."""

from itertools import islice
from typing import TYPE_CHECKING, BinaryIO, ParamSpec, Self, TypeVar

from schweizer.api.event import Event
from schweizer.event.file.editor import Edit, Editor, EventFile, Reversal
from schweizer.event.file.stores import StreamStore
from schweizer.formats.options import ReadOptions
from schweizer.inference.source import Source

if TYPE_CHECKING:
    from schweizer.event.replay import Recorded, Replay

__all__ = ["DirectedEvent", "Edit", "Reversal"]

_P = ParamSpec("_P")
_T = TypeVar("_T")
_LONGEST_LINE = 200


class DirectedEvent(Event):
    """An Event that also takes those edits of `event.edits` that have no public method."""

    @classmethod
    def of_stream(cls, stream: BinaryIO, name: str, options: ReadOptions) -> Self:
        """It can be read once, and not edited."""
        event = cls(b"")
        event.file = EventFile(StreamStore(stream, name), options)
        return event

    @property
    def source(self) -> Source:
        return self.file.read()

    def edit(self, edit: Edit[_P, _T], *values: _P.args, **named: _P.kwargs) -> _T:
        return self.file.edit(edit, *values, **named)

    def edit_reversibly(
        self, edit: Edit[_P, _T], *values: _P.args, **named: _P.kwargs
    ) -> tuple[_T, Reversal | None]:
        return self.file.edit_reversibly(edit, *values, **named)

    def revert(self, reversal: Reversal, is_trial: bool = False) -> None:
        (self.try_out if is_trial else self.edit)(Editor.revert, reversal)

    def try_out(self, edit: Edit[_P, _T], *values: _P.args, **named: _P.kwargs) -> _T:
        return self.file.try_out(edit, *values, **named)

    def replay(self, game: "Recorded") -> "Replay":
        from schweizer.event.replay import read_replay

        return read_replay(self.file, game.entry)

    def line(self, number: int) -> str:
        """The beginning of that line, to show beside its error."""
        with self.file.text() as text:
            # Each chunk ends where a line does.
            lines = (line for chunk in text for line in chunk.splitlines())
            found = next(islice(lines, number - 1, None), b"")
        return found.decode(errors="replace").lstrip("\ufeff").rstrip()[:_LONGEST_LINE]
