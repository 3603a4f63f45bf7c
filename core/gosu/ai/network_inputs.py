"""The value network's inputs: one seat's view of the table against one rival, as integers.

They come from the cards' data and never their names, so they mean the same in any card set.
"""

from functools import lru_cache
from typing import NamedTuple

from moviola.core.gosu.ai.heuristics import worth_of
from moviola.core.gosu.model.army import ROW_LENGTH, Army
from moviola.core.gosu.model.cards import Card, known
from moviola.core.gosu.model.power_vocabulary import Clan, Win
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.conditions import count
from moviola.core.gosu.rules.lasting_effects import strength

MAX_FEATURE = 60
"""Features are capped here, since games with the built-in cards gave no training far above it."""


class PowerWorths(NamedTuple):
    """The heuristic worth of each kind of power on a card, in half points."""

    lasting: int
    entering: int
    by_mutation: int
    mutated: int
    activated: int


@lru_cache(maxsize=2048)
def _powers(card: Card, behind: bool) -> PowerWorths:
    staying, entering, by_mutation, mutated, activated = worth_of(card, behind)
    worths = staying - card.value, entering, by_mutation - entering, mutated, activated
    return PowerWorths(*[round(2 * worth) for worth in worths])


def features(state: State, seat: int, rival: int) -> list[int]:
    ours, theirs = state.players[seat], state.players[rival]
    held = tuple([state.cards.named[name] for name in known(ours.hand)])
    hand = _hand(ours.army, held, state.is_behind(seat))
    strengths = strength(state, seat), strength(state, rival)
    # In half points, so that the advantage token can break the tie.
    lead = 2 * (strengths[0] - strengths[1])
    lead += (state.advantage == seat) - (state.advantage == rival)
    reach = lead if ours.passed else lead + 2 * hand[0]
    found = [
        *_side(state, seat, strengths[0]),
        *_side(state, rival, strengths[1]),
        *hand,
        *([0, 0] if ours.passed else hand[:2]),
        max([_progress(state, seat, card) for card in held if Win in card.traits], default=0),
        min(max(lead, -6), 6),
        min(max(lead, -16), 16),
        min(max(reach, -12), 12),
        theirs.passed and lead > 0,
        theirs.passed and reach > 0,
        ours.passed and lead < 0,
        min(len(state.discard), 20),
    ]
    return found if max(found) <= MAX_FEATURE else [min(number, MAX_FEATURE) for number in found]


def _side(state: State, seat: int, total: int) -> list[int]:
    """The features of a player that everyone can see."""
    player = state.players[seat]
    army, cards, active = player.army, len(player.hand), not player.passed
    standing = _army(army, state.is_behind(seat))
    victories = [
        (goblin.card, owner == seat)
        for owner, other in enumerate(state.players)
        if Win in other.army.traits
        for goblin in other.army.face_up
        if Win in goblin.card.traits
    ]
    return [
        player.battles >= 1,
        player.battles >= 2,
        total - army.value - player.round_bonus,
        player.round_bonus,
        state.advantage == seat,
        state.to_move == seat,
        cards,
        min(cards, 3),
        active,
        active and cards,
        active and player.tokens >= 1,
        active and player.tokens >= 2,
        active and player.tokens and standing[0],
        max([_progress(state, seat, card, own) for card, own in victories], default=0),
        *standing,
    ]


@lru_cache(maxsize=256)
def _army(army: Army, behind: bool) -> tuple[int, ...]:
    powers = [_powers(goblin.card, behind) for goblin in army.goblins]
    ready = [
        _powers(goblin.card, behind).activated for goblin in army.face_up if not goblin.activated
    ]
    mutable = [goblin.card for goblin in army.goblins if goblin.card.mutation is not None]
    first, second = ({goblin.card.clan for goblin in row} for row in army.rows[:2])
    return (
        max(ready, default=0),
        max([each.activated for each in powers], default=0),
        sum([each.activated for each in powers]),
        sum([each.lasting for each in powers]),
        sum([each.mutated for each in powers]),
        sum([goblin.card.value for goblin in army.goblins]) - army.value,
        *map(len, army.rows),
        len(first),
        len(first & second),
        len(army.free_places),
        len(mutable),
        any(card.mutation == 1 for card in mutable),
        any(card.clan == "dark" for card in mutable),
    )


@lru_cache(maxsize=256)
def _hand(army: Army, held: tuple[Card, ...], behind: bool) -> tuple[int, ...]:
    """The features of a hand: cards playable for free, after paying for a new clan, or not yet."""
    lengths = [len(row) for row in army.rows]
    shown = {(goblin.card.clan, goblin.card.level) for goblin in army.goblins}
    cards = sorted(held, key=lambda card: (card.level, card.name))
    free, left = _build(cards, lengths.copy(), shown.copy())
    bought: list[Card] = []
    for clan in sorted({card.clan for card in left if card.level == 1}):
        more = _build(cards, lengths.copy(), shown | {(clan, 1)})[0]
        if _value(more) > _value(bought) and len(more) + 2 <= len(cards):
            bought = more
    for card in free:
        lengths[card.level - 1] += 1
        shown.add((card.clan, card.level))
    # Counts by level and by clans missing below; the last counts cards whose row is full.
    waiting = [0] * 7
    near = 0
    for card in left:
        lacking = sum([(card.clan, level) not in shown for level in range(1, card.level)])
        full = lengths[card.level - 1] == ROW_LENGTH
        waiting[-1 if full else (0, 1, 3)[card.level - 1] + lacking] += 1
        if not (full or lacking):
            near += sum(_powers(card, behind)[:2])
    return (
        _value(free),
        sum([_powers(card, behind).entering for card in free]),
        sum([_powers(card, behind).lasting for card in free]),
        len(free),
        max(0, _value(bought) - _value(free)),
        near,
        max([sum(_powers(card, behind)[:3]) for card in left], default=0),
        *waiting,
    )


def _build(
    cards: list[Card], lengths: list[int], shown: set[tuple[Clan, int]]
) -> tuple[list[Card], list[Card]]:
    """Splits cards into those that can be played for free, ignoring powers, and the rest."""
    played, left = [], []
    for card in cards:
        clan, level = card.clan, card.level
        if level == 1:
            fits = lengths[0] < ROW_LENGTH and ((clan, 1) in shown or not shown)
        else:
            footing = (clan, 1) in shown and (clan, level - 1) in shown
            fits = footing and lengths[level - 1] < lengths[level - 2]
        if fits:
            played.append(card)
            lengths[level - 1] += 1
            shown.add((clan, level))
        else:
            left.append(card)
    return played, left


def _value(cards: list[Card]) -> int:
    return sum([card.value for card in cards])


def _progress(state: State, seat: int, card: Card, own: bool = True) -> int:
    """Progress towards the card's victory condition, from 0 to 10. The last steps count most."""
    best, names = 0, {goblin.card.name for goblin in state.players[seat].army.goblins}
    for victory in card.lasting:
        if isinstance(victory, Win) and (own or victory.who == "anyone"):
            have, need = len(names.intersection(victory.cards)), len(victory.cards)
            if victory.count:
                have += min(count(state, seat, victory.count), victory.at_least)
                need += victory.at_least
            best = max(best, 10 * have * have // max(1, need * need))
    return best
