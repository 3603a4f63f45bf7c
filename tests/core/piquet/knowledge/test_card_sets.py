from moviola.core.piquet.knowledge.card_sets import (
    ABOVE,
    BELOW,
    card_set,
    cards_of,
    has_card,
    lowest_card,
    subsets,
)
from moviola.core.piquet.model.cards import HIDDEN, PACK, beats


def test_a_set_gives_its_cards_back_arranged_and_leaves_hidden_ones_out():
    cards = card_set(["7D", HIDDEN, "AS", "9H", "AS"])
    assert cards_of(cards) == ("AS", "9H", "7D")
    assert [has_card(cards, card) for card in ("9H", "9S", HIDDEN)] == [True, False, False]


def test_above_and_below_follow_the_rule_for_winning_a_trick():
    for card in PACK:
        assert cards_of(ABOVE[card]) == tuple(other for other in PACK if beats(other, card))
        assert cards_of(BELOW[card]) == tuple(other for other in PACK if beats(card, other))
    assert lowest_card(ABOVE["TH"]) == "JH"


def test_subsets_are_every_choice_of_the_cards():
    found = map(cards_of, subsets(card_set(["KS", "8C"])))
    assert sorted(found) == [(), ("8C",), ("KS",), ("KS", "8C")]
