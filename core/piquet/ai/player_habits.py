"""How players tend to discard and to play, which makes some hidden hands likelier than others."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from math import prod
from operator import or_

from moviola.core.piquet.ai.learned_data import learned
from moviola.core.piquet.knowledge.card_sets import ABOVE, BELOW, BIT
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import RANKS, Card, beats
from moviola.core.piquet.model.state import Deal

ROLES = "elder", "younger"

# The odds that a player chooses each of these over the natural card.
_SPENDS_MORE = 0.1  # follows suit with a higher card than is needed
_DUCKS = 0.1
_NOT_FROM_THE_END = 0.4  # leads other than the top of a suit, or throws other than the bottom

_BY_BIT = RANKS[::-1]


@cache
def discard_traits(held: int, thrown: int) -> tuple[str, ...]:
    """The features of a discard in one suit, from the ranks held after it and those thrown."""
    length = held.bit_count()
    found = [
        f"holds {length} throws {thrown.bit_count()}",
        f"run {_longest_run(held)} of {_longest_run(held | thrown)}",
    ]
    if held:
        found.append(f"holds {min(length, 5)} from {_BY_BIT[(held & -held).bit_length() - 1]}")
    for bit, rank in enumerate(_BY_BIT):
        if thrown >> bit & 1:
            lower = min((held >> bit).bit_count(), 3)
            found += f"throws {rank} holding {min(length, 5)}", f"throws {rank} above {lower}"
    return tuple(found)


def _longest_run(suit: int) -> int:
    return 1 + _longest_run(suit & suit >> 1) if suit else 0


@cache
def discard_odds(role: str, held: int, thrown: int) -> float:
    odds = learned().throws[role]
    return prod(odds.get(trait, 1.0) for trait in discard_traits(held, thrown))


def passed_over(deal: Deal, seat: int) -> Iterator[tuple[CardSet, float]]:
    """Groups of cards that would have been more natural plays, with the odds of skipping each."""
    plays: list[tuple[Card | None, Card]] = [
        (None, trick.led) if trick.leader == seat else (trick.led, trick.reply)
        for trick in deal.tricks
    ]
    plays += [(None, each.card) for each in deal.trick if each.seat == seat]
    gone = accumulate((BIT[card] for _led, card in plays), or_)
    for (led, card), played in zip(plays, gone, strict=True):
        above, below = ABOVE[card] & ~played, BELOW[card] & ~played
        if led is None or led[1] != card[1]:
            yield below if led else above, _NOT_FROM_THE_END
        elif beats(card, led):
            yield below & ABOVE[led], _SPENDS_MORE
        else:
            yield below, _SPENDS_MORE
            yield above & ABOVE[led], _DUCKS
