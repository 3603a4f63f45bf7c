"""A guest's side of the table."""

from collections import deque
from collections.abc import Callable

from moviola.core.text import one_line
from moviola.replays.play.network import wire
from moviola.replays.play.network.copy import Copy, FoulError


class Guest:
    """Hears the host, over one connection after another and one game after another."""

    MAX_GAMES = 100

    def __init__(self, keep: Callable[[Copy], None] | None) -> None:
        """`keep` gives each game its file, once what was missed of it has been told."""
        self.copy: Copy | None = None
        self.company = wire.Company()
        self.chat: deque[wire.Said] = deque(maxlen=wire.CHAT_KEPT)
        self.refused: wire.Refused | None = None
        self.farewell: wire.Farewell | None = None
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

    def send(self, message: wire.Message) -> bool:
        if self._line:
            self._line(wire.encode(message))
        return self._line is not None

    def hear(self, line: bytes) -> None:
        """Raises `InputError` for what cannot be understood, and `FoulError`."""
        message, copy = wire.decode(wire.FROM_HOST, line), self.copy
        if isinstance(message, wire.Farewell):
            self.farewell = message
        elif isinstance(message, wire.Welcome):
            self._welcome(message)
        elif copy is None:
            raise wire.GarbledError
        else:
            try:
                self._at_table(copy, message)
            except FoulError:
                self._keep_once(copy)
                copy.rewrite()  # with the evidence
                raise

    def _welcome(self, welcome: wire.Welcome) -> None:
        if self.copy and (welcome.game, welcome.header) == (
            self.copy.welcome.game,
            self.copy.welcome.header,
        ):
            self.copy.welcome = welcome
            self.copy.begin_again()
            return
        self._games += 1
        if self.copy and (welcome.game <= self.copy.welcome.game or self._games > self.MAX_GAMES):
            raise wire.GarbledError
        last, self.copy, self._kept = self.copy, Copy(welcome, self.send), False
        if last:
            last.file.close()

    def _at_table(
        self,
        copy: Copy,
        message: wire.Seen | wire.Revealed | wire.Said | wire.Company | wire.Refused,
    ) -> None:
        match message:
            case wire.Seen():
                copy.see(message)
            case wire.Revealed():
                copy.reveal(message)
            case wire.Said():
                if (message.seat or 0) >= len(copy.replay.players):
                    raise wire.GarbledError
                self.chat.append(wire.Said(message.seat, one_line(message.text)))
            case wire.Company():
                copy.attend(message)
                self.company = message
                self._keep_once(copy)
            case wire.Refused():
                self.refused = message
                if message.what == "move":
                    copy.pending = None

    def _keep_once(self, copy: Copy) -> None:
        if self.keep and not self._kept:
            self._kept = True
            self.keep(copy)
