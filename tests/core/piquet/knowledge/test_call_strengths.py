from itertools import product

from moviola.core.piquet.knowledge.call_strengths import proved_by_answer


def test_an_answer_allows_exactly_the_strengths_for_which_it_is_true():
    strengths = list(product(range(3, 6), range(2, 8)))
    for elders, youngers in product(strengths, strengths):
        truth = {
            "buono": youngers < elders,
            "uguale": youngers == elders,
            "non vale": youngers > elders,
        }
        for answer, is_true in truth.items():
            low, high = proved_by_answer(answer, (elders, elders))
            assert (low <= youngers <= high) == is_true
