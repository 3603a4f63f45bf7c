"""What happened when a move was played out on one deal of the hidden cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVar

from moviola.core.gosu.ai.lookahead import Turn
from moviola.core.gosu.ai.value_network import trained_network
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import known, missing
from moviola.core.gosu.model.moves import Activate, DrawCards, GosuMove, Mutate, Play
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import special_victory
from moviola.core.gosu.rules.lasting_effects import victories

T = TypeVar("T")


class PlanStep(NamedTuple):
    """A move without its payment or place, which can differ from one deal to the next."""

    verb: Literal["play", "mutate", "activate", "draw"]
    card: str = ""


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

    def lacking(self, seat: int) -> list[str]:
        """If that seat wins just by having certain goblins: those it lacked before the move."""
        last = self.turns[-1].state
        for owner in last.seats_from(0):
            for user, by, win in victories(last, owner):
                is_by_goblins = win.cards and not (win.count or win.condition)
                if user == seat and is_by_goblins and not missing(_army(last, seat), win.cards):
                    named = missing(_army(self.view, seat), win.cards)
                    return [*dict.fromkeys(named + missing(_army(self.view, owner), [by.card]))]
        return []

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
        """A trapped goblin that is taken counts too, since the battle would have released it."""
        before, after = (state.players[opponent].army for state in (self.view, self.table))
        face_up = missing(_names(after.face_up), _names(before.face_up))
        taken = missing(_names(after.goblins), _names(before.goblins))
        return face_up + missing(face_up, taken)

    @property
    def _later_turns(self) -> list[tuple[State, Turn]]:
        """The later turns of this round, each with the state before it.

        The next round is left out, since one move's playouts may reach it and its rival's not.
        """
        pairs = ((last.state, turn) for last, turn in pairwise(self.turns))
        return [(before, turn) for before, turn in pairs if before.round == self.view.round]

    @property
    def exposed(self) -> list[str]:
        """The seat's goblins that opponents' replies take or trap."""
        return [
            card
            for before, turn in self._later_turns
            if turn.seat != self.seat
            for card in missing(_army(turn.before_battle, self.seat), _army(before, self.seat))
        ]

    @property
    def played_next(self) -> list[str]:
        """The card that the seat plays on its next turn, if it holds that card already."""
        moves = [turn.move for turn in self.turns[1:] if turn.seat == self.seat][:1]
        played = [move.card for move in moves if isinstance(move, Play | Mutate)]
        return [card for card in played if card in self.view.players[self.seat].hand]

    def later_moves(self, seat: int) -> Iterator[tuple[PlanStep, State]]:
        """That seat's later moves in this round, each with the state that it leaves."""
        for before, turn in self._later_turns:
            if turn.seat == seat and (step := _plan_step(before, seat, turn.move)):
                yield step, turn.before_battle


def _plan_step(state: State, seat: int, move: GosuMove) -> PlanStep | None:
    match move:
        case Play():
            return PlanStep("play", move.card)
        case Mutate():
            return PlanStep("mutate", move.card)
        case Activate():
            return PlanStep("activate", state.name_at(seat, move.place))
        case DrawCards():
            return PlanStep("draw")
        case _:
            return None


Playouts = Sequence[Playout]


def usual(items_by_playout: Iterable[Iterable[T]]) -> list[T]:
    """The items that are named for more than half of the playouts, the most frequent first."""
    named = [dict.fromkeys(items) for items in items_by_playout]
    counts = Counter(item for items in named for item in items)
    return [item for item, count in counts.most_common() if 2 * count > len(named)]


def _army(state: State, seat: int) -> list[str]:
    return _names(state.players[seat].army.face_up)


def _names(goblins: Iterable[Goblin]) -> list[str]:
    return [goblin.card.name for goblin in goblins]
