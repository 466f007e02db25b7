"""A file's names and values as text, and what they tell of its encoding."""

from schweizer.errors import Notice
from schweizer.formats.encoding import code_page, decode, is_utf8
from schweizer.formats.pgn.table import RecordTable
from schweizer.formats.pgn.tags import unescaped
from schweizer.formats.spelling import is_bye_name
from schweizer.model.games import BYE_NAME


class Texts:
    def __init__(self, encoding: str | None) -> None:
        self.names: set[str] = set()
        self._page = code_page(encoding)
        self._is_named = encoding is not None
        self._by_value: dict[bytes, str] = {}
        self._has_utf8 = False
        # The names and the commands that are not UTF-8.
        self._stray_names: dict[str, bytes] = {}
        self._stray_commands: list[tuple[int, bytes]] = []

    def decoded(self, data: bytes) -> str:
        return decode(data, self._page)

    def value(self, data: bytes) -> str:
        return unescaped(self.decoded(data)).strip()

    def name(self, data: bytes) -> str:
        if (name := self._by_value.get(data)) is not None:
            return name
        name = self.value(data)
        if is_bye_name(name):
            name = BYE_NAME
        if not is_utf8(data):
            self._stray_names[name] = data
        elif not data.isascii():
            self._has_utf8 = True
        self._by_value[data] = name
        self.names.add(name)
        return name

    def note_command(self, data: bytes, line: int) -> None:
        """Takes in a command whose names are not ASCII."""
        if is_utf8(data):
            self._has_utf8 = True
        else:
            self._stray_commands.append((line, data))

    def encoding_of_names(self) -> str:
        """The code page if it is that of all names beyond ASCII, and otherwise UTF-8."""
        has_strays = bool(self._stray_names or self._stray_commands)
        return (self._page or "cp1252") if has_strays and not self._has_utf8 else "utf-8"

    def encoding_for_edits(self, *values: bytes) -> str:
        """Where the names leave it open, other values of the file decide, or the user has."""
        telling = [is_utf8(value) for value in values if not value.isascii()]
        if self._has_utf8 or any(telling) or not (telling or self._page):
            return self.encoding_of_names()
        return self._page or "cp1252"

    def notices(self, table: RecordTable) -> list[Notice]:
        if self._is_named or not (self._stray_names or self._stray_commands):
            return []
        from schweizer.formats.garbling import garbling_notices

        lines = {side.name: table.first_line(side) for side in reversed(table.sides)}
        names = [(lines[name], data) for name, data in self._stray_names.items() if name in lines]
        return garbling_notices(sorted(names + self._stray_commands))
