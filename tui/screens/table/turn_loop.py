"""Runs a game on the screen: shows each event at a human pace, then offers the turn or waits."""

import asyncio
from contextlib import suppress

from moviola.core.events import Move, Resign
from moviola.core.translation import _, listing
from moviola.replays.play.seat import Request, Respond, TakeBack
from moviola.replays.play.session import Session
from moviola.replays.story.take_back_text import describe_take_back
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ConsentDialog
from moviola.tui.screens.table.playback import Playback
from moviola.tui.screens.table.table_view import TableView
from moviola.tui.settings import PACES

AUTOMATIC_MOVE_PAUSE = 0.7  # seconds


class TurnLoop:
    def __init__(
        self, screen: BaseScreen, session: Session, playback: Playback, view: TableView
    ) -> None:
        self._screen, self._session, self._playback, self._view = screen, session, playback, view
        self._board = view.board
        self.awaits_enter = False
        self.can_restart = False  # nothing on the screen would be lost by running the loop afresh
        self.sent_at: int | None = None  # the step of a move that the Host has yet to answer
        self._enter = asyncio.Event()
        self._asked: int | None = None  # the number of the last request put to a person here

    def press_enter(self) -> None:
        self._enter.set()

    async def run(self) -> bool:
        """Until a person here is to move, or the game is over. False if the table should close."""
        while not self._session.successor:
            self.can_restart = False
            await self._catch_up()
            if (prompt := self._session.checkpoint()) is not None:
                if prompt:
                    await self._wait_for_enter(prompt)
                if not self._session.pass_checkpoint():
                    return False
            elif not await self._take_next_step():
                self.can_restart = True
                break
        return True

    async def _take_next_step(self) -> bool:
        """Everything has been shown. Returns False if there is nothing more to wait for."""
        playback, people = self._playback, self._session.people
        mover, request = playback.seat.state.to_move, playback.seat.request
        if request:  # the Host has answered the move by asking for consent
            self.sent_at = None
        if (sent := playback.seat.unread_move) and not playback.is_over:
            await self._wait_for_others(self._waiting_for_host(sent))
        elif request and (asked := [seat for seat in request.waiting if seat in people]):
            await self._ask_consent(request, asked[0])
        elif request and (request.move or request.seat in people or mover not in people):
            await self._wait_for_others(self._waiting_for_consent(request))
        elif playback.is_over:
            self._view.draw(banner=playback.story.line(playback.step))
            self._view.say(self._session.rematch_prompt() or self._board.outcome(), "told")
            self._view.end_first_game_advice()
            return False
        elif mover is None or self.sent_at == playback.step:
            await self._wait_for_others()
        elif mover not in people:
            await self._wait_for_others(self._waiting_for_move(mover))
        elif move := self._session.automatic_move(mover, self._view.settings.forced_moves):
            await self._make_for(mover, move)
        elif playback.story.viewpoint != mover:
            await self._hand_over(mover)
        else:
            self._view.draw(active=True)
            self._view.say(self._board.prompt(), "active")
            return False
        return True

    # Showing events.

    async def _catch_up(self) -> None:
        playback, view, board = self._playback, self._view, self._board
        while playback.is_behind:
            playback.step_forward()
            if playback.is_behind and board.joins_next(playback.story, playback.step):
                continue
            view.draw()
            if board.is_count() and playback.hide_hand():
                view.draw()
            view.say(board.caption())
            if board.is_count() and self._session.people and not playback.is_over:
                if playback.is_behind or not self._session.checkpoint():  # one Enter is enough
                    await self._wait_for_enter(f"{board.caption()} {_('Press Enter to go on.')}")
            elif playback.is_behind or playback.seat.state.to_move != playback.seat.viewpoint:
                await self._pause(board.pause())
        self._enter.clear()

    async def _pause(self, seconds: float) -> None:
        """Enter skips this pause, and the other pauses of the same move."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._enter.wait(), seconds * PACES[self._view.settings.pace])
        while not self._screen.is_current:  # the game does not move on behind a dialog
            await asyncio.sleep(0.1)

    async def _wait_for_enter(self, prompt: str, banner: str = "") -> None:
        self._enter.clear()
        self._view.draw(banner=banner)
        self._view.say(prompt, "told")
        self.awaits_enter = True
        self._screen.refresh_bindings()
        try:
            await self._enter.wait()
        finally:
            self.awaits_enter = False
        self._enter.clear()

    # Whose turn it is.

    async def _wait_for_others(self, prompt: str = "") -> None:
        self.can_restart = True
        if prompt:
            self._view.draw()
            self._view.say(prompt)
            await self._pause(min(self._board.pause(), 0.4))
        await self._session.advance()

    def _waiting_for_move(self, mover: int) -> str:
        story = self._playback.story
        is_person = mover in story.replay.people
        text = _("Waiting for {name}…") if is_person else _("{name} is thinking…")
        return text.format(name=story.names[mover])

    async def _make_for(self, person: int, move: Move) -> None:
        step = self._playback.step
        if not isinstance(move, TakeBack):
            story = self._playback.story
            self._view.draw()
            words = story.narrator.advise(move, self._session.seat(person).state)
            text = _("Played for {name}: {move}.")
            self._view.say(text.format(name=story.names[person], move=words))
            await self._pause(AUTOMATIC_MOVE_PAUSE)
        if not await self._session.submit(person, move, step):
            self.sent_at = step

    def _waiting_for_host(self, sent: Move) -> str:
        text = _("Sent. It takes effect when the host's Moviola reads the folder.")
        if isinstance(sent, TakeBack):
            text = _("Sent: your request to take a move back.")
        elif not isinstance(sent, Respond | Resign):
            text = _("Sent: {move}. Waiting for the host's Moviola to read it.")
            text = text.format(move=self._playback.story.narrator.advise(sent))
        return f"{text} {_('You can leave and come back.')}"

    async def _hand_over(self, person: int) -> None:
        playback = self._playback
        playback.near, name = person, playback.story.names[person]
        if self._session.hides_hands:
            playback.hide_hand()
            prompt = _("{name}: press Enter, or click, when only you can see the screen.")
            banner = _("Pass the keyboard to {name}")
            await self._wait_for_enter(prompt.format(name=name), banner.format(name=name))
        playback.look_from(self._session.seat(person))

    # Consent to a take-back, or to something done by hand.

    def _waiting_for_consent(self, request: Request) -> str:
        names = listing(self._playback.story.names[seat] for seat in request.waiting)
        text = _("Waiting for {names} to agree…").format(names=names)
        is_own = request.seat in self._session.people
        return f"{text} {_('Press u to withdraw.')}" if is_own else text

    async def _ask_consent(self, request: Request, person: int) -> None:
        self._view.draw()  # a request may be waiting when the table opens
        story, seat = self._playback.story, self._session.seat(person)
        question = _("{name} asks to take a move back. Does {other} agree?")
        title, move = _("Take back"), ""
        if request.move:
            question = _("{name} asks to do this by hand: {move}. Does {other} agree?")
            title, move = _("By hand"), story.narrator.advise(request.move)
        name, other = story.names[request.seat], story.names[person]
        question = question.format(name=name, other=other, move=move)
        if not request.move:
            question += f"\n\n{describe_take_back(story, request.seat)}"
        self._asked = request.number
        is_agreed = self._session.is_already_agreed(request, person)
        agreed = is_agreed or await self._screen.ask(ConsentDialog(title, question))
        if not self.is_request_gone():
            seat.submit(Respond(request.number, bool(agreed)))
        # Over a network the answer takes a moment to arrive. Do not ask again meanwhile.
        while (now := seat.request) and now.number == request.number and person in now.waiting:
            if seat.unread_move:  # the answer may take days, so say that it was sent
                return
            await self._session.advance()

    def is_request_gone(self) -> bool:
        """Whether the request that was last put to a person here no longer needs an answer."""
        request = self._playback.seat.request
        return request is None or request.number != self._asked
