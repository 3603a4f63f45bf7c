"""How likely the opponent is to hold each of the hands that are possible."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from math import fsum
from random import Random

from moviola.core.piquet.ai.deduction import Clues, played_by
from moviola.core.piquet.ai.holdings import (
    BIT,
    SUIT_BITS,
    Holding,
    Ratings,
    cards_of,
    holding,
    rater,
)
from moviola.core.piquet.ai.stakes import Pair
from moviola.core.piquet.model.cards import HAND_SIZE, HEIGHT, TALON_SIZE, Card, beats
from moviola.core.piquet.model.declarations import kinds
from moviola.core.piquet.model.events import Answered, Blanche, Called
from moviola.core.piquet.model.options import ELDER_MAX
from moviola.core.piquet.model.state import Deal, State
from moviola.core.piquet.record.heard import heard_by
from moviola.core.piquet.rules.scoring import total

Odds = dict[Holding, float]

_POOL = 1_200  # of more hands than this, so many are picked at random

# How readily a player throws a card: by its rank, and by how many of its suit are kept.
_BY_RANK = (1, 1, 0.9, 0.7, 0.5, 0.35, 0.15, 0.02)
_BY_LENGTH = (1, 1, 0.8, 0.4, 0.1, 0.03, 0.02, 0.02, 0.02)

# How readily a player passes over the natural card.
_SPENDS_MORE = 0.1  # follows suit with a higher card than is needed
_DUCKS = 0.1
_NOT_FROM_THE_END = 0.4  # leads other than the top of a suit, or throws other than the bottom

_PRESUMED_HONEST = 6  # calls, against one that was sunk, before any has been checked


class Evidence:
    """What the mover has seen and heard. A `hand` here is all twelve cards, played or not."""

    def __init__(self, view: State) -> None:
        deal, seat = view.deal, view.mover
        self._options, self._rate = view.options, rater(view.options)
        self.clues = Clues(view, seat)
        self._exchanged = self.clues.exchanged
        if not deal.talon and not any(deal.discards):  # nobody wrote the exchange down
            self._exchanged = ELDER_MAX if seat == deal.younger else TALON_SIZE - ELDER_MAX
        self._passed_over = list(_passed_over(deal, 1 - seat))
        self._sinking = _sinking(view) if view.options.sinking else 0.0
        self._throws = cache(self._ways_to_throw)

    def odds(self, rng: Random) -> Odds:
        """They add up to 1. If no hand fits the calls, then one was false, and none is trusted."""
        hands = self.clues.hands() or self.clues.hands(trusting=False)
        if len(hands) > _POOL:
            hands = sorted(rng.sample(hands, _POOL))
        weights = list(map(self._likelihood, hands))
        whole = fsum(weights)
        return {hand: weight / whole for hand, weight in zip(hands, weights, strict=True)}

    def calls(self, hand: Holding) -> Ratings:
        """What that hand has called, or will: the most that fits what was heard."""
        ratings = list(self._rate(hand))
        for at, claim in enumerate(self.clues.claims.values() if self._options.sinking else ()):
            if ratings[at][0] > claim.high or claim.scored:
                call = claim.call_from(cards_of(hand), self._options)
                ratings[at] = ratings[at] if call is None else self._rate(holding(call))[at]
        return tuple(ratings)

    def _likelihood(self, hand: Holding) -> float:
        """The odds that a player would have kept, called and played so, with that hand."""
        a, b, c, d = [self._throws(suit, hand & suit) for suit in SUIT_BITS.values()]
        odds = float((a * b * c * d >> _PLACES * self._exchanged) % (1 << _PLACES) or 1)
        for cards, readiness in self._passed_over:
            if hand & cards:
                odds *= readiness
        if self._sinking:
            ratings = zip(self.clues.claims.values(), self._rate(hand), strict=False)
            for claim, (strength, _points) in ratings:
                if strength > claim.high:  # the more is sunk, the less often
                    odds *= self._sinking / max(1, strength[0] - max(claim.high[0], 2))
        return odds

    def _ways_to_throw(self, suit: Holding, kept: Holding) -> int:
        """The odds of having thrown none, one, two... of the suit, as the digits of one number.

        To multiply such numbers is to add up every way of sharing the discards among the suits.
        """
        ways = 1
        for card in cards_of(self.clues.unseen & suit & ~kept):
            odds = _BY_RANK[HEIGHT[card]] * _BY_LENGTH[kept.bit_count()]
            ways += ways * max(1, round(_FINENESS * odds)) << _PLACES
        return ways


_FINENESS = 2_500
_PLACES = 128  # bits in a digit


def _passed_over(deal: Deal, seat: int) -> Iterator[tuple[Holding, float]]:
    """Cards that the seat would more naturally have played, had it held any of them."""
    plays: list[tuple[Card | None, Card]] = [
        (None, trick.led) if trick.leader == seat else (trick.led, trick.reply)
        for trick in deal.tricks
    ]
    plays += [(None, each.card) for each in deal.trick if each.seat == seat]
    gone = accumulate(BIT[card] for _led, card in plays)
    for (led, card), played in zip(plays, gone, strict=True):
        left = SUIT_BITS[card[1]] & ~played
        above, below = left & BIT[card] - 1, left & -BIT[card]
        if led is None or led[1] != card[1]:
            yield below if led else above, _NOT_FROM_THE_END
        elif beats(card, led):
            yield below & BIT[led] - 1, _SPENDS_MORE
        else:
            yield below, _SPENDS_MORE
            yield above & BIT[led] - 1, _DUCKS


def _sinking(view: State) -> float:
    """The odds that the opponent sinks a call, from the hands that were played out before."""
    seat, rate, sunk, calls = view.mover, rater(view.options), 0, 0
    for deal in view.past:
        hand = played_by(deal, 1 - seat)
        if hand.bit_count() == HAND_SIZE:
            ratings = zip(heard_by(deal, seat).values(), rate(hand), strict=False)
            sunk += sum(strength > claim.high for claim, (strength, _points) in ratings)
            calls += len(kinds(view.options))
    return (sunk + 1) / (calls - sunk + _PRESUMED_HONEST)


def our_calls(view: State) -> Ratings:
    """What the mover has called, and the full calls that are still to be made."""
    deal, seat, rate = view.deal, view.mover, rater(view.options)
    made = [
        rate(holding(remark.cards or ()))[kinds(view.options).index(remark.kind)]
        for remark in deal.dialogue
        if isinstance(remark, Called | Answered) and remark.seat == seat
    ]
    return (*made, *rate(holding(deal.hands[seat]))[len(made) :])


def blanches(deal: Deal) -> Pair:
    """What elder and younger had before the calls."""
    scored = tuple([award for award in deal.awards if isinstance(award, Blanche)])
    return total(scored, deal.elder), total(scored, deal.younger)
