"""What one keyboard has of a game: its people's Seats, and the care of the file."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from moviola.core.viewpoint import ONLOOKER, REFEREE, Viewpoint
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.play.host import Host
from moviola.replays.play.seat import Seat
from moviola.replays.store.game_file import GameFile


class Session(Protocol):
    @property
    def people(self) -> Sequence[int]:
        """The seats that are played from this keyboard."""

    @property
    def watcher(self) -> Seat:
        """What may be on the screen while nobody is making a move."""

    @property
    def file(self) -> GameFile | None:
        """None if this keyboard keeps no file of the game."""

    @property
    def notices(self) -> Sequence[str]: ...

    def seat(self, person: int) -> Seat: ...

    async def go_on(self) -> None:
        """Everything so far has been shown. Returns once there may be more; may be cancelled."""

    def luck(self, person: int) -> Random:
        """For the coach."""

    def record(self) -> Replay:
        """For the viewer: as much of the game as this keyboard may open."""

    def rematch(self) -> "Session": ...


class LocalSession:
    """Everyone is at this keyboard, so the bots wait for the screen."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.people, self.notices = host.replay.people, host.replay.notices
        self.file: GameFile | None = host.file
        # With several people, nobody's cards show until they ask. Bots have no secrets.
        alone: Viewpoint = self.people[0] if self.people else REFEREE
        self.watcher = host.seat(ONLOOKER if len(self.people) > 1 else alone)

    def seat(self, person: int) -> Seat:
        assert person in self.people
        return self._host.seat(person)

    async def go_on(self) -> None:
        await self._host.attend()

    def luck(self, person: int) -> Random:
        return self._host.luck(person)

    def record(self) -> Replay:
        return self._host.replay

    def rematch(self) -> "LocalSession":
        return LocalSession(start_game.rematch(self._host.replay))
