"""The deals or rounds of a game, as the coach's report lists them."""

from itertools import pairwise
from typing import NamedTuple

from moviola.core.game import SpanStart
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


def span_scores(story: Story, span: Span) -> list[tuple[int, int]]:
    """The least and the most that each player scored in the deal, or had in the battle."""
    states = story.timeline.states
    return list(story.game.record.counted(states[span.steps.start - 1], states[span.steps[-1]]))
