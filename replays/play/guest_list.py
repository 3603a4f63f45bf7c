"""Who may come to a hosted game. It is kept private on the host, and apart from the replay."""

import os
from base64 import b32encode
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from hmac import compare_digest
from pathlib import Path
from secrets import token_bytes

import msgspec

from moviola.core.viewpoint import ONLOOKER, Witness
from moviola.replays.model.replay import Replay
from moviola.replays.store.folders import games_folder
from moviola.replays.store.journal import save


class GuestList(msgspec.Struct, frozen=True):
    guests: dict[int, str]  # by seat, its secret
    onlookers: str
    hints: bool = False
    bind: str = ""
    address: str = ""  # as invitations give it
    port: int = 7932
    game: int = 0  # how many came before this one at the table
    started: datetime | None = None  # tells the game from an earlier one in the same file

    def witness(self, secret: str) -> Witness | None:
        known: dict[Witness, str] = {ONLOOKER: self.onlookers}
        known.update(self.guests.items())
        offered = secret.encode(errors="replace")
        fitting = [who for who, own in known.items() if compare_digest(own.encode(), offered)]
        return fitting[0] if fitting else None


def new_secret() -> str:
    return b32encode(token_bytes(16)).decode().rstrip("=").lower()


def private_folder() -> Path:
    return games_folder().parent / "hosting"


def save_privately(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    save(path, data, overwrite=True)
    path.chmod(0o600)


def _paths(replay: Replay) -> list[Path]:
    """By the game's file; and by how the game began, which finds it once it has moved."""
    if replay.path is None or replay.header.started is None:
        return []
    beginning = msgspec.json.encode(
        [replay.header.started, replay.players, replay.timeline.events[:1]]
    )
    keys = os.fsencode(replay.path.resolve()), beginning
    return [private_folder() / f"{sha256(key).hexdigest()[:24]}.json" for key in keys]


def keep(guest_list: GuestList, replay: Replay) -> None:
    """Once the game has its file, and its first event."""
    dated = msgspec.structs.replace(guest_list, started=replay.header.started)
    for path in _paths(replay):
        save_privately(path, msgspec.json.encode(dated))


def guest_list_of(replay: Replay) -> GuestList | None:
    for path in _paths(replay):
        with suppress(OSError, ValueError):
            found = msgspec.json.decode(path.read_bytes(), type=GuestList)
            if found.started == replay.header.started:
                return found
    return None
