"""Piquet's bots. Each is given only its own seat's view."""

from collections.abc import Mapping
from random import Random

from moviola.core.ai import Ai, Reason
from moviola.core.piquet.ai.casual import casual
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.ai.play import equals
from moviola.core.piquet.model.moves import PiquetMove
from moviola.core.piquet.model.state import State
from moviola.core.race import Race

_EFFORT = {"exchange": 5.0, "calls": 1.0, "play": 2.0}


def strong(view: State, rng: Random, haste: float = 1) -> PiquetMove:
    """The move that the coach likes best at first sight."""
    if view.deal.phase == "play" and len(equals(view)) == 1:
        return casual(view, rng)
    trial = PiquetCoach(view).trial(view, rng)
    if isinstance(trial, Reason):
        return casual(view, rng)
    race = Race(trial)
    race.run(_EFFORT[view.deal.phase] / haste)
    # When the stake is settled either way, points are still worth having.
    stakes, points = race.stakes(), race.points()
    return max(race.running, key=lambda move: (round(stakes[move], 6), round(points[move], 6)))


class _PointsCoach:
    unit, mistake = PiquetCoach.points.unit, PiquetCoach.points.mistake

    def exact(self, state: State) -> Mapping[PiquetMove, int] | None:
        values = PiquetCoach(state).exact(state)
        return None if isinstance(values, Reason) else values

    def estimate(
        self, view: State, rng: Random, also: PiquetMove | None = None
    ) -> Mapping[PiquetMove, float]:
        trial = PiquetCoach(view).trial(view, rng, also)
        if isinstance(trial, Reason):
            return {also: 0} if also else {}
        race = Race(trial)
        race.run(3)
        return race.points()


class _Ai:
    coach = _PointsCoach()
    bots = {"casual": casual, "strong": strong}
    coach_for = PiquetCoach


AI: Ai[State, PiquetMove] = _Ai()
