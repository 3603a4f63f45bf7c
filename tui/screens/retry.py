"""A mistake to make again, seeing only what its maker saw. The move is judged, and never made."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Sequence

from moviola.core.events import Move
from moviola.core.translation import _
from moviola.replays.coach import practice
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.mistakes import Decision
from moviola.replays.model.replay import Replay
from moviola.replays.play.session import LocalSession
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import Choose
from moviola.tui.screens.table.table_screen import TableScreen

Onward = tuple[str, Callable[[], Awaitable[None]]]
"""Something to do after the verdict, back on the screen that asked."""


class Retry(TableScreen):
    def __init__(
        self,
        caller: BaseScreen,
        replay: Replay,
        mistake: Decision,
        onward: Sequence[Onward],
        mended: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(LocalSession(practice.table_before(replay, mistake)))
        self._caller, self._mistake, self._onward, self._mended = caller, mistake, onward, mended

    def about(self) -> str:
        about = _("The coach faulted the move that was made here. Find a better one, and hear why.")
        return f"{about}\n\n{super().about()}"

    def heading(self) -> str:
        return f"{_('Try again')} · {self.story.picture(self.shown).heading}"

    def make(self, move: Move) -> None:
        self.converse(self._judge(move))

    async def _judge(self, move: Move) -> None:
        self.say(_("The coach is thinking…"))
        first, story = self._mistake, self.story
        second = await to_thread(practice.second_try, self.game, self.board.state, first, move)
        self.say("")
        if second.kind != "mistake":
            self._mended()
        title = _("Not yet") if second.kind == "mistake" else _("Well found")
        verdict = CoachText(story.replay, story.names).second_try(first, second)
        options = [*self._onward, (_("Try again"), None)]
        if then := await self.ask(Choose(title, options, verdict)):
            self.app.pop_screen()
            self._caller.converse(then())
        else:
            self.start_over()
