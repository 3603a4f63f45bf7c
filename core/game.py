"""All that the rest of Moviola knows about a game, in four parts by who needs it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from importlib import import_module
from types import UnionType
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from moviola.core.ai import Ai
from moviola.core.chance import Chance
from moviola.core.events import Event, Move, Refusal, Value
from moviola.core.move_result import MoveResult
from moviola.core.rulebook import Rule
from moviola.core.table_picture import Picture
from moviola.core.viewpoint import Viewpoint, Witness


class State(Protocol):
    """The fold of a game's events, or of what one seat saw of them."""

    @property
    def to_move(self) -> int | None:
        """None when the game is over, or waits for the referee's `Proceed`."""

    @property
    def winners(self) -> tuple[int, ...] | None:
        """None while the game goes on; empty for a draw."""

    @property
    def scores(self) -> tuple[int, ...]: ...


S = TypeVar("S", bound=State)
S_contra = TypeVar("S_contra", bound=State, contravariant=True)
E = TypeVar("E", bound=Event)
E_contra = TypeVar("E_contra", bound=Event, contravariant=True)
M = TypeVar("M", bound=Move)
Opt = TypeVar("Opt", bound=Struct)
Opt_contra = TypeVar("Opt_contra", bound=Struct, contravariant=True)


class Rules(Protocol[Opt, S, E, M]):
    """For whoever runs a game."""

    def rule_set(self, name: str, /) -> Opt: ...

    def start(self, options: Opt, players: int, /) -> S:
        """The empty table. Raises `InputError` for options that make no sense."""

    def decide(self, state: S, move: M, chance: Chance, /) -> MoveResult[S, E] | Refusal:
        """The move's own event, then all that follows until someone has to move again."""

    def objection(self, state: S, move: M, /) -> Refusal | None:
        """The refusal that `decide` would give. The mover's own view is enough for this."""

    def evolve(self, state: S, event: E, /) -> S: ...

    def legal(self, state: S, /) -> Sequence[M]:
        """What `decide` accepts from the player to move, resigning aside.

        That player's own view gives the same moves as the referee's state.
        """

    def needs_consent(self, move: M, /) -> bool:
        """Whether the move rests on something that only the other players can judge."""

    def redact(self, event: E, witness: Witness, /) -> E: ...


class Opens(IntEnum):
    """The longest stretch of the game that an event begins."""

    NOTHING = 0
    SHORT_SPAN = 1  # a trick, a turn
    LONG_SPAN = 2  # a deal, a round


class Record(Protocol[Opt_contra, S, E, M]):
    """For whoever reads or writes a game's file."""

    def move_of(self, event: E, /) -> M | None:
        """The move whose events begin with this one."""

    def outcomes_of(self, event: E, /) -> Sequence[Sequence[object]]:
        """What each call of `Chance.sample` returned, to give this event."""

    def applies(self, state: S, event: E, /) -> bool:
        """Whether an event from a stranger, right or wrong, can be folded, told and drawn."""

    def audit(
        self, view: S, move: M, events: Sequence[E], witness: Witness, /
    ) -> Sequence[E] | Refusal:
        """What the events of a move should be in that witness's copy, which gives these."""

    def fit(self, state: S, move: M, /) -> M | None:
        """What to do next about a move that was recorded under other options.

        The move itself; or one that goes without saying before it; or None to skip it.
        """

    def suppose(self, before: S, event: E, move: M, /) -> S | None:
        """If the event is a move as someone recalls it: the table for trying this one instead.

        Where cards are unknown, the mover has the benefit of the doubt.
        """

    def opens(self, before: S, event: E, /) -> Opens: ...

    def causes(self, history: Sequence[E], /) -> Sequence[int]:
        """The indexes of what led to the last event, nearest first, back to a move."""

    def cards_in(self, before: S, event: E, /) -> Sequence[str]:
        """The cards that the event concerns, as far as they can be seen."""

    def standing(self, state: S, /) -> Sequence[int]:
        """Each player's figure for a chart of the game."""

    def counted(self, before: S, after: S, /) -> Sequence[tuple[int, int]]:
        """The least and the most that each player can rightly claim for that stretch."""

    def identity(self, options: Opt_contra, /) -> object:
        """What stands for the options in a fingerprint. For a game on record it never changes."""

    def version(self, options: Opt_contra, events: Sequence[E], /) -> int:
        """The earliest version of the format that can hold this game."""


class Explanation(Value, frozen=True):
    rule: str
    reason: str  # the rule applied to the actual cards and numbers
    facts: dict[str, Any]  # the same for programs: JSON values, with players named
    line: str = ""  # what happened, if the reason does not say it
    evidence: tuple[str, ...] = ()  # what a refused move holds that no event shows

    @property
    def text(self) -> str:
        return f"{self.line}. {self.reason}".rstrip() if self.line else self.reason


class Narrator(Protocol[S_contra, E_contra, M]):
    """Puts one game between named players into words. It works on a seat's states too."""

    def line(self, before: S_contra, event: E_contra) -> str:
        """The event as a line of the log."""

    def explain(self, before: S_contra, event: E_contra) -> Explanation: ...

    def refusal(self, refusal: Refusal) -> Explanation: ...

    def spell(self, move: M) -> str:
        """The move as `parse` reads it: the same in every language."""

    def advise(self, move: M, before: S_contra | None = None) -> str:
        """The move as a coach would say it. Given a table where it is legal, it may say more."""

    def parse(self, state: S_contra, text: str) -> M:
        """The move that a person typed, legal or not. Raises `InputError`."""

    def picture(self, state: S_contra) -> Picture: ...

    def spotlight(self, before: S_contra, event: E_contra) -> Collection[str]:
        """The `spot` of each face that the event concerns, in the picture after it."""

    def doubts(self, state: S_contra) -> Sequence[str]:
        """What the result still turns on, where the record does not know everything."""

    def summary(self, state: S_contra, viewpoint: Viewpoint) -> dict[str, Any]:
        """What this game adds to `show --json`."""


class Text(Protocol[S_contra, E_contra, M]):
    """For whoever talks to people. Every string here is a message, to be translated."""

    rule_book: Sequence[Rule]
    primer: str  # how to play, for someone who has never heard of the game
    rule_set_notes: Mapping[str, str]  # the first rule set is the default
    option_notes: Mapping[str, str]  # for each option that `--set` can change
    spans: tuple[str, str]  # its short and long stretches: trick, deal
    measure: str  # what `standing` counts

    def option_words(self, name: str, value: object, /) -> str:
        """An option at that value, as a phrase in the user's language."""

    def narrator(self, players: tuple[str, ...], /) -> Narrator[S_contra, E_contra, M]: ...


@dataclass(frozen=True, eq=False)
class Game(Generic[Opt, S, E, M]):
    name: str
    title: str  # a message
    seats: range  # how many may play
    options_type: type[Opt]
    event_type: UnionType  # tagged, and with `Resigned`
    move_type: UnionType  # tagged, and with `Resign`
    rules: Rules[Opt, S, E, M]
    record: Record[Opt, S, E, M]
    text: Text[S, E, M]

    @property
    def ai(self) -> Ai[S, M]:
        """It builds tables as it is imported, which reading a file should not wait for."""
        ai: Ai[S, M] = import_module(f"moviola.core.{self.name}.ai.bots").AI
        return ai


AnyGame = Game[Struct, State, Event, Move]
"""A game as it is known outside its own folders. Only its own values may be handed back to it."""
