"""The user's saved games, and the examples that come with Moviola."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, takewhile
from pathlib import Path

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.library.entry import (
    FileVersion,
    LibraryEntry,
    has_ended,
    latest_first,
    versions_of,
)
from moviola.replays.library.index import LibraryIndex, read_game
from moviola.replays.store.folders import saved_files
from moviola.replays.store.loading import EXAMPLES
from moviola.replays.workers import Workers

BATCH = 30  # files are indexed this many at a time
_SUFFIXES = ".jsonl", ".toml"


def saved_games() -> list[Path]:
    """The latest first."""
    return [stamp.path for stamp in latest_first(saved_files())]


def examples() -> list[Path]:
    return sorted(EXAMPLES.iterdir())


def saved_and_examples() -> tuple[list[FileVersion], list[FileVersion]]:
    """The saved games, the latest first, and the examples."""
    return latest_first(saved_files()), list(versions_of(map(os.fsencode, examples())))


def in_library() -> list[FileVersion]:
    saved, bundled = saved_and_examples()
    return saved + bundled


def in_folder(folder: Path) -> list[FileVersion]:
    """The replays and sheets in a folder and in those below it. Raises `InputError`."""
    if not folder.is_dir():
        raise InputError(f"{folder}: " + _("This is not a folder."))
    paths = (path for path in folder.absolute().rglob("*") if path.suffix.lower() in _SUFFIXES)
    return list(versions_of(map(os.fsencode, paths)))


def workers_for(unread: Sequence[FileVersion], jobs: int = 0) -> Workers:
    """A few files are read sooner in this process than by starting others."""
    return Workers(1 if len(unread) <= BATCH else jobs)


def fill(
    index: LibraryIndex, unread: Sequence[FileVersion], workers: Workers
) -> Iterator[LibraryEntry]:
    """Read those files into the index, and yield their entries."""
    games = workers.map(read_game, unread)
    while batch := list(islice(games, BATCH)):
        index.add(batch)
        yield from (game.entry for game in batch)


def entries(paths: Iterable[Path]) -> list[LibraryEntry]:
    stamps = list(versions_of(map(os.fsencode, paths)))
    with LibraryIndex() as index:
        known = index.entries()
        with workers_for(unread := [stamp for stamp in stamps if stamp not in known]) as workers:
            known |= {entry.stamp: entry for entry in fill(index, unread, workers)}
    return [known[stamp] for stamp in stamps]


def latest(count: int) -> list[LibraryEntry]:
    return entries(saved_games()[:count])


def latest_unfinished(wanted: Callable[[], bool] = lambda: True) -> LibraryEntry | None:
    """The search stops as soon as `wanted` returns false."""
    replays = (file for file in saved_files() if not file.endswith(b".toml") and wanted())
    stamps = latest_first(replays)
    if not stamps or not wanted():
        return None
    with LibraryIndex() as index:
        known = index.entries()
        for stamp in takewhile(lambda _stamp: wanted(), stamps):
            if stamp not in known and has_ended(stamp):
                continue
            entry = known.get(stamp) or next(fill(index, [stamp], Workers(1)))
            if entry.status == "unfinished":
                return entry
    return None
