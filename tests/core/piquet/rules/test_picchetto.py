"""Each rule of Picchetto: the outcome worked out from the rule, then the referee's report."""

import pytest

from moviola.core.chance import RecordedChance
from moviola.core.events import Proceed, Resign
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.cards import PACK
from moviola.core.piquet.model.events import Answered, Called, Counted, Dealt
from moviola.core.piquet.model.moves import Lay
from moviola.core.viewpoint import ONLOOKER
from tests.core.piquet.deals import ADA, BRUNO, NARRATOR, Table

# Three of each suit and no run: the point is A Q 10, 31 pips, against K J 9, 29.
FLAT = "♠ A Q 10 ♥ A Q 10 ♣ A Q 10 ♦ A Q 10", "♠ K J 9 ♥ K J 9 ♣ K J 9 ♦ K J 9"
TALON = "8S 7S 8H 7H 8C 7C 8D 7D"
# Elder has every spade and the top hearts, and so every trick.
SWEEP = "♠ A K Q J 10 9 8 7 ♥ A K Q J", "♣ A K Q J 10 9 8 ♦ A K Q J 10"
SWEEP_PLAY = "AS AC KS KC QS QC JS JC TS TC 9S 9C 8S 8C 7S AD AH KD KH QD QH JD JH TD"


def test_the_pack_has_32_cards_from_seven_to_ace():
    assert sorted(PACK) == sorted(rank + suit for rank in "789TJQKA" for suit in "SHDC")


def test_the_lower_cut_deals_and_equal_ranks_cut_again(snapshot):
    table = Table(join=False).make(Proceed(), ("9S", "9H"))
    assert table.state.next_dealer is None
    table.make(Proceed(), ("AS", "KD"))
    assert table.state.next_dealer == 1
    assert table.report("cut") == snapshot


def test_the_deal_alternates():
    table = Table(target=500).deal(*SWEEP).play(SWEEP_PLAY)
    again = Lay(1, table.events(Dealt)[0].hands, None)
    assert GAME.rules.decide(table.state, again, RecordedChance()).rule == "piquet.cut"
    assert table.make(Proceed()).state.deal.dealer == 0


def test_a_deal_is_twelve_each_and_eight_in_the_talon(snapshot):
    table = Table().make(Proceed(), PACK)
    deal = table.state.deal
    assert (deal.hands, deal.talon) == ((PACK[:12], PACK[12:24]), PACK[24:])
    assert table.state.to_move == 0
    assert table.report("deal") == snapshot


def test_a_card_cannot_be_dealt_twice():
    lay = Lay(1, (PACK[:12], PACK[11:23]), None)
    assert GAME.rules.decide(Table().state, lay, RecordedChance()).rule == "piquet.deal"


def test_the_exchange_takes_from_the_top_of_the_talon(snapshot):
    table = Table().deal(*FLAT, TALON).then("discard TS TH", "discard 9S 9H 9C")
    assert table.state.deal.drawn == (("8S", "7S"), ("8H", "7H", "8C"))
    assert table.state.deal.talon == ("7C", "8D", "7D")
    assert table.report("exchange") == snapshot


def test_younger_may_take_all_eight_if_elder_takes_none():
    table = Table().deal(*FLAT, TALON).then("discard", "discard KS JS 9S KH JH 9H KC JC")
    assert table.state.deal.talon == ()


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "discard AS QS TS AH QH TH", "Ada may exchange 0 to 5 cards, not 6."),
        (
            ["discard AS QS TS AH QH"],
            "discard KS JS 9S KH",
            "Bruno may exchange 0 to 3 cards, not 4.",
        ),
        ([], "discard KS", "Ada does not hold K♠."),
        ([], "discard AS AS", "Ada names A♠ twice."),
        ([], "AS", "The exchange comes first: Ada is to discard."),
        (["discard", "discard"], "discard AS", "The exchange is over."),
    ],
)
def test_a_wrong_exchange_is_refused(before, move, reason):
    refusal = Table().deal(*FLAT, TALON).then(*before).refusal(move)
    assert (refusal.rule, NARRATOR.refusal(refusal).text) == ("piquet.exchange", reason)


@pytest.mark.parametrize(
    ("hands", "answer", "pips", "scored"),
    [
        pytest.param(SWEEP, "buono", [], [("point", ADA, 8)], id="longer"),
        pytest.param(SWEEP[::-1], "non vale", [], [("point", BRUNO, 8)], id="shorter"),
        pytest.param(FLAT, "uguale", [31, 29], [("point", ADA, 3)], id="richer"),
        pytest.param(FLAT[::-1], "uguale", [29, 31], [("point", BRUNO, 3)], id="poorer"),
        pytest.param(
            ("♠ K Q 9 7 ♥ A 8 7 ♣ A 8 7 ♦ 8 7", "♠ A J 8 ♥ Q J 9 ♣ K Q 10 9 ♦ A K"),
            "uguale",
            [36, 39],
            [("point", BRUNO, 4)],
            id="court cards count ten",
        ),
        pytest.param(
            ("♠ 10 9 8 7 ♥ A K 9 8 ♣ A 8 ♦ 8 7", "♠ A K Q ♥ Q J 7 ♣ K Q 10 7 ♦ A K"),
            "uguale",
            [38, 37],
            [("point", ADA, 4)],
            id="of two suits the richer",
        ),
        pytest.param(
            ("♠ K Q 9 8 ♥ A 8 7 ♣ A 8 7 ♦ 8 7", "♠ A J 7 ♥ Q J 9 ♣ K Q 9 ♦ A 10 9"),
            "buono",
            [],
            [("point", ADA, 4)],
            id="length before pips",
        ),
        pytest.param(
            ("♠ K Q 9 8 ♥ A 8 7 ♣ A K Q ♦ 8 7", "♠ A J 7 ♥ Q J 9 ♣ J 10 9 8 ♦ A K"),
            "uguale",
            [37, 37],
            [],
            id="equal pips",
        ),
    ],
)
def test_the_point(hands, answer, pips, scored, snapshot):
    table = Table().deal(*hands)
    assert table.events(Answered)[0].answer == answer
    assert [counted.pips for counted in table.events(Counted)] == pips
    assert table.scored("point") == scored
    assert table.report("point") == snapshot


@pytest.mark.parametrize(("length", "points"), [(3, 3), (4, 4), (5, 15), (6, 16), (7, 17), (8, 18)])
def test_a_run_scores_by_the_table(length, points):
    elder = [*PACK[:length], *["AH", "QH", "TH", "8H", "AC", "QC", "TC", "8C", "AD"]][:12]
    younger = "KH JH 9H 7H KC JC 9C 7C KD JD 9D 7D"
    assert Table().deal(" ".join(elder), younger).scored("sequence") == [("sequence", ADA, points)]


@pytest.mark.parametrize(
    ("elder", "younger", "answer", "scored"),
    [
        pytest.param("10 9 8 7", "A K Q 7", "buono", [("sequence", ADA, 4)], id="longer"),
        pytest.param("Q J 10 7", "K Q J 7", "non vale", [("sequence", BRUNO, 3)], id="higher"),
        pytest.param("K Q J 8", "K Q J 7", "uguale", [], id="equal"),
        pytest.param("A Q 10 8", "9 8 7 A", "non vale", [("sequence", BRUNO, 3)], id="elder none"),
        pytest.param("A Q 10 8", "K J 9 7", "niente", [], id="neither"),
    ],
)
def test_the_sequence(elder, younger, answer, scored, snapshot):
    table = Table().deal(f"♠ {elder} ♣ A Q 10 8 ♦ A Q 10 8", f"♥ {younger} ♣ K J 9 7 ♦ K J 9 7")
    assert table.events(Answered)[1].answer == answer
    assert table.scored("sequence") == scored
    assert table.report("sequence") == snapshot


def test_only_the_best_run_scores():
    assert Table().deal(*SWEEP).scored("sequence") == [("sequence", ADA, 18)]


def test_a_call_names_no_suit_and_the_answer_no_card():
    table = Table().deal(*SWEEP)
    calls = [GAME.rules.redact(event, ONLOOKER) for event in table.events(Called | Answered)]
    assert [call.cards for call in calls] == [None] * 4
    assert [(call.said.size, call.said.rank) for call in calls[::2]] == [(8, None), (8, "A")]


def test_a_player_must_follow_suit_if_able(snapshot):
    table = Table().deal(*FLAT).play("QS")
    refusal = table.refusal("KH")
    assert (refusal.rule, refusal.facts["held"]) == ("piquet.follow", ("KS", "JS", "9S"))
    assert table.refusal("8S").rule == "piquet.hand"
    assert NARRATOR.refusal(refusal).text + "\n" + table.play("9S").report("follow") == snapshot


def test_the_higher_card_of_the_suit_led_wins_and_leads(snapshot):
    table = Table().deal(*FLAT).play("QS KS")
    assert (table.state.deal.won, table.state.to_move) == ((0, 1), 1)
    assert table.report("trick") == snapshot


def test_a_card_of_another_suit_never_wins(snapshot):
    table = Table().deal(*SWEEP).play("7S AD")
    assert table.state.deal.won == (1, 0)
    assert table.report("follow", "trick") == snapshot


def test_each_lead_scores_whoever_wins_and_nothing_else_in_play(snapshot):
    table = Table().deal(*FLAT).play("QS KS 9S TS")
    assert table.scored()[1:] == [("lead", ADA, 1), ("lead", BRUNO, 1)]
    assert table.report("lead") == snapshot


def test_the_point_in_play_that_makes_thirty_jumps_to_sixty(snapshot):
    table = Table().deal(*SWEEP).play("AS AC KS KC QS QC")  # 8 + 18 + three leads
    assert table.state.scores == (29, 0)
    assert table.play("JS").state.scores == (60, 0)
    assert table.report("pique") == snapshot


def test_younger_can_jump_although_elder_has_scored():
    table = Table().deal("♣ A K Q J 10 9 8 ♦ A K Q J ♥ 7", SWEEP[0])
    table.play("7H JH AS AC KS KC QS QC JS")
    assert (table.scored("pique"), table.state.scores) == ([("pique", BRUNO, 30)], (1, 60))


def test_earlier_deals_do_not_count_towards_the_jump():
    assert Table(scores=(26, 0)).deal(*FLAT).play("AS").state.scores == (30, 0)


@pytest.mark.parametrize(
    ("play", "tricks", "scored"),
    [
        pytest.param(
            "AS 9S AH 9H AC 9C AD 9D QS JS QH JH TS KS KH TH KC TC KD TD JC QC QD JD",
            (8, 4),
            [("cards", ADA, 10)],
            id="eight",
        ),
        pytest.param(
            "AS 9S AH 9H AC 9C AD 9D QS JS QH JH QC KC KH TH KS TS JC TC KD TD JD QD",
            (7, 5),
            [("cards", ADA, 10)],
            id="seven",
        ),
        pytest.param(
            "AS 9S AH 9H AC 9C AD 9D QS JS QH JH QC KC KH TH KS TS JC TC KD QD JD TD",
            (6, 6),
            [],
            id="six each",
        ),
    ],
)
def test_the_cards(play, tricks, scored, snapshot):
    table = Table().deal(*FLAT).play(play)
    assert (table.state.deal.won, table.scored("cards", "capot")) == (tricks, scored)
    assert table.report("cards") == snapshot


def test_eleven_tricks_are_the_cards_and_no_capot():
    table = Table().deal("♠ A K Q J 10 9 8 7 ♥ A K Q ♦ 7", SWEEP[1])
    table.play(SWEEP_PLAY.replace("JH", "7D"))
    assert (table.state.deal.won, table.scored("cards", "capot")) == ((11, 1), [("cards", ADA, 10)])


def test_capot_is_forty_instead_of_ten(snapshot):
    table = Table().deal(*SWEEP).play(SWEEP_PLAY)
    assert table.scored("cards", "capot") == [("capot", ADA, 40)]
    assert table.state.scores == (8 + 18 + 12 + 30 + 40, 0)
    assert table.report("capot") == snapshot


def test_the_game_is_won_at_once_in_the_order_of_reckoning(snapshot):
    # Ada's point comes before the run that would have taken Bruno there.
    hands = "♠ A Q 10 8 7 ♥ A Q 10 ♦ A Q 10 8", "♠ K J 9 ♥ K J 9 ♣ A K Q J ♦ K J"
    table = Table(scores=(145, 149)).deal(*hands)
    assert (table.state.winners, table.state.scores) == ((0,), (150, 149))
    assert table.refusal("AS").rule == "piquet.game"
    assert table.report("point", "sequence", "game") == snapshot


def test_the_winning_point_still_brings_its_jump():
    table = Table(scores=(120, 0)).deal(*SWEEP).play("AS AC KS KC QS QC JS")
    assert (table.state.winners, table.state.scores) == ((0,), (180, 0))


def test_a_game_to_221_goes_on_past_150():
    assert Table(scores=(149, 0), target=221).deal(*FLAT).state.winners is None


def test_either_player_may_resign_at_any_time(snapshot):
    table = Table().deal(*FLAT).make(Resign(1))
    assert table.state.winners == (0,)
    assert "Ada wins, because Bruno resigned" in table.report("resign")
    assert table.report("resign") == snapshot
