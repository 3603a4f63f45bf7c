"""What a game can say about the count of one deal or battle, from which a ruling is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from moviola.core.user_text import by_name

S_co = TypeVar("S_co", covariant=True)
E_co = TypeVar("E_co", covariant=True)

Claimed = Mapping[int, int]
"""The players' own count, by seat. It may leave some seats out."""


class Bounds(NamedTuple):
    least: int
    most: int

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}–{self.most}"


@dataclass(frozen=True)
class Span(Generic[S_co, E_co]):
    """The part of a game that a count is for, without any steps that were taken back."""

    start: S_co
    end: S_co
    steps: Sequence[tuple[int, S_co, E_co]]  # each step's number, the state before it, its event
    final: S_co  # where the whole record ends
    is_copy: bool  # whether some cards are hidden from this viewpoint


class Case(NamedTuple):
    """Some of the possible results, and what they have in common."""

    scores: Sequence[Bounds]  # by seat
    when: str = ""
    remark: str = ""


class Question(NamedTuple):
    """What to ask the players next. `topic` tells the game's form which field holds the answer."""

    text: str
    topic: tuple[str, ...]
    step: int = 0  # the first of the deal or round that it is about


class Item(NamedTuple):
    """One term of a player's count."""

    label: str
    points: Bounds
    steps: tuple[int, ...] = ()


class TableRow(NamedTuple):
    label: str
    figures: Sequence[str]
    remark: str = ""


class Table(NamedTuple):
    columns: Sequence[str]  # a heading for each figure; none if they need no heading
    rows: Sequence[TableRow]


class Cause(NamedTuple):
    """Why a count is wrong."""

    rule: str
    text: str
    step: int | None = None
    cards: Sequence[str] = ()


@dataclass(frozen=True)
class Findings:
    cases: Sequence[Case]  # together they hold every possible count
    ledger: Sequence[Sequence[Item]]  # for each seat, terms that add up to its count
    summary: str  # the score in one sentence, for when nothing is disputed
    ending: str = ""  # how the game ended, if it did
    outcome: str = ""  # what else follows from the count: who wins the battle, or the settlement
    pad: Table | None = None  # the scores of several deals
    question: Question | None = None
    notices: Sequence[str] = ()
    cards: Mapping[int, Sequence[str]] = field(default_factory=dict)  # that decided a step

    @property
    def totals(self) -> list[Bounds]:
        """The least and the most that each seat scores, over all the cases."""
        by_seat = zip(*(case.scores for case in self.cases), strict=True)
        return [Bounds(min(it.least for it in own), max(it.most for it in own)) for own in by_seat]


def is_within(bounds: Sequence[tuple[int, int]], claimed: Claimed) -> bool:
    """Whether each claimed score, taken alone, is within that player's bounds."""
    return all(bounds[seat][0] <= own <= bounds[seat][1] for seat, own in claimed.items())


def scores_text(players: Sequence[str], scores: Sequence[object] | Claimed) -> str:
    """`Ada 7, Bruno 5`."""
    by_seat = sorted(scores.items()) if isinstance(scores, Mapping) else enumerate(scores)
    return by_name((players[seat], score) for seat, score in by_seat)
