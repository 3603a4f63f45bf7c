"""The host's side of a shared folder."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.viewpoint import ONLOOKER, Witness
from moviola.replays.play.network import protocol
from moviola.replays.play.network.folder.packets import (
    BLOCK_SIZE,
    FromHost,
    GuestPacket,
    HostPacket,
    ToHost,
    host_key_of,
)
from moviola.replays.play.network.folder.shared_folder import (
    POLL_SECONDS,
    SharedFolder,
    check_folder,
)
from moviola.replays.play.network.hosted_table import HostedTable, Updates
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.table_server import TableServer
from moviola.replays.play.network.table_state import Progress, Receipt

_AUTHOR = "0" * 8  # a table has only one host


class FolderServer(TableServer):
    """Keeps one packet in the folder for each guest, and one for the onlookers."""

    def __init__(self, hosted_table: HostedTable) -> None:
        guest_list = hosted_table.guest_list
        super().__init__(hosted_table, host_key_of(guest_list.signing_key))
        self._folder = SharedFolder(Path(os.fsdecode(guest_list.folder)), self.notices)
        self._incoming = {seat: ToHost(secret) for seat, secret in guest_list.guests.items()}
        self._outgoing = {
            witness: FromHost(secret, self.fingerprint, guest_list.signing_key)
            for witness, secret in guest_list.secrets.items()
        }
        self._packets: dict[Witness, HostPacket] = {}
        self._packet_size = 0
        self._changed = hosted_table.changes.next()

    def invitation(self, witness: Witness) -> Invitation:
        return Invitation.by_folder(self.fingerprint, self.hosted_table.guest_list.secrets[witness])

    @asynccontextmanager
    async def opened(
        self, save: Path | None = None, overwrite: bool = False, any_port: bool = False
    ) -> AsyncIterator[None]:
        check_folder(self._folder.path, self.hosted_table.host.file.path or save)
        self.hosted_table.begin(save, overwrite)
        self.exchange()
        tasks = asyncio.create_task(self.hosted_table.run()), asyncio.create_task(self._poll())
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            with self._folder.explaining_errors():
                self._folder.scan()
                self._send(is_closing=True)

    async def wait_until_empty(self) -> None:
        while not all(map(self._has_final_packet, self._incoming)):
            await asyncio.sleep(POLL_SECONDS)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            notices = len(self.notices)
            try:
                self.exchange()
            except InputError as error:  # the folder or the disk may come back
                self._folder.tell(str(error))
            if len(self.notices) > notices:
                self.hosted_table.changes.announce()

    def exchange(self) -> None:
        """Apply what the guests have sent, and bring their packets up to date."""
        with self._folder.explaining_errors():
            self._folder.scan()
            for seat, channel in self._incoming.items():
                for packet in self._folder.read(channel).values():
                    self._receive(seat, packet)
            self._send(is_closing=False)

    def _progress(self, witness: Witness) -> Progress:
        return self.hosted_table.folder_state.progress_of(witness)

    def _receive(self, seat: int, packet: GuestPacket) -> None:
        table, progress = self.hosted_table, self._progress(seat)
        if packet.version != protocol.VERSION:
            text = _("{name} has another version of Moviola. One of you must upgrade.")
            self._folder.tell(text.format(name=table.host.replay.players[seat]))
            return
        progress.serial_read = max(progress.serial_read, packet.serial_read)
        if packet.author not in progress.receipts:
            progress.receipts[packet.author] = Receipt()
            table.changes.announce()
        receipt = progress.receipts[packet.author]
        for number, message in enumerate(packet.messages, packet.acknowledged + 1):
            if number > receipt.count and not table.is_paused:
                # Counted first, so that the count is saved together with what the message does.
                receipt.count = number
                try:
                    is_accepted = table.apply(seat, message)
                except protocol.ProtocolError:
                    is_accepted = False
                if not is_accepted:
                    receipt.last_refused = number
                table.changes.announce()

    def _send(self, is_closing: bool) -> None:
        table = self.hosted_table
        if table.is_paused:
            return
        if self._changed.is_set() or not self._packets:
            self._changed = table.changes.next()
            self._packets = {witness: self._packet(witness) for witness in self._outgoing}
            # Sized from what is public, since a packet's own length depends on hidden cards.
            self._packet_size = 2 * len(msgspec.json.encode(self._packets[ONLOOKER])) + BLOCK_SIZE
            table.folder_state.is_hosts_turn = table.waits_for_host
        table.save_state()  # first, so that no serial number is ever used for two packets
        done: set[Witness] = {seat for seat in self._incoming if self._has_final_packet(seat)}
        if is_closing and done == self._incoming.keys():
            done.add(ONLOOKER)  # onlookers acknowledge nothing, so their file is left until last
        for witness, channel in self._outgoing.items():
            packet = None if witness in done else self._packets[witness]
            self._folder.publish(channel, _AUTHOR, packet, self._packet_size)
            if witness in done and witness is not ONLOOKER:
                self._remove_acknowledgements(witness)

    def _packet(self, witness: Witness) -> HostPacket:
        table, progress = self.hosted_table, self._progress(witness)
        messages = tuple(map(protocol.raw, Updates(table, witness).take()))
        receipts = {author: replace(receipt) for author, receipt in progress.receipts.items()}
        packet = HostPacket(protocol.VERSION, 0, messages, receipts, table.waits_for(witness))
        if progress.digest != (digest := sha256(msgspec.json.encode(packet)).digest()):
            progress.digest = digest
            progress.serial = max(progress.serial, progress.serial_read) + 1
        return replace(packet, serial=progress.serial)

    def _has_final_packet(self, seat: int) -> bool:
        """Whether the game is over, and that guest has read all there is."""
        progress, is_current = self._progress(seat), not self._changed.is_set()
        is_over = self.hosted_table.host.replay.finished
        return is_over and is_current and progress.serial_read >= progress.serial

    def _remove_acknowledgements(self, seat: int) -> None:
        """The guest cannot remove its last file: it may never run again once it has the record."""
        receipts = self._progress(seat).receipts
        for name, packet in self._folder.read(self._incoming[seat]).items():
            count = receipts.get(packet.author, Receipt()).count
            if packet.acknowledged + len(packet.messages) <= count:
                self._folder.remove(name)
