"""Whole games for tests, with the built-in goblins or with made-up ones."""

from random import Random
from typing import get_args

from msgspec import inspect

from moviola.core.forms import fill
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.cards import CardSet
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.vocabulary import (
    Condition,
    Count,
    Instant,
    Lasting,
    Release,
    Trigger,
    Who,
    Whose,
    Win,
)
from tests.core.gosu.table import BUILT_IN
from tests.games import bot_of, play_out

_WILD = {
    "condition": get_args(Condition),
    "amount": (1, 2, 3),
    "behind": (2, 4),
    "per": get_args(Count),
    "who": get_args(Who),
    "whose": get_args(Whose),
    "clan": ("dark", "fire"),
    "level": (1, 2),
    "pile": ("hand", "discard"),
    "free": (True, False),
    "on": ("play", "mutation"),
    "rule": ("clan", "zombie"),
}


def bot_game(seed, bots=("casual", "random"), options=BUILT_IN):
    """Each move of a whole game, as the state before it and its events."""
    state = GAME.rules.start(options, len(bots))
    for events, after in play_out(GAME, options, [bot_of(GAME, bot) for bot in bots], seed):
        yield state, events
        state = after


def wild_set(seed):
    """A small set of designs drawn at random from the whole vocabulary."""
    rng = Random(seed)

    def effect(lasting):
        kind = rng.choice(get_args(Lasting if lasting else Instant))
        table = {"do": kind.__struct_config__.tag}
        for field in inspect.type_info(kind).fields:
            if field.name in _WILD and (field.required or rng.random() < 0.4):
                table[field.encode_name] = rng.choice(_WILD[field.name])
        if kind is Release:
            table.pop("clan", None)
        return table | ({"count": "goblins", "at_least": 7} if kind is Win else {})

    def power():
        when = rng.choice(get_args(Trigger))
        effects = [effect(when == "always") for _ in range(rng.randint(1, 3))]
        return {
            "when": when,
            "effects": effects,
            "optional": when != "always" and rng.random() < 0.2,
        }

    designs = [
        {
            "name": f"Wild {number}",
            "clan": rng.choice(("dark", "fire")),
            "level": rng.choice((1, 1, 2, 3)),
            "mutation": rng.randint(1, 2),
            "powers": [power(), power()],
        }
        for number in range(24)
    ]
    return Options(fill(CardSet, {"card": designs}))


def varied_game(seed):
    """Two to four players by turns; built-in goblins for an even seed, wild ones for an odd."""
    bots = ("casual", "random", "casual", "random")[: 2 + seed % 3]
    return list(bot_game(seed, bots, wild_set(seed) if seed % 2 else BUILT_IN))
