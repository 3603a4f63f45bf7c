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

    def _visible_rows(self) -> list[tuple[str, ...]]:
        most = max(self.app.size.height // 6, 2)
        return [("", *self._players), *self._rows[-most:]]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._visible_rows())

    def render(self) -> Content:
        # Each column fits its contents. If they are too wide together, narrow the widest.
        columns = list(zip(*self._visible_rows(), strict=True))[1:]
        widths = [max(3, *map(cell_len, column)) + 1 for column in columns]
        while sum(widths) > max(self.size.width - HEADING_WIDTH - 1, 16):
            widths[widths.index(max(widths))] -= 1
        lines = (
            padded(heading, HEADING_WIDTH) + "".join(map(flush_right, cells, widths))
            for heading, *cells in self._visible_rows()
        )
        return Content("\n".join(lines))
