from random import Random

import pytest

from moviola.core.piquet.ai.payoffs import declared_points
from moviola.core.piquet.knowledge.call_ratings import rater
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.cards import PACK, arranged
from moviola.core.piquet.rules.scoring import declaration_awards, points_of
from tests.core.piquet.deals import Table


@pytest.mark.parametrize("repique", ["in-order", "shutout", "off"])
@pytest.mark.parametrize("scores", [(0, 0), (68, 90)])
def test_simulated_declarations_score_as_the_referee_reckons_them(repique, scores):
    rng = Random(0)
    for _ in range(150):
        # Cutting a barely shuffled pack gives long runs, and so repiques, to both players.
        order = sorted(PACK, key=lambda card: PACK.index(card) + rng.gauss(0, 4))
        hands = rng.sample([arranged(order[:12]), arranged(order[-12:])], 2)
        state = Table("classic", scores, repique=repique).deal(*map(" ".join, hands)).state
        ratings = [rater(state.options)(card_set(hand)) for hand in hands]
        needs = 100 - scores[0], 100 - scores[1]
        expected = tuple(points_of(declaration_awards(state), seat) for seat in (0, 1))
        assert declared_points(*ratings, (0, 0), state.options, needs) == expected
