"""Small sets, whose games are soon over."""

from msgspec.structs import replace

from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.cards import CardSet
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay
from moviola.replays.simulation.bot_games import BotsHost, Simulation
from tests.core.gosu.table import BUILT_IN, goblin

FILLERS = [goblin(f"Filler {n}", "enter", "rally", mutation=None) for n in range(8)]


def options(designs):
    return replace(BUILT_IN, cards=CardSet(designs=tuple(designs)))


def table(designs):
    bots = dict.fromkeys("AB", "casual")
    return Replay.empty(GAME, Header("gosu", "gosu", ("A", "B"), options(designs), bots))


def timeline(cards, seed):
    replay = table(cards.designs)
    BotsHost(replay, seed).play_on()
    return replay.timeline


def played(designs, games, old=None):
    return Simulation(table(designs), old and options(old)).run(games, seed=1)
