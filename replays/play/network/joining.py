"""Joins a table: as a person, with a bot, or only to fetch the record."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from pathlib import Path
from random import Random

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.translation import N_, _
from moviola.replays.play.change_signal import ChangeSignal
from moviola.replays.play.host import move_chooser
from moviola.replays.play.joined_games import JoinedGame
from moviola.replays.play.network import protocol
from moviola.replays.play.network.audited_copy import AuditedCopy
from moviola.replays.play.network.folder.client import FolderClient
from moviola.replays.play.network.folder.shared_folder import check_folder
from moviola.replays.play.network.guest import Guest
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.seat import Respond
from moviola.replays.store.folders import add_to_library, games_folder, unused_path

RETRY_SECONDS = 600.0
"""For how many seconds a disconnected guest keeps retrying."""

_DISMISSALS = {
    "replaced": N_("Another connection has taken this seat."),
    "full": N_("The table has no room for another onlooker."),
    "garbled": N_("The host could not understand this Moviola."),
}


def remembered_folder(invitation: Invitation) -> Path | None:
    folder = JoinedGame.of(str(invitation)).folder
    return Path(os.fsdecode(folder)) if folder else None


def use_folder(invitation: Invitation, folder: Path, save: Path | None = None) -> None:
    """Check the guest's copy of the shared folder, and remember it for this invitation."""
    if invitation.port:
        raise InputError(_("This invitation is for a direct connection, not a shared folder."))
    check_folder(folder, save)
    replace(JoinedGame.of(str(invitation)), folder=os.fsencode(folder.absolute())).remember()


def copy_saver(
    invitation: Invitation, save: Path | None, force: bool = False, only_whole: bool = False
) -> Callable[[AuditedCopy], None]:
    """A function that saves each game, and remembers the invitation that it belongs to.

    The host is not trusted with any part of the file's name.
    """
    given = os.fsencode(save.resolve()) if save else b""
    # A script repeats its `--save` on every run, though a rematch has another file by then.
    first = not (invitation.port is None and given == JoinedGame.of(str(invitation)).save)

    def keep(copy: AuditedCopy) -> None:
        nonlocal first
        if only_whole and not copy.has_full_record:
            return
        digest = sha256(f"{invitation.secret} {copy.welcome.game}".encode()).hexdigest()[:8]
        path = save or games_folder() / f"{copy.game.name}-guest-{digest}.jsonl"
        chosen, first = first and save is not None, False
        known = JoinedGame.of(str(invitation))
        if known.file and known.game == copy.welcome.game and not chosen:
            path = Path(os.fsdecode(known.file))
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
            file, game = os.fsencode(path.resolve()), copy.welcome.game
            with suppress(InputError, OSError):  # the invitation can still be pasted again
                replace(known, file=file, game=game, save=given or known.save).remember()

    return keep


class HostConnection:
    """A guest's connection to the host, over SSH or through a shared folder."""

    def __init__(
        self, invitation: Invitation, guest: Guest, fetching: bool, patience: float
    ) -> None:
        self.guest, self.changes = guest, ChangeSignal()
        self.is_by_folder = invitation.port is None
        self.task = asyncio.create_task(self._connect(invitation, fetching, patience))
        self.task.add_done_callback(lambda _task: self.changes.announce())

    async def _connect(self, invitation: Invitation, fetching: bool, patience: float) -> None:
        if self.is_by_folder:
            if (folder := remembered_folder(invitation)) is None:
                raise InputError(_("Name your copy of the shared folder, with --folder FOLDER."))
            await FolderClient(invitation, folder, self.guest).run(self.changes, patience > 0)
            return
        from moviola.replays.play.network.ssh_client import stay_connected  # slow to import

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
    tell: Callable[[str], None] | None = None,
) -> AsyncIterator[HostConnection]:
    """Enters once the guest has caught up with the game. Without `keep`, nothing is saved.

    `tell` is given the notices that come before that.
    """
    guest = Guest(keep)
    connection = HostConnection(invitation, guest, fetching, patience)

    def is_ready() -> bool:
        while tell and guest.notices and not guest.is_connected:
            tell(guest.notices.pop(0))
        return guest.is_connected and (connection.is_by_folder or not fetching)

    try:
        await connection.until(is_ready)
        yield connection
    finally:
        was_running = connection.task.cancel()
        await asyncio.wait([connection.task])
        if guest.copy:
            guest.copy.file.close()
        # An earlier error was raised by `until`. This one is from sending the last messages.
        error = None if connection.task.cancelled() else connection.task.exception()
        if error and was_running:
            raise error


async def play_by_bot(
    connection: HostConnection, level: str, rng: Random, once: bool = False
) -> None:
    """Play to the end of the game or, with `once`, until the bot would have to wait.

    The bot agrees to every request.
    """
    copy, guest = connection.copy, connection.guest
    seat = copy.seat

    def is_asked() -> bool:
        return bool(copy.request and seat.viewpoint in copy.request.waiting)

    def is_due() -> bool:
        turn = seat.state.to_move == seat.viewpoint and not copy.is_pending
        can_send = guest.is_connected and not copy.unread_move
        return copy.has_full_record or (can_send and (turn or is_asked()))

    while is_due() or not once:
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
