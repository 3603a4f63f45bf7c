"""How likely the opponent is to hold each of the hands that are possible."""

from collections.abc import Callable
from functools import cache, reduce
from math import ceil, fsum
from operator import or_
from random import Random

from moviola.core.ai import Reason
from moviola.core.piquet.ai.payoffs import Pair
from moviola.core.piquet.ai.player_habits import ROLES, passed_over, to_throw
from moviola.core.piquet.ai.weighted_draws import normalised, thinned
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
from moviola.core.piquet.knowledge.opponent_hand import Clues
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HAND_SIZE, TALON_SIZE
from moviola.core.piquet.model.declarations import kinds
from moviola.core.piquet.model.events import Answered, Blanche, Called
from moviola.core.piquet.model.options import ELDER_MAX
from moviola.core.piquet.model.state import Deal, State
from moviola.core.piquet.rules.scoring import total

_WEIGHED = 6_200  # hands: all there can be, if three of our own discards are known
_KEPT = 1_000

_ONE, _PLACES = 1 << 24, 192  # even odds, and the bits in a digit, of `_ways_to_throw`
_PRESUMED_HONEST = 6  # calls, against one that was sunk, before any has been checked


class Evidence:
    """What the mover has seen and heard. A `hand` here is all twelve cards, played or not."""

    def __init__(self, view: State, rng: Random) -> None:
        deal, seat = view.deal, view.mover
        self._options, self._rate = view.options, rater(view.options)
        self.clues, self._them = Clues(view, seat), 1 - seat
        self._exchanged = self.clues.exchanged
        if not deal.talon and not any(deal.discards):  # nobody wrote the exchange down
            self._exchanged = ELDER_MAX if seat == deal.younger else TALON_SIZE - ELDER_MAX
        self._role = ROLES[seat == deal.elder]
        self._passed_over = list(passed_over(deal, 1 - seat))
        self._sinking = _sinking(view) if view.options.sinking else 0.0
        self._throws = cache(self._ways_to_throw)

        # If no hand fits the calls, then one was false, and none is trusted.
        hands = self.clues.hands() or self.clues.hands(trusting=False)
        self._possible = reduce(or_, hands, NO_CARDS)
        if len(hands) > _WEIGHED:
            hands = sorted(rng.sample(hands, _WEIGHED))
        odds = normalised({hand: self._likelihood(hand) for hand in hands})
        self.odds = thinned(odds, _KEPT, rng)

    def about(self, suit: str) -> Reason:
        """What the opponent is thought to have left of a suit, and why."""
        bits, played, rate = SUIT_BITS[suit], self.clues.played, self._rate

        def mean(of: Callable[[CardSet], int]) -> float:
            return round(fsum([of(hand) * weight for hand, weight in self.odds.items()]), 3)

        facts = {"seat": self._them, "suit": suit}
        outstanding = cards_of(self._possible & bits & ~played)
        if not outstanding:
            return Reason("void", facts)
        point = self.clues.claims.get("point")
        if point and (size := point.low[0]) == point.high[0]:
            odds = mean(lambda hand: rate(hand & bits)[0] == rate(hand)[0])
            if odds >= 1 / 2:
                gone = (played & bits).bit_count()
                return Reason("called", facts | {"size": size, "played": gone, "odds": odds})
        best = outstanding[0]
        length = round(mean(lambda hand: (hand & bits & ~played).bit_count()), 1)
        odds = mean(lambda hand: bool(hand & BIT[best]))
        return Reason("holds", facts | {"card": best, "odds": odds, "length": length})

    def calls(self, hand: CardSet) -> Ratings:
        """What that hand has called, or will: the most that fits what was heard."""
        ratings = list(self._rate(hand))
        for at, claim in enumerate(self.clues.claims.values() if self._options.sinking else ()):
            if ratings[at][0] > claim.high or claim.scored:
                call = claim.call_from(cards_of(hand), self._options)
                ratings[at] = ratings[at] if call is None else self._rate(card_set(call))[at]
        return tuple(ratings)

    def _likelihood(self, hand: CardSet) -> float:
        """The odds that a player would have kept, called and played so, with that hand."""
        a, b, c, d = map(self._throws, range(4), suits_of(hand))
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

    def _ways_to_throw(self, place: int, held: int) -> int:
        """The odds of having thrown none, one, two... of a suit, as the digits of one number.

        To multiply such numbers is to add up every way of sharing the discards among the suits.
        """
        return sum(
            ceil(_ONE * to_throw(self._role, held, thrown)) << _PLACES * thrown.bit_count()
            for thrown in map(int, subsets(CardSet(suits_of(self.clues.unseen)[place] & ~held)))
        )


def _sinking(view: State) -> float:
    """The odds that the opponent sinks a call, from the hands that were played out before."""
    seat, rate, sunk, calls = view.mover, rater(view.options), 0, 0
    for deal in view.past:
        hand = card_set(deal.played_by(1 - seat))
        if hand.bit_count() == HAND_SIZE:
            ratings = zip(heard_by(deal, seat).values(), rate(hand), strict=False)
            sunk += sum(strength > claim.high for claim, (strength, _points) in ratings)
            calls += len(kinds(view.options))
    return (sunk + 1) / (calls - sunk + _PRESUMED_HONEST)


def our_calls(view: State) -> Ratings:
    """What the mover has called, and the full calls that are still to be made."""
    deal, seat, rate = view.deal, view.mover, rater(view.options)
    made = [
        rate(card_set(remark.cards or ()))[kinds(view.options).index(remark.kind)]
        for remark in deal.dialogue
        if isinstance(remark, Called | Answered) and remark.seat == seat
    ]
    return (*made, *rate(card_set(deal.hands[seat]))[len(made) :])


def blanches(deal: Deal) -> Pair:
    """What elder and younger had before the calls."""
    scored = tuple([award for award in deal.awards if isinstance(award, Blanche)])
    return total(scored, deal.elder), total(scored, deal.younger)
