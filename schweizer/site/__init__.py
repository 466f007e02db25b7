"""A static site of one event or a folder of them, for any web space, and for the disk."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from schweizer import storage
from schweizer.errors import InputError, Notice, SchweizerError, StrictError, blaming
from schweizer.event.edits.create import file_stem
from schweizer.event.publishing import seekable_text
from schweizer.formats.options import AS_FOUND, ReadOptions
from schweizer.formats.packing import without_packing_suffix
from schweizer.inference.source import read_source
from schweizer.site.assets import asset_pages, edition, templates, text_page
from schweizer.site.folder import Page, SiteFolder, site_folder, stamp_of
from schweizer.site.pages import EventPages, Summary

_LIVE = "live.pgn"
# The index links to it, if someone has put one there.
_RATING_LIST = "ratings.html"
_NO_EVENTS = ("no-tournament", "file-empty")


@dataclass
class Published:
    """`notices` go by the file that they are about. A file with an error keeps its old pages."""

    events: int = 0
    written: int = 0
    removed: int = 0
    notices: dict[str, list[Notice]] = field(default_factory=dict)
    errors: list[SchweizerError] = field(default_factory=list)


class Site:
    """Each event has a folder, named after its file. If `is_strict`, a warning is an error."""

    def __init__(
        self, path: Path, options: ReadOptions = AS_FOUND, is_strict: bool = False
    ) -> None:
        self._path, self._options, self._is_strict = path, options, is_strict

    def publish(self, source: Path, is_followed: bool = False) -> Published:
        """A file joins the events that the site has. A folder's events take their place."""
        source.stat()
        self._require_apart_from(source)
        files = _events_in(source) if source.is_dir() else [source]
        with self._update() as (folder, done):
            for file in files:
                try:
                    done.notices[str(file)] = self._add_file(folder, file, is_followed)
                except SchweizerError as error:
                    if file is source:
                        raise
                    _record(error, file, done)
            if source.is_dir():
                for key in folder.events.keys() - set(map(key_of, files)):
                    del folder.events[key]
                    folder.keep_only(key, ())
        return done

    def publish_stream(self, stream: BinaryIO, title: str) -> Published:
        key = file_stem(title)
        with self._update() as (folder, done):
            done.notices[key] = self._add(folder, key, stream, None, {"stamp": "", "changed": 0})
        return done

    def relay(self, games: str) -> None:
        """Replaces the games in progress. They change so often that the manifest is left alone."""
        storage.put(self._path / _LIVE, [games.encode()])

    def prepare(self, source: Path) -> None:
        """For an event that is about to be played, and whose file may not exist yet."""
        self._require_apart_from(source)
        with self._update() as (folder, _):
            folder.claim([text_page(_LIVE, "")])
        self.relay("")

    def _require_apart_from(self, source: Path) -> None:
        if source.resolve().is_relative_to(self._path.resolve()):
            raise InputError(
                "this would be uploaded with the site, dates of birth and all; publish into a"
                " folder of its own",
                source=str(source),
                code="source-in-site",
            )

    @contextmanager
    def _update(self) -> Iterator[tuple[SiteFolder, Published]]:
        done = Published()
        with site_folder(self._path) as folder:
            index = Page("index.html", lambda: [_index(folder).encode()])
            folder.claim([index, *asset_pages()])
            yield folder, done
            folder.write([*asset_pages(), index])
            done.events, done.written, done.removed = (
                len(folder.events),
                folder.written,
                folder.removed,
            )

    def _add_file(self, folder: SiteFolder, file: Path, is_followed: bool) -> list[Notice]:
        """One that is as it was the last time, and had no warning then, is not even read."""
        key, version = key_of(file), storage.version_of(file)
        stamp = stamp_of(edition(), version, self._options, is_followed)
        if folder.events.get(key, {}).get("stamp") == stamp and folder.is_whole(key):
            return []
        with file.open("rb") as stream:
            facts = {"stamp": stamp, "changed": version[2]}
            return self._add(folder, key, stream, str(file), facts, is_followed)

    def _add(
        self,
        folder: SiteFolder,
        key: str,
        stream: BinaryIO,
        name: str | None,
        facts: Mapping[str, object],
        is_followed: bool = False,
    ) -> list[Notice]:
        with blaming(name), seekable_text(stream, self._options.encoding) as (text, found):
            source = read_source(text, name, self._options._replace(encoding=None))
            notices = [*found.notices, *source.reading_notices]
            has_warnings = any(notice.is_warning for notice in notices)
            if has_warnings and self._is_strict:
                raise StrictError(notices, name)
            event = EventPages(self._path, key, source, text, is_followed)
            folder.write(pages := event.pages())
        folder.keep_only(key, (page.name for page in pages))
        folder.events[key] = {**facts, "summary": event.summary._asdict()}
        if has_warnings:
            folder.events[key]["stamp"] = ""
        return notices


def key_of(file: Path) -> str:
    return Path(without_packing_suffix(file.name)).stem.strip(". ") or "event"


def _events_in(folder: Path) -> list[Path]:
    files = (file for file in folder.iterdir() if file.suffix.lower() == ".pgn" and file.is_file())
    if not (found := sorted(file for file in files if not file.name.startswith("."))):
        raise InputError(
            "there is no PGN file in this folder", source=str(folder), code="no-events"
        )
    return found


def _record(error: SchweizerError, file: Path, done: Published) -> None:
    """A folder may well hold an opening book."""
    if error.code in _NO_EVENTS:
        done.notices[str(file)] = [
            Notice("this is no event, and is left out", is_warning=False, code="left-out-of-site")
        ]
    else:
        done.errors.append(error)


def _index(folder: SiteFolder) -> str:
    """The events that are on come first, and then the latest."""
    events = {key: Summary(**own["summary"]) for key, own in folder.events.items()}
    keys = sorted(
        events,
        key=lambda key: (not events[key].is_over, events[key].day, folder.events[key]["changed"]),
        reverse=True,
    )
    return (
        templates()
        .get_template("index.html")
        .render(
            events={key: events[key] for key in keys},
            rating_list=_RATING_LIST if (folder.path / _RATING_LIST).is_file() else None,
        )
    )
