"""The panel beside the board in play: the scores, what the near player knows, and the log."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from moviola.core.events import Move
from moviola.core.game import State
from moviola.tui.widgets.board import SIDE_WIDTH, Board
from moviola.tui.widgets.log import Log, red_suits
from moviola.tui.widgets.score_sheet import ScoreSheet


class Memory(Static):
    ALLOW_SELECT = False

    def show(self, lines: list[Content]) -> None:
        text = red_suits(Content("\n").join(lines))
        if not (isinstance(self.content, Content) and text.is_same(self.content)):
            self.update(text)


class SidePanel(Vertical):
    def __init__(self, board: Board[State, Move]) -> None:
        super().__init__(id="side")
        self._board, scene = board, board.scene
        # Kept here, since a game can still be drawn while its screen is being taken down.
        self._score_sheet, self._memory = ScoreSheet(scene.players), Memory()
        self._log_widget = Log(scene.story, line=board.log_line)

    def compose(self) -> ComposeResult:
        yield from (self._score_sheet, self._memory, self._log_widget)

    def follow_board(self, remembering: bool) -> None:
        board, width = self._board, max(self.size.width, SIDE_WIDTH) - 1
        memory = board.memory(width) if remembering else []
        self.set_class(bool(memory), "remembering")
        self._score_sheet.show(board.score_sheet())
        self._memory.show(memory)
        self._log_widget.show(board.scene.story, range(1, board.scene.step + 1))
