"""What the play is worth when both hands are open.

The grade that the leader can make sets bounds on it. Only where those differ is the order of the
tricks searched, so a goal without slack is solved exactly, and mostly by the grade alone.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from moviola.core.piquet.ai.payoffs import Goal, Stakes, after_trick, last_weight, with_pique
from moviola.core.piquet.ai.suit_patterns import (
    Outcome,
    Shape,
    key_of,
    leads,
    shape_of,
    sure_tricks,
)
from moviola.core.piquet.ai.trick_search import Tricks
from moviola.core.piquet.knowledge.card_sets import BIT, SUIT_BITS, WHOLE_PACK, card_set, cards_of
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import SUITS, Card, Cards, beats
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import playable
from moviola.core.piquet.rules.scoring import total, untold

_HEAVY = 4  # a position here takes as long as so many of those in `Tricks`
_PATIENCE = 60  # positions searched for order, before the slack is widened
_ABOVE_SEVEN = WHOLE_PACK & ~card_set(f"7{suit}" for suit in SUITS)


class Found(NamedTuple):
    """What a card is worth to its player, and the position once the trick is over."""

    worth: float
    shape: Shape
    stakes: Stakes


class Solver:
    """Plays for a goal: by default, the margin of the deal. Solvers may share their `tricks`."""

    def __init__(
        self, options: Options, goal: Goal | None = None, tricks: Tricks | None = None
    ) -> None:
        self.options = options
        self.goal = goal or Goal(options)
        self.tricks = tricks or Tricks(last_weight(options))
        self._bounds: dict[tuple[int, Stakes], tuple[float, float]] = {}
        self._searched = 0

    def values(self, state: State) -> dict[Card, int]:
        """For each card that the mover may play: what it adds to the margin of the deal."""
        deal, seat = state.deal, state.mover
        waiting = [] if deal.tricks else untold(state)  # on a blind lead
        ours, theirs = (deal.points[each] + total(waiting, each) for each in (seat, 1 - seat))
        hands = card_set(deal.hands[seat]), card_set(deal.hands[1 - seat])
        stakes, led = stakes_in(state, ours, theirs), deal.trick[0].card if deal.trick else None
        return {
            card: round(self.play(card, *hands, stakes, led).worth) - ours + theirs
            for card in playable(deal, seat)
        }

    def play(
        self, card: Card, hand: CardSet, other: CardSet, stakes: Stakes, led: Card | None = None
    ) -> Found:
        """A card from the first of those hands: a lead, or a reply to the card `led`."""
        self._searched = 0
        self.tricks.work += _HEAVY
        if self.goal.is_over(stakes):
            return Found(self.goal.payoffs(stakes).floor[0], shape_of(hand, other), stakes)
        if led:
            outcomes = [_outcome(other, hand, led, card)]
        else:
            outcomes = [_outcome(hand, other, card, reply) for reply in _replies(other, card)]
        worth, (held, shape) = self._worst(outcomes, stakes, -inf, inf)
        return Found(-worth if led else worth, shape, after_trick(self.options, stakes, held))

    def value(self, shape: Shape, stakes: Stakes) -> float:
        """To the leader."""
        self._searched = 0
        return self._value(shape, stakes, -inf, inf)

    def ending(self, shape: Shape, stakes: Stakes) -> Stakes:
        """Where best play leads."""
        while not self.goal.is_over(stakes):
            floor, ceiling = self.goal.payoffs(stakes)
            grade = self.tricks.grade(shape, len(floor) - 1)
            if ceiling[grade] - floor[grade] <= self._slack(stakes):
                tricks = (grade + (last_weight(self.options) == 1)) // 2
                return self.goal.played_out(stakes, tricks, sure_tricks(shape))
            _worth, (held, shape) = self._best(shape, stakes, -inf, self.value(shape, stakes))
            stakes = after_trick(self.options, stakes, held)
        return stakes

    def _value(self, shape: Shape, stakes: Stakes, low: float, high: float) -> float:
        """A value that is not between `low` and `high` is told only as being beyond them."""
        floor, ceiling = self.goal.payoffs(stakes)
        least, most = 0, len(floor) - 1
        makes, top = self.tricks.makes, most
        enough, too_few = bisect_left(floor, high), bisect_right(ceiling, low) - 1
        while least < most and floor[least] < ceiling[most]:
            if least >= enough or most <= too_few:
                return floor[least] if least >= enough else ceiling[most]
            # The grades that would settle it come first.
            asked = enough if enough <= most else too_few + 1
            asked = asked if asked > least else (least + most + 1) // 2
            least, most = (asked, most) if makes(shape, asked, top) else (least, asked - 1)
        if ceiling[most] - floor[least] <= self._slack(stakes):
            return (floor[least] + ceiling[most]) / 2

        key = key_of(shape), stakes
        at_least, at_most = self._bounds.get(key) or (floor[least], ceiling[most])
        low, high = max(low, at_least), min(high, at_most)
        if low >= high:
            return at_least if at_least >= high else at_most
        self._searched += 1
        self.tricks.work += _HEAVY
        worth = min(at_most, max(at_least, self._best(shape, stakes, low, high)[0]))
        self._bounds[key] = worth if worth > low else at_least, worth if worth < high else at_most
        return worth

    def _slack(self, stakes: Stakes) -> float:
        return self.goal.slack[stakes.left] * (1 + self._searched // _PATIENCE)

    def _best(self, shape: Shape, stakes: Stakes, low: float, high: float) -> tuple[float, Outcome]:
        best = -inf, (True, shape)
        for outcomes in leads(shape):
            found = self._worst(outcomes, stakes, max(low, best[0]), high)
            if found[0] > best[0]:
                best = found
            if best[0] >= high:
                break
        return best

    def _worst(
        self, outcomes: Iterable[Outcome], stakes: Stakes, low: float, high: float
    ) -> tuple[float, Outcome]:
        """For the leader, when the follower chooses among the outcomes."""
        least = inf
        for held, shape in outcomes:
            after, below = after_trick(self.options, stakes, held), min(high, least)
            if held:
                worth = self._value(shape, after, low, below)
            else:
                worth = -self._value(shape, after, -below, -low)
            if worth < least:
                least, worst = worth, (held, shape)
            if least <= low:
                break
        return least, worst


def stakes_in(state: State, ours: int, theirs: int) -> Stakes:
    """The leader's, if the mover and the other have these points."""
    deal, seat = state.deal, state.mover
    left, elder = len(deal.hands[seat]), seat == deal.elder
    if deal.trick:
        return Stakes(left, deal.won[1 - seat], theirs, ours, not elder)
    ours += with_pique(state.options, 1, ours, theirs)
    return Stakes(left, deal.won[seat], ours, theirs, elder)


def _replies(hand: CardSet, led: Card) -> Cards:
    """The lowest first. One that is next above another is no different."""
    held = hand & SUIT_BITS[led[1]] or hand
    return cards_of(held & ~(held >> 1 & _ABOVE_SEVEN))[::-1]


def _outcome(leader: CardSet, follower: CardSet, led: Card, reply: Card) -> Outcome:
    leader, follower = leader & ~BIT[led], follower & ~BIT[reply]
    if beats(reply, led):
        return False, shape_of(follower, leader)
    return True, shape_of(leader, follower)
