"""The command lines of JaVaFo and bbpPairings, by which a tournament manager calls its engine.

They do not follow the conventions that click parses: a flag's value may be left out.
"""

import random
from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from schweizer import __version__, storage
from schweizer.cli.remedies import TERMINAL
from schweizer.cli.terminal import STANDARD_STREAM, Reporter, deliver, inform, load, opened, say
from schweizer.errors import EventOverError, InputError, LimitError, PairingError, blaming
from schweizer.formats.trf.writer import pairing_list, trf_file
from schweizer.formats.utf8 import read_text
from schweizer.model.games import Round
from schweizer.model.pairing import Pairing
from schweizer.model.tournament import Tournament
from schweizer.storage.disk import real_path
from schweizer.systems import pair_round, system_of
from schweizer.systems.checklist import checklist
from schweizer.systems.history import History
from schweizer.views.javafo import CHECKLIST_MARK, checklist_text, discrepancy_lines

_USAGE = """\
schweizer -r
schweizer [--dutch] FILE -p [OUT] [-l [LIST]] [-b]
schweizer [--dutch] FILE -c [ROUND] [-l [LIST]] [-b]
schweizer [--dutch] (-g [CONFIG | SEED] | MODEL -g) -o OUT [-s SEED] [-l [LIST]] [-b]"""
_ACTIONS = ("-p", "-c", "-g")
_WITH_VALUE = (*_ACTIONS, "-l", "-o", "-s")
# They tune JaVaFo's search, and may take a number. Ours is exact and has nothing to tune.
_TUNING = ("-w", "-q")
_SWITCHES = ("-r", "-b", "--dutch", *_TUNING)
# A manager takes anything on standard error for trouble.
_REPORTER = Reporter(quiet=True)


class Exit(IntEnum):
    """As bbpPairings defines them."""

    SUCCESS = 0
    NO_LEGAL_PAIRING = 1
    INTERNAL_ERROR = 2
    INVALID_REQUEST = 3
    TOO_LARGE = 4
    FILE_ERROR = 5


class _Call(NamedTuple):
    """`flags` holds each flag's value, or an empty string. So does `file`."""

    file: str
    flags: dict[str, str]

    @property
    def configuration(self) -> str:
        """JaVaFo takes a seed in the same place."""
        given = self.flags.get("-g", "")
        return "" if _is_number(given) and not Path(given).exists() else given

    @property
    def source(self) -> str:
        return self.file or self.configuration

    @property
    def target(self) -> str:
        return _beside(self.source, self.flags.get("-p") or self.flags.get("-o") or STANDARD_STREAM)

    @property
    def checklist(self) -> str | None:
        if "-l" not in self.flags:
            return None
        event = self.target if "-g" in self.flags else self.file
        return _beside(event, self.flags["-l"] or f"{Path(event).stem}.list")


class _UsageError(Exception):
    pass


def run_engine(arguments: list[str]) -> int:
    try:
        _run(_parse(arguments))
    except _UsageError as error:
        for line in [f"schweizer: {error}. As a pairing engine, it takes:", *_USAGE.split("\n")]:
            inform(line)
        return Exit.INVALID_REQUEST
    except (InputError, PairingError) as error:
        inform(error.worded(TERMINAL))
        return _exit_code(error)
    except OSError as error:
        inform(f"{error.filename or 'schweizer'}: {error.strerror or error}")
        return Exit.FILE_ERROR
    except MemoryError:
        inform("schweizer: out of memory")
        return Exit.TOO_LARGE
    except KeyboardInterrupt:
        inform("schweizer: interrupted")
        return Exit.INTERNAL_ERROR
    except Exception as error:
        inform(f"schweizer: internal error, please report it: {error!r}")
        return Exit.INTERNAL_ERROR
    return Exit.SUCCESS


def _exit_code(error: InputError | PairingError) -> Exit:
    if isinstance(error, LimitError):
        return Exit.TOO_LARGE
    if isinstance(error, InputError | EventOverError):
        return Exit.INVALID_REQUEST
    return Exit.NO_LEGAL_PAIRING


def _parse(arguments: list[str]) -> _Call:
    file, flags, last = "", {}, ""
    for word in arguments:
        if word in flags:
            raise _UsageError(f"{word} is given twice")
        if word in _WITH_VALUE + _SWITCHES:
            flags[word] = ""
        elif word == "--burstein":
            raise _UsageError("the Burstein system is not implemented")
        elif word.startswith("-") and word != STANDARD_STREAM:
            raise _UsageError(f"{word} is no option here")
        elif last in _WITH_VALUE or (last in _TUNING and _is_number(word)):
            flags[last] = word
        elif file:
            raise _UsageError(f"'{word}' is one name too many")
        else:
            file = word
        last = word
    call = _Call(file, flags)
    if arguments != ["-r"]:
        _require_one_form(call)
        _require_distinct_files(call)
    return call


def _require_one_form(call: _Call) -> None:
    file, flags = call
    if sum(action in flags for action in _ACTIONS) != 1:
        raise _UsageError("give one of -p, -c and -g")
    if "-g" in flags:
        if not flags.get("-o"):
            raise _UsageError("-g needs -o OUT")
        if file and flags["-g"] and not _is_number(flags["-g"]):
            raise _UsageError("-g takes a model or a configuration, not both")
    elif not file:
        raise _UsageError("name the tournament's file before -p or -c")
    elif "-o" in flags or "-s" in flags:
        raise _UsageError("-o and -s go with -g")
    if "-s" in flags and not _is_number(flags["-s"]):
        raise _UsageError("-s needs a whole number")
    if flags.get("-c") and not _is_number(flags["-c"]):
        raise _UsageError("-c takes the number of a round, or nothing")


def _require_distinct_files(call: _Call) -> None:
    names = [name for name in (call.source, call.target, call.checklist) if name]
    for one, other in combinations((Path(name) for name in names if name != STANDARD_STREAM), 2):
        if real_path(one) == real_path(other) or storage.is_same_file(one, other):
            raise InputError(
                "this file is named twice, and would be replaced",
                source=str(one),
                code="file-named-twice",
            )


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 100


def _run(call: _Call) -> None:
    if "-r" in call.flags:
        say(f"Schweizer {__version__}")
    if "-p" in call.flags:
        _pair(call)
    elif "-c" in call.flags:
        _check(call)
    elif "-g" in call.flags:
        _generate(call)


def _pair(call: _Call) -> None:
    source = load(call.file, _REPORTER)
    tournament = _as_asked(source.tournament, call)
    pairing = _lone_bye(tournament) or pair_round(tournament)
    _REPORTER.notices(tournament.source, pairing.notices)
    with blaming(tournament.source):
        deliver(pairing_list(pairing).encode(), call.target, source)
    _write_checklist(call, tournament, [(tournament, pairing.as_round())])


def _lone_bye(tournament: Tournament) -> Pairing | None:
    """For a single player who is left to pair. A manager expects that, and not our usual error."""
    system, number = system_of(tournament), tournament.next_round
    attending = tournament.attending(number)
    if len(attending) != 1 or not system.takes("bye"):
        return None
    with blaming(tournament.source):
        (name,), tournament = attending, system.ready()
    if not History(tournament).cards[name].may_have_bye:
        return None
    others = tournament.requested_byes(number)
    return Pairing(tournament=tournament, round=number, boards=(), bye=name, other_byes=others)


def _check(call: _Call) -> None:
    """A difference is no failure here, and so leaves the exit code alone."""
    from schweizer.systems.check import difference, replays

    tournament = _as_asked(load(call.file, _REPORTER).tournament, call)
    rounds = replays(tournament)
    if wanted := int(call.flags["-c"] or 0):
        rounds = [(before, actual) for before, actual in rounds if actual.number == wanted]
        if not rounds:
            raise InputError(
                "round {round} has no games to check",
                source=tournament.source,
                code="nothing-to-check",
                round=wanted,
            )
    numbers = system_of(tournament).pairing_numbers
    for before, actual in rounds:
        say(f"{Path(call.file).stem}: Round #{actual.number}")
        if difference(before, actual):
            try:
                say(*discrepancy_lines(pair_round(before).as_round(), actual, numbers))
            except PairingError:
                say(f"No valid pairing exists for round {actual.number}.", "")
    _write_checklist(call, tournament, rounds)


def _generate(call: _Call) -> None:
    from schweizer.simulation import recipes
    from schweizer.systems.check import replays

    seed_text = call.flags.get("-s") or ("" if call.configuration else call.flags["-g"])
    seed = int(seed_text or random.SystemRandom().randrange(10**9))
    rng = random.Random(str(seed))
    with blaming(call.source or None):
        if call.file:
            recipe = recipes.recipe_like(load(call.file, _REPORTER).tournament)
        else:
            configuration = recipes.read_configuration(_text_of(call.configuration))
            recipe = recipes.recipe_from(configuration, rng)
        start = _as_asked(Tournament(players=(), settings=recipe.settings), call)
        recipe = recipe._replace(settings=start.settings)
        event = recipes.random_event(recipe, f"Random event {seed}", rng)
        deliver(trf_file(event), call.target, None)
    _write_checklist(call, event, replays(event))


def _text_of(name: str) -> str:
    if not name:
        return ""
    with opened(name) as stream:
        return read_text(stream)


def _as_asked(tournament: Tournament, call: _Call) -> Tournament:
    if "--dutch" in call.flags:
        tournament = tournament.with_system("dutch")
    settings = tournament.settings
    if "-b" in call.flags:
        if settings.rounds is None:
            raise InputError(
                "-b needs the number of rounds; add XXR",
                source=tournament.source,
                code="length-needed",
            )
        tournament = replace(tournament, settings=replace(settings, acceleration="baku"))
    return tournament


def _beside(source: str, name: str) -> str:
    """Both engines put an output that has no folder in the folder of the input."""
    if name == STANDARD_STREAM or name != Path(name).name:
        return name
    return str(Path(source).parent / name)


def _write_checklist(
    call: _Call, tournament: Tournament, rounds: Iterable[tuple[Tournament, Round]]
) -> None:
    target = call.checklist
    if target is None:
        return
    numbers = system_of(tournament).pairing_numbers
    text = ""
    for before, round_ in rounds:
        if "-p" not in call.flags:
            text += f"Round #{round_.number}\n"
        text += checklist_text(checklist(before, round_), numbers)
    path = Path(target)
    if path.is_file() and CHECKLIST_MARK.encode() in path.read_bytes()[:4096]:
        # An earlier checklist holds nothing that needs a backup.
        with storage.replacing(path) as stream:
            stream.write(text.encode())
    else:
        deliver(text.encode(), target, None)
