"""`moviola host`: starts or reopens a game that guests join over the network."""

from pathlib import Path

import click

from moviola.core.errors import InputError
from moviola.core.registry import find_game
from moviola.core.translation import _
from moviola.replays.model.options import Overrides
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import may_replace
from moviola.tui.settings import load_settings


@click.command(help=_("Open a table to friends on other machines."))
@click.argument("game_name", metavar="GAME", required=False, shell_complete=arguments.complete_game)
@click.option("--seats", metavar="A,B", help=_("As for play, and guest:NAME for each guest."))
@click.option("--resume", type=arguments.PATH, metavar="FILE", help=_("Open a hosted game again."))
@click.option(
    "--bind", metavar="ADDRESS", help=_("Listen there only; by default on every network.")
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=_("The port; 0 for any that is free."),
)
@click.option("--address", metavar="NAME", help=_("The address to put in invitations."))
@arguments.folder
@arguments.once
@click.option("--hints", is_flag=True, help=_("Let everyone ask the coach during the game."))
@arguments.seed
@arguments.save
@arguments.force
@arguments.cards
@arguments.as_json
@arguments.overrides
def host(
    game_name: str | None,
    seats: str | None,
    resume: Path | None,
    bind: str | None,
    port: int | None,
    address: str | None,
    folder: Path | None,
    once: bool,
    hints: bool,
    seed: int | None,
    save: Path | None,
    force: bool,
    cards: Path | None,
    as_json: bool,
    overrides: Overrides,
) -> int:
    from moviola.replays.play.network import hosting
    from moviola.tui.cli.run_network import run_host

    if resume and not (game_name or seats or save or cards or overrides):
        hosted_table = hosting.reopen(resume, seed)
    elif game_name and not resume:
        game = find_game(game_name)
        rules, options = arguments.chosen_rules(game, overrides, cards)
        names = [load_settings().player, "guest"] if seats is None else seats.split(",")
        hosted_table = hosting.new_hosted_table(game, rules, options, names, seed)
    else:
        raise InputError(
            _("Name a game to host, or give --resume FILE, which has its own seats and rules.")
        )
    hosted_table.guest_list = hosting.amended(
        hosted_table.guest_list, bind, port, address, hints, folder
    )
    overwrite = save is not None and may_replace(save, force, cards)
    return run_host(
        hosted_table,
        save,
        overwrite,
        any_port=port is None and not resume,
        as_json=as_json,
        once=once,
    )
