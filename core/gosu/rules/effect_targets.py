"""Finds the goblins and cards that an effect can act on."""

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import HIDDEN, NUMERALS, Card
from moviola.core.gosu.model.moves import TOKENS, Answer, Spot
from moviola.core.gosu.model.power_tasks import Apply
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.goblin_filters import goblins
from moviola.core.gosu.rules.lasting_effects import shield_over


def targets(state: State, task: Apply, seat: int, effect: v.CardEffect) -> tuple[Answer, ...]:
    """The goblins, or the distinct cards of a pile, that the effect may pick.

    A pile that has hidden cards adds `HIDDEN`.
    """
    found: list[Answer]
    if effect.pile == "army":
        found = [
            Spot(owner, goblin.place)
            for owner, goblin in goblins(state, seat, effect, task.by)
            if _is_open_to(state, task, effect, owner, goblin)
        ]
    else:
        named = state.cards.named
        pile = sorted(set(state.pile(effect.pile, seat)))
        user = task.to.seat if task.to and task.to.seat is not None else seat
        found = [name for name in pile if name == HIDDEN or suits(state, user, effect, named[name])]
    if task.those is None:
        return tuple(found)
    those = set(task.those)
    # A hidden card may be one of those, if the pile does not show them all.
    if HIDDEN in found and those.difference(found).intersection(state.unseen()):
        those.add(HIDDEN)
    return tuple(each for each in found if each in those)


def suits(state: State, seat: int, effect: v.CardEffect, card: Card) -> bool:
    """Whether the effect may pick that card from a pile."""
    if isinstance(effect, v.Deploy) and card.level not in state.players[seat].army.room:
        return False
    return card.fits(effect) and not (isinstance(effect, v.Copy) and card.copyable_power is None)


def has_room(state: State, pile: v.Where, seat: int, card: str) -> bool:
    """Whether the card can go to that pile, or to that seat's army. Only an army can refuse it."""
    if pile != "army":
        return True
    return card != HIDDEN and state.cards.named[card].level in state.players[seat].army.room


def _is_open_to(state: State, task: Apply, effect: v.CardEffect, seat: int, goblin: Goblin) -> bool:
    by = task.by
    if is_mutating(state, seat, goblin.place):
        return False
    # A move by hand can do what no effect can, so a shield does not stop it.
    if seat != by.seat and task.to is None and shield_over(state, seat, goblin):
        return False
    match effect:
        case v.Trap() | v.Release():
            return goblin.trapped == isinstance(effect, v.Release)
        case v.Swap():
            this = None if is_mutating(state, by.seat, by.place) else state.goblin(by)
            return this is not None and goblin.card.level == this.card.level
        case v.Copy():
            return not goblin.trapped and goblin.card.copyable_power is not None
        case _:
            return True


def is_mutating(state: State, seat: int, place: str) -> bool:
    """Whether the goblin there is in a deferred mutation, during which no power can pick it."""
    arriving = state.arriving
    return arriving is not None and arriving.seat == seat and arriving.place == place


def is_secret(effect: v.Effect) -> bool:
    """Whether the picked card stays hidden. One that must match a filter is shown, as proof."""
    if not isinstance(effect, v.Search | v.PutBack):
        return False
    return effect.pile in ("hand", "deck") and not effect.is_filtered


def is_possible(state: State, seat: int, effect: v.BaseEffect, amount: int) -> bool:
    """Whether the effect can be done in full, judging only by what everyone can see."""
    player = state.players[seat]
    match effect:
        case v.Draw():
            return amount <= len(state.deck) + len(state.discard)
        case v.Bury() | v.Peek() | v.Shuffle():
            return amount <= len(state.deck)
        case v.Drain():
            return amount <= player.tokens
        case v.Recover():
            return amount <= TOKENS - player.tokens
        case v.Advantage():
            return state.advantage != seat
        case v.ExtraTurn():
            return not player.passed
        case v.Look():
            return bool(player.hand)
        case v.Deploy() if set(v.several(effect.level) or NUMERALS).isdisjoint(player.army.room):
            return False
        case v.CardEffect() if effect.pile != "army":
            return amount <= len(state.pile(effect.pile, seat))
        case _:
            return True
