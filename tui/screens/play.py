"""The table in play: shows each event at a human pace, and hands the turn round."""

import asyncio
from contextlib import suppress
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from moviola.core.errors import InputError
from moviola.core.events import Move, Resign
from moviola.core.language import N_, _
from moviola.core.viewpoint import REFEREE
from moviola.replays.play.seat import Respond, Seat, TakeBack
from moviola.replays.play.sitting import Sitting
from moviola.replays.store.library import new_game_path, remember, rescue
from moviola.replays.study.story import Story
from moviola.tui.screens.dialogs import Confirm
from moviola.tui.screens.files import ask_and_write
from moviola.tui.screens.page import Page
from moviola.tui.screens.rule_book import RuleBook
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.settings import PACES
from moviola.tui.widgets.board import SIDE_WIDTH, Board, Scene, board_for
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.log import Log
from moviola.tui.widgets.score_sheet import ScoreSheet
from moviola.tui.widgets.title_bar import TitleBar


class Play(Page):
    BINDINGS = [
        key("enter,space", "go_on", N_("go on"), N_("Go on")),
        key("n", "rematch", N_("rematch"), N_("Play again, with the same players and rules")),
        key("h", "hint", N_("hint"), N_("Ask the coach, who knows only what you know")),
        key("u", "take_back", N_("take back"), N_("Take your last move back")),
        key("v", "review", N_("review"), N_("Step back through the game")),
        key("r", "rules", N_("rules"), N_("Read the rules in force")),
        key("x", "resign", N_("resign"), N_("Give up the game"), show=False),
        key("s", "save_as", N_("save as"), N_("Keep the game in another file"), show=False),
        key("q", "leave", N_("leave"), N_("Leave the table; the game is kept")),
        Binding("escape", "stay"),  # one too many, after cancelling a move, must not leave
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.file = sitting, sitting.file
        self.game, self.players = sitting.watcher.replay.game, sitting.watcher.replay.players
        self._near = next(iter(sitting.people), 0)
        self._look_from(sitting.watcher)
        self._shown = self._seat.step
        self._go_on = asyncio.Event()
        self.waiting = False  # for a key that only says to go on
        self._warned = False
        self.board = board_for(self.game, Scene(self._story, self._shown, self._near, live=True))

    def _look_from(self, seat: Seat) -> None:
        self._seat, self._story = seat, Story(seat.replay)

    def about(self) -> str:
        return _(self.game.text.primer)

    def body(self) -> ComposeResult:
        yield TitleBar()
        with Container(id="room"):
            yield self.board
            with Vertical(id="side"):
                yield ScoreSheet(self.players)
                yield Log(self._story)
        yield Static(id="prompt")

    def on_mount(self) -> None:
        self.board.focus()
        if self.file.path is None:
            try:
                self.file.save_as(new_game_path(self.game.name))
            except InputError as error:
                self.file.trouble = str(error)
        for notice in self.sitting.notices:
            self.tell(notice)
        self._run()

    def on_unmount(self) -> None:
        self.file.close()
        if self.file.trouble:  # Ctrl-C does not stop to ask
            rescue(self.file)
        saved = _("The game is saved in {path}").format(path=self.file.path)
        self.app.farewell = self.file.trouble or saved

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < self.board.least_width + SIDE_WIDTH, "stacked")

    # The course of the game.

    def _run(self) -> None:
        self.pursue(self._proceed, "game")

    async def _proceed(self) -> None:
        """Until a person is to move, or the game is over."""
        while True:
            await self._catch_up()
            seat = self._seat.state.to_move
            if self._is_over():
                self._show(
                    f"{_('The game is over.')} {self._story.reason(self._shown)}",
                    banner=self._story.line(self._shown),
                )
                return
            if seat is not None and seat in self.sitting.people:
                await self._hand_over(seat)
                self._show(active=True)
                return
            if seat is not None:
                self._show(_("{name} is thinking…").format(name=self.players[seat]))
                await self._pause(0.4)
            await self.sitting.go_on()

    def _is_over(self) -> bool:
        """Whether the game has ended, and its end has been shown."""
        return self._seat.replay.finished and self._shown == self._seat.step

    async def _catch_up(self) -> None:
        if self.file.trouble and not self._warned:
            self.action_save_as()
        self._warned = bool(self.file.trouble)
        while self._shown < self._seat.step:
            self._shown += 1
            self._show(self._story.line(self._shown))
            if self._is_for_everyone():
                self._look_from(self.sitting.watcher)
                self._show(self._story.line(self._shown))
            last = self._shown == self._seat.step
            if self.board.is_count() and self.sitting.people and not self._is_over():
                await self._wait(_("Press Enter, or click, to go on."))
            elif not last or self._seat.state.to_move != self._seat.viewpoint:
                await self._pause(self.board.pause())
        self._go_on.clear()

    def _is_for_everyone(self) -> bool:
        """Whether a hand should now go face down, so that the other people can watch."""
        seat, step, story = self._seat.viewpoint, self._shown, self._story
        if self._seat is self.sitting.watcher:
            return False
        secret = story.timeline.event(step) != self.sitting.watcher.replay.timeline.event(step)
        own = story.seat_at(step) == seat and (secret or story.timeline.is_move(step))
        return self.board.is_count() or not (own or self._seat.state.to_move == seat)

    async def _pause(self, seconds: float) -> None:
        """Enter cuts short this pause, and those that are left of the move."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._go_on.wait(), seconds * PACES[self.app.settings.pace])
        while not self.is_current:  # nothing happens behind a dialog or the review
            await asyncio.sleep(0.1)

    async def _wait(self, prompt: str, banner: str = "") -> None:
        self._go_on.clear()
        self._show(prompt, banner=banner)
        self.waiting = True
        try:
            await self._go_on.wait()
        finally:
            self.waiting = False
        self._go_on.clear()

    async def _hand_over(self, seat: int) -> None:
        if self._story.viewpoint == seat:
            return
        self._look_from(self.sitting.watcher)
        self._near = seat
        name = self.players[seat]
        await self._wait(
            _("{name}: press Enter, or click, when only you can see the screen.").format(name=name),
            _("Pass the keyboard to {name}").format(name=name),
        )
        self._look_from(self.sitting.seat(seat))

    def _submit(self, seat: int, move: Move, step: int | None = None) -> None:
        if refusal := self.sitting.seat(seat).submit(move, step):
            self.tell(self._story.narrator.refusal(refusal).text, trouble=True)
        self._run()

    # Drawing.

    def _show(self, prompt: str = "", active: bool = False, banner: str = "") -> None:
        story, step = self._story, self._shown
        lit = frozenset(story.cards(step) if story.is_ruling(step) and not active else ())
        four_colours = self.app.settings.four_colours
        self.board.show(Scene(story, step, self._near, True, active, lit, banner, four_colours))
        self._say(self.board.prompt() if active else prompt, "active" if active else "")
        heading = f"{story.replay.header.rules.title()} · {story.picture(step).heading}"
        if self.file.trouble:
            heading = f"{_('NOT SAVED')} · {heading}"
        scores = zip(self.players, self.board.scene.state.scores, strict=True)
        self.query_one(TitleBar).show(heading, list(scores))
        self.query_one(Log).show(story, range(1, step + 1))
        self.query_one(ScoreSheet).show(self.board.score_sheet())

    def _say(self, text: str, tone: str) -> None:
        prompt = self.query_one("#prompt", Static)
        prompt.set_classes(tone)
        prompt.update(Content(text), layout=False)

    # What the player asks for.

    def on_board_moved(self, event: Board.Moved) -> None:
        self._submit(self._near, event.move, self.board.scene.step)

    def on_board_prompted(self, event: Board.Prompted) -> None:
        if self.board.scene.active:
            self._say(
                event.complaint or self.board.prompt(), "refused" if event.complaint else "active"
            )

    def on_board_pointed(self) -> None:
        self.action_go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        active, over = self.board.scene.active, self._seat.replay.finished
        match action:
            case "go_on":
                return not active and not self._is_over()
            case "rematch":
                return self._is_over()
            case "hint":
                return active
            case "take_back":
                return self._last_person() is not None
            case "resign":
                return not over and self._near in self.sitting.people
            case _:
                return True

    def action_go_on(self) -> None:
        self._go_on.set()

    def action_hint(self) -> None:
        self.pursue(self._hint, "hint")

    async def _hint(self) -> None:
        scene, coach = self.board.scene, self.game.ai.coach
        self._say(_("The coach is thinking…"), "")
        worths = await asyncio.to_thread(coach.estimate, scene.state, self.sitting.luck(self._near))
        if self.board.scene == scene and worths:
            move = max(worths, key=worths.__getitem__)
            self.board.suggest(move)
            hint = _("Hint: {move}. It is an estimate, from what you know.")
            self._say(hint.format(move=scene.story.narrator.advise(move)), "active")

    def _last_person(self) -> int | None:
        """The person whose move would be taken back: whoever moved last."""
        replay = self._seat.replay
        moves = {replay.timeline.last_move_by(seat): seat for seat in self.sitting.people}
        return None if replay.finished else moves.get(max(filter(None, moves), default=0))

    def action_take_back(self) -> None:
        self.converse(self._take_back())

    async def _take_back(self) -> None:
        if (seat := self._last_person()) is None:
            return
        before = self._seat.step
        self.sitting.seat(seat).submit(TakeBack())
        while (request := self._seat.request) and request.waiting[0] in self.sitting.people:
            other = request.waiting[0]
            question = _("{name} asks to take a move back. Does {other} agree?")
            question = question.format(name=self.players[seat], other=self.players[other])
            agreed = await self.ask(Confirm(_("Take back"), question))
            self.sitting.seat(other).submit(Respond(bool(agreed)))
        if self._seat.step > before:
            self._shown = self._seat.step - 1
            self._run()

    def action_resign(self) -> None:
        async def resign(seat: int) -> None:
            question = _("Does {name} give up the game?").format(name=self.players[seat])
            if await self.ask(Confirm(_("Resign"), question)):
                self._submit(seat, Resign(seat))

        self.converse(resign(self._near))

    def action_rules(self) -> None:
        self.app.push_screen(RuleBook(self._seat.replay))

    def action_review(self) -> None:
        over = self._seat.replay.finished
        viewpoint = REFEREE if over else self._seat.viewpoint
        self.app.push_screen(Viewer(self.sitting.record(), None, viewpoint, over, self.file))

    def action_rematch(self) -> None:
        self.app.switch_screen(Play(self.sitting.rematch()))

    def action_save_as(self) -> None:
        self.converse(self._save_as())

    async def _save_as(self) -> None:
        trouble = self.file.trouble
        text = _("The game is not being saved. {cause} It goes on, and you can save it elsewhere.")
        path = Path.home() / (self.file.path or new_game_path(self.game.name)).name
        text = text.format(cause=trouble) if trouble else ""
        if saved := await ask_and_write(self, _("Save as"), text, path, self.file.save_as):
            remember(saved)
            self.tell(_("The game is saved in {path}").format(path=saved))

    def action_stay(self) -> None:
        pass

    def action_leave(self) -> None:
        async def leave() -> None:
            question = _("The game is not saved, and may be lost. Leave anyway?")
            if not self.file.trouble or await self.ask(Confirm(_("Leave"), question)):
                Page.action_leave(self)

        self.converse(leave())
