"""Seeded games for tests that do not care which game they are given."""

from functools import cache
from pathlib import Path
from random import Random

from moviola.core.registry import find_game
from moviola.replays.formats import jsonl
from moviola.replays.model.header import Header
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.simulation.bot_games import BotsHost

FIXTURES = Path(__file__).parent / "fixtures"
NAMES = ("Ada", "Bruno", "Carla", "Dino")

TABLES = {
    "picchetto": ("piquet", 2, Overrides(None, {"target": 60})),
    "classic": ("piquet", 2, Overrides("classic")),
    "sinking": ("piquet", 2, Overrides("rubicon", {"deals": 2, "sinking": True})),
    "gosu2": ("gosu", 2, Overrides()),
    "gosu3": ("gosu", 3, Overrides()),
    "gosu4": ("gosu", 4, Overrides()),
}


def sit_down(table, seed=1, seats=None):
    name, players, overrides = TABLES[table]
    game = find_game(name)
    return start_game.new(game, *configure(game, overrides), seats or NAMES[:players], seed)


def play_on(host, moves=10**6, seed=1, level="casual"):
    rng = Random(seed)
    for _move in range(moves):
        host.deal()
        if host.replay.finished:
            break
        seat = host.seat(host.state.to_move)
        assert seat.submit(bot_of(host.game, level)(seat.state, rng)) is None
    return host


def bot_of(game, level):
    at_random = {"random": lambda view, rng: rng.choice(game.rules.legal(view))}
    return (at_random | game.ai.bots)[level]


def play_out(game, options, bots, seed):
    """Each move of a game between these bots: its events, and the state after them."""
    header = Header(game.name, "", NAMES[: len(bots)], options)
    host = BotsHost(Replay.empty(game, header), seed)
    assert host.play_on(dict(enumerate(bots))) is None
    timeline, step = host.replay.timeline, 0
    while step < timeline.steps:
        since, step = step, timeline.end_of_move(step + 1)
        yield timeline.events[since:step], timeline.states[step]


def as_text(replay):
    return jsonl.write(replay).decode()


@cache
def recorded(table, seed=1, moves=10**6):
    """The text of a replay file."""
    return as_text(play_on(sit_down(table, seed), moves, seed).replay)
