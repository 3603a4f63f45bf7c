"""Values discards on simulated draws, by scoring the declarations and forecasting the play."""

from collections import defaultdict
from functools import cache, reduce
from itertools import chain, product
from operator import or_
from random import Random

from moviola.core.ai import Idea
from moviola.core.piquet.ai import casual_bot
from moviola.core.piquet.ai.base_sampler import PiquetSampler
from moviola.core.piquet.ai.declaration_ideas import Declarations, Exchange, find_exchange_idea
from moviola.core.piquet.ai.move_statistics import MoveStatistics
from moviola.core.piquet.ai.payoffs import declared_points
from moviola.core.piquet.ai.suit_patterns import patterns_of
from moviola.core.piquet.ai.trick_forecast import PlayStart, forecaster
from moviola.core.piquet.ai.weighted_draws import Batch
from moviola.core.piquet.knowledge.call_ratings import Ratings, rater
from moviola.core.piquet.knowledge.card_sets import BIT, NO_CARDS, WHOLE_PACK, card_set, cards_of
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HAND_SIZE, TALON_SIZE, Cards, arranged
from moviola.core.piquet.model.declarations import SET_RANKS, groups
from moviola.core.piquet.model.moves import Discard, PiquetMove
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import exchange_sizes

# For each round: the batches drawn, and the discards kept.
_SHORTLIST_ROUNDS = ((1, 32), (2, 14), (4, 7))
_BATCH = 20  # the least number of draws in a batch
_EFFORT = 7_500  # discards tried on a draw, in a unit of effort
_DRAW_COST = 7  # simulating a draw takes as long as trying this many discards
_QUINT, _QUATORZE = 5, 4


def plausible_discards(hand: Cards, sizes: range, options: Options) -> list[Cards]:
    """Every discard of the lowest cards of the suits, with and without keeping likely sets."""
    ranks = [card[0] for card in hand]
    hopes = [rank for rank in SET_RANKS if options.sets and ranks.count(rank) >= 3]
    found = {casual_bot.discard(hand, sizes, options): None}
    for spared in [hopes[:count] for count in range(len(hopes) + 1)]:
        suits = groups("point", tuple([card for card in hand if card[0] not in spared]))
        bottoms = [[suit[kept:] for kept in range(len(suit), -1, -1)] for suit in suits]
        choices = (choice for choice in product(*bottoms) if sum(map(len, choice)) in sizes)
        found |= dict.fromkeys(arranged(chain(*choice)) for choice in choices)
    return list(found)


class Draw:
    """One layout of the unseen cards. The opponent discards as the casual bot would."""

    def __init__(self, view: State, theirs: Cards, talon: Cards) -> None:
        self._view, self._theirs = view, card_set(theirs)
        self._poorest, self._spare = casual_bot.poorest_first(arranged(theirs), view.options)
        self._talon = [BIT[card] for card in talon]
        self._exchanges: dict[int, tuple[CardSet, CardSet, Ratings]] = {}

    def exchange(self, size: int) -> tuple[CardSet, CardSet, Ratings]:
        """If we exchange so many cards: those we draw, and the opponent's hand and calls."""
        if size not in self._exchanges:
            view, talon = self._view, self._talon
            if view.mover == view.deal.elder:
                taken = min(max(self._spare, view.options.younger_min), TALON_SIZE - size)
                drawn = talon[size : size + taken]
            # elder has drawn already: give elder the end of our list, and draw from its start
            else:
                taken = TALON_SIZE - len(view.deal.talon)
                drawn = talon[len(view.deal.talon) :]
            theirs = reduce(or_, drawn, self._theirs & ~card_set(self._poorest[:taken]))
            ours = reduce(or_, talon[:size], NO_CARDS)
            self._exchanges[size] = ours, theirs, rater(view.options)(theirs)
        return self._exchanges[size]


class DiscardSampler(PiquetSampler[Draw]):
    def __init__(self, view: State, rng: Random, played_move: Discard | None) -> None:
        super().__init__(view)
        deal, seat = view.deal, view.mover
        self._rng, self._work = rng, 0
        self._rate, self._forecaster = rater(view.options), forecaster(self.goal)
        self._points = deal.points[deal.elder], deal.points[deal.younger]
        self._sizes, hand = exchange_sizes(view, seat), card_set(deal.hands[seat])
        self._kept = cache(lambda discard: hand & ~card_set(discard.cards))
        self._shown = cards_of(card_set(deal.shown(1 - seat)) & ~hand)
        self._unseen = cards_of(WHOLE_PACK & ~hand & ~card_set(self._shown))

        candidates = [
            Discard(cards)
            for cards in plausible_discards(deal.hands[seat], self._sizes, view.options)
        ]
        self.moves = self._shortlist(candidates)
        self._work = 0  # shortlisting is not counted, or it would use up a small budget
        if played_move:
            self.moves = [
                *(m for m in self.moves if self._kept(m) != self._kept(played_move)),
                played_move,
            ]

    @property
    def effort(self) -> float:
        return self._work / _EFFORT

    def _shortlist(self, candidates: list[Discard]) -> list[Discard]:
        """The most promising discards. These draws are not reused: they favour the winners."""
        totals = dict.fromkeys(candidates, (0.0, 0.0))
        for batches, places in _SHORTLIST_ROUNDS:
            draws = {draw: 1.0 for _ in range(batches) for draw in self._batch()}
            for move in candidates:
                stake, points = self._mean(move, draws)
                totals[move] = totals[move][0] + stake, totals[move][1] + points
            candidates = sorted(candidates, key=totals.__getitem__, reverse=True)[:places]
        return candidates

    def _batch(self) -> Batch[Draw]:
        """Each shuffle gives several draws, by rotating it to bring other cards into the talon."""
        draws: list[Draw] = []
        cut = max(self._sizes[-1], 1)
        while len(draws) < _BATCH:
            cards = tuple(self._rng.sample(self._unseen, len(self._unseen)))
            for at in range(0, len(cards) - cut + 1, cut):
                layout = cards[at:] + cards[:at] + self._shown
                draws.append(Draw(self._view, layout[-HAND_SIZE:], layout[:TALON_SIZE]))
        self._work += _DRAW_COST * len(draws)
        return dict.fromkeys(draws, 1 / len(draws))

    def _worth(self, move: PiquetMove, layout: Draw) -> tuple[float, float]:
        self._work += 1
        stake, margin = self._forecaster.worth(self._outcome(move, layout)[2])
        return (stake, margin) if self._elder else (-stake, -margin)

    def _outcome(self, move: PiquetMove, draw: Draw) -> tuple[Ratings, Ratings, PlayStart]:
        """Our calls and theirs, and how the play then starts."""
        kept, goal = self._kept(move), self.goal
        drawn, theirs, their_calls = draw.exchange(HAND_SIZE - kept.bit_count())
        ours = kept | drawn
        our_calls = self._rate(ours)
        if self._elder:
            patterns, elders, youngers = patterns_of(ours, theirs), our_calls, their_calls
        else:
            patterns, elders, youngers = patterns_of(theirs, ours), their_calls, our_calls
        declared = declared_points(elders, youngers, self._points, goal.options, goal.needs)
        return our_calls, their_calls, self._forecaster.start(declared, patterns)

    def _idea(self, move: PiquetMove, rival: PiquetMove, layouts: Batch[Draw]) -> Idea | None:
        assert isinstance(move, Discard)
        assert isinstance(rival, Discard)

        def gain_of(cards: Cards) -> float:
            return self._mean(Discard(cards), layouts)[0] - self._mean(rival, layouts)[0]

        if (evidence := self._evidence(move, rival, layouts, self._declarations)).gap <= 0:
            return None
        return find_exchange_idea(Exchange(self._view, move.cards, rival.cards, evidence, gain_of))

    def _declarations(self, move: PiquetMove, draw: Draw) -> Declarations:
        ours, theirs, ((elder, younger), _forecast, _at_once) = self._outcome(move, draw)
        declared = elder - younger if self._elder else younger - elder
        margin = self._worth(move, draw)[1]
        return Declarations(ours, theirs, margin, margin - declared)

    def _statistics(self, move: PiquetMove, batch: Batch[Draw]) -> MoveStatistics:
        statistics = MoveStatistics(self.goal, self._elder)
        starts = defaultdict[PlayStart, float](float)
        for draw, weight in batch.items():
            ours, theirs, start = self._outcome(move, draw)
            starts[start] += weight
            statistics.calls(ours, theirs, start[0], weight)
            statistics.count("quint", ours[1][0][0] >= _QUINT, weight)
            statistics.count("quatorze", ours[2:] and ours[2][0][0] == _QUATORZE, weight)
        statistics.forecasts(self._forecaster, starts)
        return statistics
