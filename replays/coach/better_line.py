"""How a game might continue: by the solver with all cards open, or by the strong bots."""

from collections.abc import Iterator, Sequence
from random import Random

from moviola.core.ai import Coach, Reason
from moviola.core.chance import RecordedChance
from moviola.core.events import Move, Refusal
from moviola.core.game import AnyGame, State
from moviola.replays.model.move_line import MoveLine
from moviola.replays.model.replay import redacted
from moviola.replays.story.line_result import span_end
from moviola.replays.story.story import Story


def best_play(game: AnyGame, coach: Coach[State, Move], state: State) -> Iterator[tuple[int, Move]]:
    """Each mover and a best move, for as long as the position can be solved."""
    while state.to_move is not None and not isinstance(values := coach.exact(state), Reason):
        move = max(values, key=values.__getitem__)
        yield state.to_move, move
        result = game.rules.decide(state, move, RecordedChance())
        assert not isinstance(result, Refusal)
        state = result.state


def finished_by_bots(story: Story, step: int, moves: Sequence[str]) -> MoveLine:
    """The line of those moves after `step`, which strong bots take to the end of the deal or round.

    The story must be the referee's. Each bot knows only what its seat has seen.
    """
    line, bot = story.move_line(step, moves), story.game.ai.bots["strong"]
    told = story.of_line(line)
    views = [told.replay.view(seat) for seat in range(len(story.names))]
    while not line.why_stopped and span_end(told, line.start) is None:
        seat = line.timeline.state.to_move
        assert seat is not None
        view = views[seat]
        view.extend(redacted(story.game, line.timeline.events[view.steps :], seat))
        line.play(bot(view.state, Random(view.steps)))
    return line
