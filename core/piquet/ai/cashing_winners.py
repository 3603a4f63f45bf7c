"""What cashing a winner is worth to a player who cannot see the other hand.

A search with open hands flatters it: the ace is cashed, and the hard choice is then made with the
answer in view. So while the opponent follows suit, each next lead is chosen once for all the hands
that look alike, and only the last of those leads is left to the solver.
"""

from collections.abc import Sequence
from functools import cache, reduce
from math import fsum
from operator import or_
from random import Random
from typing import NamedTuple

from moviola.core.piquet.ai.payoffs import Stakes, after_trick
from moviola.core.piquet.ai.solver import Found, Solver
from moviola.core.piquet.ai.suit_patterns import shape_of
from moviola.core.piquet.ai.weighted_draws import Batch, normalised, thinned
from moviola.core.piquet.knowledge.card_sets import ABOVE, BIT, NO_CARDS, SUIT_BITS, lowest_card
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import Card, Cards

_TRIED = 12  # hands, on which a next lead is chosen


class Position(NamedTuple):
    hand: CardSet
    other: CardSet
    stakes: Stakes
    fallen: CardSet = NO_CARDS  # the opponent's best cards, which anyone would notice


class Cashing:
    def __init__(
        self, solver: Solver, choices: Sequence[Cards], odds: Batch[Position], rng: Random
    ) -> None:
        """Each of the `choices` is a group of equal cards."""
        self._solver, self._rng = solver, rng
        self._outstanding = reduce(or_, [position.other for position in odds])
        self._choices = sorted(choices, key=lambda cards: not self._wins(cards[0]))
        self._plans: dict[tuple[CardSet, CardSet], tuple[Card, Batch[Position]]] = {}
        self._odds = odds
        self._lead = cache(solver.play)

    def worth(self, card: Card, position: Position) -> Found:
        return self._followed_up(card, position, self._odds)

    def _followed_up(self, card: Card, position: Position, alike: Batch[Position]) -> Found:
        while after := self._cashed(card, position):
            position, seen = after, (after.hand, after.fallen)
            if seen not in self._plans:
                alike = self._alike(card, alike, after.fallen)
                self._plans[seen] = self._next_lead(alike), alike
            card, alike = self._plans[seen]
        return self._lead(card, *position[:3])

    def _wins(self, card: Card) -> bool:
        return not self._outstanding & ABOVE[card]

    def _cashed(self, card: Card, position: Position) -> Position | None:
        """If the card is a sure winner, the opponent follows it, and there is more to play for."""
        hand, other, stakes, fallen = position
        suit = SUIT_BITS[card[1]]
        if not self._wins(card) or not other & suit or stakes.left == 1:
            return None
        reply = lowest_card(other & suit)
        if not self._outstanding & ABOVE[reply]:
            fallen |= BIT[reply]
        stakes = after_trick(self._solver.options, stakes, held=True)
        return Position(hand & ~BIT[card], other & ~BIT[reply], stakes, fallen)

    def _alike(self, card: Card, odds: Batch[Position], fallen: CardSet) -> Batch[Position]:
        alike: Batch[Position] = {}
        for position, weight in odds.items():
            if (after := self._cashed(card, position)) and after.fallen == fallen:
                alike[after] = alike.get(after, 0) + weight
        return normalised(alike)

    def _next_lead(self, alike: Batch[Position]) -> Card:
        tried, hand = thinned(alike, _TRIED, self._rng), next(iter(alike)).hand

        def mean(card: Card) -> float:
            return fsum([w * self._lead(card, *at[:3]).worth for at, w in tried.items()])

        value = self._solver.value
        most = fsum([w * value(shape_of(hand, at.other), at.stakes) for at, w in tried.items()])
        leads = [held[0] for cards in self._choices if (held := _held(cards, hand))]
        best = next((card for card in leads if mean(card) >= most), None) or max(leads, key=mean)
        if not self._wins(best):
            return best
        # That winner too may only put off the choice, and spoil it.
        plan = fsum([w * self._followed_up(best, at, alike).worth for at, w in tried.items()])
        if plan >= most:
            return best
        other = max([card for card in leads if not self._wins(card)], key=mean, default=best)
        return other if mean(other) > plan else best


def _held(cards: Cards, hand: CardSet) -> list[Card]:
    return [card for card in cards if hand & BIT[card]]
