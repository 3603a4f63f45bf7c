"""Draws a game in play: the title, the board, the side panel, a lesson, the chat and the prompt."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from moviola.core.game import State
from moviola.replays.play.session import Action, Session
from moviola.tui.base_app import BaseApp
from moviola.tui.game_plugins import board_for
from moviola.tui.screens.table.playback import Playback
from moviola.tui.settings import Settings
from moviola.tui.widgets.board import SIDE_WIDTH, Scene
from moviola.tui.widgets.chat_panel import ChatPanel
from moviola.tui.widgets.prompt import Prompt
from moviola.tui.widgets.side_panel import SidePanel
from moviola.tui.widgets.title_bar import TitleBar


class TableView(Vertical):
    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__()
        self._session, self._playback = session, playback
        scene = Scene(playback.story, playback.step, playback.near, live=True)
        self.board = board_for(playback.story.game, scene)
        self._title, self._prompt = TitleBar(), Prompt(id="prompt")
        self._instruction = Static(id="lesson")
        self.on_drawn: Callable[[], None] = lambda: None

    @property
    def settings(self) -> Settings:
        assert isinstance(self.app, BaseApp)
        return self.app.settings

    def compose(self) -> ComposeResult:
        yield self._title
        with Container(id="room"):
            yield self.board
            if self._session.has_side_panel and not self.board.takes_full_width:
                yield SidePanel(self.board)
        if self._session.instruction(is_settled=False):
            yield self._instruction
        if self._session.has_chat:
            yield ChatPanel(self._session.chat())
        yield self._prompt

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < self.board.min_width + SIDE_WIDTH, "stacked")

    def draw(self, active: bool = False, banner: str = "") -> None:
        """`active` offers the turn to the near player."""
        if not self.board.is_attached:  # news can arrive from the network while the table closes
            return
        story, step, near = self._playback.story, self._playback.step, self._playback.near
        lit = frozenset(story.cards(step) if story.is_ruling(step) and not active else ())
        scene = Scene(story, step, near, True, active, lit, banner, self.settings.four_colours)
        scene = scene._replace(
            has_advice=self._session.gives_help and self.settings.advice != "never",
            has_preview=self._session.gives_help,
            can_play_out=active and self._session.sure_winner(near) is not None,
        )
        self.board.show(scene)
        if self.board.is_count() and (revealed_state := self._laid_open()):
            self.board.show(scene._replace(revealed_state=revealed_state))
        self.draw_title()
        self.draw_side()
        self._draw_instruction()
        self.on_drawn()

    def end_first_game_advice(self) -> None:
        """Called when a game is over. Whoever has played it to the end is no longer a beginner."""
        assert isinstance(self.app, BaseApp)
        is_played_out = self._session.people and not self._playback.story.timeline.resigned()
        is_real_game = self._session.allows(Action.REMATCH)  # not a lesson or a score sheet
        is_first = self.settings.advice == "first-game" and self.board.gives_advice
        if is_first and is_real_game and is_played_out:
            self.app.change_settings(advice="never")

    def _laid_open(self) -> State | None:
        """The state with all the cards that the session may show, if the settings want it."""
        wish, against_bots = self.settings.open_hands, len(self._playback.story.replay.people) < 2
        if wish == "always" or (wish == "bots" and against_bots) or self._playback.is_over:
            return self._session.open_game().replay.timeline.states[self._playback.step]
        return None

    def draw_title(self) -> None:
        story = self._playback.story
        heading = self._session.heading(story.picture(self._playback.step).heading)
        self._title.show(heading, zip(story.names, self.board.scores(), strict=True))

    def draw_side(self) -> None:
        for side in self.query(SidePanel):
            side.follow_board(self.settings.memory)

    def draw_chat(self) -> None:
        for panel in self.query(ChatPanel):
            panel.show(self._session.chat())

    def _draw_instruction(self) -> None:
        is_settled = not self._playback.is_behind or self.board.is_count()
        if instruction := self._session.instruction(is_settled):
            self._instruction.set_class(instruction.is_done, "done")
            if self._instruction.content != (text := Content(instruction.text)):
                self._instruction.update(text)

    def add_to_prompt(self, sentence: str) -> None:
        self._prompt.add(sentence)

    def say(self, text: str | Content, tone: str = "") -> None:
        self._prompt.show(Content.assemble(text), tone)
