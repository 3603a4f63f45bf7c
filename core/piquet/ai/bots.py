"""Piquet's bots. Each is given only its own seat's view."""

from random import Random

from moviola.core.ai import Ai, Reason
from moviola.core.piquet.ai.casual import casual
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.ai.play import equals
from moviola.core.piquet.model.moves import PiquetMove
from moviola.core.piquet.model.state import State
from moviola.core.race import Race

_EFFORT = 2.0  # twice a hint's, which must also work out its reasons


def strong(view: State, rng: Random, effort: float = _EFFORT) -> PiquetMove:
    """The move that the coach likes best at first sight."""
    if view.deal.phase == "play" and len(equals(view)) == 1:
        return casual(view, rng)
    trial = PiquetCoach(view).trial(view, rng)
    if isinstance(trial, Reason):
        return casual(view, rng)
    return Race(trial).pick(effort)


class _Ai:
    bots = {"casual": casual, "strong": strong}
    coach_for = PiquetCoach


AI: Ai[State, PiquetMove] = _Ai()
