"""The invitations that this user has accepted. They are stored privately, never in a replay."""

import os
from pathlib import Path

import msgspec

from moviola.replays.play.guest_list import (
    all_private,
    private_path,
    read_privately,
    save_privately,
)


class JoinedGame(msgspec.Struct, frozen=True):
    """Paths are bytes, because not every path is valid text."""

    invitation: str
    folder: bytes = b""  # the shared folder, if the game is played through one
    save: bytes = b""  # the last `--save` that was given
    file: bytes = b""  # the guest's copy of the table's latest game
    game: int = 0  # how many games were played at the table before that one

    @classmethod
    def of(cls, invitation: str) -> "JoinedGame":
        return read_privately(private_path("joined", invitation), cls) or cls(invitation)

    def remember(self) -> None:
        if self != self.of(self.invitation):
            save_privately(private_path("joined", self.invitation), msgspec.json.encode(self))


def joined_game_at(path: Path) -> JoinedGame | None:
    """The game of which that file is the guest's copy, if any."""
    file = os.fsencode(path.resolve())
    return next((game for game in all_private("joined", JoinedGame) if game.file == file), None)
