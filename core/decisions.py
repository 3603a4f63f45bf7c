"""What a game tells about the decisions in a record: their alternatives, and those left unasked."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Generic, NamedTuple, Protocol

from moviola.core.events import Event, Move, Refusal
from moviola.core.game import AnyGame, E_contra, M, S_contra, State


class ForcedChoice(NamedTuple, Generic[M]):
    """A choice that nobody was asked to make, because it had one legal answer, or none."""

    card: str  # whose power it was
    answers: Sequence[tuple[M, Refusal | None]]


class Decisions(Protocol[S_contra, E_contra, M]):
    def candidates(self, state: S_contra, /) -> Sequence[M]:
        """The moves that the player to move might think of, legal or not."""

    def forced_choices(
        self, view: S_contra, events: Sequence[E_contra], /
    ) -> Mapping[int, ForcedChoice[M]]:
        """The forced choices among one move's events, by the index of the event that each gave."""

    def recalled_moves(
        self, before: S_contra, events: Sequence[E_contra], /
    ) -> Sequence[tuple[int | None, M]]:
        """If one move's events tell of a whole deal with known cards: the players' moves in it.

        Each comes with the index of the event that recalls it, if there is one.
        """


def decisions_of(game: AnyGame) -> Decisions[State, Event, Move]:
    """Imported on first use, as few commands need it."""
    module = import_module(f"moviola.core.{game.name}.record.decisions")
    found: Decisions[State, Event, Move] = module.DECISIONS
    return found
