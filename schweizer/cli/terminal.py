"""What the commands share: their input, and all that they print."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from schweizer.errors import InputError, Notice, counted, located
from schweizer.event.output import write_output
from schweizer.formats.encoding import decode
from schweizer.inference.source import Source, read_source
from schweizer.storage import is_same_file
from schweizer.views.tables import Row, printable, render

STANDARD_STREAM = "-"


class Reporter(NamedTuple):
    """Warnings and notes, on standard error."""

    strict: bool = False
    quiet: bool = False

    def notices(self, source: str | None, notices: Iterable[Notice]) -> None:
        """Under --strict, raises InputError after showing any warnings."""
        warnings = 0
        for message, lines, is_warning in ((n.message, n.lines, n.is_warning) for n in notices):
            warnings += is_warning
            if is_warning or not self.quiet:
                kind = "warning" if is_warning else "note"
                complain(located(f"{kind}: {message}", source, next(iter(lines), None)))
        if warnings and self.strict:
            raise InputError(
                f"stopped by --strict after {counted(warnings, 'warning')}", None, source
            )

    def note(self, text: str) -> None:
        if not self.quiet:
            complain(text)


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    if name == STANDARD_STREAM:
        yield sys.stdin.buffer
    else:
        with Path(name).open("rb") as stream:
            yield stream


def load(name: str, reporter: Reporter) -> Source:
    with opened(name) as stream:
        source = read_source(stream, source_name(name))
    reporter.notices(source_name(name), source.tournament.notices)
    return source


def require_two_files(source: str, target: str, advice: str) -> None:
    if STANDARD_STREAM not in (source, target) and is_same_file(Path(source), Path(target)):
        raise InputError(f"the output would replace its own tournament; {advice}", source=source)


def deliver(data: bytes, target: str, source: Source | None) -> None:
    if target == STANDARD_STREAM:
        emit(data)
    elif backup := write_output(Path(target), data, source):
        lacking = f" that {source.tournament.source} lacks" if source else ""
        complain(
            f"{target}: warning: it held results or other text{lacking}, and is kept as {backup}"
        )


def source_name(name: str) -> str:
    return "<stdin>" if name == STANDARD_STREAM else name


def complain(line: str) -> None:
    print(printable(line), file=sys.stderr)


def say(*lines: str) -> None:
    """Prints for people, in the terminal's own encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(printable(line).encode(encoding, "backslashreplace").decode(encoding))


def emit(data: bytes) -> None:
    """Prints for programs: the exact bytes, unless they would go to a terminal."""
    if sys.stdout.isatty():
        say(*decode(data).replace("\r\n", "\n").removesuffix("\n").split("\n"))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)


def show(rows: Sequence[Row], form: str) -> None:
    table = render(rows, form)
    if form == "text":
        say(*table.splitlines())
    else:
        emit(table.encode())
