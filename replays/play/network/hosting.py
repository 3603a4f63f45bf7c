"""Sets up a hosted table: for a new game, or for one that was hosted before."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from secrets import token_bytes

from msgspec import Struct
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.game import AnyGame
from moviola.core.translation import _
from moviola.replays.play import start_game
from moviola.replays.play.guest_list import GuestList, guest_list_of, new_secret
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.play.network.table_server import TableServer
from moviola.replays.play.network.table_state import TableState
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
    if (guest_list := guest_list_of(replay := load(path))) is None:
        cause = _("This game was not hosted on this computer: it has no invitations.")
        raise InputError(f"{path}: {cause}")
    latest = TableState.of(guest_list)
    if guest_list.folder and latest.guest_list.game > guest_list.game:
        # The guests have moved on to a rematch, and the folder holds only one game of a table.
        path, guest_list = Path(os.fsdecode(latest.file)), latest.guest_list
    # With the same seed at every opening, every deal would be the same.
    new_seed = None if seed is None else seed + replay.timeline.steps
    return HostedTable(start_game.resume(path, hosting=True, seed=new_seed), guest_list)


def server_for(hosted_table: HostedTable) -> TableServer:
    """Only the transport that is used is imported, since each is slow to import."""
    if hosted_table.guest_list.folder:
        from moviola.replays.play.network.folder.server import FolderServer

        return FolderServer(hosted_table)
    from moviola.replays.play.network.ssh_apps import SshApps
    from moviola.replays.play.network.ssh_server import SshServer

    return SshServer(hosted_table, SshApps())


def amended(
    guest_list: GuestList,
    bind: str | None = None,
    port: int | None = None,
    address: str | None = None,
    hints: bool = False,
    folder: Path | None = None,
) -> GuestList:
    """The guest list, with any settings that were given on this run."""
    if folder:
        guest_list = replace(
            guest_list,
            folder=os.fsencode(folder.absolute()),
            signing_key=guest_list.signing_key or token_bytes(32),
        )
    if guest_list.folder and (bind, port, address) != (None, None, None):
        raise InputError(_("A game in a shared folder has no use for --bind, --port or --address."))
    if bind not in (None, guest_list.bind):
        guest_list = replace(guest_list, bind=bind, address="")
    port = guest_list.port if port is None else port
    return replace(
        guest_list,
        port=port,
        address=address or guest_list.address,
        hints=hints or guest_list.hints,
    )
