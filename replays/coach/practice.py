"""One player's record, from the library: wins, loss per decision, and mistakes to make again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Move
from moviola.core.game import AnyGame, State
from moviola.core.user_text import fold
from moviola.core.viewpoint import sees
from moviola.replays.coach.mistakes import USUAL, Choice, Decision, judge
from moviola.replays.coach.review import Review
from moviola.replays.model.replay import Replay
from moviola.replays.play.host import Host
from moviola.replays.store.index import index_path
from moviola.replays.store.journal import save
from moviola.replays.store.library_entry import LibraryEntry
from moviola.replays.store.loading import load
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

RECENT = 20
"""So many of the latest games are reviewed."""


def own_seat(entry: LibraryEntry, player: str) -> int | None:
    """That of the only person at the table, or of the one with the player's name."""
    people = [seat for seat, name in enumerate(entry.players) if name not in entry.bots]
    own = [seat for seat in people if len(people) == 1 or fold(entry.players[seat]) == fold(player)]
    return own[0] if own else None


class Tally(NamedTuple):
    rules: str
    opponents: tuple[str, ...]
    won: int
    played: int


def wins(entries: Iterable[LibraryEntry], player: str) -> list[Tally]:
    """The most played first. A game that was played on from another is not counted."""
    results: dict[tuple[str, tuple[str, ...]], list[bool]] = defaultdict(list)
    for entry in entries:
        seat = own_seat(entry, player)
        if seat is not None and entry.winners is not None and entry.origin is None:
            others = tuple(sorted(entry.players[:seat] + entry.players[seat + 1 :]))
            results[entry.rules, others].append(seat in entry.winners)
    tallies = [Tally(*against, sum(won), len(won)) for against, won in results.items()]
    return sorted(tallies, key=lambda tally: -tally.played)


class Findings(msgspec.Struct):
    """What is cached of a review. The rest of a mistake is worked out again when it is wanted."""

    decisions: int
    losses: dict[int, float]  # by the step of each mistake
    mended: set[int] = set()


class PastGame:
    """One's own side of a game in the library."""

    def __init__(self, entry: LibraryEntry, story: Story) -> None:
        self.entry, self.story = entry, story
        origin = story.replay.header.origin
        self.review = Review(story, since=origin.step if origin else 0)
        # Another Moviola may judge otherwise, so the key changes with each installation.
        seen = Path(__file__).stat().st_mtime_ns, story.replay.header, story.timeline.events
        name = f"{sha256(msgspec.json.encode(seen)).hexdigest()[:20]}-{story.viewpoint}.json"
        self._cache = index_path().with_name("reviews") / name
        self.findings = Findings(0, {})

    def study(self, workers: Workers) -> None:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self.findings = msgspec.json.decode(self._cache.read_bytes(), type=Findings)
            if self.findings.losses.keys() <= {choice.step for choice in self.review.choices}:
                return
        list(self.review.run(workers))
        judged = self.review.judged
        losses = {each.step: each.stake.gain for each in judged if each.kind == "mistake"}
        self.findings = Findings(len(judged), losses)
        self._keep()

    def mend(self, step: int) -> None:
        self.findings.mended.add(step)
        self._keep()

    def _keep(self) -> None:
        with suppress(InputError):
            save(self._cache, msgspec.json.encode(self.findings), overwrite=True)


def recent_games(
    entries: Iterable[LibraryEntry], player: str, workers: Workers
) -> Iterator[PastGame]:
    """Each as soon as it is reviewed. One that other people are still playing is left alone."""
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
            game = PastGame(entry, Story(replay, seat))
            game.study(workers)
            if game.findings.decisions:
                yield game
                found += 1
        if found == RECENT:
            return


def loss_per_decision(games: Sequence[PastGame]) -> float:
    """Only mistakes count, since a smaller loss cannot be told from noise."""
    lost = sum(loss for game in games for loss in game.findings.losses.values())
    return lost / sum(game.findings.decisions for game in games)


def table_before(replay: Replay, mistake: Decision) -> Host:
    """The game up to that decision, with nobody at the keyboard but its maker."""
    others = {name: "casual" for seat, name in enumerate(replay.players) if seat != mistake.seat}
    earlier = Replay.empty(replay.game, replace(replay.header, bots=others))
    earlier.timeline.extend(replay.timeline.events[: mistake.step - 1])
    return Host(earlier)


def second_try(game: AnyGame, view: State, first: Decision, move: Move) -> Decision:
    """The coach does not go back on what it said of the two moves that it named."""
    if move == first.move:
        return first
    if move == first.stake.better:
        return replace(first, move=move, kind="sound")
    coach = game.ai.coach_for(view)
    second = judge(Choice(first.step, first.seat, move, view, None), coach, coach, USUAL)
    assert isinstance(second, Decision)  # the same view was judged before
    return second
