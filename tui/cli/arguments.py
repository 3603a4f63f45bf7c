"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from moviola.core.errors import located
from moviola.core.game import AnyGame
from moviola.core.registry import ALIASES, GAMES
from moviola.core.translation import _
from moviola.replays.locale.catalogue import LANGUAGES
from moviola.replays.model.options import Overrides, configure, parse_changes
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.plugin import sheet_plugin
from moviola.replays.store.loading import load
from moviola.replays.story.story import Story
from moviola.tui.cli.output import give_notices

Command = Callable[..., int]

PATH = click.Path(path_type=Path, readable=False)

file = click.argument("file", type=PATH)
game = click.argument(
    "game_name",
    metavar="GAME",
    shell_complete=lambda _context, _argument, typed: [
        name for name in (*GAMES, *ALIASES) if name.startswith(typed)
    ],
)
language = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    expose_value=False,  # `main` has read it already
    help=_("The language, instead of the locale's."),
)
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
force = click.option("--force", is_flag=True, help=_("Replace the file if it exists."))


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
    def gathered(rules: str | None, changes: tuple[str, ...], **others: Any) -> int:
        return command(overrides=Overrides(rules, parse_changes(changes)), **others)

    return gathered


def opened(path: Path, overrides: Overrides) -> Replay:
    replay = load(path, overrides)
    give_notices(replay)
    return replay


def told(path: Path, overrides: Overrides, seat: str | None, step: int | None) -> tuple[Story, int]:
    replay = opened(path, overrides)
    with located(path):
        story = Story(replay, replay.viewpoint_of(seat))
        return story, story.check_step(step)


def chosen_rules(game: AnyGame, overrides: Overrides, cards: Path | None) -> tuple[str, Struct]:
    rules, options = configure(game, overrides)
    return rules, sheet_plugin(game).with_cards(options, cards) if cards else options
