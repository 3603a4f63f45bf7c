"""Measures what each bot's mistakes cost per decision, for `BOT_COSTS` in coach/grades.py."""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from moviola.core.registry import find_game
from moviola.replays.coach.mistakes import Choice, Decision, judge
from moviola.replays.coach.review import choices
from moviola.replays.model.header import BOT_LEVELS
from moviola.replays.model.options import Overrides, configure
from moviola.replays.play import start_game
from moviola.replays.play.host import move_chooser
from moviola.replays.story.story import Story

GAMES = {
    "piquet": ("piquet", Overrides("picchetto", {})),
    "short piquet": ("piquet", Overrides("picchetto", {"target": "50"})),
    "piquet partie": ("piquet", Overrides("rubicon", {})),
    "gosu": ("gosu", Overrides("gosu", {})),
}
DECISIONS_A_GAME = 20


def positions(kind: str) -> Iterator[Choice]:
    """Decisions from games between casual bots. Every level is asked about the same ones."""
    game = find_game(GAMES[kind][0])
    for seed in count():
        host = start_game.new(game, *configure(game, GAMES[kind][1]), ["Ada", "Bruno"], seed)
        host.play_on(dict.fromkeys((0, 1), game.ai.bots["casual"]))
        made = choices(Story(host.replay))
        yield from Random(seed).sample(made, min(DECISIONS_A_GAME, len(made)))


def cost_per_decision(kind: str, level: str, decisions: int) -> float:
    game, cost = find_game(GAMES[kind][0]), 0.0
    for choice in islice(positions(kind), decisions):
        move = move_chooser(game, level, choice.view, Random(choice.step))()
        judged = judge(game, choice._replace(move=move, table=None))
        assert isinstance(judged, Decision)
        cost += judged.stake.gain if judged.kind == "mistake" else 0
    return cost / decisions


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=BOT_LEVELS)
    parser.add_argument("--decisions", type=int, default=1000)
    parser.add_argument("--kind", action="append", choices=GAMES)
    asked = parser.parse_args()
    for level in asked.levels:
        for kind in asked.kind or GAMES:
            cost = cost_per_decision(kind, level, asked.decisions)
            print(f"{kind}, {level}, {asked.decisions} decisions: {cost:.2f}", flush=True)
