"""The viewer's timeline and its chart of the scores. A click on either chooses a step."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from textual import events
from textual.content import Content
from textual.widget import Widget

from moviola.tui.widgets.canvas import fit_name, padded
from moviola.tui.widgets.step_chosen import StepChosen

MARK_STYLES = {"!": "bold $error", "†": "bold $secondary", "?": "bold $warning", "·": "$text"}
MARGIN = 16
_BARS = " _▄█"  # finer blocks are missing from common fonts
_LEVELS = len(_BARS) - 1


class _Axis(Widget):
    """Steps run from left to right, with a margin for figures at the end."""

    ALLOW_SELECT = False
    step = steps = 0

    @property
    def length(self) -> int:
        return max(self.size.width - MARGIN, 2)

    def column(self, step: int) -> int:
        return round(step * (self.length - 1) / max(self.steps, 1))

    def step_at(self, column: int) -> int:
        return min(round(column * self.steps / (self.length - 1)), self.steps)

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.x < self.length:
            self.post_message(StepChosen(self.step_at(offset.x)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self.on_mouse_down(event)


class Scrubber(_Axis):
    _ticks: Sequence[int] = ()
    _marks: Mapping[int, str] = {}

    def show(self, step: int, steps: int, ticks: Sequence[int], marks: Mapping[int, str]) -> None:
        self.step, self.steps, self._ticks, self._marks = step, steps, ticks, marks
        self.refresh()

    def step_at(self, column: int) -> int:
        marked = (step for step in self._marks if self.column(step) == column)
        return next(marked, super().step_at(column))

    def render(self) -> Content:
        here = self.column(self.step)
        cells = [
            ("━", "$primary") if x < here else ("─", "$text-muted") for x in range(self.length)
        ]
        for step in self._ticks:
            x = self.column(step)
            cells[x] = "┿" if x < here else "┼", cells[x][1]
        for step, mark in self._marks.items():
            cells[self.column(step)] = mark, MARK_STYLES[mark]
        cells[here] = "●", "bold $accent"
        # Textual draws a few long spans much faster than many short ones.
        runs = (
            ("".join(sign for sign, _ in run), style)
            for style, run in groupby(cells, itemgetter(1))
        )
        return Content.assemble(*runs, f"{self.step}/{self.steps}".rjust(MARGIN))


class Chart(_Axis):
    """A bar chart for each player, all on one scale."""

    _players: Sequence[str] = ()
    _standings: Sequence[Sequence[int]] = ()

    def show(self, step: int, players: Sequence[str], standings: Sequence[Sequence[int]]) -> None:
        self.step, self.steps = step, len(standings) - 1
        self._players, self._standings = players, standings
        self.refresh()

    def render(self) -> Content:
        if not self._players:
            return Content()
        rows, here = max(self.size.height // len(self._players), 1), self.column(self.step)
        last = self.length - 1
        columns = [self._standings[round(x * self.steps / last)] for x in range(last + 1)]
        columns[here] = self._standings[self.step]
        top = max(1, *(value for column in columns for value in column))
        lines = []
        for seat, name in enumerate(self._players):
            heights = [-(-_LEVELS * rows * column[seat] // top) for column in columns]
            name = padded(fit_name(name, MARGIN - 6), MARGIN - 6)
            colour = "$secondary" if seat % 2 else "$primary"
            for row in reversed(range(rows)):
                bars = "".join(
                    _BARS[min(max(height - _LEVELS * row, 0), _LEVELS)] for height in heights
                )
                legend = "" if row else f" {name} {columns[here][seat]:>4}"
                cursor = bars[here].strip() or "│", "$accent"
                lines.append(
                    Content.assemble(
                        (bars[:here], colour), cursor, (bars[here + 1 :], colour), legend
                    )
                )
        return Content("\n").join(lines)
