"""The secrets and settings of a hosted game, stored privately and separately from its replay."""

import os
from base64 import b32encode
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from hmac import compare_digest
from pathlib import Path
from secrets import token_bytes
from typing import TypeVar

import msgspec

from moviola.core.viewpoint import ONLOOKER, Witness
from moviola.replays.model.replay import Replay
from moviola.replays.store.folders import games_folder
from moviola.replays.store.journal import save

T = TypeVar("T")


class GuestList(msgspec.Struct, frozen=True):
    """Who may join a hosted game, and where it is served."""

    guests: dict[int, str]  # each guest's secret, by seat
    onlookers: str  # the secret that all onlookers share
    hints: bool = False
    bind: str = ""
    address: str = ""  # as invitations give it
    port: int = 7932
    game: int = 0  # how many games were played at this table before this one
    started: datetime | None = None  # distinguishes the game from an earlier one at the same path
    folder: bytes = b""  # the path of the shared folder, if the game is played through one
    signing_key: bytes = b""  # for the files in that folder

    @property
    def secrets(self) -> dict[Witness, str]:
        secrets: dict[Witness, str] = {ONLOOKER: self.onlookers}
        secrets.update(self.guests.items())
        return secrets

    def witness(self, secret: str) -> Witness | None:
        """The seat or onlooker that this secret admits, or None."""
        offered = secret.encode(errors="replace")
        matches = [
            who for who, own in self.secrets.items() if compare_digest(own.encode(), offered)
        ]
        return matches[0] if matches else None


def new_secret() -> str:
    return b32encode(token_bytes(16)).decode().rstrip("=").lower()


def private_folder() -> Path:
    """The folder of the guest lists, the accepted invitations and the host's SSH key."""
    return games_folder().parent / "hosting"


def private_path(kind: str, secret: str) -> Path:
    return private_folder() / f"{kind}-{sha256(secret.encode()).hexdigest()[:24]}.json"


def read_privately(path: Path, content: type[T]) -> T | None:
    """None if the file is missing or unreadable."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=content)
    return None


def all_private(kind: str, content: type[T]) -> Iterator[T]:
    paths = sorted(private_folder().glob(f"{kind}-*.json"))
    return filter(None, (read_privately(path, content) for path in paths))


def save_privately(path: Path, data: bytes) -> None:
    """Write a file that only this user can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    save(path, data, overwrite=True)
    path.chmod(0o600)


def _paths(replay: Replay) -> list[Path]:
    """The two files that hold a game's guest list.

    One is named from the game's path. The other is named from how the game began, so that the list
    is still found after the game's file has been moved.
    """
    if replay.path is None or replay.header.started is None:
        return []
    beginning = msgspec.json.encode(
        [replay.header.started, replay.players, replay.timeline.events[:1]]
    )
    keys = os.fsencode(replay.path.resolve()), beginning
    return [private_folder() / f"{sha256(key).hexdigest()[:24]}.json" for key in keys]


def save_guest_list(guest_list: GuestList, replay: Replay) -> None:
    """Save the guest list. The game must already have its file and its first event."""
    dated = msgspec.structs.replace(guest_list, started=replay.header.started)
    for path in _paths(replay):
        save_privately(path, msgspec.json.encode(dated))


def guest_list_of(replay: Replay) -> GuestList | None:
    """The saved guest list, or None if the game was not hosted here."""
    for path in _paths(replay):
        found = read_privately(path, GuestList)
        if found and found.started == replay.header.started:
            return found
    return None
