"""Sets up a hosted table: for a new game, or for one that was hosted before."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.game import AnyGame
from moviola.core.translation import _
from moviola.replays.play import start_game
from moviola.replays.play.guest_list import GuestList, guest_list_of, new_secret
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.store.loading import load


def new_hosted_table(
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
    guest_list: GuestList,
    bind: str | None = None,
    port: int | None = None,
    address: str | None = None,
    hints: bool = False,
) -> GuestList:
    """The guest list, with any settings that were given on this run."""
    if bind not in (None, guest_list.bind):
        guest_list = replace(guest_list, bind=bind, address="")
    port = guest_list.port if port is None else port
    return replace(
        guest_list,
        port=port,
        address=address or guest_list.address,
        hints=hints or guest_list.hints,
    )
