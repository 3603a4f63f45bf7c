"""Plays a deal that was ruled from an account again, move by move, so that it can be studied."""

from typing import NamedTuple

from moviola.core.chance import RecordedChance
from moviola.core.decisions import decisions_of
from moviola.core.events import Refusal
from moviola.replays.model.replay import Replay


class PlayedOut(NamedTuple):
    replay: Replay  # the game before the deal, and then the deal with ordinary moves
    steps: dict[int, int]  # each move's step in the record, to its step in `replay`


def played_out(replay: Replay, start: int) -> PlayedOut | None:
    """None unless the move at step `start` is an account in which every card is known."""
    game, timeline = replay.game, replay.timeline
    events = timeline.events[start - 1 : timeline.end_of_move(start)]
    if not (moves := decisions_of(game).recalled_moves(timeline.states[start - 1], events)):
        return None
    again, steps = Replay.empty(game, replay.header), {}
    again.timeline.extend(timeline.events[: start - 1], timeline.states[1:start])
    for index, move in moves:
        result = game.rules.decide(again.timeline.state, move, RecordedChance())
        if isinstance(result, Refusal):  # a forgotten card, or the end of the game
            break
        if index is not None:
            steps[start + index] = again.timeline.steps + 1
        again.timeline.extend(result.events, result.states)
    return PlayedOut(again, steps)


def as_ordinary_move(replay: Replay, step: int) -> tuple[Replay, int]:
    """A replay in which the decision at that step is an ordinary move, and its step there."""
    start = next(at for at in range(step, 0, -1) if replay.timeline.is_move(at))
    again = played_out(replay, start)
    return (again.replay, again.steps[step]) if again and step in again.steps else (replay, step)
