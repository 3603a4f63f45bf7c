"""Dialogs for choosing where to save, for sharing a game, and for taking in a reply."""

import os
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.translation import _, listing, ngettext
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.review import without_hindsight
from moviola.replays.export.excerpt import excerpt, excerpt_steps, holds_cards_in_play, span_name
from moviola.replays.export.merge_notes import new_notes, notes_for
from moviola.replays.export.replies import is_reply, load_reply, parse_reply
from moviola.replays.export.sharing import FORMATS, export
from moviola.replays.model.notes import Note
from moviola.replays.model.replay import Replay
from moviola.replays.store.folders import unused_path
from moviola.replays.store.journal import ExistsError, save
from moviola.replays.story.player_names import screen_names
from moviola.replays.story.story import Story
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ChoiceDialog, ConfirmDialog, InputDialog

T = TypeVar("T")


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


async def ask_until_valid(
    screen: BaseScreen, title: str, text: str, fields: dict[str, str], read: Callable[..., T | None]
) -> T | None:
    """Ask until `read` makes something of the fields' values. None if the user gives up.

    An `InputError` from `read` takes the place of `text`, and what was typed stays.
    """
    while answer := await screen.ask(InputDialog(title, text, *fields.items())):
        fields = dict(zip(fields, answer, strict=True))
        try:
            if found := read(*answer):
                return found
        except InputError as error:
            text = str(error)
    return None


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


async def share(
    screen: BaseScreen, replay: Replay, judged: Sequence[Decision] = (), step: int | None = None
) -> None:
    """With the `step` that the viewer shows, it offers that step and its deal or round too."""
    part = _Part() if step is None else await screen.ask(_part_dialog(replay, step))
    if part is None:
        return
    form = "html" if part.step is not None else await screen.ask(_format_dialog(replay))
    if form is None:
        return
    seat: Viewpoint | None = replay.viewpoint
    if seat is REFEREE and form != "sheet":
        seat = await screen.ask(_viewpoint_dialog(replay))
    if seat is None:
        return
    if judged and isinstance(seat, int):  # one seat's review is its own, and has no hindsight
        judged = without_hindsight(judged, seat)
    data = await screen.compute(lambda: _exported(Story(replay, seat).seen, form, judged, part))

    def write(path: Path, overwrite: bool) -> None:
        if replay.path and path.exists() and path.samefile(replay.path):
            raise InputError(_("This is the file being read. Choose another name."))
        save(path, data, overwrite)

    warning = _("The game is unfinished, and this copy shows every hidden card.")
    warning = warning if seat is REFEREE and holds_cards_in_play(replay, part.number) else ""
    stem = replay.path.stem if replay.path else replay.game.name
    stem += "" if part.number is None else f" {span_name(replay, part.number)}".replace(" ", "-")
    stem += "" if part.step is None else f"-{part.step}"
    name = unused_path(stem, Path(), FORMATS[form])
    if path := await ask_and_write(screen, _("Share"), warning, name, write):
        screen.show_message(_("Written to {path}").format(path=path.resolve()))


class _Part(NamedTuple):
    """What to share of a game. By default, all of it."""

    number: int | None = None  # of the only deal or round
    step: int | None = None  # at which a page opens


def _part_dialog(replay: Replay, step: int) -> ChoiceDialog[_Part]:
    parts = [(_("The whole game"), _Part())]
    for number, steps in excerpt_steps(replay).items():
        if step in steps:
            only = _("Only {span}, as a game of its own").format(span=span_name(replay, number))
            parts.append((only, _Part(number)))
    parts.append((_("This step: a web page that opens here"), _Part(step=step)))
    return ChoiceDialog(_("Share"), parts)


def _format_dialog(replay: Replay) -> ChoiceDialog[str]:
    forms = [
        (_("A web page, for someone who has installed nothing"), "html"),
        (_("A replay, to open in Moviola"), "jsonl"),
        (_("A transcript, to paste in a chat"), "text"),
    ]
    if not replay.is_copy:
        forms.append((_("A score sheet, to edit by hand"), "sheet"))
    return ChoiceDialog(_("Share"), forms)


def _viewpoint_dialog(replay: Replay) -> ChoiceDialog[Viewpoint]:
    known = _("Only what {name} knew")
    views: list[tuple[str, Viewpoint]] = [
        (known.format(name=name), at) for at, name in enumerate(screen_names(replay.players))
    ]
    at = 0 if replay.finished or replay.is_sheet else len(views)
    views.insert(at, (_("Every card"), REFEREE))
    return ChoiceDialog(_("Share"), views)


def _exported(replay: Replay, form: str, judged: Sequence[Decision], part: _Part) -> bytes:
    if part.number is None:
        return export(replay, form, judged=judged, step=part.step)
    cut = excerpt(replay, part.number)
    own = [replace(it, step=cut.step_for(it.step)) for it in judged if it.step in cut.steps[1:]]
    return export(cut.replay, form, judged=own)


async def ask_for_reply(screen: BaseScreen, replay: Replay) -> list[Note]:
    """The notes, edits and removals that a reply adds to the game. Empty if the user gives up."""

    def read(typed: str) -> list[Note]:
        reply = parse_reply(typed) if is_reply(typed) else load_reply(typed_path(typed))
        if notes := new_notes(replay, notes_for(replay, reply)):
            return notes
        raise InputError(_("The game has all of that reply's notes already."))

    text = _("Give the file that came back, or paste the reply itself.")
    return await ask_until_valid(screen, _("Merge a reply"), text, {_("Reply"): ""}, read) or []


def merged_message(notes: Sequence[Note]) -> str:
    text = ngettext("Merged {count} note by {names}", "Merged {count} notes by {names}", len(notes))
    return text.format(count=len(notes), names=listing(dict.fromkeys(it.author for it in notes)))
