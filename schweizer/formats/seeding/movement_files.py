"""The numbers that stand before the contestants: the sizes of groups, or a whole movement."""

import re
from collections.abc import Iterator

from schweizer.errors import InputError
from schweizer.errors.wording import counted
from schweizer.formats.seeding.list_file import ListFile
from schweizer.model.arguments import MAX_PLAYERS, MAX_ROUNDS
from schweizer.seeding.movements import Meetings, Movement, cyclic

# A movement is held whole, and grows with the square of this.
MAX_NUMBERS = 1_000
_MAX_MEETINGS = 10 * MAX_NUMBERS
# A cyclic movement is made from one round, so a small file could ask for gigabytes.
_MAX_IN_ALL = 2 * MAX_NUMBERS**2
_SIZES = re.compile(r"(?:([0-9]{1,9})[x×*])?([0-9]{1,9})")


def parse_sizes(text: str) -> list[int]:
    """Such as "1,5x11": a group of 1 and five of 11. Raises ValueError, saying what is wrong."""
    sizes: list[int] = []
    for word in re.split(r"[\s,]+", re.sub(r"\s*([x×*])\s*", r"\1", text.lower().strip())):
        match = _SIZES.fullmatch(word)
        count, size = (int(match[1] or 1), int(match[2])) if match else (0, 0)
        if not count or not size:
            raise ValueError("write sizes above 0, such as 4x15 for four groups of 15, or 1,5x11")
        if sum(sizes) + count * size > MAX_PLAYERS:
            raise ValueError(f"the limit is {MAX_PLAYERS} contestants")
        sizes += [size] * count
    return sizes


def starts_with_numbers(file: ListFile) -> bool:
    file.skip_empty_rows()
    words = _words("".join(file.lines[file.start : file.start + 1]))
    return bool(words) and all(re.fullmatch("[+-]?[0-9]+", word) for word in words)


def read_sizes(file: ListFile) -> list[int]:
    """The number of groups, and the size of each."""
    numbers = _Numbers(file)
    sizes = numbers.sizes(MAX_PLAYERS)
    numbers.finish(f"the sizes of {counted(len(sizes), 'group')}")
    return sizes


def read_movement(file: ListFile) -> Movement:
    numbers = _Numbers(file)
    rounds, meetings, blocks = numbers.header()
    schedule = tuple(numbers.round(n, meetings, sum(blocks)) for n in range(1, rounds + 1))
    numbers.finish(f"{counted(rounds, 'round')} of {counted(meetings, 'meeting')}")
    return Movement(schedule, tuple(blocks))


def read_first_round(file: ListFile) -> Movement:
    """A cyclic Howell, from a header whose groups are the moving and the stationary pairs."""
    numbers = _Numbers(file)
    rounds, meetings, blocks = numbers.header(smallest_block=0)
    if len(blocks) > 2 or not blocks[0]:
        raise InputError(
            "give two groups: the pairs that move, then those that stay",
            file.start,
            code="movement-groups",
        )
    first = numbers.round(1, meetings, sum(blocks))
    numbers.finish(f"a first round of {counted(meetings, 'meeting')}")
    return cyclic(first, rounds, blocks[0], sum(blocks))


def require_end(file: ListFile) -> None:
    file.skip_empty_rows()
    if file.start < len(file.lines):
        raise InputError(
            "the movement is complete before this line", file.start + 1, code="movement-complete"
        )


def movement_text(movement: Movement) -> str:
    """As `read_movement` reads it. A rest is no meeting, and is left out."""
    size = movement.size
    rounds = [[f"{a} {b}" for a, b in own if max(a, b) <= size] for own in movement.rounds]
    header = len(rounds), len(rounds[0]), len(movement.blocks), *movement.blocks
    return "".join(f"{line}\n" for line in (*header, *map(" ".join, rounds)))


class _Numbers:
    """Whole numbers, spread over lines in any way."""

    def __init__(self, file: ListFile) -> None:
        self._file = file
        file.has_numbers = True
        self._words: Iterator[str] = iter(())

    def take(self, what: str, lowest: int, highest: int) -> int:
        file = self._file
        while (word := next(self._words, None)) is None:
            last_line = max(file.start, 1)
            file.skip_empty_rows()
            if file.start == len(file.lines):
                raise InputError(
                    "the input ends before {what}", last_line, code="movement-cut-off", what=what
                )
            self._words = iter(_words(file.lines[file.start]))
            file.start += 1
        if not (re.fullmatch("[0-9]{1,9}", word) and lowest <= int(word) <= highest):
            raise InputError(
                '{what} must be a whole number from {lowest} to {highest}, not "{word}"',
                file.start,
                code="bad-movement-number",
                what=what,
                lowest=lowest,
                highest=highest,
                word=word[:40],
            )
        return int(word)

    def sizes(self, limit: int, smallest: int = 1) -> list[int]:
        count = self.take("the number of groups", 1, limit)
        sizes = [self.take(f"the size of group {n + 1}", smallest, limit) for n in range(count)]
        if sum(sizes) > limit:
            raise InputError(
                "the groups have {count} places, and the limit is {limit}",
                self._file.start,
                code="movement-size",
                count=sum(sizes),
                limit=limit,
            )
        return sizes

    def header(self, smallest_block: int = 1) -> tuple[int, int, list[int]]:
        rounds = self.take("the number of rounds", 1, MAX_ROUNDS)
        meetings = self.take("the number of meetings in a round", 1, _MAX_MEETINGS)
        if rounds * meetings > _MAX_IN_ALL:
            raise InputError(
                "this movement has {count} meetings, and the limit is {limit}",
                self._file.start,
                code="movement-size",
                count=rounds * meetings,
                limit=_MAX_IN_ALL,
            )
        return rounds, meetings, self.sizes(MAX_NUMBERS, smallest_block)

    def round(self, number: int, meetings: int, size: int) -> Meetings:
        return tuple(
            self._meeting(f"meeting {n + 1} of round {number}", size) for n in range(meetings)
        )

    def finish(self, what: str) -> None:
        file = self._file
        on_same_line = next(self._words, None) is not None
        if on_same_line or starts_with_numbers(file):
            line = file.start if on_same_line else file.start + 1
            raise InputError(
                "there are more numbers than {what}; check the counts",
                line,
                code="movement-surplus",
                what=what,
            )

    def _meeting(self, where: str, size: int) -> tuple[int, int]:
        one = self.take(f"the first number in {where}", 1, size)
        other = self.take(f"the second number in {where}", 1, size)
        if one == other:
            raise InputError(
                "{one} is on both sides of {where}",
                self._file.start,
                code="movement-self-play",
                one=one,
                where=where,
            )
        return one, other


def _words(line: str) -> list[str]:
    # A spreadsheet pads a short row with separators, and may quote it.
    return line.replace('"', " ").rstrip(",;| \t").split()
