"""Where Moviola keeps its files. This imports no game, so that the first screen opens quickly."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def data_folder() -> Path:
    return user_data_path("moviola", appauthor=False)


def cache_folder() -> Path:
    return user_cache_path("moviola", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"


def unused_path(stem: str, folder: Path | None = None, suffix: str = ".jsonl") -> Path:
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = ((folder or games_folder()) / f"{name}{suffix}" for name in names)
    return next(path for path in paths if not os.path.lexists(path))


def new_game_path(game: str) -> Path:
    return unused_path(f"{datetime.now():%Y-%m-%d-%H%M}-{game}")


def _outside_list() -> Path:
    """Lists the games that were saved outside the games folder, one path a line."""
    return data_folder() / "elsewhere.txt"


def _outside_games() -> list[bytes]:
    try:
        return _outside_list().read_bytes().splitlines()
    except OSError:
        return []


def add_to_library(path: Path) -> None:
    """Make the library list this file, even if it is outside the games folder."""
    path = path.resolve()
    with suppress(OSError):  # the game itself is safe; it will only be missing from the list
        if path.parent != games_folder().resolve() and os.fsencode(path) not in _outside_games():
            _outside_list().parent.mkdir(parents=True, exist_ok=True)
            with _outside_list().open("ab") as file:
                file.write(os.fsencode(path) + b"\n")


def saved_files() -> Iterator[bytes]:
    """The paths are bytes, because thousands of `Path` objects are slow to make."""
    with suppress(OSError), os.scandir(os.fsencode(games_folder())) as folder:
        yield from (file.path for file in folder if file.name.endswith((b".jsonl", b".toml")))
    yield from _outside_games()


def has_games() -> bool:
    return any(map(os.path.exists, saved_files()))
