from math import comb
from random import Random

import pytest

from moviola.core.piquet.ai.bots import strong
from moviola.core.piquet.ai.coach import PiquetCoach
from tests.core.piquet.ai.views import cards, move, reasons, view_of, weighed
from tests.core.piquet.deals import PLAYERS, Table

ELDER = "AS KS QS JS TS AH KH 7H 8C 7C 8D 7D"
YOUNGER = "9S 8S QH JH TH AC KC QC JC AD QD JD"
TALON = "7S 9H 8H TC 9C KD TD 9D"


def test_breaking_up_a_quint_major_is_a_mistake_and_is_judged_though_implausible():
    table = Table().deal(ELDER, YOUNGER, TALON)
    ranking, blunder = weighed(table, "discard QS AS", 0.4), move(table, "discard QS AS")
    assert not set(ranking.leader.cards) & set(cards("AS KS QS JS TS AH"))
    assert ranking.gap(ranking.leader, blunder).mean > 5 * PiquetCoach(table.state).stake.mistake
    assert reasons(ranking, ranking.leader, blunder)["quint"]["odds"] == 1


def test_elder_taking_five_draws_a_named_card_a_quarter_of_the_time(monkeypatch):
    monkeypatch.setattr("moviola.core.piquet.ai.move_statistics._MOST_REASONS", 99)
    elder, younger = "AS KS QS JS AH 9H 8H 7H AC 8C 8D 7D", "TS 9S 8S QH JH TH KC QC JC AD QD JD"
    table = Table("classic").deal(elder, younger, "7S KH TC 9C 7C KD TD 9D")
    ranking = weighed(table, "discard AS KS 8C 8D 7D", 0.5)
    assert len(ranking.leader.cards) == 5
    facts = reasons(ranking, ranking.leader, move(table, "discard AS KS 8C 8D 7D"))
    # The fourth ace; or else three named cards, for four kings, queens or jacks.
    three_without_it = comb(16, 2) / comb(20, 5)
    assert facts["quatorze"]["odds"] == pytest.approx(1 / 4 + 3 * three_without_it, abs=0.02)
    assert facts["quatorze"]["against"] == pytest.approx(2 * comb(17, 2) / comb(20, 5), abs=0.02)


def test_a_reason_is_worded_with_both_figures():
    table = Table().deal(ELDER, YOUNGER, TALON)
    ranking = weighed(table, "discard AS KS QS JS TS", 0.3)
    told = ranking.sampler.reasons(ranking.leader, move(table, "discard AS KS QS JS TS"))
    quint = next(reason for reason in told if reason.kind == "quint")
    assert (
        PiquetCoach(table.state)
        .explain(quint, PLAYERS)
        .startswith("Ends with a run of five or more 100% of the time, against ")
    )


def test_the_coach_does_not_fault_the_discards_of_strong():
    for seed in range(2):
        pack = Random(seed).sample(cards(f"{ELDER} {YOUNGER} {TALON}"), 32)
        table = Table().deal(*map(" ".join, (pack[:12], pack[12:24], pack[24:])))
        chosen = strong(view_of(table), Random(seed))
        ranking = weighed(table, f"discard {' '.join(chosen.cards)}", seed=seed + 10)
        assert ranking.gap(ranking.leader, chosen).mean < PiquetCoach(table.state).stake.mistake / 2


def test_a_player_who_needs_only_the_point_throws_aces_to_draw_for_it():
    def aces_thrown(scores):
        table = Table("classic", scores).deal(
            "AS KS AH KH 7H AC KC QC JD TD 9D 8D",
            "QS JS TS 9S JH TH 9H JC TC AD KD QD",
            "8S 7S 8H QH 8C 7C 9C 7D",
        )
        return sum(card[0] == "A" for card in strong(view_of(table), Random(0), 0.5).cards)

    assert aces_thrown((96, 96)) > aces_thrown((0, 0)) == 0
