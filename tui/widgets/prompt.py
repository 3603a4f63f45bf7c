"""Under the table: what has just happened, or what can be done now."""

from textual.content import Content
from textual.widget import Widget

USUAL_LINES, MAX_LINES = 2, 4


class Prompt(Widget):
    """Grows only when its text would be cut off, since growing moves the board."""

    _text = Content()

    def show(self, text: Content, tone: str) -> None:
        self._text = text
        self.set_classes(tone)
        self.on_resize()
        self.refresh()

    def add(self, sentence: str) -> None:
        if sentence not in self._text.plain:
            self.show(Content.assemble(self._text, "\n", sentence), " ".join(self.classes))

    def on_resize(self) -> None:
        lines = len(self._text.wrap(self.size.width)) if self.size.width else 0
        self.styles.height = min(max(lines, USUAL_LINES), MAX_LINES)

    def render(self) -> Content:
        return self._text
