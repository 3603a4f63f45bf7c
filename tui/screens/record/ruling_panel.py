"""The referee's ruling on the sheet so far, and the question that would settle the most."""

from collections.abc import Iterator
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.style import Style

from moviola.core.findings import Question
from moviola.core.translation import _
from moviola.replays.story.ruling import Ruling, ruling_on
from moviola.replays.story.ruling_text import detail_lines
from moviola.replays.story.story import Story
from moviola.tui.widgets.explanation import LinkedText, titled
from moviola.tui.widgets.ruling_view import ruling_content


class RulingPanel(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        super().__init__(id="ruling")
        self.border_title = Content(_("The ruling"))
        self._text, self._prompt = LinkedText(), LinkedText(id="question")
        self._shown: tuple[Story, Ruling] | None = None

    def compose(self) -> ComposeResult:
        yield self._text
        yield self._prompt

    @property
    def question(self) -> Question | None:
        return self._shown[1].question if self._shown else None

    def show(self, story: Story, span: int | None) -> None:
        """The ruling on that deal or round, counted from 0, or else on the whole sheet."""
        spans = [each.steps for each in story.long_spans()]
        ruling = ruling_on(story, spans[span] if span is not None and span < len(spans) else None)
        if len(ruling.cases) == 1 and ruling.table and ruling.table.columns:
            ruling = replace(ruling, table=None)  # the form itself is the score pad
        self._shown = story, ruling
        self.set_class(bool(story.replay.verdicts), "has-verdict")
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if self._shown is None:
            return
        story, ruling = self._shown
        text = Content.styled(_("Nothing to rule on yet."), "$text-muted")
        if story.long_spans() or story.replay.verdicts or story.replay.finished:
            text = ruling_content(replace(ruling, question=None), max(self.size.width - 2, 30))
        text = _link(story, ruling.step, text)
        self._text.update(Content("\n").join([text, *_remarks(story, ruling)]))
        self._prompt.display = ruling.question is not None
        if ruling.question:
            prompt = Content.assemble((" a ", "bold reverse"), " ", (ruling.question.text, "bold"))
            self._prompt.update(prompt.stylize(Style.from_meta({"@click": "screen.answer"})))

    def in_full(self, width: int) -> Content:
        """The ruling with its details, in which each step can be clicked for its reason."""
        assert self._shown is not None
        story, ruling = self._shown
        details = (_link(story, step, Content(text)) for step, text in detail_lines(story, ruling))
        parts = [ruling_content(ruling, width), Content("\n").join(details)]
        return Content("\n\n").join([*parts, *_remarks(story, ruling)])


def _remarks(story: Story, ruling: Ruling) -> Iterator[Content]:
    replay = story.replay
    for verdict in replay.verdicts:
        if verdict.text != ruling.headline and not (verdict.claim and ruling.claim == "wrong"):
            yield titled(f"! {verdict.place or _('Verdict')}", verdict.text, "$text-error")
    yield from (Content.styled(notice, "$text-warning") for notice in ruling.notices)
    yield from (Content.styled(notice, "$text-muted") for notice in replay.notices)
    for note in replay.notes:
        text = _link(story, note.step, Content(note.text))
        yield titled(f"† {note.author}", text, "$text-secondary")


def _link(story: Story, step: int | None, text: Content) -> Content:
    return text if step is None else text.stylize(Style.from_meta({"step": min(step, story.steps)}))
