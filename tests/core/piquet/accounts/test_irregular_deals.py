"""Each row of the laws, worked out on one deal under Rubicon's rules."""

import pytest

from moviola.core.errors import InputError
from moviola.replays.story.story import Story
from tests.replays.sheets.piquet.sheet_builders import (
    assert_it_can_be_told_and_shared,
    ranges,
    remedies,
    score,
    sheet,
)

# Ada has the point (5) and a quint (15). Bruno has nothing good but two trios (6).
ADA = "AS KS QS JS TS AH KH 9H 7H 9C 8D 7D"
BRUNO = "9S 8S QH JH TH AC QC JC TC AD JD TD"
PLAY = "AS 8S, KS 9S, QS TH, JS TD, TS JD, AH JH, KH QH, 9H TC, 7H JC, 9C AC, QC 7D, AD 8D"
DEAL = {"elder": ADA, "younger": BRUNO, "play": PLAY}
ADAS_PLAY, BRUNOS_PLAY = 10 + 10, 1 + 2 + 1  # leads, cards; a capture, leads, the last trick
REGULAR = 20 + ADAS_PLAY, 6 + BRUNOS_PLAY
KINGS = {"elder_calls": {"set": "three kings"}, "answers": {"set": "good"}}

CASES = {
    "a false call": (KINGS, ("miscall", "Ada", "miscall"), (0, 10)),
    "waived": (KINGS | {"waived": True}, ("miscall", "Ada", "miscall"), REGULAR),
    "impossible, as Bruno has two aces": (
        {"elder_calls": {"set": "three aces"}, "answers": {"set": "good"}},
        ("miscall", "Ada", "impossible"),
        REGULAR,
    ),
    "impossible, as Bruno discarded two kings": (
        KINGS | {"younger_discards": "KC KD"},
        ("miscall", "Ada", "impossible"),
        REGULAR,
    ),
    "the wrong suit": (
        {"elder_calls": {"sequence": "quint major in clubs"}},
        ("miscall", "Ada", "misnamed"),
        REGULAR,
    ),
    "a false call that is not allowed": (
        {"younger_calls": {"point": "five cards"}, "answers": {"point": "good"}},
        ("miscall", "Bruno", "not allowed"),
        REGULAR,
    ),
    "a false answer": (
        {"answers": {"point": "not good"}},
        ("miscall", "Bruno", "miscall"),
        (40, 0),  # his trios still stop her pique
    ),
    "elder calls less": (
        {"elder_calls": {"sequence": "quart major"}},
        ("omission", "Ada", "undercall"),
        (5 + 4 + ADAS_PLAY, 10),
    ),
    "elder calls less, but too much to be beaten": (
        {"elder_calls": {"sequence": "quart major"}, "elder_discards": "KC QD 8C"},
        ("omission", "Ada", "unbeatable"),
        REGULAR,
    ),
    "elder calls nothing": (
        {"elder_calls": {"sequence": "nothing"}},
        ("omission", "Ada", "undercall"),
        (5 + ADAS_PLAY, 6 + 10),  # his two tierces are now good
    ),
    "younger leaves a trio out": (
        {"younger_calls": {"set": "three jacks"}},
        ("omission", "Bruno", "undercall"),
        (40, 3 + BRUNOS_PLAY),
    ),
    "younger gives way, and still stops the pique": (
        {"elder_calls": {"set": "nothing"}, "answers": {"set": "none"}},
        ("omission", "Bruno", "conceded"),
        (40, BRUNOS_PLAY),
    ),
}


def test_the_deal_as_it_should_have_gone():
    assert score(sheet(DEAL)) == REGULAR == (40, 10)


@pytest.mark.parametrize("case", CASES)
def test_a_fault_in_the_calls(case):
    keys, (rule, who, remedy), corrected = CASES[case]
    replay = sheet(DEAL | keys | {"irregular": True})
    assert remedies(replay) == [(f"piquet.{rule}", who, remedy)]
    assert score(replay) == corrected
    assert_it_can_be_told_and_shared(replay)


@pytest.mark.parametrize("case", [case for case in CASES if case != "waived"])
def test_without_the_key_it_is_a_verdict_with_the_remedy(case):
    keys, (rule, _who, _remedy), _corrected = CASES[case]
    replay = sheet(DEAL | keys)
    (verdict,) = replay.verdicts
    assert verdict.rule == f"piquet.{rule}"
    assert "Cavendish, Law" in verdict.text
    assert "irregular = true" in verdict.text
    assert_it_can_be_told_and_shared(replay)


def test_with_sinking_to_give_way_is_no_fault_and_stops_nothing():
    keys = CASES["younger gives way, and still stops the pique"][0]
    replay = sheet(DEAL | keys, options={"sinking": True})
    assert (remedies(replay), score(replay)) == ([], (40 + 30, BRUNOS_PLAY))


def test_a_false_call_can_be_withdrawn_until_younger_plays():
    replay = sheet(DEAL | KINGS | {"irregular": True, "play": "AS"})
    assert remedies(replay) == [("piquet.miscall", "Ada", "withdrawable")]
    assert score(replay) == (21, 6)


def test_a_false_call_cannot_be_withdrawn_once_younger_has_played():
    replay = sheet(DEAL | KINGS | {"irregular": True, "play": "AS 8S"})
    assert remedies(replay) == [("piquet.miscall", "Ada", "miscall")]
    assert score(replay) == (0, 6)  # she scores nothing, and his two trios are good


def test_a_claim_that_forgets_the_penalty_is_told_so():
    replay = sheet(DEAL | KINGS | {"irregular": True, "claimed": {"Ada": 40, "Bruno": 10}})
    assert [verdict.rule for verdict in replay.verdicts] == ["piquet.miscall"]


@pytest.mark.parametrize(("waived", "brunos"), [(False, 0), (True, 10)])
def test_too_many_cards_score_nothing_and_still_stop_the_pique(waived, brunos):
    replay = sheet(DEAL | {"younger": f"{BRUNO} 7C", "irregular": True, "waived": waived})
    # His five clubs make 48 to her 51.
    assert remedies(replay) == [("piquet.too-many", "Bruno", "too many")]
    assert score(replay) == (40, brunos)
    assert_it_can_be_told_and_shared(replay)


def test_the_twelfth_trick_is_the_last():
    keys = {"younger": f"{BRUNO} 7C", "play": f"{PLAY}, 7C", "irregular": True, "waived": True}
    assert score(sheet(DEAL | keys)) == REGULAR


def test_a_silenced_player_keeps_a_carte_blanche_and_cannot_win_the_game():
    keys = {"younger": f"{BRUNO} 7C", "irregular": True, "blanche": "Bruno"}
    replay = sheet(DEAL | keys, rules="classic", scores={"Bruno": 85})
    assert (score(replay), replay.finished) == ((40, 10), False)


def test_too_few_cards_lose_the_tricks_that_they_cannot_answer():
    keys = {"younger": BRUNO.replace("AD ", ""), "play": PLAY.replace("AD 8D", "8D")}
    replay = sheet(DEAL | keys | {"irregular": True})
    assert remedies(replay) == [("piquet.too-few", "Bruno", "too few")]
    # The twelfth lead and the last trick are Ada's now.
    assert (score(replay), replay.timeline.state.deal.won) == ((42, 8), (10, 2))
    assert_it_can_be_told_and_shared(replay)


def test_a_wrong_count_without_the_key_is_taken_for_a_slip_of_the_pen():
    with pytest.raises(InputError, match=r"younger has 13 cards.*irregular = true"):
        sheet(DEAL | {"younger": f"{BRUNO} 7C"})


TALON = {"talon": "7S 8H KC 7C 8C KD QD 9D", "elder_discards": "7D", "younger_discards": "8S"}


def test_drawing_more_than_was_discarded():
    deal = DEAL | TALON | {"play": "", "younger_draws": 2}
    assert [verdict.rule for verdict in sheet(deal).verdicts] == ["piquet.too-many"]
    replay = sheet(deal | {"irregular": True})
    assert len(replay.timeline.state.deal.hands[1]) == 13
    assert score(replay)[1] == 0
    assert_it_can_be_told_and_shared(replay)


def test_a_revoke_goes_back_to_that_card():
    deal = DEAL | {"play": "AS 8S, KS TH, QS 9S"}
    assert "played again" in sheet(deal).verdicts[0].text
    replay = sheet(deal | {"irregular": True})
    assert remedies(replay) == [("piquet.follow", "Bruno", "revoke")]
    state = replay.timeline.state
    assert ([played.card for played in state.deal.trick], state.to_move) == (["KS"], 1)
    assert_it_can_be_told_and_shared(replay)


def test_a_revoke_shows_in_a_hand_that_nobody_wrote_down():
    (verdict,) = sheet({"elder": ADA, "play": "AS 8S, KS TH, QS 9S"}).verdicts
    assert (verdict.rule, "trick 2" in verdict.text) == ("piquet.follow", True)


def test_a_lead_out_of_turn():
    deal = DEAL | {"play": "AS 8S, AD 7D"}
    (verdict,) = sheet(deal).verdicts
    assert (verdict.rule, "taken back" in verdict.text) == ("piquet.trick", True)
    replay = sheet(deal | {"irregular": True})
    assert remedies(replay) == [("piquet.trick", "Bruno", "lead stands")]
    assert (score(replay), replay.timeline.state.deal.won) == ((21, 7), (1, 1))
    assert_it_can_be_told_and_shared(replay)
    replay = sheet(deal | {"irregular": True, "play": "AS 8S, AD"})
    assert remedies(replay) == [("piquet.trick", "Bruno", "lead taken back")]
    assert (score(replay), replay.timeline.state.to_move) == ((21, 6), 0)


MISDEALT = {"irregular": True, "elder": f"{ADA} 7S", "younger": BRUNO, "talon": TALON["talon"][3:]}


def test_after_thirteen_are_dealt_elder_has_the_choice():
    assert remedies(sheet(MISDEALT)) == [("piquet.deal", "Ada", "may redeal")]
    stands = sheet(MISDEALT | {"elder_discards": "7D 8D", "younger_discards": "8S"})
    assert remedies(stands) == [("piquet.deal", "Ada", "deal stands")]
    assert [len(hand) for hand in stands.timeline.state.deal.hands] == [12, 12]
    assert_it_can_be_told_and_shared(stands)


@pytest.mark.parametrize(
    "keys",
    [
        {},  # at her wish
        {"elder": f"{ADA} 7S 8H", "talon": TALON["talon"][6:]},
        {"elder": ADA[3:], "talon": f"AS {TALON['talon']}"},
        {"elder": ADA, "talon": TALON["talon"].replace("7S", "AS")},
    ],
)
def test_a_void_deal_is_dealt_again_by_the_same_dealer(keys):
    replay = sheet(MISDEALT | keys, DEAL | {"dealer": "Bruno"})
    assert [remedy for _rule, _who, remedy in remedies(replay)] == ["redeal"]
    state = replay.timeline.state
    assert (state.deal_number, len(state.deals), ranges(replay)) == (1, 1, [(40, 40), (10, 10)])
    assert_it_can_be_told_and_shared(replay)


def test_a_miscount_has_its_remedy():
    assert "Law 70" in sheet(DEAL | {"claimed": {"Ada": 41}}).verdicts[0].text


@pytest.mark.parametrize("cut", ["7S KS", "KS 7S", "8H 8D, 7S KS"])
def test_the_higher_card_has_the_choice_of_deal_in_a_partie(cut):
    replay = sheet(DEAL, cut=cut)
    assert score(replay) == REGULAR
    assert_it_can_be_told_and_shared(replay)


def test_at_piquet_au_cent_it_has_not():
    assert [v.rule for v in sheet(DEAL, cut="7S KS", rules="classic").verdicts] == ["piquet.cut"]


@pytest.mark.parametrize(("brunos", "double"), [(49, True), (50, False)])
def test_a_double_game(brunos, double):
    replay = sheet(DEAL, rules="classic", scores={"Ada": 96, "Bruno": brunos})
    assert ("double game" in Story(replay).line(replay.timeline.steps)) == double
