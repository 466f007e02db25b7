"""A static site of one event or a folder of them, for any web space, and for the disk."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from schweizer import storage
from schweizer.errors import InputError, Notice, SchweizerError, blaming, require_no_warning
from schweizer.event.edits.create import file_stem
from schweizer.event.publishing import seekable_text
from schweizer.event.series import series_tables
from schweizer.formats.options import AS_FOUND, ReadOptions
from schweizer.formats.packing import without_packing_suffix
from schweizer.formats.spelling import name_key
from schweizer.inference.source import has_trf_name, read_source
from schweizer.site.assets import asset_pages, edition, templates, text_page
from schweizer.site.folder import Page, SiteFolder, site_folder, stamp_of
from schweizer.site.pages import EventPages, Summary, series_page
from schweizer.standings.series import SeriesTable

_LIVE = "live.pgn"
# The index links to it, if someone has put one there.
_RATING_LIST = "ratings.html"
# Of all at the top of the site that is no event's folder.
_OTHER_ENDINGS = (".html", ".css", ".js", ".pgn", ".series")
_NO_EVENTS = ("no-tournament", "file-empty")
# Another event that is played at the same time may be publishing all of its games.
_PATIENCE = 300.0


@dataclass
class Published:
    """`notices` go by the file that they are about. A file with an error keeps its old pages."""

    events: int = 0
    written: int = 0
    removed: int = 0
    taken_off: list[str] = field(default_factory=list)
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
        done = Published()
        files = _events_in(source, done) if source.is_dir() else [source]
        # Whoever plays has games to tend, and tries again later.
        with self._update(done, 0 if is_followed else _PATIENCE) as folder:
            for file in files:
                try:
                    done.notices[str(file)] = self._add_file(folder, file, is_followed)
                except SchweizerError as error:
                    if file is source:
                        raise
                    _record(error, file, done)
            if source.is_dir():
                series = self._add_series(folder, files, done)
                _take_off(folder, folder.folders() - set(map(key_of, files)) - series, done)
            elif name := folder.events[key_of(source)]["summary"].get("series"):
                done.notices[str(source)].append(
                    Notice(
                        'the table of "{series}" is made only when the whole folder is published',
                        is_warning=False,
                        code="series-not-published",
                        series=name,
                    )
                )
        return done

    def _add_series(self, folder: SiteFolder, files: list[Path], done: Published) -> set[str]:
        """Only a folder has all the events of a series at hand. Gives the series' own folders."""
        summaries = {file: folder.events.get(key_of(file), {}).get("summary", {}) for file in files}
        named = {file: own["series"] for file, own in summaries.items() if own.get("series")}
        sources, unreadable = {}, set()
        for file, name in named.items():
            try:
                with file.open("rb") as stream:
                    sources[file.name] = read_source(stream, str(file), self._options)
            except InputError:
                unreadable.add(_series_key(name))
        # An event with an error has been named, and its series keeps the old page as it does.
        tables = [own for own in series_tables(sources).values() if isinstance(own, SeriesTable)]
        for table in tables:
            if (key := _series_key(table.title)) in unreadable:
                continue
            try:
                if self._is_strict:
                    require_no_warning(table.notices, table.title)
            except SchweizerError as error:
                done.errors.append(error)
            else:
                folder.write([series_page(key, table)])
                done.notices[table.title] = [own for own in table.notices if own.is_warning]
        return set(map(_series_key, named.values()))

    def publish_stream(self, stream: BinaryIO, title: str) -> Published:
        key = file_stem(title)
        with self._update(done := Published()) as folder:
            done.notices[key] = self._add(folder, key, stream, None, {"stamp": "", "changed": 0})
        return done

    def relay(self, games: str) -> None:
        """Replaces the games in progress. They change so often that the manifest is left alone."""
        storage.put(self._path / _LIVE, [games.encode()])

    def prepare(self, source: Path) -> None:
        """For an event that is about to be played, and whose file may not exist yet."""
        self._require_apart_from(source)
        with self._update(Published()) as folder:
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
    def _update(self, done: Published, patience: float = _PATIENCE) -> Iterator[SiteFolder]:
        with site_folder(self._path, patience) as folder:
            index = Page("index.html", lambda: [_index(folder).encode()])
            folder.claim([index, *asset_pages()])
            yield folder
            folder.write([*asset_pages(), index])
            done.events = len(folder.events)
            done.written, done.removed = folder.written, folder.removed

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
            if self._is_strict:
                require_no_warning(notices, name)
            event = EventPages(self._path, key, source, text, is_followed)
            folder.write(pages := event.pages())
        folder.keep_only(key, (page.name for page in pages))
        folder.events[key] = {**facts, "summary": event.summary._asdict()}
        if any(notice.is_warning for notice in notices):
            folder.events[key]["stamp"] = ""
        return notices


def key_of(file: Path) -> str:
    """An event's folder."""
    key = Path(without_packing_suffix(file.name)).stem.strip(". ") or "event"
    return f"{key}-event" if key.lower().endswith(_OTHER_ENDINGS) else key


def _series_key(name: str) -> str:
    """Two series may differ only in a sign, as A+ and A do."""
    stem, key = file_stem(name), name_key(name)
    mark = "" if stem.replace("-", "") == key else f"-{crc32(key.encode()):08x}"
    return f"{stem}{mark}.series"


def _events_in(folder: Path, done: Published) -> list[Path]:
    """Of files with one name, a plain PGN goes before a packed one or a TRF, which may copy it."""
    found: dict[str, Path] = {}
    for file in sorted(folder.iterdir(), key=lambda file: (file.suffix != ".pgn", file.name)):
        name = without_packing_suffix(file.name).lower()
        if (
            not (name.endswith(".pgn") or has_trf_name(name))
            or name[0] == "."
            or not file.is_file()
        ):
            continue
        if (first := found.setdefault(key_of(file).casefold(), file)) is not file:
            notice = Notice(
                "this is left out, since {other} has its name",
                is_warning=False,
                code="name-taken-in-site",
                other=first.name,
            )
            done.notices[str(file)] = [notice]
    if not found:
        raise InputError("there is no event in this folder", source=str(folder), code="no-events")
    return list(found.values())


def _take_off(folder: SiteFolder, keys: set[str], done: Published) -> None:
    for key in sorted(keys):
        folder.keep_only(key, ())
        if folder.events.pop(key, None):
            done.taken_off.append(key)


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
    series = {_series_key(own.series): own.series for own in events.values() if own.series}
    return (
        templates()
        .get_template("index.html")
        .render(
            events={key: events[key] for key in keys},
            series={key: name for key, name in series.items() if key in folder.folders()},
            rating_list=_RATING_LIST if (folder.path / _RATING_LIST).is_file() else None,
        )
    )
