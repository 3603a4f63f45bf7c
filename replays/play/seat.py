"""A place at the table. It holds only what could be seen from there, and can only submit."""

from collections.abc import Sequence
from typing import Protocol

from moviola.core.events import Event, Move, Refusal, SeatIndex, Step, Value
from moviola.core.game import State
from moviola.core.viewpoint import Viewpoint
from moviola.replays.model.replay import Replay


class TakeBack(Move, frozen=True):
    """Asks to take the seat's last move back."""


class Respond(Move, frozen=True):
    """Answers a request. Whoever made it can withdraw it by disagreeing."""

    request: Step  # its number, so that no answer is taken for one to a later request
    agree: bool


class Request(Value, frozen=True):
    """Something that a player may do once the other people agree."""

    number: int
    seat: SeatIndex
    waiting: tuple[SeatIndex, ...]
    move: Move | None = None  # one that is done by hand; otherwise it is a take-back


class Link(Protocol):
    """The way to the Host, in this process or across a wire."""

    @property
    def request(self) -> Request | None: ...

    def events(self, since: int) -> Sequence[Event]:
        """What the seat has seen after that step."""

    def submit(self, step: int, move: Move) -> Refusal | None: ...


class Seat:
    def __init__(self, empty: Replay, link: Link) -> None:
        self._replay, self._link = empty, link

    @property
    def viewpoint(self) -> Viewpoint:
        return self._replay.viewpoint

    @property
    def replay(self) -> Replay:
        """The game as it was seen from here. It is folded only when it is asked for."""
        timeline = self._replay.timeline
        timeline.extend(self._link.events(timeline.steps))
        return self._replay

    @property
    def step(self) -> int:
        return self.replay.timeline.steps

    @property
    def state(self) -> State:
        return self.replay.timeline.state

    @property
    def request(self) -> Request | None:
        return self._link.request

    def submit(self, move: Move, step: int | None = None) -> Refusal | None:
        """`step` is the one at which the move was chosen; by default the latest."""
        return self._link.submit(self.step if step is None else step, move)
