"""A whole review, and the lines that come of it."""

import pytest

from moviola.core.viewpoint import REFEREE
from moviola.replays.coach import better_line
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.hints import Thoroughness
from moviola.replays.coach.review import Review, without_hindsight
from moviola.replays.store.cache import cache_path
from moviola.replays.store.loading import load, loads
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers
from tests.games import FIXTURES, recorded
from tests.replays.coach.blunders import LAST_BATTLE

HASTY = Thoroughness(effort=0.05)


def reviewed(text, viewpoint=REFEREE, jobs=1, how=HASTY):
    review = Review(Story(loads(text), viewpoint), how)
    with Workers(jobs) as workers:
        list(review.run(workers))
    return review


@pytest.mark.parametrize("table", ["picchetto", "gosu2"])
def test_a_review_is_the_same_at_any_number_of_jobs_and_from_a_seat(table):
    text = recorded(table, moves=5)

    whole = reviewed(text).judged

    assert {decision.seat for decision in whole} == {0, 1}
    cache_path().unlink()
    assert reviewed(text, jobs=2).judged == whole
    cache_path().unlink()
    assert reviewed(text, viewpoint=1).judged == without_hindsight(whole, 1)


def test_a_review_that_was_stopped_goes_on_from_there():
    whole = reviewed(recorded("gosu2", moves=5))
    review = Review(whole.story, HASTY)

    next(review.run(Workers(1)))
    assert review.done == 1 < whole.done
    rest = list(review.run(Workers(1)))

    assert 1 + len(rest) == whole.done
    assert review.judged == whole.judged


def test_a_mistake_comes_with_its_reason_and_a_line_that_bears_it_out():
    review = reviewed(LAST_BATTLE, how=Thoroughness())
    (mistake,), replay = review.judged, review.story.replay

    better = review.story.notation.spell(mistake.stake.better)
    line = better_line.finished_by_bots(review.story, mistake.step - 1, [better])

    assert CoachText(replay).comment(mistake) == (
        "Mistake: on what was known, “play Colossus” beats “pass” by about 100 points of winning "
        "chance. Do not pass at 5 to 7: this makes it 12 to 7, and can win the battle."
    )
    assert (replay.timeline.state.winners, line.timeline.state.winners) == ((1,), (0,))


def test_the_line_of_best_play_nets_what_the_solver_says():
    replay = load(FIXTURES / "piquet" / "deal.toml")
    game, start = replay.game, replay.timeline.states[replay.timeline.end_of_move(30)]
    coach, state = game.ai.coach_for(start), start

    for _seat, move in better_line.best_play(game, coach, start):
        state = game.rules.decide(state, move, None).state

    gains = [now - then for now, then in zip(state.scores, start.scores, strict=True)]
    assert state.to_move is None
    assert gains[start.to_move] - gains[1 - start.to_move] == max(coach.exact(start).values())
