"""The Session of a guest or an onlooker."""

from collections.abc import Iterable

from moviola.core.translation import _
from moviola.replays.model.replay import Replay
from moviola.replays.play.network import protocol
from moviola.replays.play.network.joining import HostConnection
from moviola.replays.play.network.network_session import NetworkSession
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import News


class GuestSession(NetworkSession):
    def __init__(self, connection: HostConnection) -> None:
        self._connection, self._guest, self._copy = connection, connection.guest, connection.copy
        own = self._copy.seat.viewpoint
        people = [own] if isinstance(own, int) else []
        file = self._copy.file if self._guest.keep else None
        super().__init__(people, self._copy.seat, file, connection.changes)
        self._last_refusal = self._guest.refused
        self._needs_record = file is None  # a guest with only ssh has to fetch it afterwards

    @property
    def presence(self) -> protocol.Presence:
        return self._guest.presence

    @property
    def hints_on(self) -> bool:
        return self._copy.welcome.hints

    @property
    def is_connected(self) -> bool:
        return self._guest.is_connected

    @property
    def is_pending(self) -> bool:
        return self._copy.pending is not None

    def _said(self) -> Iterable[protocol.Said]:
        return self._guest.chat

    def _visible_record(self) -> Replay:
        return self._copy.replay

    def seat(self, person: int) -> Seat:
        assert person in self.people
        return self.watcher

    def ask_for_rematch(self) -> None:
        self._guest.send(protocol.Again())

    @property
    def successor(self) -> "GuestSession | None":
        has_begun = self._guest.copy is not self._copy and self.is_connected
        return GuestSession(self._connection) if has_begun else None

    def take_news(self) -> list[News]:
        refusal, last = self._guest.refused, self._last_refusal
        self._last_refusal = refusal
        if refusal is not last and refusal == protocol.Refused("chat"):
            self._news.append(News(_("One line a second, please."), is_error=True))
        elif refusal is not last and self._sent_at is None:  # a refused move has its own news
            self._news.append(News(_("The host did not allow that."), is_error=True))
        if self._needs_record and self.is_finished:
            self._needs_record = False
            text = _("When you leave, you are told how to fetch the game's record.")
            self._news.append(News(text))
        return super().take_news()

    def say(self, person: int | None, text: str) -> None:
        self._guest.send(protocol.Say(text[: protocol.MAX_CHAT]))
