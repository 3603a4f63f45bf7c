"""`moviola play`: starts a game at this keyboard."""

from pathlib import Path

import click

from moviola.core.registry import find_game
from moviola.core.translation import _
from moviola.replays.model.options import Overrides
from moviola.replays.play import start_game
from moviola.replays.store.folders import add_to_library
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import may_replace
from moviola.tui.cli.launch import launch_table
from moviola.tui.cli.terminal import require_terminal
from moviola.tui.settings import load_settings


@click.command(help=_("Play piquet (picchetto) or gosu."))
@arguments.game
@click.option(
    "--seats", metavar="A,B", help=_("Names, or bot:random, bot:casual, bot:club, bot:strong.")
)
@arguments.seed
@arguments.save
@arguments.force
@arguments.cards
@arguments.overrides
def play(
    game_name: str,
    seats: str | None,
    seed: int | None,
    save: Path | None,
    force: bool,
    cards: Path | None,
    overrides: Overrides,
) -> int:

    game = find_game(game_name)
    rules, options = arguments.chosen_rules(game, overrides, cards)
    names = [load_settings().player, "bot"] if seats is None else seats.split(",")
    host = start_game.new(game, rules, options, names, seed)
    overwrite = save is not None and may_replace(save, force, cards)
    require_terminal()
    if save:
        host.file.save_as(save, overwrite)
        add_to_library(save)
    return launch_table(host)
