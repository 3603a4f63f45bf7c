"""Opening a table to guests, and the host's own place at it."""

import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.game import AnyGame
from moviola.core.translation import _
from moviola.core.viewpoint import ONLOOKER, Witness
from moviola.replays.check.seat_copies import copy_for
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.play.guest_list import GuestList, guest_list_of, new_secret
from moviola.replays.play.network import protocol
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.play.seat import Seat
from moviola.replays.store.loading import load


def new_room(
    game: AnyGame, rules: str, options: Struct, seats: Sequence[str], seed: int | None = None
) -> HostedTable:
    """The seats are as `play` takes them, or `guest:Name`."""
    names, guests = [*seats], dict[int, str]()
    for seat, typed in enumerate(seats):
        if found := re.fullmatch(r"\s*guest\s*(?::(.*))?", typed, re.IGNORECASE | re.DOTALL):
            guests[seat] = new_secret()
            names[seat] = (found[1] or "").strip() or _("Guest {number}").format(number=len(guests))
    host = start_game.new(game, rules, options, names, seed)
    if not guests.keys() <= set(host.replay.people):
        raise InputError(_("A guest cannot have a bot's name."))
    if not guests:
        raise InputError(_("Give a seat to a guest, as in --seats Ada,guest:Bruno."))
    return HostedTable(host, GuestList(guests, new_secret()))


def reopen(path: Path, seed: int | None = None) -> HostedTable:
    if (guest_list := guest_list_of(load(path))) is None:
        cause = _("This game was not hosted on this computer: it has no invitations.")
        raise InputError(f"{path}: {cause}")
    return HostedTable(start_game.resume(path, hosting=True, seed=seed), guest_list)


def amended(
    listed: GuestList,
    bind: str | None = None,
    port: int | None = None,
    address: str | None = None,
    hints: bool = False,
) -> GuestList:
    """With what was given instead of what it had."""
    if bind not in (None, listed.bind):
        listed = replace(listed, bind=bind, address="")
    port = listed.port if port is None else port
    return replace(
        listed, port=port, address=address or listed.address, hints=hints or listed.hints
    )


class HostSession:
    """The people at the host's keyboard. They are shown no more than a guest is."""

    is_connected, refused = True, None
    notices: Sequence[str] = ()

    def __init__(self, room: HostedTable) -> None:
        self._room, self._host = room, room.host
        self.people, self.file, self.changes = room.people, room.host.file, room.changes
        self.chat, self.hints = room.chat, room.hints
        self._witness: Witness = self.people[0] if len(self.people) == 1 else ONLOOKER
        self.watcher = self._host.seat(self._witness)
        self._news = self.changes.next()

    @property
    def company(self) -> protocol.Presence:
        return self._room.company

    @property
    def is_pending(self) -> bool:
        request = self._host.request
        return bool(request and request.move and request.seat in self.people)

    @property
    def successor(self) -> "HostSession | None":
        return None if self._room.host is self._host else HostSession(self._room)

    def seat(self, person: int) -> Seat:
        assert person in self.people
        return self._host.seat(person)

    async def go_on(self) -> None:
        await self._news.wait()
        self._news = self.changes.next()

    def luck(self, person: int) -> Random:
        return self._host.luck(person)

    def record(self) -> Replay:
        whole = self._host.replay
        return (
            whole if whole.finished else copy_for(whole, self._witness, whole.view(self._witness))
        )

    def say(self, person: int | None, text: str) -> None:
        self._room.say(ONLOOKER if person is None else person, text)

    def rematch(self) -> "HostSession":
        for person in self.people:
            self._room.ask_again(person)
        return self.successor or self
