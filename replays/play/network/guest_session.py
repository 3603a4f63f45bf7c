"""The Session of a guest or an onlooker."""

from collections.abc import Iterable, Iterator

from moviola.core.translation import _
from moviola.core.user_text import one_line
from moviola.replays.model.replay import Replay
from moviola.replays.play.network import protocol
from moviola.replays.play.network.joining import HostConnection
from moviola.replays.play.network.network_session import NetworkSession
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import Action, News


class GuestSession(NetworkSession):
    def __init__(self, connection: HostConnection) -> None:
        self._connection, self._guest, self._copy = connection, connection.guest, connection.copy
        own = self._copy.seat.viewpoint
        people = [own] if isinstance(own, int) else []
        file = self._copy.file if self._guest.keep else None
        notices, chat_read = self._guest.notices, self._guest.chat_read
        super().__init__(people, self._copy.seat, file, connection.changes, notices, chat_read)
        self._take_back_step = self._copy.take_back_step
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
        return self._copy.is_pending

    def _status(self) -> Iterator[str]:
        if self._guest.has_host_left:
            yield _("the host has left")
        elif not self.is_connected and not self.is_finished:
            yield _("calling the host…")
        elif self._guest.is_paused:
            yield _("paused: the host cannot save")
        yield from super()._status()

    def _said(self) -> Iterable[protocol.Said]:
        yield from self._guest.chat
        for message in self._guest.outbox:
            if isinstance(message, protocol.Say):
                text = _("{text} (sent)").format(text=one_line(message.text))
                yield protocol.Said(self.people[0], text)

    def allows(self, action: Action) -> bool:
        if action is Action.CHAT and self._connection.is_by_folder:
            return bool(self.people)  # onlookers only read the folder
        if action in (Action.TAKE_BACK, Action.RESIGN) and self._copy.unread_move:
            return False
        return super().allows(action)

    def _visible_record(self) -> Replay:
        return self._copy.replay

    def seat(self, person: int) -> Seat:
        assert person in self.people
        return self.watcher

    def ask_for_rematch(self) -> None:
        self._guest.send(protocol.Again())

    def _has_asked_for_rematch(self) -> bool:
        return protocol.Again() in self._guest.outbox or super()._has_asked_for_rematch()

    @property
    def successor(self) -> "GuestSession | None":
        has_begun = self._guest.copy is not self._copy and self.is_connected
        return GuestSession(self._connection) if has_begun else None

    def take_news(self) -> list[News]:
        refusal, self._guest.refused = self._guest.refused, None
        if refusal == protocol.Refused("chat"):
            self._news.append(News(_("One line a second, please."), is_error=True))
        elif refusal and self._sent_at is None:  # a refused move has its own news
            self._news.append(News(_("The host did not allow that."), is_error=True))
        if self._needs_record and self.is_finished:
            self._needs_record = False
            text = _("When you leave, you are told how to fetch the game's record.")
            self._news.append(News(text))
        return super().take_news()

    def say(self, person: int | None, text: str) -> None:
        self._guest.send(protocol.Say(text[: protocol.MAX_CHAT]))
