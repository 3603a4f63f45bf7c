"""What plays a game, and what coaches it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from moviola.core.events import Move, Value
from moviola.core.translation import N_

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)
M = TypeVar("M", bound=Move)

Bot = Callable[[S, Random], M]
"""Chooses a move from the state that its own seat's events fold to."""

CHANCE = N_("points of winning chance")
"""The unit of a game that is played to win: 100 is certainty."""


class Measure(Value, frozen=True):
    unit: str  # a message
    mistake: float  # the least loss that deserves the name


class Reason(Value, frozen=True):
    """Why one move is better than another, or why the coach cannot say."""

    kind: str
    facts: dict[str, Any]  # JSON values


NO_DECISION = Reason("no_decision", {})
LEVEL = Reason("level", {})  # no sample told two moves apart
"""Nobody is to move, and the record lacks nothing."""


class Sample(NamedTuple):
    """What some moves came to when the hidden cards lay one way: luck falls on all alike.

    Samples are independent of each other. One may be the mean of a batch.
    """

    stakes: Sequence[float]  # for the mover, in the order of the moves
    points: Sequence[float]
    weight: float = 1.0


class MoveSampler(Protocol[M]):
    """One decision, tried out on what the mover knows. A `Race` says what to try, and how often."""

    @property
    def moves(self) -> Sequence[M]:
        """The plausible moves. Of two that prove equal, the earlier is to be preferred."""

    @property
    def effort(self) -> float:
        """Spent so far: 1 takes about as long as a bot's move. It is counted, never timed."""

    def sample(self, moves: Sequence[M], /) -> Sample | None:
        """One more sample, or None once every way that the cards can lie has had its weight."""

    def reasons(self, move: M, rival: M, /) -> Sequence[Reason]:
        """What sets the move apart in the samples that tried both, the weightiest first."""


class Coach(Protocol[S_contra, M]):
    """Judges decisions of one deal or round, and may keep its work from one to the next."""

    @property
    def stake(self) -> Measure:
        """What the game is played for."""

    @property
    def points(self) -> Measure:
        """What the deal or round at hand is counted in."""

    def sampler(
        self, view: S_contra, rng: Random, also: M | None = None, /
    ) -> MoveSampler[M] | Reason:
        """The mover's decision, with the legal move `also` among its moves; or what it lacks."""

    def exact(self, state: S_contra, /) -> Mapping[M, int] | Reason:
        """The points of every legal move with all cards open; or why it cannot be solved."""

    def explain(self, reason: Reason, players: Sequence[str], /) -> str:
        """The reason as a sentence or two, in the user's language."""


class Ai(Protocol[S_contra, M]):
    """`AI` in a game's `ai/bots.py`."""

    @property
    def bots(self) -> Mapping[str, Bot[S_contra, M]]:
        """`casual` and `strong`. To play at random takes no knowledge of the game."""

    def coach_for(self, state: S_contra, /) -> Coach[S_contra, M]:
        """A fresh coach for games under that state's options."""
