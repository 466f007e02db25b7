"""`schweizer commands`."""

import click

from schweizer.cli.options import format_option
from schweizer.cli.terminal import show
from schweizer.model.commands import COMMANDS


@click.command()
@format_option
def commands(form: str) -> None:
    """List the escape commands with their defaults."""
    rows = [
        {"command": command.usage, "default": " ".join(command.default), "meaning": command.help}
        for command in COMMANDS
    ]
    show(rows, form)
