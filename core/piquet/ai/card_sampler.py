"""Values each playable card by solving the rest of the deal against the opponent's likely hands."""

from collections.abc import Hashable
from functools import cache
from itertools import groupby
from random import Random

from moviola.core.ai import Idea, Reason
from moviola.core.move_ranking import MIN_SAMPLES
from moviola.core.piquet.ai import casual_bot
from moviola.core.piquet.ai.base_sampler import PiquetSampler
from moviola.core.piquet.ai.card_ideas import CardChoice, find_card_idea
from moviola.core.piquet.ai.cashing_winners import CashingPlanner, Position
from moviola.core.piquet.ai.evidence import Evidence, Trial
from moviola.core.piquet.ai.hand_odds import HandOdds, blanche_points, our_calls
from moviola.core.piquet.ai.move_statistics import MoveStatistics
from moviola.core.piquet.ai.payoffs import PointsByRole, declared_points
from moviola.core.piquet.ai.solved_lines import Line, solved_line
from moviola.core.piquet.ai.solver import SolvedCard, Solver, play_score_of
from moviola.core.piquet.ai.suit_patterns import patterns_of
from moviola.core.piquet.ai.weighted_draws import Batch, batches, downsampled, normalised
from moviola.core.piquet.knowledge.card_sets import SUIT_BITS, card_set
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import PACK, SUITS, Card, Cards
from moviola.core.piquet.model.moves import PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import playable

_EFFORT = 700  # positions searched in a unit of effort, for each card in hand
_BATCH = 3  # hands at the first trick, and one more at each that follows
_LINES = 12  # hands that are played out card by card, to find an idea


def equivalent_cards(view: State) -> list[Cards]:
    """The playable cards, in groups that no card of the opponent's can rank between."""
    deal, seat = view.deal, view.mover
    choices, gone = playable(deal, seat), {*deal.played, *deal.discards[seat]}
    gone -= {led.card for led in deal.trick}
    live = [card for card in PACK if card not in gone]
    runs = groupby(live, key=lambda card: card in choices and card[1])
    return [tuple(run) for suit, run in runs if suit]


class CardSampler(PiquetSampler[CardSet]):
    """A card's value in points is what it adds to the margin when both players play for points."""

    def __init__(
        self,
        view: State,
        rng: Random,
        played_move: Play | None,
        hand_odds: HandOdds,
        for_points: Solver,
        hurried: bool,
    ) -> None:
        super().__init__(view)
        deal = view.deal
        self._hand_odds, self._played_move = hand_odds, played_move
        self._hand, self._played = card_set(deal.hands[view.mover]), hand_odds.opponent.played
        self._led = deal.trick[0].card if deal.trick else None
        self._for_points, self._tricks = for_points, for_points.tricks
        self._for_stake = Solver(view.options, self.goal, self._tricks)
        self._work = len(hand_odds.odds) // 2 - self._tricks.work
        self._tried, self._points = cache(self._try), cache(self._points_so_far)
        self._line = cache(self._solved_line)

        habit = casual_bot.natural_card(deal, view.mover)
        self._equivalents: dict[PiquetMove, Cards] = {}
        for cards in sorted(equivalent_cards(view), key=lambda cards: habit not in cards):
            natural = cards[-1] if deal.trick else cards[0]
            self._equivalents[
                played_move if played_move and played_move.card in cards else Play(natural)
            ] = cards
        self.moves = list(self._equivalents)

        distinct, size = self._distinct(), _BATCH + len(deal.tricks)
        self._batches = batches(distinct, size, MIN_SAMPLES * size, rng)
        positions = {self._position(layout): weight for layout, weight in distinct.items()}
        choices = list(self._equivalents.values())
        blind = not hurried and not self._led
        self._cashing = CashingPlanner(self._for_stake, choices, positions, rng) if blind else None

    @property
    def effort(self) -> float:
        return (self._work + self._tricks.work) / (_EFFORT * self._hand.bit_count())

    def reasons(self, move: PiquetMove, rival: PiquetMove, /) -> list[Reason]:
        """The last reason says what the opponent probably holds in the most relevant suit."""
        cards = self._equivalents[move]
        if move == rival and len(cards) > 1:
            return [Reason("equals", {"cards": list(cards)})]
        reasons = super().reasons(move, rival)
        suits = [reason.facts["suit"] for reason in reasons if "suit" in reason.facts]
        return [*reasons, self._hand_odds.suit_reason([*suits, cards[0][1]][0])]

    def _idea(self, move: PiquetMove, rival: PiquetMove, layouts: Batch[CardSet]) -> Idea | None:
        """Hands are played out in proportion to what the move gains against them."""
        assert isinstance(move, Play)
        assert isinstance(rival, Play)
        gains = {hand: weight * self._gain(move, rival, hand) for hand, weight in layouts.items()}
        if not (gains := {hand: gain for hand, gain in gains.items() if gain > 0}):
            return None
        trials = [
            Trial(weight, 1.0, self._line(move.card, hand), self._line(rival.card, hand))
            for hand, weight in downsampled(normalised(gains), _LINES, Random(0)).items()
        ]
        left = {hand & ~self._played: odds for hand, odds in self._hand_odds.odds.items()}
        cards = move.card, rival.card
        return find_card_idea(CardChoice(self._view, self.goal, *cards, left, Evidence(trials)))

    def _solved_line(self, card: Card, layout: CardSet) -> Line:
        return solved_line(self._for_stake, self._position(layout), card, self._led)

    def _distinct(self) -> Batch[CardSet]:
        """The opponent's hands, merging those with the same suit patterns and the same points."""
        firsts: dict[Hashable, CardSet] = {}
        odds: Batch[CardSet] = {}
        for hand, weight in self._hand_odds.odds.items():
            patterns = patterns_of(self._hand, hand & ~self._played)
            first = firsts.setdefault((patterns, self._points(hand)), hand)
            odds[first] = odds.get(first, 0) + weight
        return odds

    def _points_so_far(self, hand: CardSet) -> PointsByRole:
        """Our points and the opponent's. Before a blind lead, younger's depend on the hand."""
        view, goal = self._view, self.goal
        deal, seat = view.deal, view.mover
        if deal.tricks or deal.trick or not view.options.blind_lead:
            return deal.points[seat], deal.points[1 - seat]
        calls = our_calls(view), self._hand_odds.calls(hand)
        return deal.points[seat], declared_points(*calls, blanche_points(deal), goal.options)[1]

    def _batch(self) -> Batch[CardSet] | None:
        return next(self._batches, None)

    def _position(self, layout: CardSet) -> Position:
        return Position(
            self._hand, layout & ~self._played, play_score_of(self._view, *self._points(layout))
        )

    def _worth(self, move: PiquetMove, layout: CardSet) -> tuple[float, float]:
        self._work += 1
        for_stake, for_points = self._tried(move, layout)
        ours, theirs = self._points(layout)
        return for_stake.worth, for_points.worth - ours + theirs

    def _try(self, move: PiquetMove, layout: CardSet) -> tuple[SolvedCard, SolvedCard]:
        """The card solved for the stake and for points.

        The card that was really played skips `CashingPlanner`, since its player may have noticed
        more than the planner assumes.
        """
        card, position = self._equivalents[move][0], self._position(layout)
        for_points = self._for_points.play(card, *position[:3], self._led)
        if not self._cashing or move == self._played_move:
            return self._for_stake.play(card, *position[:3], self._led), for_points
        return self._cashing.worth(card, position), for_points

    def _statistics(self, move: PiquetMove, batch: Batch[CardSet]) -> MoveStatistics:
        statistics = MoveStatistics(self.goal, self._elder)
        for layout, weight in batch.items():
            for_stake, (_points, patterns, score) = self._tried(move, layout)
            mine, others = self._points(layout)
            before = (mine, others) if self._elder else (others, mine)
            statistics.ending(
                before, self._for_stake.ending(for_stake.patterns, for_stake.score), weight
            )
            won = score.elder == self._elder
            statistics.count("trick", won, weight)
            for suit, leaders in zip(SUITS, patterns, strict=True):
                ours, theirs = (leaders, leaders.turned) if won else (leaders.turned, leaders)
                if self._led:
                    statistics.count("guard", not 0 < theirs.sure == theirs.length, weight, suit)
                elif (self._hand & SUIT_BITS[suit]).bit_count() > 1:
                    statistics.count("established", ours.sure == ours.length, weight, suit)
        return statistics
