"""Values leading a sure winner for a player who cannot see the other hand.

The solver sees both hands, so it overrates cashing an ace: it makes the hard choice afterwards,
knowing the answer. Here, while the opponent follows suit, one next lead is chosen for all the hands
that the player could not tell apart. Only the last of those leads goes to the solver.
"""

from collections.abc import Sequence
from functools import cache, reduce
from math import fsum
from operator import or_
from random import Random
from typing import NamedTuple

from moviola.core.piquet.ai.payoffs import PlayScore, after_trick
from moviola.core.piquet.ai.solver import SolvedCard, Solver
from moviola.core.piquet.ai.suit_patterns import patterns_of
from moviola.core.piquet.ai.weighted_draws import Batch, downsampled, normalised
from moviola.core.piquet.knowledge.card_sets import ABOVE, BIT, NO_CARDS, SUIT_BITS, lowest_card
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import Card, Cards

_HANDS_TRIED = 12  # how many hands each next lead is tried against


class Position(NamedTuple):
    hand: CardSet
    other: CardSet
    score: PlayScore
    # top cards that the opponent has had to play, which anyone would notice
    fallen: CardSet = NO_CARDS


class CashingPlanner:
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

    def worth(self, card: Card, position: Position) -> SolvedCard:
        return self._followed_up(card, position, self._odds)

    def _followed_up(self, card: Card, position: Position, alike: Batch[Position]) -> SolvedCard:
        """Cash winners as planned, then solve. The positions in `alike` look the same so far."""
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
        """The next position, if the card is a sure winner, is followed, and is not the last."""
        hand, other, score, fallen = position
        suit = SUIT_BITS[card[1]]
        if not self._wins(card) or not other & suit or score.left == 1:
            return None
        reply = lowest_card(other & suit)
        if not self._outstanding & ABOVE[reply]:
            fallen |= BIT[reply]
        score = after_trick(self._solver.options, score, held=True)
        return Position(hand & ~BIT[card], other & ~BIT[reply], score, fallen)

    def _alike(self, card: Card, odds: Batch[Position], fallen: CardSet) -> Batch[Position]:
        alike: Batch[Position] = {}
        for position, weight in odds.items():
            if (after := self._cashed(card, position)) and after.fallen == fallen:
                alike[after] = alike.get(after, 0) + weight
        return normalised(alike)

    def _next_lead(self, alike: Batch[Position]) -> Card:
        tried, hand = downsampled(alike, _HANDS_TRIED, self._rng), next(iter(alike)).hand

        def mean(card: Card) -> float:
            return fsum([w * self._lead(card, *at[:3]).worth for at, w in tried.items()])

        value = self._solver.value
        most = fsum([w * value(patterns_of(hand, at.other), at.score) for at, w in tried.items()])
        leads = [held[0] for cards in self._choices if (held := _held(cards, hand))]
        best = next((card for card in leads if mean(card) >= most), None) or max(leads, key=mean)
        if not self._wins(best):
            return best
        # Cashing this winner may also just delay the choice, so compare it with the other leads.
        plan = fsum([w * self._followed_up(best, at, alike).worth for at, w in tried.items()])
        if plan >= most:
            return best
        other = max([card for card in leads if not self._wins(card)], key=mean, default=best)
        return other if mean(other) > plan else best


def _held(cards: Cards, hand: CardSet) -> list[Card]:
    return [card for card in cards if hand & BIT[card]]
