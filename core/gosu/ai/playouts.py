"""What happened when a move was played out on one deal of the hidden cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from moviola.core.gosu.ai.lookahead import Turn
from moviola.core.gosu.ai.value_network import trained_network
from moviola.core.gosu.model.cards import known, missing
from moviola.core.gosu.model.moves import GosuMove, Mutate, Play
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import special_victory


class Playout(NamedTuple):
    view: State  # before the move
    seat: int
    turns: Sequence[Turn]  # the first is the move in question
    worth: float

    @property
    def move(self) -> GosuMove:
        return self.turns[0].move

    @property
    def table(self) -> State:
        """The state right after the move, before any battle."""
        return self.turns[0].before_battle

    @property
    def battle(self) -> float:
        """The battle's result if the playout reaches it, or else the chance of winning it."""
        for turn in self.turns:
            if turn.state.scores != self.view.scores:
                return turn.state.scores[self.seat] > self.view.scores[self.seat]
        last, network = self.turns[-1].state, trained_network()
        return (network.game if last.winners else network.battle)(last, self.seat)

    def victory_cards(self, ours: bool) -> list[str]:
        """The cards whose victory ended the game: for the seat, or else against it."""
        last = self.turns[-1].state
        won = special_victory(last) if last.winners else None
        return [by.card for by in won.by] if won and (self.seat in won.winners) == ours else []

    @property
    def fielded(self) -> list[str]:
        """The goblins that the move brings into the army, or frees."""
        return missing(_army(self.view, self.seat), _army(self.table, self.seat))

    @property
    def spent(self) -> list[str]:
        """The cards that leave the hand."""
        held = known(self.view.players[self.seat].hand)
        return missing(self.table.players[self.seat].hand, held)

    @property
    def sacrificed(self) -> list[str]:
        """The seat's own goblins that the move takes or traps. One that mutates is not counted."""
        move, before = self.move, _army(self.view, self.seat)
        after = _army(self.table, self.seat)
        if isinstance(move, Mutate):
            after.append(self.view.players[self.seat].army[move.place].card.name)
        return missing(after, [*before, move.card] if isinstance(move, Play | Mutate) else before)

    @property
    def removed(self) -> list[str]:
        """The opponents' goblins that the move takes or traps."""
        return [card for seat in self.view.opponents(self.seat) for card in self.removed_from(seat)]

    def removed_from(self, opponent: int) -> list[str]:
        return missing(_army(self.table, opponent), _army(self.view, opponent))

    @property
    def exposed(self) -> list[str]:
        """The seat's goblins that opponents' replies take or trap."""
        return [
            card
            for last, turn in zip(self.turns, self.turns[1:], strict=False)
            if turn.seat != self.seat
            for card in missing(_army(turn.before_battle, self.seat), _army(last.state, self.seat))
        ]

    @property
    def played_next(self) -> list[str]:
        """The card that the seat plays on its next turn, if it holds that card already."""
        moves = [turn.move for turn in self.turns[1:] if turn.seat == self.seat][:1]
        played = [move.card for move in moves if isinstance(move, Play | Mutate)]
        return [card for card in played if card in self.view.players[self.seat].hand]


Playouts = Sequence[Playout]


def usual(cards_by_playout: Iterable[Iterable[str]]) -> list[str]:
    """The cards that are named for more than half of the playouts, the most frequent first."""
    named = [dict.fromkeys(cards) for cards in cards_by_playout]
    counts = Counter(card for cards in named for card in cards)
    return [card for card, count in counts.most_common() if 2 * count > len(named)]


def _army(state: State, seat: int) -> list[str]:
    return [goblin.card.name for goblin in state.players[seat].army.face_up]
