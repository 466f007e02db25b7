"""`schweizer play`."""

import re
import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from schweizer import storage
from schweizer.cli.options import reading
from schweizer.cli.startup import restore_environment
from schweizer.cli.terminal import Reporter
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.storage.disk import real_path

# `schweizer --help` imports every command, so the engine machinery waits until it is needed.
if TYPE_CHECKING:
    from schweizer.play.venues import Venue
    from schweizer.systems.openings import Sharing

_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True)
_COUNT = click.IntRange(1)


def _engine_key(context: click.Context, option: click.Parameter, text: str | None) -> object:
    from schweizer.play.engines.config import parse_value

    try:
        return None if text is None else parse_value(option.name or "", text)
    except ValueError as wanted:
        raise click.BadParameter(f"'{text}' is not {wanted}.") from None


def _streak(context: click.Context, option: click.Parameter, text: str | None) -> object:
    from schweizer.play.referee import Streak

    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,6})/([1-9][0-9]{0,3})", text)
    if not match or (option.name == "resign" and not int(match[1])):
        raise click.BadParameter(f"'{text}' is not centipawns/moves, such as 600/3.")
    return Streak(int(match[1]), int(match[2]))


@click.command()
@click.argument("file", type=_FILE)
@click.option("--engines", type=_FILE, required=True, help="engines.toml, or cutechess's JSON.")
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), help="Stop after this round.")
@click.option("--concurrency", "-j", type=_COUNT, help="Games at once: 1, or a cluster's threads.")
@click.option("--cluster", "address", metavar="ADDRESS", help="Play on this Dask scheduler.")
@click.option("--report", type=_FILE, help="Keep this HTML report up to date.")
@click.option(
    "--publish",
    "site",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep this web site up to date, with live.pgn for the games in progress.",
)
@click.option("--openings", type=_FILE, help="Start the games from this PGN, EPD or Polyglot book.")
@click.option("--plies", type=_COUNT, help="Use no more of an opening than this.")
@click.option("--shuffle", type=int, metavar="SEED", help="Take the openings in random order.")
@click.option(
    "--openings-by",
    type=click.Choice(["meeting", "round"]),
    help="round: all boards of a round get the same openings. [default: meeting]",
)
@click.option("--tc", callback=_engine_key, help="Default limit: a clock, 10+0.1 or 40/60.")
@click.option("--movetime", callback=_engine_key, help="Default limit: seconds for each move.")
@click.option("--depth", callback=_engine_key, help="Default limit: plies for each move.")
@click.option("--nodes", callback=_engine_key, help="Default limit: nodes for each move.")
@click.option("--margin", callback=_engine_key, help="Seconds that a clock may overrun: 0.1.")
@click.option("--timeout", callback=_engine_key, help="Seconds for a move with no clock: 60.")
@click.option("--resign", metavar="CP/MOVES", callback=_streak, help="Adjudicate wins, as 600/3.")
@click.option("--draw", metavar="CP/MOVES", callback=_streak, help="Adjudicate draws, as 10/8.")
@click.option("--draw-after", type=_COUNT, metavar="MOVE", help="No --draw before this move ends.")
@click.option("--max-moves", type=_COUNT, help="A draw after this many moves past the opening.")
@click.option("--syzygy", type=_FOLDER, multiple=True, help="Adjudicate by the tables in here.")
@click.option("--gaviota", type=_FOLDER, multiple=True, help="The same, by *.gtb.cp4 tables.")
@click.option("--tb-pieces", type=click.IntRange(3, 7), help="Use no tables of more pieces.")
@click.option("--restart", is_flag=True, default=None, help="Start the engines anew for each game.")
@click.option("--log", type=_FILE, help="Add all that the engines hear and say to this file.")
@click.option("--replay-faults", is_flag=True, help="Play again the games that a fault ended.")
@click.option("--serve", is_flag=True, help="Show the event and its games in the browser.")
@click.option("--host", help="For --serve: 0.0.0.0 lets other machines in.")
@click.option("--port", type=click.IntRange(0, 65535), help="For --serve: 8064; 0 is any free one.")
@click.option("--no-browser", is_flag=True, help="For --serve: only print the addresses.")
@reading
def play(
    file: Path,
    engines: Path,
    rounds: int | None,
    concurrency: int | None,
    address: str | None,
    report: Path | None,
    site: Path | None,
    openings: Path | None,
    plies: int | None,
    shuffle: int | None,
    openings_by: "Sharing | None",
    resign: Any,
    draw: Any,
    draw_after: int | None,
    max_moves: int | None,
    syzygy: tuple[str, ...],
    gaviota: tuple[str, ...],
    tb_pieces: int | None,
    log: Path | None,
    replay_faults: bool,
    serve: bool,
    host: str | None,
    port: int | None,
    no_browser: bool,
    reporter: Reporter,
    **defaults: object,
) -> None:
    """Pair and play with engines until the event is over.

    Each game is added to FILE as it ends. The engines enter a FILE that is missing or has no
    players. After any interruption, the same command resumes.
    """
    from schweizer.cli.commands.playing.outputs import ReportKeeper, SiteKeeper
    from schweizer.cli.commands.playing.progress import Display
    from schweizer.play.books.openings import Book
    from schweizer.play.event import Plan, play_event
    from schweizer.play.referee import Adjudication
    from schweizer.play.tablebases import MOST_PIECES, Tablebases

    if openings is None and (plies or shuffle is not None):
        raise click.UsageError("--plies and --shuffle need --openings.")
    if openings is None and openings_by:
        raise click.UsageError("--openings-by needs --openings.")
    if draw_after and not draw:
        raise click.UsageError("--draw-after needs --draw.")
    if tb_pieces and not (syzygy or gaviota):
        raise click.UsageError("--tb-pieces needs --syzygy or --gaviota.")
    if not serve and (host is not None or port is not None or no_browser):
        raise click.UsageError("--host, --port and --no-browser need --serve.")
    _check_output("--report", report, [file, engines, openings])
    _check_output("--log", log, [file, engines, openings, report])
    tablebases = None
    if syzygy or gaviota:
        tablebases = Tablebases(syzygy, gaviota, tb_pieces or MOST_PIECES)
    plan = Plan(
        engines_file=engines,
        overrides={key: value for key, value in defaults.items() if value is not None},
        rounds=rounds,
        read_as=reporter.read_as,
        book=Book(openings, plies, shuffle) if openings else None,
        openings_by=openings_by or "meeting",
        adjudication=Adjudication(resign, draw, draw_after or 0, max_moves, tablebases),
        log=log,
        replays_faults=replay_faults,
    )
    restore_environment()
    display = Display(file, reporter)
    # They end in the opposite order, and the pages may outlast the engines.
    with _interrupted_by_sigterm(), ExitStack() as stack:
        if serve:
            from schweizer.cli.commands.playing.live import served

            pages = served(file, reporter, host, port, not no_browser)
            display.followers.append(stack.enter_context(pages))
        if report:
            display.followers.append(ReportKeeper(file, reporter, report))
        if site:
            keeper = SiteKeeper(file, reporter, site, display.notices)
            display.followers.append(stack.enter_context(closing(keeper)))
        stack.enter_context(closing(display))
        venue = stack.enter_context(_venue(address, concurrency))
        display.round_ends(play_event(file, plan, venue, display))


def _check_output(option: str, output: Path | None, others: list[Path | None]) -> None:
    """The first write may be hours away."""
    if output is None:
        return
    for path in filter(None, others):
        if real_path(output) == real_path(path) or storage.is_same_file(output, path):
            raise click.UsageError(f"{option} would replace {path}; name another file.")
    if not output.parent.is_dir():
        raise click.UsageError(f"There is no folder {output.parent} for {option}.")


def _venue(address: str | None, concurrency: int | None) -> AbstractContextManager["Venue"]:
    if address is None:
        from schweizer.play.venues import this_machine

        return this_machine(concurrency or 1)
    if not address.strip():
        # Dask would look for an address in its own settings.
        raise click.UsageError("--cluster needs the address of a scheduler.")
    from schweizer.play.cluster import cluster

    return cluster(address, concurrency)


@contextmanager
def _interrupted_by_sigterm() -> Iterator[None]:
    """Lets SIGTERM put the terminal in order, as Ctrl-C does."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
