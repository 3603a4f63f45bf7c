"""Joins a table: as a person, with a bot, or only to fetch the record."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from pathlib import Path
from random import Random

from moviola.core.errors import InputError
from moviola.core.translation import N_, _
from moviola.replays.play.change_signal import ChangeSignal
from moviola.replays.play.host import move_chooser
from moviola.replays.play.network import protocol
from moviola.replays.play.network.audited_copy import AuditedCopy
from moviola.replays.play.network.guest import Guest
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.ssh_client import stay_connected
from moviola.replays.play.seat import Respond
from moviola.replays.store.folders import add_to_library, games_folder, unused_path

RETRY_SECONDS = 600.0
"""For how many seconds a disconnected guest keeps retrying."""

_DISMISSALS = {
    "replaced": N_("Another connection has taken this seat."),
    "full": N_("The table has no room for another onlooker."),
    "garbled": N_("The host could not understand this Moviola."),
}


def keeper(
    invitation: Invitation, save: Path | None, force: bool = False, only_whole: bool = False
) -> Callable[[AuditedCopy], None]:
    """A function that saves each game. The host is not trusted with any part of the file's name."""
    first = True

    def keep(copy: AuditedCopy) -> None:
        nonlocal first
        if only_whole and not copy.has_full_record:
            return
        digest = sha256(f"{invitation.secret} {copy.welcome.game}".encode()).hexdigest()[:8]
        path = save or games_folder() / f"{copy.game.name}-guest-{digest}.jsonl"
        chosen, first = first and save is not None, False
        replaces = path.exists() and (copy.adopt_earlier_copy(path) or (chosen and force))
        if path.exists() and not replaces and not chosen:
            path = unused_path(path.stem, path.parent)
        try:
            copy.file.save_as(path, replaces)
        except InputError as error:
            if chosen:
                raise
            copy.file.save_error = str(error)
        else:
            add_to_library(path)

    return keep


class HostConnection:
    """A guest's connection to the host. It reconnects whenever it drops."""

    def __init__(
        self, invitation: Invitation, guest: Guest, fetching: bool, patience: float
    ) -> None:
        self.guest, self.changes = guest, ChangeSignal()
        self.task = asyncio.create_task(self._visit(invitation, fetching, patience))
        self.task.add_done_callback(lambda _task: self.changes.announce())

    async def _visit(self, invitation: Invitation, fetching: bool, patience: float) -> None:
        await stay_connected(invitation, self.guest, self.changes, fetching, patience)
        if (farewell := self.guest.farewell) and farewell.cause in _DISMISSALS:
            raise InputError(_(_DISMISSALS[farewell.cause]))
        if self.guest.copy is None:
            raise protocol.ProtocolError

    @property
    def copy(self) -> AuditedCopy:
        assert self.guest.copy is not None
        return self.guest.copy

    async def until(self, happened: Callable[[], object]) -> None:
        """Wait for that, or for the connection to end. Raises `InputError` and `AuditError`."""
        while not (happened() or self.task.done()):
            await self.changes.next().wait()
        if self.task.done():
            self.task.result()


@asynccontextmanager
async def joined(
    invitation: Invitation,
    keep: Callable[[AuditedCopy], None] | None,
    fetching: bool = False,
    patience: float = RETRY_SECONDS,
) -> AsyncIterator[HostConnection]:
    """Enters once the guest has caught up with the game. Without `keep`, nothing is saved."""
    guest = Guest(keep)
    connection = HostConnection(invitation, guest, fetching, patience)
    try:
        await connection.until(lambda: guest.is_connected and not fetching)
        yield connection
    finally:
        connection.task.cancel()
        await asyncio.wait([connection.task])
        with suppress(asyncio.CancelledError):
            connection.task.exception()  # marks it as seen; `until` has raised it already
        if guest.copy:
            guest.copy.file.close()


async def play_by_bot(connection: HostConnection, level: str, rng: Random) -> None:
    """Play to the end of the game. The bot agrees to every request."""
    copy, guest = connection.copy, connection.guest
    seat = copy.seat

    def is_asked() -> bool:
        return bool(copy.request and seat.viewpoint in copy.request.waiting)

    def is_due() -> bool:
        turn = seat.state.to_move == seat.viewpoint and not copy.pending
        return copy.has_full_record or (guest.is_connected and (turn or is_asked()))

    while True:
        await connection.until(is_due)
        if copy.has_full_record or connection.task.done():
            return
        if copy.request and is_asked():
            seat.submit(Respond(copy.request.number, True))
            copy.request = None
            continue
        step = seat.step
        move = await asyncio.to_thread(move_chooser(copy.game, level, seat.state, rng))
        if step == seat.step:
            seat.submit(move)
