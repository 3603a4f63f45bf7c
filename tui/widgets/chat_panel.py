"""The latest lines of the chat, under the table."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from moviola.core.translation import _
from moviola.replays.play.session import ChatLine


def chat_text(lines: Sequence[ChatLine]) -> Content:
    return Content("\n").join(
        Content.assemble((f"{line.speaker}: ", "bold $text-secondary"), line.text) for line in lines
    )


class ChatPanel(Static):
    DEFAULT_CSS = """
    ChatPanel { height: 2; padding: 0 1; background: $surface; }
    """

    def __init__(self, lines: Sequence[ChatLine]) -> None:
        silence = Content.styled(_("Nothing has been said. Press c to chat."), "$text-muted")
        super().__init__(chat_text(lines[-2:]) or silence)
        self._lines = lines

    def shows_last(self, count: int) -> bool:
        """Whether that many of the latest lines are on the screen."""
        return self.display and count <= 2

    def show(self, lines: Sequence[ChatLine]) -> None:
        # The chat is empty for a moment when a guest reconnects.
        if lines and lines != self._lines:
            self._lines = lines
            self.update(chat_text(lines[-2:]))
            if not self.display:  # a low screen has no room for the panel
                self.notify(chat_text(lines[-1:]).plain, markup=False, timeout=8)
