from random import Random

import pytest

from moviola.core.piquet.knowledge.call_ratings import rater
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.cards import PACK, arranged
from moviola.core.piquet.model.declarations import best, call_kinds, scoring_groups, strength, worth
from moviola.core.piquet.model.options import CLASSIC, Options


@pytest.mark.parametrize("options", [CLASSIC, Options(sets=True)], ids=["every run", "best run"])
def test_a_holding_is_rated_as_the_referee_would_rate_its_cards(options):
    rng = Random(0)
    for _ in range(500):
        hand = arranged(rng.sample(PACK, 12))
        assert rater(options)(card_set(hand)) == tuple(
            (
                strength(kind, best(kind, hand)),
                sum(worth(kind, len(group)) for group in scoring_groups(kind, hand, options)),
            )
            for kind in call_kinds(options)
        )
