"""Measures the time and memory of making the shared page, as a game grows. Unix only."""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import earlier
from msgspec.structs import replace

from moviola.core.events import Proceed, Refusal, TakenBack
from moviola.core.gosu.model.moves import Pass
from moviola.core.gosu.model.options import Options, built_in
from moviola.core.registry import find_game
from moviola.replays.export.sharing import export
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay

LENGTHS = 2_000, 20_000, 49_000  # a replay has at most 50,000 lines
# A child's peak memory includes that of the process that forked it, and this process holds a long
# game. So the command is started from a small process in between.
MEASURING_SCRIPT = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def long_game(steps: int) -> Replay:
    """A Gosu game for four, with a triple pack, that lasts at least that many steps.

    The players pass only when they must, and take back 100 moves whenever the game would end.
    """
    game, cards, rng = find_game("gosu"), built_in(), Random(1)
    designs = tuple(replace(card, stated_copies=3 * card.copies) for card in cards.designs)
    header = Header("gosu", "gosu", tuple("ABCD"), Options(replace(cards, designs=designs)))
    replay = Replay.empty(game, header)
    timeline = replay.timeline
    while timeline.steps < steps:
        moves = [move for move in game.rules.legal(timeline.state) if move != Pass()]
        move = rng.choice(moves or [Pass()]) if timeline.steps else Proceed()
        result = game.rules.decide(timeline.state, move, rng)
        assert not isinstance(result, Refusal)
        if result.state.winners is None:
            timeline.extend(result.events, result.states)
            continue
        for seat in [0, 1, 2, 3] * 25:
            if step := timeline.last_move_by(seat):
                timeline.extend([TakenBack(seat, step - 1)])
    return replay


def cost(*arguments: object) -> tuple[float, float]:
    """The command's processor seconds and peak megabytes."""
    command = [sys.executable, "-c", MEASURING_SCRIPT, *earlier.COMMAND, *map(str, arguments)]
    seconds, peak = map(float, subprocess.check_output(command).split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def compare() -> None:
    print("moviola share, from a long Gosu replay to its page")
    with tempfile.TemporaryDirectory() as folder:
        for length in LENGTHS:
            source, page = Path(folder, f"{length}.jsonl"), Path(folder, f"{length}.html")
            source.write_bytes(export(long_game(length), "jsonl"))
            seconds, peak = cost("share", source, "-o", page)
            size = page.stat().st_size / 2**20
            print(
                f"  {length:>6,} steps {seconds:5.1f} s {peak:4.0f} MB, page {size:4.1f} MB",
                flush=True,
            )


if __name__ == "__main__":
    compare()
