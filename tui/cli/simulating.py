"""The command that sets bots against each other."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Any

import click

from moviola.core.errors import InputError
from moviola.core.language import _
from moviola.core.registry import find_game
from moviola.replays.model.header import Header, take_seats
from moviola.replays.model.options import Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.kit import Figures, kit_of
from moviola.tui.cli import arguments
from moviola.tui.cli.output import (
    FINE,
    progress,
    say,
    say_json,
    say_table,
)
from moviola.tui.cli.reference import say_figures

if TYPE_CHECKING:
    from moviola.replays.study.simulation import Totals


@click.command(help=_("Let bots play each other, changing seats on the same cards."))
@arguments.game
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=100,
    metavar="N",
    help=_("How many games; by default 100."),
)
@click.option(
    "--seats", default="bot,bot", metavar="A,B", help=_("bot:random, bot:casual or bot:strong.")
)
@arguments.seed
@click.option(
    "--jobs",
    type=click.IntRange(0, 256),
    default=0,
    metavar="N",
    help=_("Processes; by default one a core."),
)
@click.option(
    "--out", type=arguments.PATH, metavar="DIR", help=_("Keep each replay in this folder.")
)
@arguments.as_json
@arguments.cards
@arguments.overrides
def simulate(
    game_name: str,
    games: int,
    seats: str,
    seed: int | None,
    jobs: int,
    out: Path | None,
    as_json: bool,
    cards: Path | None,
    overrides: Overrides,
) -> int:
    from moviola.replays.study import simulation

    game = find_game(game_name)
    rules, options = arguments.chosen_rules(game, overrides, cards)
    players, bots = take_seats(game, seats.split(","))
    if len(bots) < len(players):
        raise InputError(_("Only bots can be simulated: bot:random, bot:casual or bot:strong."))
    empty = Replay.empty(game, Header(game.name, rules, players, options, bots))
    seed = SystemRandom().randrange(10**6) if seed is None else seed
    started, totals = time.perf_counter(), simulation.Totals()
    outcomes = simulation.simulate(empty, games, seed, jobs or os.cpu_count() or 1, out)
    for outcome in progress(outcomes, games, _("Playing")):
        totals.add(outcome)
    seconds = round(time.perf_counter() - started, 3)
    report = {"games": games, "moves": totals.moves, "seconds": seconds, "seed": seed}
    figures = kit_of(game).figures(options, totals.tally)
    if as_json:
        tables = {table.key: table.rows for table in figures}
        say_json(tables | report | {"seats": [totals.seat(name) for name in players]})
    else:
        _say_simulation(report, totals, players, figures)
    return FINE


def _say_simulation(
    report: dict[str, Any], totals: "Totals", players: tuple[str, ...], figures: Sequence[Figures]
) -> None:
    for table in figures:
        say_figures(table)
    say(_("{games} games, {moves} moves, {seconds:.1f} s, seed {seed}").format(**report))
    rows = [
        (
            seat["name"],
            f"{seat['wins']:g}",
            f"{seat['rate']:.1%}",
            "{:.1%} – {:.1%}".format(*seat["interval"]),
        )
        for seat in map(totals.seat, players)
    ]
    say_table((_("seat"), _("games won"), _("rate"), _("95% interval")), rows)


COMMANDS = (simulate,)
