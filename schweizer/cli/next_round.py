"""The main job: pairs the next round, and writes it or adds it to the file."""

from pathlib import Path
from typing import NamedTuple

from schweizer.cli.startup import load_pgn_writer
from schweizer.cli.terminal import Reporter, complain, deliver, emit, load, require_two_files, show
from schweizer.errors import InputError, blaming, counted, listed
from schweizer.formats.encoding import encode
from schweizer.formats.pgn.writer import pairing_pgn
from schweizer.model.pairing import Pairing
from schweizer.model.posted import as_posted
from schweizer.model.tournament import Result, Tournament
from schweizer.systems import pair_all, pair_round
from schweizer.views.boards import board_rows
from schweizer.views.tables import render


class Request(NamedTuple):
    form: str | None = None
    system: str | None = None
    whole_schedule: bool = False


def write_next_round(source: str, target: str, request: Request, reporter: Reporter) -> None:
    require_two_files(source, target, "to add the round to it, use `schweizer pair FILE --append`")
    read = load(source, reporter)
    pairings = _pair(read.tournament, request, reporter)
    # A tournament manager that hands us a TRF expects the answer of a pairing engine.
    usual = "pgn" if read.pgn or target.lower().endswith(".pgn") else "javafo"
    deliver(_rendered(pairings, request.form or usual), target, read)
    _summarise(pairings, read.tournament, reporter)


def append_next_round(path: Path, request: Request, reporter: Reporter) -> None:
    from schweizer.event.edits import append_rounds
    from schweizer.event.splices import editing

    with editing(path) as editor:
        tournament = editor.file.tournament
        if (number := _first_unplayed(tournament)) is not None:
            raise InputError(
                f"round {number} is paired already and has no result; enter its results with"
                " `schweizer result`, or take it back with `schweizer undo`",
                editor.file.placement.rounds[number][0].entry.line,
            )
        reporter.notices(tournament.source, tournament.notices)
        pairings = _pair(tournament, request, reporter)
        append_rounds(editor, pairings)
    if request.form in (None, "text"):
        show(
            [
                row
                for pairing in pairings
                for row in board_rows(as_posted(pairing.as_round()), "text")
            ],
            "text",
        )
    else:
        emit(_rendered(pairings, request.form or ""))
    _summarise(pairings, tournament, reporter)


def _first_unplayed(tournament: Tournament) -> int | None:
    """A Swiss may go on past an adjourned round, but other systems would pair it again."""
    rounds = (
        tournament.schedule
        if tournament.settings.system.is_swiss
        else tournament.rounds + tournament.schedule
    )
    return next(
        (r.number for r in rounds if {game.result for game in r.games} == {Result.OPEN}), None
    )


def _pair(tournament: Tournament, request: Request, reporter: Reporter) -> list[Pairing]:
    tournament = tournament.with_system(request.system)
    pairings = pair_all(tournament) if request.whole_schedule else [pair_round(tournament)]
    reporter.notices(
        tournament.source, [notice for pairing in pairings for notice in pairing.notices]
    )
    return pairings


def _rendered(pairings: list[Pairing], form: str) -> bytes:
    tournament = pairings[0].tournament
    if form == "pgn":
        load_pgn_writer()
        return encode("".join(map(pairing_pgn, pairings)), tournament.encoding)
    if form == "javafo":
        from schweizer.formats.trf.writer import pairing_list

        with blaming(tournament.source):
            return "".join(map(pairing_list, pairings)).encode()
    return render(
        [row for pairing in pairings for row in board_rows(as_posted(pairing.as_round()), form)],
        form,
    ).encode()


def _summarise(pairings: list[Pairing], tournament: Tournament, reporter: Reporter) -> None:
    pairing, last = pairings[0], pairings[-1]
    parts = [counted(sum(len(each.boards) for each in pairings), "board")]
    byes = (
        [pairing.bye]
        if tournament.settings.system.is_swiss
        else [b.player for b in pairing.other_byes]
    )
    if pairing.other_byes and tournament.settings.system.is_swiss:
        parts.append(counted(len(pairing.other_byes), "requested bye"))
    if pairing is last and (any(byes) or not pairing.other_byes):
        parts.append(f"bye: {listed(byes)}" if any(byes) else "no bye")
    what = (
        f"Round {pairing.round}" if pairing is last else f"Rounds {pairing.round} to {last.round}"
    )
    what += ", extra games" * (
        pairing.round < tournament.next_round and tournament.settings.system.eliminates
    )
    summary = f"{what}: {', '.join(parts)}"
    if tournament.settings.seed == 0:
        # Without it the round cannot be reproduced, so not even --quiet hides it.
        complain(f'{summary}; lots drawn with %Seed "{pairing.seed}"')
    else:
        reporter.note(summary)
