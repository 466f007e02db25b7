"""The folder of a site, with its manifest: which files are ours, and what each was made from.

Nothing that the manifest lacks is ever replaced or deleted. A name is entered before its file is
written, so a run that is cut short leaves no file of ours unclaimed.
"""

import hashlib
import json
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from schweizer import storage
from schweizer.errors import InputError

MANIFEST = ".schweizer-site.json"


class Page(NamedTuple):
    """A file of the site. With the same `stamp` it would be the same, and so is not made again."""

    name: str
    render: Callable[[], Iterable[bytes]]
    stamp: str = ""


class _Written(NamedTuple):
    stamp: str = ""
    size: int = -1
    checksum: int = 0


# Its name is entered, and it may or may not have been written.
_CLAIMED = _Written()


def stamp_of(*facts: object) -> str:
    """For plain values, whose `repr` is the same in every run."""
    return hashlib.blake2s(repr(facts).encode(errors="replace"), digest_size=8).hexdigest()


class SiteFolder:
    """`events` is kept with the manifest, for whoever makes the index."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written = self.removed = 0
        self.events: dict[str, Any] = {}
        self._files: dict[str, _Written] = {}
        self._saved = b""
        with suppress(FileNotFoundError):
            self._saved = (path / MANIFEST).read_bytes()
        try:
            if self._saved:
                manifest = json.loads(self._saved)
                self._files = {name: _Written(*own) for name, own in manifest["files"].items()}
                self.events = dict(manifest["events"])
        except (ValueError, TypeError, KeyError, AttributeError):
            raise InputError(
                "this list of the site's files is damaged; publish into an empty folder",
                source=str(path / MANIFEST),
                code="manifest-damaged",
            ) from None

    def is_whole(self, folder: str) -> bool:
        return all(map(self._is_intact, self._names_in(folder)))

    def claim(self, pages: Sequence[Page]) -> None:
        """Raises InputError if someone else's file is in the way."""
        if new := [page for page in pages if page.name not in self._files]:
            for page in new:
                self._require_free(page)
            self._files |= dict.fromkeys((page.name for page in new), _CLAIMED)
            self.save()

    def write(self, pages: Sequence[Page]) -> None:
        self.claim(pages)
        folders: set[str] = set()
        for page in pages:
            known = self._files[page.name]
            if not (page.stamp and page.stamp == known.stamp and self._is_intact(page.name)):
                if (folder := page.name.rpartition("/")[0]) not in folders:
                    folders.add(folder)
                    (self.path / folder).mkdir(parents=True, exist_ok=True)
                self._files[page.name] = self._put(page, known)

    def keep_only(self, folder: str, names: Iterable[str]) -> None:
        """A file that someone has changed stays, and is replaced only if it is needed again."""
        for name in sorted(set(self._names_in(folder)).difference(names)):
            known, path = self._files[name], self.path / name
            if _is_inside(name) and path.is_file():
                if known != _CLAIMED and _measured(chunks_of(path)) != known[1:]:
                    continue
                path.unlink()
                self.removed += 1
                for parent in Path(name).parents[:-1]:
                    with suppress(OSError):
                        (self.path / parent).rmdir()
            del self._files[name]

    def folders(self) -> set[str]:
        return {name.partition("/")[0] for name in self._files if "/" in name} | set(self.events)

    def drop_idle_claims(self) -> None:
        """Someone else may yet put a file under such a name."""
        for name in [name for name, known in self._files.items() if known == _CLAIMED]:
            if not os.path.lexists(self.path / name):
                del self._files[name]

    def save(self) -> None:
        data = json.dumps({"files": self._files, "events": self.events}).encode()
        if data != self._saved:
            with storage.replacing(self.path / MANIFEST) as stream:
                stream.write(data)
            self._saved = data

    def _put(self, page: Page, known: _Written) -> _Written:
        path, chunks = self.path / page.name, page.render()
        if isinstance(chunks, list):
            written = _Written(page.stamp, *_measured(chunks))
            if written[1:] == known[1:] and self._is_intact(page.name):
                return written
            storage.put(path, chunks)
        else:
            # It may be too large for memory.
            storage.put(path, chunks)
            written = _Written(page.stamp, *_measured(chunks_of(path)))
        self.written += 1
        return written

    def _require_free(self, page: Page) -> None:
        if os.path.lexists(path := f"{self.path}/{page.name}"):
            raise InputError(
                "the site needs this name, but Schweizer did not write the file; move it, or"
                " publish into another folder",
                source=path,
                code="foreign-file",
            )

    def _is_intact(self, name: str) -> bool:
        try:
            return os.stat(f"{self.path}/{name}").st_size == self._files[name].size  # noqa: PTH116
        except OSError:
            return False

    def _names_in(self, folder: str) -> list[str]:
        return [name for name in self._files if name.startswith(f"{folder}/")]


@contextmanager
def site_folder(path: Path, patience: float) -> Iterator[SiteFolder]:
    """Keeps our other processes out. What was written is recorded, whatever happens."""
    path.mkdir(parents=True, exist_ok=True)
    with storage.locked(path / MANIFEST, patience):
        folder = SiteFolder(path)
        folder.drop_idle_claims()
        try:
            yield folder
        finally:
            folder.drop_idle_claims()
            folder.save()


def chunks_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as stream:
        yield from iter(lambda: stream.read(2**20), b"")


def _measured(chunks: Iterable[bytes]) -> tuple[int, int]:
    size = checksum = 0
    for chunk in chunks:
        size, checksum = size + len(chunk), zlib.crc32(chunk, checksum)
    return size, checksum


def _is_inside(name: str) -> bool:
    """A manifest comes back from a web space or a repository, where others may write."""
    path = PureWindowsPath(name)
    return not path.anchor and ".." not in path.parts
