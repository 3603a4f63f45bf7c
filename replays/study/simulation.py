"""Bots against each other, on any number of cores, with the same games for the same seed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from math import sqrt
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from moviola.replays.formats import jsonl
from moviola.replays.model.header import AnyHeader
from moviola.replays.model.replay import Replay
from moviola.replays.play.host import Host
from moviola.replays.sheets.kit import kit_of
from moviola.replays.store.journal import save
from moviola.replays.study.workers import Workers


class BotsHost(Host):
    """Each bot has a stream of luck, since to seed one for each move takes as long as a move."""

    def __init__(self, replay: Replay, seed: int | str) -> None:
        super().__init__(replay, seed)
        self.moves = 0
        self._whims = [Random(f"{seed} seat {seat}") for seat in range(len(replay.players))]

    def luck(self, seat: int) -> Random:
        self.moves += 1
        return self._whims[seat]


class Result(NamedTuple):
    winners: list[str]
    moves: int
    tally: Counter[Any]


@dataclass
class Totals:
    games: int = 0
    moves: int = 0
    wins: dict[str, Fraction] = field(default_factory=dict)
    tally: Counter[Any] = field(default_factory=Counter)

    def add(self, result: Result) -> None:
        self.games += 1
        self.moves += result.moves
        self.tally.update(result.tally)
        for name in result.winners:
            self.wins[name] = self.wins.get(name, 0) + Fraction(1, len(result.winners))

    def seat(self, name: str) -> dict[str, Any]:
        wins = self.wins.get(name, Fraction())
        return {
            "name": name,
            "wins": int(wins) if wins.denominator == 1 else float(wins),
            "rate": float(wins / self.games),
            "interval": [round(bound, 4) for bound in interval(float(wins), self.games)],
        }


def replay_path(folder: Path, header: AnyHeader, seed: int, number: int) -> Path:
    return folder / f"{header.game}-{seed}-{number + 1:05}.jsonl"


# A worker gets the header as its line of text. Pickled, its options would no longer be the very
# defaults that msgspec leaves out, and the same game would be written in other bytes.
_parsed = lru_cache(maxsize=1)(jsonl.parse)


def play_one(first_line: str, seed: int, folder: Path | None, number: int) -> Result:
    """The players move round one seat each game, and the cards change when they are back."""
    game, header, *_nothing = _parsed(first_line)
    cards, shift = divmod(number, len(header.players))
    players = header.players[shift:] + header.players[:shift]
    replay = Replay.empty(game, replace(header, players=players))
    host = BotsHost(replay, f"{seed}/{cards}")
    host.play_on()
    if folder:
        save(replay_path(folder, header, seed, number), jsonl.write(replay))
    timeline = replay.timeline
    winners = [players[seat] for seat in timeline.state.winners or ()]
    return Result(winners, host.moves, kit_of(game).tally(timeline.events, timeline.state))


def simulate(
    empty: Replay, games: int, seed: int, jobs: int, folder: Path | None = None
) -> Iterator[Result]:
    play = partial(play_one, jsonl.write(empty).decode(), seed, folder)
    slow = "strong" in empty.header.bots.values()
    with Workers(min(jobs, games)) as workers:
        chunk = 1 if slow else max(1, min(20, games // (4 * workers.jobs)))
        yield from workers.map(play, range(games), chunk)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    z = 1.96
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(centre - half, 0.0), min(centre + half, 1.0)
