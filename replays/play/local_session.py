"""The Session of a game whose people are all at this keyboard."""

from moviola.core.viewpoint import REFEREE
from moviola.replays.play import start_game
from moviola.replays.play.host import Host
from moviola.replays.play.open_game import OpenGame, shared_viewpoint
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import News, Session


class LocalSession(Session):
    """The bots move only when the screen has shown everything before their turn."""

    def __init__(self, host: Host) -> None:
        people = host.replay.people
        # A game between bots is watched with every card showing.
        watcher = host.seat(shared_viewpoint(people) if people else REFEREE)
        super().__init__(people, watcher, host.file)
        self._host = host
        self._news += map(News, host.replay.notices)

    def seat(self, person: int) -> Seat:
        assert person in self.people
        return self._host.seat(person)

    def open_game(self) -> OpenGame:
        return OpenGame(self._host.replay, file=self.file)

    def ask_for_rematch(self) -> None:
        self._replace_with(LocalSession(start_game.rematch(self._host.replay)))

    def move_up(self, level: str) -> None:
        self._replace_with(LocalSession(start_game.against_harder_bots(self._host.replay, level)))

    async def advance(self) -> None:
        await self._host.make_automatic_move()
