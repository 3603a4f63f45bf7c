"""Measures the review: its speed compared with the first release's, and how reliable it is."""

import argparse
import subprocess
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

import earlier

from moviola.core.events import Move
from moviola.core.game import State
from moviola.core.registry import find_game
from moviola.replays.coach.hints import Thoroughness
from moviola.replays.coach.mistakes import LARGE_MISTAKE, Decision
from moviola.replays.coach.review import Review
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.simulation.estimates import interval
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

GAME_OF_RULES = {"picchetto": "piquet", "rubicon": "piquet", "gosu": "gosu"}
RANDOM_MOVE_RATE = 0.1


def seconds(file: Path, env: Mapping[str, str] | None) -> tuple[float, float]:
    """The wall-clock time of `moviola review`, and the processor time of all its processes."""
    start, before = time.perf_counter(), earlier.childrens_seconds()
    command = [*earlier.COMMAND, "review", str(file), "--json"]
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start, earlier.childrens_seconds() - before


def speed(against: str = earlier.RELEASE) -> None:
    print("A whole review: seconds on the clock, and of the processor")
    with earlier.installed(against) as env:
        theirs = Path(env["PYTHONPATH"], "moviola", "replays", "examples")
        for file in sorted(theirs.glob("*.jsonl")):
            (then, then_used), (now, now_used) = seconds(file, env), seconds(file, None)
            print(
                f"  {file.stem[:28]:<30}{now:5.1f} against {then:5.1f}: {then / now:4.1f}x"
                f"{now_used:9.1f} against {then_used:5.1f}: {then_used / now_used:4.1f}x",
                flush=True,
            )


def game_with_slips(rules: str, seed: int) -> Replay:
    """The casual bot against itself, with a move at random now and then, as people make."""
    game = find_game(GAME_OF_RULES[rules])
    host = start_game.new(game, *configure(game, Overrides(rules, {})), ["Ada", "Bruno"], seed)

    def player(view: State, rng: Random) -> Move:
        if rng.random() < RANDOM_MOVE_RATE:
            return rng.choice(game.rules.legal(view))
        return game.ai.bots["casual"](view, rng)

    host.play_on({0: player, 1: player})
    return host.replay


def mistakes(replay: Replay, how: Thoroughness, workers: Workers) -> dict[int, Decision]:
    review = Review(Story(replay), how)
    list(review.run(workers))
    return {each.step: each for each in review.judged if each.kind == "mistake"}


def running_counts(rules: str, seeds: range, workers: Workers) -> Iterator[Counter[str]]:
    """Compare the usual review with one that has another seed and ten times the effort.

    Yields the totals so far after each game.
    """
    counts = Counter[str]()
    for seed in seeds:
        replay = game_with_slips(rules, seed)
        least = LARGE_MISTAKE * replay.game.ai.coach_for(replay.timeline.state).stake.mistake
        found = mistakes(replay, Thoroughness(0, 1), workers).keys()
        sure = mistakes(replay, Thoroughness(1, 10), workers)
        large = {step for step, each in sure.items() if each.stake.gain >= least}
        counts.update(games=1, found=len(found), stand=len(found & sure.keys()))
        counts.update(large=len(large), large_found=len(found & large))
        yield counts


def reliability(rules: str, seeds: range, jobs: int = 0) -> None:
    """Print how many reported mistakes are confirmed, and how many large ones were found."""

    def rate(part: int, whole: int) -> str:
        low, high = interval(part, max(whole, 1))
        return f"{part} of {whole}, {part / max(whole, 1):.0%} ({low:.0%} to {high:.0%})"

    with Workers(jobs) as workers:
        for counts in running_counts(rules, seeds, workers):
            stand = rate(counts["stand"], counts["found"])
            found = rate(counts["large_found"], counts["large"])
            print(
                f"  {rules}, {counts['games']} games: stand {stand}; large found {found}",
                flush=True,
            )


def compare() -> None:
    speed()
    print("Mistakes, under a fresh seed and ten times the effort")
    for rules in GAME_OF_RULES:
        reliability(rules, range(2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "part", choices=["speed", *GAME_OF_RULES], help="or the rules to test trust under"
    )
    parser.add_argument("--against", default=earlier.RELEASE, help="a checkout, or a revision")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--jobs", type=int, default=0)
    asked = parser.parse_args()
    if asked.part == "speed":
        speed(asked.against)
    else:
        reliability(asked.part, range(asked.seed, asked.seed + asked.games), asked.jobs)
