"""Finds the games in which it is this user's turn, counting what has arrived in their folders."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from moviola.core.errors import InputError
from moviola.replays.play.guest_list import all_private
from moviola.replays.play.joined_games import JoinedGame
from moviola.replays.play.network import protocol
from moviola.replays.play.network.folder.client import GuestState, latest_packet
from moviola.replays.play.network.folder.packets import FromHost, ToHost
from moviola.replays.play.network.folder.shared_folder import SharedFolder
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.table_state import Receipt, TableState


def games_awaiting_you() -> Iterator[bytes]:
    """The path of each game's file. Nothing is written, and no move is made."""
    for table in all_private("table", TableState):
        if table.guest_list.folder and _awaits_host(table):
            yield table.file
    for game in all_private("joined", JoinedGame):
        with suppress(InputError):
            if game.folder and _awaits_guest(game):
                yield game.file


def _scanned(path: bytes) -> SharedFolder:
    folder = SharedFolder(Path(os.fsdecode(path)), [])
    with suppress(OSError):  # then go by what was last read
        folder.scan()
    return folder


def _has_move(messages: list[protocol.GuestAction]) -> bool:
    return not all(isinstance(message, protocol.Say) for message in messages)


def _awaits_host(table: TableState) -> bool:
    """A guest's move counts too, since only the host can carry it out."""
    folder, unread = _scanned(table.guest_list.folder), list[protocol.GuestAction]()
    for seat, secret in table.guest_list.guests.items():
        for packet in folder.read(ToHost(secret)).values():
            receipt = table.folder.progress_of(seat).receipts.get(packet.author, Receipt())
            unread += packet.messages[max(receipt.count - packet.acknowledged, 0) :]
    return table.folder.is_hosts_turn or _has_move(unread)


def _awaits_guest(game: JoinedGame) -> bool:
    invitation = Invitation.parse(game.invitation)
    state = GuestState.of(invitation)
    arrived = latest_packet(_scanned(game.folder), FromHost(invitation.secret, invitation.key))
    packet = max(filter(None, (arrived, state.packet)), key=lambda each: each.serial, default=None)
    return bool(packet and packet.is_your_turn and not _has_move(state.unacknowledged(packet)))
