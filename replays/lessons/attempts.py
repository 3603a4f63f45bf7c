"""The user's attempts at puzzles. Everything else about their progress is worked out from these."""

from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from moviola.replays.store import progress

_SOLVED, _FAILED = "solved", "failed"


class Attempt(NamedTuple):
    time: datetime
    puzzle_id: str
    is_solved: bool  # with no wrong try and no hint

    @property
    def day(self) -> date:
        return self.time.astimezone().date()


def record(attempt: Attempt) -> None:
    """Raises `InputError`."""
    time, outcome = attempt.time.astimezone(UTC), _SOLVED if attempt.is_solved else _FAILED
    progress.mark_completed(
        progress.PUZZLES, f"{time:%Y%m%dT%H%M%S.%fZ}_{attempt.puzzle_id}_{outcome}"
    )


def attempts() -> list[Attempt]:
    """The earliest first. A puzzle counts once a day, since a second try is from memory."""
    found = []
    for name in progress.completed(progress.PUZZLES):
        # A file manager or a sync tool may leave files of its own.
        with suppress(ValueError, OverflowError):
            time, puzzle_id, outcome = name.split("_")
            if outcome in (_SOLVED, _FAILED):
                when = datetime.fromisoformat(time).astimezone(UTC)
                found.append(Attempt(when, puzzle_id, outcome == _SOLVED))
    first_of_day: dict[tuple[str, date], Attempt] = {}
    for attempt in sorted(found):
        first_of_day.setdefault((attempt.puzzle_id, attempt.day), attempt)
    return list(first_of_day.values())
