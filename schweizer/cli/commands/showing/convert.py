"""`schweizer convert`."""

from pathlib import Path

import click

from schweizer.cli.options import reading
from schweizer.cli.remedies import TERMINAL
from schweizer.cli.terminal import (
    STANDARD_STREAM,
    Reporter,
    deliver,
    emit,
    inform,
    load,
    opened,
    require_two_files,
    source_name,
)
from schweizer.errors import blaming
from schweizer.errors.wording import counted
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.trf.gaps import rating_gaps
from schweizer.formats.trf.layout import COMMENT_CODE
from schweizer.formats.trf.losses import losses
from schweizer.formats.trf.writer import trf_file
from schweizer.inference.source import has_trf_name
from schweizer.model.tournament import Tournament


def _record_codes(_: click.Context, __: click.Parameter, codes: tuple[str, ...]) -> tuple[str, ...]:
    for code in codes:
        if len(code) != 3 or not code.isalnum() or code == "001":
            raise click.BadParameter(f"'{code}' is not the code of a record that can be spared.")
    return tuple(code.upper() for code in codes)


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option("--games", is_flag=True, help="Write only the played games, with their moves.")
@click.option("--as-played", is_flag=True, help="With --games: ignore %rename.")
@click.option("--no-comments", is_flag=True, help="Leave our own ### comments out of a TRF.")
@click.option(
    "--omit",
    metavar="RECORD",
    multiple=True,
    callback=_record_codes,
    help="Leave this record, such as 132, out of a TRF. May be repeated.",
)
@reading
def convert(
    source: str,
    target: str,
    games: bool,
    as_played: bool,
    no_comments: bool,
    omit: tuple[str, ...],
    reporter: Reporter,
) -> None:
    """Convert between PGN and FIDE's TRF, or take out the games to publish.

    OUT's extension, .pgn or .trf, gives the format. For - it is the one that IN does not have.
    Moves are carried over only with --games. For a TRF, notes list what a rating officer would
    miss.
    """
    require_two_files(source, target, "name another file")
    if target != STANDARD_STREAM and not (has_trf_name(target) or target.lower().endswith(".pgn")):
        raise click.UsageError("OUT must end in .pgn or .trf.")
    if as_played and not games:
        raise click.UsageError("--as-played needs --games.")
    if games:
        if has_trf_name(target) or no_comments or omit:
            raise click.UsageError("--games writes a PGN, and no TRF.")
        _publish(source, target, as_played, reporter)
        return
    read = load(source, reporter)
    tournament = read.tournament
    as_trf = read.pgn is not None if target == STANDARD_STREAM else has_trf_name(target)
    if no_comments:
        omit += (COMMENT_CODE,)
    if omit and not as_trf:
        raise click.UsageError("--no-comments and --omit are for writing a TRF.")
    with blaming(tournament.source):
        data = whole_event(tournament, as_trf, omit)
        if as_trf:
            reporter.notices(tournament.source, losses(tournament, data.decode()))
        deliver(data, target, read)
    if as_trf and (gaps := rating_gaps(tournament)):
        reporter.note(f"{tournament.source}: note: a rating officer would find")
        for gap in gaps:
            reporter.note(f"  {TERMINAL.of(gap.problem)}")


def _publish(source: str, target: str, as_played: bool, reporter: Reporter) -> None:
    from schweizer.event.publishing import publication, write_games

    name = source_name(source)
    with opened(source) as stream, publication(stream, name, reporter.read_as, as_played) as games:
        reporter.notices(name, games.notices)
        if target == STANDARD_STREAM:
            for record in games.records():
                emit(record)
        elif backup := write_games(Path(target), games.records()):
            inform(f"{target}: warning: it held other games or text, and is kept as {backup}")
    skipped = {"unfinished game": games.unfinished, "forfeit": games.forfeits}
    left_out = " and ".join(counted(count, kind) for kind, count in skipped.items() if count)
    written = counted(games.played, "game")
    reporter.note(f"{written}, without {left_out}" if left_out else written)


def whole_event(tournament: Tournament, as_trf: bool, omit: tuple[str, ...] = ()) -> bytes:
    return trf_file(tournament, omit) if as_trf else tournament_pgn(tournament).encode()
