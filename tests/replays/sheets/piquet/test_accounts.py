"""Deals that are half remembered, and the score pad."""

from random import Random

import pytest
from msgspec import DecodeError, json

from moviola.core.chance import RecordedChance
from moviola.core.errors import InputError
from moviola.core.events import Proceed, Refusal
from moviola.core.piquet.accounts.validation import possible_cards
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.cards import HIDDEN, PACK
from moviola.core.piquet.model.moves import Recount
from moviola.core.piquet.model.options import RUBICON
from moviola.core.piquet.text.notation import parse_cards
from moviola.replays.export.sharing import export
from moviola.replays.sheets.piquet.account_conversion import account_of
from moviola.replays.sheets.piquet.keys import DealSheet
from moviola.replays.story.story import Story
from tests.core.piquet.accounts.test_irregular_deals import ADA, BRUNO, DEAL, PLAY, TALON
from tests.core.piquet.deals import NARRATOR, PLAYERS, Table
from tests.core.piquet.rules.test_redaction import assert_an_onlooker_sees_what_is_listed
from tests.replays.sheets.piquet.sheet_builders import (
    assert_it_can_be_told_and_shared,
    doubts,
    ranges,
    score,
    sheet,
)

CALLS = {
    "elder_calls": {"point": 5, "sequence": "quint major", "set": ""},
    "answers": {"point": "good", "sequence": "good"},
    "younger_calls": {"set": "three jacks, three tens"},
    "tricks": {"Ada": 9, "Bruno": 3},
    "last": "Bruno",
}


def pad(*lines):
    return [{"scored": dict(zip(PLAYERS, line, strict=True))} for line in lines]


def test_a_ruling_says_what_it_turns_on():
    replay = sheet({"elder": ADA})
    # Five clubs make 51 at best, as her spades do. He cannot have five hearts, or spades.
    assert (
        "Ada has the point unless Bruno held 5 clubs of 51 pips or more, "
        "or 5 diamonds of 51 pips or more, or better. Ask Bruno."
    ) in doubts(replay)
    assert_it_can_be_told_and_shared(replay)
    assert_an_onlooker_sees_what_is_listed(replay.timeline.events)


def test_what_the_play_gives_away_is_an_ordinary_deal():
    assert sheet({"play": PLAY}).timeline.events == sheet(DEAL).timeline.events
    assert sheet(DEAL | CALLS).timeline.events == sheet(DEAL).timeline.events


def test_calls_and_tricks():
    replay = sheet(CALLS)
    # Ada leads ten times, and each of the two times that she may win the lead back is a capture
    # for both.
    assert ranges(replay) == [(40, 42), (10, 12)]
    assert_it_can_be_told_and_shared(replay)
    summary = NARRATOR.summary(replay.timeline.state, 0)["deals"][0]
    assert summary["range"] == {"Ada": [40, 42], "Bruno": [10, 12]}
    assert summary["scores"] == {"Ada": 40, "Bruno": 10}


@pytest.mark.parametrize(("ada", "sound"), [(39, False), (40, True), (42, True), (43, False)])
def test_only_a_claim_outside_the_range_is_a_verdict(ada, sound):
    replay = sheet(CALLS | {"claimed": {"Ada": ada}})
    assert (not replay.verdicts) == sound
    assert_it_can_be_told_and_shared(replay)


def test_equal_speaks_of_the_pips_only_if_they_were_named():
    def points(call):
        calls = {"point": call, "sequence": "", "set": ""}
        answers = {"point": "equal", "sequence": "none", "set": "none"}
        return ranges(sheet({"elder_calls": calls, "answers": answers}))

    assert points("five cards") == [(0, 5), (0, 5)]
    assert points("forty-eight") == [(0, 0), (0, 0)]


def test_a_short_play_stops_there_unless_the_deal_is_known_to_have_gone_on():
    short = DEAL | {"play": PLAY[:62]}  # nine tricks, all Ada's
    assert score(sheet(short)) == (29, 6)
    # She can win none of the last three.
    assert ranges(sheet(short | {"play": f"{PLAY[:62]} ..."}))[0][0] == 40
    replay = sheet(short, *pad((3, 4)))
    assert ranges(replay, 0)[0][0] == 40
    assert_it_can_be_told_and_shared(replay)


@pytest.mark.parametrize(
    ("keys", "statements"),
    [
        (
            CALLS | {"younger_calls": {"set": "four aces"}},
            ["elder_calls.sequence", "younger_calls.set"],
        ),
        (
            CALLS | {"elder_calls": {"point": 4, "sequence": "quint major"}},
            ["elder_calls.point", "elder_calls.sequence"],
        ),
        (
            CALLS | {"younger_calls": {"point": 6}},
            ["elder_calls.point", "younger_calls.point", "answers.point"],
        ),
        (
            {"elder_calls": {"set": "three kings"}, "answers": {"set": "equal"}},
            ["elder_calls.set", "answers.set"],
        ),
        (
            {
                "elder_calls": {"sequence": "quart to a king", "set": "four knaves"},
                "answers": {"sequence": "equal"},
            },
            ["elder_calls.sequence", "elder_calls.set", "answers.sequence"],
        ),
        (CALLS | {"tricks": {"Ada": 12, "Bruno": 0}}, ["tricks", "last"]),
        ({"play": "AS 7S, ...", "tricks": {"Ada": 0}}, ["tricks", "play (trick 1)"]),
        ({"elder": ADA, "play": "AS KS"}, ["play (trick 1)", "elder"]),
    ],
)
def test_a_clash_names_its_statements_and_no_others(keys, statements):
    replay = sheet(keys)
    (verdict,) = replay.verdicts
    assert (verdict.rule, verdict.facts["statements"]) == ("piquet.account", statements)
    assert all(f"({statement.split()[0]})" in verdict.text for statement in statements)
    assert_it_can_be_told_and_shared(replay)


def test_a_clash_is_put_in_words_for_someone_who_has_no_sheet():
    (verdict,) = sheet({"elder": ADA, "play": "AS KS"}).verdicts
    assert verdict.text.endswith(": trick 1 (play) and Ada's hand (elder).")


@pytest.mark.parametrize(
    ("scores", "played", "settlement"),
    [((105, 101), 6, 104), ((97, 89), 6, 286), ((120, 120), 6, None), ((150, 150), 8, 0)],
)
def test_final_scores_give_the_settlement(scores, played, settlement):
    replay = sheet(scores=dict(zip(PLAYERS, scores, strict=True)), deals_played=played)
    assert replay.timeline.state.settlement == settlement
    assert_it_can_be_told_and_shared(replay)


@pytest.mark.parametrize(
    ("scores", "winners", "settlement", "turns_on"),
    [
        ((100, 100), (0,), 130, "The totals"),  # a capture is a point for each
        ((100, 89), (0,), None, "rubiconed"),
        ((100, 50), (0,), None, "The settlement"),
    ],
)
def test_the_result_is_given_only_as_far_as_it_is_certain(scores, winners, settlement, turns_on):
    replay = sheet(CALLS, scores=dict(zip(PLAYERS, scores, strict=True)), deals_played=5)
    state = replay.timeline.state
    assert (state.winners, state.settlement) == (winners, settlement)
    assert turns_on in doubts(replay)
    assert_it_can_be_told_and_shared(replay)


def test_a_partie_that_nobody_can_be_said_to_have_won():
    replay = sheet({}, *pad(*[(10, 10)] * 5))
    state = replay.timeline.state
    assert (state.undecided, state.winners) == (True, None)
    assert isinstance(GAME.rules.objection(state, Proceed()), Refusal)
    assert_it_can_be_told_and_shared(replay)


def test_a_later_deal_shows_that_the_game_was_not_yet_won():
    replay = sheet({}, *pad((0, 100)), rules="classic")
    assert replay.timeline.state.winners == (1,)


@pytest.mark.parametrize(
    ("start", "adas", "brunos", "may_be_won"),
    [
        (47, (10, 10), (40, 40), False),  # she ends on 99 at most
        (48, (10, 10), (30, 40), True),  # from 90, the last trick wins
        (49, (9, 10), (30, 40), True),  # from 91, her last lead wins
    ],
)
def test_an_earlier_deals_range_can_leave_it_open_whether_the_game_is_won(
    start, adas, brunos, may_be_won
):
    # Ada makes 40 to 42 in the first deal. As younger in the second she makes 10, ending with a
    # lead and the last trick. If that takes her to 100, Bruno never counts 10 for the cards.
    second = DEAL | {"play": PLAY.replace("8S", HIDDEN)}  # so that it is ruled on as an account
    replay = sheet(CALLS, second, rules="classic", scores={"Ada": start})
    state = replay.timeline.state
    assert state.deal.recalled
    assert ranges(replay, 0) == [(40, 42), (10, 12)]
    assert ranges(replay, 1) == [adas, brunos]
    assert [doubt.rule for doubt in state.deal.doubts] == ["piquet.game"] * may_be_won
    assert state.winners is None


@pytest.mark.parametrize(
    ("line", "doubt"), [((20, 60), "who was first"), ((20, 10), "double game"), ((20, 4), "")]
)
def test_the_pad_does_not_say_in_what_order_a_game_was_won(line, doubt):
    said = doubts(sheet(*pad(line), rules="classic", scores={"Ada": 90, "Bruno": 45}))
    assert doubt in said if doubt else not said


def test_what_cannot_be_used_is_said():
    assert "add up to 14" in sheet({"tricks": {"Ada": 7, "Bruno": 7}}).verdicts[0].text
    assert "sets on the sheet" in sheet(CALLS, rules="picchetto").notices[0]
    revoke = {"play": "AS 8S, KS TH", "irregular": True, "claimed": {"Ada": 40}}
    replay = sheet(DEAL | revoke)
    assert (replay.verdicts, "no score yet" in replay.notices[0]) == ([], True)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"elder": "AS KS"}, 'elder has 2 cards, and needs 12. End it in "..."'),
        ({"elder": "AS ...", "younger": "AS ..."}, "A♠ is dealt twice"),
        ({"elder": ADA, "scored": {"Ada": 1, "Bruno": 2}}, "Did you mean claimed?"),
        ({"scored": {"Ada": 1}}, "scored: Both players need a figure."),
        ({"waived": True}, "go with irregular = true"),
        ({"answers": {"set": "god"}}, 'answers: set: "god" is not an answer. Did you mean "good"?'),
        ({"elder_calls": {"point": "seven hearts"}}, '"point of 7 in hearts", or 7♥'),
        ({"elder_calls": {"sequence": "AS KS"}}, "do not make one such call"),
        ({"elder_discards": "7S ..."}, "give elder_draws"),
    ],
)
def test_a_mistake_is_named(keys, message):
    with pytest.raises(InputError) as error:
        sheet(keys)
    assert message in str(error.value)


def test_only_the_cards_still_possible_are_offered():
    def offered(key, **keys):
        return set(possible_cards(account_of(DealSheet(**keys), 1, PLAYERS), RUBICON, key))

    ada, bruno = {*parse_cards(ADA)}, {*parse_cards(BRUNO)}
    assert offered("younger", elder=ADA) == set(PACK) - ada
    assert offered("elder", elder=ADA) == set()
    assert offered("play", elder=ADA) == ada
    assert offered("play", elder=ADA, younger=BRUNO, play="AS") == {"9S", "8S"}
    assert offered("talon", elder=ADA, younger=BRUNO) == set(PACK) - ada - bruno
    assert offered("elder_discards", elder=ADA, talon="...", elder_discards="7D") == ada - {"7D"}
    # Bruno has shown that he has no spade.
    assert not {"9S", "8S"} & offered("younger", elder=ADA, play="AS 7C")


def test_any_account_that_can_be_decoded_is_ruled_on_or_refused():
    rng, state = Random(1), Table("classic", (70, 80)).state
    whole = DealSheet(**DEAL | TALON | {"play": "AS 9S, KS"}, irregular=True)
    seeds = [json.encode(Recount(account_of(whole, 1, PLAYERS)))]
    seeds += [json.encode(Recount(sheet(keys).timeline.events[1].account)) for keys in ODD]
    for _attempt in range(150):
        document = json.decode(rng.choice(seeds))
        for _change in range(rng.randint(1, 3)):
            mutate(document["account"], rng)
        try:
            move = json.decode(json.encode(document), type=Recount)
        except DecodeError:
            continue
        course = GAME.rules.decide(state, move, RecordedChance())
        if isinstance(course, Refusal):
            assert NARRATOR.refusal(course).text
            continue
        for before, event in zip([state, *course.states], course.events, strict=False):
            assert GAME.record.applies(before, event)
            assert NARRATOR.line(before, event)
            assert NARRATOR.explain(before, event).text
            assert json.decode(json.encode(event), type=GAME.event_type) == event


ODD = [
    CALLS | {"elder": ADA, "irregular": True},
    CALLS | DEAL | {"younger": f"{BRUNO} 7C", "irregular": True},
    DEAL | {"play": PLAY.replace("TC", "??"), "irregular": True},
]


def mutate(node, rng):
    key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
    value = node[key]
    if isinstance(value, dict | list) and value and rng.random() < 0.8:
        mutate(value, rng)
    elif rng.random() < 0.3:
        del node[key]
    elif isinstance(value, list):
        node[key] = value[: rng.randrange(13)] * rng.randint(1, 2)
    elif isinstance(value, int):
        node[key] = not value if isinstance(value, bool) else rng.randrange(9)
    else:
        node[key] = rng.choice(
            [*PACK, HIDDEN, HIDDEN] if value in PACK else [*"AT9", "uguale", "non vale"]
        )


@pytest.mark.parametrize(
    ("played", "card", "rule"),
    [
        (1, "QD", "piquet.account"),  # the card that is written
        (1, "KD", "piquet.account"),  # he shows it later
        (1, "AC", "piquet.follow"),
        (1, "JD", "piquet.hand"),  # it is Ada's
        (4, "QC", "piquet.account"),  # nobody has placed it
        (4, "AD", "piquet.trick"),  # it is gone
    ],
)
def test_another_card_can_be_tried_inside_a_remembered_deal(played, card, rule):
    deal = {"elder": "AS AH KH AD JD TD 9D 8D 7D JC TC 9C", "play": "AD QD, 7D KD, AC JC, ..."}
    story = Story(sheet(deal))
    step = next(at for at, s in enumerate(story.timeline.states) if len(s.deal.played) == played)
    legal, explanation = story.try_move(step, card)
    assert (legal, explanation.rule) == (rule == "piquet.account", rule)


@pytest.mark.parametrize("form", ["text", "html"])
def test_a_refused_account_is_shared_with_its_evidence_but_not_in_a_seats_copy(form):
    calls = {"elder_calls": {"set": "three kings"}, "answers": {"set": "good"}}
    replay = sheet({"elder": "AS KS QS JS TS AH KH 9H 7H 9C 8D 7D", **calls})
    assert replay.verdicts[0].details == (
        "Ada held A♠ K♠ Q♠ J♠ 10♠ A♥ K♥ 9♥ 7♥ 9♣ 8♦ 7♦.",
        "Ada calls a trio of kings.",
    )
    assert "A♠ K♠ Q♠" in export(replay, form).decode()
    assert "A♠ K♠ Q♠" not in export(replay, form, 1).decode()
