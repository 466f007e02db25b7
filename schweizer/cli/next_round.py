"""The main job: pairs the next round, and writes it or adds it to the file."""

from pathlib import Path

from schweizer import storage
from schweizer.cli.startup import load_pgn_writer
from schweizer.cli.terminal import (
    STANDARD_STREAM,
    Reporter,
    complain,
    emit,
    opened,
    show,
    source_name,
)
from schweizer.errors import InputError, counted
from schweizer.formats.boards import board_rows
from schweizer.formats.encoding import encode
from schweizer.formats.output import write_output
from schweizer.formats.pgn.reader import read_pgn
from schweizer.formats.pgn.writer import pairing_pgn
from schweizer.formats.tables import render
from schweizer.pairing import Pairing
from schweizer.systems import pair_round
from schweizer.tournament import Tournament


def write_next_round(source: str, target: str, form: str, reporter: Reporter) -> None:
    if STANDARD_STREAM not in (source, target) and storage.is_same_file(Path(source), Path(target)):
        raise InputError(
            "the round would replace its own tournament; to add it to the file, use"
            " `schweizer pair FILE --append`",
            source=source,
        )
    with opened(source) as stream:
        file = read_pgn(stream, source_name(source))
    pairing = _pair(file.tournament, reporter)
    data = _rendered(pairing, form)
    if target == STANDARD_STREAM:
        emit(data)
    elif backup := write_output(Path(target), data, file):
        complain(
            f"{target}: warning: it held what {source_name(source)} lacks, and is kept as {backup}"
        )
    _summarise(pairing, file.tournament, reporter)


def append_next_round(path: Path, form: str, reporter: Reporter) -> None:
    from schweizer.formats.pgn.edits import append_round
    from schweizer.formats.pgn.splices import editing

    with editing(path) as editor:
        tournament = editor.file.tournament
        if tournament.schedule:
            number = tournament.schedule[0].number
            raise InputError(
                f"round {number} is paired already and has no result; enter its results with"
                " `schweizer result`, or take it back with `schweizer undo`",
                editor.file.placement.rounds[number][0].entry.line,
            )
        pairing = _pair(tournament, reporter)
        append_round(editor, pairing)
    if form == "pgn":
        emit(_rendered(pairing, form))
    else:
        show(board_rows(pairing), form)
    _summarise(pairing, tournament, reporter)


def _pair(tournament: Tournament, reporter: Reporter) -> Pairing:
    reporter.notices(tournament.source, tournament.notices)
    pairing = pair_round(tournament)
    reporter.notices(tournament.source, pairing.notices)
    return pairing


def _rendered(pairing: Pairing, form: str) -> bytes:
    if form == "pgn":
        load_pgn_writer()
        return encode(pairing_pgn(pairing), pairing.tournament.encoding)
    return render(board_rows(pairing), form).encode()


def _summarise(pairing: Pairing, tournament: Tournament, reporter: Reporter) -> None:
    parts = [counted(len(pairing.boards), "board")]
    if pairing.requested_byes:
        parts.append(counted(len(pairing.requested_byes), "requested bye"))
    parts.append("no bye" if pairing.bye is None else f"bye: {pairing.bye}")
    summary = f"Round {pairing.round}: {', '.join(parts)}"
    if tournament.settings.seed == 0:
        # Without it the round cannot be reproduced, so not even --quiet hides it.
        complain(f'{summary}; lots drawn with %Seed "{pairing.seed}"')
    else:
        reporter.note(summary)
