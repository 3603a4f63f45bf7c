"""The Session in which a referee makes everybody's moves, and each becomes a line of the sheet."""

from collections.abc import Sequence

from moviola.core.errors import InputError
from moviola.core.events import Event, Move, Refusal
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.play.open_game import OpenGame
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import Action, Reply, Session
from moviola.replays.sheets.keys import Sheet
from moviola.replays.store.sheet_draft import Draft
from moviola.tui.forms.sheet_rows import EnterMoves


class _SheetLink:
    """Links a Seat to the sheet, instead of to a Host."""

    request = None
    unread_move = None

    def __init__(self, draft: Draft, moves: EnterMoves[Sheet], viewpoint: Viewpoint) -> None:
        self._draft, self._moves, self._viewpoint = draft, moves, viewpoint

    def events(self, since: int) -> Sequence[Event]:
        replay = self._draft.replay
        return redacted(replay.game, replay.timeline.events[since:], self._viewpoint)

    def submit(self, step: int, move: Move) -> Refusal | None:
        sheet, replay = self._draft.sheet, self._draft.replay
        if refusal := replay.game.rules.objection(replay.timeline.state, move):
            return refusal
        line = replay.game.text.narrator(replay.players).spell(move)
        self._draft.change(self._moves.put(sheet, (*self._moves.of(sheet), line)))
        return None


class SheetSession(Session):
    hides_hands = False

    def __init__(self, draft: Draft, moves: EnterMoves[Sheet]) -> None:
        def seat(viewpoint: Viewpoint) -> Seat:
            empty = Replay.empty(replay.game, replay.header_for(viewpoint))
            return Seat(empty, _SheetLink(draft, moves, viewpoint))

        replay = draft.replay
        super().__init__(replay.people, seat(REFEREE))
        self._draft, self._moves = draft, moves
        self._seats = [*map(seat, self.people)]

    def seat(self, person: int) -> Seat:
        return self._seats[person]

    def open_game(self) -> OpenGame:
        return OpenGame(self._draft.replay)

    def allows(self, action: Action) -> bool:
        return action is Action.TAKE_BACK and bool(self._moves.of(self._draft.sheet))

    async def submit(self, person: int, move: Move, step: int | None = None) -> Reply | None:
        try:
            return await super().submit(person, move, step)
        except InputError as error:
            return Reply(str(error))

    async def take_back(self) -> Reply | None:
        sheet = self._draft.sheet
        try:
            self._draft.change(self._moves.put(sheet, self._moves.of(sheet)[:-1]))
        except InputError as error:
            return Reply(str(error))
        # A Seat can only gain events, so the shorter sheet needs new Seats.
        self._replace_with(SheetSession(self._draft, self._moves))
        return None

    async def advance(self) -> None:
        await self.changes.next().wait()

    def heading(self, place: str) -> str:
        status = _("NOT SAVED") if self._draft.save_error else _("Real table")
        return f"{status} · {super().heading(place)}"
