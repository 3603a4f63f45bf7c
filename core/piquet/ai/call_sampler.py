"""What a call is worth: what it scores, and what it hides.

A sunk call may lead the opponent to keep the wrong card. That is taken to happen one time in
ten, and to cost one trick: little as a rule, but much where the cards or a capot hang on it.
"""

from collections import defaultdict
from functools import cache
from random import Random

from moviola.core.move_ranking import FEWEST
from moviola.core.piquet.ai.base_sampler import PiquetTrial
from moviola.core.piquet.ai.hand_odds import Evidence, blanches, our_calls
from moviola.core.piquet.ai.move_statistics import Tally
from moviola.core.piquet.ai.payoffs import declarations
from moviola.core.piquet.ai.suit_patterns import shape_of
from moviola.core.piquet.ai.trick_forecast import Start, forecaster
from moviola.core.piquet.ai.weighted_draws import Batch, batches
from moviola.core.piquet.knowledge.call_ratings import Ratings, rater
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.declarations import kinds, possible_calls
from moviola.core.piquet.model.moves import Call, PiquetMove
from moviola.core.piquet.model.state import State

_MISLEADS = 1 / 10
_BATCH = 30
_EFFORT = 2_000  # calls tried against a hand, in a unit of effort
_CLOSE = 7  # points: a trick is worth more only if the cards or a capot may hang on it


def plausible(view: State) -> list[Call]:
    """The first call of each number of cards, from the full call down to none."""
    kind, hand = view.kind_to_call, view.deal.hands[view.mover]
    by_size: dict[int, Call] = {}
    for cards in possible_calls(kind, hand, view.options):
        by_size.setdefault(len(cards), Call(kind, cards))
    return list(by_size.values())


class CallTrial(PiquetTrial[CardSet]):
    """Later calls are taken to be made in full. A sunk call that was really made, `also`, has the
    benefit of the doubt: it loses only what the trick that it hopes for would not win back.
    """

    def __init__(self, view: State, rng: Random, also: Call | None, evidence: Evidence) -> None:
        super().__init__(view)
        self._at = kinds(view.options).index(view.kind_to_call)
        self._hand, self._blanches = card_set(view.deal.hands[view.mover]), blanches(view.deal)
        self._also, self._work = also, 0
        self._forecaster, self._theirs = forecaster(self.goal), cache(evidence.calls)
        self._batches = batches(evidence.odds, _BATCH, FEWEST * _BATCH, rng)

        calls = {card_set(call.cards): call for call in [*plausible(view), *filter(None, [also])]}
        self.moves = list(calls.values())
        full, rate, at = our_calls(view), rater(view.options), self._at
        self._ours: dict[PiquetMove, Ratings] = {
            call: (*full[:at], rate(cards)[at], *full[at + 1 :]) for cards, call in calls.items()
        }

    @property
    def effort(self) -> float:
        return self._work / _EFFORT

    def _batch(self) -> Batch[CardSet] | None:
        return next(self._batches, None)

    def _worth(self, move: PiquetMove, lie: CardSet) -> tuple[float, float]:
        self._work += 1
        start = self._start(move, lie)
        stake, margin = self._valued(start)
        if not self._hides(move, lie):
            return stake, margin
        if_misled = self._valued(start, more=1)[0]
        stake += _MISLEADS * max(if_misled - stake, 0)
        if move == self._also:
            stake = max(stake, min(if_misled, self._valued(self._start(self.moves[0], lie))[0]))
        return stake, margin

    def _valued(self, start: Start, more: int = 0) -> tuple[float, float]:
        sign = 1 if self._elder else -1
        stake, margin = self._forecaster.worth(start, sign * more)
        return sign * stake, sign * margin

    def _hides(self, move: PiquetMove, lie: CardSet) -> bool:
        """Whether it sounds other than the full call. A loser's lesser groups are never told."""
        call, full = self._ours[move][self._at], self._ours[self.moves[0]][self._at]
        named = self._elder and call[0] != full[0]
        return named or (call != full and full[0] >= self._theirs(lie)[self._at][0])

    def _start(self, move: PiquetMove, lie: CardSet) -> Start:
        goal, order = self.goal, 1 if self._elder else -1
        elders, youngers = (self._ours[move], self._theirs(lie))[::order]
        declared = declarations(elders, youngers, self._blanches, goal.options, goal.needs)
        return self._forecaster.start(declared, shape_of(*(self._hand, lie)[::order]))

    def _tally(self, move: PiquetMove, batch: Batch[CardSet]) -> Tally:
        tally, starts = Tally(self.goal, self._elder), defaultdict[Start, float](float)
        for lie, weight in batch.items():
            start = self._start(move, lie)
            starts[start] += weight
            tally.calls(self._ours[move], self._theirs(lie), start[0], weight)
            close = self._valued(start, more=1)[1] - self._valued(start)[1] > _CLOSE
            tally.count("hides", close and self._hides(move, lie), weight)
        tally.forecasts(self._forecaster, starts)
        return tally
