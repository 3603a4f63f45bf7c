"""Gosu's bots. Each sees only what its own seat has seen, and can play any card set."""

from random import Random

from moviola.core.ai import Ai
from moviola.core.gosu.ai.appraisal import ranked
from moviola.core.gosu.ai.coach import GosuCoach
from moviola.core.gosu.ai.search import Search, plausible
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.state import State

WHIM = 0.1
STAGES = ((1500, 3), (3000, 2), (4500, 1))
"""After so much work in all, the strong bot keeps so many moves."""


def casual(view: State, rng: Random) -> GosuMove:
    """By rule of thumb, and by whim between moves that look much the same."""
    return max(ranked(view), key=lambda scored: scored[0] + WHIM * rng.random())[1]


def strong(view: State, rng: Random) -> GosuMove:
    moves = plausible(view, 5)
    if len(moves) == 1 or view.to_move is None:
        return moves[0]
    search = Search(view, view.to_move, moves, rng)
    for budget, survivors in STAGES:
        search.run(budget)
        search.keep(survivors)
    return next(iter(search.totals))


class _Ai:
    bots = {"casual": casual, "strong": strong}
    coach = GosuCoach()


AI: Ai[State, GosuMove] = _Ai()
