"""`moviola join`: takes a seat in a hosted game."""

import os
import sys
from pathlib import Path

import click

from moviola.core.translation import _
from moviola.replays.model.header import BOT_LEVELS
from moviola.tui.cli import arguments
from moviola.tui.cli.terminal import has_terminal


@click.command(help=_("Take the seat that an invitation is for."))
@click.argument("invitation", required=False)
@arguments.folder
@arguments.once
@arguments.save
@click.option(
    "--bot",
    type=click.Choice(
        [*BOT_LEVELS, *(f"bot:{level}" for level in BOT_LEVELS)], case_sensitive=False
    ),
    metavar="LEVEL",
    help=_("Let a bot play the seat, with no screen: random, casual, club or strong."),
)
@click.option("--seed", type=int, metavar="N", help=_("With --bot: repeats the bot's choices."))
@arguments.force
def join(
    invitation: str | None,
    folder: Path | None,
    once: bool,
    save: Path | None,
    bot: str | None,
    seed: int | None,
    force: bool,
) -> int:
    from moviola.replays.play.network.invitation import Invitation
    from moviola.replays.play.network.joining import remembered_folder, use_folder
    from moviola.tui.cli.run_network import run_guest

    parsed = Invitation.parse(invitation or _ask(_("Paste the line that the host sent you.")))
    folder = folder or remembered_folder(parsed)
    if not (folder or parsed.port or once) and has_terminal():
        from moviola.tui.screens.file_dialogs import typed_path

        answer = _ask(_("Where is the folder that you share with the host, on this computer?"))
        folder = typed_path(answer) if answer else None
    if folder:
        use_folder(parsed, folder, save)
    return run_guest(parsed, save, force, bot and bot.removeprefix("bot:"), seed, once)


def _ask(question: str) -> str:
    if sys.stdin.isatty():
        click.echo(f"{question}\n> ", nl=False, err=True)
    return os.fsdecode(sys.stdin.buffer.readline(2**16)).strip()
