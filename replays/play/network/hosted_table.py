"""A Host with guests: who is there, what each has yet to be told, and the talk between them."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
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
from moviola.replays.play.guest_list import GuestList, keep
from moviola.replays.play.host import Host
from moviola.replays.play.network import protocol
from moviola.replays.play.seat import Respond, TakeBack
from moviola.replays.store.folders import fresh_path, remember

MAX_ONLOOKERS = 8
BATCH = 200  # events to a message, and then to the end of the move
LINGER = 10.0  # seconds that a guest who dropped has, to come back for the record


@cache
def move_decoder(game: AnyGame) -> msgspec.json.Decoder[Move]:
    return msgspec.json.Decoder(game.move_type | TakeBack | Respond)


class RateLimit:
    """So many a second, after a first burst."""

    def __init__(self, rate: float, burst: int) -> None:
        self._interval, self._credit, self._due = 1 / rate, burst / rate, 0.0

    def delay(self) -> float:
        """How long until one more is allowed."""
        return max(self._due + self._interval - self._credit - monotonic(), 0.0)

    def spend(self, count: float = 1) -> None:
        self._due = max(self._due, monotonic()) + count * self._interval


class HostedTable:
    def __init__(self, host: Host, guest_list: GuestList) -> None:
        self.guest_list = guest_list
        self.people = [seat for seat in host.replay.people if seat not in guest_list.guests]
        self.changes = ChangeSignal()
        self.chat: deque[protocol.Said] = deque(maxlen=protocol.CHAT_KEPT)
        self.lines_said = 0
        self._visits: list[GuestConnection] = []
        self._again: set[int] = set()
        self._left: dict[int, float] = {}  # by guest: from when they count as gone for good
        self._seat_host(host)

    def _seat_host(self, host: Host) -> None:
        self.host = host
        host.on_change, host.apart = self.changes.announce, True

    @property
    def hints(self) -> bool:
        return self.guest_list.hints or len(self.host.replay.people) < 2

    @property
    def company(self) -> protocol.Presence:
        here = [visit.witness for visit in self._visits]
        away = tuple(seat for seat in self.guest_list.guests if seat not in here)
        asking = None
        if request := self.host.request:
            asking = protocol.Asking(
                request.number, request.seat, request.waiting, protocol.raw(request.move)
            )
        return protocol.Presence(away, here.count(ONLOOKER), tuple(sorted(self._again)), asking)

    async def run(self) -> None:
        """Deal, and let the bots move, whenever it is due. Nobody is waited for."""
        while True:
            changed = self.changes.next()
            if not await self.host.attend():
                await changed.wait()

    async def emptied(self) -> None:
        """Returns once the game is over, and every guest has come and gone."""
        while True:
            changed, wait = self.changes.next(), None
            gone = self._left.keys() == self.guest_list.guests.keys() and not self._visits
            over = gone and self.host.replay.finished
            if over and (wait := max(self._left.values(), default=0) - monotonic()) <= 0:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), wait)

    def say(self, witness: Witness, text: str) -> None:
        if text := one_line(text)[: protocol.MAX_CHAT]:
            self.chat.append(protocol.Said(None if witness is ONLOOKER else witness, text))
            self.lines_said += 1
            self.changes.announce()

    def ask_again(self, seat: int) -> None:
        """There is a rematch once all the people have asked for one."""
        last = self.host
        if not last.replay.finished:
            return
        self._again.add(seat)
        if self._again >= set(last.replay.people):
            self._again.clear()
            self._seat_host(start_game.rematch(last.replay))
            self.guest_list = replace(self.guest_list, game=self.guest_list.game + 1)
            last.file.close()
            self._keep_beside(last)
        self.changes.announce()

    def _keep_beside(self, last: Host) -> None:
        if last.file.path is None:
            return
        path = fresh_path(last.file.path.stem, last.file.path.parent)
        try:
            self.host.file.save_as(path)
            self.host.deal()
            keep(self.guest_list, self.host.replay)
        except (InputError, OSError) as error:
            self.host.file.trouble = str(error)
        else:
            remember(path)

    def admit(self, visit: "GuestConnection") -> None:
        others = [other for other in self._visits if other.witness == visit.witness]
        if visit.witness is not ONLOOKER:
            for other in others:
                other.dismiss(protocol.Farewell("replaced"))
        elif len(others) >= MAX_ONLOOKERS:
            visit.dismiss(protocol.Farewell("full"))
            return
        self._visits.append(visit)
        self.changes.announce()

    def part(self, visit: "GuestConnection", for_good: bool) -> None:
        if visit in self._visits:
            self._visits.remove(visit)
        if visit.witness is not ONLOOKER:
            self._left[visit.witness] = monotonic() + (0 if for_good else LINGER)
        self.changes.announce()

    def close(self) -> None:
        for visit in [*self._visits]:
            visit.dismiss(protocol.Farewell("closed"))


class GuestConnection:
    """One guest's connection. Nothing is queued for it, so a guest who stalls costs nothing."""

    def __init__(self, room: HostedTable, witness: Witness) -> None:
        self.witness = witness
        self.farewell: protocol.Farewell | None = None
        self._room, self._hello = room, False
        self._talk = RateLimit(rate=1, burst=5)
        self._refusals: set[protocol.Refused] = set()
        self._host: Host | None = None
        self._told: dict[Viewpoint, int] = {}
        self._heard = 0
        self._company: protocol.Presence | None = None

    def hear(self, line: bytes) -> None:
        """Raises `GarbledError`."""
        room, message = self._room, protocol.decode(protocol.FROM_GUEST, line)
        if self.farewell:
            return
        if self._hello == isinstance(message, protocol.Hello):
            raise protocol.ProtocolError
        match message:
            case protocol.Hello(fetching=True):
                self._hello = True
                self.dismiss(protocol.Farewell("fetched"))
            case protocol.Hello():
                self._hello = True
                room.admit(self)
            case protocol.Submit():
                move = protocol.decode(move_decoder(room.host.game), message.move)
                late = message.game != room.guest_list.game
                if late or room.host.submit(self.witness, message.step, move):
                    self._refuse(protocol.Refused("move"))
            case protocol.Say() if self._talk.delay():
                self._refuse(protocol.Refused("chat"))
            case protocol.Say():
                self._talk.spend()
                room.say(self.witness, message.text)
            case protocol.Again():
                if self.witness is not ONLOOKER:
                    room.ask_again(self.witness)
            case protocol.Leave():
                self.dismiss(protocol.Farewell("closed"))

    def _refuse(self, refusal: protocol.Refused) -> None:
        self._refusals.add(refusal)
        self._room.changes.announce()

    def dismiss(self, farewell: protocol.Farewell | None) -> None:
        """With no farewell, the line has dropped."""
        if self.farewell is None and self._hello:
            self._room.part(self, for_good=farewell is not None and self._room.host.replay.finished)
        self.farewell = self.farewell or farewell or protocol.Farewell("closed")
        self._room.changes.announce()

    def news(self) -> list[protocol.Message]:
        """All that this guest has yet to be told."""
        room, news = self._room, list[protocol.Message]()
        if self._hello and self.farewell != protocol.Farewell("full"):
            if self._host is not room.host:
                news.append(self._welcome())
            news += map(protocol.Seen, self._moves(self.witness))
            if room.host.replay.finished:
                news += map(protocol.Revealed, self._moves(REFEREE))
            missed, self._heard = room.lines_said - self._heard, room.lines_said
            news += [*room.chat][-missed:] if missed else []
            if (company := room.company) != self._company:
                news.append(company)
                self._company = company
        news += sorted(self._refusals, key=lambda refusal: refusal.what)
        self._refusals.clear()
        return [*news, self.farewell] if self.farewell else news

    def _welcome(self) -> protocol.Welcome:
        room = self._room
        self._host, self._told, self._company = room.host, {}, None
        empty = Replay.empty(room.host.game, room.host.replay.header_for(self.witness))
        return protocol.Welcome(room.guest_list.game, jsonl.write(empty).decode(), room.hints)

    def _moves(self, viewpoint: Viewpoint) -> Iterator[msgspec.Raw]:
        host = self._room.host
        while (since := self._told.get(viewpoint, 0)) < host.step:
            until = self._told[viewpoint] = host.replay.timeline.settled(
                min(since + BATCH, host.step)
            )
            yield protocol.raw(host.seen_by(viewpoint, since, until))
