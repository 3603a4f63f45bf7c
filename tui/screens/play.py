"""A real game at the table: with a coach, a way back, and a file that keeps it."""

from asyncio import to_thread
from pathlib import Path

from moviola.core.errors import InputError
from moviola.core.events import Resign
from moviola.core.translation import N_, _
from moviola.core.viewpoint import REFEREE
from moviola.replays.coach.coach_text import hint
from moviola.replays.play.seat import Request, Respond, TakeBack
from moviola.replays.play.session import Session
from moviola.replays.store.folders import new_game_path, remember
from moviola.replays.store.game_file import GameFile
from moviola.tui.screens.dialogs import Confirm
from moviola.tui.screens.file_dialogs import ask_and_write
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.widgets.key_bar import key, spare_key


class Play(TableScreen):
    BINDINGS = [
        key("n", "rematch", N_("rematch"), N_("Play again, with the same players and rules")),
        key("h", "hint", N_("hint"), N_("Ask the coach, who knows only what you know")),
        key("u", "take_back", N_("take back"), N_("Take back your last move, or your request")),
        key("v", "review", N_("review"), N_("Step back through the game")),
        spare_key("x", "resign", N_("Give up the game")),
        spare_key("s", "save_as", N_("Keep the game in another file")),
        key("q", "leave", N_("leave"), N_("Leave the table; the game is kept")),
    ]

    may_coach = may_write = may_rematch = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.file = session.file
        self._warned = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "rematch":
                return self.may_rematch and self.is_over()
            case "hint":
                return self.may_coach and self.board.scene.active
            case "take_back":
                return self._last_person() is not None or self._own_request() is not None
            case "resign":
                return not self.story.replay.finished and self.near in self.session.people
            case "save_as":
                return self.may_write and self.file is not None
            case _:
                return super().check_action(action, parameters)

    # Second thoughts.

    def action_hint(self) -> None:
        self.pursue(self._hint, "hint")

    async def _hint(self) -> None:
        scene = self.board.scene
        self.say(_("The coach is thinking…"))
        move, text = await to_thread(hint, scene.story, scene.step, self.session.luck(self.near))
        if self.board.scene == scene:
            if move:
                self.board.suggest(move)
            self.say(text, "told")

    def _last_person(self) -> int | None:
        """The person whose move would be taken back: whoever moved last."""
        replay = self.session.watcher.replay
        moves = {replay.timeline.last_move_by(seat): seat for seat in self.session.people}
        return None if replay.finished else moves.get(max(filter(None, moves), default=0))

    def _own_request(self) -> Request | None:
        """One that waits for consent, and that a person here may withdraw."""
        request = self.session.watcher.request
        return request if request and request.seat in self.session.people else None

    def action_take_back(self) -> None:
        if request := self._own_request():
            self.submit(request.seat, Respond(request.number, False))
        elif (seat := self._last_person()) is not None:
            self.shown = self.session.seat(seat).step  # what is left untold is about to be undone
            self.submit(seat, TakeBack())

    def action_resign(self) -> None:
        async def resign(seat: int) -> None:
            question = _("Does {name} give up the game?").format(name=self.names[seat])
            if await self.ask(Confirm(_("Resign"), question)):
                self.submit(seat, Resign(seat))

        self.converse(resign(self.near))

    def action_review(self) -> None:
        over = self.story.replay.finished
        self.app.push_screen(
            Viewer(
                self.session.record(),
                viewpoint=REFEREE if over else self.story.viewpoint,
                from_start=over,
                file=self.file,
                may_coach=self.may_coach,
                may_write=self.may_write,
            )
        )

    def action_rematch(self) -> None:
        self.app.switch_screen(Play(self.session.rematch()))

    # The file.

    @property
    def _trouble(self) -> str | None:
        return self.file.trouble if self.file else None

    def on_mount(self) -> None:
        if self.file and self.file.path is None:
            try:
                self.file.save_as(new_game_path(self.game.name))
            except InputError as error:
                self.file.trouble = str(error)

    def on_unmount(self) -> None:
        if self.file:
            self.app.put_away(self.file)

    def heading(self) -> str:
        return f"{_('NOT SAVED')} · {super().heading()}" if self._trouble else super().heading()

    async def at_rest(self) -> None:
        if self._trouble and not self._warned:
            self.action_save_as()
        self._warned = bool(self._trouble)

    def action_save_as(self) -> None:
        if self.file:
            self.converse(self._save_as(self.file))

    async def _save_as(self, file: GameFile) -> None:
        text = _("The game is not being saved. {cause} It goes on, and you can save it elsewhere.")
        path = Path.home() / (file.path or new_game_path(self.game.name)).name
        text = text.format(cause=file.trouble) if file.trouble else ""
        if saved := await ask_and_write(self, _("Save as"), text, path, file.save_as):
            remember(saved)
            self.draw_title()
            self.tell(_("The game is saved in {path}").format(path=saved))

    def reason_to_stay(self) -> str:
        return _("The game is not saved, and may be lost. Leave anyway?") if self._trouble else ""

    def action_leave(self) -> None:
        async def leave() -> None:
            if not (question := self.reason_to_stay()) or await self.ask(
                Confirm(_("Leave"), question)
            ):
                TableScreen.action_leave(self)

        self.converse(leave())
