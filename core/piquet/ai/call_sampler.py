"""Values the possible calls when sinking is on, by what each scores and what it hides.

A sunk call may lead the opponent to keep the wrong card. We assume that this happens one time in
ten and gains one trick, which matters mainly when the cards or a capot depend on that trick.
"""

from collections import defaultdict
from functools import cache
from random import Random

from moviola.core.ai import Idea
from moviola.core.move_ranking import MIN_SAMPLES
from moviola.core.piquet.ai.base_sampler import PiquetSampler
from moviola.core.piquet.ai.declaration_ideas import Declarations, find_call_idea
from moviola.core.piquet.ai.hand_odds import HandOdds, blanche_points, our_calls
from moviola.core.piquet.ai.move_statistics import MoveStatistics
from moviola.core.piquet.ai.payoffs import declared_points
from moviola.core.piquet.ai.suit_patterns import patterns_of
from moviola.core.piquet.ai.trick_forecast import PlayStart, forecaster
from moviola.core.piquet.ai.weighted_draws import Batch, batches
from moviola.core.piquet.knowledge.call_ratings import Ratings, rater
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.declarations import call_kinds, possible_calls
from moviola.core.piquet.model.moves import Call, PiquetMove
from moviola.core.piquet.model.state import State

_MISLEADS = 1 / 10
_BATCH = 30
_EFFORT = 2_000  # calls tried against a hand, in a unit of effort
_CLOSE = 7  # a trick is worth more points than this only if the cards or a capot depend on it


def plausible_calls(view: State) -> list[Call]:
    """The first call of each number of cards, from the full call down to none."""
    kind, hand = view.kind_to_call, view.deal.hands[view.mover]
    by_size: dict[int, Call] = {}
    for cards in possible_calls(kind, hand, view.options):
        by_size.setdefault(len(cards), Call(kind, cards))
    return list(by_size.values())


class CallSampler(PiquetSampler[CardSet]):
    """Tries each call against the opponent's likely hands, assuming that later calls are full.

    A sunk `played_move` is judged leniently: as if it did gain the trick, though never as better
    than the full call for that reason.
    """

    def __init__(
        self, view: State, rng: Random, played_move: Call | None, hand_odds: HandOdds
    ) -> None:
        super().__init__(view)
        self._at = call_kinds(view.options).index(view.kind_to_call)
        self._hand, self._blanches = (
            card_set(view.deal.hands[view.mover]),
            blanche_points(view.deal),
        )
        self._played_move, self._work = played_move, 0
        self._forecaster, self._theirs = forecaster(self.goal), cache(hand_odds.calls)
        self._batches = batches(hand_odds.odds, _BATCH, MIN_SAMPLES * _BATCH, rng)

        calls = {
            card_set(call.cards): call
            for call in [*plausible_calls(view), *filter(None, [played_move])]
        }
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

    def _worth(self, move: PiquetMove, layout: CardSet) -> tuple[float, float]:
        self._work += 1
        start = self._start(move, layout)
        stake, margin = self._valued(start)
        if not self._hides(move, layout):
            return stake, margin
        if_misled = self._valued(start, more=1)[0]
        stake += _MISLEADS * max(if_misled - stake, 0)
        if move == self._played_move:
            stake = max(stake, min(if_misled, self._valued(self._start(self.moves[0], layout))[0]))
        return stake, margin

    def _valued(self, start: PlayStart, more: int = 0) -> tuple[float, float]:
        sign = 1 if self._elder else -1
        stake, margin = self._forecaster.worth(start, sign * more)
        return sign * stake, sign * margin

    def _hides(self, move: PiquetMove, layout: CardSet) -> bool:
        """Whether the opponent would hear a difference from the full call.

        The loser of a declaration never announces lesser combinations, so sinking those hides
        nothing.
        """
        call, full = self._ours[move][self._at], self._ours[self.moves[0]][self._at]
        named = self._elder and call[0] != full[0]
        return named or (call != full and full[0] >= self._theirs(layout)[self._at][0])

    def _start(self, move: PiquetMove, layout: CardSet) -> PlayStart:
        goal, order = self.goal, 1 if self._elder else -1
        elders, youngers = (self._ours[move], self._theirs(layout))[::order]
        declared = declared_points(elders, youngers, self._blanches, goal.options, goal.needs)
        return self._forecaster.start(declared, patterns_of(*(self._hand, layout)[::order]))

    def _idea(self, move: PiquetMove, rival: PiquetMove, layouts: Batch[CardSet]) -> Idea | None:
        assert isinstance(move, Call)
        assert isinstance(rival, Call)
        evidence = self._evidence(move, rival, layouts, self._declarations)
        return find_call_idea(self._view, move, rival, evidence) if evidence.gap > 0 else None

    def _declarations(self, move: PiquetMove, layout: CardSet) -> Declarations:
        return Declarations(self._ours[move], self._theirs(layout), self._worth(move, layout)[1])

    def _statistics(self, move: PiquetMove, batch: Batch[CardSet]) -> MoveStatistics:
        statistics = MoveStatistics(self.goal, self._elder)
        starts = defaultdict[PlayStart, float](float)
        for layout, weight in batch.items():
            start = self._start(move, layout)
            starts[start] += weight
            statistics.calls(self._ours[move], self._theirs(layout), start[0], weight)
            close = self._valued(start, more=1)[1] - self._valued(start)[1] > _CLOSE
            statistics.count("hides", close and self._hides(move, layout), weight)
        statistics.forecasts(self._forecaster, starts)
        return statistics
