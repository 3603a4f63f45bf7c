"""The base classes of every game's moves, events and refusals."""

import re
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

SeatIndex = Annotated[int, Meta(ge=0, le=3)]
Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Step = Annotated[int, Meta(ge=0, le=1_000_000)]


def snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An immutable value, compared by its fields.

    A value is never part of a reference cycle, so the garbage collector need not track it.
    """


class Move(Value, frozen=True, tag_field="type", tag=snake_case):
    """What someone asks to do. Unless it names a seat, it is made by the player to move."""


class Proceed(Move, frozen=True):
    """The referee's own move, made when no player is to move: to cut, shuffle and deal."""


class Resign(Move, frozen=True):
    seat: SeatIndex


class Event(Value, frozen=True, tag_field="type", tag=snake_case):
    """Something that happened: one step of a game, and one line of its file."""


class Ruling(Event, frozen=True):
    """A consequence that the referee draws from a rule. Subclasses add the facts compared."""

    rule: Annotated[str, Meta(max_length=40)]
    seat: SeatIndex | None


class Award(Ruling, frozen=True):
    """A ruling that scores."""

    points: Points
    is_exact: ClassVar[bool] = True  # False if `points` is only the least that it can have been


class FaultRuling(Ruling, frozen=True):
    """A ruling on a fault that was committed at a real table."""


class Resigned(Event, frozen=True):
    seat: SeatIndex


class TakenBack(Event, frozen=True):
    """Returns the table to step `to`. A `Timeline` applies this, so no game's rules see it."""

    seat: SeatIndex
    to: Step


class Refusal(Value, frozen=True):
    """Why a move is not allowed. `reason` is a translatable template, filled in from `facts`."""

    rule: str
    reason: str
    facts: dict[str, Any]
