"""When a loss is called a mistake, on made-up moves whose worths are known."""

import pytest

from moviola.core.ai import Measure, Sample
from moviola.replays.coach.hints import Thoroughness
from moviola.replays.coach.mistakes import Choice, assess, exact_loss, with_hindsight


class Made:
    """Both the coach and its sampler. A move is a pair of its stake and its points."""

    stake, points = Measure("stake", 5), Measure("points", 2)

    def __init__(self, *moves, noise=0.0, exact=None):
        self.moves, self.effort, self._noise, self._exact = moves, 0, noise, exact

    def sampler(self, view, rng, also):
        self._rng = rng
        return self

    def sample(self, moves):
        self.effort += 0.03
        stakes = [stake + self._rng.gauss(0, self._noise) for stake, _points in moves]
        return Sample(stakes, [points for _stake, points in moves])

    def exact(self, state):
        return self._exact


class SixSamples(Made):
    """Six samples in which the other move gains `mean`, with a standard error of exactly 2.

    They miss the mean by 10 once and by -2 five times: sqrt((100 + 5 * 4) / 5 / 6) = 2.
    The sixth brings the effort to `spent`, and `asked_for_more` says whether that was too little.
    """

    def __init__(self, mean, spent):
        super().__init__((0, 0), (mean, 0))
        self._gains, self._spent = [mean + 10, *[mean - 2] * 5], spent
        self.asked_for_more = False

    def sample(self, moves):
        if not self._gains:
            self.asked_for_more = True
            return None
        gain = self._gains.pop()
        self.effort = 0 if self._gains else self._spent
        return Sample([0 if move == self.moves[0] else gain for move in moves], [0] * len(moves))


def judged(coach, seed=0, effort=1):
    """The first move is the one that was made."""
    choice = Choice(1, 0, coach.moves[0], "view", "table")
    decision = assess(choice, coach, Thoroughness(seed, effort))
    exact = exact_loss(choice, coach)
    return with_hindsight(decision, exact, coach.points) if exact else decision


def test_the_stake_decides_and_the_points_are_still_reported():
    pique, rubicon = (130, 30), (291, 13)

    greedy, wise = judged(Made(pique, rubicon)), judged(Made(rubicon, pique))

    assert (greedy.kind, greedy.stake.gain, greedy.estimate.gain) == ("mistake", 161, 0)
    assert (wise.kind, wise.stake.gain, wise.estimate.gain) == ("sound", 0, 17)


def test_only_an_unforeseen_loss_of_points_is_unlucky():
    made, level, greedy = (9, 0), (9, 1), (0, 20)

    assert judged(Made(made, level, exact={made: 0, level: 4})).kind == "unlucky"
    assert judged(Made(made, greedy, exact={made: 0, greedy: 20})).kind == "sound"


def test_noise_is_not_blamed_and_a_large_loss_is_found_through_it():
    def faulted(loss):
        coaches = (Made((0, 0), (loss, 1), (loss, 2), noise=12) for _seed in range(60))
        return sum(judged(coach, seed).kind == "mistake" for seed, coach in enumerate(coaches))

    assert faulted(0) <= 1
    assert faulted(12) >= 54


def test_effort_goes_to_close_calls():
    plain, close = Made((30, 0), (0, 0), noise=1), Made((0, 0), (5, 0), noise=300)

    judged(plain)
    judged(close)

    assert plain.effort < 0.25
    assert close.effort > 10 * plain.effort


@pytest.mark.parametrize(("loss", "kind", "error"), [(9, "mistake", 2), (8.9, "sound", 0)])
def test_a_mistake_is_two_standard_errors_past_the_least_one(loss, kind, error):
    """The least mistake is 5, so the line is at 5 + 2 * 2 = 9."""
    decision = judged(SixSamples(loss, spent=10))

    assert (decision.kind, decision.stake.gain, decision.error) == (kind, loss, error)


@pytest.mark.parametrize(
    ("effort", "loss", "more"), [(1, 9, False), (1, 8.9, True), (4, 13, False), (4, 12.9, True)]
)
def test_sampling_goes_on_until_a_mistake_is_clear_of_the_margin(effort, loss, more):
    """Clear is 5 + 2 * 2 = 9. Four times the effort doubles the margin: 5 + 4 * 2 = 13."""
    coach = SixSamples(loss, spent=2 * effort)  # enough for a clear mistake, not a doubtful one

    judged(coach, effort=effort)

    assert coach.asked_for_more == more


@pytest.mark.parametrize(
    ("effort", "loss", "more"), [(1, 6, True), (1, 5.9, False), (4, 2, True), (4, 1.9, False)]
)
def test_sampling_goes_on_while_a_large_loss_is_within_the_margin(effort, loss, more):
    """A large loss is 10: within reach of 10 - 2 * 2 = 6, or of 10 - 4 * 2 = 2 at effort 4."""
    coach = SixSamples(loss, spent=5 * effort)  # enough for a doubtful mistake, not a large one

    judged(coach, effort=effort)

    assert coach.asked_for_more == more
