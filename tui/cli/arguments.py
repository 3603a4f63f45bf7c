"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from moviola.core.game import AnyGame
from moviola.core.registry import ALIASES, GAMES
from moviola.core.translation import _
from moviola.replays.model.options import Overrides, configure, parse_changes
from moviola.replays.sheets.plugin import sheet_plugin

Command = Callable[..., int]

PATH = click.Path(path_type=Path, readable=False)


def complete_game(_context: click.Context, _argument: click.Parameter, typed: str) -> list[str]:
    return [name for name in (*GAMES, *ALIASES) if name.startswith(typed)]


file = click.argument("file", type=PATH)
game = click.argument("game_name", metavar="GAME", shell_complete=complete_game)
step = click.option(
    "--step", type=int, metavar="N", help=_("The table after the Nth event; by default the last.")
)
seat = click.option("--seat", metavar="NAME", help=_("Only what this player knew."))
seed = click.option("--seed", type=int, metavar="N", help=_("Repeats the same shuffles and bots."))
cards = click.option("--cards", type=PATH, metavar="FILE", help=_("A card set to play with."))
as_json = click.option("--json", "as_json", is_flag=True, help=_("Print JSON."))
jobs = click.option(
    "--jobs",
    type=click.IntRange(0, 256),
    default=0,
    metavar="N",
    help=_("Processes; by default one a core."),
)
save = click.option("--save", type=PATH, metavar="FILE", help=_("Where to keep the game."))
force = click.option("--force", is_flag=True, help=_("Replace the file if it exists."))
folder = click.option(
    "--folder",
    type=PATH,
    metavar="FOLDER",
    help=_("Play through your copy of a shared folder. It is remembered."),
)
once = click.option(
    "--once", is_flag=True, help=_("With a folder: read, let the bots move, write, exit.")
)
output = click.option(
    "-o",
    "--output",
    type=PATH,
    required=True,
    metavar="OUT",
    help=_("The file to write; - for standard output."),
)
coach_seed = click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help=_("Try other ways for the hidden cards to lie."),
)
effort = click.option(
    "--effort",
    type=click.IntRange(1, 1000),
    default=1,
    metavar="N",
    help=_("Think N times as long as usual."),
)


def overrides(command: Command) -> Command:
    """Gives the command `--rules` and `--set`, as its argument `overrides`."""

    @click.option("--rules", metavar="NAME", help=_("The rule set; see `moviola rules`."))
    @click.option(
        "--set",
        "changes",
        metavar="OPTION=VALUE",
        multiple=True,
        help=_("Change one option; repeatable."),
    )
    @wraps(command)
    def with_overrides(rules: str | None, changes: tuple[str, ...], **others: Any) -> int:
        return command(overrides=Overrides(rules, parse_changes(changes)), **others)

    return with_overrides


def chosen_rules(game: AnyGame, overrides: Overrides, cards: Path | None) -> tuple[str, Struct]:
    rules, options = configure(game, overrides)
    return rules, sheet_plugin(game).with_cards(options, cards) if cards else options
