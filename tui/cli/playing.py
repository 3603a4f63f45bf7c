"""The commands that open the app."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from moviola.core.errors import InputError, located
from moviola.core.registry import find_game
from moviola.core.translation import _
from moviola.core.user_text import quoted
from moviola.replays.model.options import Overrides
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.output import VERDICT, give_verdicts
from moviola.tui.cli.sending import may_replace
from moviola.tui.cli.terminal import need_terminal, take_leave
from moviola.tui.settings import load_settings, read_settings

if TYPE_CHECKING:
    from moviola.replays.play.host import Host
    from moviola.tui.screens.base_screen import BaseScreen


def launch(opening: "Callable[[], BaseScreen] | None" = None) -> int:
    from moviola.tui.app import Moviola

    settings, faults = read_settings()
    app = Moviola(settings, opening)
    if app.theme != settings.theme:
        faults.append(_("There is no theme called {name}.").format(name=quoted(settings.theme)))
    for fault in faults:
        app.call_later(app.notify, fault, severity="warning", timeout=15, markup=False)
    app.run()
    return take_leave(app)


def _sit_down(host: "Host") -> int:
    from moviola.replays.play.local_session import LocalSession
    from moviola.tui.screens.table.table_screen import TableScreen

    return launch(lambda: TableScreen(LocalSession(host)))


def home() -> int:
    need_terminal()
    return launch()


@click.command(help=_("Play piquet (picchetto) or gosu."))
@arguments.game
@click.option("--seats", metavar="A,B", help=_("Names, or bot:random, bot:casual, bot:strong."))
@arguments.seed
@click.option("--save", type=arguments.PATH, metavar="FILE", help=_("Where to keep the game."))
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
    from moviola.replays.play import start_game
    from moviola.replays.store.folders import remember

    game = find_game(game_name)
    rules, options = arguments.chosen_rules(game, overrides, cards)
    names = [load_settings().player, "bot"] if seats is None else seats.split(",")
    host = start_game.new(game, rules, options, names, seed)
    overwrite = save is not None and may_replace(save, force, cards)
    need_terminal()
    if save:
        host.file.save_as(save, overwrite)
        remember(save)
    return _sit_down(host)


@click.command(help=_("Go on with a game; by default the latest unfinished one."))
@click.argument("file", type=arguments.PATH, required=False)
@arguments.overrides
def resume(file: Path | None, overrides: Overrides) -> int:
    from moviola.replays.play.start_game import take_up
    from moviola.replays.store.library import latest_unfinished

    if file is None:
        if (latest := latest_unfinished()) is None:
            raise InputError(_("There is no unfinished game. Start one with `moviola play GAME`."))
        file = latest.path
    replay = arguments.opened(file, overrides)
    if not replay.is_sound:
        give_verdicts(replay)
        return VERDICT
    need_terminal()
    return _sit_down(take_up(replay))


@click.command(help=_("Step through a replay or a score sheet."))
@arguments.file
@arguments.step
@arguments.seat
@arguments.overrides
def replay(file: Path, step: int | None, seat: str | None, overrides: Overrides) -> int:
    from moviola.replays.play.open_game import open_game

    game = open_game(file, overrides)
    with located(file):
        story = Story(game.replay, game.replay.viewpoint_of(seat))
        story.check_step(step)
    need_terminal()
    from moviola.tui.screens.viewer.viewer import Viewer

    return launch(lambda: Viewer(game, step, story.viewpoint))


COMMANDS = play, resume, replay
