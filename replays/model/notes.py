"""What people add to a game: notes on its steps, and a title. Neither changes its fingerprint."""

import os
from collections.abc import Iterable, Sequence
from typing import Annotated
from zlib import crc32

from msgspec import Meta
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Step, Value
from moviola.core.translation import _
from moviola.core.user_text import one_line, printable
from moviola.replays.model.header import MAX_NAME, Name

MAX_NOTE = 10_000
MAX_TITLE = 200
MAX_MOVES = 200

NoteText = Annotated[str, Meta(max_length=MAX_NOTE)]
TitleText = Annotated[str, Meta(max_length=MAX_TITLE)]
Moves = Annotated[tuple[Annotated[str, Meta(max_length=2000)], ...], Meta(max_length=MAX_MOVES)]
Revision = Annotated[int, Meta(ge=0)]


class Title(Value, frozen=True, tag_field="type", tag="title"):
    """The game's title. The last one in a file counts, and an empty one removes it."""

    text: TitleText

    @classmethod
    def typed(cls, text: str) -> "Title":
        if len(one_line(text)) > MAX_TITLE:
            raise InputError(_("A title has at most {most} characters.").format(most=MAX_TITLE))
        return cls(text).tidied()

    def tidied(self) -> "Title":
        return Title(one_line(self.text))


class Note(Value, frozen=True, tag_field="type", tag="note"):
    """A comment on a step. An edit or a removal is the same note with a higher `revision`."""

    step: Step
    author: Name
    text: NoteText
    line: Moves = ()  # what could have been played after the step, as the moves are typed
    id: Name = ""  # left out while the author and the text give it
    revision: Revision = 0
    removed: bool = False

    @classmethod
    def typed(cls, step: int, author: str, text: str, line: Sequence[str] = ()) -> "Note":
        """A note from the user's input. Raises `InputError` if unsigned, empty or too long."""
        if not (0 < len(text.strip()) <= MAX_NOTE and 0 < len(one_line(author)) <= MAX_NAME):
            cause = _("A note needs a signature, and 1 to {most} characters of text.")
            raise InputError(cause.format(most=MAX_NOTE))
        # Two lines may well be kept with the same words, and are still two notes.
        return cls(step, author, text.strip(), tuple(line), _random_id() if line else "").tidied()

    def tidied(self) -> "Note":
        """The note without characters that are unsafe to print."""
        text = printable(self.text.replace("\r\n", "\n"))
        line = tuple(map(one_line, self.line))
        return replace(self, author=one_line(self.author), text=text, line=line)

    @property
    def identity(self) -> tuple[int, str]:
        """The same for every revision of the note, in every copy of the game."""
        return self.step, self.id or _id_from_words(self)

    @property
    def needs_version_3(self) -> bool:
        return self != Note(self.step, self.author, self.text)

    def edited(self, text: str, line: Sequence[str]) -> "Note":
        """The next revision. Raises `InputError` if the text is empty or too long."""
        new = Note.typed(self.step, self.author, text, line)
        return replace(new, id=self.identity[1], revision=self.revision + 1)

    def removal(self) -> "Note":
        """The revision that removes the note. It holds none of the text."""
        return Note(self.step, self.author, "", (), self.identity[1], self.revision + 1, True)

    def distinct_from(self, others: Iterable["Note"]) -> "Note":
        """A new note, given an id if it repeats the first words of one since edited or removed."""
        taken = any(other.identity == self.identity and other.revision for other in others)
        return replace(self, id=_random_id()) if taken and not self.revision else self


Annotation = Note | Title


def latest(notes: Iterable[Note]) -> list[Note]:
    """The highest revision of each note, removals included, in the order of first appearance.

    If two copies edited a note in different ways, the later text is kept as a note of its own.
    """
    found: dict[tuple[int, str], Note] = {}
    for note in notes:
        known = found.setdefault(note.identity, note)
        if note.revision > known.revision:
            found[note.identity] = note
        elif note.revision == known.revision and note.text.strip() not in ("", known.text.strip()):
            rival = replace(note, id=_id_from_words(note))
            found.setdefault(rival.identity, rival)
    return list(found.values())


def _id_from_words(note: Note) -> str:
    words = f"{note.author}\n{note.text.strip()}"
    return f"{crc32(words.encode()):08x}"


def _random_id() -> str:
    return os.urandom(4).hex()
