"""The PGN record of a played game, in the layout that `journal/recovery.py` knows."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import chess

from schweizer.formats.pgn.tags import record_text
from schweizer.play.books.positions import Opening
from schweizer.play.engines.driver import score_text
from schweizer.play.engines.setup import Engine
from schweizer.play.live import Ply
from schweizer.play.referee import Adjudication, Verdict

_COLUMNS = 79
# What an engine says goes into a comment. Recovery relies on a movetext without these.
_NOT_IN_COMMENTS = re.compile(r"[^ -~]|[%;\[{}]")
_LONGEST_NAME = 120


class Fixture(NamedTuple):
    """All that it takes to play a game, here or on another machine."""

    tags: Mapping[str, str]
    white: Engine
    black: Engine
    opening: Opening
    adjudication: Adjudication
    keeps_dialogue: bool = False


class Scoresheet(NamedTuple):
    """`own_names` are what White's and Black's engines call themselves."""

    plies: Sequence[Ply]
    verdict: Verdict
    start: datetime
    end: datetime
    own_names: tuple[str, str] = ("", "")


def game_pgn(fixture: Fixture, sheet: Scoresheet) -> str:
    movetext = "\n".join(wrapped(_movetext(fixture.opening, sheet)))
    return record_text(_tags(fixture, sheet), movetext)


def as_comment(text: str) -> str:
    return _NOT_IN_COMMENTS.sub("?", text)[: _COLUMNS - 6].strip()


def _tags(fixture: Fixture, sheet: Scoresheet) -> dict[str, str]:
    """The pairing's tags keep their places, since recovery knows a record of ours by them."""
    opening, start = fixture.opening, sheet.start
    tags = {**fixture.tags, "Date": f"{start:%Y.%m.%d}", "Result": sheet.verdict.result.value}
    tags |= opening_tags(opening)
    white, black = _time_control(fixture.white), _time_control(fixture.black)
    if white == black:
        tags["TimeControl"] = white
    else:
        tags.pop("TimeControl", None)
        tags |= {"WhiteTimeControl": white, "BlackTimeControl": black}
    tags |= {"PlyCount": str(len(sheet.plies)), "Termination": sheet.verdict.termination}
    engines = zip(("EngineWhiteName", "EngineBlackName"), sheet.own_names, strict=True)
    tags |= {tag: _one_line(name) for tag, name in (*opening.names, *engines) if name.strip()}
    minutes, seconds = divmod(max(round((sheet.end - start).total_seconds()), 0), 60)
    return tags | {
        "GameStartTime": f"{start:%Y-%m-%dT%H:%M:%S %z}".strip(),
        "GameEndTime": f"{sheet.end:%Y-%m-%dT%H:%M:%S %z}".strip(),
        "GameDuration": f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}",
    }


def opening_tags(opening: Opening) -> dict[str, str]:
    variant = {"Variant": "Chess960"} if opening.chess960 else {}
    return variant | ({"SetUp": "1", "FEN": opening.fen} if opening.is_set_up else {})


def _time_control(engine: Engine) -> str:
    return f"1/{engine.movetime:g}" if engine.movetime else str(engine.tc or "-")


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))[:_LONGEST_NAME]


def _movetext(opening: Opening, sheet: Scoresheet) -> Iterator[str]:
    for index, ply in enumerate(sheet.plies, opening.start().ply()):
        number, is_black = divmod(index, len(chess.COLORS))
        yield f"{number + 1}{'...' if is_black else '.'} {ply.san}"
        yield f"{{ {_comment(ply)} }}"
    yield f"{{ {as_comment(sheet.verdict.reason)} }}"
    yield sheet.verdict.result.value


def _comment(ply: Ply) -> str:
    """Such as `+0.31/12 0.520s, tl=9.580s, n=48113`, as cutechess and fastchess write it."""
    if ply.seconds is None:
        return "book"
    comment = f"{ply.seconds:.3f}s"
    if ply.score is not None:
        comment = f"{score_text(ply.score)}/{ply.depth or 0} {comment}"
    if ply.clock is not None:
        comment += f", tl={ply.clock:.3f}s"
    if ply.nodes:
        comment += f", n={ply.nodes}"
    return comment


def wrapped(pieces: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and len(lines[-1]) + len(piece) < _COLUMNS:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines
