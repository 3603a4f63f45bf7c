"""Calls that were sunk, named card by card, implied, or cannot all be true."""

import pytest

from moviola.replays.story.story import Story
from tests.core.piquet.accounts.test_irregular_deals import (
    ADA,
    ADAS_PLAY,
    BRUNOS_PLAY,
    DEAL,
    REGULAR,
)
from tests.replays.sheets.piquet.sheet_builders import (
    assert_it_can_be_told_and_shared,
    doubts,
    ranges,
    remedies,
    score,
    sheet,
)

SINKING = {"sinking": True}
TRICKS = {"tricks": {"Ada": 7, "Bruno": 5}, "last": "Ada"}
ALL_GOOD = {"answers": dict.fromkeys(("point", "sequence", "set"), "good")}


def declared(replay, rule):
    return [(a.seat, a.points) for a in replay.timeline.state.deal.awards if a.rule == rule]


def test_with_sinking_good_does_not_limit_what_younger_held():
    deal = {
        "younger": "AS KS QS KH QH JH AC KC TC 8C KD ??",
        "elder_calls": {"point": 34, "sequence": "10 to 7"},
        "answers": {"point": "good", "sequence": "not good"},
        "younger_calls": {"sequence": "quart major"},
    }
    assert declared(sheet(deal, options=SINKING), "piquet.sequence") == [(1, 4)]
    assert sheet(deal).verdicts


def test_with_sinking_a_forgotten_call_may_have_been_anything():
    deal = DEAL | {"play": "...", "tricks": {"Ada": 10}}
    # Her ten tricks make 21 to 23. The point and the quint are 20 more.
    assert ranges(sheet(deal))[0] == (41, 43)
    # She may have sunk those. If he sank his trios, she had a pique by leading the first ten.
    assert ranges(sheet(deal, options=SINKING))[0] == (21, 42 + 30)


def test_a_call_left_out_of_a_whole_deal_is_sunk_only_if_the_answer_shows_it():
    assert score(sheet(DEAL | {"answers": {"point": "good"}}, options=SINKING)) == REGULAR
    replay = sheet(DEAL | {"answers": {"sequence": "not good"}}, options=SINKING)
    assert remedies(replay) == []
    assert ranges(replay) == [(5 + ADAS_PLAY,) * 2, (6 + BRUNOS_PLAY + 3, 6 + BRUNOS_PLAY + 6)]


KINGS = {
    "elder": "AS KS QS JS 9S KC 9C KD QD TD 9D 8D",
    "younger": "TS AH QH JH TH 9H QC JC 8C AD 7C 7D",
    "answers": {"set": "good"},
    "irregular": True,
    **TRICKS,
}


@pytest.mark.parametrize(
    ("kind", "cards", "remedy"),
    [
        ("set", "KS KC KD", None),
        ("set", "KS KH KC", "miscall"),  # she holds three kings, but not that one
        ("point", "AS KS QS TS 9S", "misnamed"),  # the pips are right, and he holds the ten
    ],
)
def test_a_call_that_names_a_card_not_held(kind, cards, remedy):
    replay = sheet(KINGS | {"elder_calls": {kind: cards}})
    assert remedies(replay) == ([("piquet.miscall", "Ada", remedy)] if remedy else [])
    assert (ranges(replay)[0] == (0, 0)) == (remedy == "miscall")
    assert_it_can_be_told_and_shared(replay)


def test_the_fault_names_the_card():
    (verdict,) = sheet(KINGS | {"elder_calls": {"set": "KS KH KC"}, "irregular": False}).verdicts
    assert "Ada calls a trio of kings with K♥, but does not hold that card" in verdict.text


ACES = {
    "elder": "AS TS 9S 8S 7S AH KH QH AC KC QC 7D",
    "younger": "KS QS JS JH TH 9H JC 9C KD QD 9D 8D",
    "elder_calls": {
        "point": "45 in spades",
        "sequence": "quart minor, two tierce majors",
        "set": "",
    },
    "irregular": True,
    **TRICKS,
}


@pytest.mark.parametrize("forgotten", [{}, {"elder": "..."}])
def test_a_set_that_elders_calls_prove_bars_a_lesser_one(forgotten):
    replay = sheet(ACES | forgotten | {"answers": {"point": "good", "sequence": "good"}})
    assert remedies(replay) == [("piquet.omission", "Ada", "implied")]
    assert declared(replay, "piquet.set") == []
    assert_it_can_be_told_and_shared(replay)


def test_it_does_not_bar_a_better_one():
    replay = sheet(ACES | {"younger": ACES["younger"].replace("8D", "JD")})
    assert declared(replay, "piquet.set") == [(1, 14)]


def test_a_set_that_the_calls_do_not_prove_bars_nothing():
    replay = sheet(ACES | {"elder_calls": {"sequence": "quart minor", "set": ""}})
    assert declared(replay, "piquet.set") == [(1, 3)]


@pytest.mark.parametrize("trio", ["three tens", "three aces", "trio"])
def test_calls_that_no_hand_holds_together(trio):
    calls = {"point": 7, "sequence": "quint, quart, tierce", "set": trio}
    (verdict,) = sheet({"elder_calls": calls} | ALL_GOOD | TRICKS).verdicts
    assert verdict.rule == "piquet.account"
    assert not sheet({"elder_calls": calls | {"point": 5}} | ALL_GOOD | TRICKS).verdicts


def test_a_whole_deal_may_win_the_game_with_the_forgotten_points_of_an_earlier_one():
    unsure = {"elder_calls": {"point": 5, "sequence": "quint major", "set": ""}} | TRICKS
    unsure |= {"answers": {"point": "good", "sequence": "good"}, "younger_calls": {"set": "trio"}}
    (least, most), _brunos = ranges(sheet(unsure, rules="classic"))
    for short_by, may_be_won in ((1, True), (most - least + 1, False)):
        # As elder in DEAL, Bruno takes Ada's cards, and she has 10.
        scores = {"Ada": 100 - short_by - least - 10}
        replay = sheet(unsure, DEAL, rules="classic", scores=scores)
        assert ("The game may have been won" in doubts(replay)) == may_be_won
        assert replay.timeline.state.deal.recalled == may_be_won


def test_a_forgotten_reply_shows_no_void():
    story = Story(sheet({"elder": ADA, "play": "AS ??, KS ??, ..."}))
    step = next(s for s in range(story.steps) if story.line(s) == "Ada leads K♠")
    assert story.try_move(step, "8S")[0]
