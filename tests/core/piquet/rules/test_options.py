"""Each rule that classic and Rubicon Piquet add."""

import pytest

from moviola.core.errors import InputError
from moviola.core.events import Proceed
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.events import Counted, Extended, Peeked
from tests.core.piquet.deals import ADA, BRUNO, NARRATOR, Table
from tests.core.piquet.rules.test_picchetto import FLAT, SWEEP, SWEEP_PLAY, TALON

BLANK = (
    "♠ A 10 9 ♥ A 8 7 ♣ 10 9 8 ♦ A 8 7",
    "♠ K Q J ♥ K Q J ♣ K Q J ♦ K Q J",
    "8S 7S TH 9H AC 7C TD 9D",
)
# Elder: point 7 and runs of 7 and 5, 39 in all. Younger: three trios, 9.
SETS_LAST = "♠ A K Q J 10 9 8 ♦ J 10 9 8 7", "♥ A K Q J 10 ♣ A K Q J ♦ A K Q"
# Younger has the point, 6. Elder has a quint and a tierce, and four aces: 32.
POINT_FIRST = "♠ A K Q J 10 ♥ A K Q ♣ A 10 ♦ A 7", "♠ 9 7 ♥ 9 7 ♣ K Q J 9 8 7 ♦ 9 8"
# Elder: point 6, a sixième and three aces, 25. Younger has nothing.
NEAR = "♠ A K Q J 10 9 ♥ A K ♣ A 8 ♦ 8 7", "♠ 8 7 ♥ Q 10 8 ♣ J 9 7 ♦ A Q J 9"
NEAR_PLAY = "AS 8S KS 7S QS 8H JS 7C TS"
EVEN_PLAY = "AS 9S AH 9H AC 9C AD 9D QS JS QH JH QC KC KH TH KS TS JC TC KD QD JD TD"


def test_carte_blanche_is_shown_and_scores_ten(snapshot):
    table = Table("classic").deal(*BLANK)
    assert table.scored() == [("blanche", ADA, 10)]
    assert len(GAME.rules.redact(table.history[-1][1], 1).cards) == 12
    assert table.report("blanche") == snapshot
    assert Table().deal(*BLANK).scored() == []


def test_after_an_unwritten_exchange_carte_blanche_scores_only_if_claimed():
    assert Table("classic").deal(*BLANK[:2]).scored("blanche") == []
    assert Table("classic").deal(*FLAT, blanche=1).scored("blanche") == [("blanche", BRUNO, 10)]


def test_the_best_sequence_brings_in_the_lesser_ones(snapshot):
    table = Table("rubicon").deal(*SWEEP)
    assert table.scored("sequence") == [("sequence", ADA, 18 + 4)]
    assert table.report("sequence") == snapshot


@pytest.mark.parametrize(
    ("hands", "scored"),
    [
        pytest.param(FLAT, [("set", ADA, 3 * 14)], id="every set held"),
        pytest.param(
            ("♠ A K 9 8 7 ♥ A K 9 8 7 ♣ A K", "♠ Q 10 ♥ Q 10 ♣ Q 10 9 ♦ 10 9 8 7 J"),
            [("set", BRUNO, 14 + 3)],
            id="any four beats any three",
        ),
        pytest.param(
            ("♠ K 9 8 7 ♥ K 9 8 7 ♣ K 9 8 7", "♠ A Q J ♥ A 10 ♣ Q J ♦ 10 9 8 7 K"),
            [("set", ADA, 3)],
            id="nines make no set",
        ),
    ],
)
def test_sets(hands, scored, snapshot):
    table = Table("rubicon", blind_lead=False).deal(*hands)
    assert table.scored("set") == scored
    assert table.report("set") == snapshot


def test_capture_and_last_trick(snapshot):
    table = Table(capture=True, last_trick=True).deal(*FLAT).play(EVEN_PLAY)
    assert table.scored("capture", "last") == [("capture", BRUNO, 1), ("last", BRUNO, 1)]
    assert table.report("capture", "last") == snapshot


def test_an_unanswered_pique(snapshot):
    table = Table("rubicon").deal(*NEAR).play(NEAR_PLAY)
    assert table.state.scores == (60, 0)
    assert table.report("pique") == snapshot


def test_any_score_of_the_opponents_stops_an_unanswered_pique():
    table = Table("rubicon", repique="off").deal(*NEAR, blanche=1).play(NEAR_PLAY)
    assert table.state.scores == (30, 10)
    assert "No pique for Ada: Bruno had already scored carte blanche." in table.log()[-1]


def test_with_pique_off_nothing_jumps():
    assert Table(pique="off").deal(*SWEEP).play(SWEEP_PLAY).state.scores == (8 + 18 + 12 + 40, 0)


def test_thirty_by_declarations_alone_is_no_pique():
    table = Table(lesser_sequences=True).deal(*SWEEP).play("AS")
    assert (table.scored("pique"), table.state.scores) == ([], (31, 0))


def test_a_repique_reckons_before_the_opponents_sets(snapshot):
    table = Table("rubicon").deal(*SETS_LAST).play("AS")
    assert table.state.scores == (7 + 32 + 60 + 1, 9)
    assert table.scored("pique") == []
    assert table.report("repique") == snapshot


def test_under_shutout_any_declaration_stops_a_repique():
    table = Table("rubicon", repique="shutout").deal(*SETS_LAST).play("AS")
    assert table.state.scores == (40, 9)
    assert "No repique for Ada, with 39: Bruno scored the sets." in table.log()[-1]
    assert Table("rubicon", repique="shutout").deal(*SWEEP).scored("repique") == [
        ("repique", ADA, 60)
    ]


def test_a_point_that_is_not_yet_told_still_stops_a_repique():
    table = Table("rubicon").deal(*POINT_FIRST)
    assert table.state.scores == (18 + 14, 0)
    assert table.play("AS").state.scores == (33, 6)
    assert "Bruno scored the point, reckoned first." in table.log()[-1]


def test_younger_can_repique_although_elder_leads_first():
    table = Table("rubicon").deal(*SWEEP[::-1]).play("AC")
    assert table.scored() == [
        ("point", BRUNO, 8),
        ("sequence", BRUNO, 22),
        ("repique", BRUNO, 60),
        ("lead", ADA, 1),
    ]


def test_an_equal_point_does_not_stop_a_repique():
    hands = "♠ A K 9 7 ♥ A K Q ♣ A K Q ♦ A K", "♠ J 8 ♥ J 9 8 ♣ J 9 8 ♦ Q 10 9 8"
    table = Table("rubicon").deal(*hands)  # 37 pips each; two tierces; aces and kings
    assert table.scored() == [("sequence", ADA, 6), ("set", ADA, 28), ("repique", ADA, 60)]


def test_a_blind_lead_hears_only_the_answers(snapshot):
    table = Table("rubicon").deal(*FLAT[::-1])
    assert table.scored() == []
    assert [counted.pips for counted in table.events(Counted)] == [29, None]
    assert "\n".join(table.play("KS").log()) == snapshot
    assert table.state.scores == (1, 3 + 42 + 60)


def test_a_declaration_that_wins_is_told_at_once():
    table = Table("classic", scores=(99, 94)).deal(*POINT_FIRST)
    assert (table.state.winners, table.state.scores) == ((1,), (99, 100))


def test_what_waited_is_told_before_elders_winning_call():
    table = Table("classic", scores=(90, 0)).deal(*POINT_FIRST)
    assert table.scored() == [("point", BRUNO, 6), ("sequence", ADA, 18)]


def test_compulsory_exchanges():
    table = Table("rubicon").deal(*FLAT, TALON)
    assert table.refusal("discard").facts["least"] == 1
    assert table.then("discard TS").refusal("discard").rule == "piquet.exchange"
    assert (
        Table("classic").deal(*FLAT, TALON).then("discard TS", "discard").state.deal.phase == "play"
    )


def test_elder_alone_sees_what_is_left_of_the_first_five(snapshot):
    table = Table("classic").deal(*FLAT, TALON).then("discard TS TH")
    (peeked,) = table.events(Peeked)
    assert peeked.cards == ("8H", "7H", "8C")
    assert GAME.rules.redact(peeked, 1).cards == ("??",) * 3
    assert table.report("exchange") == snapshot


def test_what_is_sunk_does_not_score(snapshot):
    table = Table("rubicon", sinking=True, blind_lead=False).deal(*SWEEP)
    table.then("call point ♠ A K Q J 10 9", "call point ♣ A K Q J 10 9 8")
    table.then("call sequence ♠ A K Q J 10 9", "call sequence", "call set", "call set")
    assert table.scored() == [("point", BRUNO, 7), ("sequence", ADA, 16)]
    assert table.report("point", "sequence", "set") == snapshot


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("call point ♠ A K Q 10", "piquet.point"),
        ("call point AS AH", "piquet.point"),
        ("call set AS AH AC", "piquet.sinking"),
        ("AS", "piquet.sinking"),
    ],
)
def test_a_wrong_call_is_refused(move, rule):
    assert Table(sinking=True).deal(*FLAT).refusal(move).rule == rule


def test_the_full_call_is_offered_first():
    moves = GAME.rules.legal(Table(sinking=True).deal(*SWEEP).state)
    assert NARRATOR.spell(moves[0]) == "call point AS KS QS JS TS 9S 8S 7S"
    assert len(moves) == len(set(moves)) == 255 + 15 + 1


def last_deal(scores, deals_played=5):
    """Ends with Ada 10 up (point 3, seven leads) and Bruno 5 up (five leads)."""
    table = Table(scores=scores, deals_played=deals_played, target=0, deals=6)
    return table.deal(*FLAT).play(EVEN_PLAY)


@pytest.mark.parametrize(
    ("totals", "winner", "settlement"),
    [((105, 101), 0, 104), ((97, 89), 0, 286), ((100, 130), 1, 130), ((99, 130), 1, 329)],
)
def test_the_settlement(totals, winner, settlement, snapshot):
    table = last_deal((totals[0] - 10, totals[1] - 5))
    assert table.state.scores == totals
    assert (table.state.winners, table.state.settlement) == ((winner,), settlement)
    assert table.report("partie") == snapshot


def test_level_totals_play_two_more_deals_and_then_draw(snapshot):
    table = last_deal((100, 105))
    assert (len(table.events(Extended)), table.state.winners) == (1, None)
    assert table.deal(*FLAT).play(EVEN_PLAY).state.winners is None
    table.deal(*FLAT).play(EVEN_PLAY)
    assert (table.state.scores, table.state.winners) == ((125, 125), ())
    assert GAME.rules.objection(table.state, Proceed()).rule == "piquet.partie"
    assert table.report("partie") == snapshot


def test_a_game_needs_a_target_or_a_number_of_deals():
    with pytest.raises(InputError, match="would never end"):
        Table(target=0)


def test_a_traditional_word_is_explained_only_the_first_time():
    log = Table("rubicon").deal(*SETS_LAST).log()
    assert "Ada calls a septième (a run of 7), A to 8" in log
    assert "Ada +32 for a septième, A to 8 and a quint (a run of 5), J to 7" in log
