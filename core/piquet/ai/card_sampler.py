"""What a card is worth: the rest of the deal is solved against hands that the opponent may hold."""

from collections.abc import Hashable
from functools import cache
from itertools import groupby
from random import Random

from moviola.core.ai import Reason
from moviola.core.move_ranking import FEWEST
from moviola.core.piquet.ai import casual_bot
from moviola.core.piquet.ai.base_sampler import PiquetTrial
from moviola.core.piquet.ai.cashing_winners import Cashing, Position
from moviola.core.piquet.ai.hand_odds import Evidence, blanches, our_calls
from moviola.core.piquet.ai.move_statistics import Tally
from moviola.core.piquet.ai.payoffs import Pair, declarations
from moviola.core.piquet.ai.solver import Found, Solver, stakes_in
from moviola.core.piquet.ai.suit_patterns import shape_of
from moviola.core.piquet.ai.weighted_draws import Batch, batches
from moviola.core.piquet.knowledge.card_sets import SUIT_BITS, card_set
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import PACK, SUITS, Cards
from moviola.core.piquet.model.moves import PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import playable

_EFFORT = 700  # positions searched in a unit of effort, for each card in hand
_BATCH = 3  # hands at the first trick, and one more at each that follows


def equals(view: State) -> list[Cards]:
    """The mover's choices, in groups that no card of the opponent's can come between."""
    deal, seat = view.deal, view.mover
    choices, gone = playable(deal, seat), {*deal.played, *deal.discards[seat]}
    gone -= {led.card for led in deal.trick}
    live = [card for card in PACK if card not in gone]
    runs = groupby(live, key=lambda card: card in choices and card[1])
    return [tuple(run) for suit, run in runs if suit]


class CardTrial(PiquetTrial[CardSet]):
    """Worth in points is what the card adds to the margin, if the deal is played for that."""

    def __init__(
        self,
        view: State,
        rng: Random,
        also: Play | None,
        evidence: Evidence,
        for_points: Solver,
        hurried: bool,
    ) -> None:
        super().__init__(view)
        deal = view.deal
        self._evidence, self._also = evidence, also
        self._hand, self._played = card_set(deal.hands[view.mover]), evidence.clues.played
        self._led = deal.trick[0].card if deal.trick else None
        self._for_points, self._tricks = for_points, for_points.tricks
        self._for_stake = Solver(view.options, self.goal, self._tricks)
        self._work = len(evidence.odds) // 2 - self._tricks.work
        self._tried, self._points = cache(self._try), cache(self._points_so_far)

        habit = casual_bot.natural_card(deal, view.mover)
        self._equals: dict[PiquetMove, Cards] = {}
        for cards in sorted(equals(view), key=lambda cards: habit not in cards):
            natural = cards[-1] if deal.trick else cards[0]
            self._equals[also if also and also.card in cards else Play(natural)] = cards
        self.moves = list(self._equals)

        distinct, size = self._distinct(), _BATCH + len(deal.tricks)
        self._batches = batches(distinct, size, FEWEST * size, rng)
        positions = {self._position(lie): weight for lie, weight in distinct.items()}
        choices = list(self._equals.values())
        blind = not hurried and not self._led
        self._cashing = Cashing(self._for_stake, choices, positions, rng) if blind else None

    @property
    def effort(self) -> float:
        return (self._work + self._tricks.work) / (_EFFORT * self._hand.bit_count())

    def reasons(self, move: PiquetMove, rival: PiquetMove, /) -> list[Reason]:
        """They end with what is inferred of the suit that is most in question."""
        cards = self._equals[move]
        if move == rival and len(cards) > 1:
            return [Reason("equals", {"cards": list(cards)})]
        reasons = super().reasons(move, rival)
        suits = [reason.facts["suit"] for reason in reasons if "suit" in reason.facts]
        return [*reasons, self._evidence.about([*suits, cards[0][1]][0])]

    def _distinct(self) -> Batch[CardSet]:
        """One hand stands for all that differ from it only in cards of no account."""
        firsts: dict[Hashable, CardSet] = {}
        odds: Batch[CardSet] = {}
        for hand, weight in self._evidence.odds.items():
            shape = shape_of(self._hand, hand & ~self._played)
            first = firsts.setdefault((shape, self._points(hand)), hand)
            odds[first] = odds.get(first, 0) + weight
        return odds

    def _points_so_far(self, hand: CardSet) -> Pair:
        """Ours and theirs. Before a blind lead, younger's depend on the hand."""
        view, goal = self._view, self.goal
        deal, seat = view.deal, view.mover
        if deal.tricks or deal.trick or not view.options.blind_lead:
            return deal.points[seat], deal.points[1 - seat]
        calls = our_calls(view), self._evidence.calls(hand)
        return deal.points[seat], declarations(*calls, blanches(deal), goal.options)[1]

    def _batch(self) -> Batch[CardSet] | None:
        return next(self._batches, None)

    def _position(self, lie: CardSet) -> Position:
        return Position(self._hand, lie & ~self._played, stakes_in(self._view, *self._points(lie)))

    def _worth(self, move: PiquetMove, lie: CardSet) -> tuple[float, float]:
        self._work += 1
        for_stake, for_points = self._tried(move, lie)
        ours, theirs = self._points(lie)
        return for_stake.worth, for_points.worth - ours + theirs

    def _try(self, move: PiquetMove, lie: CardSet) -> tuple[Found, Found]:
        """A card that was really played is credited with all that its player may have noticed."""
        card, position = self._equals[move][0], self._position(lie)
        for_points = self._for_points.play(card, *position[:3], self._led)
        if not self._cashing or move == self._also:
            return self._for_stake.play(card, *position[:3], self._led), for_points
        return self._cashing.worth(card, position), for_points

    def _tally(self, move: PiquetMove, batch: Batch[CardSet]) -> Tally:
        tally = Tally(self.goal, self._elder)
        for lie, weight in batch.items():
            for_stake, (_points, shape, stakes) = self._tried(move, lie)
            mine, others = self._points(lie)
            before = (mine, others) if self._elder else (others, mine)
            tally.ending(before, self._for_stake.ending(for_stake.shape, for_stake.stakes), weight)
            won = stakes.elder == self._elder
            tally.count("trick", won, weight)
            for suit, leaders in zip(SUITS, shape, strict=True):
                ours, theirs = (leaders, leaders.turned) if won else (leaders.turned, leaders)
                if self._led:
                    tally.count("guard", not 0 < theirs.sure == theirs.length, weight, suit)
                elif (self._hand & SUIT_BITS[suit]).bit_count() > 1:
                    tally.count("established", ours.sure == ours.length, weight, suit)
        return tally
