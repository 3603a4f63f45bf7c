"""What powers have still to do. It is plain data, so a game can be saved in mid-chain."""

from typing import Annotated

from msgspec import Meta

from moviola.core.events import SeatIndex, Value, snake_case
from moviola.core.gosu.model.army import Place
from moviola.core.gosu.model.vocabulary import Name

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


class Begin(Errand, frozen=True):
    """An effect whose condition and amount have yet to be looked at."""

    effect: Index


class Apply(Errand, frozen=True):
    """An effect, measured, for one player; or for an opponent who has yet to be chosen."""

    effect: Index
    amount: Annotated[int, Meta(ge=1, le=10_000)]
    seat: SeatIndex | None


Task = Fire | Consent | Begin | Apply
