"""One player's record in the library: wins, loss per decision, and mistakes to try again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Move
from moviola.core.game import AnyGame, State
from moviola.core.user_text import fold
from moviola.core.viewpoint import sees
from moviola.replays.coach.grades import Performance
from moviola.replays.coach.mistakes import Choice, Decision, judge
from moviola.replays.coach.practice_migration import take_old_marks
from moviola.replays.coach.review import Review, costliest
from moviola.replays.coach.tasks import key_of
from moviola.replays.library.entry import LibraryEntry
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.play.host import Host
from moviola.replays.store import progress
from moviola.replays.store.loading import load
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

RECENT = 20
"""How many of the latest games are reviewed."""


def own_seat(entry: LibraryEntry, player: str) -> int | None:
    """The seat of the only person at the table, or else of the one with the player's name."""
    people = [seat for seat, name in enumerate(entry.players) if name not in entry.bots]
    own = [seat for seat in people if len(people) == 1 or fold(entry.players[seat]) == fold(player)]
    return own[0] if own else None


class WinRecord(NamedTuple):
    rules: str
    opponents: tuple[str, ...]
    won: int
    played: int


def wins(entries: Iterable[LibraryEntry], player: str) -> list[WinRecord]:
    """The most played first. A game forked from another is not counted."""
    results: dict[tuple[str, tuple[str, ...]], list[bool]] = defaultdict(list)
    for entry in entries:
        seat = own_seat(entry, player)
        if seat is not None and entry.winners is not None and entry.origin is None:
            others = tuple(sorted(entry.players[:seat] + entry.players[seat + 1 :]))
            results[entry.rules, others].append(seat in entry.winners)
    records = [WinRecord(*against, sum(won), len(won)) for against, won in results.items()]
    return sorted(records, key=lambda record: -record.played)


def _mistake_id(replay: Replay, seat: int, step: int) -> str:
    """Stays the same when the game is played on, or its file is moved or given notes."""
    seen = redacted(replay.game, replay.timeline.events[:step], seat)
    return key_of(replay.players, seat, seen).hex()[:20]


def mark_corrected(replay: Replay, seat: int, step: int) -> None:
    """Raises `InputError` if the mark cannot be saved."""
    progress.mark_completed(progress.PRACTICE, _mistake_id(replay, seat, step))


class PastGame:
    """The player's own side of a game in the library, reviewed."""

    def __init__(self, entry: LibraryEntry, replay: Replay, seat: int, workers: Workers) -> None:
        self.entry, self.story = entry, Story(replay, seat)
        origin = replay.header.origin
        review = Review(self.story, since=origin.step if origin else 0)
        list(review.run(workers))
        self.performance = Performance.of(review.judged, seat)
        self.mistakes = costliest(review.judged, seat, "mistake", most=None)
        self.missed_ideas = [mistake.idea.id for mistake in self.mistakes if mistake.idea]
        steps = {mistake.step for mistake in self.mistakes}
        with suppress(InputError):  # the old marks stay where they are, for another try
            for step in take_old_marks(seat, self.performance.decisions, steps):
                mark_corrected(replay, seat, step)
        self._ids = {step: _mistake_id(replay, seat, step) for step in steps}

    def corrected(self) -> set[int]:
        """The steps of the mistakes that have been put right, here or in the viewer."""
        marks = progress.completed(progress.PRACTICE)
        return {step for step, mistake_id in self._ids.items() if mistake_id in marks}


def recent_games(
    entries: Iterable[LibraryEntry], player: str, workers: Workers
) -> Iterator[PastGame]:
    """Yields each game once it is reviewed. An unfinished game against people is skipped."""
    found = 0
    for entry in entries:
        seat, alone = own_seat(entry, player), len(entry.players) - len(entry.bots) == 1
        if seat is None or not (alone or entry.winners is not None):
            continue
        try:
            replay = load(entry.path)
        except InputError:
            continue
        if sees(replay.viewpoint, seat):
            game = PastGame(entry, replay, seat, workers)
            if game.performance.decisions:
                yield game
                found += 1
        if found == RECENT:
            return


def overall(games: Sequence[PastGame]) -> Performance:
    decisions, costs = zip(*(game.performance for game in games), strict=True)
    return Performance(sum(decisions), sum(costs))


def host_before_mistake(replay: Replay, mistake: Decision) -> Host:
    """The game just before the mistake, with bots in all the other seats."""
    others = {name: "casual" for seat, name in enumerate(replay.players) if seat != mistake.seat}
    earlier = Replay.empty(replay.game, replace(replay.header, bots=others))
    earlier.timeline.extend(replay.timeline.events[: mistake.step - 1])
    return Host(earlier)


def judge_retry(game: AnyGame, view: State, first: Decision, move: Move) -> Decision:
    """Judge another move. The original move and the coach's own keep their first verdicts."""
    if move == first.move:
        return first
    if move == first.stake.better:
        return replace(first, move=move, kind="sound")
    second = judge(game, Choice(first.step, first.seat, move, view, None))
    assert isinstance(second, Decision)  # the same view was judged before
    return second
