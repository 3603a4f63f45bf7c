"""Which step of a game in play is on the screen, and whose cards show."""

from moviola.replays.play.seat import Seat
from moviola.replays.play.session import Session
from moviola.replays.story.player_names import story_with_screen_names


class Playback:
    """The game can be several events ahead of the screen, which shows them one at a time."""

    def __init__(self, session: Session) -> None:
        self._watcher = session.watcher
        self.look_from(session.watcher)
        self.step = self.seat.step
        self.near = next(iter(session.people), 0)  # the seat at the near side of the table

    def look_from(self, seat: Seat) -> None:
        self.seat, self.story = seat, story_with_screen_names(seat.replay)

    def hide_hand(self) -> bool:
        """Show only what everyone at the keyboard may see. Returns whether that is a change."""
        was_private = self.seat is not self._watcher
        if was_private:
            self.look_from(self._watcher)
        return was_private

    @property
    def is_behind(self) -> bool:
        return self.step < self.seat.step

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, and its end has been shown."""
        return self.seat.replay.finished and not self.is_behind

    def step_forward(self) -> None:
        self.step += 1
        if self.seat is not self._watcher and not self._is_private():
            self.hide_hand()

    def _is_private(self) -> bool:
        """Whether the step belongs to the turn of the person whose hand is showing."""
        person, timeline = self.seat.viewpoint, self.story.timeline
        is_secret = timeline.event(self.step) != self._watcher.replay.timeline.event(self.step)
        is_own = self.story.seat_at(self.step) == person
        return self.seat.state.to_move == person or (
            is_own and (is_secret or timeline.is_move(self.step))
        )
