"""What a game leads to: a harder opponent if that was earned, and puzzles on what went wrong."""

from collections import defaultdict
from collections.abc import Sequence

from moviola.replays.coach.grades import Performance, kind_of_game
from moviola.replays.coach.mistakes import Decision
from moviola.replays.lessons.puzzle import puzzles_of
from moviola.replays.model.header import BOT_LEVELS
from moviola.replays.model.replay import Replay

MOST_HINTS = 2
"""With more hints than this, the grade is partly the coach's own."""


def harder_opponent(replay: Replay, judged: Sequence[Decision], hints: int = 0) -> str | None:
    """The next level of bot, if the only person here has earned it against the weakest bot.

    That takes a better grade than that bot's, or the same grade and a win.
    """
    if len(replay.people) != 1 or not replay.header.bots or hints > MOST_HINTS:
        return None
    (seat,) = replay.people
    grade = Performance.of(judged, seat).grade(kind_of_game(replay))
    level = min(map(BOT_LEVELS.index, replay.header.bots.values()))
    if grade is None or level == len(BOT_LEVELS) - 1:
        return None
    has_won = seat in (replay.timeline.state.winners or ())
    return BOT_LEVELS[level + 1] if BOT_LEVELS.index(grade) + has_won > level else None


def ideas_to_practise(replay: Replay, judged: Sequence[Decision]) -> list[str]:
    """The ideas that were missed and have puzzles, the costliest first."""
    with_puzzles = {puzzle.idea.id for puzzle in puzzles_of(replay.game)}
    costs = defaultdict[str, float](float)
    for decision in judged:
        if decision.kind == "mistake" and decision.idea and decision.idea.id in with_puzzles:
            costs[decision.idea.id] += decision.stake.gain
    return sorted(costs, key=costs.__getitem__, reverse=True)
