"""Looks players up by id in a rating list, which may have millions and is read as a stream."""

import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import BinaryIO, Literal, NamedTuple
from xml.etree import ElementTree

from schweizer.errors import InputError, blaming
from schweizer.formats.lists.cells import profile_value, rating_of
from schweizer.formats.lists.columns import Columns
from schweizer.formats.lists.entrant import Entrant
from schweizer.formats.lists.headings import HEAD_ROWS, ColumnRole, find_heading, find_separator
from schweizer.formats.lists.layout import ListTable, choose_sheet, heading_score
from schweizer.formats.lists.records import EntrantReader
from schweizer.formats.lists.rows import MEGABYTE, Row, read_limited, split_rows, tidy
from schweizer.formats.lists.workbook import Workbook, is_workbook
from schweizer.formats.packing import HEAD_SIZE, content_of, peeked
from schweizer.formats.utf8 import Utf8Stream
from schweizer.model.players import Profile
from schweizer.model.profiles import understood

Speed = Literal["standard", "rapid", "blitz"]
SPEEDS: tuple[Speed, ...] = ("standard", "rapid", "blitz")

_TEXT_RATINGS = {"standard": "SRtng", "rapid": "RRtng", "blitz": "BRtng"}
_XML_RATINGS = {"standard": "rating", "rapid": "rapid_rating", "blitz": "blitz_rating"}
_XML_ID = re.compile(rb"<fideid>\s*0*([0-9]+)\s*<")
# The list of one speed heads its ratings with its month, as in "JAN26".
_MONTH = re.compile(r"[A-Za-z]{3}[0-9]{2}")
_FIGURES = re.compile(rf"[SRB]Rtng|B-day|{_MONTH.pattern}")
_MOST_EXCESS = 100
_LONGEST_RECORD = MEGABYTE
# A spreadsheet's columns are judged by this many rows.
_SAMPLE_ROWS = 500


class RatingList(NamedTuple):
    """FIDE's text or XML, or a spreadsheet with a column of ids; each of them packed or not."""

    stream: BinaryIO
    name: str | None = None
    speed: Speed = "standard"
    encoding: str | None = None

    def look_up(self, ids: Collection[str]) -> dict[str, Entrant]:
        """The records of those ids that the list has."""
        with blaming(self.name):
            stream = content_of(self.stream, _largest_file, may_be_workbook=True).stream
            return {record.profile.fide_id: record for record in self._records(stream, ids)}

    def _records(self, stream: BinaryIO, ids: Collection[str]) -> Iterable[Entrant]:
        mark, stream = peeked(stream, HEAD_SIZE)
        if is_workbook(mark):
            book = Workbook(read_limited(stream))
            return self._from_rows(book.rows(choose_sheet(book, {})[0]), ids)
        chunks: Iterator[bytes] = iter(Utf8Stream(stream, self.encoding))
        head = next(chunks, b"").removeprefix("\ufeff".encode()).lstrip()
        chunks = chain([head], chunks)
        wanted = {fide_id.encode() for fide_id in ids}
        if head.startswith(b"<"):
            return self._from_xml(_blocks(chunks, b"</player>"), wanted)
        blocks = _blocks(chunks, b"\r" if b"\r" in head and b"\n" not in head else b"\n")
        if re.match(rb"ID[ _]Number +Name ", head, re.IGNORECASE):
            return self._from_text(head.splitlines()[0].decode(), blocks, wanted)
        lines = (line for block in blocks for line in _lines(block))
        top = list(islice(lines, HEAD_ROWS))
        found = find_separator(lambda: top, heading_score({}))
        if found is None:
            raise _no_rating_list()
        return self._from_rows(split_rows(chain(top, lines), found[0]), ids)

    def _from_text(
        self, heading: str, blocks: Iterable[bytes], wanted: set[bytes]
    ) -> Iterator[Entrant]:
        words = list(re.finditer(r"ID Number|\S+", heading, re.IGNORECASE))
        ends = pairwise([*(word.start() for word in words), None])
        spans = {word[0]: slice(*span) for word, span in zip(words, ends, strict=True)}
        rating = _TEXT_RATINGS[self.speed]
        if rating not in spans:
            rating = next(filter(_MONTH.fullmatch, spans), "")
        if not spans.keys() >= {rating, "Name", "Fed", "Sex", "Tit", "B-day"}:
            raise InputError(
                "this is FIDE's list in an old layout, such as that of 2004; download today's",
                code="rating-list-layout",
            )
        id_width = spans["Name"].start
        for block in blocks:
            for data in [line for line in block.splitlines() if line[:id_width].strip() in wanted]:
                line = _in_columns(data.decode(), spans)
                cell = {word: tidy(line[span]) for word, span in spans.items()}
                title, fide_id = cell["Tit"] or cell.get("WTit", ""), line[:id_width].strip()
                profile = Profile(cell["Sex"], title, cell["Fed"], fide_id, cell["B-day"])
                yield _record(cell["Name"], cell[rating], profile)

    def _from_xml(self, blocks: Iterable[bytes], wanted: set[bytes]) -> Iterator[Entrant]:
        """Only the records that are wanted are parsed."""
        has_ids = False
        for block in blocks:
            for match in _XML_ID.finditer(block):
                has_ids = True
                if match[1] in wanted:
                    start = block.rfind(b"<player", 0, match.start())
                    end = block.find(b"</player>", match.end()) + len(b"</player>")
                    yield self._xml_record(block[start:end], match[1].decode())
        if not has_ids:
            raise _no_rating_list()

    def _xml_record(self, xml: bytes, fide_id: str) -> Entrant:
        try:
            player = ElementTree.fromstring(xml.decode())
        except ElementTree.ParseError:
            raise _damaged(fide_id) from None
        tags = {element.tag: tidy(element.text or "") for element in player}
        sex, country, born = (tags.get(tag, "") for tag in ("sex", "country", "birthday"))
        title = tags.get("title") or tags.get("w_title", "")
        # The list of one speed has a plain <rating>.
        rating = tags.get(_XML_RATINGS[self.speed], tags.get("rating", ""))
        return _record(tags.get("name", ""), rating, Profile(sex, title, country, fide_id, born))

    def _from_rows(self, rows: Iterator[Row], ids: Collection[str]) -> Iterator[Entrant]:
        top = list(islice(rows, _SAMPLE_ROWS))
        found = find_heading({"": top}, heading_score({}))
        if found is None:
            raise _no_rating_list()
        table = ListTable(found[1], [row for row in top if row.line > found[1].line])
        places = Columns(table, self._column_of_speed(found[1]), is_partial=True).places
        if ColumnRole.FIDE_ID not in places:
            raise _no_rating_list()
        reader = EntrantReader(table, places)
        for row in chain(table.rows, rows):
            text = row.cell(places[ColumnRole.FIDE_ID])
            with suppress(ValueError):
                if (text.lstrip("0") if text.isdigit() else profile_value("fide_id", text)) in ids:
                    yield reader.entrant(row)

    def _column_of_speed(self, heading: Row) -> dict[ColumnRole, str]:
        if self.speed == "standard":
            return {}
        for number, cell in enumerate(heading.cells, 1):
            if self.speed in cell.lower() or cell == _TEXT_RATINGS[self.speed]:
                return {ColumnRole.RATING: str(number), ColumnRole.SECOND_RATING: ""}
        raise InputError(
            "no column of this list is headed as {speed}",
            heading.line,
            code="no-such-speed",
            speed=self.speed,
        )


def _largest_file(sizes: Mapping[str, int]) -> str:
    return max(sizes, key=sizes.__getitem__)


def _blocks(chunks: Iterable[bytes], end: bytes) -> Iterator[bytes]:
    """The same bytes, cut only after `end`."""
    held = b""
    for chunk in chunks:
        whole, cut, held = (held + chunk).rpartition(end)
        if len(held) > _LONGEST_RECORD:
            raise _no_rating_list()
        yield whole + cut
    yield held


def _lines(data: bytes) -> list[str]:
    return list(io.StringIO(data.decode(), newline=None))


def _in_columns(line: str, spans: Mapping[str, slice]) -> str:
    """Titles that are too long for their column push the figures to the right."""
    figures = [span for word, span in spans.items() if _FIGURES.fullmatch(word)]
    end = spans.get("OTit", spans["Tit"]).stop
    for excess in range(_MOST_EXCESS if line[end - 1 : end].strip() else 0):
        moved = line[:end] + line[end + excess :]
        if all(re.fullmatch(r"\d* *", moved[span]) for span in figures):
            return moved
    return line


def _record(name: str, rating: str, profile: Profile) -> Entrant:
    """From FIDE's fields, of which any may be empty, 0 or of a kind that we do not keep."""
    known = Profile(**{field: understood(field, text) for field, text in profile._asdict().items()})
    try:
        return Entrant(name, rating_of(rating), known)
    except ValueError:
        raise _damaged(profile.fide_id) from None


def _damaged(fide_id: str) -> InputError:
    return InputError(
        "the record of {fide_id} is damaged; download the list again",
        code="rating-record-damaged",
        fide_id=fide_id,
    )


def _no_rating_list() -> InputError:
    return InputError(
        "this is no rating list; give FIDE's text or XML list, or a spreadsheet with a column"
        ' headed "FIDE ID"',
        code="no-rating-list",
    )
