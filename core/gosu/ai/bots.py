"""Gosu's bots. Each sees only what its own seat has seen, and can play any card set."""

from random import Random

from moviola.core.ai import Ai
from moviola.core.club_bot import club_bot
from moviola.core.gosu.ai.coach import GosuCoach, cannot_evaluate
from moviola.core.gosu.ai.heuristics import ranked
from moviola.core.gosu.ai.idea_text import TITLES
from moviola.core.gosu.ai.move_sampler import GosuSampler
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.state import State
from moviola.core.move_ranking import MoveRanking

NOISE = 0.1

MARGIN = 5
"""The strong bot skips moves whose winning chance looks this many points below the best."""


def casual(view: State, rng: Random) -> GosuMove:
    """Plays the best move by rules of thumb, with a little noise to vary close choices."""
    return max(ranked(view), key=lambda scored: scored[0] + NOISE * rng.random())[1]


def strong(view: State, rng: Random) -> GosuMove:
    if cannot_evaluate(view):
        return casual(view, rng)
    sampler = GosuSampler(view, rng, margin=MARGIN)
    return sampler.moves[0] if len(sampler.moves) == 1 else MoveRanking(sampler).pick(effort=1)


class _Ai:
    bots = {"casual": casual, "club": club_bot(casual, strong), "strong": strong}
    idea_titles = TITLES

    def coach_for(self, state: State) -> GosuCoach:
        return GosuCoach()


AI: Ai[State, GosuMove] = _Ai()
