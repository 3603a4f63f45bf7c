"""The `moviola` group, with every command in it."""

import click

from moviola.core.translation import _
from moviola.tui.cli import (
    arguments,
    click_text,
    completion,
    learning,
    networking,
    playing,
    recording,
    refereeing,
    reference,
    sending,
    simulating,
    studying,
)
from moviola.tui.cli.output import FINE


@click.group(
    cls=click_text.Group,
    invoke_without_command=True,
    context_settings={"help_option_names": [], "max_content_width": 100},
    help=_("A card table and referee for Piquet and Gosu. With no command, the home screen."),
    epilog=_("Exit status: 0 fine, 1 a verdict against the game, 2 input that cannot be read."),
)
@click.version_option(
    package_name="moviola", message="moviola %(version)s", help=_("Show the version and exit.")
)
@arguments.language
@click.pass_context
def moviola(context: click.Context) -> int:
    return FINE if context.invoked_subcommand else playing.home()


for module in (
    learning,
    playing,
    networking,
    recording,
    refereeing,
    sending,
    simulating,
    studying,
    reference,
    completion,
):
    for command in module.COMMANDS:
        moviola.add_command(arguments.language(command))
