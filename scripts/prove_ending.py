"""Proves a Piquet ending against every hand that the opponent could hold."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.chance import RecordedChance
from moviola.core.events import Refusal
from moviola.core.piquet.ai.solver import Solver
from moviola.core.piquet.knowledge.card_sets import cards_of
from moviola.core.piquet.knowledge.opponent_hand import OpponentHand
from moviola.core.piquet.model.cards import Card
from moviola.core.piquet.model.moves import Play
from moviola.core.piquet.model.state import State, set_for_seat
from moviola.core.piquet.rules.checks import playable
from moviola.core.piquet.rules.decide import decide


class Case(NamedTuple):
    """One hand that the opponent could hold."""

    table: State
    goal: int  # the margin of the deal, if both sides saw all the cards and played their best


def _after(table: State, card: Card) -> State:
    result = decide(table, Play(card), RecordedChance())
    assert not isinstance(result, Refusal)
    return result.state


def _cases_after(cases: Sequence[Case], card: Card) -> list[Case]:
    """A card of the opponent's rules out the hands from which it could not have been played."""
    return [
        Case(_after(table, card), goal)
        for table, goal in cases
        if card in playable(table.deal, table.mover)
    ]


class EndingProof:
    """A card is *proved* if the player can go on from it to the goal of every possible hand.

    The player chooses one card for all the hands that are still possible, so never has to guess.
    """

    def __init__(self, table: State, view: State) -> None:
        self._table, self._seat, self._solver = table, table.mover, Solver(table.options)
        self._reaches_goal: dict[tuple[Card, ...], bool] = {}  # by the cards played
        opponent = OpponentHand(view, self._seat)
        tables = [self._with_hand(cards_of(hand & ~opponent.played)) for hand in opponent.hands()]
        self.cases = [Case(each, self._open_margin(each)) for each in tables]

    def is_fair(self) -> bool:
        """Whether the best cards against the real hand are the proved ones, at each turn.

        The table can then judge every card by the real hand alone.
        """
        return self._is_fair(self._table, self.cases)

    def best_cards(self, table: State) -> list[Card]:
        values = self._solver.values(table)
        return [card for card, value in values.items() if value == max(values.values())]

    def _with_hand(self, hand: tuple[Card, ...]) -> State:
        deal = self._table.deal
        hands = set_for_seat(deal.hands, 1 - self._seat, hand)
        return replace(self._table, deal=replace(deal, hands=hands))

    def _open_margin(self, table: State) -> int:
        margin = table.deal.points[self._seat] - table.deal.points[1 - self._seat]
        if table.to_move is None:
            return margin
        gain = max(self._solver.values(table).values())
        return margin + (gain if table.to_move == self._seat else -gain)

    def _is_fair(self, table: State, cases: Sequence[Case]) -> bool:
        if table.to_move is None:
            return True
        cards = self.best_cards(table)
        if table.to_move != self._seat:
            cards = cards[:1]  # the defence that the table makes
        elif not all(self._is_proved(cases, card) for card in cards):
            return False
        return all(self._is_fair(_after(table, c), _cases_after(cases, c)) for c in cards)

    def _is_proved(self, cases: Sequence[Case], card: Card) -> bool:
        cases = _cases_after(cases, card)
        played = tuple(cases[0].table.deal.played)
        if played not in self._reaches_goal:
            self._reaches_goal[played] = self._search(cases)
        return self._reaches_goal[played]

    def _search(self, cases: Sequence[Case]) -> bool:
        if any(self._open_margin(table) < goal for table, goal in cases):
            return False
        if (mover := cases[0].table.to_move) is None:
            return True
        cards = sorted({card for table, _goal in cases for card in playable(table.deal, mover)})
        proved = (self._is_proved(cases, card) for card in cards)
        return any(proved) if mover == self._seat else all(proved)
