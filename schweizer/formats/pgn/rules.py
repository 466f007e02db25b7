"""The escape commands that name players, to and from the model."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from schweizer.errors import InputError
from schweizer.formats.pgn.escapes import Directive, escape_line
from schweizer.formats.spelling import is_bye_name, name_key
from schweizer.model.arguments import POINT, decimal_text
from schweizer.model.settings import AVOID, AVOID_DURING, BYE, GROUP, PAIR, TRF_PLAYER, VIRTUAL
from schweizer.model.tournament import (
    ALL_ROUNDS,
    BYE_NAME,
    BYE_SHARES,
    Avoidance,
    Bye,
    ByeRequest,
    FixedBoard,
    Group,
    Player,
    Registration,
    Round,
    Rules,
    Tournament,
    VirtualPoints,
)

# Gives the player whom a name in a command means, or raises InputError.
Finder = Callable[[str, Directive], str]

_KIND_BY_SHARE = {share: kind for kind, share in BYE_SHARES.items()}


def read_rules(directives: Iterable[Directive], find: Finder) -> Rules:
    requests, boards, avoidances, grants = [], [], [], []
    groups: dict[str, tuple[str, dict[str, None]]] = {}
    for directive in directives:
        command, values, line, _ = directive
        if command is BYE:
            name, number, share, *_ = (*values, 0)
            requests.append(
                ByeRequest(Bye(find(name, directive), _KIND_BY_SHARE[share]), number, line)
            )
        elif command is PAIR:
            boards.append(_fixed_board(directive, find))
        elif command is AVOID or command is AVOID_DURING:
            names = _players(values if command is AVOID else values[2:], directive, find)
            if len(names) < 2:
                raise InputError(
                    f'%{command.name} needs two players, but names only "{names[0]}"', line
                )
            avoidances.append(
                Avoidance(names, line, ALL_ROUNDS if command is AVOID else _rounds(directive))
            )
        elif command is VIRTUAL:
            grants.append(
                VirtualPoints(_players(values[3:], directive, find), _rounds(directive), values[2])
            )
        elif command is GROUP:
            _, members = groups.setdefault(name_key(values[0]), (values[0], {}))
            members.update(dict.fromkeys(_players(values[1:], directive, find)))
    clubs = tuple(Group(label, tuple(members)) for label, members in groups.values())
    return Rules(tuple(requests), tuple(boards), tuple(avoidances), clubs, tuple(grants))


def settled(tournament: Tournament) -> Tournament:
    """Keeps the last request for each player and round, and turns those of past rounds into byes.

    So a %bye line also stands for its BYE game, in case a script did not keep that.
    """
    last = {(r.bye.player, r.round): r for r in tournament.rules.bye_requests}.values()

    def with_byes(round_: Round) -> Round:
        wanted = [
            r.bye for r in last if r.round == round_.number and r.bye.player not in round_.present
        ]
        return replace(round_, byes=round_.byes + tuple(wanted)) if wanted else round_

    pending = tuple(request for request in last if request.round >= tournament.next_round)
    return replace(
        tournament,
        rounds=tuple(map(with_byes, tournament.rounds)),
        schedule=tuple(map(with_byes, tournament.schedule)),
        rules=tournament.rules._replace(bye_requests=pending),
    )


def rule_lines(rules: Rules) -> Iterator[str]:
    for request in rules.bye_requests:
        yield escape_line(BYE, request.bye.player, request.round, BYE_SHARES[request.bye.kind])
    for board in rules.fixed_boards:
        yield escape_line(PAIR, board.white, board.black or BYE_NAME, board.round)
    for rule in rules.avoidances:
        if rule.rounds == ALL_ROUNDS:
            yield escape_line(AVOID, *rule.players)
        else:
            yield escape_line(AVOID_DURING, rule.rounds[0], rule.rounds[-1], *rule.players)
    for names, rounds, points in rules.virtual_points:
        yield escape_line(VIRTUAL, rounds[0], rounds[-1], decimal_text(points, POINT), *names)
    for label, names in rules.groups:
        yield escape_line(GROUP, label, *names)


def registered(
    players: Iterable[Player], directives: Iterable[Directive], find: Finder
) -> tuple[Player, ...]:
    """The players with their %TRFPlayer data."""
    lines = {find(d.values[0], d): d for d in directives if d.command is TRF_PLAYER}
    holders: dict[int, str] = {}
    for name, (_, (_, number, *_), line, _) in lines.items():
        if holders.setdefault(number, name) != name:
            raise InputError(f'"{holders[number]}" already has the pairing number {number}', line)
    return tuple(
        replace(p, registration=Registration(*lines[p.name].values[1:])) if p.name in lines else p
        for p in players
    )


def _players(names: Iterable[str], directive: Directive, find: Finder) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find(name, directive) for name in names))


def _rounds(directive: Directive) -> range:
    first, last, *_ = directive.values
    if first > last:
        raise InputError(f"the first round, {first}, comes after the last", directive.line)
    return range(first, last + 1)


def _fixed_board(directive: Directive, find: Finder) -> FixedBoard:
    white, black = sorted(directive.values[:2], key=is_bye_name)
    opponent = None if is_bye_name(black) else find(black, directive)
    board = FixedBoard(find(white, directive), opponent, directive.values[2], directive.line)
    if board.white == opponent:
        raise InputError(f'%pair has "{opponent}" on both sides of the board', directive.line)
    return board
