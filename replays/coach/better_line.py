"""How a game might continue: by the solver with all cards open, or by the strong bots."""

from collections.abc import Iterator

from moviola.core.ai import Coach, Reason
from moviola.core.chance import RecordedChance
from moviola.core.events import Move, Refusal
from moviola.core.game import AnyGame, SpanStart, State
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.story.story import Story

MAX_STEPS = 120
"""The bots stop after this many steps, even if the deal or round is not over."""


def best_play(game: AnyGame, coach: Coach[State, Move], state: State) -> Iterator[tuple[int, Move]]:
    """Each mover and a best move, for as long as the position can be solved."""
    while state.to_move is not None and not isinstance(values := coach.exact(state), Reason):
        move = max(values, key=values.__getitem__)
        yield state.to_move, move
        result = game.rules.decide(state, move, RecordedChance())
        assert not isinstance(result, Refusal)
        state = result.state


def bot_continuation(replay: Replay, step: int, move: Move) -> Replay:
    """A fork in which `move` follows `step`, and strong bots finish the deal or round.

    Each bot knows only what its seat has seen.
    """
    host, bot = start_game.fork(replay, step, {}, seed=step), replay.game.ai.bots["strong"]
    story = Story(host.replay)
    while (seat := host.state.to_move) is not None and host.step < step + MAX_STEPS:
        first_step = host.step + 1
        choice = move if host.step == step else bot(host.seat(seat).state, host.rng(seat))
        refusal = host.submit(seat, host.step, choice)
        if refusal or SpanStart.LONG_SPAN in map(
            story.span_start, range(first_step, host.step + 1)
        ):
            break
    return host.replay
