"""A guest's side of a shared folder."""

import asyncio
from contextlib import closing, suppress
from pathlib import Path
from secrets import token_hex

import msgspec
from msgspec import Struct, field

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.play.change_signal import ChangeSignal
from moviola.replays.play.guest_list import private_path, read_privately, save_privately
from moviola.replays.play.network import protocol
from moviola.replays.play.network.audited_copy import Authorizations
from moviola.replays.play.network.folder.packets import FromHost, GuestPacket, HostPacket, ToHost
from moviola.replays.play.network.folder.shared_folder import POLL_SECONDS, SharedFolder
from moviola.replays.play.network.guest import Guest
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.table_state import Receipt
from moviola.replays.store.journal import Journal


class NothingArrivedError(InputError):
    """The folder has no file from the host yet."""


class GuestState(Struct):
    """All that a guest needs to go on after a restart. It is saved before anything is sent."""

    author: str = field(default_factory=lambda: token_hex(4))
    packet: HostPacket | None = None  # the latest that passed the audit
    acknowledged: int = 0
    outbox: list[protocol.GuestAction] = []
    authorizations: Authorizations = field(default_factory=Authorizations)
    chat_read: list[protocol.Said] = []

    @classmethod
    def of(cls, invitation: Invitation) -> "GuestState":
        return read_privately(private_path("guest", invitation.secret), cls) or cls()

    def receipt(self, packet: HostPacket | None) -> Receipt:
        return packet.receipts.get(self.author, Receipt()) if packet else Receipt()

    def unacknowledged(self, packet: HostPacket) -> list[protocol.GuestAction]:
        return self.outbox[max(self.receipt(packet).count - self.acknowledged, 0) :]

    def was_played_elsewhere(self, packet: HostPacket) -> bool:
        """Whether the host has had messages for this seat that were not sent from here."""
        known = {**(self.packet or packet).receipts}
        known[self.author] = Receipt(self.acknowledged + len(self.outbox))
        return any(
            receipt.count > known.get(author, Receipt()).count
            for author, receipt in packet.receipts.items()
        )


def latest_packet(folder: SharedFolder, channel: FromHost) -> HostPacket | None:
    return max(folder.read(channel).values(), key=lambda packet: packet.serial, default=None)


class FolderClient:
    """Connects a `Guest` to the folder. It locks its state, so only one can run at a time."""

    def __init__(self, invitation: Invitation, folder: Path, guest: Guest) -> None:
        self._guest, self._folder = guest, SharedFolder(folder, guest.notices)
        self._incoming = FromHost(invitation.secret, invitation.key)
        self._outgoing = ToHost(invitation.secret)
        self._state = GuestState.of(invitation)
        self._has_queued = asyncio.Event()
        path, saved = private_path("guest", invitation.secret), msgspec.json.encode(self._state)
        save_privately(path, saved)
        self._journal = Journal.create(path, saved, overwrite=True)

    async def run(self, changes: ChangeSignal, waits: bool) -> None:
        """Exchange packets until cancelled. Raises `InputError` and `AuditError`.

        Unless it `waits`, it is an error if nothing has come from the host.
        """
        with closing(self._journal):
            self._restore()
            with self._folder.explaining_errors():
                self._exchange()
            if self._guest.copy:
                self._guest.ensure_file()
            else:
                text = _("Nothing from the host has arrived in this folder yet.")
                if not waits:
                    raise NothingArrivedError(f"{self._folder.path}: {text}")
                self._folder.tell(f"{self._folder.path}: {text} {_('Waiting…')}")
            try:
                await self._poll(changes)
            except asyncio.CancelledError:
                with self._folder.explaining_errors():
                    self._folder.scan()
                    self._send()
                raise

    def _restore(self) -> None:
        """Bring the guest back to where it stopped."""
        guest, state = self._guest, self._state
        guest.connect(self._queue)
        guest.outbox, guest.chat_read = state.outbox, state.chat_read
        if state.packet:
            keep, guest.keep = guest.keep, None  # the game's file may be ahead of this packet
            guest.receive_whole_game(state.packet.messages)
            guest.keep = keep
        if guest.copy:
            guest.copy.authorizations = state.authorizations
            guest.copy.take_back_step = guest.copy.seat.take_back_step

    async def _poll(self, changes: ChangeSignal) -> None:
        shown = None
        while True:
            if shown != (shown := (self._journal.data, len(self._guest.notices))):
                changes.announce()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._has_queued.wait()
            self._has_queued.clear()
            try:
                self._exchange()
            except OSError as error:  # the folder may come back
                self._folder.tell(self._folder.describe(error))

    def _queue(self, line: bytes) -> None:
        message = protocol.decode(protocol.FROM_GUEST, line)
        if isinstance(message, protocol.GuestAction):
            self._state.outbox.append(message)
            self._has_queued.set()

    def _exchange(self) -> None:
        self._save()  # even if the folder cannot be reached
        self._folder.scan()
        packet, last = latest_packet(self._folder, self._incoming), self._state.packet
        if packet and (last is None or packet.serial > last.serial):
            self._receive(packet)
        self._send()

    def _receive(self, packet: HostPacket) -> None:
        guest, state = self._guest, self._state
        protocol.check_version(packet.version, protocol.VERSION)
        if state.was_played_elsewhere(packet):
            guest.connect(self._queue)  # as on a new connection, the moves since are not checked
            guest.notices.append(_("The host says that your seat was used from another computer."))
        guest.receive_whole_game(packet.messages)
        receipt = state.receipt(packet)
        if receipt.last_refused > state.receipt(state.packet).last_refused:
            guest.refused = protocol.Refused("move")
        state.outbox[:] = state.unacknowledged(packet)
        state.packet, state.acknowledged = packet, max(state.acknowledged, receipt.count)
        if guest.copy and not guest.copy.unread_move:
            guest.copy.note_all_answered()

    def _save(self) -> None:
        if self._guest.copy:
            self._state.authorizations = self._guest.copy.authorizations
        if (data := msgspec.json.encode(self._state)) != self._journal.data:
            self._journal.rewrite(data)

    def _send(self) -> None:
        self._save()
        state, copy = self._state, self._guest.copy
        if copy is None or state.packet is None or copy.seat.viewpoint is ONLOOKER:
            return
        # A packet with no messages says that the guest has come, or has the record.
        is_new = state.author not in state.packet.receipts
        must_confirm = copy.has_full_record and self._folder.read(self._incoming)
        packet = GuestPacket(
            protocol.VERSION,
            state.author,
            state.acknowledged,
            (*state.outbox,),
            state.packet.serial,
        )
        is_needed = state.outbox or is_new or must_confirm
        self._folder.publish(self._outgoing, state.author, packet if is_needed else None)
