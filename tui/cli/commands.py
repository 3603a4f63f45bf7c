"""The `moviola` group, with every command in it."""

import click
from click.shell_completion import get_completion_class

from moviola.core.language import _
from moviola.tui.cli import arguments, playing, refereeing, reference, sending, simulating, studying
from moviola.tui.cli.output import FINE


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_InOrder,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    help=_("A card table and referee for Piquet and Gosu. With no command, the home screen."),
    epilog=_("Exit status: 0 fine, 1 a verdict against the game, 2 input that cannot be read."),
)
@click.version_option(package_name="moviola", message="moviola %(version)s")
@arguments.language
@click.pass_context
def moviola(context: click.Context) -> int:
    return FINE if context.invoked_subcommand else playing.home()


@click.command(help=_("Print the script that completes commands in your shell."))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> int:
    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(completer(moviola, {}, "moviola", "_MOVIOLA_COMPLETE").source())
    return FINE


for module in (playing, refereeing, sending, simulating, studying, reference):
    for command in module.COMMANDS:
        moviola.add_command(arguments.language(command))
moviola.add_command(arguments.language(completion))
