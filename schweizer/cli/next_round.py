"""The main job: pairs the next round, and writes it or adds it to the file."""

from typing import NamedTuple

from schweizer.cli.meter import metered
from schweizer.cli.terminal import (
    STANDARD_STREAM,
    Reporter,
    deliver,
    emit,
    event_at,
    for_excel,
    inform,
    load,
    require_two_files,
    show,
)
from schweizer.errors import blaming
from schweizer.event.posted import paired_afresh
from schweizer.formats.encoding import encode
from schweizer.formats.pgn.writer import pairing_pgn
from schweizer.model.pairing import Pairing
from schweizer.views.boards import pairing_rows, pairing_summary
from schweizer.views.tables import Row, render


class Request(NamedTuple):
    form: str | None = None
    system: str | None = None
    whole_schedule: bool = False


def write_next_round(source: str, target: str, request: Request, reporter: Reporter) -> None:
    require_two_files(source, target, "to add the round to it, use `schweizer pair FILE --append`")
    read = load(source, reporter)
    with metered("Pairing", reporter.quiet):
        pairings = paired_afresh(read, request.system, request.whole_schedule)
    reporter.notices(read.tournament.source, [n for pairing in pairings for n in pairing.notices])
    # A tournament manager that hands us a TRF expects the answer of a pairing engine.
    usual = "pgn" if read.pgn or target.lower().endswith(".pgn") else "javafo"
    deliver(_rendered(pairings, request.form or usual, target), target, read)
    _summarise(pairings, read.tournament.settings.seed == 0, reporter)


def append_next_round(file: str, request: Request, reporter: Reporter) -> None:
    event = event_at(file, reporter)
    draws_afresh = event.tournament.settings.seed == 0
    with metered("Pairing", reporter.quiet):
        pairings = event.pair_all() if request.whole_schedule else [event.pair()]
    tournament = pairings[0].tournament
    reporter.notices(file, tournament.notices + pairings[0].notices)
    if request.form in (None, "text"):
        show(_rows(pairings, "text"), "text")
    else:
        emit(_rendered(pairings, request.form or "", STANDARD_STREAM))
    _summarise(pairings, draws_afresh, reporter)


def _rows(pairings: list[Pairing], form: str) -> list[Row]:
    return [row for pairing in pairings for row in pairing_rows(pairing, form)]


def _rendered(pairings: list[Pairing], form: str, target: str) -> bytes:
    tournament = pairings[0].tournament
    if form == "pgn":
        return encode("".join(map(pairing_pgn, pairings)), tournament.encoding)
    if form == "javafo":
        from schweizer.formats.trf.writer import pairing_list

        with blaming(tournament.source):
            return "".join(map(pairing_list, pairings)).encode()
    table = render(_rows(pairings, form), form).encode()
    return for_excel(table, target) if form == "csv" else table


def _summarise(pairings: list[Pairing], draws_afresh: bool, reporter: Reporter) -> None:
    summary = pairing_summary(pairings)
    if draws_afresh:
        # Without it the round cannot be reproduced, so not even --quiet hides it.
        inform(f'{summary}; lots drawn with %Seed "{pairings[0].seed}"')
    else:
        reporter.note(summary)
