"""Workloads in other game libraries, for comparison. Each returns how many moves it made."""

from collections.abc import Callable
from io import StringIO
from random import Random

import chess.pgn
import pyspiel
import rlcard


def uno_game() -> int:
    """RLCard's Uno with the rules alone, which is how Moviola's games are measured."""
    game, rng, moves = rlcard.make("uno", {"seed": 1}).game, Random(1), 0
    for _game in range(300):
        state, _player = game.init_game()
        while not game.is_over():
            state, _player = game.step(rng.choice(state["legal_actions"]))
            moves += 1
    return moves


def uno_environment() -> int:
    """RLCard's Uno as it is normally used, which also encodes each state for a learner."""
    environment, rng, moves = rlcard.make("uno", {"seed": 1}), Random(1), 0
    for _game in range(150):
        state, _player = environment.reset()
        while not environment.is_over():
            state, _player = environment.step(rng.choice(list(state["legal_actions"])))
            moves += 1
    return moves


def skat() -> int:
    """OpenSpiel's Skat. As in Moviola's games, dealing is timed but not counted as moves."""
    game, rng, moves = pyspiel.load_game("skat"), Random(1), 0
    for _game in range(1000):
        state = game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    return moves


def chess_reader() -> Callable[[], int]:
    """Reads games of 80 random half-moves, checking that each move is legal."""
    rng, boards = Random(1), [chess.Board() for _game in range(80)]
    for board in boards:
        while len(board.move_stack) < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
    texts = [str(chess.pgn.Game.from_board(board)) for board in boards]

    def read() -> int:
        for text in texts:
            chess.pgn.read_game(StringIO(text))
        return sum(len(board.move_stack) for board in boards)

    return read
