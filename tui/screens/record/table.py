"""The ordinary table, at which each move becomes a line of the sheet."""

from collections.abc import Sequence
from random import Random
from typing import NoReturn

from moviola.core.errors import InputError
from moviola.core.events import Event, Move, Refusal
from moviola.core.translation import N_, _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.play.seat import Seat
from moviola.replays.sheets.keys import Sheet
from moviola.replays.store.sheet_draft import Draft
from moviola.tui.forms.sheet_rows import Moves
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.widgets.key_bar import key


class _OnPaper:
    """A seat's link to the sheet, whose reader is the only referee."""

    request = None

    def __init__(self, draft: Draft, moves: Moves[Sheet], viewpoint: Viewpoint) -> None:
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


class _Referee:
    """One person at the keyboard makes everybody's moves."""

    file, notices = None, ()

    def __init__(self, draft: Draft, moves: Moves[Sheet]) -> None:
        def seat(viewpoint: Viewpoint) -> Seat:
            empty = Replay.empty(replay.game, replay.header_for(viewpoint))
            return Seat(empty, _OnPaper(draft, moves, viewpoint))

        self._draft, replay = draft, draft.replay
        self.people, self.watcher = replay.people, seat(REFEREE)
        self._seats = [*map(seat, self.people)]

    def seat(self, person: int) -> Seat:
        return self._seats[person]

    async def go_on(self) -> None:
        pass

    def luck(self, person: int) -> Random:
        return Random(person)

    def record(self) -> Replay:
        return self._draft.replay

    def rematch(self) -> NoReturn:
        raise AssertionError("this table offers none")


class SheetTable(TableScreen):
    BINDINGS = [
        key("u", "take_back", N_("take back"), N_("Strike the last move off the sheet")),
        key("q", "leave", N_("back"), N_("Go back to the sheet")),
    ]

    def __init__(self, draft: Draft, moves: Moves[Sheet]) -> None:
        super().__init__(_Referee(draft, moves))
        self._draft, self._moves = draft, moves

    def heading(self) -> str:
        return f"{_('NOT SAVED') if self._draft.trouble else _('Real table')} · {super().heading()}"

    async def at_rest(self) -> None:
        """Nobody has to look away while the keyboard changes hands."""
        if (seat := self.session.watcher.state.to_move) is not None:
            self.near = seat
            self.look_from(self.session.seat(seat))

    def make(self, move: Move) -> None:
        try:
            super().make(move)
        except InputError as error:
            self.refuse(str(error))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take_back":
            return bool(self._moves.of(self._draft.sheet))
        return super().check_action(action, parameters)

    def action_take_back(self) -> None:
        sheet = self._draft.sheet
        try:
            self._draft.change(self._moves.put(sheet, self._moves.of(sheet)[:-1]))
        except InputError as error:
            self.refuse(str(error))
            return
        self.workers.cancel_group(self, "game")
        self.app.switch_screen(SheetTable(self._draft, self._moves))
