"""Forgets parts of random deals. The ranges hold the truth, and are tight where they should be."""

from itertools import combinations
from random import Random

import pytest

from moviola.core.chance import RecordedChance
from moviola.core.events import Proceed, Refusal
from moviola.core.piquet.game import GAME
from moviola.core.piquet.knowledge.call_cards import spoken_call
from moviola.core.piquet.model.account import Account, Part
from moviola.core.piquet.model.cards import HIDDEN, PACK
from moviola.core.piquet.model.declarations import call_kinds, full_call
from moviola.core.piquet.model.events import (
    Answered,
    Blanche,
    Called,
    Counted,
    Scored,
    TricksCounted,
)
from moviola.core.piquet.model.moves import Join, Lay, Play, Recount
from moviola.core.piquet.rules.scoring import points_of
from moviola.core.piquet.text.call_notation import spell_call
from tests.core.piquet.deals import PLAYERS, Table, random
from tests.replays.sheets.piquet.sheet_builders import (
    assert_it_can_be_told_and_shared,
    casual,
    played_out,
    ranges,
    sheet,
)

RULES = "picchetto", "classic", "rubicon"
SEEDS = 1


def whole_account(dealt, hands, end, with_exchange):
    deal, options = end.deal, end.options
    keys = {"elder": hands[0], "younger": hands[1], "play": deal.played}
    if with_exchange:
        keys |= {"elder": dealt.hands[0], "younger": dealt.hands[1], "talon": dealt.talon}
        keys |= {"elder_discards": deal.discards[0], "younger_discards": deal.discards[1]}
    made = {(s.seat, s.kind): s.cards for s in deal.dialogue if isinstance(s, Called | Answered)}
    for seat, role in enumerate(("elder", "younger")):
        calls = {
            kind: spoken_call(kind, made.get((seat, kind), full_call(kind, hands[seat], options)))
            for kind in call_kinds(options)
        }
        keys[f"{role}_calls"] = {kind: spell_call(kind, words) for kind, words in calls.items()}
    answers = {said.kind: said.answer for said in deal.dialogue if isinstance(said, Answered)}
    for said in deal.dialogue:
        if isinstance(said, Counted) and said.answer:
            answers["point"] = said.answer
    keys["answers"] = answers
    if deal.phase == "over":
        keys |= {"tricks": dict(zip(PLAYERS, deal.won, strict=True))}
        keys |= {"last": PLAYERS[deal.tricks[-1].winner]}
    return keys


def blanche(end):
    seats = [award.seat for award in end.deal.awards if isinstance(award, Blanche)]
    return {"blanche": PLAYERS[seats[0]]} if seats else {}


def forget(keys, rng):
    kept = {}
    for key, value in keys.items():
        rate = rng.choice([0, 0, 0.1, 0.5, 1])
        if key == "play":
            cards = [HIDDEN if rng.random() < rate else card for card in value]
            kept[key] = [*cards[: rng.choice([24, 24, rng.randrange(24)])], "..."]
        elif key == "talon" or (isinstance(value, tuple) and rate < 1):
            kept[key] = [HIDDEN if rng.random() < rate else card for card in value]
        elif key.endswith(("calls", "answers")):
            kept[key] = {kind: said for kind, said in value.items() if rng.random() > rate + 0.2}
        elif rate < 0.5:
            kept[key] = value
    return kept


def half_remembered(keys, rng):
    """Points may lose their pips. A card is forgotten, or calls left out would count in full."""
    kept = forget(keys, rng)
    if len(kept["play"]) > 24:
        kept["play"][rng.randrange(24)] = HIDDEN
    for calls in (kept["elder_calls"], kept["younger_calls"]):
        if "point" in calls and rng.random() < 0.5:
            calls["point"] = calls["point"].split(" making")[0]
    return kept


@pytest.mark.parametrize("sinking", [False, True])
@pytest.mark.parametrize("rules", RULES)
def test_the_range_holds_the_truth_whatever_is_forgotten(rules, sinking):
    for seed in range((8 if sinking else 16) * SEEDS):
        rng = Random(f"{rules} {seed}")
        start = rng.choice([(0, 0), (rng.randrange(100), rng.randrange(100))])
        before = 5 * (rules == "rubicon")
        dealt, hands, end = played_out(rng, rules, start, deals_played=before, sinking=sinking)
        keys = whole_account(dealt, hands, end, rng.random() < 0.4 or end.deal.phase == "exchange")
        if end.deal.phase == "exchange":
            continue
        replay = sheet(
            (half_remembered if sinking else forget)(keys, rng) | blanche(end),
            rules=rules,
            options={"sinking": sinking},
            scores=dict(zip(PLAYERS, start, strict=True)),
            deals_played=before,
        )
        for (least, most), truth in zip(ranges(replay), end.deal.points, strict=True):
            assert least <= truth <= most, seed
        state = replay.timeline.state
        assert state.winners in (None, end.winners), seed
        assert state.settlement in (None, end.settlement), seed
        if seed % 8 == 0:
            assert_it_can_be_told_and_shared(replay)


SWITCHES = (
    "peek",
    "carte_blanche",
    "lesser_sequences",
    "sets",
    "capture",
    "last_trick",
    "blind_lead",
    "sinking",
)


def random_start(rng):
    """Any options, either dealer, and scores from which the deal often ends the game."""
    target = rng.choice([0, 40, 100, 150])
    deals = rng.choice([0, 1, 6] if target else [1, 6])
    table = Table(
        join=False,
        target=target,
        deals=deals,
        elder_min=rng.randint(0, 5),
        younger_min=rng.randint(0, 3),
        pique=rng.choice(["open", "unanswered", "off"]),
        repique=rng.choice(["in-order", "shutout", "off"]),
        **{name: rng.random() < 0.5 for name in SWITCHES},
    )
    scores = rng.randrange(target or 150), rng.randrange(target or 150)
    return table.make(Join(rng.randrange(2), scores)).state


def account_in_full(dealt, deal, sinking):
    """Every card. The calls are given only with sinking, as otherwise the cards decide them."""
    calls = {}, {}
    for said in deal.dialogue:
        if sinking and isinstance(said, Called | Answered):
            calls[said.seat][said.kind] = spoken_call(said.kind, said.cards)
    parts = [Part(dealt.hands[seat], deal.discards[seat], calls=calls[seat]) for seat in (0, 1)]
    return Account(deal.dealer, tuple(parts), dealt.talon, play=tuple(deal.played))


def ruling(state):
    awards = [(award.rule, award.seat, award.points) for award in state.deal.awards if award.points]
    return {
        "awards": sorted(awards),  # a blind lead changes only when younger's are announced
        "tricks": state.deal.won,
        "scores": state.scores,
        "slack": state.slack,
        "result": (state.winners, state.settlement, state.extended, state.undecided),
    }


def test_both_referees_agree_on_a_fully_known_deal_under_any_options():
    rules, awarded = GAME.rules, set()
    for seed in range(200 * SEEDS):
        rng = Random(seed)
        start = random_start(rng)
        dealt = end = rules.decide(start, Proceed(), rng).state
        while end.to_move is not None:
            end = rules.decide(end, rng.choice([random, casual])(end, rng), rng).state
        # A sheet would hand a fully known deal to the ordinary referee, so make the move here.
        account = account_in_full(dealt.deal, end.deal, start.options.sinking)
        course = rules.decide(start, Recount(account), RecordedChance())
        assert not isinstance(course, Refusal), (seed, course)
        assert (end.deal.recalled, course.state.deal.recalled) == (False, True)
        assert ruling(course.state) == ruling(end), (seed, start.options)
        awarded |= {rule for rule, _seat, _points in ruling(end)["awards"]}
    assert awarded >= {"piquet.pique", "piquet.repique", "piquet.capot"}


def counts_that_fit(rules, seat, hands, deal, forgotten):
    """By brute force: the ordinary referee, on every way to fill in the forgotten replies."""
    start, play = Table(rules, target=1000).state, deal.played
    kept = [card for at, card in enumerate(play) if at not in forgotten]
    unseen = [card for card in PACK if card not in hands[seat] and card not in kept]
    leaders = [trick.leader for trick in deal.tricks]

    def finish(state, at):
        if at == len(play):
            yield state.deal.points
            return
        if at % 2 == 0 and state.to_move != leaders[at // 2]:
            return
        held = [card for card in state.deal.hands[state.to_move] if card not in kept]
        for card in held if at in forgotten else [play[at]]:
            course = GAME.rules.decide(state, Play(card), RecordedChance())
            if not isinstance(course, Refusal):
                yield from finish(course.state, at + 1)

    for cards in combinations(unseen, len(forgotten)):
        other = (*(card for card in hands[1 - seat] if card in kept), *cards)
        lay = Lay(1, (hands[0], other) if seat == 0 else (other, hands[1]), None)
        yield from finish(GAME.rules.decide(start, lay, RecordedChance()).state, 0)


@pytest.mark.parametrize("rules", ["picchetto", "rubicon"])
def test_with_the_calls_and_the_tricks_only_their_order_is_open(rules):
    for seed in range(6 * SEEDS):
        dealt, hands, end = played_out(Random(seed), rules, target=1000)
        keys, deal = whole_account(dealt, hands, end, False), end.deal
        spoken = {key: keys[key] for key in keys.keys() - {"elder", "younger", "play"}}
        replay = sheet(spoken | blanche(end), rules=rules, options={"target": 1000})
        called = [a for a in deal.awards if not isinstance(a, Scored | TricksCounted)]
        before = [
            points_of([a for a in called if a.rule != "piquet.pique"], seat) for seat in (0, 1)
        ]
        counts = [
            count_the_play(rules, before, [int(at not in adas) for at in range(12)])
            for adas in combinations(range(12), deal.won[0])
            if (11 in adas) == (deal.tricks[-1].winner == 0)
        ]
        assert ranges(replay) == [(min(each), max(each)) for each in zip(*counts, strict=True)]


def count_the_play(rules, before, winners):
    """Straight from the rule book."""
    points, scorers = list(before), []
    for leader, winner in zip([0, *winners], winners, strict=False):
        scorers += [leader] + [winner] * (rules == "rubicon" and winner != leader)
    for seat in scorers + winners[-1:] * (rules == "rubicon"):
        points[seat] += 1
        points[seat] += 30 * (points[seat] == 30 and (rules == "picchetto" or not points[1 - seat]))
    tricks = winners.count(0), winners.count(1)
    cards = [40 if won == 12 else 10 * (won > 6) for won in tricks]
    return points[0] + cards[0], points[1] + cards[1]
