"""A guest's side of the protocol, independent of how the bytes travel."""

from collections import deque
from collections.abc import Callable, Sequence

from msgspec import Raw

from moviola.core.translation import _
from moviola.core.user_text import one_line
from moviola.replays.play.network import protocol
from moviola.replays.play.network.audited_copy import AuditedCopy, AuditError


class Guest:
    """Handles the host's messages. It lasts across reconnections and rematches."""

    MAX_GAMES = 100

    def __init__(self, keep: Callable[[AuditedCopy], None] | None) -> None:
        """`keep` gives each game its file. It is called once the guest has caught up."""
        self.copy: AuditedCopy | None = None
        self.presence = protocol.Presence()
        self.chat: deque[protocol.Said] = deque(maxlen=protocol.CHAT_KEPT)
        self.chat_read: list[protocol.Said] = []
        self.has_host_left = False  # on purpose, and has not come back
        self.is_paused = False  # the host cannot save the game
        self.refused: protocol.Refused | None = None
        self.farewell: protocol.Farewell | None = None
        self.notices: list[str] = []  # for the guest to read; whoever shows one removes it
        self.outbox: Sequence[protocol.GuestAction] = ()  # waiting in a shared folder
        self._write: Callable[[bytes], None] | None = None
        self.keep, self._has_file, self._games = keep, False, 0

    @property
    def is_connected(self) -> bool:
        return self._write is not None and self.copy is not None and self.copy.caught_up

    def connect(self, write: Callable[[bytes], None] | None) -> None:
        """Start a connection on which `write` sends to the host. None means that it dropped."""
        self._write = write
        if write:
            self.chat.clear()
        if self.copy:
            self.copy.reset_connection()

    def send(self, message: protocol.Message) -> bool:
        """Send a message, and return whether there was a connection to send it on."""
        if self._write:
            self._write(protocol.encode(message))
        return self._write is not None

    def receive_whole_game(self, lines: Sequence[Raw]) -> None:
        """Handle the game and the chat from their start, as a shared folder delivers them."""
        self.chat.clear()
        for line in lines:
            self.receive(line)
        if not self.is_connected:
            raise protocol.ProtocolError

    def receive(self, line: bytes | Raw) -> None:
        """Handle one line from the host.

        Raises `InputError` if it cannot be understood, and `AuditError` if it breaks the rules.
        """
        message, copy = protocol.decode(protocol.FROM_HOST, line), self.copy
        if isinstance(message, protocol.Farewell):
            self.farewell, self.has_host_left = message, message.cause == "closed"
            if self.has_host_left and copy and not copy.replay.finished:
                text = _("The host has closed the table. The game goes on when it is opened again.")
                self.notices.append(text)
        elif isinstance(message, protocol.Welcome):
            self.has_host_left = False
            self._receive_welcome(message)
        elif copy is None:
            raise protocol.ProtocolError
        else:
            try:
                self._receive_in_game(copy, message)
            except AuditError:
                self.ensure_file()
                copy.rewrite()  # so that the file holds the evidence
                raise

    def _receive_welcome(self, welcome: protocol.Welcome) -> None:
        copy = self.copy
        if copy and welcome.game == copy.welcome.game and welcome.header == copy.welcome.header:
            copy.welcome = welcome
            copy.rewind()
            return
        self._games += 1
        if copy and (welcome.game <= copy.welcome.game or self._games > self.MAX_GAMES):
            raise protocol.ProtocolError
        self.copy, self._has_file = AuditedCopy(welcome, self.send, self.outbox), False
        if copy:
            copy.file.close()

    def _receive_in_game(
        self,
        copy: AuditedCopy,
        message: protocol.Seen
        | protocol.Revealed
        | protocol.Said
        | protocol.Presence
        | protocol.Refused,
    ) -> None:
        match message:
            case protocol.PAUSED:
                self.is_paused = True
                text = _("The host cannot save the game. It is paused until they can.")
                self.notices.append(text)
            case protocol.Seen():
                copy.receive_events(message)
            case protocol.Revealed():
                copy.receive_full_record(message)
            case protocol.Said():
                if (message.seat or 0) >= len(copy.replay.players):
                    raise protocol.ProtocolError
                self.chat.append(protocol.Said(message.seat, one_line(message.text)))
            case protocol.Presence():
                copy.receive_presence(message)
                self.presence, self.is_paused = message, False
                self.ensure_file()
            case protocol.Refused():
                self.refused = message
                if message.what == "move":
                    copy.authorizations.is_pending = False

    def ensure_file(self) -> None:
        if self.keep and self.copy and not self._has_file:
            self._has_file = True
            self.keep(self.copy)
