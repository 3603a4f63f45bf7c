"""The players' claims and refused moves, which are not steps, and the referee's verdicts."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta

from moviola.core.events import Move, Points, SeatIndex, Step, Value
from moviola.core.findings import Cause

M = TypeVar("M", bound=Move, covariant=True)


class Claim(Value, frozen=True, tag_field="type", tag="claimed"):
    """The players' own count, by seat, for the steps after `since` and up to `until`."""

    since: Step
    until: Step
    claimed: Mapping[SeatIndex, Points]


class Disputed(Value, Generic[M], frozen=True, tag_field="type", tag="disputed"):
    """A move that the rules refused, and that therefore has no event.

    `move` is None in a seat's copy that may not show the details. It then only reports that the
    full record breaks `rule` at `step`.
    """

    step: Step
    rule: Annotated[str, Meta(max_length=40)]
    move: M | None = None
    kind: Literal["illegal", "ruling"] = "illegal"


class Verdict(Value, frozen=True):
    """A place where a record breaks the rules.

    An illegal move is never applied, so its `step` may be one past the end of the timeline.
    """

    kind: Literal["illegal", "ruling", "claim"]
    step: int
    rule: str
    text: str
    place: str = ""  # where it is on a score sheet
    details: tuple[str, ...] = ()
    facts: dict[str, Any] = {}
    claim: Claim | None = None  # the count that is wrong
    cause: Cause | None = None  # and why
