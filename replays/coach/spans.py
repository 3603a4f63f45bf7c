"""The deals or rounds of a game, as the coach's report lists them."""

from moviola.core.findings import Bounds
from moviola.replays.check.claims import span_of
from moviola.replays.story.story import LongSpan, Story


def spans(story: Story) -> list[LongSpan]:
    """Up to the first fault in the record. Of a deal that was dealt again, only the last try."""
    return [*{span.number: span for span in story.long_spans(story.replay.sound_steps)}.values()]


def span_scores(story: Story, span: LongSpan) -> list[Bounds]:
    """What each player scored in the deal, or had in the battle."""
    counted = span_of(story.seen, span.steps.start - 1, span.steps[-1])
    return story.narrator.findings(counted).totals
