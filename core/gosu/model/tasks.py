"""What powers have still to do. It is plain data, so a game can be saved in mid-chain."""

from typing import Annotated

from msgspec import Meta

from moviola.core.events import SeatIndex, Value, snake_case
from moviola.core.gosu.model.army import Place
from moviola.core.gosu.model.moves import Answer
from moviola.core.gosu.model.vocabulary import Effect, Name

Index = Annotated[int, Meta(ge=0, le=9)]


class Source(Value, frozen=True):
    """A goblin, and where it stood when it mattered."""

    seat: SeatIndex
    place: Place
    card: Name


class Errand(Value, frozen=True, tag_field="task", tag=snake_case):
    by: Source
    power: Index


class Fire(Errand, frozen=True):
    """A power that was triggered and waits for its turn."""

    about: Source | None = None  # the other goblin whose entry or mutation triggered it


class Consent(Errand, frozen=True):
    """An optional power that waits for its owner's word."""


class Step(Errand, frozen=True, kw_only=True):
    """One effect of a power."""

    instead: Effect | None = None  # what it has come to: an option, a copy, a deed by hand
    those: Annotated[tuple[Answer, ...], Meta(max_length=10_000)] | None = None  # all it may pick
    lent: bool = False  # it is not the card's own


class Begin(Step, frozen=True):
    """An effect whose condition and amount have yet to be looked at."""

    effect: Index


class Apply(Step, frozen=True):
    """An effect, measured, for one player; or for an opponent who has yet to be chosen."""

    effect: Index
    amount: Annotated[int, Meta(ge=1, le=10_000)]
    seat: SeatIndex | None
    by_hand: bool = False


Task = Fire | Consent | Begin | Apply
