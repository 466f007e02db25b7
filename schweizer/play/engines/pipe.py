"""An engine's process, as lines sent and lines read before a deadline.

Threads do the reading, since Windows cannot wait for a pipe. They also note when each line came,
so that no work of ours runs on an engine's clock. Times are those of `time.perf_counter`.
"""

import re
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, NamedTuple

from schweizer.play.engines.launch import cannot_start, command_of, environment, folder_of
from schweizer.play.engines.setup import Engine
from schweizer.play.engines.tether import Tether

SENT, HEARD, STANDARD_ERROR = ">", "<", "!"

_TIME_TO_QUIT = 1.0
_LOOK_UP_EVERY = 0.25
_LONGEST_LINE = 2**16
# An empty pipe takes this much on every system, even if nobody reads it.
_PIPE_SIZE = 2048
# In blocks: how far the reading may run ahead of us, and how much of the past is kept.
_BACKLOG = 1000
_RECENT = 100
_WHOLE = 500_000
# Any line but an engine's thinking, which can wait for the move.
_URGENT = re.compile(r"\n(?!info | *\d+ +[-+]?\d)")


class Block(NamedTuple):
    """Whole lines that passed at one time."""

    time: float
    way: str
    text: str


class EndedError(Exception):
    """The process has ended, and all that it wrote has been read."""


class Pipe:
    def __init__(self, engine: Engine, keeps_all: bool) -> None:
        command, folder = command_of(engine), folder_of(engine)
        self._tether = Tether()
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                cwd=folder,
                env=environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                **self._tether.popen_arguments,
            )
        except OSError as error:
            self._tether.cut()
            raise cannot_start(engine, f"{command[0]}: {error.strerror}") from None
        self._tether.attach(self._process.pid)
        # Called now and then during a long wait, which it may end by raising.
        self.look_up: Callable[[], None] = lambda: None
        self.heard_at = 0.0
        self._is_closed = False
        # None ends them.
        self._blocks: deque[Block | None] = deque()
        self._bell: SimpleQueue[None] = SimpleQueue()
        self._lines: deque[str] = deque()
        self._dialogue: deque[Block] = deque()
        self._errors: deque[Block] = deque()
        self.forget(keeps_all)
        self._readers = [_thread(self._read_output), _thread(self._read_errors)]

    def send(self, *lines: str) -> None:
        text = "\n".join(lines)
        self._dialogue.append(Block(time.perf_counter(), SENT, text))
        data = f"{text}\n".encode()
        if len(data) <= _PIPE_SIZE:
            self._write(data)
        else:
            # An engine that has stopped reading must not hold us past its deadline.
            _thread(lambda: self._write(data)).join(_TIME_TO_QUIT)

    def read(self, deadline: float) -> str | None:
        """The next line, or None if none came before the deadline. Raises EndedError."""
        while not self._lines:
            if not self._blocks:
                if (seconds := deadline - time.perf_counter()) <= 0:
                    return None
                self._wait(min(seconds, _LOOK_UP_EVERY))
            elif (block := self._blocks[0]) is None:
                raise EndedError
            else:
                self._blocks.popleft()
                self.heard_at = block.time
                self._lines.extend(block.text.split("\n"))
        return self._lines.popleft().strip() if self.heard_at <= deadline else None

    def lines_until(self, deadline: float) -> Iterator[str]:
        while (line := self.read(deadline)) is not None:
            yield line

    def skip_unread(self) -> None:
        if self._lines or self._blocks:
            deque(self.lines_until(time.perf_counter()), maxlen=0)

    def past(self) -> list[Block]:
        blocks = [*self._dialogue.copy(), *self._errors.copy()]
        return sorted(blocks, key=lambda block: block.time)

    def last_line(self, way: str) -> str:
        texts = [block.text.strip() for block in self.past() if block.way == way]
        return next(filter(None, reversed(texts)), "").rpartition("\n")[2].strip()[:200]

    def forget(self, keeps_all: bool) -> None:
        """Starts the past anew. Standard error is kept apart, so that no search crowds it out."""
        size = _WHOLE if keeps_all else _RECENT
        self._dialogue, self._errors = deque(maxlen=size), deque(maxlen=size)

    def close(self, is_patient: bool = False) -> int:
        """Ends the process and its children, after a moment if patient. Returns its exit code."""
        if is_patient:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_TIME_TO_QUIT)
        self._is_closed = True
        self._tether.cut()
        self._process.kill()
        for reader in self._readers:
            reader.join(_TIME_TO_QUIT)
        if self._process.stdin:
            self._process.stdin.close()
        return self._process.wait()

    def _wait(self, seconds: float) -> None:
        try:
            self._bell.get(timeout=seconds)
        except Empty:
            self.look_up()
            if self._process.poll() is not None:
                # A child of a crashed engine would keep its pipes open, and so hide the crash.
                self._tether.cut()

    def _write(self, data: bytes) -> None:
        # That the engine has gone shows when its answer is read.
        with suppress(OSError, ValueError):
            while data and self._process.stdin:
                data = data[self._process.stdin.write(data) :]

    def _read_output(self) -> None:
        for block in _blocks_of(self._process.stdout, HEARD):
            self._dialogue.append(block)
            self._blocks.append(block)
            if _URGENT.search(f"\n{block.text}") or len(self._blocks) > _RECENT:
                self._bell.put(None)
            while len(self._blocks) > _BACKLOG and not self._is_closed:
                time.sleep(0.01)
        self._blocks.append(None)
        self._bell.put(None)

    def _read_errors(self) -> None:
        for block in _blocks_of(self._process.stderr, STANDARD_ERROR):
            self._errors.append(block)


def _blocks_of(stream: IO[bytes] | None, way: str) -> Iterator[Block]:
    assert stream is not None
    rest = b""
    with stream, suppress(OSError):
        while data := stream.read(_LONGEST_LINE):
            lines, end, rest = (rest[:_LONGEST_LINE] + data).rpartition(b"\n")
            if end:
                yield Block(time.perf_counter(), way, lines.decode(errors="replace"))
    if rest:
        yield Block(time.perf_counter(), way, rest.decode(errors="replace"))


def _thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
