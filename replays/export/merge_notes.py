"""Combines the notes from replies, and from other copies of one game."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.check.compare_games import compare
from moviola.replays.export.outline import Outline, outlines
from moviola.replays.export.replies import Reply, blank_reply
from moviola.replays.export.sharing import export, sheet_within_limit
from moviola.replays.formats.text_files import decode, read_bytes
from moviola.replays.model.notes import Note, latest
from moviola.replays.model.replay import Replay
from moviola.replays.store.loading import loads


class OtherGameError(InputError):
    """A reply is to some other game."""


def notes_for(game: Replay, reply: Reply | Replay) -> list[Note]:
    """The reply's notes, edits and removals, at their steps in `game`. Raises `OtherGameError`.

    The reply may be to one deal or round of the game, to the game when it was shorter, or to an
    earlier state of its sheet.
    """
    if isinstance(reply, Replay):
        if not compare(game, reply):
            return reply.notes_and_removals
        reply = replace(blank_reply(reply), notes=tuple(reply.notes_and_removals))
    elif reply.fingerprint == game.fingerprint():
        return [*reply.notes]
    now = {outline.number: outline for outline in outlines(game)}
    fits = Outline.is_like if game.is_sheet else Outline.is_part_of
    same_table = (reply.game, reply.players) == (game.game.name, game.players)
    same_cards = all(old.number in now and fits(old, now[old.number]) for old in reply.outlines)
    if not (same_table and reply.outlines and same_cards):
        raise OtherGameError(_("This is a reply to another game."))

    def moved(note: Note) -> Note:
        old = next((each for each in reply.outlines if each.holds(note.step)), reply.outlines[-1])
        return replace(note, step=old.step_in(now[old.number], note.step))

    return [*map(moved, reply.notes)]


def new_notes(game: Replay, notes: Sequence[Note]) -> list[Note]:
    """Those of the notes, edits and removals that the game does not have yet."""
    known = {*game.notes_and_removals}
    return [note for note in latest([*game.notes_and_removals, *notes]) if note not in known]


def merged(game: Replay, notes: Sequence[Note], form: str, folder: Path) -> bytes:
    """The game with the notes added. No card is revealed that it hides."""
    if form == "sheet" and game.is_sheet and game.path:
        from moviola.replays.sheets.text_edits import with_notes  # tomlkit is slow to import

        typed = with_notes(decode(read_bytes(game.path)).rstrip() + "\n", notes)
        data = sheet_within_limit(typed)
        # Keep the sheet as typed, with its comments, if it is the same game in the new folder.
        with suppress(InputError):
            if loads(typed, folder).fingerprint() == game.fingerprint():
                return data
    both = copy(game)
    both.annotate(notes)
    both.notes.sort(key=lambda note: note.step)
    return export(both, form)
