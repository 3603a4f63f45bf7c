"""From the viewer: write, edit and remove notes, merge a reply, and give the game a title."""

from collections.abc import Sequence
from dataclasses import replace

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.user_text import one_line, quoted
from moviola.replays.export.sharing import export
from moviola.replays.model.notes import Annotation, Note, Title
from moviola.replays.store.annotations import annotate
from moviola.replays.store.folders import unused_path
from moviola.replays.store.journal import save
from moviola.tui.screens.dialogs import ChoiceDialog, InputDialog
from moviola.tui.screens.file_dialogs import ask_and_write, ask_for_reply, merged_message
from moviola.tui.screens.viewer.note_dialog import NoteDialog
from moviola.tui.screens.viewer.replay_screen import ReplayScreen


def blank_note(viewer: ReplayScreen, step: int) -> Note:
    """Signed by the player whose viewpoint is shown, or else by the user."""
    seat = viewer.story.viewpoint
    author = viewer.replay.players[seat] if isinstance(seat, int) else viewer.app.settings.player
    return Note(step, author, "")


async def write_note(viewer: ReplayScreen, draft: Note) -> Note | None:
    """Open the note in the editor. Returns it as it was kept, if it was."""
    written = await viewer.ask(NoteDialog(draft))
    if written and written.text == draft.text and draft in viewer.replay.notes:
        return draft  # nothing has changed
    kept = written and await _keep(viewer, written)
    if not isinstance(kept, Note):
        return None
    if kept.identity not in (note.identity for note in viewer.story.all_notes()):
        viewer.show_message(
            _("The note is kept. A player's viewpoint shows only that player's notes.")
        )
    return kept


async def add_note(viewer: ReplayScreen) -> None:
    await write_note(viewer, blank_note(viewer, viewer.step))


async def choose_note(viewer: ReplayScreen, notes: Sequence[Note]) -> Note | None:
    """The chosen note as it is stored: a seat's viewpoint may show only a part of its line."""
    options = [(f"{note.author}: {quoted(one_line(note.text))}", note) for note in notes]
    chosen = await viewer.ask(ChoiceDialog(_("Which note?"), options)) if notes[1:] else notes[0]
    return chosen and next(it for it in viewer.replay.notes if it.identity == chosen.identity)


async def change_note(viewer: ReplayScreen) -> None:
    if not (notes := viewer.story.notes(viewer.step)):
        raise InputError(_("This step has no note. Press n to write one."))
    if not (note := await choose_note(viewer, notes)):
        return
    options = [(_("Edit it"), note), (_("Remove it"), note.removal())]
    if note.line and note.text:
        options.append((_("Remove only its line of moves"), note.edited(note.text, ())))
    title = _("Note by {author}").format(author=note.author)
    chosen = await viewer.ask(ChoiceDialog(title, options, note.text))
    if chosen is note:
        await write_note(viewer, note)
    elif chosen:
        await _keep(viewer, chosen)


async def give_title(viewer: ReplayScreen) -> None:
    field = _("Title"), viewer.replay.given_title
    answer = await viewer.ask(InputDialog(_("The game's title"), "", field))
    if answer and (title := Title.typed(answer[0])).text != viewer.replay.given_title:
        await _keep(viewer, title)


async def merge_reply(viewer: ReplayScreen) -> None:
    notes = await ask_for_reply(viewer, viewer.replay)
    for note in notes:
        if not await _keep(viewer, note):
            return
    if notes:
        viewer.seek(notes[0].step)
        viewer.show_message(merged_message(notes))


async def _keep(viewer: ReplayScreen, added: Annotation) -> Annotation | None:
    """Save it and show it. Returns it as it was saved, or None if it was not."""
    file = viewer.game.file
    kept = file.annotate(added) if file else await _save(viewer, added)
    if kept:
        viewer.replay.annotate([kept])
        viewer.redraw()
    return kept


async def _save(viewer: ReplayScreen, added: Annotation) -> Annotation | None:
    """In the game's own file if possible, and otherwise in a copy."""
    replay = viewer.replay
    text = _("This game has no file that can be changed. Save a copy with the change in it.")
    if path := viewer.game.own_file:
        try:
            return annotate(path, added)
        except InputError as error:
            text = f"{error} {_('Save a copy with the change in it.')}"
    changed = replace(replay)
    changed.annotate([added])
    data = export(changed, "jsonl")
    copy = unused_path(replay.path.stem if replay.path else replay.game.name)
    path = await ask_and_write(
        viewer, _("Save as"), text, copy, lambda to, over: save(to, data, over)
    )
    if path is None:
        return None
    replay.path, replay.rules_overridden = path, False
    return added
