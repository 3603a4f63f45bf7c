"""A Sitting at a table where some of the people are elsewhere."""

from collections.abc import Sequence
from typing import Protocol

from moviola.replays.play.network import wire
from moviola.replays.play.network.room import Changes
from moviola.replays.play.sitting import Sitting


class Gathering(Sitting, Protocol):
    """For one game. Things happen at any moment, and are announced by `changes`."""

    @property
    def changes(self) -> Changes: ...

    @property
    def company(self) -> wire.Company: ...

    @property
    def chat(self) -> Sequence[wire.Said]: ...

    @property
    def hints(self) -> bool:
        """Whether the coach may be asked before the end."""

    @property
    def is_connected(self) -> bool: ...

    @property
    def is_pending(self) -> bool:
        """Whether a move from this keyboard waits for the host, or for consent."""

    @property
    def refused(self) -> wire.Refused | None:
        """The latest thing that the host would not take from this keyboard."""

    @property
    def successor(self) -> "Gathering | None":
        """The rematch, once it has begun."""

    def say(self, person: int | None, text: str) -> None: ...

    def rematch(self) -> "Gathering":
        """Asks for one. Until everyone has, the game is still this."""
