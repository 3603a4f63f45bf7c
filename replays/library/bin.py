"""The bin: games that were taken out of the library, and can be put back.

Each game has a folder in the bin, with the file and a note of where it came from.
"""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from moviola.replays.store.folders import add_to_library, data_folder, unused_path
from moviola.replays.store.journal import move, save

_ORIGIN = ".origin"


class BinnedGame(NamedTuple):
    path: Path  # in the bin
    origin: Path


def bin_folder() -> Path:
    return data_folder() / "bin"


def move_to_bin(path: Path) -> None:
    """Raises `InputError`, as for a game that is being played."""
    folder = unused_path(f"{datetime.now():%Y-%m-%d-%H%M%S-%f}", bin_folder(), suffix="")
    save(folder / _ORIGIN, os.fsencode(path.absolute()))
    move(path, folder / path.name)


def binned_games() -> list[BinnedGame]:
    """The latest first."""
    games = []
    for note in sorted(bin_folder().glob(f"*/{_ORIGIN}"), reverse=True):
        with suppress(OSError):
            origin = Path(os.fsdecode(note.read_bytes()))
            games.append(BinnedGame(note.with_name(origin.name or _ORIGIN), origin))
    return [game for game in games if game.path.is_file() and game.path.name != _ORIGIN]


def restore(game: BinnedGame) -> Path:
    """Put the game back where it was, under another name if its own is taken by now."""
    path = unused_path(game.origin.stem, game.origin.parent, game.origin.suffix)
    move(game.path, path)
    add_to_library(path)
    with suppress(OSError):
        game.path.with_name(_ORIGIN).unlink()
        game.path.parent.rmdir()
    return path
