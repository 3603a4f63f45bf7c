"""Dialogs for choosing where to save, and for sharing a game."""

import os
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.review import without_hindsight
from moviola.replays.export.sharing import FORMATS, export
from moviola.replays.model.replay import Replay
from moviola.replays.store.folders import unused_path
from moviola.replays.store.journal import ExistsError, save
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ChoiceDialog, ConfirmDialog, InputDialog


def typed_path(text: str) -> Path:
    """Accepts what a terminal types when a file is dropped on it: shell quoting, or a URL."""
    name = text.strip()
    if name.startswith("file://"):
        from urllib.request import url2pathname  # slow to import, and seldom needed

        name = url2pathname(name.removeprefix("file://").removeprefix("localhost"))
    elif not os.path.lexists(name):
        words = []
        if sys.platform != "win32" and (name.startswith(("'", '"')) or "\\" in name):
            with suppress(ValueError):
                words = shlex.split(name)
        name = words[0] if len(words) == 1 else name.strip("'\"")
    return Path(os.path.expanduser(name))  # noqa: PTH111, since Path.expanduser can raise


async def ask_and_write(
    screen: BaseScreen, title: str, text: str, path: Path, write: Callable[[Path, bool], None]
) -> Path | None:
    """Ask where, until the file is written or the user gives up."""
    while answer := await screen.ask(InputDialog(title, text, (_("File"), str(path)))):
        path = typed_path(answer[0])
        try:
            try:
                write(path, False)
            except ExistsError:
                question = _("{path} exists. Replace it?").format(path=path)
                if not await screen.ask(ConfirmDialog(title, question)):
                    continue
                write(path, True)
        except InputError as error:
            text = str(error)
        else:
            return path
    return None


async def share(screen: BaseScreen, replay: Replay, judged: Sequence[Decision] = ()) -> None:
    forms = {
        "html": _("A web page, for someone who has installed nothing"),
        "jsonl": _("A replay, to open in Moviola"),
        "text": _("A transcript, to paste in a chat"),
        "sheet": _("A score sheet, to edit by hand"),
    }
    if replay.is_copy:
        del forms["sheet"]
    if (
        form := await screen.ask(ChoiceDialog(_("Share"), [(v, k) for k, v in forms.items()]))
    ) is None:
        return
    seat = replay.viewpoint
    if seat is REFEREE and form != "sheet":
        known = _("Only what {name} knew")
        views: list[tuple[str, Viewpoint]] = [
            (known.format(name=name), at) for at, name in enumerate(replay.players)
        ]
        views.insert(
            0 if replay.finished or replay.is_sheet else len(views), (_("Every card"), REFEREE)
        )
        if (chosen := await screen.ask(ChoiceDialog(_("Share"), views))) is None:
            return
        seat = chosen
    if judged and isinstance(seat, int):  # one seat's review is its own, and has no hindsight
        judged = without_hindsight(judged, seat)
    data = await screen.compute(lambda: export(replay, form, seat, judged))

    def write(path: Path, overwrite: bool) -> None:
        if replay.path and path.exists() and path.samefile(replay.path):
            raise InputError(_("This is the file being read. Choose another name."))
        save(path, data, overwrite)

    warning = _("The game is unfinished, and this copy shows every hidden card.")
    warning = warning if seat is REFEREE and not replay.finished else ""
    name = unused_path(replay.path.stem if replay.path else replay.game.name, Path(), FORMATS[form])
    if path := await ask_and_write(screen, _("Share"), warning, name, write):
        screen.show_message(_("Written to {path}").format(path=path.resolve()))
