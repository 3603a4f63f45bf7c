"""Measures the review: its speed compared with the first release's, and how reliable it is.

Also how often a large mistake gets an idea, and how steady a hint is from seed to seed.
"""

import argparse
import os
import subprocess
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import earlier

from moviola.core.ai import WIN_CHANCE, Reason
from moviola.core.events import Move
from moviola.core.game import AnyGame, State
from moviola.core.move_ranking import MoveRanking
from moviola.core.piquet.model.moves import Discard
from moviola.core.registry import find_game
from moviola.replays.coach.coach_text import telling_figure
from moviola.replays.coach.hints import HINT_EFFORT, USUAL, Thoroughness, advise, including
from moviola.replays.coach.mistakes import LARGE_MISTAKE, Decision
from moviola.replays.coach.review import Review, choices
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.simulation.estimates import interval
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

GAME_OF_RULES = {"picchetto": "piquet", "rubicon": "piquet", "gosu": "gosu"}
RANDOM_MOVE_RATE = 0.1
HINT_SEEDS = 5


def seconds(file: Path, env: Mapping[str, str] | None) -> tuple[float, float]:
    """The wall-clock time of `moviola review`, and the processor time of all its processes."""
    start, before = time.perf_counter(), earlier.childrens_seconds()
    command = [*earlier.COMMAND, "review", str(file), "--json"]
    with TemporaryDirectory() as home:  # so that nothing is in the cache
        cold = {**(env or os.environ), "HOME": home, "XDG_CACHE_HOME": home}
        subprocess.run(command, env=cold, stdout=subprocess.DEVNULL, check=True)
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


def rate(part: int, whole: int) -> str:
    low, high = interval(part, max(whole, 1))
    return f"{part} of {whole}, {part / max(whole, 1):.1%} ({low:.0%} to {high:.0%})"


def reliability(rules: str, seeds: range, jobs: int = 0) -> None:
    """Print how many reported mistakes are confirmed, and how many large ones were found."""
    with Workers(jobs) as workers:
        for counts in running_counts(rules, seeds, workers):
            stand = rate(counts["stand"], counts["found"])
            found = rate(counts["large_found"], counts["large"])
            print(
                f"  {rules}, {counts['games']} games: stand {stand}; large found {found}",
                flush=True,
            )


def ideas(rules: str, seeds: range, jobs: int = 0) -> None:
    """Print how many of the large mistakes get an idea, and which."""
    named = Counter[str | None]()
    with Workers(jobs) as workers:
        for seed in seeds:
            replay = game_with_slips(rules, seed)
            for each in mistakes(replay, USUAL, workers).values():
                coach = replay.game.ai.coach_for(replay.timeline.states[each.step - 1])
                if each.stake.gain >= LARGE_MISTAKE * coach.stake.mistake:
                    named[each.idea.id if each.idea else None] += 1
    share = rate(named.total() - named[None], named.total())
    print(f"  {rules}, {len(seeds)} games: large mistakes with an idea {share}; {dict(named)}")


def steady_counts(game: AnyGame, view: State) -> Counter[str]:
    """Judge five seeds' hints by one that has another seed and ten times the effort."""
    counts, thorough = Counter[str](), Thoroughness(HINT_SEEDS, 10)
    if isinstance(sure := advise(game, view, thorough), Reason):
        return counts
    stake = game.ai.coach_for(view).stake
    compared = cache(lambda move, rival: reasons_at_length(game, view, move, rival))
    for seed in range(HINT_SEEDS):
        start, hint = time.process_time(), advise(game, view, Thoroughness(seed))
        assert not isinstance(hint, Reason)
        counts.update(hints=1, milliseconds=round(1000 * (time.process_time() - start)))
        sure = including(game, view, sure, hint.best, thorough)
        worths = {each.move: each.worth for each in sure.moves}
        counts["sound"] += worths[sure.best] - worths[hint.best] < stake.mistake
        shown = [(each.worth, worths[each.move]) for each in hint.moves if each.move in worths]
        shown = shown if stake.unit == WIN_CHANCE else []
        for figure in telling_figure(hint.why.reasons) if hint.why and not hint.idea else ():
            if hint.why and (ours := percentages(figure)):
                same = [r for r in compared(hint.best, hint.why.rival) if is_same(r, figure)]
                shown += zip(ours, percentages(same[0]) if same else (inf, inf), strict=True)
        counts["within"] += all(abs(ours - theirs) <= 10 for ours, theirs in shown)
    return counts


def reasons_at_length(game: AnyGame, view: State, move: Move, rival: Move) -> Sequence[Reason]:
    """The reasons for one move against another, on ten times the samples of a hint."""
    sampler = game.ai.coach_for(view).sampler(view, Random(HINT_SEEDS), move)
    assert not isinstance(sampler, Reason)
    if isinstance(rival, Discard) and rival not in sampler.moves:
        return ()  # not on this seed's shortlist, so the figure counts as missed
    effort = 10 * HINT_EFFORT
    MoveRanking(sampler, effort, moves=[move, rival]).run(effort, keep=[move, rival])
    return sampler.reasons(move, rival)


def is_same(one: Reason, other: Reason) -> bool:
    subjects = [
        (each.kind, each.facts.get("suit"), each.facts.get("card")) for each in (one, other)
    ]
    return subjects[0] == subjects[1]


def percentages(reason: Reason) -> list[float]:
    """The move's percentage and its rival's, if the reason compares two."""
    for key, scale in ("share", 1), ("odds", 100):
        if {key, "against"} <= reason.facts.keys():
            return [scale * reason.facts[key], scale * reason.facts["against"]]
    return []


def steadiness(rules: str, seeds: range, decisions: int) -> None:
    """Print how many hints are sound and steady, over that many random decisions of each game."""
    counts = Counter[str]()
    for seed in seeds:
        replay = game_with_slips(rules, seed)
        views = [choice.view for choice in choices(Story(replay))]
        for view in Random(seed).sample(views, min(decisions, len(views))):
            counts += steady_counts(replay.game, view)
        hints = counts["hints"]
        print(
            f"  {rules}, {hints // HINT_SEEDS} decisions: sound {rate(counts['sound'], hints)}; "
            f"percentages within 10 points {rate(counts['within'], hints)}; "
            f"{counts['milliseconds'] / hints:.0f} ms a hint",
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
    parser.add_argument("--ideas", action="store_true", help="count large mistakes with an idea")
    parser.add_argument("--steady", type=int, metavar="N", help="test N hints of each game")
    asked = parser.parse_args()
    games = range(asked.seed, asked.seed + asked.games)
    if asked.part == "speed":
        speed(asked.against)
    elif asked.ideas:
        ideas(asked.part, games, asked.jobs)
    elif asked.steady:
        steadiness(asked.part, games, asked.steady)
    else:
        reliability(asked.part, games, asked.jobs)
