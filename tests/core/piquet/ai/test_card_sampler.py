from random import Random

import pytest

from moviola.core.piquet.ai.bots import strong
from moviola.core.piquet.ai.card_sampler import equivalent_cards
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.ai.hand_odds import HandOdds
from moviola.core.piquet.model.moves import Play
from tests.core.piquet.ai.views import cards, reasons, view_of, weighed
from tests.core.piquet.deals import PLAYERS, Table


def cavendish(scores=(70, 82), deals_played=5):
    """Example XVII. In the last deal a pique pays 130, and to divide the cards pays 291."""
    table = Table("rubicon", scores, deals_played).deal(
        "AS KS JS AH QH JH TH JC 8C 7C TD 8D",
        "QS TS 9S 8S 7H AC KC QC QD JD 9D 7D",
        "7S 9H 8H AD KD KH TC 9C",
    )
    return table.then("discard JC 8C 7C TD 8D", "discard 8S 9D 7D").play("AH 7H")


MISTAKE = PiquetCoach(cavendish().state).stake.mistake


@pytest.mark.parametrize("seed", range(2))
def test_to_forgo_the_pique_for_the_rubicon_loses_points_and_is_no_mistake(seed):
    ranking = weighed(cavendish(), "QH", 2, seed)
    assert ranking.gap(ranking.leader, Play("QH")).mean < MISTAKE
    assert ranking.points()[Play("AS")] > ranking.points()[Play("QH")] + 10


def test_to_cash_out_for_that_pique_is_a_mistake_because_of_the_rubicon():
    ranking = weighed(cavendish().play("AS 9S AD JD"), "KS", 2)
    assert ranking.leader == Play("QH")
    assert ranking.gap(Play("QH"), Play("KS")).mean > 2 * MISTAKE
    facts = reasons(ranking, Play("QH"), Play("KS"))
    assert facts["rubicon"]["odds"] > facts["rubicon"]["against"]
    assert facts["pique"]["odds"] < facts["pique"]["against"]


def test_winning_this_trick_is_a_weaker_reason_than_the_points_of_the_deal():
    ranking = weighed(cavendish((120, 120)).play("AS 9S AD JD"), "QH")

    kinds = list(reasons(ranking, Play("KS"), Play("QH")))

    assert kinds.index("points") < kinds.index("trick")


def test_strong_forgoes_that_pique():
    assert strong(view_of(cavendish().play("AS 9S AD JD")), Random(0)) == Play("QH")


def test_the_same_pique_is_right_when_the_opponent_is_past_100_already():
    view = view_of(cavendish((120, 120)).play("AS 9S AD JD"))
    assert strong(view, Random(0)) in (Play("KS"), Play("KD"))


ELDER = "AS KS QS JS TS AH KH 7H 8C 7C 8D 7D"
YOUNGER = "9S 8S QH JH TH AC KC QC JC AD QD JD"


def test_cards_with_none_of_the_opponents_between_them_are_one_choice():
    table = Table().deal(ELDER, YOUNGER)
    assert equivalent_cards(view_of(table)) == list(
        map(cards, ["AS KS QS JS TS", "AH KH", "7H", "8C 7C", "8D 7D"])
    )
    assert equivalent_cards(view_of(table.play("8D"))) == [cards("AD"), cards("QD JD")]


def test_the_card_that_was_played_stands_for_its_equals():
    assert weighed(Table().deal(ELDER, YOUNGER), "QS", 0).sampler.moves.count(Play("QS")) == 1
    assert Play("AS") not in weighed(Table().deal(ELDER, YOUNGER), "QS", 0).sampler.moves


def test_a_guard_is_kept_and_the_call_behind_it_is_named():
    # Ada's point of six and her quint can only be spades and hearts. Bruno must keep two hearts.
    table = Table().deal(
        "AS KS QS JS TS 9S AH QH JH TH AC AD", "8S 7S KH 7H KC QC JC TC KD QD JD TD"
    )
    ranking = weighed(table.play("AS 7S KS 8S QS"), "7H")
    assert ranking.leader != Play("7H")
    told = ranking.sampler.reasons(ranking.leader, Play("7H"))
    guard = next(r.facts for r in told if r.kind == "guard" and r.facts["suit"] == "H")
    assert guard["odds"] > guard["against"]


def test_the_inference_counts_what_has_been_played_of_the_point():
    # Bruno holds four of every suit but spades, so Ada's five can be nothing else.
    younger = "AH KH 9H 7H KC QC JC 7C AD QD JD 9D"
    table = Table().deal("AS KS QS 9S 8S QH JH 8H AC 8C KD 7D", younger).play("AS 7H KS 7C 7D 9D")
    called = HandOdds(view_of(table), Random(0)).suit_reason("S")
    assert PiquetCoach(table.state).explain(called, PLAYERS) == (
        "Ada has a point of 5, in spades 100% of the time, and has played 2 of that suit."
    )


def test_equal_cards_are_said_to_be_so():
    ranking = weighed(Table().deal(ELDER, YOUNGER).play("8D"), effort=0.1)
    assert reasons(ranking, Play("JD"), Play("JD")) == {"equals": {"cards": ["QD", "JD"]}}
