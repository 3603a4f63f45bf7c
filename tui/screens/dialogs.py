"""Dialogs over the current screen. Escape, or a click outside, answers None."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, RadioSet, Static

from moviola.core.translation import _
from moviola.core.user_text import printable
from moviola.replays.story.story import Story
from moviola.tui.widgets.explanation import LinkedText, why_in_full
from moviola.tui.widgets.step_chosen import StepChosen

T = TypeVar("T")


class Dialog(ModalScreen[T | None], Generic[T]):
    BINDINGS = [Binding("escape", "answer(None)")]

    def __init__(self, title: str, text: str | Content = "") -> None:
        super().__init__()
        self._title = title
        self._text = Content(printable(text)) if isinstance(text, str) else text

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog") as frame:
            frame.border_title = Content(self._title)
            frame.border_subtitle = Content(_("esc closes"))
            if self._text.plain:
                with VerticalScroll(id="text", can_focus=isinstance(self, TextDialog)):
                    yield LinkedText(self._text)
            yield from self.body()

    def body(self) -> ComposeResult:
        yield from ()

    def buttons(self, accept: str, decline: str) -> HorizontalGroup:
        return HorizontalGroup(
            Button(Content(accept), id="accept", variant="primary", compact=True),
            Button(Content(decline), id="decline", compact=True),
            classes="buttons",
        )

    def show_key_hint(self, keys: str) -> None:
        self.query_one("#dialog").border_subtitle = Content(f"{keys} · {_('esc closes')}")

    def accepted(self) -> T | None:
        return None

    def action_answer(self, answer: T | None) -> None:
        if self.is_current:  # it may have closed already
            self.dismiss(answer)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_answer(self.accepted() if event.button.id == "accept" else None)

    def on_input_submitted(self) -> None:
        self.action_answer(self.accepted())

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_answer(None)


class TextDialog(Dialog[int]):
    """Shows a text. Clicking a link to a step closes the dialog, with that step as its answer."""

    BINDINGS = [Binding("enter,q", "answer(None)")]

    def on_step_chosen(self, event: StepChosen) -> None:
        self.action_answer(event.step)


class WhyDialog(TextDialog):
    """Explains a step. The arrows move to the other rulings, up to step `last`."""

    BINDINGS = [
        Binding("left", "next_ruling(-1)"),
        Binding("right", "next_ruling(1)"),
        Binding("w", "answer(None)"),
    ]

    def __init__(self, story: Story, step: int, last: int) -> None:
        super().__init__(story.line(step), why_in_full(story, step))
        self._story, self._step, self._rulings = story, step, story.rulings(last)

    def on_mount(self) -> None:
        self.show_key_hint(_("← → other rulings"))

    def action_next_ruling(self, direction: int) -> None:
        further = (at for at in self._rulings[::direction] if (at - self._step) * direction > 0)
        self._show_step(next(further, self._step))

    def on_step_chosen(self, event: StepChosen) -> None:
        event.prevent_default()
        self._show_step(event.step)

    def _show_step(self, step: int) -> None:
        self._step = step
        self.query_one("#dialog").border_title = Content(self._story.line(step))
        self.query_one(LinkedText).update(why_in_full(self._story, step))


class ConfirmDialog(Dialog[bool]):
    BINDINGS = [
        Binding("y,s", "answer(True)"),
        Binding("n", "answer(None)"),
        Binding("left,right", "app.focus_next"),
    ]

    def body(self) -> ComposeResult:
        yield self.buttons(_("Yes"), _("No"))

    def accepted(self) -> bool:
        return True


class ConsentDialog(ConfirmDialog):
    """Opens without warning, so it starts on No: an Enter meant for a card must not agree."""

    AUTO_FOCUS = "#decline"


class InputDialog(Dialog[list[str]]):
    """Asks for lines of text. Each field is a label and an initial value."""

    def __init__(self, title: str, text: str | Content, *fields: tuple[str, str]) -> None:
        super().__init__(title, text)
        self._fields = fields

    def body(self) -> ComposeResult:
        for label, value in self._fields:
            with HorizontalGroup(classes="field"):
                yield Static(Content(label), classes="name")
                yield Input(value, compact=True)
        yield self.buttons(_("OK"), _("Cancel"))

    def accepted(self) -> list[str]:
        return [field.value.strip() for field in self.query(Input)]


class ChoiceDialog(Dialog[T]):
    BINDINGS = [Binding("left", "scroll_text(-1)"), Binding("right,space", "scroll_text(1)")]

    def __init__(
        self,
        title: str,
        options: Sequence[tuple[str | Content, T]],
        text: str | Content = "",
        start: int = 0,
    ) -> None:
        super().__init__(title, text)
        self._options, self._start = options, start
        self.set_class(bool(text), "with-text")

    def body(self) -> ComposeResult:
        labels = (
            Content(text) if isinstance(text, str) else text for text, _value in self._options
        )
        listed = OptionList(*labels, compact=True)
        listed.highlighted = self._start
        yield listed

    def action_scroll_text(self, direction: int) -> None:
        """Scroll the text above the list by a page. Up and Down belong to the list."""
        for text in self.query("#text"):
            text.scroll_relative(y=direction * (text.size.height - 1), animate=False)

    def on_mount(self) -> None:
        self.call_after_refresh(self._hint_at_scrolling)

    def _hint_at_scrolling(self) -> None:
        if any(text.max_scroll_y for text in self.query("#text")):
            self.show_key_hint(_("← → scroll the text"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_answer(self._options[event.option_index][1])


class FormDialog(Dialog[T]):
    """Shows the caller's form. On OK, the answer is what `read` returns."""

    BINDINGS = [Binding("enter", "accept", priority=True)]

    def __init__(self, title: str, form: VerticalGroup, read: Callable[[], T]) -> None:
        super().__init__(title)
        self._form, self._read = form, read

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._form, id="form", can_focus=False)
        yield self.buttons(_("OK"), _("Cancel"))

    def accepted(self) -> T:
        return self._read()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter accepts the form only from the radio buttons. Other fields need the key."""
        return action != "accept" or isinstance(self.focused, RadioSet)

    def action_accept(self) -> None:
        self.action_answer(self.accepted())
