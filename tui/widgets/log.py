"""The log of events. Only the lines that are visible are formatted."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.widget import Widget

from moviola.core.game import SpanStart
from moviola.replays.story.story import Story
from moviola.tui.widgets.step_chosen import StepChosen

_CURRENT = "bold on $block-cursor-blurred-background"

Row = tuple[int, Content]  # a step, and one line of its text


def red_suits(text: Content) -> Content:
    return text.highlight_regex("[♥♦]", style="$text-error")


class Log(Widget):
    ALLOW_SELECT = False

    def __init__(
        self, story: Story, id: str | None = None, line: Callable[[Story, int], str] = Story.line
    ) -> None:
        """`line` gives a step's text. An empty text leaves the step out."""
        super().__init__(id=id)
        self._story, self._line = story, line
        self._steps: Sequence[int] = ()
        self._cursor: int | None = None
        self._marks: Mapping[int, str] = {}
        self._scrolled_by = 0
        self._rows: list[Row] = []

    def show(
        self,
        story: Story,
        steps: Sequence[int],
        cursor: int | None = None,
        marks: Mapping[int, str] | None = None,
    ) -> None:
        """Show the steps around `cursor`, numbered. Without a cursor, show the latest steps."""
        self._story, self._steps, self._cursor, self._marks = story, steps, cursor, marks or {}
        self._scrolled_by = 0
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._rows):
            self.post_message(StepChosen(self._rows[offset.y][0]))

    def on_mouse_scroll_up(self, _event: events.MouseScrollUp) -> None:
        self._scrolled_by = max(self._scrolled_by - 2, 1 - self._anchor)
        self.refresh()

    def on_mouse_scroll_down(self, _event: events.MouseScrollDown) -> None:
        self._scrolled_by = min(self._scrolled_by + 2, len(self._steps) - self._anchor)
        self.refresh()

    @property
    def _anchor(self) -> int:
        return len(self._steps) if self._cursor is None else bisect_right(self._steps, self._cursor)

    def render(self) -> Content:
        height, anchor = self.size.height, max(self._anchor + self._scrolled_by, 0)
        if not height:
            return Content()
        before: list[Row] = []
        for step in reversed(self._steps[:anchor]):
            if len(before) >= height:
                break
            before[:0] = self._entry(step)[:height]
        after: list[Row] = []
        for step in self._steps[anchor:]:
            if len(after) >= max(height // 3, height - len(before)):
                break
            after += self._entry(step)
        before = before[-(height - min(len(after), height // 3)) :]
        self._rows = (before + after)[:height]
        return Content("\n").join(line for _step, line in self._rows)

    def _entry(self, step: int) -> list[Row]:
        story = self._story
        if not (text := self._line(story, step)):
            return []
        margin = ""
        if self._cursor is not None:
            mark = "►" if step == self._cursor else self._marks.get(step, " ")
            margin = f"{mark}{step:>{len(str(story.steps))}} "
        style = "$text-accent" if story.points(step) else ""
        style = "bold $text-primary" if story.span_start(step) is SpanStart.LONG_SPAN else style
        indent = cell_len(margin) or 1
        first, *rest = red_suits(Content.styled(text, style)).wrap(max(self.size.width - indent, 8))
        lines = [Content.assemble((margin, "$text-muted"), first)]
        lines += [Content.assemble(" " * indent, line) for line in rest]
        if step == self._cursor:
            lines = [line.truncate(self.size.width, pad=True).stylize(_CURRENT) for line in lines]
        return [(step, line) for line in lines]
