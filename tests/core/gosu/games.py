"""Whole games for tests, with the built-in goblins or with made-up ones."""

from contextlib import suppress
from functools import cache
from random import Random
from typing import get_args

from msgspec import ValidationError, convert, inspect, to_builtins
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.card_set_checks import checked
from moviola.core.gosu.model.cards import Card, CardSet
from moviola.core.gosu.model.options import Options
from tests.core.gosu.table import BUILT_IN
from tests.games import bot_of, play_out

_shape = cache(inspect.type_info)
_WILD = {
    "clan": ("dark", "fire", ("dark", "fire")),
    "named": (("Wild 0",),),
    "cards": (("Wild 0",),),
    "text": ("Do as you please.",),
}


def bot_game(seed, bots=("casual", "random"), options=BUILT_IN):
    """Each move of a whole game, as the state before it and its events."""
    state = GAME.rules.start(options, len(bots))
    for events, after in play_out(GAME, options, [bot_of(GAME, bot) for bot in bots], seed):
        yield state, events
        state = after


def _wild(shape, rng):
    """A value of that type. Most keys are left out, and numbers are small."""
    match shape:
        case inspect.UnionType():
            kinds = [kind for kind in shape.types if not isinstance(kind, inspect.NoneType)]
            return _wild(rng.choice(kinds), rng)
        case inspect.StructType():
            fields = [field for field in shape.fields if field.required or rng.random() < 0.2]
            return shape.cls(
                **{
                    f.name: rng.choice(_WILD[f.name]) if f.name in _WILD else _wild(f.type, rng)
                    for f in fields
                }
            )
        case inspect.VarTupleType():
            return _wild(shape.item_type, rng), _wild(shape.item_type, rng)
        case inspect.LiteralType():
            return rng.choice(shape.values)
        case inspect.BoolType():
            return True
        case _:
            return rng.choice((1, 2, 2, 3))


@cache
def wild_set(seed):
    """A small set of designs drawn at random from the whole vocabulary."""
    rng = Random(seed)

    def effect(when):
        while True:
            made = _wild(_shape(v.LastingEffect if when == "always" else v.InstantEffect), rng)
            if isinstance(made, v.Win):
                made = v.Win(count="goblins", at_least=7, who=made.who)
            sampler = Card("Wild 0", "dark", 1, powers=(v.Power(when, (made,)),))
            with suppress(InputError):
                checked.__wrapped__(CardSet(designs=(sampler,)))
                return made

    def power():
        when = rng.choice((*get_args(v.Trigger), *["enter", "activate", "always"] * 3))
        effects = tuple(effect(when) for _ in range(rng.randint(1, 3)))
        return v.Power(when, effects, optional=when != "always" and rng.random() < 0.2)

    def design(number):
        clan, level = rng.choice(("dark", "fire")), rng.choice((1, 1, 2, 3))
        return Card(f"Wild {number}", clan, level, None, rng.randint(1, 2), (power(), power()))

    designs = CardSet(designs=tuple(map(design, range(24))))
    return Options(designs, redraw=seed % 4 == 1, mutated_first=seed % 4 == 1)


def varied_game(seed):
    """Two to four players by turns; built-in goblins for an even seed, wild ones for an odd."""
    bots = ("casual", "random", "casual", "random")[: 2 + seed % 3]
    return list(bot_game(seed, bots, wild_set(seed) if seed % 2 else BUILT_IN))


def set_with_those(seed):
    """A few wild designs, each with a power whose later effects pick among `those` cards."""
    rng, options = Random(seed), wild_set(seed)
    public = v.Salvage(), v.Salvage(amount=2), v.Bury(amount=2), v.Discard(), v.Return(whose="any")
    kinds = v.Search, v.Search, v.PutBack, v.Discard, v.Deploy, v.Remove, v.Salvage, v.Copy

    def picking():
        keys = {"pile": rng.choice(("hand", "deck", "discard")), "all": True, "up_to": True}
        keys |= {"who": "opponent", "amount": 2, "cost": True}
        return rng.choice(kinds)(those=True, **{k: keys[k] for k in keys if rng.random() < 0.2})

    def design(card):
        while True:
            power = v.Power("enter", (rng.choice(public), picking(), picking()))
            made = replace(card, powers=(power, card.powers[0]), stated_copies=5)
            with suppress(InputError, ValidationError):
                convert(to_builtins(made), Card)
                checked.__wrapped__(CardSet(designs=(replace(made, name="Wild 0"),)))
                return made

    return replace(options, cards=CardSet(designs=tuple(map(design, options.cards.designs[:10]))))
