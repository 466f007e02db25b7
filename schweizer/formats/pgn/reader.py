"""Reads a PGN stream into a Tournament."""

from dataclasses import dataclass, replace
from typing import BinaryIO

from schweizer.errors import InputError, blaming
from schweizer.formats.pgn.doubts import doubts
from schweizer.formats.pgn.entries import Contents, is_bye_name, read_contents
from schweizer.formats.pgn.escapes import Directive, read_settings
from schweizer.formats.pgn.roster import Roster
from schweizer.formats.pgn.rounds import Placement, place
from schweizer.formats.pgn.slots import Slot
from schweizer.formats.spelling import name_key
from schweizer.settings import AVOID, BYE, GROUP, PAIR
from schweizer.tournament import (
    BYE_SHARES,
    Avoidance,
    Bye,
    ByeKind,
    ByeRequest,
    FixedBoard,
    Game,
    Group,
    Result,
    Round,
    Rules,
    Tournament,
)

_BYE_KINDS = {share: kind for kind, share in BYE_SHARES.items()}


@dataclass(frozen=True)
class PgnFile:
    """A tournament, with where its records stand for the commands that edit them."""

    tournament: Tournament
    contents: Contents
    placement: Placement
    roster: Roster

    @property
    def current_round(self) -> int | None:
        """The lowest round with an open pairing."""
        rounds = self.placement.rounds.items()
        return min((n for n, slots in rounds if any(slot.is_open for slot in slots)), default=None)


def read_pgn(stream: BinaryIO, source: str | None = None) -> PgnFile:
    with blaming(source):
        contents = read_contents(stream)
        require_players(contents)
        return assemble(contents, source)


def require_players(contents: Contents) -> None:
    if contents.mentions or contents.directives:
        return
    if contents.is_blank:
        raise InputError(
            'the file is empty; enter the players with lines like %new "name" "rating"'
        )
    raise InputError("this is no PGN tournament: it has no game with a player and no %new line")


def assemble(contents: Contents, source: str | None) -> PgnFile:
    settings = read_settings(contents.directives)
    roster = Roster(contents, settings)
    placement = place(contents.entries, roster.names, settings)
    placement.require_round_limit()
    played = placement.played
    requests = _bye_requests(contents.directives, placement, roster)
    rounds = tuple(
        _with_requests(round_of(number, placement.rounds.get(number, [])), requests)
        for number in range(1, played + 1)
    )
    schedule = tuple(
        _with_requests(round_of(number, slots), requests)
        for number, slots in placement.rounds.items()
        if number > played and any(slot.is_open for slot in slots)
    )
    tournament = Tournament(
        players=roster.players,
        rounds=rounds,
        schedule=schedule,
        settings=settings,
        rules=_rules(contents.directives, roster, [r for r in requests if r.round > played]),
        event=contents.event,
        site=contents.site,
        source=source,
        encoding=contents.encoding,
    )
    notices = [*contents.notices, *roster.notices, *placement.notices]
    notices += doubts(tournament, placement, roster.entered_at)
    return PgnFile(replace(tournament, notices=tuple(notices)), contents, placement, roster)


def round_of(number: int, slots: list[Slot]) -> Round:
    games, byes = [], []
    for slot in slots:
        outcome = slot.entry.outcome
        if isinstance(outcome, Result) and slot.black is not None:
            games.append(Game(slot.white, slot.black, outcome))
        elif isinstance(outcome, ByeKind):
            byes.append(Bye(slot.white, outcome))
    return Round(number, tuple(games), tuple(byes))


def _bye_requests(
    directives: list[Directive], placement: Placement, roster: Roster
) -> list[ByeRequest]:
    """One for each player and round. A %bye line overrules a BYE game, and the last line wins."""
    played = placement.played
    requests = [
        ByeRequest(Bye(slot.white, slot.entry.outcome), number, slot.entry.line)
        for number, slots in placement.rounds.items()
        for slot in slots
        if number > played and slot.is_requested_bye and isinstance(slot.entry.outcome, ByeKind)
    ]
    for directive in directives:
        if directive.command is BYE:
            name, number, share, *_ = (*directive.values, 0)
            bye = Bye(roster.find(name, directive), _BYE_KINDS[share])
            requests.append(ByeRequest(bye, number, directive.line))
    return list({(request.bye.player, request.round): request for request in requests}.values())


def _with_requests(round_: Round, requests: list[ByeRequest]) -> Round:
    """A %bye line also stands for its BYE game, in case a script did not keep that."""
    if not (wanted := [request.bye for request in requests if request.round == round_.number]):
        return round_
    missing = tuple(bye for bye in wanted if bye.player not in round_.present)
    return replace(round_, byes=round_.byes + missing)


def _rules(directives: list[Directive], roster: Roster, requests: list[ByeRequest]) -> Rules:
    boards, avoidances = [], []
    groups: dict[str, tuple[str, list[str]]] = {}
    for directive in directives:
        command, values, line, _ = directive
        if command is PAIR:
            white, black = sorted(values[:2], key=is_bye_name)
            opponent = None if is_bye_name(black) else roster.find(black, directive)
            boards.append(FixedBoard(roster.find(white, directive), opponent, values[2], line))
            if boards[-1].white == opponent:
                raise InputError(f'%pair has "{opponent}" on both sides of the board', line)
        elif command is AVOID:
            names = tuple(dict.fromkeys(roster.find(name, directive) for name in values))
            if len(names) < 2:
                raise InputError(f'%avoid needs two players, but names only "{names[0]}"', line)
            avoidances.append(Avoidance(names, line))
        elif command is GROUP:
            _, members = groups.setdefault(name_key(values[0]), (values[0], []))
            members += [roster.find(name, directive) for name in values[1:]]
    return Rules(
        tuple(requests),
        tuple(boards),
        tuple(avoidances),
        tuple(Group(label, tuple(dict.fromkeys(members))) for label, members in groups.values()),
    )
