"""The host's side of the protocol: the connected guests, what each is sent, and the chat."""

import asyncio
import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic

import msgspec
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Move
from moviola.core.game import AnyGame
from moviola.core.user_text import one_line
from moviola.core.viewpoint import ONLOOKER, REFEREE, Viewpoint, Witness
from moviola.replays.formats import jsonl
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.play.change_signal import ChangeSignal
from moviola.replays.play.guest_list import GuestList, private_path, save_guest_list, save_privately
from moviola.replays.play.host import Host
from moviola.replays.play.network import protocol
from moviola.replays.play.network.table_state import TableState
from moviola.replays.play.seat import Request, Respond, TakeBack
from moviola.replays.store.folders import add_to_library, new_game_path, unused_path

MAX_ONLOOKERS = 8
BATCH_SIZE = 200  # events in one message, which is then extended to the end of a move
GRACE_SECONDS = 10.0  # how long a finished game waits for a dropped guest to fetch the record
SAVE_RETRY_SECONDS = 1.0


@cache
def move_decoder(game: AnyGame) -> msgspec.json.Decoder[Move]:
    """Decodes anything that a Seat can submit in this game."""
    return msgspec.json.Decoder(game.move_type | TakeBack | Respond)


def request_of(asking: protocol.Asking, game: AnyGame) -> Request:
    is_take_back = bytes(asking.move) == b"null"
    move = None if is_take_back else protocol.decode(move_decoder(game), asking.move)
    return Request(asking.number, asking.seat, asking.waiting, move)


class RateLimit:
    """Allows `burst` actions at once, and after that `rate` actions a second."""

    def __init__(self, rate: float, burst: int) -> None:
        self._interval, self._burst_seconds, self._due = 1 / rate, burst / rate, 0.0

    def delay(self) -> float:
        """The seconds until one more action is allowed."""
        return max(self._due + self._interval - self._burst_seconds - monotonic(), 0.0)

    def spend(self, count: float = 1) -> None:
        self._due = max(self._due, monotonic()) + count * self._interval


class HostedTable:
    """A Host together with its remote guests. It lasts across rematches."""

    def __init__(self, host: Host, guest_list: GuestList) -> None:
        self.guest_list = guest_list
        self.people = [seat for seat in host.replay.people if seat not in guest_list.guests]
        self.changes = ChangeSignal()
        self._connections: list[GuestConnection] = []
        # by seat: the time from which that guest counts as gone
        self._gone_at: dict[int, float] = {}
        self.take_back_step: int | None = None  # of a request that an earlier run left open
        self._set_host(host)
        self._rematch_path: Path | None = None

        saved = TableState.of(guest_list)
        self._saved_state = b""
        self.chat = deque(saved.chat, maxlen=protocol.CHAT_KEPT)
        self.chat_count = len(self.chat)
        self.chat_read = [*saved.chat_read]  # by the people at the host's keyboard
        self.folder_state = saved.folder
        self._wants_rematch: set[int] = set()
        if saved.guest_list.game == guest_list.game:
            self._wants_rematch.update(saved.wants_rematch)
            host.requests_made = saved.requests_made
            if saved.asking and saved.asking_step == host.step:
                host.request = request_of(saved.asking, host.game)
                if saved.asking.seat in self.people:
                    self.take_back_step = host.seat(saved.asking.seat).take_back_step

    def _set_host(self, host: Host) -> None:
        self.host = host
        self.take_back_step = None
        host.on_change, host.is_remote = self._note_change, True

    def begin(self, save: Path | None, overwrite: bool = False) -> None:
        """Give the game a file if it has none, deal, and save the guest list."""
        if (file := self.host.file).path is None:
            path = save or new_game_path(self.host.game.name)
            file.save_as(path, overwrite)
            add_to_library(path)
        self.host.deal()
        save_guest_list(self.guest_list, self.host.replay)

    @property
    def is_paused(self) -> bool:
        """Whether the game's file is behind. Guests are then sent no events, and the bots wait.

        A guest who saw an event that the host then lost would take the host for a cheat.
        """
        return bool(self.host.file.save_error) or self.host.file.has_unwritten_lines

    def save_state(self) -> None:
        """Save the chat, any open request and the folder's state, if they have changed."""
        host, presence = self.host, self.presence
        if host.file.path is None or self.is_paused:
            return
        state = TableState(
            self.guest_list,
            os.fsencode(host.file.path.absolute()),
            tuple(self.chat),
            presence.again,
            host.requests_made,
            presence.asking,
            host.step if presence.asking else 0,
            self.folder_state,
            tuple(self.chat_read),
        )
        if (data := msgspec.json.encode(state)) != self._saved_state:
            save_privately(private_path("table", self.guest_list.onlookers), data)
            self._saved_state = data

    def _note_change(self) -> None:
        with suppress(InputError, OSError):  # it is tried again at the next change
            self.save_state()
        self.changes.announce()

    def waits_for(self, witness: Witness) -> bool:
        """Whether that seat is to move, or to answer a request or an offer of a rematch."""
        if witness is ONLOOKER:
            return False
        if request := self.host.request:
            return witness in request.waiting
        if self._wants_rematch:
            return witness not in self._wants_rematch
        return witness == self.host.state.to_move

    @property
    def waits_for_host(self) -> bool:
        """Whether the game cannot go on without the host's people, its bots or its dealing."""
        is_automatic = self.host.state.to_move not in self.host.replay.people
        is_due = is_automatic and not self.host.replay.finished
        return is_due or any(map(self.waits_for, self.people))

    @property
    def hints(self) -> bool:
        """Whether hints are allowed. They always are when only one person is playing."""
        return self.guest_list.hints or len(self.host.replay.people) < 2

    @property
    def presence(self) -> protocol.Presence:
        here = [connection.witness for connection in self._connections]
        # In a shared folder, a guest is away only until their first file arrives.
        here += [seat for seat, progress in self.folder_state.guests.items() if progress.receipts]
        away = tuple(seat for seat in self.guest_list.guests if seat not in here)
        asking = None
        if request := self.host.request:
            asking = protocol.Asking(
                request.number, request.seat, request.waiting, protocol.raw(request.move)
            )
        return protocol.Presence(
            away, here.count(ONLOOKER), tuple(sorted(self._wants_rematch)), asking
        )

    async def run(self) -> None:
        """Deal and make the bots' moves whenever they are due, even while guests are away."""
        while True:
            changed = self.changes.next()
            if self.is_paused:
                await asyncio.sleep(SAVE_RETRY_SECONDS)
                self._save_game()
            elif not await self.host.make_automatic_move():
                await changed.wait()

    async def wait_until_empty(self) -> None:
        """Wait until the game is over, and every guest has connected and then left."""
        while True:
            changed, wait = self.changes.next(), None
            gone = self._gone_at.keys() == self.guest_list.guests.keys() and not self._connections
            over = gone and self.host.replay.finished
            if over and (wait := max(self._gone_at.values(), default=0) - monotonic()) <= 0:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), wait)

    def apply(self, witness: Witness, action: protocol.GuestAction) -> bool:
        """Do what a guest asks, and return False if it is refused. Raises `ProtocolError`."""
        match action:
            case protocol.Submit():
                move = protocol.decode(move_decoder(self.host.game), action.move)
                is_late = action.game != self.guest_list.game
                return not (is_late or self.host.submit(witness, action.step, move))
            case protocol.Say():
                self.say(witness, action.text)
            case protocol.Again():
                if witness is not ONLOOKER:
                    self.ask_for_rematch(witness)
        return True

    def say(self, witness: Witness, text: str) -> None:
        if text := one_line(text)[: protocol.MAX_CHAT]:
            self.chat.append(protocol.Said(None if witness is ONLOOKER else witness, text))
            self.chat_count += 1
            self._note_change()

    def ask_for_rematch(self, seat: int) -> None:
        """Note that this seat wants a rematch, and start one once every person does."""
        last = self.host
        if not last.replay.finished or self.is_paused:
            return
        self._wants_rematch.add(seat)
        if self._wants_rematch >= set(last.replay.people):
            self._wants_rematch.clear()
            self._set_host(start_game.rematch(last.replay))
            self.guest_list = replace(self.guest_list, game=self.guest_list.game + 1)
            last.file.close()
            if path := last.file.path:
                self._rematch_path = unused_path(path.stem, path.parent)
                self._save_game()
        self._note_change()

    def _save_game(self) -> None:
        """Write what the game's file lacks. A failure keeps the table paused."""
        self.host.file.append([])
        try:
            self.begin(self._rematch_path)
        except (InputError, OSError) as error:
            self.host.file.save_error = str(error)
        self._note_change()

    def admit(self, connection: "GuestConnection") -> None:
        """Add a connection. It replaces any earlier one for the same seat."""
        others = [other for other in self._connections if other.witness == connection.witness]
        if connection.witness is not ONLOOKER:
            for other in others:
                other.dismiss(protocol.Farewell("replaced"))
        elif len(others) >= MAX_ONLOOKERS:
            connection.dismiss(protocol.Farewell("full"))
            return
        self._connections.append(connection)
        self.changes.announce()

    def remove(self, connection: "GuestConnection", for_good: bool) -> None:
        """Remove a connection. Unless it left `for_good`, the guest has time to come back."""
        if connection in self._connections:
            self._connections.remove(connection)
        if connection.witness is not ONLOOKER:
            self._gone_at[connection.witness] = monotonic() + (0 if for_good else GRACE_SECONDS)
        self.changes.announce()

    def close(self) -> None:
        for connection in [*self._connections]:
            connection.dismiss(protocol.Farewell("closed"))


class GuestConnection:
    """The host's side of one guest's connection."""

    def __init__(self, table: HostedTable, witness: Witness) -> None:
        self.witness = witness
        self.farewell: protocol.Farewell | None = None
        self._table, self._greeted = table, False
        self._chat_limit = RateLimit(rate=1, burst=5)
        self._refusals: set[protocol.Refused] = set()
        self._updates = Updates(table, witness)

    def receive(self, line: bytes) -> None:
        """Handle one line from the guest. Raises `ProtocolError`."""
        table, message = self._table, protocol.decode(protocol.FROM_GUEST, line)
        if self.farewell:
            return
        if self._greeted == isinstance(message, protocol.Hello):
            raise protocol.ProtocolError
        match message:
            case protocol.Hello(fetching=True):
                self._greeted = True
                self.dismiss(protocol.Farewell("fetched"))
            case protocol.Hello():
                self._greeted = True
                table.admit(self)
            case protocol.Leave():
                self.dismiss(protocol.Farewell("closed"))
            case protocol.Say() if self._chat_limit.delay():
                self._refuse(protocol.Refused("chat"))
            case _:
                if isinstance(message, protocol.Say):
                    self._chat_limit.spend()
                if not table.apply(self.witness, message):
                    self._refuse(protocol.Refused("move"))

    def _refuse(self, refusal: protocol.Refused) -> None:
        self._refusals.add(refusal)
        self._table.changes.announce()

    def dismiss(self, farewell: protocol.Farewell | None) -> None:
        """End the connection. `farewell` is None if it has already dropped."""
        if self.farewell is None and self._greeted:
            self._table.remove(
                self, for_good=farewell is not None and self._table.host.replay.finished
            )
        self.farewell = self.farewell or farewell or protocol.Farewell("closed")
        self._table.changes.announce()

    def news(self) -> list[protocol.Message]:
        """The messages that this guest has not been sent yet. They then count as sent."""
        news = list[protocol.Message]()
        if self._table.is_paused:
            news += self._updates.pause()
        else:
            if self._greeted and self.farewell != protocol.Farewell("full"):
                news += self._updates.take()
            news += sorted(self._refusals, key=lambda refusal: refusal.what)
            self._refusals.clear()
        return [*news, self.farewell] if self.farewell else news


class Updates:
    """Tells one guest about the table, starting from the beginning of the game.

    It keeps no queue, only how much it has sent, so a guest who stops reading uses no memory.
    """

    def __init__(self, table: HostedTable, witness: Witness) -> None:
        self._table, self._witness = table, witness
        self._host: Host | None = None
        self._steps_sent: dict[Viewpoint, int] = {}
        self._chat_sent = 0
        self._presence_sent: protocol.Presence | None = None

    def take(self) -> list[protocol.Message]:
        """The messages for whatever has happened since the last call."""
        table, news = self._table, list[protocol.Message]()
        if self._host is not table.host:
            news.append(self._welcome())
        news += map(protocol.Seen, self._unsent_events(self._witness))
        if table.host.replay.finished:
            news += map(protocol.Revealed, self._unsent_events(REFEREE))
        missed, self._chat_sent = table.chat_count - self._chat_sent, table.chat_count
        news += [*table.chat][-missed:] if missed else []
        if (presence := table.presence) != self._presence_sent:
            news.append(presence)
            self._presence_sent = presence
        return news

    def pause(self) -> list[protocol.Message]:
        """Says once that the table is paused. The next `take` then ends with a `Presence`."""
        was_current, self._presence_sent = self._presence_sent is not None, None
        return [protocol.PAUSED] if was_current else []

    def _welcome(self) -> protocol.Welcome:
        table = self._table
        self._host, self._steps_sent, self._presence_sent = table.host, {}, None
        empty = Replay.empty(table.host.game, table.host.replay.header_for(self._witness))
        return protocol.Welcome(table.guest_list.game, jsonl.write(empty).decode(), table.hints)

    def _unsent_events(self, viewpoint: Viewpoint) -> Iterator[msgspec.Raw]:
        host = self._table.host
        while (since := self._steps_sent.get(viewpoint, 0)) < host.step:
            until = self._steps_sent[viewpoint] = host.replay.timeline.end_of_move(
                min(since + BATCH_SIZE, host.step)
            )
            yield protocol.raw(host.seen_by(viewpoint, since, until))
