"""What the user has completed, such as a lesson, or a mistake put right in practice.

Each item is an empty file, `progress/ACTIVITY/ITEM` in the data folder. Creating a file either
happens or does not, so neither a kill nor a second window can damage the other items.
"""

from contextlib import suppress
from pathlib import Path

from moviola.replays.store.folders import data_folder

LESSONS, PRACTICE, PUZZLES = "lessons", "practice", "puzzles"  # the activities


def _folder(activity: str) -> Path:
    return data_folder() / "progress" / activity


def mark_completed(activity: str, item: str) -> None:
    """Both names must be valid file names. Raises `InputError`."""
    # Imported here, so that the home screen, which only reads, does not wait for it.
    from moviola.replays.store.journal import ExistsError, save

    with suppress(ExistsError):
        save(_folder(activity) / item, b"")


def completed(activity: str) -> set[str]:
    try:
        return {path.name for path in _folder(activity).iterdir()}
    except OSError:
        return set()
