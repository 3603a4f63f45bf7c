"""The time and the memory that the shared page takes, as a game grows."""

import time
import tracemalloc
from random import Random

from msgspec.structs import replace

from moviola.core.events import Proceed, Refusal, TakenBack
from moviola.core.gosu.model.moves import Pass
from moviola.core.gosu.model.options import Options, built_in
from moviola.core.registry import find_game
from moviola.replays.export.sharing import export
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay

LENGTHS = 2_000, 20_000, 49_000  # a replay has at most 50,000 lines


def long_game(steps: int) -> Replay:
    """Gosu for four with a triple pack, who pass late and take back 100 moves rather than end."""
    game, cards, rng = find_game("gosu"), built_in(), Random(1)
    designs = tuple(replace(card, stated_copies=3 * card.copies) for card in cards.designs)
    header = Header("gosu", "gosu", tuple("ABCD"), Options(replace(cards, designs=designs)))
    replay = Replay.empty(game, header)
    timeline = replay.timeline
    while timeline.steps < steps:
        moves = [move for move in game.rules.legal(timeline.state) if move != Pass()]
        move = rng.choice(moves or [Pass()]) if timeline.steps else Proceed()
        course = game.rules.decide(timeline.state, move, rng)
        assert not isinstance(course, Refusal)
        if course.state.winners is None:
            timeline.extend(course.events, course.states)
            continue
        for seat in [0, 1, 2, 3] * 25:
            if step := timeline.last_move_by(seat):
                timeline.extend([TakenBack(seat, step - 1)])
    return replay


def compare() -> None:
    print("The page of a long Gosu game. Memory is the most that writing it adds to the open game")
    for length in LENGTHS:
        replay = long_game(length)
        steps, start = replay.timeline.steps, time.process_time()
        size = len(export(replay, "html"))
        seconds = time.process_time() - start
        tracemalloc.start()  # it slows the work, which is therefore done twice
        export(replay, "html")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"  {steps:>6,} steps{seconds:6.1f} s{peak / 1e6:6.1f} MB, file{size / 1e6:5.1f} MB."
            f" A step:{1e6 * seconds / steps:5.0f} µs,{peak / steps:6,.0f} bytes",
            flush=True,
        )


if __name__ == "__main__":
    compare()
