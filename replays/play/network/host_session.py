"""The Session of the people at the host's keyboard. They see no more than a guest does."""

from collections.abc import Iterable, Sequence

from moviola.core.translation import _
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.model.replay import Replay
from moviola.replays.play.network import protocol
from moviola.replays.play.network.network_session import NetworkSession
from moviola.replays.play.network.table_server import TableServer
from moviola.replays.play.open_game import seen_by, shared_viewpoint
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import Action, Invite


class HostSession(NetworkSession):
    def __init__(self, server: TableServer) -> None:
        table = server.hosted_table
        self._server, self._table, self._host = server, table, table.host
        watcher = table.host.seat(shared_viewpoint(table.people))
        super().__init__(
            table.people, watcher, table.host.file, table.changes, server.notices, table.chat_read
        )
        self._take_back_step = table.take_back_step

    @property
    def presence(self) -> protocol.Presence:
        return self._table.presence

    @property
    def hints_on(self) -> bool:
        return self._table.hints

    @property
    def is_connected(self) -> bool:
        return True

    @property
    def is_pending(self) -> bool:
        request = self._own_request()
        return bool(request and request.move)

    def _said(self) -> Iterable[protocol.Said]:
        return self._table.chat

    def _visible_record(self) -> Replay:
        whole = self._host.replay
        return whole if whole.finished else seen_by(whole, self.people)

    def seat(self, person: int) -> Seat:
        assert person in self.people
        return self._host.seat(person)

    def ask_for_rematch(self) -> None:
        for person in self.people:
            self._table.ask_for_rematch(person)

    @property
    def successor(self) -> "HostSession | None":
        return None if self._table.host is self._host else HostSession(self._server)

    def reason_to_stay(self) -> str:
        if reason := super().reason_to_stay():
            return reason
        present = set(self._table.guest_list.guests).difference(self.absent())
        if present and not self.is_finished and not self._table.guest_list.folder:
            return _("Your guests cannot play until you open the table again. Leave anyway?")
        return ""

    def invites(self) -> Sequence[Invite]:
        server = self._server
        invitations = [*server.invitations().items(), (_("Onlookers"), server.invitation(ONLOOKER))]
        key_line = _("ssh will show this key: {key}").format(key=server.fingerprint)
        return [
            Invite(name, each.join_line, each.ssh_line, key_line if each.port else "")
            for name, each in invitations
        ]

    def addresses(self) -> dict[str, str]:
        return self._server.addresses()

    def use_address(self, address: str) -> None:
        self._server.use_address(address)

    def allows(self, action: Action) -> bool:
        return action is Action.INVITE or super().allows(action)

    def say(self, person: int | None, text: str) -> None:
        self._table.say(ONLOOKER if person is None else person, text)
