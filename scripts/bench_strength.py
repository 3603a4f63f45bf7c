"""Plays today's bot:strong against the first release's, with each shuffle played from both seats.

The release runs the table in a process of its own, and sends today's bot what its seat sees.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import IO, NamedTuple

import earlier
import msgspec

from moviola.core.events import Event
from moviola.replays.formats import jsonl

RELEASE_SCRIPT = """
import json, sys, time, msgspec
from moviola.core.registry import find_game
from moviola.replays.match import Match
from moviola.replays.options import Overrides, configure

def send(line):
    print(msgspec.json.encode(line).decode(), flush=True)

for request in sys.stdin:
    name, rules, seed, seat = json.loads(request)
    game, seats = find_game(name), ["bot:strong"]
    seats.insert(seat, "Today")
    match = Match.new(game, *configure(game, Overrides(rules, {})), seats, seed)
    send(match.replay.header)
    narrator, sent, seconds = game.narrator(match.replay.players), 0, []
    while match.proceed() or match.state.winners is None:
        if match.state.to_move == seat:
            events = match.replay.timeline.events
            send([game.redact(event, seat) for event in events[sent:]])
            sent, move = len(events), narrator.parse(match.state, input())
        else:
            think, start = match.bot_to_move(), time.process_time()
            move = think()
            if len(game.legal(match.state)) > 1:
                seconds.append(time.process_time() - start)
        assert match.make(move) is None, move
    settlement = getattr(match.state, "settlement", None)
    send({"winners": match.state.winners, "settlement": settlement, "seconds": seconds})
"""


class Result(NamedTuple):
    """The outcome of one game, for today's bot."""

    won: float  # a draw is half
    settlement: float | None
    margins: list[int]  # the margin in each Piquet deal except the last
    seconds: dict[str, list[float]]  # each bot's time for each move that was not forced


def play(to_table: IO[str], table: IO[str], name: str, rules: str, seed: int, seat: int) -> Result:
    print(json.dumps([name, rules or None, seed, seat]), file=to_table, flush=True)
    game, header, *_nothing = jsonl.parse(table.readline())
    view, seconds = game.rules.start(header.options, 2), []
    rng, bot = Random(seed), game.ai.bots["strong"]
    while isinstance(message := json.loads(table.readline()), list):
        for line in message:
            event: Event = msgspec.json.decode(json.dumps(line), type=game.event_type)
            view = game.rules.evolve(view, event)
        start, move = time.process_time(), bot(view, rng)
        if len(game.rules.legal(view)) > 1:
            seconds.append(time.process_time() - start)
        print(game.text.narrator(header.players).spell(move), file=to_table, flush=True)
    winners, settlement = message["winners"], message["settlement"]
    won = (seat in winners) / len(winners) if winners else 0.5
    gained = None if settlement is None else settlement * (2 * won - 1)
    margins = [deal.points[seat] - deal.points[1 - seat] for deal in getattr(view, "past", ())]
    return Result(won, gained, margins, {"today": seconds, "release": message["seconds"]})


def duplicate_pairs(against: str, game: str, rules: str, seeds: range) -> Iterator[list[Result]]:
    """For each seed, two games with the same cards and the seats exchanged."""
    pipe = subprocess.PIPE
    with (
        earlier.installed(against) as env,
        subprocess.Popen(
            [sys.executable, "-c", RELEASE_SCRIPT], stdin=pipe, stdout=pipe, env=env, text=True
        ) as table,
    ):
        assert table.stdin
        assert table.stdout
        for seed in seeds:
            yield [play(table.stdin, table.stdout, game, rules, seed, seat) for seat in (0, 1)]


def summary(pairs: list[list[Result]]) -> str:
    """The results in one line. A pair's games have the same cards, so intervals are over pairs."""
    won = [50 * sum(result.won for result in pair) for pair in pairs]
    parts = [f"{2 * len(pairs)} games", f"won {earlier.with_interval(won, '.1f')}%"]
    if pairs[0][0].settlement is not None:
        gained = [sum(result.settlement or 0 for result in pair) / 2 for pair in pairs]
        parts.append(f"settlement {earlier.with_interval(gained, '+.1f')}")
    both = [zip(first.margins, second.margins, strict=False) for first, second in pairs]
    if margins := [sum(deal) / 2 for deals in both for deal in deals]:
        parts.append(f"points a deal {earlier.with_interval(margins, '+.2f')}")
    seconds: dict[str, list[float]] = defaultdict(list)
    for result in (result for pair in pairs for result in pair):
        for side, taken in result.seconds.items():
            seconds[side] += taken
    for side, taken in seconds.items():
        mean, worst = 1000 * sum(taken) / len(taken), 1000 * max(taken)
        parts.append(f"{side} {mean:.1f} ms a move (worst {worst:.0f})")
    return ", ".join(parts)


def match(game: str, rules: str, seeds: range, against: str = earlier.RELEASE) -> None:
    pairs = []
    for pair in duplicate_pairs(against, game, rules, seeds):
        pairs.append(pair)
        if len(pairs) % 10 == 0 or len(pairs) == len(seeds):
            print(f"  {rules or game}: {summary(pairs)}", flush=True)


def compare() -> None:
    print("bot:strong against the first release's")
    for game, rules in ("piquet", "picchetto"), ("piquet", "rubicon"), ("gosu", ""):
        match(game, rules, range(10))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--rules", default="")
    parser.add_argument("--against", default=earlier.RELEASE, help="a checkout, or a revision")
    parser.add_argument("--pairs", type=int, default=100, help="at least 2")
    parser.add_argument("--seed", type=int, default=0, help="of the first pair")
    asked = parser.parse_args()
    match(asked.game, asked.rules, range(asked.seed, asked.seed + asked.pairs), asked.against)
