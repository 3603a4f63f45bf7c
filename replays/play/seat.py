"""A player's or onlooker's access to a game: what they may see, and a way to submit moves."""

from collections.abc import Sequence
from typing import Protocol

from moviola.core.events import Event, Move, Refusal, SeatIndex, Step, Value
from moviola.core.game import State
from moviola.core.viewpoint import Viewpoint
from moviola.replays.model.replay import Replay


class TakeBack(Move, frozen=True):
    """Asks to take the seat's last move back."""


class Respond(Move, frozen=True):
    """Agrees to a request, or refuses it. Whoever made the request withdraws it by refusing."""

    request: Step  # the request's number, so that a late answer cannot apply to a later request
    agree: bool


class Request(Value, frozen=True):
    """Something that a player may do once the other people agree."""

    number: int
    seat: SeatIndex
    waiting: tuple[SeatIndex, ...]  # the seats that have not agreed yet
    move: Move | None = None  # the move that needs consent, or None for a take-back


class HostLink(Protocol):
    """A Seat's connection to the Host, which is in this process or across the network."""

    @property
    def request(self) -> Request | None: ...

    @property
    def unread_move(self) -> Move | None: ...

    def events(self, since: int) -> Sequence[Event]:
        """What the seat has seen after that step."""

    def submit(self, step: int, move: Move) -> Refusal | None: ...


class Seat:
    """The game from one viewpoint. It never holds a card that is hidden from that viewpoint."""

    def __init__(self, empty: Replay, link: HostLink) -> None:
        self._replay, self._host = empty, link

    @property
    def viewpoint(self) -> Viewpoint:
        return self._replay.viewpoint

    @property
    def replay(self) -> Replay:
        """The game as seen from this seat. New events are applied only when this is read."""
        timeline = self._replay.timeline
        timeline.extend(self._host.events(timeline.steps))
        return self._replay

    @property
    def step(self) -> int:
        return self.replay.timeline.steps

    @property
    def state(self) -> State:
        return self.replay.timeline.state

    @property
    def request(self) -> Request | None:
        return self._host.request

    @property
    def unread_move(self) -> Move | None:
        """The last move or request that waits in a shared folder for the Host to read it."""
        return self._host.unread_move

    @property
    def take_back_step(self) -> int | None:
        """The current step, while this seat waits for the answer to its take-back."""
        request = self.request
        is_open = request and request.seat == self.viewpoint and request.move is None
        return self.step if is_open or isinstance(self.unread_move, TakeBack) else None

    def submit(self, move: Move, step: int | None = None) -> Refusal | None:
        """Submit a move that was chosen at `step`, by default the latest."""
        return self._host.submit(self.step if step is None else step, move)
