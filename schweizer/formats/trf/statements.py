"""What the records of a TRF say, where several may speak of one thing. The last of them holds."""

from collections.abc import Hashable, Iterator

from schweizer.errors import Notice


class Statements:
    def __init__(self) -> None:
        self._said: dict[Hashable, tuple[object, int]] = {}
        # For each line that contradicts an earlier one, that line.
        self._overruled: dict[int, int] = {}

    def add(self, subject: Hashable, value: object, line: int) -> None:
        former, earlier = self._said.get(subject, (value, line))
        if former != value and earlier != line:
            self.overrule(earlier, line)
        self._said[subject] = value, line

    def overrule(self, earlier: int, later: int) -> None:
        self._overruled.setdefault(later, earlier)

    def notices(self) -> Iterator[Notice]:
        if self._overruled:
            yield Notice(
                "this record contradicts that on line {other_line}, and the later one counts",
                code="records-contradict",
                other_line=self._overruled[min(self._overruled)],
            ).at(sorted(self._overruled))
