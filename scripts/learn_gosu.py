"""Trains the value network of Gosu's strong bot, by self-play.

The casual bot plays the first batch of games. Each later batch is played one move deep with the
weights learned so far. It needs numpy: pip install '.[learn]'.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from moviola.core.events import Proceed
from moviola.core.gosu.ai import value_network
from moviola.core.gosu.ai.heuristics import ranked
from moviola.core.gosu.ai.lookahead import Lookahead, after
from moviola.core.gosu.ai.network_inputs import features
from moviola.core.gosu.ai.value_network import UNIT, ValueNetwork
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.moves import Pass
from moviola.core.gosu.model.state import State

UNITS = 32
EXPLORATION = (
    0.06  # the share of random moves, so that the network also sees what bad moves lead to
)
WIDTH = 6
TRACE = 0.75  # the lambda of TD(lambda): the weight of later states against the next one

Array = Any


def tables(value_net: ValueNetwork | None, rng: Random) -> Iterator[State]:
    """Plays one game, and yields the state before each turn and at the end."""
    state = after(GAME.rules.start(GAME.rules.rule_set("gosu"), 2), Proceed(), rng).state
    while state.winners is None:
        if state.question is None:
            yield state
        moves = [move for _worth, move in ranked(state)]
        if rng.random() < EXPLORATION:
            move = rng.choice(moves[:WIDTH] + [move for move in moves if move == Pass()])
        elif value_net is None:
            move = moves[0]
        else:
            move = Lookahead(value_net).choice(state, WIDTH, rng)
        state = after(state, move, rng).state
    yield state


class Games:
    """The training data: for each game and seat, the features and results of every turn."""

    def __init__(self) -> None:
        self.features: list[Array] = []
        self.battles: list[Array] = []  # whether the seat won that round's battle; nan if unfought
        self.won: list[float] = []

    def add(self, states: list[State]) -> None:
        *turns, end = states
        for seat in 0, 1:
            rows = [features(state, seat, 1 - seat) for state in turns]
            self.features.append(np.array(rows, np.int8))
            self.won.append((seat in (end.winners or ())) / len(end.winners or [0]))
            battles, later, outcome = [], end, np.nan
            for state in reversed(turns):
                if state.scores != later.scores:
                    outcome = later.scores[seat] > state.scores[seat]
                battles.append(outcome)
                later = state
            self.battles.append(np.array(battles[::-1], np.float32))

    def targets(self, guesses: Array, trace: float) -> Array:
        targets, at = guesses.tolist(), len(guesses)
        for rows, target in zip(reversed(self.features), reversed(self.won), strict=True):
            for _row in range(len(rows)):
                at -= 1
                targets[at], target = target, trace * target + (1 - trace) * targets[at]
        return np.stack([targets, np.concatenate(self.battles)], 1).astype(np.float32)


class Network:
    def __init__(self, inputs: Array) -> None:
        self.rng = np.random.default_rng(0)
        self.mean, self.scale = inputs.mean(0), inputs.std(0) + 0.05
        shapes = (inputs.shape[1] + 1, UNITS), (UNITS + 1, 2)
        self.layers = [self.rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]

    def forward(self, rows: Array) -> tuple[Array, Array, Array]:
        ones = np.ones((len(rows), 1), np.float32)
        inputs = np.hstack([((rows - self.mean) / self.scale).astype(np.float32), ones])
        units = np.hstack([np.maximum(inputs @ self.layers[0], 0), ones])
        scores = units @ self.layers[1]
        return inputs, units, 0.5 + 0.5 * scores / np.sqrt(1 + scores * scores)

    def fit(self, games: Games, traces: list[float]) -> None:
        """Trains one epoch for each trace, with Adam, weight decay and a falling rate."""
        rows = np.concatenate(games.features)
        means, squares = ([np.zeros_like(layer) for layer in self.layers] for _each in range(2))
        for done, trace in enumerate(traces):
            guesses = [self.forward(part)[2][:, 0] for part in np.array_split(rows, 100)]
            targets = games.targets(np.concatenate(guesses), trace)
            rate = 0.002 * (1 - done / len(traces))
            for batch in np.array_split(self.rng.permutation(len(rows)), len(rows) // 512 + 1):
                inputs, units, chances = self.forward(rows[batch])
                misses = np.nan_to_num(chances - targets[batch]) * np.array([1, 0.3], np.float32)
                back = (misses @ self.layers[1][:-1].T) * (units[:, :-1] > 0)
                slopes = inputs.T @ back, units.T @ misses
                for layer, slope, mean, square in zip(
                    self.layers, slopes, means, squares, strict=True
                ):
                    mean += 0.1 * (slope - mean)
                    square += 0.01 * (slope * slope - square)
                    layer -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.1 * layer)

    def weights(self) -> dict[str, Any]:
        """The weights as integers, with the scaling of the inputs folded in."""
        first = self.layers[0][:-1] / self.scale[:, None]
        hidden = np.vstack([first, self.layers[0][-1] - self.mean @ first])
        game, battle = self.layers[1].T
        named = {"game": game, "battle": battle, "hidden": hidden.T}
        return {name: np.rint(UNIT * layer).astype(int).tolist() for name, layer in named.items()}


def as_toml(weights: dict[str, Any]) -> str:
    rows = "".join(f"  {row},\n" for row in weights["hidden"])
    heads = f"game = {weights['game']}\nbattle = {weights['battle']}"
    return f"# Written by scripts/learn_gosu.py.\n{heads}\nhidden = [\n{rows}]\n"


def learn(batches: list[int], out: Path) -> None:
    games, value_net, network = Games(), None, None
    for number, size in enumerate(batches):
        for seed in range(size):
            games.add(list(tables(value_net, Random(f"{number}/{seed}"))))
        traces = [TRACE] * 8 if network else [1.0] + [TRACE] * 8
        network = network or Network(np.concatenate(games.features))
        network.fit(games, traces)
        value_net = ValueNetwork(**network.weights())
        out.write_text(as_toml(network.weights()), "utf-8")
        print(f"learned from {len(games.won) // 2} games", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batches", nargs="*", type=int, default=[3000] + [2000] * 4, help="games")
    parser.add_argument(
        "--out", type=Path, default=Path(value_network.__file__).with_suffix(".toml")
    )
    asked = parser.parse_args()
    learn(asked.batches, asked.out)
