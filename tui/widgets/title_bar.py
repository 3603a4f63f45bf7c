"""The top line: a heading on the left, and the scores on the right."""

from collections.abc import Iterable

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget

from moviola.tui.widgets.canvas import fit, fit_name


class TitleBar(Widget):
    ALLOW_SELECT = False

    class ScoreClicked(Message):
        def __init__(self, seat: int) -> None:
            super().__init__()
            self.seat = seat

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self._heading = heading
        self._scores: list[tuple[str, str]] = []

    def show(self, heading: str, scores: Iterable[tuple[str, str]] = ()) -> None:
        self._heading, self._scores = heading, list(scores)
        self.refresh()

    def render(self) -> Content:
        room = max(self.size.width - cell_len(self._heading), self.size.width * 2 // 5)
        room -= sum(cell_len(score) + 3 for _name, score in self._scores)
        longest = max(room // max(len(self._scores), 1), 3)
        scores = Content("  ").join(
            Content.assemble(f"{fit_name(name, longest)} ", (score, "bold $text-accent")).stylize(
                Style.from_meta({"seat": seat})
            )
            for seat, (name, score) in enumerate(self._scores)
        )
        width = max(self.size.width - scores.cell_length, 1)
        heading = Content.styled(fit(self._heading, width - 1), "bold").truncate(width, pad=True)
        return heading + scores

    def on_click(self, event: events.Click) -> None:
        if (seat := event.style.meta.get("seat")) is not None:
            self.post_message(self.ScoreClicked(seat))
