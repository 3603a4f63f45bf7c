from math import sqrt
from random import Random
from statistics import fmean

from moviola.core.piquet.ai.payoffs import Goal, first_lead
from moviola.core.piquet.ai.solver import Solver
from moviola.core.piquet.ai.suit_patterns import patterns_of
from moviola.core.piquet.ai.trick_forecast import Forecaster
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.cards import PACK
from moviola.core.piquet.model.options import PICCHETTO


def test_the_forecast_of_the_play_is_near_what_the_solver_finds():
    rng, solver, forecaster = Random(0), Solver(PICCHETTO), Forecaster(Goal(PICCHETTO))
    misses, values = [], []
    for _ in range(200):
        cards = rng.sample(PACK, 24)
        shape = patterns_of(card_set(cards[:12]), card_set(cards[12:]))
        values.append(solver.value(shape, first_lead(PICCHETTO, 0, 0)))
        misses.append(forecaster.worth(forecaster.start((0, 0), shape))[1] - values[-1])
    assert abs(fmean(misses)) < 1
    assert sqrt(fmean(miss**2 for miss in misses)) < sqrt(fmean(v**2 for v in values)) / 3
