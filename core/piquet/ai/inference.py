"""The hands that the opponent may hold after the exchange, and how likely each is."""

from collections import Counter
from itertools import combinations, islice
from random import Random

from msgspec.structs import replace

from moviola.core.piquet.ai.holdings import BIT, Holding, cards_of, holding, rater, suits_of
from moviola.core.piquet.model.cards import (
    HAND_SIZE,
    HEIGHT,
    HIDDEN,
    PACK,
    TALON_SIZE,
    Cards,
    known,
)
from moviola.core.piquet.model.declarations import full_call
from moviola.core.piquet.model.events import Counted, Remark
from moviola.core.piquet.model.state import State, put
from moviola.core.piquet.record.heard import heard_by

_POOL = 400  # a draw is made from so many of the hands that fit
_PATIENCE = 4  # near fits looked at closely, for each hand wanted

# How readily a player throws a card: by its rank, and by how many of its suit are kept.
_BY_RANK = (1, 1, 0.9, 0.7, 0.5, 0.35, 0.15, 0.02)
_BY_LENGTH = (1, 1, 0.8, 0.4, 0.1, 0.03, 0.02, 0.02, 0.02)
_SINKING = 0.25  # a call is less often sunk than made in full


class Evidence:
    """What the mover has seen and heard. A `hand` here is all twelve cards, played or not."""

    def __init__(self, view: State) -> None:
        deal, seat = view.deal, view.mover
        self._view, self._them = view, 1 - seat
        self._claims = heard_by(deal, seat)
        self._rate = rater(view.options)
        self._shown = holding(deal.shown(self._them))
        self._exchanged = len(deal.discards[self._them])
        self._void = deal.voids(self._them)

        plays = [(led.seat, led.card) for led in deal.trick]
        for trick in deal.tricks:
            plays += (trick.leader, trick.led), (1 - trick.leader, trick.reply)
        self._played = holding(card for player, card in plays if player == self._them)
        self._certain = self._played | holding(deal.hands[self._them])
        ours = (*deal.hands[seat], *deal.discards[seat], *deal.played)
        self._unseen = holding(PACK) & ~holding(ours + known(deal.talon)) & ~self._certain

    def sample(self, size: int, rng: Random) -> dict[Holding, float]:
        """Hands in random order, with weights: all that fit, or a fair draw if more than `size`.

        In a false record no hand may fit. Then near fits will do, and failing those any hand.
        """
        hands, wanted = self._dealable(rng), max(size, _POOL)
        near = list(islice(filter(self._nearly_fits, hands), _PATIENCE * wanted))
        pool = list(islice(filter(self._fits, near), wanted)) or (near or hands)[:wanted]
        weights = [self._likelihood(hand) for hand in pool]
        if len(pool) <= size:
            return dict(zip(pool, weights, strict=True))
        return dict(Counter(rng.choices(pool, weights, k=size)))

    def imagine(self, hand: Holding) -> State:
        """The table as the referee would see it, if that were the opponent's hand."""
        deal = self._view.deal
        hands = put(deal.hands, self._them, cards_of(hand & ~self._played))
        deal = replace(deal, hands=hands)
        if not deal.tricks:  # later, all that was called has been scored
            cards = cards_of(hand)
            deal = replace(deal, dialogue=tuple([self._uncover(r, cards) for r in deal.dialogue]))
        return replace(self._view, deal=deal)

    def _uncover(self, remark: Remark, hand: Cards) -> Remark:
        if isinstance(remark, Counted) or remark.seat != self._them:
            return remark
        options = self._view.options
        call = self._claims[remark.kind].call_from(hand, options)
        return replace(
            remark, cards=full_call(remark.kind, hand, options) if call is None else call
        )

    def _dealable(self, rng: Random) -> list[Holding]:
        """Every hand that the unseen cards could make, in random order."""
        hidden = self._view.deal.hands[self._them].count(HIDDEN)
        unseen = cards_of(self._unseen)
        possible = [card for card in unseen if card[1] not in self._void]
        bits = [BIT[card] for card in (possible if len(possible) >= hidden else unseen)]
        del bits[hidden + TALON_SIZE :]  # only a false record leaves more unseen
        hands = [sum(cards, self._certain) for cards in combinations(bits, hidden)]
        rng.shuffle(hands)
        return hands

    def _nearly_fits(self, hand: Holding) -> bool:
        """The quick test, which compares only the best combination of each kind."""
        if self._shown and (hand & self._shown).bit_count() != HAND_SIZE - self._exchanged:
            return False
        sinking = self._view.options.sinking
        for claim, (strength, _) in zip(self._claims.values(), self._rate(hand), strict=False):
            if strength < claim.low or (strength > claim.high and not sinking):
                return False
        return True

    def _fits(self, hand: Holding) -> bool:
        cards, options = cards_of(hand), self._view.options
        return all(
            claim.call_from(cards, options) is not None
            for claim in self._claims.values()
            if claim.kind != "point" and (claim.scored or options.sinking)
        )

    def _likelihood(self, hand: Holding) -> float:
        """The odds that a player kept this hand, summed over which cards were the discards."""
        lengths = [suit.bit_count() for suit in suits_of(hand)]
        ways = [1.0] + [0.0] * self._exchanged  # to have thrown so many of the cards so far
        for place, card in enumerate(PACK):
            if self._unseen & ~hand & BIT[card]:
                odds = _BY_RANK[HEIGHT[card]] * _BY_LENGTH[lengths[place // 8]]
                for thrown in range(self._exchanged, 0, -1):
                    ways[thrown] += ways[thrown - 1] * odds
        ratings = zip(self._claims.values(), self._rate(hand), strict=False)
        sunk = sum(strength > claim.high for claim, (strength, _) in ratings)
        return (ways[-1] or 1) * _SINKING**sunk
