"""The working state of `decide` while it resolves one move."""

from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.chance import Chance
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.evolve import evolve
from moviola.core.gosu.model.moves import Answer
from moviola.core.gosu.model.power_tasks import Apply, Consent, Source, Task
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import special_victory
from moviola.core.gosu.rules.triggers import triggered
from moviola.core.move_result import MoveResult

# These events change nothing on the table, so they cannot trigger a power or win the game.
_NO_CHANGE = {e.Fired, e.Asked, e.Chose, e.Fizzled, e.BonusEarned, e.BattleFought}


class Forced(NamedTuple):
    """An effect that asked no question, as it left nothing to choose."""

    at: int  # the index of its first event
    task: Consent | Apply
    answers: tuple[Answer, ...]


class MoveInProgress(MoveResult[State, e.GosuEvent]):
    """The events of a move so far, and the queue of tasks that its powers still have to do."""

    def __init__(self, state: State, chance: Chance) -> None:
        super().__init__(state, evolve)
        self.chance = chance
        self.queue: list[Task] = []
        self.forced: list[Forced] = []
        self.by_hand = False

    def record(self, event: e.GosuEvent) -> None:
        """Adds the event, queues the powers it triggers, and checks for a victory by a card.

        It does nothing once the game is over.
        """
        before = self.state
        if before.winners is not None:
            return
        marked = self.by_hand and isinstance(event, e.Consequence)
        self.add(replace(event, by_hand=True) if marked else event)
        if type(event) in _NO_CHANGE:
            return
        self.queue += triggered(before, event, self.state)
        if victory := special_victory(self.state):
            self.add(victory)

    def shuffled(self, pile: tuple[str, ...]) -> tuple[str, ...]:
        """At a table that is only partly known, nobody knows how a shuffle came out."""
        if self.state.partial:
            return (HIDDEN,) * len(pile)
        return tuple(self.chance.sample(pile, len(pile)))

    def draw(self, rule: str, seat: int, count: int, by: Source | None = None) -> None:
        """From the deck and, if that is too short, from a new one made of the discards."""
        if cards := self.state.deck[:count]:
            self.record(e.Drew(rule, seat, cards, by))
        if len(cards) < count and self.state.discard and self.state.winners is None:
            self.record(e.Reshuffled("gosu.draw", None, self.shuffled(self.state.discard)))
            waiting = len(self.queue)
            self.record(e.Drew(rule, seat, self.state.deck[: count - len(cards)], by))
            if cards:  # it is still one draw, and its first part has set off the powers
                del self.queue[waiting:]
