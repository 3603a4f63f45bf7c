"""The interface between a game and the rest of Moviola: its rules, record, text and AI."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from importlib import import_module
from types import UnionType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from moviola.core.chance import Chance
from moviola.core.events import Event, Move, Refusal, Value
from moviola.core.findings import Cause, Claimed, Findings, Span
from moviola.core.move_result import MoveResult
from moviola.core.rulebook import Rule
from moviola.core.table_picture import Picture
from moviola.core.viewpoint import Viewpoint, Witness

if TYPE_CHECKING:
    from moviola.core.ai import Ai


class State(Protocol):
    """The result of applying a game's events, or those of them that one seat saw."""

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
    """What is needed to referee a game."""

    def rule_set(self, name: str, /) -> Opt:
        """The options of the rule set with this name."""

    def start(self, options: Opt, players: int, /) -> S:
        """The empty table. Raises `InputError` for options that make no sense."""

    def decide(self, state: S, move: M, chance: Chance, /) -> MoveResult[S, E] | Refusal:
        """Referee a move: its own event, then every event that follows until the next move."""

    def objection(self, state: S, move: M, /) -> Refusal | None:
        """The refusal that `decide` would give. The mover's own view is enough for this."""

    def evolve(self, state: S, event: E, /) -> S:
        """The state after the event. It checks no rule."""

    def legal(self, state: S, /) -> Sequence[M]:
        """The moves that `decide` accepts from the player to move, except resigning.

        That player's own view gives the same moves as the referee's state.
        """

    def awaits_answer(self, state: S, /) -> bool:
        """Whether a player must answer a question before the last move is complete."""

    def needs_consent(self, move: M, /) -> bool:
        """Whether the rules cannot check this move, so that the other players must agree to it."""

    def redact(self, event: E, witness: Witness, /) -> E:
        """The event as that seat or onlooker saw it, without the cards hidden from them."""

    def reveals_cards(self, event: E, seat: int, /) -> bool:
        """Whether the event shows that seat cards from the stock or from another player's hand.

        The event may have been redacted for anyone.
        """


class SpanStart(IntEnum):
    """The longest part of the game that an event begins."""

    NOTHING = 0
    SHORT_SPAN = 1  # a trick, a turn
    LONG_SPAN = 2  # a deal, a round


class Record(Protocol[Opt_contra, S, E, M]):
    """What is needed to read, check and write a game's file."""

    def move_of(self, event: E, /) -> M | None:
        """The move that this event records, or None if it is only a consequence of one."""

    def outcomes_of(self, event: E, /) -> Sequence[Sequence[object]]:
        """What each call of `Chance.sample` must have returned to produce this event."""

    def applies(self, state: S, event: E, /) -> bool:
        """Whether an untrusted event can safely be applied, described and drawn.

        It may still break the rules.
        """

    def audit(
        self, view: S, move: M, events: Sequence[E], witness: Witness, /
    ) -> Sequence[E] | Refusal:
        """Check a move in a copy that lacks the cards hidden from `witness`.

        `events` are what the copy has for the move. Returns what it should have.
        """

    def foresee(self, view: S, move: M, /) -> tuple[Sequence[E], bool]:
        """A legal move's events, from the mover's view alone, as far as they need no hidden card.

        Also returns whether they stop short for that reason.
        """

    def adapt_move(self, state: S, move: M, /) -> M | None:
        """Adapt a move that was recorded under other options.

        Returns the move as it is made under these options; or a move of another type that must be
        made before it; or None if it is to be skipped.
        """

    def state_for_trying(self, before: S, event: E, move: M, /) -> S | None:
        """The state in which to try `move` in place of `event`, a move recalled from memory.

        Where cards are unknown, the mover has the benefit of the doubt. Returns None for any other
        kind of event.
        """

    def span_start(self, before: S, event: E, /) -> SpanStart:
        """Whether the event begins a trick or turn, a deal or round, or neither."""

    def span_number(self, state: S, /) -> int:
        """The number of the latest deal or round to begin."""

    def opening_events(self, state: S, /) -> Sequence[E] | None:
        """The events with which a record could begin at this state. None if there are none."""

    def causes(self, history: Sequence[E], /) -> Sequence[int]:
        """The indexes of the events that caused the last one, latest first, back to a move."""

    def cards_in(self, before: S, event: E, /) -> Sequence[str]:
        """The cards that the event concerns, as far as they can be seen."""

    def chart_values(self, state: S, /) -> Sequence[int]:
        """Each player's value at this state, for the chart of the game."""

    def counted(self, before: S, after: S, /) -> Sequence[tuple[int, int]]:
        """The least and the most that each player can rightly claim between the two states."""

    def can_count(self, span: Span[S, E], claimed: Claimed, /) -> bool:
        """Whether these scores are possible together."""

    def with_options(self, state: S, options: Opt_contra, /) -> S:
        """The state at which a count begins, as it would be under other options."""

    def identity(self, options: Opt_contra, /) -> object:
        """The options as they go into a fingerprint. For a saved game this must never change."""

    def version(self, options: Opt_contra, events: Sequence[E], /) -> int:
        """The earliest version of the format that can hold this game."""


class Explanation(Value, frozen=True):
    """Why an event happened or a move was refused: the rule, and how it applied."""

    rule: str
    reason: str  # the rule applied to the actual cards and numbers
    facts: dict[str, Any]  # the same for programs: JSON values, with players named
    line: str = ""  # what happened, if the reason does not say it
    evidence: tuple[str, ...] = ()  # details of a refused move, which has no event to show them

    @property
    def text(self) -> str:
        return f"{self.line}. {self.reason}".rstrip() if self.line else self.reason


class Highlight(NamedTuple):
    """An event that someone would remember a game by, and search for."""

    label: str  # a message, which may name `{card}`
    seat: int | None
    card: str = ""


class Narrator(Protocol[S_contra, E_contra, M]):
    """Describes one game, using its players' names. It also accepts a seat's view as a state."""

    def line(self, before: S_contra, event: E_contra) -> str:
        """The event as a line of the log."""

    def explain(self, before: S_contra, event: E_contra) -> Explanation: ...

    def refusal(self, refusal: Refusal) -> Explanation: ...

    def spell(self, move: M) -> str:
        """The move as `parse` reads it: the same in every language."""

    def advise(self, move: M, before: S_contra | None = None) -> str:
        """The move as a coach would say it. `before`, a state where it is legal, adds detail."""

    def parse(self, state: S_contra, text: str) -> M:
        """The move that a person typed, legal or not. Raises `InputError`."""

    def picture(self, state: S_contra) -> Picture: ...

    def spotlight(self, before: S_contra, event: E_contra) -> Collection[str]:
        """The `Face.spot` of each card to highlight in the picture after the event."""

    def doubts(self, state: S_contra) -> Sequence[str]:
        """The unknown facts on which the result depends, if the record is incomplete."""

    def findings(self, span: Span[S_contra, E_contra]) -> Findings:
        """The count of the span's last deal or battle, and what it depends on."""

    def miscounts(self, span: Span[S_contra, E_contra], claimed: Claimed) -> Sequence[Cause]:
        """The slips of this game that would explain a wrong count, and last a general reason."""

    def which_count_stands(self, span: Span[S_contra, E_contra], claimed: Claimed) -> str:
        """What the laws do about a wrong count, if the game has any."""

    def summary(self, state: S_contra, viewpoint: Viewpoint) -> dict[str, Any]:
        """What this game adds to `show --json`."""


class Text(Protocol[S_contra, E_contra, M]):
    """A game's text for people. The strings are in English, and are translated when shown."""

    rule_book: Sequence[Rule]
    primer: str  # how to play, for someone who has never heard of the game
    rule_set_notes: Mapping[str, str]  # the first rule set is the default
    option_notes: Mapping[str, str]  # for each option that `--set` can change
    spans: tuple[str, str]  # the names of its short and long spans, such as trick and deal
    measure: str  # what `Record.chart_values` counts

    def option_words(self, name: str, value: object, /) -> str:
        """An option at that value, as a phrase in the user's language."""

    def highlight(self, event: E_contra, /) -> Highlight | None: ...

    def narrator(self, players: tuple[str, ...], /) -> Narrator[S_contra, E_contra, M]: ...


@dataclass(frozen=True)
class Shortcuts(Generic[S, M]):
    """The moves that a table may make for the player to move, given that player's view."""

    # The only legal move, if there is just one.
    forced_move: Callable[[S], M | None]
    # Whether everyone can tell that the player to move has no choice. It takes anyone's view.
    is_plainly_forced: Callable[[S], bool]
    # The next card, if the player is sure to win all the remaining tricks.
    sure_winner: Callable[[S], M | None]


@dataclass(frozen=True)
class ShortGame(Generic[Opt]):
    """Options for a quicker game under the default rule set, offered beside the rule sets."""

    options: Opt
    note: str  # translated when it is shown


@dataclass(frozen=True, eq=False)
class Game(Generic[Opt, S, E, M]):
    """Everything that Moviola needs from one game. Each has one, as `GAME` in its `game.py`."""

    name: str
    title: str  # translated when it is shown
    seats: range  # how many may play
    options_type: type[Opt]
    event_type: UnionType  # a tagged union that includes `Resigned`
    move_type: UnionType  # a tagged union that includes `Resign`
    rules: Rules[Opt, S, E, M]
    record: Record[Opt, S, E, M]
    text: Text[S, E, M]
    shortcuts: Shortcuts[S, M] | None = None
    short_game: ShortGame[Opt] | None = None
    has_par: bool = False  # each deal has fresh cards, so bots can play it again for comparison

    @property
    def ai(self) -> "Ai[S, M]":
        """Imported on first use, because the import builds tables and is slow."""
        ai: Ai[S, M] = import_module(f"moviola.core.{self.name}.ai.bots").AI
        return ai


AnyGame = Game[Struct, State, Event, Move]
"""A game as seen from outside its own folders. Pass it only its own states, events and moves."""
