"""Where games are kept. Nothing here opens one, so the first screen need not wait for it."""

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


def fresh_path(stem: str, folder: Path | None = None, suffix: str = ".jsonl") -> Path:
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = ((folder or games_folder()) / f"{name}{suffix}" for name in names)
    return next(path for path in paths if not os.path.lexists(path))


def new_game_path(game: str) -> Path:
    return fresh_path(f"{datetime.now():%Y-%m-%d-%H%M}-{game}")


def _elsewhere() -> Path:
    """Lists the games that were saved outside the games folder, one path a line."""
    return data_folder() / "elsewhere.txt"


def _kept_elsewhere() -> list[bytes]:
    try:
        return _elsewhere().read_bytes().splitlines()
    except OSError:
        return []


def remember(path: Path) -> None:
    path = path.resolve()
    with suppress(OSError):  # the game itself is safe; it will only be missing from the list
        if path.parent != games_folder().resolve() and os.fsencode(path) not in _kept_elsewhere():
            _elsewhere().parent.mkdir(parents=True, exist_ok=True)
            with _elsewhere().open("ab") as index:
                index.write(os.fsencode(path) + b"\n")


def saved_files() -> Iterator[bytes]:
    with suppress(OSError), os.scandir(os.fsencode(games_folder())) as folder:
        yield from (file.path for file in folder if file.name.endswith((b".jsonl", b".toml")))
    yield from _kept_elsewhere()


def has_games() -> bool:
    return any(map(os.path.exists, saved_files()))
