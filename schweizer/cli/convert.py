"""`schweizer convert`."""

import click

from schweizer.cli.options import reporting
from schweizer.cli.terminal import STANDARD_STREAM, Reporter, deliver, load, require_two_files
from schweizer.errors import blaming
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.trf.writer import tournament_trf
from schweizer.inference.source import has_trf_name
from schweizer.model.tournament import Tournament


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@reporting
def convert(source: str, target: str, reporter: Reporter) -> None:
    """Convert between PGN and FIDE's TRF.

    OUT's extension, .pgn or .trf, gives the format. For - it is the one that IN does not have.
    Moves are not carried over.
    """
    require_two_files(source, target, "name another file")
    if target != STANDARD_STREAM and not (has_trf_name(target) or target.lower().endswith(".pgn")):
        raise click.UsageError("OUT must end in .pgn or .trf.")
    read = load(source, reporter)
    as_trf = read.pgn is not None if target == STANDARD_STREAM else has_trf_name(target)
    with blaming(read.tournament.source):
        deliver(whole_event(read.tournament, as_trf), target, read)


def whole_event(tournament: Tournament, as_trf: bool) -> bytes:
    return (tournament_trf if as_trf else tournament_pgn)(tournament).encode()
