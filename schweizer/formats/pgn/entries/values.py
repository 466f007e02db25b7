"""From the raw values of a record's tags to what they mean.

A single record and a run of them go through the same functions. These are cached, since most
values stand in a file many times.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from schweizer.formats.pgn.entries.table import NO_NUMBER, Side, Terms
from schweizer.formats.pgn.faults import Blame, fault_of
from schweizer.formats.pgn.results import RULING_KEY, is_rated, result_of
from schweizer.formats.pgn.revisions import REVISION_KEYS, revision_of
from schweizer.formats.pgn.tags import tag_text
from schweizer.formats.spelling import is_bye_name
from schweizer.model.arguments import MAX_NAME_LENGTH, parse_rating
from schweizer.model.games import BYE_NAME
from schweizer.model.profiles import understood

WHITE_TAGS = (b"white", b"whiteelo", b"whitefideid", b"whitetitle")
BLACK_TAGS = (b"black", b"blackelo", b"blackfideid", b"blacktitle")
TERMS_TAGS = (b"result", RULING_KEY, b"termination", b"rated", b"event", b"date", *REVISION_KEYS)
MOMENT_TAGS = (b"utcdate", b"date", b"utctime", b"time", b"starttime")
_CACHED = 2**15

_NUMBER = re.compile(rb"\s*(?:(?i:round|runde|ronde|rd|r)\.?\s*)?0*(\d{1,9})")
_PLAIN_NUMBERS = re.compile(rb'(?:[0-9]{1,9}+")++')
_DAY = re.compile(rb"(\d{4})[./-](\d\d)[./-](\d\d)")
_TIME = re.compile(rb"(\d\d):(\d\d)(?::(\d\d))?")
NO_PLAYER = frozenset(("", "?", BYE_NAME))


class Values:
    """`side` takes the values of WHITE_TAGS or BLACK_TAGS. `terms` ends in those of TERMS_TAGS."""

    def __init__(self) -> None:
        self.side = lru_cache(_CACHED)(self._new_side)
        self.terms = lru_cache(_CACHED)(self._new_terms)
        # Those that are no player's, and those that are too long.
        self.unusual_names = set(NO_PLAYER)
        self.names: set[str] = set()
        # The text of each Elo tag that is no rating.
        self.unread_ratings: dict[Side, str] = {}
        self._name = cache(self._new_name)

    def _new_name(self, value: bytes) -> str:
        name = BYE_NAME if is_bye_name(text := tag_text(value)) else text
        self.names.add(name)
        return name

    def _new_side(
        self, name: bytes | None, elo: bytes | None, fide_id: bytes | None, title: bytes | None
    ) -> Side:
        side = Side(
            self._name(b"?" if name is None else name),
            None,
            understood("fide_id", tag_text(fide_id)) if fide_id else "",
            understood("title", tag_text(title)) if title else "",
        )
        try:
            side.rating = _rating(elo) if elo else None
        except ValueError:
            self.unread_ratings[side] = tag_text(elo or b"")
        if len(side.name) > MAX_NAME_LENGTH:
            self.unusual_names.add(side.name)
        return side

    def _new_terms(
        self,
        token: bytes,
        other: bytes | None,
        has_moves: bool,
        marked: bool,
        blame: Blame | None,
        is_by_engines: bool,
        *values: bytes | None,
    ) -> Terms | ValueError:
        tags = {name: value for name, value in zip(TERMS_TAGS, values, strict=True) if value}
        try:
            result = result_of(tags, (other, token), has_moves)
        except ValueError as error:
            return error.with_traceback(None)
        event = tag_text(tags.get(b"event", b"")) or "?"
        year = max(number_in(tags.get(b"date", b"")), 0) or None
        rated = is_rated(tags, result, has_moves)
        of_engines = fault_of(blame, result), is_by_engines
        return Terms(
            result,
            event,
            year,
            has_moves,
            marked,
            rated,
            revision_of(tags),
            len(token),
            *of_engines,
        )


def numbers_in(values: Sequence[bytes]) -> list[int]:
    if not any(values):
        return [NO_NUMBER] * len(values)
    # A runner may number a million games, which no cache holds.
    is_plain = _PLAIN_NUMBERS.fullmatch(b'"'.join(values) + b'"')
    return list(map(int, values)) if is_plain else list(map(number_in, values))


def subrounds_in(values: Sequence[bytes]) -> list[int]:
    return list(map(subround_in, values)) if b"." in b"".join(values) else [NO_NUMBER] * len(values)


def subround_in(value: bytes) -> int:
    return number_in(value.partition(b".")[2])


@lru_cache(maxsize=4096)
def number_in(value: bytes) -> int:
    return int(match[1]) if (match := _NUMBER.match(value)) else NO_NUMBER


def moment_in(*values: bytes | None) -> int:
    """From the values of MOMENT_TAGS: the digits of the day and the time, or 0."""
    utc_date, date, utc_time, time, start = values
    return _digits(utc_date or date, _DAY) * 10**6 + _digits(utc_time or time or start, _TIME)


@lru_cache(maxsize=4096)
def _digits(value: bytes | None, form: re.Pattern[bytes]) -> int:
    return int(b"".join(match.groups(b"00"))) if value and (match := form.match(value)) else 0


@lru_cache(maxsize=4096)
def _rating(value: bytes) -> int | None:
    return parse_rating(tag_text(value))
