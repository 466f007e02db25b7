"""Options that several commands share."""

import glob
import os
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from schweizer.cli.terminal import Reporter
from schweizer.errors import InputError
from schweizer.formats.options import ReadOptions
from schweizer.model.settings import SYSTEM_NAMES
from schweizer.views.tables import FORMATS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

system_option = click.option("--system", type=click.Choice(SYSTEM_NAMES), help="Overrules %System.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's code page, such as cp1250."
)
event_option = click.option("--event", metavar="NAME", help="Take only the games of this Event.")
format_option = click.option(
    "--format", "form", type=click.Choice(FORMATS), default="text", help="How to print the table."
)


def expanded(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    """The callback of an argument that takes files. Windows' shells leave * and ? to programs."""
    return tuple(file for name in names for file in _files_named(name))


def _files_named(name: str) -> list[str]:
    if os.path.lexists(name) or not ("*" in name or "?" in name):
        return [name]
    # A bracket is a plain character on Windows. Path.glob takes no absolute pattern.
    matches = glob.glob(name.replace("[", "[[]"))  # noqa: PTH207
    if not matches:
        raise InputError("no file matches this pattern", source=name, code="no-file-matches")
    return sorted(matches, key=str.casefold)


def reporting(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command --strict and --quiet, which it receives as `reporter`."""

    @click.option("--strict", is_flag=True, help="Treat warnings as errors.")
    @click.option("--quiet", "-q", is_flag=True, help="Print only warnings and errors on stderr.")
    @wraps(command)
    def with_reporter(strict: bool, quiet: bool, **options: Any) -> Any:
        return command(reporter=Reporter(strict, quiet), **options)

    return with_reporter


def reading(command: Callable[..., Any]) -> Callable[..., Any]:
    """For a command that reads a tournament: `reporter` also carries --encoding and --event."""

    @encoding_option
    @event_option
    @reporting
    @wraps(command)
    def with_options(
        encoding: str | None, event: str | None, reporter: Reporter, **options: Any
    ) -> Any:
        return command(reporter=reporter._replace(read_as=ReadOptions(encoding, event)), **options)

    return with_options
