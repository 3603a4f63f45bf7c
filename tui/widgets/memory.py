"""What the near player knows, kept in view beside the board."""

from textual.content import Content
from textual.widgets import Static

from moviola.tui.widgets.log import red_suits


class Memory(Static):
    ALLOW_SELECT = False

    def show(self, lines: list[Content]) -> None:
        self.screen.set_class(bool(lines), "remembering")
        text = red_suits(Content("\n").join(lines))
        if not (isinstance(self.content, Content) and text.is_same(self.content)):
            self.update(text)
