"""The `moviola` command itself, which imports a subcommand only when it is needed."""

from importlib import import_module

import click

from moviola.core.translation import _
from moviola.replays.locale.catalogue import LANGUAGES
from moviola.tui.cli.click_text import TranslatedGroup
from moviola.tui.cli.launch import launch
from moviola.tui.cli.output import EXIT_OK
from moviola.tui.cli.terminal import require_terminal

# In the order of `--help`. Each is a module in `commands/`.
COMMAND_NAMES = (
    "learn",
    "puzzle",
    "play",
    "resume",
    "replay",
    "host",
    "join",
    "record",
    "find",
    "show",
    "why",
    "verify",
    "diff",
    "note",
    "title",
    "share",
    "merge",
    "simulate",
    "solve",
    "hint",
    "review",
    "rules",
    "cards",
    "completion",
)

_language_option = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    expose_value=False,  # `dispatch` has read it already
    help=_("The language, instead of the locale's."),
)


class _LazyGroup(TranslatedGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMAND_NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMAND_NAMES and cmd_name not in self.commands:
            module = import_module(f"moviola.tui.cli.commands.{cmd_name}")
            self.add_command(_language_option(getattr(module, cmd_name)))
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": [], "max_content_width": 100},
    help=_("A card table and referee for Piquet and Gosu. With no command, the home screen."),
    epilog=_("Exit status: 0 fine, 1 a verdict against the game, 2 input that cannot be read."),
)
@click.version_option(
    package_name="moviola", message="moviola %(version)s", help=_("Show the version and exit.")
)
@_language_option
@click.pass_context
def moviola(context: click.Context) -> int:
    if context.invoked_subcommand:
        return EXIT_OK
    require_terminal()
    return launch()
