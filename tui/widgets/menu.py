"""A menu in columns. A few wide lines may lead it, and a line below describes the chosen entry."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option


class Entry(NamedTuple):
    id: str
    label: str | Content
    note: str = ""


def tick(is_done: bool) -> tuple[str, str]:
    """A mark and its style, to put before a label."""
    return ("√ ", "bold $text-success") if is_done else ("  ", "")


class Menu(VerticalGroup):
    BINDINGS = [
        Binding("up", "go(0, -1)", priority=True),
        Binding("down", "go(0, 1)", priority=True),
        Binding("left", "go(-1, 0)", priority=True),
        Binding("right", "go(1, 0)", priority=True),
    ]

    class Chosen(Message):
        def __init__(self, id: str) -> None:
            super().__init__()
            self.id = id

    def __init__(self, columns: int) -> None:
        super().__init__(id="menu")
        self._lead = OptionList(id="lead", compact=True)
        self._columns = [OptionList(compact=True) for _column in range(columns)]
        self._titles = [Static(classes="column-title") for _column in range(columns)]
        self._note = Static(id="note")
        self._notes: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        yield self._lead
        yield HorizontalGroup(*map(VerticalGroup, self._titles, self._columns), id="columns")
        yield self._note

    @property
    def _current(self) -> OptionList:
        lists = [self._lead, *self._columns]
        return next((it for it in lists if it is self.screen.focused), self._columns[0])

    @property
    def highlighted_id(self) -> str:
        option = self._current.highlighted_option
        return (option and option.id) or ""

    def show(self, columns: Mapping[str, Sequence[Entry]], lead: Sequence[Entry] = ()) -> None:
        """`columns` are by title. The cursor stays on the same line of the same column."""
        if not self.is_attached:  # a closing screen's workers outlive its widgets for a moment
            return
        for widget, title in zip(self._titles, columns, strict=True):
            widget.update(Content(title))
            widget.display = bool(title)
        lists = zip([self._lead, *self._columns], [lead, *columns.values()], strict=True)
        for listed, entries in lists:
            row = listed.highlighted or 0
            listed.set_options(Option(Content.assemble(" ", it.label), it.id) for it in entries)
            listed.highlighted, listed.display = row, bool(entries)
            self._notes |= {entry.id: entry.note for entry in entries}
        self.set_class(not any(self._notes.values()), "without-notes")
        self._describe()

    def highlight(self, id: str) -> None:
        for listed in self._lead, *self._columns:
            if any(option.id == id for option in listed.options):
                self._go_to(listed, listed.get_option_index(id))

    def choose(self) -> None:
        self._current.action_select()

    def action_go(self, across: int, down: int) -> None:
        current, lead, columns = self._current, self._lead, self._columns
        row = (current.highlighted or 0) + down
        if current is lead and (across or row == lead.option_count):
            self._go_to(columns[across > 0], 0)
        elif row < 0 and lead.option_count and current is not lead:
            self._go_to(lead, lead.option_count - 1)
        elif across:
            self._go_to(columns[(columns.index(current) + across) % len(columns)], row)
        else:
            self._go_to(current, row)

    def _go_to(self, listed: OptionList, row: int) -> None:
        self.screen.set_focus(listed)
        listed.highlighted = max(row, 0)
        self._describe()

    def _describe(self) -> None:
        self._note.update(Content(self._notes.get(self.highlighted_id, "")))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """The cursor follows the mouse, so that an entry is described before it is clicked."""
        row = event.style.meta.get("option")
        if isinstance(event.widget, OptionList) and row is not None:
            self._go_to(event.widget, row)

    def on_descendant_focus(self) -> None:
        self._describe()

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(self.Chosen(event.option.id or ""))
