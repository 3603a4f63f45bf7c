"""Runs the coach's review with a progress bar, for `review` and `share --review`."""

from collections.abc import Iterator

from moviola.core.ai import Reason
from moviola.core.translation import _
from moviola.replays.coach.hints import USUAL
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.par import pars
from moviola.replays.coach.report import without_opponents_luck
from moviola.replays.coach.review import Review
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers
from moviola.tui.cli.output import progress


def run_review(review: Review, jobs: int) -> Iterator[Decision | Reason]:
    with Workers(jobs) as workers:
        yield from progress(review.run(workers), len(review.choices), _("Reviewing"))
        pars(review.story, workers)  # into the cache, while the workers are running


def judged_decisions(story: Story) -> list[Decision]:
    review = Review(story, USUAL)
    list(run_review(review, jobs=0))
    return without_opponents_luck(story, review.judged)
