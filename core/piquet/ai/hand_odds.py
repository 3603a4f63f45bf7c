"""How likely the opponent is to hold each of the hands that are possible."""

from collections.abc import Callable
from functools import cache, reduce
from math import ceil, fsum
from operator import or_
from random import Random

from moviola.core.ai import Reason
from moviola.core.piquet.ai.payoffs import PointsByRole
from moviola.core.piquet.ai.player_habits import ROLES, discard_odds, passed_over
from moviola.core.piquet.ai.weighted_draws import downsampled, normalised
from moviola.core.piquet.knowledge.call_ratings import Ratings, rater
from moviola.core.piquet.knowledge.card_sets import (
    BIT,
    NO_CARDS,
    SUIT_BITS,
    card_set,
    cards_of,
    subsets,
    suits_of,
)
from moviola.core.piquet.knowledge.heard_calls import heard_by
from moviola.core.piquet.knowledge.opponent_hand import OpponentHand
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HAND_SIZE, TALON_SIZE
from moviola.core.piquet.model.declarations import call_kinds
from moviola.core.piquet.model.events import Answered, Blanche, Called
from moviola.core.piquet.model.options import ELDER_MAX
from moviola.core.piquet.model.state import Deal, State
from moviola.core.piquet.rules.scoring import points_of

_MOST_WEIGHED = 6_200  # enough for every possible hand, if three of our own discards are known
_MOST_KEPT = 1_000

_ONE, _DIGIT_BITS = 1 << 24, 192  # for `_ways_to_throw`: the fixed-point 1, and the bits in a digit
_PRESUMED_HONEST = 6  # the prior: this many full calls for each sunk one


class HandOdds:
    """The `odds` of each hand of the mover's opponent: all twelve cards, played or not."""

    def __init__(self, view: State, rng: Random) -> None:
        deal, seat = view.deal, view.mover
        self._options, self._rate = view.options, rater(view.options)
        self.opponent, self._them = OpponentHand(view, seat), 1 - seat
        self._exchanged = self.opponent.exchanged
        if not deal.talon and not any(deal.discards):  # nobody wrote the exchange down
            self._exchanged = ELDER_MAX if seat == deal.younger else TALON_SIZE - ELDER_MAX
        self._role = ROLES[seat == deal.elder]
        self._passed_over = list(passed_over(deal, 1 - seat))
        self._sinking = _sinking_odds(view) if view.options.sinking else 0.0
        self._throws = cache(self._ways_to_throw)

        # If no hand fits the calls, then one was false, and none is trusted.
        hands = self.opponent.hands() or self.opponent.hands(trusting=False)
        self._possible = reduce(or_, hands, NO_CARDS)
        if len(hands) > _MOST_WEIGHED:
            hands = sorted(rng.sample(hands, _MOST_WEIGHED))
        odds = normalised({hand: self._likelihood(hand) for hand in hands})
        self.odds = downsampled(odds, _MOST_KEPT, rng)

    def suit_reason(self, suit: str) -> Reason:
        """What the opponent is thought to have left of a suit, and why."""
        bits, played, rate = SUIT_BITS[suit], self.opponent.played, self._rate

        def mean(of: Callable[[CardSet], int]) -> float:
            return round(fsum([of(hand) * weight for hand, weight in self.odds.items()]), 3)

        facts = {"seat": self._them, "suit": suit}
        outstanding = cards_of(self._possible & bits & ~played)
        if not outstanding:
            return Reason("void", facts)
        point = self.opponent.heard.get("point")
        if point and (size := point.low[0]) == point.high[0]:
            # A longer suit means that the point was sunk, as a later call may have shown.
            odds = mean(
                lambda hand: (
                    (hand & bits).bit_count() == size and rate(hand & bits)[0] == rate(hand)[0]
                )
            )
            if odds >= 1 / 2:
                gone = (played & bits).bit_count()
                return Reason("called", facts | {"size": size, "played": gone, "odds": odds})
        best = outstanding[0]
        length = round(mean(lambda hand: (hand & bits & ~played).bit_count()), 1)
        odds = mean(lambda hand: bool(hand & BIT[best]))
        return Reason("holds", facts | {"card": best, "odds": odds, "length": length})

    def calls(self, hand: CardSet) -> Ratings:
        """That hand's calls, made or to come: the fullest ones that fit what was heard."""
        ratings = list(self._rate(hand))
        for at, heard_call in enumerate(
            self.opponent.heard.values() if self._options.sinking else ()
        ):
            if ratings[at][0] > heard_call.high or heard_call.scored:
                call = heard_call.call_from(cards_of(hand), self._options)
                ratings[at] = ratings[at] if call is None else self._rate(card_set(call))[at]
        return tuple(ratings)

    def _likelihood(self, hand: CardSet) -> float:
        """The odds that a player would have kept, called and played so, with that hand."""
        a, b, c, d = map(self._throws, range(4), suits_of(hand))
        odds = float((a * b * c * d >> _DIGIT_BITS * self._exchanged) % (1 << _DIGIT_BITS) or 1)
        for cards, readiness in self._passed_over:
            if hand & cards:
                odds *= readiness
        if self._sinking:
            ratings = zip(self.opponent.heard.values(), self._rate(hand), strict=False)
            for heard_call, (strength, _points) in ratings:
                if strength > heard_call.high:  # sinking more cards is less likely
                    odds *= self._sinking / max(1, strength[0] - max(heard_call.high[0], 2))
        return odds

    def _ways_to_throw(self, place: int, held: int) -> int:
        """The odds of having discarded 0, 1, 2... cards of a suit, as the digits of one number.

        Multiplying the four suits' numbers sums every way to share the discards among them.
        """
        return sum(
            ceil(_ONE * discard_odds(self._role, held, thrown)) << _DIGIT_BITS * thrown.bit_count()
            for thrown in map(int, subsets(CardSet(suits_of(self.opponent.unseen)[place] & ~held)))
        )


def _sinking_odds(view: State) -> float:
    """The odds that the opponent sinks a call, from the hands that were played out before."""
    seat, rate, sunk, calls = view.mover, rater(view.options), 0, 0
    for deal in view.past:
        hand = card_set(deal.played_by(1 - seat))
        if hand.bit_count() == HAND_SIZE:
            ratings = zip(heard_by(deal, seat).values(), rate(hand), strict=False)
            sunk += sum(strength > heard_call.high for heard_call, (strength, _points) in ratings)
            calls += len(call_kinds(view.options))
    return (sunk + 1) / (calls - sunk + _PRESUMED_HONEST)


def our_calls(view: State) -> Ratings:
    """What the mover has called, and the full calls that are still to be made."""
    deal, seat, rate = view.deal, view.mover, rater(view.options)
    made = [
        rate(card_set(remark.cards or ()))[call_kinds(view.options).index(remark.kind)]
        for remark in deal.dialogue
        if isinstance(remark, Called | Answered) and remark.seat == seat
    ]
    return (*made, *rate(card_set(deal.hands[seat]))[len(made) :])


def blanche_points(deal: Deal) -> PointsByRole:
    """Elder's and younger's points for carte blanche."""
    scored = tuple([award for award in deal.awards if isinstance(award, Blanche)])
    return points_of(scored, deal.elder), points_of(scored, deal.younger)
