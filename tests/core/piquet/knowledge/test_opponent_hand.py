import pytest
from msgspec.structs import replace

from moviola.core.piquet.ai.casual_bot import casual
from moviola.core.piquet.knowledge.opponent_hand import deduce
from moviola.core.piquet.model.options import CLASSIC, PICCHETTO
from tests.core.piquet.ai.views import cards, sinker, steps, view_of
from tests.core.piquet.deals import Table, random

ELDER = "AS KS QS JS TS AH KH 7H 8C 7C 8D 7D"
YOUNGER = "9S 8S QH JH TH AC KC QC JC AD QD JD"


@pytest.mark.parametrize(
    ("options", "bot"),
    [
        (PICCHETTO, casual),
        (CLASSIC, casual),
        (CLASSIC, random),
        (replace(CLASSIC, sinking=True), sinker),
        (replace(PICCHETTO, sinking=True), sinker),
    ],
)
def test_nothing_false_is_ever_deduced(options, bot):
    proved = 0
    for seed in range(4):
        for table, views in steps(options, [bot, bot], seed):
            for seat, view in enumerate(views):
                must, may, voids = deduce(view, seat)
                truth = set(table.deal.hands[1 - seat])
                assert set(must) <= truth <= {*must, *may}
                assert not [card for card in truth if card[1] in voids]
                proved += len(must)
    assert proved


def test_a_quint_that_only_one_suit_can_make_is_placed():
    table = Table().deal(ELDER, YOUNGER).play("AS 8S")
    must, may, voids = deduce(view_of(table, 1), 1)
    assert must == cards("KS QS JS TS")
    assert "7S" not in may  # the point was five
    assert not voids


def test_a_suit_is_known_to_be_gone_before_it_is_renounced():
    table = Table().deal(ELDER, YOUNGER).play("AS 8S KS 9S QS JD JS QD TS JC")
    assert deduce(view_of(table, 1), 1).voids == ("S",)


def test_a_player_who_fails_to_follow_holds_none_of_that_suit():
    # The seven is the only spade that Ada cannot place, and the calls say nothing about it.
    table = Table().deal(ELDER, YOUNGER).play("AS 8S KS 9S")
    before = deduce(view_of(table, 0), 0)
    assert "7S" in before.may_hold
    assert before.voids == ()
    after = deduce(view_of(table.play("QS JD"), 0), 0)
    assert "7S" not in after.must_hold + after.may_hold
    assert after.voids == ("S",)


def test_with_sinking_a_call_sets_no_upper_limit():
    table = Table(sinking=True).deal(ELDER, YOUNGER)
    table.then("call point AS KS QS JS TS")
    assert "7S" in deduce(view_of(table, 1), 1).may_hold
