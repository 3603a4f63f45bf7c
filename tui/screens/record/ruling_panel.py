"""The referee's ruling on the sheet so far, with the most important part first."""

from collections.abc import Iterator

from textual.content import Content
from textual.style import Style

from moviola.core.game import SpanStart
from moviola.core.translation import _
from moviola.replays.story.story import Story
from moviola.tui.game_plugins import sheet_form_of
from moviola.tui.widgets.explanation import titled


def ruling(story: Story, span: int | None) -> Content:
    return Content("\n").join(filter(None, _parts(story, span)))


def _parts(story: Story, span: int | None) -> Iterator[Content]:
    replay = story.replay
    for verdict in replay.verdicts:
        place = f" ({verdict.place})" if verdict.place else ""
        yield titled(f"! {_('Verdict')}{place}", verdict.text, "$text-error")
    yield Content.styled(sheet_form_of(replay.game.name).count(replay, span), "bold")
    if replay.claims and not replay.verdicts:
        yield Content.styled(_("Nothing speaks against the players' count."), "bold $text-success")
    if replay.finished:
        yield Content.styled(story.line(story.steps), "bold $text-accent")
    yield from (
        titled(_("In doubt"), doubt, "$text-warning") for doubt in story.doubts(story.steps)
    )
    yield from (Content.styled(notice, "$text-muted") for notice in replay.notices)
    yield Content(" · ").join(
        _link(story, step, story.line(step)) for step in _rulings(story, span)
    )
    for note in replay.notes:
        yield titled(f"† {note.author}", _link(story, note.step, note.text), "$text-secondary")


def _link(story: Story, step: int, text: str) -> Content:
    return Content(text).stylize(Style.from_meta({"step": min(step, story.steps)}))


def _rulings(story: Story, span: int | None) -> list[int]:
    """The steps worth listing in one deal or round; by default, in the last that has any."""
    spans: list[list[int]] = [[]]
    is_worth_listing = sheet_form_of(story.game.name).is_worth_listing
    for step in range(1, story.steps + 1):
        if story.span_start(step) is SpanStart.LONG_SPAN:
            spans.append([])
        if is_worth_listing(story.timeline.event(step)):
            spans[-1].append(step)
    return next(filter(None, reversed(spans) if span is None else spans[span + 1 :][:1]), [])
