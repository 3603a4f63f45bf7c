"""A Sitting at a table where some of the people are elsewhere."""

from collections.abc import Sequence
from typing import Protocol

from moviola.replays.play.network import protocol
from moviola.replays.play.network.hosted_table import ChangeSignal
from moviola.replays.play.session import Session


class Gathering(Session, Protocol):
    """For one game. Things happen at any moment, and are announced by `changes`."""

    @property
    def changes(self) -> ChangeSignal: ...

    @property
    def company(self) -> protocol.Presence: ...

    @property
    def chat(self) -> Sequence[protocol.Said]: ...

    @property
    def hints(self) -> bool:
        """Whether the coach may be asked before the end."""

    @property
    def is_connected(self) -> bool: ...

    @property
    def is_pending(self) -> bool:
        """Whether a move from this keyboard waits for the host, or for consent."""

    @property
    def refused(self) -> protocol.Refused | None:
        """The latest thing that the host would not take from this keyboard."""

    @property
    def successor(self) -> "Gathering | None":
        """The rematch, once it has begun."""

    def say(self, person: int | None, text: str) -> None: ...

    def rematch(self) -> "Gathering":
        """Asks for one. Until everyone has, the game is still this."""
