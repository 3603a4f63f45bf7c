"""Edits one field of a score sheet, by typing or by picking from its choices."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Input, Static

from moviola.core.translation import N_, _
from moviola.core.user_text import one_line, printable
from moviola.replays.sheets.keys import Sheet
from moviola.tui.forms.sheet_rows import ChoiceGroup, Field, FieldChoice
from moviola.tui.widgets.canvas import BUTTON, CHOSEN, FAINT, GOLD, Canvas, fit
from moviola.tui.widgets.key_bar import key

_DISABLED = Style(color="#5f8a74")
_TYPING_PAUSE = 0.25  # seconds without a key before the ruling is updated


class ChoiceGrid(ScrollView, can_focus=False):
    """Groups of choices. The text input keeps the focus, so this has a cursor of its own."""

    ALLOW_SELECT = False

    class Picked(Message):
        def __init__(self, choice: FieldChoice) -> None:
            super().__init__()
            self.choice = choice

    def __init__(self) -> None:
        super().__init__()
        self.cursor: tuple[int, int] | None = None  # the index of a group, and of a choice in it
        self._groups: Sequence[ChoiceGroup] = ()
        self._canvas = Canvas(0, 0)

    @property
    def choice(self) -> FieldChoice | None:
        return self._choice_at(self.cursor)

    def _choice_at(self, place: object) -> FieldChoice | None:
        if isinstance(place, tuple) and place in self._canvas.targets:
            choice: FieldChoice = self._groups[place[0]].choices[place[1]]
            return choice
        return None

    def show(self, groups: Sequence[ChoiceGroup]) -> None:
        self._groups = groups
        self._paint()

    def on_resize(self) -> None:
        self._paint()

    def _lay_out(self, width: int) -> tuple[dict[tuple[int, int], Region], list[int]]:
        """The region of each choice; and each group's first line, followed by the total height."""
        captions = (cell_len(group.caption) + 1 for group in self._groups if group.choices)
        margin = min(max(captions, default=0), width // 4) + 1
        places, lines = {}, [0]
        for row, group in enumerate(self._groups):
            x, y = margin, lines[-1]
            for at, choice in enumerate(group.choices):
                size = min(cell_len(choice.label) + 2, width - margin)
                if x + size > width:
                    x, y = margin, y + 1
                places[row, at] = Region(x, y, size, 1)
                x += size + 1
            lines.append(y + 1)
        return places, lines

    def _paint(self) -> None:
        width = max(self.size.width - 1, 20)
        places, lines = self._lay_out(width)
        canvas = self._canvas = Canvas(width + 1, lines[-1])
        for row, group in enumerate(self._groups):
            room = places[row, 0].x - 2 if group.choices else width
            canvas.write(1, lines[row], fit(group.caption, room), FAINT if group.choices else GOLD)
        canvas.targets.update(places.items())
        for place, (x, y, size, _height) in places.items():
            choice = self._groups[place[0]].choices[place[1]]
            style = (
                CHOSEN
                if choice.chosen
                else _DISABLED
                if choice.text is None
                else choice.style or BUTTON
            )
            # For users who cannot tell the colours apart.
            style += Style(strike=choice.text is None, underline=choice.chosen)
            ends = "►◄" if place == self.cursor else "  "
            canvas.write(x, y, f"{ends[0]}{fit(choice.label, size - 2)}{ends[1]}", style)
        self.virtual_size = Size(width, canvas.height)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if y >= self._canvas.height:
            return Strip.blank(self.size.width, self.rich_style)
        return self._canvas.strip(y, self.rich_style)

    def move(self, dx: int, dy: int) -> None:
        """Moving up from the first line returns to the text input."""
        there = self._canvas.neighbour(self.cursor, dx, dy)
        leaves = dy < 0 and (self.choice is None or there == self.cursor)
        self.cursor = there if isinstance(there, tuple) and not leaves else None
        self._paint()
        if self.cursor:
            self.scroll_to_region(self._canvas.targets[self.cursor], animate=False)

    def on_click(self, event: events.Click) -> None:
        if choice := self._choice_at(
            self._canvas.target_at(event.x, event.y + self.scroll_offset.y)
        ):
            self.post_message(self.Picked(choice))


class FieldEditor(Vertical):
    BINDINGS = [
        key("enter", "pick", N_("pick"), N_("Pick what is pointed at"), priority=True),
        key("enter", "done", N_("done"), N_("Finish with this line"), priority=True),
        key("down", "point(0, 1)", N_("choose"), N_("Point at something to pick"), priority=True),
        key("escape", "close", N_("back"), N_("Go back to the sheet"), priority=True),
        Binding("up", "point(0, -1)", priority=True),
        Binding("left", "sideways(-1)", priority=True),
        Binding("right", "sideways(1)", priority=True),
    ]

    class Edited(Message):
        """The text has changed. `close` asks to close the editor; `force`, even on invalid text."""

        def __init__(self, text: str, close: bool = False, force: bool = False) -> None:
            super().__init__()
            self.text, self.close, self.force = one_line(text), close, force

    def __init__(self) -> None:
        super().__init__()
        self.field: Field[Sheet] | None = None
        self._input, self._grid = Input(compact=True, select_on_focus=False), ChoiceGrid()
        self._hint, self._feedback = Static(id="hint"), Static(id="feedback")

    def compose(self) -> ComposeResult:
        yield from (self._hint, self._input, self._feedback, self._grid)

    def on_mount(self) -> None:
        self._timer = self.set_interval(_TYPING_PAUSE, self._post_text, pause=True)

    def open(self, field: Field[Sheet], text: str) -> None:
        self.field, self._grid.cursor = field, None
        self._hint.update(Content(field.hint))
        self._set_text(text)
        self.screen.set_focus(self._input)
        self._grid.scroll_home(animate=False)
        # The input is still hidden and has no width, so scroll to the text's end later.
        self.call_after_refresh(self._input.scroll_to, len(text), animate=False, force=True)
        self.show_feedback("")

    def close(self) -> None:
        self.field = None
        self._timer.pause()

    def show_feedback(self, text: str, tone: str = "") -> None:
        self._feedback.update(Content(printable(text)))
        self._feedback.set_classes(tone)

    def _set_text(self, text: str) -> None:
        with self._input.prevent(Input.Changed):
            self._input.value = text
        self._input.cursor_position = len(text)
        self._update_choices()

    def _update_choices(self) -> None:
        if self.field:
            text = self._input.value
            ends = (
                FieldChoice(_("Done"), text, final=True),
                FieldChoice(_("Clear"), "" if text else None),
            )
            self._grid.show([*self.field.choice_groups(text), ChoiceGroup("", ends)])

    def _post_text(self, close: bool = False, force: bool = False) -> None:
        self._timer.pause()
        self._update_choices()
        self.post_message(self.Edited(self._input.value, close, force))

    def on_input_changed(self) -> None:
        self._grid.cursor = None
        self.refresh_bindings()
        self._timer.reset()

    def on_choice_grid_picked(self, event: ChoiceGrid.Picked) -> None:
        if event.choice.text is None:
            self.show_feedback(event.choice.tip, "refused")
        elif self.field:
            self._set_text(event.choice.text)
            self._post_text(close=event.choice.final)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        on_choice = self._grid.choice is not None
        return {"sideways": on_choice, "pick": on_choice, "done": not on_choice}.get(action, True)

    def action_pick(self) -> None:
        if choice := self._grid.choice:
            self.on_choice_grid_picked(ChoiceGrid.Picked(choice))

    def action_done(self) -> None:
        self._post_text(close=True)

    def action_close(self) -> None:
        self._post_text(close=True, force=True)

    def action_point(self, dx: int, dy: int) -> None:
        self._update_choices()
        self._grid.move(dx, dy)
        self.refresh_bindings()
        self.show_feedback(choice.tip if (choice := self._grid.choice) else "")

    def action_sideways(self, dx: int) -> None:
        self.action_point(dx, 0)
