"""What a host and a guest say to each other: one JSON object a line. Neither trusts the other."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw

from moviola.core.errors import InputError
from moviola.core.events import SeatIndex, Step, Value, snake_case
from moviola.core.translation import _

T = TypeVar("T")

VERSION = 1
"""It rises with any change to a message, a move or an event."""

MAX_GUEST_LINE = 2**14
MAX_HOST_LINE = 2**22
MAX_CHAT = 200
CHAT_KEPT = 50

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Seats = Annotated[tuple[SeatIndex, ...], Meta(max_length=4)]
Chat = Annotated[str, Meta(max_length=MAX_CHAT)]


class ProtocolError(InputError):
    def __init__(self) -> None:
        super().__init__(_("The other side sent something that cannot be understood."))


class Greeting(msgspec.Struct, frozen=True):
    """Each side's first line. Every version must be able to read it."""

    moviola: int


class Message(Value, frozen=True, tag_field="type", tag=snake_case):
    pass


# From a guest.


class Hello(Message, frozen=True):
    fetching: bool = False  # only wants the record, and leaves the seat to whoever has it


class Submit(Message, frozen=True):
    game: Count
    step: Step
    move: Raw


class Say(Message, frozen=True):
    text: Chat


class Again(Message, frozen=True):
    """Asks for a rematch."""


class Leave(Message, frozen=True):
    pass


GuestMessage = Hello | Submit | Say | Again | Leave


# From a host.


class Welcome(Message, frozen=True):
    """Opens each connection, and each rematch. The game then follows from its first step."""

    game: Count  # how many came before it at this table
    header: str  # the first line of this guest's copy
    hints: bool


class Seen(Message, frozen=True):
    """The next whole moves, as this guest saw them."""

    events: Raw


class Revealed(Message, frozen=True):
    """Once the game is over: the next part of the whole record."""

    events: Raw


class Said(Message, frozen=True):
    seat: SeatIndex | None  # None for an onlooker
    text: Chat


class Asking(Value, frozen=True):
    number: Count
    seat: SeatIndex
    waiting: Seats
    move: Raw = Raw(b"null")  # a take-back has none


class Presence(Message, frozen=True, tag="company"):
    """Who is there, and what they want. The first after a `Welcome` ends what was missed."""

    away: Seats = ()
    onlookers: Count = 0
    again: Seats = ()
    asking: Asking | None = None


class Refused(Message, frozen=True):
    """A guest has the rules, and so the reasons, itself."""

    what: Literal["move", "chat"]


class Farewell(Message, frozen=True):
    cause: Literal["fetched", "replaced", "closed", "full", "garbled"]


HostMessage = Welcome | Seen | Revealed | Said | Presence | Refused | Farewell

FROM_GUEST = msgspec.json.Decoder[GuestMessage](GuestMessage)
FROM_HOST = msgspec.json.Decoder[HostMessage](HostMessage)
GREETING = msgspec.json.Decoder(Greeting)


def raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def encode(*messages: Message | Greeting) -> bytes:
    return b"".join(msgspec.json.encode(message) + b"\n" for message in messages)


def decode(decoder: msgspec.json.Decoder[T], data: bytes | Raw) -> T:
    try:
        return decoder.decode(data)
    except (ValueError, RecursionError):
        raise ProtocolError from None


async def lines(read: Callable[[int], Awaitable[bytes]], limit: int) -> AsyncIterator[bytes]:
    """Until the end of the stream, where a line that was cut short is dropped."""
    rest = b""
    while data := await read(2**16):
        *whole, rest = (rest + data).split(b"\n")
        if max(map(len, (rest, *whole))) > limit:
            raise ProtocolError
        for line in whole:
            yield line
