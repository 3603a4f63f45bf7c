"""Which cards can make a spoken call. A *placing* is one choice of cards for a combination."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations

from msgspec.structs import replace

from moviola.core.piquet.knowledge.card_sets import (
    NO_CARDS,
    SUIT_BITS,
    card_set,
    cards_of,
    has_all,
    suits_of,
)
from moviola.core.piquet.model.account import SUIT_OF, Said, SpokenCall
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import BY_SUIT, PACK, RANKS, Cards, arranged
from moviola.core.piquet.model.declarations import (
    SET_RANKS,
    CallKind,
    Strength,
    best,
    groups,
    pips,
    strength,
)
from moviola.core.piquet.model.state import set_for_seat

BY_RANK = {rank: tuple(card for card in PACK if card[0] == rank) for rank in RANKS}

# After trying so many different placings, `fit_together` assumes that the calls fit.
_MOST_TRIED = 50_000

SeatCall = tuple[int, CallKind, Said]
"""One combination that a seat called. In a list, those of one kind stand together."""


def suits_or_ranks(kind: CallKind) -> list[Cards]:
    """The groups of cards within which a combination is made: ranks for a set, otherwise suits."""
    return [*(BY_RANK if kind == "set" else BY_SUIT).values()]


def said_of(kind: CallKind, group: Cards) -> Said:
    """The fullest description of one combination."""
    if kind == "set":
        return Said(len(group), group[0][0])
    if kind == "point":
        return Said(len(group), None, SUIT_OF[group[0][1]], pips(group))
    return Said(len(group), group[0][0], SUIT_OF[group[0][1]])


def spoken_call(kind: CallKind, cards: Cards) -> SpokenCall:
    return tuple(said_of(kind, group) for group in groups(kind, arranged(cards)))


@lru_cache(maxsize=256)
def placings(kind: CallKind, said: Said) -> tuple[Cards, ...]:
    """Every group of cards that fits the description."""
    suits = [cards for suit, cards in BY_SUIT.items() if said.suit in (None, suit)]
    if kind == "point":
        parts = [part for suit in suits for part in combinations(suit, said.size)]
        parts = [part for part in parts if said.rank in (None, *(card[0] for card in part))]
        return tuple(part for part in parts if said.pips in (None, pips(part)))
    if kind == "set":
        parts = [part for rank in SET_RANKS for part in combinations(BY_RANK[rank], said.size)]
        parts = [part for part in parts if said.suit in (None, *(card[1] for card in part))]
    else:
        parts = [suit[top : top + said.size] for suit in suits for top in range(9 - said.size)]
    return tuple(part for part in parts if said.rank in (None, part[0][0]))


@lru_cache(maxsize=256)
def placing_sets(kind: CallKind, said: Said) -> tuple[CardSet, ...]:
    return tuple(map(card_set, placings(kind, said)))


def strengths(kind: CallKind, words: SpokenCall) -> set[Strength]:
    """Every strength that the best combination of the call may have."""
    return {strength(kind, part) for part in placings(kind, words[0])} if words else {(0, 0)}


def can_hold(kind: CallKind, words: SpokenCall, cards: CardSet) -> bool:
    """Whether all the combinations can be made from these cards at once."""
    calls = [(0, kind, said) for said in words]
    return fit_together(calls, [cards, NO_CARDS], lambda _seat, _hand: True)


def naming_a_false_card(kind: CallKind, group: Cards, may: CardSet, possible: CardSet) -> Said:
    """The description of a combination, with one of its cards if only that shows the call false.

    `may` are the cards that the caller may hold, and `possible` those that the opponent cannot see.
    """
    said = said_of(kind, group)
    for cards in (possible, may):
        lacking = cards_of(card_set(group) & ~cards)
        if lacking and can_hold(kind, (said,), cards):
            return replace(said, rank=lacking[0][0], suit=SUIT_OF[lacking[0][1]])
    return said


def fit_together(
    calls: Sequence[SeatCall], may: Sequence[CardSet], accepts: Callable[[int, CardSet], bool]
) -> bool:
    """Whether all the calls can be made at once, each from the cards that its seat `may` hold.

    `accepts` is asked about the cards that a seat would need for its calls. It must treat alike
    the suits of which nothing is known.
    """
    named = {said.suit for _seat, _kind, said in calls}
    # Suits of which nothing is known or said can change places, so they share the label "".
    suit_labels = [
        "" if suit not in named and all(has_all(each, cards) for each in may) else suit
        for suit, cards in SUIT_BITS.items()
    ]
    accepts, tried = cache(accepts), set[object]()

    def can_place(at: int, owned: tuple[CardSet, CardSet], in_this_kind: CardSet) -> bool:
        key = at, *sorted(zip(suit_labels, *map(suits_of, (*owned, in_this_kind)), strict=True))
        if at == len(calls) or len(tried) == _MOST_TRIED:
            return True
        if key in tried:
            return False
        tried.add(key)
        seat, kind, said = calls[at]
        free = may[seat] & ~owned[1 - seat] & ~in_this_kind
        # a card may serve in calls of two kinds
        goes_on = at + 1 < len(calls) and calls[at + 1][1] == kind
        return any(
            has_all(free, cards)
            and accepts(seat, own := owned[seat] | cards)
            and can_place(
                at + 1,
                set_for_seat(owned, seat, own),
                in_this_kind | cards if goes_on else NO_CARDS,
            )
            for cards in placing_sets(kind, said)
        )

    return can_place(0, (NO_CARDS, NO_CARDS), NO_CARDS)


def best_strength(kind: CallKind, cards: CardSet) -> Strength:
    return strength(kind, best(kind, cards_of(cards)))
