"""What people have put on a record that the rules may not bear out. Neither is a step."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta

from moviola.core.events import Move, Points, SeatIndex, Step, Value

M = TypeVar("M", bound=Move, covariant=True)


class Claim(Value, frozen=True, tag_field="type", tag="claimed"):
    """The players' own count, by seat, for the steps after `since` and up to `until`."""

    since: Step
    until: Step
    claimed: Mapping[SeatIndex, Points]


class Disputed(Value, Generic[M], frozen=True, tag_field="type", tag="disputed"):
    """A move that the rules refused, and that so has no event.

    Without the move, it is the word of the whole record, in a copy that may not show why.
    """

    step: Step
    rule: Annotated[str, Meta(max_length=40)]
    move: M | None = None
    kind: Literal["illegal", "ruling"] = "illegal"


class Verdict(Value, frozen=True):
    """Where a record and the rules part. An illegal move may be one past the timeline's end."""

    kind: Literal["illegal", "ruling", "claim"]
    step: int
    rule: str
    text: str
    place: str = ""  # on a score sheet
    details: tuple[str, ...] = ()
    facts: dict[str, Any] = {}
    ledger: tuple[int, ...] = ()  # the steps of the awards that a claim is held against
    flags: tuple[str, ...] = ()  # of the command line: each would make the claim right
