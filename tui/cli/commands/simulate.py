"""`moviola simulate`: plays bots against each other and prints statistics."""

import time
from pathlib import Path
from random import SystemRandom
from typing import Any

import click

from moviola.core.errors import InputError
from moviola.core.registry import find_game
from moviola.core.translation import _, decimal, ngettext
from moviola.replays.model.header import Header, parse_seats
from moviola.replays.model.options import Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.simulation.bot_games import Simulation
from moviola.replays.simulation.statistics_plugin import Section, statistics_plugin
from moviola.tui.cli import arguments
from moviola.tui.cli.output import (
    EXIT_OK,
    print_json,
    print_line,
    print_paragraph,
    print_table,
    progress,
    warn,
)

BUILT_IN = "built-in"


@click.command(help=_("Let bots play each other, and measure them or a card set."))
@arguments.game
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=100,
    metavar="N",
    help=_("How many games; by default 100."),
)
@click.option(
    "--seats",
    default="bot,bot",
    metavar="A,B",
    help=_("bot:random, bot:casual, bot:club or bot:strong."),
)
@arguments.seed
@arguments.jobs
@click.option(
    "--out", type=arguments.PATH, metavar="DIR", help=_("Keep each replay in this folder.")
)
@arguments.as_json
@arguments.cards
@click.option(
    "--against",
    metavar="OLD",
    type=click.Path(readable=False),
    help=_("Say what has changed from this card set, or from `built-in`."),
)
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
    against: str | None,
    overrides: Overrides,
) -> int:

    game = find_game(game_name)
    rules, options = arguments.chosen_rules(game, overrides, cards)
    players, bots = parse_seats(game, seats.split(","))
    if len(bots) < len(players):
        raise InputError(
            _("Only bots can be simulated: bot:random, bot:casual, bot:club or bot:strong.")
        )
    old = None
    if against is not None:
        if statistics_plugin(game) is None:
            message = _("{game} has a fixed pack: --against is not for this game.")
            raise InputError(message.format(game=_(game.title)))
        old_cards = None if against == BUILT_IN else Path(against)
        old = arguments.chosen_rules(game, overrides, old_cards)[1]
    empty = Replay.empty(game, Header(game.name, rules, players, options, bots))
    simulation = Simulation(empty, old)
    seed = SystemRandom().randrange(10**6) if seed is None else seed
    started = time.perf_counter()
    simulation.count(progress(simulation.play(games, seed, jobs, out), games, _("Playing")))
    seconds = round(time.perf_counter() - started, 3)
    report = simulation.report() | {"seconds": seconds, "seed": seed}
    if as_json:
        print_json(report)
    else:
        for section in simulation.sections():
            _print_section(section)
        _print_totals(report, with_seats=old is None)
    for warning in simulation.warnings:
        if as_json:
            warn(warning)
        else:
            print_paragraph(warning, indent=0)
    return EXIT_OK


def _print_section(section: Section) -> None:
    print_line(section.title, bold=True)
    if section.rows:
        print_table(section.headings, section.rows)
    for remark in section.remarks:
        print_paragraph(remark, indent=1)
    print_line()


def _print_totals(report: dict[str, Any], with_seats: bool) -> None:
    line = ngettext(
        "{games} game, {moves} moves, {seconds} s, seed {seed}",
        "{games} games, {moves} moves, {seconds} s, seed {seed}",
        report["games"],
    )
    print_line(line.format_map(report | {"seconds": decimal(report["seconds"], ".1f")}))
    rows = [
        (
            seat["name"],
            decimal(seat["wins"]),
            decimal(seat["rate"], ".1%"),
            " – ".join(decimal(bound, ".1%") for bound in seat["interval"]),
        )
        for seat in report["seats"]
    ]
    if with_seats:
        print_table((_("seat"), _("games won"), _("rate"), _("95% interval")), rows)
