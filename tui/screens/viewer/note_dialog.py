"""The dialog in which a note is written or edited."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Input, Static, TextArea

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.model.notes import Note
from moviola.tui.screens.dialogs import Dialog


class NoteDialog(Dialog[Note]):
    """Answers with the new note, or with the next revision of `note` if that has a text."""

    CSS_PATH = "viewer.tcss"
    BINDINGS = [
        Binding("enter", "accept", priority=True),
        Binding("ctrl+j,shift+enter", "new_line", priority=True),
    ]

    def __init__(self, note: Note) -> None:
        title = _("A note on step {step}").format(step=note.step)
        super().__init__(title, _("The line of moves is kept with it.") if note.line else "")
        self._note = note
        self._words = TextArea(note.text, compact=True, highlight_cursor_line=False)
        self._author = Input(note.author, compact=True, disabled=bool(note.text))

    def body(self) -> ComposeResult:
        yield self._words
        with HorizontalGroup(classes="field"):
            yield Static(Content(_("Signed")), classes="name")
            yield self._author
        yield self.buttons(_("OK"), _("Cancel"))

    def on_mount(self) -> None:
        self._words.move_cursor(self._words.document.end)
        self.show_key_hint(_("ctrl+j new line · enter saves"))

    def accepted(self) -> Note:
        old, text = self._note, self._words.text
        if old.text:
            return old.edited(text, old.line)
        return Note.typed(old.step, self._author.value, text, old.line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("accept", "new_line") or self.focused in (self._words, self._author)

    def action_new_line(self) -> None:
        self._words.insert("\n")

    def action_accept(self) -> None:
        """A note that cannot be kept leaves the dialog open, so that its text is not lost."""
        try:
            self.action_answer(self.accepted())
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "accept":
            event.prevent_default()
            self.action_accept()
