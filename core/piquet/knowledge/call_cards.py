"""Which cards can make a spoken call. A *placing* is one choice of cards for a combination."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from moviola.core.piquet.knowledge.card_sets import NO_CARDS, card_set, cards_of, has_all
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

BY_RANK = {rank: tuple(card for card in PACK if card[0] == rank) for rank in RANKS}

_MOST_PLACINGS = 20_000  # after trying so many, `fit_together` assumes that the calls fit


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
        return tuple(part for part in parts if said.pips in (None, pips(part)))
    if kind == "set":
        parts = [part for rank in SET_RANKS for part in combinations(BY_RANK[rank], said.size)]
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


def fit_together(
    calls: Sequence[tuple[int, CallKind, Said]],
    may: Sequence[CardSet],
    accepts: Callable[[int, CardSet], bool],
) -> bool:
    """Whether all the calls can be made at once, each from the cards that its seat `may` hold.

    `accepts` is asked about the cards that a seat would need for its calls.
    """

    def tries(at: int, used: tuple[tuple[int, CallKind, CardSet], ...]) -> Iterator[bool]:
        """Yields False for each placing that is tried, and True when every call is placed."""
        if at == len(calls):
            yield True
            return
        seat, kind, said = calls[at]
        own, free = NO_CARDS, may[seat]
        for owner, other_kind, cards in used:
            if owner == seat:
                own |= cards
            if owner != seat or other_kind == kind:  # a card may serve in calls of two kinds
                free &= ~cards
        for cards in placing_sets(kind, said):
            if has_all(free, cards):
                yield False
                if accepts(seat, own | cards):
                    yield from tries(at + 1, (*used, (seat, kind, cards)))

    return any(done or tried == _MOST_PLACINGS for tried, done in enumerate(tries(0, ())))


def best_strength(kind: CallKind, cards: CardSet) -> Strength:
    return strength(kind, best(kind, cards_of(cards)))
