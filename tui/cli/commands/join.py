"""`moviola join`: takes a seat in a hosted game."""

from pathlib import Path

import click

from moviola.core.translation import _
from moviola.replays.model.header import BOT_LEVELS
from moviola.tui.cli import arguments


@click.command(help=_("Take the seat that an invitation is for."))
@click.argument("invitation")
@arguments.save
@click.option(
    "--bot",
    type=click.Choice(
        [*BOT_LEVELS, *(f"bot:{level}" for level in BOT_LEVELS)], case_sensitive=False
    ),
    metavar="LEVEL",
    help=_("Let a bot play the seat, with no screen: random, casual or strong."),
)
@arguments.seed
@arguments.force
def join(invitation: str, save: Path | None, bot: str | None, seed: int | None, force: bool) -> int:
    from moviola.replays.play.network.invitation import Invitation
    from moviola.tui.cli.run_network import run_guest

    return run_guest(
        Invitation.parse(invitation), save, force, bot and bot.removeprefix("bot:"), seed
    )
