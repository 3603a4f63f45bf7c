"""The exact worth of the play when both hands are open.

A value is the mover's points less the opponent's, from the play and the cards, to the end of the
deal. It is found by halving: each search asks only whether some figure can be reached.
"""

from bisect import bisect_left
from collections.abc import Callable

from moviola.core.piquet.ai.holdings import BIT, Holding, holding
from moviola.core.piquet.ai.shapes import Outcome, Shape, key_of, leads, shape_of
from moviola.core.piquet.ai.stakes import (
    Stakes,
    after_trick,
    last_weight,
    payoffs,
    piques_in_doubt,
    with_pique,
)
from moviola.core.piquet.model.cards import HAND_SIZE, Card, beats
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import playable
from moviola.core.piquet.rules.scoring import CAPOT, JUMP_AT, PIQUE, total, untold

CAPACITY = 150_000  # positions, of about 150 bytes each
_BEYOND = CAPOT + PIQUE + 2 * HAND_SIZE  # more than any value


class Solver:
    """Remembers bounds from one position to the next. That saves work and changes no value."""

    def __init__(self, options: Options, capacity: int = CAPACITY) -> None:
        self.options = options
        self.work = 0  # positions searched so far
        self._capacity = capacity
        self._last = last_weight(options)
        self._bounds: dict[int | tuple[int, Stakes], tuple[int, int]] = {}

    def values(self, state: State) -> dict[Card, int]:
        """The value of each card that the mover may play."""
        deal, seat = state.deal, state.mover
        hand, other = holding(deal.hands[seat]), holding(deal.hands[1 - seat])
        left, ours, theirs = len(deal.hands[seat]), deal.points[seat], deal.points[1 - seat]
        if deal.trick:
            led = deal.trick[0].card
            stakes = Stakes(left, deal.won[1 - seat], theirs, ours)
            return {
                card: -self._least([_outcome(other, hand, led, card)], stakes)
                for card in playable(deal, seat)
            }
        if not deal.tricks:
            theirs += total(untold(state), 1 - seat)
        gain = with_pique(self.options, 1, ours, theirs)
        stakes = Stakes(left, deal.won[seat], ours + gain, theirs)
        values = {}
        for card in deal.hands[seat]:
            replies = [reply for reply in deal.hands[1 - seat] if reply[1] == card[1]]
            lowest_first = reversed(replies or deal.hands[1 - seat])
            outcomes = [_outcome(hand, other, card, reply) for reply in lowest_first]
            values[card] = gain + self._least(outcomes, stakes)
        return values

    def value(self, shape: Shape, stakes: Stakes) -> int:
        """The value to the leader of the best lead, less the lead's own point."""
        if any(piques_in_doubt(self.options, stakes)):
            return _highest(-_BEYOND, _BEYOND, lambda margin: self._reaches(shape, stakes, margin))
        by_grade = payoffs(self.options, stakes)
        top = len(by_grade) - 1
        return by_grade[_highest(0, top, lambda grade: self._makes(shape, grade, top))]

    def _least(self, outcomes: list[Outcome], stakes: Stakes) -> int:
        """The leader's margin when the follower chooses among the outcomes."""
        least = _BEYOND
        for held, shape in outcomes:
            if least == _BEYOND or not self._yields(held, shape, stakes, least):
                gain, after = after_trick(self.options, stakes, held)
                gain += self.value(shape, after) if after.left else 0
                least = gain if held else -gain
        return least

    def _yields(self, held: bool, shape: Shape, stakes: Stakes, margin: int) -> bool:
        """Whether the leader makes the margin after this outcome of the trick."""
        gain, after = after_trick(self.options, stakes, held)
        if held:
            return self._reaches(shape, after, margin - gain)
        return not self._reaches(shape, after, 1 - margin - gain)

    def _reaches(self, shape: Shape, stakes: Stakes, margin: int) -> bool:
        """Whether the leader can make the margin. Points are followed only to settle a pique."""
        if not stakes.left:
            return margin <= 0
        ours, theirs = piques_in_doubt(self.options, stakes)
        if not ours and not theirs:
            by_grade = payoffs(self.options, stakes)
            return self._makes(shape, bisect_left(by_grade, margin), len(by_grade) - 1)
        piqueless = Stakes(stakes.left, stakes.won, JUMP_AT, JUMP_AT)
        if self._reaches(shape, piqueless, margin + PIQUE * theirs):
            return True
        if not self._reaches(shape, piqueless, margin - PIQUE * ours):
            return False
        key = key_of(shape), stakes
        low, high = self._bounds.get(key) or (-_BEYOND, _BEYOND)
        if not low < margin <= high:
            return margin <= low
        reached = any(
            all(self._yields(held, after, stakes, margin) for held, after in outcomes)
            for outcomes in leads(shape)
        )
        self._remember(key, (margin, high) if reached else (low, margin - 1))
        return reached

    def _makes(self, shape: Shape, grade: int, top: int) -> bool:
        """Whether the leader can make the grade, where all the tricks left would make `top`."""
        if not 0 < grade <= top:
            return grade <= 0
        a, b, c, d = shape
        sure, before_last = 2 * (a.sure + b.sure + c.sure + d.sure), top - self._last
        if sure >= grade or sure > before_last:
            return True
        if not before_last:
            return False
        key = key_of(shape)
        low, high = self._bounds.get(key) or (0, top)
        if not low < grade <= high:
            return grade <= low
        # any(all(...)) as above, unrolled because most of the time is spent here. A follower who
        # wins the trick must then fall short of the grade that would leave the leader too little.
        for outcomes in leads(shape):
            for held, after in outcomes:
                if self._makes(after, grade - 2 if held else top - 1 - grade, top - 2) != held:
                    break
            else:
                self._remember(key, (grade, high))
                return True
        self._remember(key, (low, grade - 1))
        return False

    def _remember(self, key: int | tuple[int, Stakes], bounds: tuple[int, int]) -> None:
        self.work += 1
        if len(self._bounds) >= self._capacity:
            self._bounds.clear()
        self._bounds[key] = bounds


def _highest(low: int, high: int, reached: Callable[[int], bool]) -> int:
    """The highest figure that can be reached, given that `low` can."""
    return low + bisect_left(range(low + 1, high + 1), True, key=lambda at: not reached(at))


def _outcome(leader: Holding, follower: Holding, led: Card, reply: Card) -> Outcome:
    leader, follower = leader & ~BIT[led], follower & ~BIT[reply]
    if beats(reply, led):
        return False, shape_of(follower, leader)
    return True, shape_of(leader, follower)


def solvable(state: State) -> bool:
    """Whether a card is due from two open hands. A stranger's file may hold neither."""
    deal, seat = state.deal, state.to_move
    if seat is None or deal.phase != "play" or len(deal.trick) > 1:
        return False
    hand, other = deal.hands[seat], (*deal.hands[1 - seat], *(led.card for led in deal.trick))
    return 0 < 2 * len(hand) == 2 * len(other) == holding(hand + other).bit_count()
