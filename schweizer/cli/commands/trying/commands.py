"""`schweizer commands`."""

import click

from schweizer.cli.options import format_option
from schweizer.cli.terminal import show
from schweizer.model.arguments import Command
from schweizer.model.commands import COMMANDS
from schweizer.model.settings import SYSTEM_NAMES
from schweizer.systems import names_taking
from schweizer.views.tables import Row


@click.command()
@format_option
def commands(form: str) -> None:
    """List the escape commands with their defaults, and the systems that they are for."""
    show([_row(command) for command in COMMANDS], form)


def _row(command: Command) -> Row:
    systems = names_taking(command.name)
    return {
        "command": command.usage,
        "default": " ".join(command.default),
        "meaning": command.help,
        "systems": "all" if len(systems) == len(SYSTEM_NAMES) else " ".join(systems),
    }
