"""What the Sessions of a lesson and of a puzzle share: a set position, played against a teacher."""

from collections.abc import Mapping
from typing import Any

from moviola.core.events import Move
from moviola.core.game import AnyGame
from moviola.replays.lessons.lesson import PLAYERS, PUPIL, read_position, unordered
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import Action, Session
from moviola.replays.play.start_game import fork


class PositionSession(Session):
    def __init__(self, game: AnyGame, sheet: Mapping[str, Any], pupil: str) -> None:
        self.game, self._pupil = game, pupil
        position = read_position(game, sheet, pupil)
        self._host = fork(position, position.timeline.steps, {})
        super().__init__([PUPIL], self._host.seat(PUPIL))
        self._notation = game.text.narrator(PLAYERS)

    def parse(self, text: str) -> Move:
        return self._notation.parse(self._host.state, text)

    def is_spelled(self, move: Move, text: str) -> bool:
        return unordered(self._notation.spell(move)) == unordered(text)

    def seat(self, person: int) -> Seat:
        return self._host.seat(person)

    def allows(self, action: Action) -> bool:
        return action is Action.HINT
