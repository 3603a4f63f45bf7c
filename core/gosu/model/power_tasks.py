"""The steps that powers still have to take.

They are plain data, so a game can be saved while a power waits for an answer.
"""

from typing import Annotated

from msgspec import Meta

from moviola.core.events import SeatIndex, Value, snake_case
from moviola.core.gosu.model.army import Place
from moviola.core.gosu.model.moves import Answer, Destination
from moviola.core.gosu.model.power_vocabulary import Effect, Name

Index = Annotated[int, Meta(ge=0, le=9)]
MAX_AMOUNT = 5000
"""The most that an amount times a count can come to, so that every strength fits in a file."""


class Source(Value, frozen=True):
    """Identifies a goblin by its owner, its name, and the place where it stood at the time."""

    seat: SeatIndex
    place: Place
    card: Name


class BaseTask(Value, frozen=True, tag_field="task", tag=snake_case):
    """A step of power number `power` of the goblin `by`."""

    by: Source
    power: Index


class Fire(BaseTask, frozen=True):
    """A power that was triggered, and has not fired yet."""

    about: Source | None = None  # the other goblin whose entry or mutation triggered it


class Consent(BaseTask, frozen=True):
    """An optional power, waiting for its owner to say whether to use it."""


class EffectTask(BaseTask, frozen=True, kw_only=True):
    """One effect of a power."""

    # Replaces the card's effect: a chosen option, a copy, or an effect by hand.
    instead: Effect | None = None
    # If set, the only targets that it may pick.
    those: Annotated[tuple[Answer, ...], Meta(max_length=10_000)] | None = None
    lent: bool = False  # the effect is copied or done by hand, and is not the card's own


class Begin(EffectTask, frozen=True):
    """An effect whose condition and amount have not been worked out yet."""

    effect: Index


class Apply(EffectTask, frozen=True):
    """An effect with a known amount, for `seat`. If that is None, an opponent must be chosen."""

    effect: Index
    amount: Annotated[int, Meta(ge=1, le=10_000)]
    seat: SeatIndex | None
    by_hand: bool = False
    to: Destination | None = None  # by hand: the cards go here, not where the effect sends them


Task = Fire | Consent | Begin | Apply
