"""The messages between host and guest, one JSON object a line. Neither side trusts the other."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw

from moviola.core.errors import InputError
from moviola.core.events import SeatIndex, Step, Value, snake_case
from moviola.core.translation import _

T = TypeVar("T")

VERSION = 1
"""Raise this with any change to a message, a move or an event."""

MAX_GUEST_LINE = 2**14
MAX_HOST_LINE = 2**22
MAX_CHAT = 200
CHAT_KEPT = 50

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Seats = Annotated[tuple[SeatIndex, ...], Meta(max_length=4)]
Chat = Annotated[str, Meta(max_length=MAX_CHAT)]


class ProtocolError(InputError):
    """The other side sent a message that is malformed or out of place."""

    def __init__(self) -> None:
        super().__init__(_("The other side sent something that cannot be understood."))


class Greeting(msgspec.Struct, frozen=True):
    """Each side's first line. Every version must be able to read it."""

    moviola: int


class Message(Value, frozen=True, tag_field="type", tag=snake_case):
    """Any line after the greeting. A subclass's name is its `type` on the network."""


# From a guest.


class Hello(Message, frozen=True):
    """A guest's first message."""

    fetching: bool = False  # only download the record, without taking the seat


class Submit(Message, frozen=True):
    """A move, with the game and the step at which it was chosen."""

    game: Count
    step: Step
    move: Raw


class Say(Message, frozen=True):
    """A line of chat."""

    text: Chat


class Again(Message, frozen=True):
    """Asks for a rematch."""


class Leave(Message, frozen=True):
    """The guest is leaving on purpose."""


GuestAction = Submit | Say | Again
GuestMessage = Hello | GuestAction | Leave


# From a host.


class Welcome(Message, frozen=True):
    """Starts each connection and each rematch. The game's events follow, from its first step."""

    game: Count  # how many games were played at this table before this one
    header: str  # the first line of this guest's copy
    hints: bool


class Seen(Message, frozen=True):
    """The events of the next moves, as this guest saw them. A move is never split.

    One with no events is `PAUSED`.
    """

    events: Raw


class Revealed(Message, frozen=True):
    """The next part of the full record, which is sent once the game is over."""

    events: Raw


class Said(Message, frozen=True):
    """A line of chat, passed on to everyone."""

    seat: SeatIndex | None  # None for an onlooker
    text: Chat


class Asking(Value, frozen=True):
    """A `Request` for consent, as it is sent."""

    number: Count
    seat: SeatIndex
    waiting: Seats
    move: Raw = Raw(b"null")  # a take-back has none


class Presence(Message, frozen=True, tag="company"):
    """Who is away, who wants a rematch, and any open request.

    The first one after a `Welcome` also tells the guest that it has caught up.
    """

    away: Seats = ()
    onlookers: Count = 0
    again: Seats = ()
    asking: Asking | None = None


class Refused(Message, frozen=True):
    """The host refused a move or a chat line. It gives no reason: the guest has the rules too."""

    what: Literal["move", "chat"]


class Farewell(Message, frozen=True):
    """The host's last message on a connection."""

    cause: Literal["fetched", "replaced", "closed", "full", "garbled"]


HostMessage = Welcome | Seen | Revealed | Said | Presence | Refused | Farewell

PAUSED = Seen(Raw(b"[]"))
"""The host cannot save, and holds everything back until its next `Presence`.

This is not a message of its own, so that an earlier Moviola ignores it and can still join.
"""

FROM_GUEST = msgspec.json.Decoder[GuestMessage](GuestMessage)
FROM_HOST = msgspec.json.Decoder[HostMessage](HostMessage)
GREETING = msgspec.json.Decoder(Greeting)


def check_version(host_version: int, guest_version: int) -> None:
    if host_version > guest_version:
        raise InputError(_("The host has a later Moviola. You must upgrade to play there."))
    if host_version < guest_version:
        raise InputError(_("The host has an earlier Moviola, and must upgrade to play with you."))


def raw(value: object) -> Raw:
    """Encode a move or events, whose type depends on the game, to go inside a message."""
    return Raw(msgspec.json.encode(value))


def encode(*messages: Message | Greeting) -> bytes:
    return b"".join(msgspec.json.encode(message) + b"\n" for message in messages)


def decode(decoder: msgspec.json.Decoder[T], data: bytes | Raw) -> T:
    try:
        return decoder.decode(data)
    except (ValueError, RecursionError):
        raise ProtocolError from None


async def lines(read: Callable[[int], Awaitable[bytes]], limit: int) -> AsyncIterator[bytes]:
    """Split a stream into lines of at most `limit` bytes. An unfinished last line is dropped."""
    rest = b""
    while data := await read(2**16):
        *whole, rest = (rest + data).split(b"\n")
        if max(map(len, (rest, *whole))) > limit:
            raise ProtocolError
        for line in whole:
            yield line
