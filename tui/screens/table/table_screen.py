"""The one screen at which games are played. Its Session says what it may show and do."""

import asyncio
from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from moviola.core.events import Move, Resign
from moviola.core.translation import N_, _, listing
from moviola.core.viewpoint import REFEREE
from moviola.replays.coach.coach_text import hint
from moviola.replays.coach.report import Report
from moviola.replays.play.session import Action, Reply, Session
from moviola.tui.base_app import FollowUp
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import (
    ChoiceDialog,
    ConfirmDialog,
    ConsentDialog,
    InputDialog,
    TextDialog,
    WhyDialog,
)
from moviola.tui.screens.report_dialog import ReportDialog
from moviola.tui.screens.rule_book import RuleBook
from moviola.tui.screens.table import saving
from moviola.tui.screens.table.invitations import Invitations
from moviola.tui.screens.table.next_steps import next_steps
from moviola.tui.screens.table.playback import Playback
from moviola.tui.screens.table.table_coach import TableCoach
from moviola.tui.screens.table.table_view import TableView
from moviola.tui.screens.table.turn_loop import TurnLoop
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.widgets.board import Board
from moviola.tui.widgets.chat_panel import ChatPanel, chat_text
from moviola.tui.widgets.key_bar import help_only_key, key
from moviola.tui.widgets.step_chosen import StepChosen


class TableScreen(BaseScreen):
    BINDINGS = [
        key("enter,space", "go_on", N_("go on"), N_("Go on")),
        key("g", "next_step", N_("next step"), N_("A harder opponent, puzzles, or a rematch")),
        key("n", "rematch", N_("rematch"), N_("Play again, with the same players and rules")),
        key("a", "play_out", N_("win the rest"), N_("Play out your cards, which are sure to win")),
        key("a", "report", N_("report"), N_("The coach's report on the game")),
        key("h", "hint", N_("hint"), N_("Ask the coach, who knows only what you know")),
        key("c", "chat", N_("chat"), N_("Say something to the table")),
        key("i", "invite", N_("invitations"), N_("Show the lines to send to the guests")),
        key("w", "why", N_("why"), N_("Explain the last ruling")),
        key("u", "take_back", N_("take back"), N_("Take back your last move, or your request")),
        key("v", "review", N_("review"), N_("Step back through the game")),
        help_only_key("m", "memory", N_("Show or hide what you know of the other hand")),
        help_only_key("r", "rules", N_("Read the rules in force")),
        help_only_key("x", "resign", N_("Give up the game")),
        help_only_key("s", "save_as", N_("Keep the game in another file")),
        key("q", "leave", N_("leave"), N_("Leave the table")),
        Binding("escape", "stay"),  # an extra Escape after cancelling a move must not leave
    ]

    def __init__(
        self,
        session: Session,
        follow_ups: Sequence[FollowUp] = (),
        on_close: Callable[[Session], object] = lambda _session: None,
    ) -> None:
        """`follow_ups` are offered after a judged move. The first also follows the last lesson.

        `on_close` is given the last session, which may be a successor of this one.
        """
        super().__init__()
        self.session, self._follow_ups, self._on_close = session, follow_ups, on_close
        self.playback = Playback(session)
        self.view = TableView(session, self.playback)
        self.board = self.view.board
        self.turns = TurnLoop(self, session, self.playback, self.view)
        self.coach = TableCoach(self, session, self.playback, self.view)
        self.view.on_drawn = self.coach.follow
        self._is_replaced = False
        self._warned_unsaved = False
        self._was_awaited = False
        self._has_pointed = False  # the player has chosen something since asking for a hint

    def about(self) -> str:
        return self.session.about()

    def body(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        session = self.session
        if session.file and session.file.path is None:
            saving.save_in_library(session.file)
        self.board.focus()
        self.coach.start()
        self._restart()
        self.run_exclusive(self._watch_session, "session")
        if session.invites() and session.absent():
            self.call_after_refresh(self.action_invite)

    def on_unmount(self) -> None:
        if self.session.file:
            self.app.close_and_report(self.session.file)
        if not self._is_replaced:
            self.app.set_terminal_title("")
            self._on_close(self.session)

    # Keeping up with the session.

    def _restart(self) -> None:
        """Drop any pause or wait, and go on from the step on the screen."""
        self.turns.can_restart = False
        self.run_exclusive(self._run_turns, "turns")

    async def _run_turns(self) -> None:
        if await self.turns.run():
            self._warn_if_unsaved()
        else:
            self._close(self._follow_ups[0])

    async def _watch_session(self) -> None:
        while True:
            changed = self.session.changes.next()
            if successor := self.session.successor:
                while not self.is_current:
                    await asyncio.sleep(0.2)
                self._is_replaced = True
                self.app.switch_screen(TableScreen(successor, self._follow_ups, self._on_close))
                return
            self._show_changes()
            await changed.wait()

    def _show_changes(self) -> None:
        """Whatever is being shown or asked goes on, and any new events follow it."""
        for news in self.session.take_news():
            if news.returns_turn:
                self._return_turn(news.text)
            else:
                self.show_message(news.text, is_error=news.is_error)
        if isinstance(dialog := self.app.screen, ConsentDialog) and self.turns.is_request_gone():
            dialog.action_answer(None)
        if self.turns.can_restart:
            self._restart()
        self.view.draw_title()
        self.view.draw_chat()
        self.refresh_bindings()
        if self.session.has_chat:
            self._announce_turn()

    def _announce_turn(self) -> None:
        """Someone who waits for a remote player is often in another window."""
        was, self._was_awaited = self._was_awaited, self.session.is_awaited()
        title = f"{listing(self.playback.story.names)} · Moviola"
        self.app.set_terminal_title(f"{_('Your turn')} · {title}" if self._was_awaited else title)
        if self._was_awaited and not was:
            self.app.bell()

    def _warn_if_unsaved(self) -> None:
        is_unsaved = bool(self.session.file and self.session.file.save_error)
        if is_unsaved and not self._warned_unsaved:
            self.action_save_as()
        self._warned_unsaved = is_unsaved

    def _close(self, follow_up: FollowUp) -> None:
        opener = self.app.screen_stack[-2]
        self.app.pop_screen()
        if isinstance(opener, BaseScreen):
            opener.run_dialogs(follow_up.run())

    # Moves.

    async def on_board_moved(self, event: Board.Moved) -> None:
        if any(panel.shows_last(self.session.unread_chat()) for panel in self.query(ChatPanel)):
            self.session.mark_chat_read()
        if self.session.judges_moves:
            self.run_dialogs(self._judge(event.move))
        else:
            step = self.board.scene.step
            self._after(await self.session.submit(self.playback.near, event.move, step), step)

    def _after(self, reply: Reply | None, sent_at: int | None = None) -> None:
        if reply:
            self._return_turn(reply.text)
        else:
            self.turns.sent_at = sent_at
            self._restart()

    def _return_turn(self, reason: str) -> None:
        playback, turns = self.playback, self.turns
        turns.sent_at = None
        is_mover = playback.seat.state.to_move == playback.near
        if turns.can_restart and is_mover and not playback.is_behind:
            self.workers.cancel_group(self, "turns")
            self.view.draw(active=True)
            self.view.say(reason, "refused")
        else:
            self.show_message(reason, is_error=True)
            if turns.can_restart:
                self._restart()

    async def _judge(self, move: Move) -> None:
        self.view.say(_("The coach is thinking…"))
        reply = await self.session.submit(self.playback.near, move, self.board.scene.step)
        self.view.say("")
        options = [*((each.label, each) for each in self._follow_ups), (_("Try again"), None)]
        if reply and (chosen := await self.ask(ChoiceDialog(reply.title, options, reply.text))):
            self._close(chosen)
        else:
            self._restart()

    def on_board_prompted(self, event: Board.Prompted) -> None:
        self._has_pointed = True
        if self.board.scene.active:
            tone = "refused" if event.complaint else "active"
            self.view.say(event.complaint or self.board.prompt(), tone)

    def on_board_pointed(self) -> None:
        self.action_go_on()

    def on_click(self, event: events.Click) -> None:
        if self.turns.awaits_enter and event.widget and event.widget.id in ("prompt", "lesson"):
            self.action_go_on()

    # Keys.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_turn, is_over = self.board.scene.active, self.playback.is_over
        match action:
            case "go_on":
                return self.turns.awaits_enter or not (is_turn or is_over)
            case "memory":
                return self.board.has_memory_panel and self.session.has_side_panel
            case Action.PLAY_OUT:
                return is_turn and self.board.scene.can_play_out
            case Action.HINT if not is_turn:
                return False
            case Action.REMATCH | Action.REPORT | Action.NEXT_STEP if not is_over:
                return False
            case _:
                return action not in set(Action) or self.session.allows(Action(action))

    def action_go_on(self) -> None:
        self.turns.press_enter()

    def action_play_out(self) -> None:
        if move := self.session.sure_winner(self.playback.near):
            self.session.start_playing_out(self.playback.near)
            self.board.offer(move)

    def action_stay(self) -> None:
        pass

    async def action_why(self) -> None:
        story, step = self.playback.story, self.playback.step
        if details := await self.session.details():
            self.app.push_screen(TextDialog(_("The coach's figures"), details))
        else:
            self.app.push_screen(WhyDialog(story, max(story.rulings(step), default=step), step))

    def on_step_chosen(self, event: StepChosen) -> None:
        self.app.push_screen(WhyDialog(self.playback.story, event.step, self.playback.step))

    def action_memory(self) -> None:
        self.app.change_settings(memory=not self.app.settings.memory)
        self.view.draw_side()

    def action_rules(self) -> None:
        self.app.push_screen(RuleBook(self.playback.story.replay))

    def action_hint(self) -> None:
        self.session.hints_asked += 1
        if move := self.session.scripted_hint():
            self.board.suggest(move)
            advice = self.playback.story.narrator.advise(move, self.playback.seat.state)
            self.view.say(_("Hint: {move}.").format(move=advice), "active")
        else:
            self.run_exclusive(self._ask_coach, "hint")

    async def _ask_coach(self) -> None:
        scene, self._has_pointed = self.board.scene, False
        self.view.say(_("The coach is thinking…"))
        move, text = await asyncio.to_thread(hint, scene.story, scene.step)
        if self.board.scene == scene:
            if move and not self._has_pointed:  # a late hint must not change what Enter does
                self.board.suggest(move)
            self.view.say(text, "told")

    async def action_take_back(self) -> None:
        self.playback.step = self.playback.seat.step  # skip what is about to be undone
        self._after(await self.session.take_back())

    def action_resign(self) -> None:
        async def resign(person: int) -> None:
            name = self.playback.story.names[person]
            question = _("Does {name} give up the game?").format(name=name)
            if await self.ask(ConfirmDialog(_("Resign"), question)):
                self._after(await self.session.submit(person, Resign(person)))

        self.run_dialogs(resign(self.playback.near))

    def action_review(self) -> None:
        is_finished = self.session.is_finished
        viewpoint = REFEREE if is_finished else self.playback.story.viewpoint
        game = self.session.open_game()
        self.app.push_screen(Viewer(game, viewpoint=viewpoint, from_start=is_finished))

    async def _report(self) -> Report:
        self.view.say(_("The coach is thinking…"))
        report = await self.coach.report()
        self.view.say(self.board.outcome(), "told")
        self.view.add_to_prompt(self.coach.closing_remark(report))
        return report

    def action_report(self) -> None:
        async def show() -> None:
            report = await self._report()
            if self.is_current and (step := await self.ask(ReportDialog(report))):
                self.app.push_screen(viewer := Viewer(self.session.open_game(), step))
                viewer.coach.take_over(report.judged)

        self.run_exclusive(show, "report")

    def action_next_step(self) -> None:
        async def offer() -> None:
            report = await self._report()
            steps = [
                (label[0].upper() + label[1:], take)
                for label, take in next_steps(self.app, self.session, report.judged)
            ]
            dialog = ChoiceDialog(_("What next?"), steps, report.headline)
            if not steps:
                self.show_message(_("The coach has nothing to suggest."))
            elif self.is_current and (take := await self.ask(dialog)):
                take()

        self.run_exclusive(offer, "report")

    def action_rematch(self) -> None:
        self.session.ask_for_rematch()

    def action_chat(self) -> None:
        async def chat() -> None:
            earlier = chat_text(self.session.chat()[-max(self.session.unread_chat(), 8) :])
            self.session.mark_chat_read()
            self.view.draw_title()
            if answer := await self.ask(InputDialog(_("Chat"), earlier, (_("Say"), ""))):
                self.session.say(self.playback.near if self.session.people else None, answer[0])

        self.run_dialogs(chat())

    def action_invite(self) -> None:
        self.app.push_screen(Invitations(self.session))

    def action_save_as(self) -> None:
        async def save() -> None:
            if self.session.file:
                await saving.save_elsewhere(self, self.session.file)
                self.view.draw_title()

        self.run_dialogs(save())

    def action_leave(self) -> None:
        async def leave() -> None:
            question = self.session.reason_to_stay()
            if not question or await self.ask(ConfirmDialog(_("Leave"), question)):
                BaseScreen.action_leave(self)

        self.run_dialogs(leave())
