"""What was said to and by the engines, for one who looks for the cause of a fault."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from schweizer.errors import Notice
from schweizer.play.engines.pipe import STANDARD_ERROR, Block

_LAST_LINES = 40
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


def dialogue_text(pasts: Mapping[str, Sequence[Block]], is_whole: bool) -> str:
    """The lines of these engines in order of time: all, or the last of each with its errors."""
    lines: list[tuple[float, str]] = []
    for name, past in pasts.items():
        talk: list[tuple[float, str]] = []
        errors: list[tuple[float, str]] = []
        for time, way, text in past:
            own = errors if way == STANDARD_ERROR else talk
            own += [(time, f"{name} {way} {line.rstrip()}") for line in text.split("\n")]
        lines += talk + errors if is_whole else talk[-_LAST_LINES:] + errors[-_LAST_LINES:]
    lines.sort(key=lambda line: line[0])
    return "".join(f"{time - lines[0][0]:9.3f} {_CONTROL.sub('?', text)}\n" for time, text in lines)


def faults_log(event: Path) -> Path:
    return event.with_name(f"{event.stem}.faults.log")


def add_to_log(path: Path, title: str, text: str) -> list[Notice]:
    """A log that cannot be written stops no event."""
    try:
        with path.open("a", encoding="utf-8") as stream:
            stream.write(f"== {_CONTROL.sub('?', title)}\n{text}\n")
    except OSError as error:
        return [
            Notice(
                "the log {path} cannot be written: {strerror}",
                code="log-unwritable",
                path=path,
                strerror=error.strerror,
            )
        ]
    return []
