"""The `001` lines of a TRF: each player's data and rounds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from schweizer.errors import InputError
from schweizer.formats.trf import layout
from schweizer.model.arguments import MAX_ROUNDS, parse_rating
from schweizer.model.games import Bye, ByeKind, Game, Result, Round
from schweizer.model.players import Profile

_CELL = re.compile(r"([ \d]{4}) ([WB -]) ([10=+\-WDLUFHZBX *?½])  ", re.ASCII)
_RESULTS = {codes: result for result, codes in layout.RESULT_CODES.items()}
# Lichess marks both sides of a game in progress as absent. Some mark the loser of a forfeit so.
_RESULTS |= {
    "ZZ": Result.OPEN,
    "+Z": Result.WHITE_WINS_BY_FORFEIT,
    "Z+": Result.BLACK_WINS_BY_FORFEIT,
}
# The 2014 draft wrote B for the bye, and older files a result with no opponent.
_BYES = {code: kind for kind, code in layout.BYE_CODES.items()}
_BYES |= dict.fromkeys("B+1W", ByeKind.ALLOCATED) | dict.fromkeys("=D", ByeKind.HALF_POINT)
_BYES |= dict.fromkeys("-0L", ByeKind.ZERO_POINT)
_AS_RATED = str.maketrans(layout.UNRATED_CODES + "½ *X", layout.RATED_CODES + "=???")


class RoundCell(NamedTuple):
    opponent: int = 0
    colour: str = "-"
    code: str = " "

    @property
    def bye(self) -> ByeKind | None:
        return None if self.opponent else _BYES.get(self.code)

    @property
    def is_absence(self) -> bool:
        return not self.opponent and self.bye in (None, ByeKind.ZERO_POINT)


@dataclass
class PlayerLine:
    line: int
    name: str
    rating: int | None
    number: int
    profile: Profile
    points: str
    cells: list[RoundCell]

    def cell(self, round_number: int) -> RoundCell:
        return self.cells[round_number - 1] if round_number <= len(self.cells) else RoundCell()


def read_player(text: str, line: int) -> PlayerLine:
    try:
        return _by_columns(text, line)
    except InputError:
        # Some programs pad a name to 33 bytes of UTF-8, not 33 characters.
        name = text[layout.NAME].encode()[: layout.NAME_WIDTH].decode(errors="ignore")
        end = layout.NAME.start + len(name)
        with suppress(InputError):
            return _by_columns(text[:end].ljust(layout.NAME.stop) + text[end:], line)
        raise


def read_round(players: dict[int, PlayerLine], number: int) -> Round:
    """Before a player's first round a `Z` is an absence. After it, it is a zero-point bye."""
    byes = [
        Bye(player.name, kind)
        for player in players.values()
        if (kind := player.cell(number).bye)
        and (
            kind is not ByeKind.ZERO_POINT
            or not all(cell.is_absence for cell in player.cells[:number])
        )
    ]
    byes.sort(key=lambda bye: bye.kind is ByeKind.ALLOCATED)
    return Round(number, tuple(_games(players, number)), tuple(byes))


def _by_columns(text: str, line: int) -> PlayerLine:
    number = text[layout.NUMBER].strip()
    if not (number.isascii() and number.isdigit() and int(number)):
        raise InputError(
            "columns 5 to 8 must hold a pairing number from 1", line, code="bad-trf-number"
        )
    points = text[layout.POINTS].strip().replace(",", ".")
    gaps = text[8:9] + text[47:48] + text[52:53] + text[79:80] + text[84:85]
    if "\t" in text or gaps.strip() or not re.fullmatch(r"-?\d*\.?\d+|", points, re.ASCII):
        raise InputError(
            "the columns of this line are shifted; a name fills columns 15 to 47",
            line,
            code="trf-columns-shifted",
        )
    try:
        rating = parse_rating(text[layout.RATING].strip())
    except ValueError:
        raise InputError(
            '"{text}" in columns 49 to 52 is no rating',
            line,
            code="bad-rating",
            text=text[layout.RATING],
        ) from None
    starts = range(layout.FIRST_CELL, len(text), layout.CELL_WIDTH)
    if len(starts) > MAX_ROUNDS:
        raise InputError(
            "this line has {count} rounds, and the limit is {max_rounds}",
            line,
            code="round-limit",
            count=len(starts),
            max_rounds=MAX_ROUNDS,
        )
    cells = []
    for round_number, start in enumerate(starts, 1):
        written = text[start : start + layout.CELL_WIDTH].ljust(layout.CELL_WIDTH)
        if not (cell := _CELL.fullmatch(written.upper())) or " " in cell[1].strip():
            raise InputError(
                'round {round} reads "{written}"; columns {start} to {end} must hold opponent,'
                ' colour and result, as in "  12 w 1"',
                line,
                code="bad-trf-cell",
                round=round_number,
                written=written.strip(),
                start=start + 1,
                end=start + 8,
            )
        cells.append(RoundCell(int(cell[1].strip() or 0), cell[2].lower(), cell[3]))
    profile = Profile(*(text[column].strip() for column in layout.PERSONAL))
    return PlayerLine(line, text[layout.NAME].strip(), rating, int(number), profile, points, cells)


def _games(players: dict[int, PlayerLine], number: int) -> Iterator[Game]:
    # Numbered here, since a round would otherwise copy each game to number it.
    boards = count(1)
    for own_number, player in players.items():
        own = player.cell(number)
        if not own.opponent:
            continue
        if own.opponent == own_number or own.opponent not in players:
            raise InputError(
                "round {round} has the impossible opponent {opponent}",
                player.line,
                code="impossible-opponent",
                round=number,
                opponent=own.opponent,
            )
        opponent = players[own.opponent]
        other = opponent.cell(number)
        colours = own.colour + other.colour
        # A forfeit may come without colours.
        is_white = colours == "wb" or (colours != "bw" and own_number < own.opponent)
        codes = own.code + other.code if is_white else other.code + own.code
        result = _RESULTS.get(codes.translate(_AS_RATED))
        has_colours = colours in ("wb", "bw") or (result is not None and result.is_forfeit)
        if other.opponent != own_number or result is None or not has_colours:
            raise InputError(
                'round {round} of "{name}" ({own}) disagrees with that of "{other_name}" on line'
                " {other_line} ({other})",
                player.line,
                code="trf-disagrees",
                round=number,
                name=player.name,
                own=_shown(own),
                other_name=opponent.name,
                other_line=opponent.line,
                other=_shown(other),
            )
        if is_white:
            is_rated = set(codes).isdisjoint(layout.UNRATED_CODES)
            yield Game(player.name, opponent.name, result, is_rated, next(boards))


def _shown(cell: RoundCell) -> str:
    return f"{cell.opponent} {cell.colour} {cell.code}".strip()
