"""The Session in which a player tries a mistaken decision again. The move is judged, not made."""

from asyncio import to_thread
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from moviola.core.events import Move
from moviola.core.translation import _
from moviola.replays.coach import practice
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.recalled_deals import as_ordinary_move
from moviola.replays.model.replay import Replay
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import Action, Reply, Session


class RetrySession(Session):
    judges_moves = True

    def __init__(self, replay: Replay, mistake: Decision, names: Sequence[str]) -> None:
        """`names` are the players as the screen calls them."""
        self._mark_corrected = partial(practice.mark_corrected, replay, mistake.seat, mistake.step)
        replay, step = as_ordinary_move(replay, mistake.step)
        mistake = replace(mistake, step=step)
        super().__init__(
            [mistake.seat], practice.host_before_mistake(replay, mistake).seat(mistake.seat)
        )
        self._mistake = mistake
        self._text = CoachText(self.watcher.replay, tuple(names))

    def seat(self, person: int) -> Seat:
        return self.watcher

    def allows(self, action: Action) -> bool:
        return False

    async def submit(self, person: int, move: Move, step: int | None = None) -> Reply:
        game, first = self.watcher.replay.game, self._mistake
        second = await to_thread(practice.judge_retry, game, self.watcher.state, first, move)
        is_solved = second.kind != "mistake"
        if is_solved:
            self._save_progress(self._mark_corrected)
        title = _("Well found") if is_solved else _("Not yet")
        return Reply(self._text.second_try(first, second), title)

    async def advance(self) -> None:
        """It is always the player's turn."""

    def heading(self, place: str) -> str:
        return f"{_('Try again')} · {place}"

    def about(self) -> str:
        about = _("The coach faulted the move that was made here. Find a better one, and hear why.")
        return f"{about}\n\n{super().about()}"
