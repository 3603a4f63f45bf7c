"""Plays bots against each other, on any number of cores. A seed always gives the same games."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from moviola.replays.formats import jsonl
from moviola.replays.model.header import AnyHeader
from moviola.replays.model.replay import Replay
from moviola.replays.play.host import Host
from moviola.replays.simulation.aligned_shuffle import AlignedShuffle, PackAlignment
from moviola.replays.simulation.estimates import Ratio
from moviola.replays.simulation.statistics_plugin import Section, statistics_plugin
from moviola.replays.store.journal import save
from moviola.replays.workers import Workers


class BotsHost(Host):
    """A host that seeds one random generator for each bot, as seeding one for each move is slow."""

    def __init__(self, replay: Replay, seed: int | str, alignment: PackAlignment = ()) -> None:
        super().__init__(replay, seed)
        self.moves = 0
        self._bot_rngs = [Random(f"{seed} seat {seat}") for seat in range(len(replay.players))]
        if alignment:
            self._chance = AlignedShuffle(self._chance, alignment)

    def rng(self, seat: int) -> Random:
        self.moves += 1
        return self._bot_rngs[seat]


class Result(NamedTuple):
    deal: int
    winners: list[str]
    moves: int
    counts: object  # from the game's statistics plug-in, if it has one
    old: object = None  # the counts of the same game played with the old set


def games_a_deal(header: AnyHeader) -> int:
    """The number of distinct rotations of the bots. More games on a deal would repeat one."""
    levels = [header.bots[name] for name in header.players]
    return len({(*levels[shift:], *levels[:shift]) for shift in range(len(levels))})


# A worker gets the header as text. Pickling would copy the options' defaults, msgspec would then no
# longer omit them, and the same game would be written as different bytes.
_parsed = lru_cache(maxsize=2)(jsonl.parse)


class _GameSetup(NamedTuple):
    first_line: str
    folder: Path | None
    alignment: PackAlignment

    def play(self, seed: int, number: int) -> Result:
        """Plays game `number`. The players move round by one seat each game."""
        game, header, *_nothing = _parsed(self.first_line)
        deal, shift = number // games_a_deal(header), number % len(header.players)
        players = header.players[shift:] + header.players[:shift]
        replay = Replay.empty(game, replace(header, players=players))
        host = BotsHost(replay, f"{seed}/{deal}", self.alignment)
        host.play_on()
        if self.folder:
            save(self.folder / f"{game.name}-{seed}-{number + 1:05}.jsonl", jsonl.write(replay))
        timeline, plugin = replay.timeline, statistics_plugin(game)
        winners = [players[seat] for seat in timeline.state.winners or ()]
        counts = plugin and plugin.count_game(timeline.events, timeline.states)
        return Result(deal, winners, host.moves, counts)


def _play(new: _GameSetup, old: _GameSetup | None, seed: int, number: int) -> Result:
    result = new.play(seed, number)
    return result._replace(old=old.play(seed, number).counts) if old else result


class Simulation:
    """A series of games between bots. With `old`, each is played again with those options."""

    def __init__(self, empty: Replay, old: Struct | None = None) -> None:
        self._empty, self._old = empty, old
        self._games = self._moves = 0
        self._wins = {name: Ratio() for name in empty.players}
        plugin, new = statistics_plugin(empty.game), empty.header.options
        self._set_statistics = plugin.set_statistics(new) if plugin else None
        self._comparison = plugin.comparison(new, old) if plugin and old else None
        self.warnings = plugin.warnings([new, old] if old else [new]) if plugin else ()

    def play(
        self, games: int, seed: int, jobs: int, folder: Path | None = None
    ) -> Iterator[Result]:
        """Yields the results. Replays go in `folder`, and the old set's in `folder/against`."""
        header = self._empty.header
        ours, theirs = self._comparison.alignment if self._comparison else ((), ())
        new, old = self._setup(header.options, folder, ours), None
        if self._old:
            old = self._setup(self._old, folder and folder / "against", theirs)
        slow = "strong" in header.bots.values()
        with Workers(min(jobs, games)) as workers:
            chunk = 1 if slow else max(1, min(20, games // (4 * workers.jobs)))
            yield from workers.map(partial(_play, new, old, seed), range(games), chunk)

    def _setup(self, options: Struct, folder: Path | None, alignment: PackAlignment) -> _GameSetup:
        empty = Replay.empty(self._empty.game, replace(self._empty.header, options=options))
        return _GameSetup(jsonl.write(empty).decode(), folder, alignment)

    def count(self, results: Iterable[Result]) -> None:
        for _deal, games in groupby(results, lambda result: result.deal):
            self._add(list(games))

    def _add(self, games: list[Result]) -> None:
        self._games += len(games)
        self._moves += sum(game.moves for game in games)
        for name, wins in self._wins.items():
            wins.add(sum(1 / len(g.winners) for g in games if name in g.winners), len(games))
        counts = [game.counts for game in games]
        if self._set_statistics:
            self._set_statistics.add(counts)
        if self._comparison:
            self._comparison.add(counts, [game.old for game in games])

    def run(self, games: int, seed: int, jobs: int = 1) -> dict[str, Any]:
        self.count(self.play(games, seed, jobs))
        return self.report()

    def report(self) -> dict[str, Any]:
        """The JSON report. All of it except `changes` describes the games with the new set."""
        seats = [
            {
                "name": name,
                "wins": int(won) if (won := round(wins.part, 6)) % 1 == 0 else won,
                "rate": wins.value,
                "interval": [round(bound, 4) for bound in wins.rate_interval()],
            }
            for name, wins in self._wins.items()
        ]
        report: dict[str, Any] = {}
        for part in filter(None, (self._comparison, self._set_statistics)):
            report |= part.report()
        return report | {"games": self._games, "moves": self._moves, "seats": seats}

    def sections(self) -> Sequence[Section]:
        part = self._comparison or self._set_statistics
        return part.sections() if part else ()
