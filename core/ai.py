"""The interfaces that each game's bots and coach implement."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from moviola.core.events import Move, Value
from moviola.core.translation import N_

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)
M = TypeVar("M", bound=Move)

Bot = Callable[[S, Random], M]
"""Chooses a move, given only the state that its own seat can see."""

WIN_CHANCE = N_("points of winning chance")
"""The unit of the stake in a game that is played only to win. 100 is a certain win."""


class Measure(Value, frozen=True):
    """A unit in which moves are compared, and how large a loss must be to count as a mistake."""

    unit: str  # translated when it is shown
    mistake: float  # the smallest loss that is called a mistake


class Reason(Value, frozen=True):
    """Why one move is better than another, or why the coach cannot say."""

    kind: str
    facts: dict[str, Any]  # JSON values
    error: float = 0.0  # the standard error of the percentages that it states, if it states any


class Idea(Value, frozen=True):
    """What a teacher would say of a move, such as "force out the ace", with the cards concerned."""

    id: str
    facts: dict[str, Any]  # JSON values
    means: "Idea | None" = None  # how it is done, if this idea is only an aim

    @property
    def key(self) -> str:
        """Names its sentence: the id, and the fact `case` if there is one."""
        return f"{self.id} {self.facts.get('case', '')}".strip()


MAIN_SHARE = 0.5
"""An idea is given only if it accounts for this share of the gap between two moves."""

COSTS = "costs"
"""The kind of the reason that says what a move itself gives up. It is shown with any advice."""

NO_DECISION = Reason("no_decision", {})
"""Nobody is to move, and that is not because something is missing from the record."""

NO_DIFFERENCE = Reason("level", {})
"""The two moves had the same result in every sample."""


class Sample(NamedTuple):
    """The result of each move for one arrangement of the hidden cards.

    All the moves meet the same cards, so luck cancels out when they are compared. Samples are
    independent of each other. One sample may be the mean of a batch.
    """

    stakes: Sequence[float]  # for the mover, in the order of the moves
    points: Sequence[float]
    weight: float = 1.0


class MoveSampler(Protocol[M]):
    """Tries out the moves of one decision, using only what the mover knows.

    A `MoveRanking` chooses which moves to try, and how often.
    """

    @property
    def moves(self) -> Sequence[M]:
        """The plausible moves. If two prove equal, the earlier one is preferred."""

    @property
    def effort(self) -> float:
        """The work done so far, where 1 is about one move of a bot. It is counted, not timed."""

    def sample(self, moves: Sequence[M], /) -> Sample | None:
        """One more sample, or None once every arrangement of the cards has been covered."""

    def reasons(self, move: M, rival: M, /) -> Sequence[Reason]:
        """How `move` differs from `rival` in the samples that tried both, most important first."""

    def idea(self, move: M, rival: M, /) -> Idea | None:
        """The idea that accounts for what `move` gained over `rival` in the samples, if any."""


class Coach(Protocol[S_contra, M]):
    """Judges the decisions of one deal or round. It may reuse work from one to the next."""

    @property
    def stake(self) -> Measure:
        """The measure of what the whole game is played for."""

    @property
    def points(self) -> Measure:
        """The measure of the current deal or round."""

    def sampler(
        self, view: S_contra, rng: Random, also: M | None = None, /
    ) -> MoveSampler[M] | Reason:
        """A sampler for the mover's decision, or the reason why there can be none.

        `also` is a legal move that must be among those sampled.
        """

    def exact(self, state: S_contra, /) -> Mapping[M, int] | Reason:
        """The points of every legal move with all cards open, or why that cannot be solved."""

    def explain(self, reason: Reason | Idea, players: Sequence[str], /) -> str:
        """The reason or idea as a sentence or two, in the user's language."""

    def warn(self, idea: Idea, players: Sequence[str], /) -> str:
        """What goes wrong after the move that misses the idea. Empty if that has no words."""


class Ai(Protocol[S_contra, M]):
    """A game's bots and coach. Each game has one, as `AI` in its `ai/bots.py`."""

    @property
    def bots(self) -> Mapping[str, Bot[S_contra, M]]:
        """The `casual`, `club` and `strong` bots. The random bot is the same for every game."""

    @property
    def idea_titles(self) -> Mapping[str, str]:
        """A few words for each idea's id, translated when they are shown."""

    def coach_for(self, state: S_contra, /) -> Coach[S_contra, M]:
        """A new coach for games that have this state's options."""
