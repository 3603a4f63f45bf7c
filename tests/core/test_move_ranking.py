"""`MoveRanking`, on made-up moves whose worths are known."""

from math import sqrt
from random import Random

import pytest

from moviola.core.ai import Sample
from moviola.core.move_ranking import MoveRanking, gap_of


class Noisy:
    """A sample of a move is its worth, plus noise that all moves share, plus noise of its own."""

    def __init__(self, moves, seed=0, noise=1.0):
        self.moves, self.effort = moves, 0
        self._rng, self._noise = Random(seed), noise

    def sample(self, moves):
        self.effort += len(moves)
        luck = self._rng.gauss(0, 50)
        stakes = [move + luck + self._rng.gauss(0, self._noise) for move in moves]
        return Sample(stakes, [-stake for stake in stakes])


class Listed:
    moves, effort = ["safe", "bold"], 0

    def __init__(self, *samples):
        self._samples = iter(samples)

    def sample(self, moves):
        return next(self._samples, None)


def test_a_gap_is_a_mean_and_its_standard_error():
    assert gap_of([1, 2, 3, 4, 5, 6], [1] * 6) == pytest.approx((3.5, sqrt(3.5 / 6)))
    assert gap_of([5, 5], [1, 1]) == (5, float("inf"))


def test_two_errors_cover_the_true_gap_about_nineteen_times_in_twenty():
    covered = 0
    for seed in range(300):
        ranking = MoveRanking(Noisy([1, 0], seed, noise=3))
        for _sample in range(40):
            ranking.step()
        gap = ranking.gap(1, 0)
        covered += abs(gap.mean - 1) < 2 * gap.error
    assert 272 <= covered <= 296


def test_a_clear_decision_ends_early_and_a_close_one_gets_the_effort():
    clear, close = MoveRanking(Noisy([0, 20, 5])), MoveRanking(Noisy([0, 20, 20.001], seed=1))

    clear.run(300)
    close.run(300)

    assert (clear.running, clear.samples) == ([20], 6)
    assert (close.running, close.sampler.effort) == ([20, 20.001], 300)


def test_a_move_that_drops_out_is_placed_by_its_gap_and_not_by_its_luck():
    ranking = MoveRanking(Noisy([0, 20, 10], noise=0.1))
    ranking.run(300, keep=[10])
    for _sample in range(50):
        ranking.step()

    stakes, points = ranking.stakes(), ranking.points()

    assert (list(stakes), list(points), ranking.running) == ([20, 10, 0], [0, 10, 20], [20, 10])
    assert stakes[20] - stakes[0] == pytest.approx(20, abs=0.2)


def test_when_every_case_has_had_its_weight_there_is_no_error():
    ranking = MoveRanking(Listed(Sample([1, 0], [0, 0], 0.75), Sample([1, 8], [0, 0], 0.25)))

    assert ranking.pick(1) == "bold"
    assert ranking.gap("bold", "safe") == (1, 0)


def test_at_equal_stakes_points_decide_and_then_the_order():
    assert MoveRanking(Listed(Sample([100, 100], [0, 1]))).pick(1) == "bold"
    assert MoveRanking(Listed(Sample([0.3, 0.1 + 0.2], [0, 0]))).pick(1) == "safe"
