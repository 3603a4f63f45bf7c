"""What plays a game, and what coaches it."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Protocol, TypeVar

from moviola.core.events import Move

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)
M = TypeVar("M", bound=Move)

Bot = Callable[[S, Random], M]
"""Chooses a move from the state that its own seat's events fold to."""


class Coach(Protocol[S_contra, M]):
    """Says what moves are worth to the player who makes them. More is better."""

    @property
    def unit(self) -> str:
        """A message that names what worth is counted in."""

    @property
    def mistake(self) -> float:
        """The least loss that deserves the name."""

    def estimate(self, view: S_contra, rng: Random, also: M | None = None) -> Mapping[M, float]:
        """The plausible moves, and `also`, judged on what the mover knows."""

    def exact(self, state: S_contra) -> Mapping[M, int] | None:
        """Every legal move with all cards open, if this position can be solved."""


class Ai(Protocol[S_contra, M]):
    """`AI` in a game's `ai/bots.py`."""

    @property
    def bots(self) -> Mapping[str, Bot[S_contra, M]]:
        """`casual` and `strong`. To play at random takes no knowledge of the game."""

    @property
    def coach(self) -> Coach[S_contra, M]: ...
