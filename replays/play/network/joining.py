"""Taking up an invitation: as a person, with a bot, or only for the record."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from pathlib import Path
from random import Random

from moviola.core.errors import InputError
from moviola.core.translation import N_, _
from moviola.replays.model.replay import Replay
from moviola.replays.play.host import thinker
from moviola.replays.play.network import protocol
from moviola.replays.play.network.audited_copy import AuditedCopy
from moviola.replays.play.network.guest import Guest
from moviola.replays.play.network.hosted_table import ChangeSignal
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.ssh_client import visit
from moviola.replays.play.seat import Respond, Seat
from moviola.replays.store.folders import fresh_path, games_folder, remember

PATIENCE = 600.0
"""For how many seconds a guest keeps calling a host that has gone."""

_DISMISSALS = {
    "replaced": N_("Another connection has taken this seat."),
    "full": N_("The table has no room for another onlooker."),
    "garbled": N_("The host could not understand this Moviola."),
}


def keeper(
    invitation: Invitation, save: Path | None, force: bool = False, only_whole: bool = False
) -> Callable[[AuditedCopy], None]:
    """Puts each game in a file. No part of its name comes from the host."""
    first = True

    def keep(copy: AuditedCopy) -> None:
        nonlocal first
        if only_whole and not copy.is_whole:
            return
        digest = sha256(f"{invitation.secret} {copy.welcome.game}".encode()).hexdigest()[:8]
        path = save or games_folder() / f"{copy.game.name}-guest-{digest}.jsonl"
        chosen, first = first and save is not None, False
        replaces = path.exists() and (copy.continues(path) or (chosen and force))
        if path.exists() and not replaces and not chosen:
            path = fresh_path(path.stem, path.parent)
        try:
            copy.file.save_as(path, replaces)
        except InputError as error:
            if chosen:
                raise
            copy.file.trouble = str(error)
        else:
            remember(path)

    return keep


class HostConnection:
    """A guest's time at a table, however often the line drops."""

    def __init__(
        self, invitation: Invitation, guest: Guest, fetching: bool, patience: float
    ) -> None:
        self.guest, self.changes = guest, ChangeSignal()
        self.line = asyncio.create_task(self._visit(invitation, fetching, patience))
        self.line.add_done_callback(lambda _line: self.changes.announce())

    async def _visit(self, invitation: Invitation, fetching: bool, patience: float) -> None:
        await visit(invitation, self.guest, self.changes, fetching, patience)
        if (farewell := self.guest.farewell) and farewell.cause in _DISMISSALS:
            raise InputError(_(_DISMISSALS[farewell.cause]))
        if self.guest.copy is None:
            raise protocol.ProtocolError

    @property
    def copy(self) -> AuditedCopy:
        assert self.guest.copy is not None
        return self.guest.copy

    async def until(self, happened: Callable[[], object]) -> None:
        """Or until the host has gone for good. Raises `InputError` and `FoulError`."""
        while not (happened() or self.line.done()):
            await self.changes.next().wait()
        if self.line.done():
            self.line.result()


@asynccontextmanager
async def joined(
    invitation: Invitation,
    keep: Callable[[AuditedCopy], None] | None,
    fetching: bool = False,
    patience: float = PATIENCE,
) -> AsyncIterator[HostConnection]:
    """From when all that was missed has been told. Without `keep`, nothing is written."""
    guest = Guest(keep)
    stay = HostConnection(invitation, guest, fetching, patience)
    try:
        await stay.until(lambda: guest.is_connected and not fetching)
        yield stay
    finally:
        stay.line.cancel()
        await asyncio.wait([stay.line])
        with suppress(asyncio.CancelledError):
            stay.line.exception()  # whoever cared has had it from `until`
        if guest.copy:
            guest.copy.file.close()


async def play_by_bot(stay: HostConnection, level: str, luck: Random) -> None:
    """To the end of the game. It agrees to whatever it is asked."""
    copy, guest = stay.copy, stay.guest
    seat = copy.seat

    def is_asked() -> bool:
        return bool(copy.request and seat.viewpoint in copy.request.waiting)

    def is_due() -> bool:
        turn = seat.state.to_move == seat.viewpoint and not copy.pending
        return copy.is_whole or (guest.is_connected and (turn or is_asked()))

    while True:
        await stay.until(is_due)
        if copy.is_whole or stay.line.done():
            return
        if copy.request and is_asked():
            seat.submit(Respond(copy.request.number, True))
            copy.request = None
            continue
        step = seat.step
        move = await asyncio.to_thread(thinker(copy.game, level, seat.state, luck))
        if step == seat.step:
            seat.submit(move)


class GuestSession:
    """The person at a guest's keyboard, or an onlooker."""

    notices: Sequence[str] = ()

    def __init__(self, stay: HostConnection) -> None:
        self._stay, self._guest, self._copy = stay, stay.guest, stay.copy
        self.watcher, self.changes = stay.copy.seat, stay.changes
        self.file = stay.copy.file if stay.guest.keep else None
        own = self.watcher.viewpoint
        self.people = [own] if isinstance(own, int) else []
        self.chat = stay.guest.chat
        self._news = self.changes.next()

    @property
    def company(self) -> protocol.Presence:
        return self._guest.company

    @property
    def hints(self) -> bool:
        return self._copy.welcome.hints

    @property
    def is_connected(self) -> bool:
        return self._guest.is_connected

    @property
    def is_pending(self) -> bool:
        return self._copy.pending is not None

    @property
    def refused(self) -> protocol.Refused | None:
        return self._guest.refused

    @property
    def successor(self) -> "GuestSession | None":
        begun = self._guest.copy is not self._copy and self.is_connected
        return GuestSession(self._stay) if begun else None

    def seat(self, person: int) -> Seat:
        assert person in self.people
        return self.watcher

    async def go_on(self) -> None:
        await self._news.wait()
        self._news = self.changes.next()

    def luck(self, person: int) -> Random:
        return Random(self.watcher.step)

    def record(self) -> Replay:
        return self._copy.replay

    def say(self, person: int | None, text: str) -> None:
        self._guest.send(protocol.Say(text[: protocol.MAX_CHAT]))

    def rematch(self) -> "GuestSession":
        self._guest.send(protocol.Again())
        return self
