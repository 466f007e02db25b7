"""Who is away in a TRF. Its one letter `Z` stands for a bye, an absence and a withdrawal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from schweizer.errors import Notice
from schweizer.formats.trf.players import PlayerLine
from schweizer.model.games import Bye, ByeKind, Round
from schweizer.model.rules import ByeRequest, FixedBoard, RollCall
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of
from schweizer.systems.history import dropped_byes


def with_absences(
    tournament: Tournament, lines: Sequence[PlayerLine], removed: set[str], staying: set[str]
) -> Tournament:
    """With the withdrawals, and with what the cells of the rounds to come ask for.

    `removed` and `staying` are those whom our comments name, so that nothing is left to infer.
    """
    has_absences = system_of(tournament).takes("absent")
    requests = [
        *(_requests(tournament, lines) if has_absences else ()),
        *tournament.rules.bye_requests,
    ]
    inferred = _withdrawn(tournament, lines, requests) if has_absences else set()
    gone = (removed | inferred) - staying
    rounds = [_without_roll_call(round_, tournament) for round_ in tournament.rounds]
    tournament = replace(
        tournament,
        players=tuple(replace(p, active=p.name not in gone) for p in tournament.players),
        rounds=_without_final_absences(rounds, gone),
        schedule=tuple(_without_roll_call(round_, tournament) for round_ in tournament.schedule),
        rules=tournament.rules._replace(
            bye_requests=tuple(r for r in requests if r.bye.player not in gone)
        ),
    )
    return _with_preset_byes(tournament, lines) if has_absences else tournament


def without_guesses(tournament: Tournament) -> Tournament:
    """A TRF records every bye. So whoever seems to have lost one had not yet entered."""
    calls = []
    for number in dropped_byes(tournament) if system_of(tournament).takes("absent") else ():
        seen = tournament.absent(number).union(*(r.present for r in tournament.rounds[:number]))
        if away := tuple(p.name for p in tournament.players if p.name not in seen):
            calls.append(RollCall(number, away, are_present=False))
    return tournament.with_rules(roll_calls=(*tournament.rules.roll_calls, *calls))


def doubts(
    tournament: Tournament, lines: Sequence[PlayerLine], staying: set[str]
) -> Iterator[Notice]:
    if system_of(tournament).takes("absent"):
        yield from _missing_players(tournament, lines, staying)
        yield from _surplus_byes(tournament, lines)


def _missing_players(
    tournament: Tournament, lines: Sequence[PlayerLine], staying: set[str]
) -> Iterator[Notice]:
    """One player who missed one round is everyday. More may have left without a word."""
    last = len(tournament.rounds)
    if last in (0, tournament.settings.rounds):
        return
    unexplained = tournament.active_names - staying - tournament.absent(last)
    missing = [
        player
        for player in lines
        if player.name in unexplained
        and all(cell.is_absence for cell in player.cells[last - 1 :])
        and not all(cell.is_absence for cell in player.cells)
    ]
    if len(missing) > 1 or any(player.cell(last - 1).is_absence for player in missing):
        count = (
            "1 active player has" if len(missing) == 1 else f"{len(missing)} active players have"
        )
        yield Notice(
            "{count} no record in round {round}: {missing:quoted}; if games are missing add them,"
            " and give whoever has left a Z in round {next_round}",
            tuple(sorted(player.line for player in missing)),
            code="players-missing",
            count=count,
            round=last,
            missing=[player.name for player in missing],
            next_round=last + 1,
        )


def _surplus_byes(tournament: Tournament, lines: Sequence[PlayerLine]) -> Iterator[Notice]:
    fixed = {board.white for board in tournament.rules.fixed_boards if board.black is None}
    if surplus := [p.line for p in _preset(tournament, lines) if p.name not in fixed]:
        yield Notice(
            "the round's own bye cannot go to this player, so the U is a full-point bye",
            code="surplus-bye",
        ).at(sorted(surplus))


def _requests(tournament: Tournament, lines: Sequence[PlayerLine]) -> Iterator[ByeRequest]:
    for number in range(tournament.next_round, max(len(p.cells) for p in lines) + 1):
        absent = tournament.absent(number)
        for player in lines:
            kind = player.cell(number).bye
            is_roll_call = kind is ByeKind.ZERO_POINT and player.name in absent
            if kind not in (None, ByeKind.ALLOCATED) and not is_roll_call:
                yield ByeRequest(Bye(player.name, kind), number, player.line)


def _withdrawn(
    tournament: Tournament, lines: Sequence[PlayerLine], requests: list[ByeRequest]
) -> set[str]:
    """Those who missed the last round and have nothing but `Z` from there to the next."""
    last = len(tournament.rounds)
    is_over = last == tournament.settings.rounds
    wishes = {r.bye.player: r.bye.kind for r in requests if r.round == last + 1}
    return {
        player.name
        for player in lines
        if last
        and all(cell.is_absence for cell in player.cells[last - 1 :])
        and (is_over or wishes.get(player.name) is ByeKind.ZERO_POINT)
    }


def _without_roll_call(round_: Round, tournament: Tournament) -> Round:
    return _without_zeros(round_, tournament.absent(round_.number))


def _without_final_absences(rounds: list[Round], gone: set[str]) -> tuple[Round, ...]:
    leaving = set(gone)
    kept = []
    for round_ in reversed(rounds):
        kept.append(_without_zeros(round_, leaving))
        leaving -= kept[-1].present
    return tuple(reversed(kept))


def _without_zeros(round_: Round, absent: set[str]) -> Round:
    byes = (b for b in round_.byes if b.kind is not ByeKind.ZERO_POINT or b.player not in absent)
    return replace(round_, byes=tuple(byes))


def _preset(tournament: Tournament, lines: Sequence[PlayerLine]) -> list[PlayerLine]:
    """Those who have the pairing-allocated bye of a round that is not paired yet."""
    number = tournament.next_round
    if any(round_.number == number for round_ in tournament.schedule):
        return []
    return [player for player in lines if player.cell(number).bye is ByeKind.ALLOCATED]


def _with_preset_byes(tournament: Tournament, lines: Sequence[PlayerLine]) -> Tournament:
    """A round has one such bye, and only if the rest can be paired. Any other is a full point."""
    preset = _preset(tournament, lines)
    if not preset:
        return tournament
    number, rules = tournament.next_round, tournament.rules
    boards = rules.fixed_boards
    if len(tournament.attending(number) - {player.name for player in preset}) % 2 == 0:
        player = preset.pop()
        boards += (FixedBoard(player.name, None, number, player.line),)
    requests = tuple(ByeRequest(Bye(p.name, ByeKind.FULL_POINT), number, p.line) for p in preset)
    rules = rules._replace(fixed_boards=boards, bye_requests=rules.bye_requests + requests)
    return replace(tournament, rules=rules)
