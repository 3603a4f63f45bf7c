from random import Random

from moviola.core.piquet.ai.bots import strong
from moviola.core.piquet.ai.coach import PiquetCoach
from tests.core.piquet.ai.views import move, reasons, view_of, weighed
from tests.core.piquet.deals import Table

MISTAKE = PiquetCoach(Table("rubicon").state).stake.mistake
ELDER = "AS KS QS JS TS AH KH 7H 8C 7C 8D 7D"
YOUNGER = "9S 8S QH JH TH AC KC QC JC AD QD JD"
POINTS = "call point AS KS QS JS TS", "call point AC KC QC JC"


def test_to_sink_a_quint_major_is_a_mistake():
    table = Table("rubicon", sinking=True).deal(ELDER, YOUNGER).then(*POINTS)
    ranking, nothing = weighed(table, "call sequence", 0.5), move(table, "call sequence")
    assert ranking.leader == move(table, "call sequence AS KS QS JS TS")
    assert ranking.points()[ranking.leader] - ranking.points()[nothing] > 10
    assert ranking.gap(ranking.leader, nothing).mean > 2 * MISTAKE
    assert reasons(ranking, ranking.leader, nothing)["sequence"]["against"] == 0


def test_a_trio_that_is_sunk_to_hide_a_guard_is_not_faulted_for_its_points():
    elder = "AS KS QS 9S 8S AH KH AC KC 9C 8D 7D"
    table = Table("rubicon", sinking=True).deal(elder, "JS TS QH JH 9H 8H QC 8C AD KD JD 9D")
    table.then("call point AS KS QS 9S 8S", "call point AD KD JD 9D")
    table.then("call sequence AS KS QS", "call sequence")
    ranking = weighed(table, "call set AS AH AC", 0.5)
    full, sunk = ranking.sampler.moves[0], move(table, "call set AS AH AC")
    assert ranking.points()[full] - ranking.points()[sunk] > PiquetCoach.points.mistake
    assert ranking.gap(full, sunk).mean < MISTAKE


def test_strong_sinks_a_card_when_a_capot_hangs_on_one_trick():
    elder = "AS KS QS JS TS 9S 7S AH KH AC AD 7D"
    table = Table(sinking=True, target=0, deals=6).deal(
        elder, "9H QH JH TH KC QC JC TC KD JD TD 9D"
    )
    assert len(strong(view_of(table), Random(0)).cards) == 6


def test_a_player_who_is_rubiconed_anyway_scores_as_little_as_possible():
    def called(scores):
        table = Table("rubicon", scores, 5, sinking=True).deal(YOUNGER, ELDER)
        table.then("call point AC KC QC JC", "call point AS KS QS JS TS")
        table.then("call sequence AC KC QC JC", "call sequence AS KS QS JS TS")
        return strong(view_of(table), Random(0)).cards

    assert not called((10, 200))
    assert len(called((110, 200))) == 6  # three queens and three jacks
