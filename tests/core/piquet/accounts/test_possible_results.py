"""The possible results hold the truth, and agree with brute force on small cases."""

from random import Random

import pytest

from moviola.core.chance import RecordedChance
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.cards import HIDDEN
from moviola.core.piquet.model.moves import Lay, Play
from moviola.core.piquet.record.deal_results import all_pairs, bounds_of, last_deal, results_of
from moviola.replays.check.claims import span_of
from moviola.replays.story.ruling import ruling_on
from moviola.replays.story.story import Story
from tests.core.piquet.accounts.test_forgotten_cards import (
    blanche,
    counts_that_fit,
    forget,
    whole_account,
)
from tests.core.piquet.deals import PLAYERS, Table
from tests.replays.sheets.piquet.sheet_builders import played_out, ranges, sheet

SEEDS = 1


def deal_of(replay):
    return last_deal(span_of(replay, 0, replay.timeline.steps))


def listed(replay):
    deal = deal_of(replay)
    if not (pairs := all_pairs(results_of(deal))):
        assert not any(deal.end.deal.slack)
        return {deal.end.deal.points}
    return {(a, b) for a in pairs.scores(0) for b in pairs.matching({0: a}).scores(1)}


@pytest.mark.parametrize("rules", ["picchetto", "classic", "rubicon"])
def test_the_truth_is_possible_and_in_one_of_a_few_cases(rules):
    for seed in range(8 * SEEDS):
        rng = Random(f"pairs {rules} {seed}")
        start = rng.choice([(0, 0), (rng.randrange(100), rng.randrange(100))])
        dealt, hands, end = played_out(rng, rules, start)
        if end.deal.phase == "exchange":
            continue
        keys = forget(whole_account(dealt, hands, end, rng.random() < 0.4), rng) | blanche(end)
        claimed = dict(zip(PLAYERS, end.deal.points, strict=True))
        scores = dict(zip(PLAYERS, start, strict=True))
        replay = sheet(keys | {"claimed": claimed}, rules=rules, scores=scores)
        ruling = ruling_on(Story(replay))
        assert ruling.claim in ("right", "possible"), seed
        assert end.deal.points in listed(replay), seed
        assert ruling.totals == bounds_of(deal_of(replay)), seed
        assert len(ruling.cases) <= 4


@pytest.mark.parametrize("rules", ["picchetto", "rubicon"])
def test_with_replies_forgotten_they_are_those_of_brute_force(rules):
    for seed in range(4 * SEEDS):
        rng, seat = Random(seed), seed % 2
        _dealt, hands, end = played_out(rng, rules, target=1000, carte_blanche=False)
        deal = end.deal
        replies = [2 * at + 1 for at, trick in enumerate(deal.tricks) if trick.leader == seat]
        forgotten = {*rng.sample(replies, min(2, len(replies))), *replies[-1:]}
        play = [HIDDEN if at in forgotten else card for at, card in enumerate(deal.played)]
        keys = {("elder", "younger")[seat]: hands[seat], "play": play}
        replay = sheet(keys, rules=rules, options={"target": 1000})
        counts = set(counts_that_fit(rules, seat, hands, deal, forgotten))
        assert listed(replay) == counts, seed
        assert ranges(replay) == [(min(own), max(own)) for own in zip(*counts, strict=True)], seed


def endings(state):
    """By brute force: the score after every legal way to play the rest of the cards."""
    if state.to_move is None:
        return {state.deal.points}
    moves = GAME.rules.legal(state)
    return set().union(
        *(endings(GAME.rules.decide(state, m, RecordedChance()).state) for m in moves)
    )


@pytest.mark.parametrize("rules", ["picchetto", "rubicon"])
def test_with_the_last_tricks_forgotten_none_is_missing(rules):
    for seed in range(4 * SEEDS):
        _dealt, hands, end = played_out(Random(seed), rules, target=1000, carte_blanche=False)
        play, state = end.deal.played[:18], Table(rules, target=1000).state
        for move in (Lay(1, tuple(hands), None), *map(Play, play)):
            state = GAME.rules.decide(state, move, RecordedChance()).state
        keys = {"elder": hands[0], "younger": hands[1], "play": [*play, "..."]}
        assert listed(sheet(keys, rules=rules, options={"target": 1000})) >= endings(state), seed
