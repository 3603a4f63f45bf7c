"""Solves the play when both hands are open.

The grade that the leader can make (see `trick_search`) gives a least and a greatest value. The
order of the tricks is searched only where those differ by more than the goal's tolerance, so a goal
with no tolerance is solved exactly, and usually by the grade alone.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from moviola.core.piquet.ai.payoffs import (
    Goal,
    PlayScore,
    after_trick,
    last_trick_grade,
    with_pique,
)
from moviola.core.piquet.ai.suit_patterns import (
    Outcome,
    Patterns,
    key_of,
    leads,
    patterns_of,
    sure_tricks,
)
from moviola.core.piquet.ai.trick_search import TrickSearch
from moviola.core.piquet.knowledge.card_sets import BIT, SUIT_BITS, WHOLE_PACK, card_set, cards_of
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import SUITS, Card, Cards, beats
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import playable
from moviola.core.piquet.rules.scoring import points_of, unannounced

_POSITION_COST = 4  # a position here takes as long as this many in `TrickSearch`
_WIDEN_AFTER = 60  # the tolerance widens each time that this many positions are searched
_ABOVE_SEVEN = WHOLE_PACK & ~card_set(f"7{suit}" for suit in SUITS)


class SolvedCard(NamedTuple):
    """What a card is worth to its player, and the position once the trick is over."""

    worth: float
    patterns: Patterns
    score: PlayScore


class Solver:
    """Plays for a goal: by default, the margin of the deal. Solvers may share their `tricks`."""

    def __init__(
        self, options: Options, goal: Goal | None = None, tricks: TrickSearch | None = None
    ) -> None:
        self.options = options
        self.goal = goal or Goal(options)
        self.tricks = tricks or TrickSearch(last_trick_grade(options))
        self._bounds: dict[tuple[int, PlayScore], tuple[float, float]] = {}
        self._searched = 0

    def values(self, state: State) -> dict[Card, int]:
        """For each card that the mover may play: what it adds to the margin of the deal."""
        deal, seat = state.deal, state.mover
        waiting = [] if deal.tricks else unannounced(state)  # younger's points, before a blind lead
        ours, theirs = (deal.points[each] + points_of(waiting, each) for each in (seat, 1 - seat))
        hands = card_set(deal.hands[seat]), card_set(deal.hands[1 - seat])
        score, led = play_score_of(state, ours, theirs), deal.trick[0].card if deal.trick else None
        return {
            card: round(self.play(card, *hands, score, led).worth) - ours + theirs
            for card in playable(deal, seat)
        }

    def play(
        self, card: Card, hand: CardSet, other: CardSet, score: PlayScore, led: Card | None = None
    ) -> SolvedCard:
        """Solve playing `card` from `hand`: as a lead, or as the reply to `led`."""
        self._searched = 0
        self.tricks.work += _POSITION_COST
        if self.goal.is_over(score):
            return SolvedCard(self.goal.payoffs(score).floor[0], patterns_of(hand, other), score)
        if led:
            outcomes = [_outcome(other, hand, led, card)]
        else:
            outcomes = [
                _outcome(hand, other, card, reply) for reply in distinct_replies(other, card)
            ]
        worth, (held, patterns) = self._worst(outcomes, score, -inf, inf)
        return SolvedCard(
            -worth if led else worth, patterns, after_trick(self.options, score, held)
        )

    def value(self, patterns: Patterns, score: PlayScore) -> float:
        """What the position is worth to the leader."""
        self._searched = 0
        return self._value(patterns, score, -inf, inf)

    def ending(self, patterns: Patterns, score: PlayScore) -> PlayScore:
        """The score at the end of the deal, after best play."""
        while not self.goal.is_over(score):
            floor, ceiling = self.goal.payoffs(score)
            grade = self.tricks.grade(patterns, len(floor) - 1)
            if ceiling[grade] - floor[grade] <= self._tolerance(score):
                tricks = (grade + (last_trick_grade(self.options) == 1)) // 2
                return self.goal.played_out(score, tricks, sure_tricks(patterns))
            _worth, (held, patterns) = self._best(
                patterns, score, -inf, self.value(patterns, score)
            )
            score = after_trick(self.options, score, held)
        return score

    def _value(self, patterns: Patterns, score: PlayScore, low: float, high: float) -> float:
        """Alpha-beta search: a result outside `low` to `high` is only a bound on the true value."""
        floor, ceiling = self.goal.payoffs(score)
        least, most = 0, len(floor) - 1
        makes, top = self.tricks.makes, most
        enough, too_few = bisect_left(floor, high), bisect_right(ceiling, low) - 1
        while least < most and floor[least] < ceiling[most]:
            if least >= enough or most <= too_few:
                return floor[least] if least >= enough else ceiling[most]
            # First try the grades that would end the search at once.
            asked = enough if enough <= most else too_few + 1
            asked = asked if asked > least else (least + most + 1) // 2
            least, most = (asked, most) if makes(patterns, asked, top) else (least, asked - 1)
        if ceiling[most] - floor[least] <= self._tolerance(score):
            return (floor[least] + ceiling[most]) / 2

        key = key_of(patterns), score
        at_least, at_most = self._bounds.get(key) or (floor[least], ceiling[most])
        low, high = max(low, at_least), min(high, at_most)
        if low >= high:
            return at_least if at_least >= high else at_most
        self._searched += 1
        self.tricks.work += _POSITION_COST
        worth = min(at_most, max(at_least, self._best(patterns, score, low, high)[0]))
        self._bounds[key] = worth if worth > low else at_least, worth if worth < high else at_most
        return worth

    def _tolerance(self, score: PlayScore) -> float:
        return self.goal.tolerance[score.left] * (1 + self._searched // _WIDEN_AFTER)

    def _best(
        self, patterns: Patterns, score: PlayScore, low: float, high: float
    ) -> tuple[float, Outcome]:
        best = -inf, (True, patterns)
        for outcomes in leads(patterns):
            found = self._worst(outcomes, score, max(low, best[0]), high)
            if found[0] > best[0]:
                best = found
            if best[0] >= high:
                break
        return best

    def _worst(
        self, outcomes: Iterable[Outcome], score: PlayScore, low: float, high: float
    ) -> tuple[float, Outcome]:
        """The follower's best reply: the outcome that is worth least to the leader."""
        least = inf
        for held, patterns in outcomes:
            after, below = after_trick(self.options, score, held), min(high, least)
            if held:
                worth = self._value(patterns, after, low, below)
            else:
                worth = -self._value(patterns, after, -below, -low)
            if worth < least:
                least, worst = worth, (held, patterns)
            if least <= low:
                break
        return least, worst


def play_score_of(state: State, ours: int, theirs: int) -> PlayScore:
    """The score as the trick's leader sees it, given the mover's points and the opponent's."""
    deal, seat = state.deal, state.mover
    left, elder = len(deal.hands[seat]), seat == deal.elder
    if deal.trick:
        return PlayScore(left, deal.won[1 - seat], theirs, ours, not elder)
    ours += with_pique(state.options, 1, ours, theirs)
    return PlayScore(left, deal.won[seat], ours, theirs, elder)


def distinct_replies(hand: CardSet, led: Card) -> Cards:
    """The legal replies, lowest first. Of cards in a row, only the lowest is kept."""
    held = hand & SUIT_BITS[led[1]] or hand
    return cards_of(held & ~(held >> 1 & _ABOVE_SEVEN))[::-1]


def _outcome(leader: CardSet, follower: CardSet, led: Card, reply: Card) -> Outcome:
    leader, follower = leader & ~BIT[led], follower & ~BIT[reply]
    if beats(reply, led):
        return False, patterns_of(follower, leader)
    return True, patterns_of(leader, follower)
