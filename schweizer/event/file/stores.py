"""Where an event's bytes are kept, in a file or in memory, and how an edit gets there."""

import io
import os
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, Protocol, cast

from schweizer import storage
from schweizer.errors import InputError, Notice
from schweizer.event.file.splices import Splice, spliced
from schweizer.formats.utf8 import Encodings, Utf8Stream


class Store(Protocol):
    name: str | None

    def open(self) -> AbstractContextManager[BinaryIO]: ...

    def version(self) -> Hashable:
        """Changes whenever the bytes do."""

    def locked(self) -> AbstractContextManager[object]: ...

    def replacing(self, seen: Hashable) -> AbstractContextManager[BinaryIO]:
        """A stream whose bytes take the place of the version `seen`, unless the block fails."""

    def version_to_come(self, new: BinaryIO) -> Hashable:
        """That of the finished stream from `replacing`, once it has taken its place."""

    def losses(self) -> list[Notice]:
        """What an edit cannot keep."""

    def back_up(self) -> Path | None: ...


def write_spliced(store: Store, new: BinaryIO, splices: Sequence[Splice], found: Encodings) -> bool:
    """Writes the edited file, in its code page if it can keep that. Tells if it became UTF-8."""

    def write(page: str | None) -> None:
        new.seek(0)
        new.truncate()
        with store.open() as old:
            text = Utf8Stream(old, found.named)
            new.writelines(text.edited(partial(spliced, splices=splices), page))

    if found.page_for_edits is not None:
        with suppress(UnicodeError):
            write(found.page_for_edits)
            return False
    write(None)
    return not found.is_utf8


def migration_notice(backup: Path | None) -> Notice:
    kept = f"; the file as it was is {backup}" if backup else ""
    return Notice(
        "this file is now UTF-8, and whatever appends to it should write that too{kept}",
        is_warning=False,
        code="migrated",
        kept=kept,
    )


class FileStore:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.name: str | None = os.fspath(path)

    def open(self) -> BinaryIO:
        return self.path.open("rb")

    def version(self) -> Hashable:
        # A pipe cannot be read a second time, whatever its clock says.
        return storage.version_of(self.path) if self.path.is_file() else None

    def locked(self) -> AbstractContextManager[object]:
        if self.path.exists() and not self.path.is_file():
            raise InputError(
                "only an ordinary file can be edited", source=self.name, code="not-a-file"
            )
        return storage.locked(self.path)

    def replacing(self, seen: Hashable) -> AbstractContextManager[BinaryIO]:
        return storage.replacing(self.path, cast(storage.Version, seen))

    def version_to_come(self, new: BinaryIO) -> Hashable:
        # After the rename, another program may have written already.
        new.flush()
        return storage.version_of(Path(new.name))

    def losses(self) -> list[Notice]:
        notices = []
        if self.path.stat().st_nlink > 1:
            notices.append(
                Notice(
                    "this file has another hard link, which keeps the old text; use a symbolic one",
                    code="hard-link",
                )
            )
        if not storage.can_keep_group(self.path):
            notices.append(
                Notice("you are not in this file's group, so it gets your own", code="group-lost")
            )
        return notices

    def back_up(self) -> Path | None:
        return storage.back_up(self.path)


class MemoryStore:
    def __init__(self, data: bytes) -> None:
        self.name: str | None = None
        self._data = data
        self._edits = 0
        self._lock = threading.Lock()

    def open(self) -> AbstractContextManager[BinaryIO]:
        return io.BytesIO(self._data)

    def version(self) -> Hashable:
        return self._edits

    def locked(self) -> AbstractContextManager[object]:
        return self._lock

    @contextmanager
    def replacing(self, seen: Hashable) -> Iterator[BinaryIO]:
        yield (stream := io.BytesIO())
        self._data = stream.getvalue()
        self._edits += 1

    def version_to_come(self, new: BinaryIO) -> Hashable:
        return self._edits + 1

    def losses(self) -> list[Notice]:
        return []

    def back_up(self) -> Path | None:
        return None


class StreamStore(MemoryStore):
    """Standard input, which may be larger than the memory, and is read once."""

    def __init__(self, stream: BinaryIO, name: str | None) -> None:
        super().__init__(b"")
        self._stream, self.name = stream, name

    def open(self) -> AbstractContextManager[BinaryIO]:
        return nullcontext(self._stream)

    def locked(self) -> AbstractContextManager[object]:
        raise InputError("only an ordinary file can be edited", source=self.name, code="not-a-file")
