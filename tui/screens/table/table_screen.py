"""A game as it goes on: shows each event at a human pace, and hands the turn round."""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content

from moviola.core.events import Move
from moviola.core.game import State
from moviola.core.registry import rule_set_title
from moviola.core.translation import N_, _, listing
from moviola.replays.play.seat import Request, Respond, Seat
from moviola.replays.play.session import Session
from moviola.tui.game_plugins import board_for
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import Consent, Why
from moviola.tui.screens.rule_book import RuleBook
from moviola.tui.settings import PACES
from moviola.tui.widgets.board import SIDE_WIDTH, Board, Scene
from moviola.tui.widgets.key_bar import key, spare_key
from moviola.tui.widgets.player_names import on_screen
from moviola.tui.widgets.prompt import Prompt
from moviola.tui.widgets.side_panel import SidePanel
from moviola.tui.widgets.step_chosen import StepChosen
from moviola.tui.widgets.title_bar import TitleBar


class TableScreen(BaseScreen):
    BINDINGS = [
        key("enter,space", "go_on", N_("go on"), N_("Go on")),
        key("w", "why", N_("why"), N_("Explain the last ruling")),
        spare_key("m", "memory", N_("Show or hide what you know of the other hand")),
        spare_key("r", "rules", N_("Read the rules in force")),
        key("q", "leave", N_("leave"), N_("Leave the table")),
        Binding("escape", "stay"),  # one too many, after cancelling a move, must not leave
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.look_from(session.watcher)
        self.game, self.players = self.story.game, self.story.replay.players
        self.names = self.story.names
        self.near = next(iter(session.people), 0)
        self.shown = self._seat.step
        self.waiting = False  # for a key that only says to go on
        self._go_on = asyncio.Event()
        self.asked: int | None = None
        self._idle = False  # nothing on the screen would be lost by looking again
        self._moved_at: int | None = None  # the step of a move that the Host has yet to answer
        self.board = board_for(self.game, Scene(self.story, self.shown, self.near, live=True))

    def look_from(self, seat: Seat) -> None:
        """Show what that seat sees, from the next drawing on."""
        self._seat, self.story = seat, on_screen(seat.replay)

    def about(self) -> str:
        return _(self.game.text.primer)

    def body(self) -> ComposeResult:
        yield TitleBar()
        with Container(id="room"):
            yield self.board
            if not self.board.whole_room:
                yield SidePanel(self.board)
        yield from self.panels()
        yield Prompt(id="prompt")

    def on_mount(self) -> None:
        self.board.focus()
        for notice in self.session.notices:
            self.tell(notice)
        self.start_over()

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < self.board.least_width + SIDE_WIDTH, "stacked")

    # For a kind of table to change.

    def panels(self) -> ComposeResult:
        """What stands between the board and the prompt."""
        yield from ()

    def heading(self) -> str:
        rules = rule_set_title(self.story.replay.header.rules)
        return f"{rules} · {self.story.picture(self.shown).heading}"

    def waiting_for(self, seat: int) -> str:
        """The prompt while the move is not at this keyboard."""
        is_person = seat in self.story.replay.people
        text = _("Waiting for {name}…") if is_person else _("{name} is thinking…")
        return text.format(name=self.names[seat])

    async def at_rest(self) -> None:
        """Everything so far has been shown, and the turn has not yet been offered."""

    def make(self, move: Move) -> None:
        """A move has been made on the board."""
        self.submit(self.near, move, self.board.scene.step)

    def show_end(self) -> None:
        self.draw(banner=self.story.line(self.shown))
        self.say(self.board.outcome(), "told")

    # The course of the game.

    def carry_on(self) -> None:
        """There may be news. Whatever is being shown or asked goes on, and the news follows."""
        if self._idle:
            self.start_over()

    def start_over(self) -> None:
        """Drop any pause or wait, and go on from the step on the screen."""
        self._idle = False
        self.pursue(self._proceed, "game")

    async def _proceed(self) -> None:
        """Until a person here is to move, or the game is over."""
        while True:
            self._idle = False
            await self._catch_up()
            await self.at_rest()
            if self.shown < self._seat.step:
                continue
            seat, request, people = (
                self._seat.state.to_move,
                self._seat.request,
                self.session.people,
            )
            if request:  # that is the Host's answer
                self._moved_at = None
            if request and (asked := [each for each in request.waiting if each in people]):
                await self._ask_consent(request, asked[0])
            elif request and (request.move or request.seat in people or seat not in people):
                names = listing(self.names[each] for each in request.waiting)
                withdraw = " " + _("Press u to withdraw.") if request.seat in people else ""
                await self._await_others(
                    _("Waiting for {names} to agree…").format(names=names) + withdraw
                )
            elif self.is_over():
                self._idle = True
                return self.show_end()
            elif seat is None or self._moved_at == self.shown:
                await self._await_others()
            elif seat not in people:
                await self._await_others(self.waiting_for(seat))
            elif self.story.viewpoint != seat:
                await self._hand_over(seat)
            else:
                self._idle = True
                return self._offer_turn()

    def is_over(self) -> bool:
        """Whether the game has ended, and its end has been shown."""
        return self._seat.replay.finished and self.shown == self._seat.step

    async def _catch_up(self) -> None:
        while self.shown < self._seat.step:
            self.shown += 1
            if self._is_for_everyone():
                self.look_from(self.session.watcher)
            if self.shown < self._seat.step and self.board.joins_next(self.story, self.shown):
                continue
            self.draw()
            if self.board.is_count() and self._seat is not self.session.watcher:
                self.look_from(self.session.watcher)
                self.draw()
            self.say(self.board.caption())
            if self.board.is_count() and self.session.people and not self.is_over():
                await self.wait(f"{self.board.caption()} {_('Press Enter to go on.')}")
            elif self.shown < self._seat.step or self._seat.state.to_move != self._seat.viewpoint:
                await self._pause(self.board.pause())
        self._go_on.clear()

    def _is_for_everyone(self) -> bool:
        """Whether a hand should now go face down, so that the other people can watch."""
        seat, step, story = self._seat.viewpoint, self.shown, self.story
        if self._seat is self.session.watcher:
            return False
        secret = story.timeline.event(step) != self.session.watcher.replay.timeline.event(step)
        own = story.seat_at(step) == seat and (secret or story.timeline.is_move(step))
        return not (own or self._seat.state.to_move == seat)

    async def _pause(self, seconds: float) -> None:
        """Enter cuts short this pause, and those that are left of the move."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._go_on.wait(), seconds * PACES[self.app.settings.pace])
        while not self.is_current:  # nothing happens behind a dialog or the review
            await asyncio.sleep(0.1)

    async def wait(self, prompt: str, banner: str = "") -> None:
        """For Enter, or a click."""
        self._go_on.clear()
        self.draw(banner=banner)
        self.say(prompt, "told")
        self.waiting = True
        try:
            await self._go_on.wait()
        finally:
            self.waiting = False
        self._go_on.clear()

    async def _await_others(self, prompt: str = "") -> None:
        self._idle = True
        if prompt:
            self.draw()
            self.say(prompt)
            await self._pause(min(self.board.pause(), 0.4))
        await self.session.go_on()

    async def _hand_over(self, seat: int) -> None:
        self.look_from(self.session.watcher)
        self.near, name = seat, self.names[seat]
        await self.wait(
            _("{name}: press Enter, or click, when only you can see the screen.").format(name=name),
            _("Pass the keyboard to {name}").format(name=name),
        )
        self.look_from(self.session.seat(seat))

    async def _ask_consent(self, request: Request, seat: int) -> None:
        question = _("{name} asks to take a move back. Does {other} agree?")
        title, move = _("Take back"), ""
        if request.move:
            question = _("{name} asks to do this by hand: {move}. Does {other} agree?")
            title, move = _("By hand"), self.story.narrator.advise(request.move)
        name, other = self.names[request.seat], self.names[seat]
        self.asked = request.number
        agreed = await self.ask(Consent(title, question.format(name=name, other=other, move=move)))
        if not self.has_lapsed():
            self.session.seat(seat).submit(Respond(request.number, bool(agreed)))
        # Over a wire, the answer takes a moment.
        while (now := self._seat.request) and now.number == request.number and seat in now.waiting:
            await self.session.go_on()

    def has_lapsed(self) -> bool:
        """Whether the request that was last put to a person here no longer waits."""
        return (request := self._seat.request) is None or request.number != self.asked

    def _offer_turn(self) -> None:
        self.draw(active=True)
        self.say(self.board.prompt(), "active")

    def submit(self, seat: int, move: Move, step: int | None = None) -> None:
        if refusal := self.session.seat(seat).submit(move, step):
            self.tell(self.story.narrator.refusal(refusal).text, trouble=True)
        else:
            self._moved_at = step
        self.start_over()

    def refuse(self, reason: str) -> None:
        """Hand the turn back, and say why."""
        self._moved_at = None
        if self._idle and self.shown == self._seat.step and self._seat.state.to_move == self.near:
            self.workers.cancel_group(self, "game")
            self.draw(active=True)
            self.say(reason, "refused")
        else:
            self.tell(reason, trouble=True)

    # Drawing.

    def draw(self, active: bool = False, banner: str = "") -> None:
        story, step, board = self.story, self.shown, self.board
        lit = frozenset(story.cards(step) if story.is_ruling(step) and not active else ())
        four_colours = self.app.settings.four_colours
        board.show(Scene(story, step, self.near, True, active, lit, banner, four_colours))
        if board.is_count() and (laid_open := self._laid_open()):
            board.show(board.scene._replace(laid_open=laid_open))
        self.draw_title()
        self._draw_side()

    def draw_title(self) -> None:
        scores = zip(self.names, self.board.scores(), strict=True)
        self.query_one(TitleBar).show(self.heading(), scores)

    def _draw_side(self) -> None:
        for side in self.query(SidePanel):
            side.follow_board(self.app.settings.memory)

    def _laid_open(self) -> State | None:
        """The record has no more than this keyboard may open: over a network, a seat's copy."""
        wish, replay = self.app.settings.open_hands, self.story.replay
        if wish == "always" or (wish == "bots" and len(replay.people) < 2) or self.is_over():
            return self.session.record().timeline.states[self.shown]
        return None

    def say(self, text: str | Content, tone: str = "") -> None:
        self.query_one(Prompt).show(Content.assemble(text), tone)

    # What the player asks for.

    def on_board_moved(self, event: Board.Moved) -> None:
        self.make(event.move)

    def on_board_prompted(self, event: Board.Prompted) -> None:
        if self.board.scene.active:
            tone = "refused" if event.complaint else "active"
            self.say(event.complaint or self.board.prompt(), tone)

    def on_board_pointed(self) -> None:
        self.action_go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "go_on":
                return not (self.board.scene.active or self.is_over())
            case "memory":
                return self.board.remembers
            case _:
                return True

    def action_go_on(self) -> None:
        self._go_on.set()

    def action_why(self) -> None:
        last = max(self.story.rulings(self.shown), default=self.shown)
        self.app.push_screen(Why(self.story, last, self.shown))

    def on_step_chosen(self, event: StepChosen) -> None:
        self.app.push_screen(Why(self.story, event.step, self.shown))

    def action_memory(self) -> None:
        self.app.change_settings(memory=not self.app.settings.memory)
        self._draw_side()

    def action_rules(self) -> None:
        self.app.push_screen(RuleBook(self.story.replay))

    def action_stay(self) -> None:
        pass
