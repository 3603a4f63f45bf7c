"""Finds the marks of corrected mistakes that releases before 0.3.0 kept in their cache.

Those files are named after the time of an installation that is gone, so the name does not
identify the game. A file is matched by its seat, its number of decisions and its mistakes' steps.
"""

from collections.abc import Iterator, Set
from contextlib import suppress

import msgspec

from moviola.replays.store.folders import cache_folder


class _OldReview(msgspec.Struct):
    decisions: int
    losses: dict[int, float]
    mended: set[int] = set()


def take_old_marks(seat: int, decisions: int, mistakes: Set[int]) -> Iterator[int]:
    """The marked steps of the game with that review. A file is deleted once it has no more use."""
    for path in (cache_folder() / "reviews").glob("*.json"):
        with suppress(OSError, ValueError, msgspec.DecodeError):
            old = msgspec.json.decode(path.read_bytes(), type=_OldReview)
            same_review = old.decisions == decisions and old.losses.keys() == mistakes
            if same_review and path.stem.endswith(f"-{seat}"):
                yield from old.mended
                path.unlink()
            elif not old.mended:
                path.unlink()
