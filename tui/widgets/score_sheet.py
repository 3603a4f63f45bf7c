"""The running score, in a column for each player."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from moviola.tui.widgets.canvas import flush_right, padded

HEADING_WIDTH = 9


class ScoreSheet(Widget):
    def __init__(self, players: tuple[str, ...]) -> None:
        super().__init__()
        self._players = players
        self._rows: Sequence[tuple[str, ...]] = ()

    def show(self, rows: Sequence[tuple[str, ...]]) -> None:
        self.refresh(layout=len(rows) != len(self._rows))
        self._rows = rows
        self.set_class(not rows, "empty")

    def _rows_in_sight(self) -> list[tuple[str, ...]]:
        most = max(self.app.size.height // 6, 2)
        return [("", *self._players), *self._rows[-most:]]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows_in_sight())

    def render(self) -> Content:
        # The figures are short, so a long name may take the room that a short one leaves.
        columns = list(zip(*self._rows_in_sight(), strict=True))[1:]
        widths = [max(3, *map(cell_len, column)) + 1 for column in columns]
        while sum(widths) > max(self.size.width - HEADING_WIDTH - 1, 16):
            widths[widths.index(max(widths))] -= 1
        lines = (
            padded(heading, HEADING_WIDTH) + "".join(map(flush_right, cells, widths))
            for heading, *cells in self._rows_in_sight()
        )
        return Content("\n".join(lines))
