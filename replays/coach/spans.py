"""The deals or rounds of a game, as the coach's report lists them."""

from itertools import pairwise
from typing import NamedTuple

from moviola.core.findings import Bounds
from moviola.core.game import SpanStart
from moviola.replays.check.claims import span_of
from moviola.replays.story.story import Story


class Span(NamedTuple):
    title: str  # such as "deal 4"
    steps: range


def spans(story: Story) -> list[Span]:
    """Up to the first fault in the record. A deal that was dealt again starts at its last try."""
    end = story.replay.sound_steps
    starts = [
        at for at in story.timeline.before(end) if story.span_start(at) is SpanStart.LONG_SPAN
    ]
    by_title = {story.picture(start).chapter: start for start in reversed(starts)}
    bounds = pairwise([*by_title.values(), end + 1])
    return [Span(title, range(*ends)) for title, ends in zip(by_title, bounds, strict=True)]


def span_scores(story: Story, span: Span) -> list[Bounds]:
    """What each player scored in the deal, or had in the battle."""
    counted = span_of(story.seen, span.steps.start - 1, span.steps[-1])
    by_seat = zip(*(case.scores for case in story.narrator.findings(counted).cases), strict=True)
    return [Bounds(min(it.least for it in own), max(it.most for it in own)) for own in by_seat]
