"""The games with people elsewhere that the home screen offers."""

from collections.abc import Iterable
from itertools import filterfalse

from moviola.replays.library.entry import (
    FileVersion,
    LibraryEntry,
    entry_from_first_line,
    has_ended,
    latest_first,
)
from moviola.replays.play.guest_list import all_private, private_folder
from moviola.replays.play.joined_games import JoinedGame


def _entries(stamps: Iterable[FileVersion]) -> list[LibraryEntry]:
    """An unreadable file is left out."""
    return [entry for entry in map(entry_from_first_line, stamps) if entry.game]


def latest_joined() -> LibraryEntry | None:
    """The latest unfinished game in which this user is a guest."""
    stamps = latest_first(game.file for game in all_private("joined", JoinedGame))
    return next(iter(_entries(filterfalse(has_ended, stamps))), None)


def your_turns() -> list[LibraryEntry]:
    """The games in shared folders that wait for this user."""
    if not private_folder().is_dir():
        return []
    from moviola.replays.play.network.folder.turns import games_awaiting_you  # slow to import

    return _entries(latest_first(games_awaiting_you()))
