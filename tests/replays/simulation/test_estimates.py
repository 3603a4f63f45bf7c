"""Intervals, against published values and against worlds whose truth is known."""

from random import Random

import pytest

from moviola.replays.simulation.estimates import Change, Estimate, Ratio, interval, threshold


def ratio(deals):
    found = Ratio()
    for deal in deals:
        found.add(*deal)
    return found


def test_wilson_s_interval_and_bonferroni_s_threshold():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert (threshold(), threshold(75)) == pytest.approx((1.96, 3.403), abs=1e-3)


@pytest.mark.parametrize("games", [1, 2, 3, 4])
@pytest.mark.parametrize("won", [0, 30, 100])
def test_a_deal_whose_games_all_go_one_way_counts_once(games, won):
    deals = [(games, games)] * won + [(0, games)] * (100 - won)
    assert ratio(deals).rate_interval() == pytest.approx(interval(won, 100))


def test_deals_that_are_split_show_that_the_cards_decide():
    low, high = ratio([(1, 2)] * 100).rate_interval()
    assert 0.48 < low < 0.5 < high < 0.52


@pytest.mark.parametrize("deals", [10, 60])
def test_a_rate_s_interval_holds_the_truth_when_games_share_their_luck(deals):
    rng, held = Random(1), 0
    for _trial in range(500):
        chances = [rng.choice([0.3, 1]) for _deal in range(deals)]
        wins = [sum(rng.random() < chance for _game in range(3)) for chance in chances]
        low, high = ratio((won, 3) for won in wins).rate_interval()
        held += low <= 0.65 <= high
    assert 0.93 <= held / 500 <= 0.99


def test_shared_luck_cancels_in_a_change():
    rng, held = Random(1), 0
    for _trial in range(200):
        change = Change()
        for _deal in range(200):
            luck, weight = rng.gauss(0, 3), rng.choice([0, 1, 2])
            new, old = weight * (luck + 5 + rng.gauss(0, 1)), weight * (luck + 4)
            change.add((2 * new, 2 * weight), (old, weight))
        low, high = change.estimate().interval
        held += low <= 1 <= high
        assert change.estimate().error < change.old.estimate().error / 2
    assert 0.92 <= held / 200 <= 0.99


def test_the_games_needed_grow_with_the_square_of_the_error():
    # 100 games * ((1.96 + 0.84) * 0.05 / 0.02)² is 4,906.
    assert Estimate(0.02, 0.05).games_needed(100, 0.02, 1) == 5000
    assert Estimate(0.02, 0.1).games_needed(100, 0.02, 1) == 20_000
