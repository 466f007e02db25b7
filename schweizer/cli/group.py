"""Finds the command that the arguments name, and runs it."""

import difflib
import os
from importlib import import_module

import click

from schweizer import __version__
from schweizer.cli.terminal import inform

# Each command is the function of that name in a module of `commands`, imported when it is run.
_BY_JOB = {
    "In the browser": {"serve": "serve"},
    "Pair": {"pairing.pair": "pair status", "pairing.explain": "explain check"},
    "Direct an event": {
        "directing.players": "new enter move",
        "directing.lines": "add retract",
        "directing.result": "result",
        "directing.rounds": "boards amend undo",
    },
    "Show and publish": {
        "showing.standings": "players standings",
        "showing.series": "series",
        "showing.report": "report",
        "showing.publish": "publish",
        "showing.rate": "rate",
        "showing.convert": "convert",
    },
    "Play engines": {"playing.play": "play"},
    "Seed groups and movements": {
        "seeding.seed": "seed",
        "seeding.number": "number",
        "seeding.movement": "movement",
    },
    "Try settings": {
        "trying.generate": "generate",
        "trying.simulate": "simulate",
        "trying.commands": "commands",
    },
}
_COMMANDS = {
    name: module
    for own in _BY_JOB.values()
    for module, names in own.items()
    for name in names.split()
}
# What marks a command line as JaVaFo's or bbpPairings'.
_ENGINE_FLAGS = frozenset(("-p", "-c", "-g", "-r", "--dutch", "--burstein"))


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _COMMANDS))
        for job, modules in _BY_JOB.items():
            names = " ".join(modules.values()).split()
            limit = formatter.width - width - 6
            rows = [(name.ljust(width), _command(name).get_short_help_str(limit)) for name in names]
            with formatter.section(job):
                formatter.write_dl(rows)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # As FIDE's documents spell it.
        args = ["check", *args[1:]] if args[:1] == ["-check"] else args
        if args and args[0] not in (*_COMMANDS, "-h", "--help", "--version"):
            _reject_misspelt_command(args[0], ctx)
            args = ["pair", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    options_metavar="",
    subcommand_metavar="IN OUT | COMMAND [ARGS]...",
)
@click.version_option(__version__, message="schweizer %(version)s")
def _schweizer() -> None:
    """Pair the next round of the tournament in IN, at the least possible cost, and write it to OUT.

    `schweizer IN OUT` is short for `schweizer pair IN OUT`. Every command has its own --help.

    A tournament manager may call it as it does JaVaFo or bbpPairings: `schweizer --dutch FILE -p`.
    """


def dispatch(arguments: list[str]) -> int:
    if _ENGINE_FLAGS.intersection(arguments) and arguments[0] not in (*_COMMANDS, "-check"):
        from schweizer.cli.javafo import run_engine

        return run_engine(arguments)
    try:
        status = _schweizer.main(arguments, "schweizer", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "schweizer"
        inform(f"{command}: {' '.join(error.format_message().split())} See `{command} --help`.")
    except click.Abort:
        raise KeyboardInterrupt from None
    else:
        return 1 if status else 0
    return 1


def _command(name: str) -> click.Command:
    module = import_module(f"schweizer.cli.commands.{_COMMANDS[name]}")
    command: click.Command = getattr(module, name)
    return command


def _reject_misspelt_command(word: str, ctx: click.Context) -> None:
    nearest = difflib.get_close_matches(word, _COMMANDS, n=1)
    if nearest and word.isalpha() and not os.path.lexists(word):
        raise click.UsageError(f"'{word}' is no file; did you mean '{nearest[0]}'?", ctx)
