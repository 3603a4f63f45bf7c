"""A guest's side of the table."""

from collections import deque
from collections.abc import Callable

from moviola.core.user_text import one_line
from moviola.replays.play.network import protocol
from moviola.replays.play.network.audited_copy import AuditedCopy, AuditError


class Guest:
    """Hears the host, over one connection after another and one game after another."""

    MAX_GAMES = 100

    def __init__(self, keep: Callable[[AuditedCopy], None] | None) -> None:
        """`keep` gives each game its file, once what was missed of it has been told."""
        self.copy: AuditedCopy | None = None
        self.company = protocol.Presence()
        self.chat: deque[protocol.Said] = deque(maxlen=protocol.CHAT_KEPT)
        self.refused: protocol.Refused | None = None
        self.farewell: protocol.Farewell | None = None
        self._line: Callable[[bytes], None] | None = None
        self.keep, self._kept, self._games = keep, False, 0

    @property
    def is_connected(self) -> bool:
        return self._line is not None and self.copy is not None and self.copy.caught_up

    def connect(self, line: Callable[[bytes], None] | None) -> None:
        """`line` writes to the host; None when it has dropped."""
        self._line = line
        if line:
            self.chat.clear()
        if self.copy:
            self.copy.begin_again()

    def send(self, message: protocol.Message) -> bool:
        if self._line:
            self._line(protocol.encode(message))
        return self._line is not None

    def hear(self, line: bytes) -> None:
        """Raises `InputError` for what cannot be understood, and `FoulError`."""
        message, copy = protocol.decode(protocol.FROM_HOST, line), self.copy
        if isinstance(message, protocol.Farewell):
            self.farewell = message
        elif isinstance(message, protocol.Welcome):
            self._welcome(message)
        elif copy is None:
            raise protocol.ProtocolError
        else:
            try:
                self._at_table(copy, message)
            except AuditError:
                self._keep_once(copy)
                copy.rewrite()  # with the evidence
                raise

    def _welcome(self, welcome: protocol.Welcome) -> None:
        if self.copy and (welcome.game, welcome.header) == (
            self.copy.welcome.game,
            self.copy.welcome.header,
        ):
            self.copy.welcome = welcome
            self.copy.begin_again()
            return
        self._games += 1
        if self.copy and (welcome.game <= self.copy.welcome.game or self._games > self.MAX_GAMES):
            raise protocol.ProtocolError
        last, self.copy, self._kept = self.copy, AuditedCopy(welcome, self.send), False
        if last:
            last.file.close()

    def _at_table(
        self,
        copy: AuditedCopy,
        message: protocol.Seen
        | protocol.Revealed
        | protocol.Said
        | protocol.Presence
        | protocol.Refused,
    ) -> None:
        match message:
            case protocol.Seen():
                copy.see(message)
            case protocol.Revealed():
                copy.reveal(message)
            case protocol.Said():
                if (message.seat or 0) >= len(copy.replay.players):
                    raise protocol.ProtocolError
                self.chat.append(protocol.Said(message.seat, one_line(message.text)))
            case protocol.Presence():
                copy.attend(message)
                self.company = message
                self._keep_once(copy)
            case protocol.Refused():
                self.refused = message
                if message.what == "move":
                    copy.pending = None

    def _keep_once(self, copy: AuditedCopy) -> None:
        if self.keep and not self._kept:
            self._kept = True
            self.keep(copy)
