"""What `decide` returns for a legal move."""

from collections.abc import Callable
from typing import Generic, TypeVar

S = TypeVar("S")
E = TypeVar("E")


class MoveResult(Generic[S, E]):
    """A move's events, with the state after each so that the caller need not apply them again."""

    def __init__(self, state: S, evolve: Callable[[S, E], S]) -> None:
        self.state = state
        self.events: list[E] = []
        self.states: list[S] = []
        self._evolve = evolve

    def add(self, event: E) -> None:
        self.state = self._evolve(self.state, event)
        self.events.append(event)
        self.states.append(self.state)
