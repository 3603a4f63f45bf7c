"""The library's list. Only the rows in view are drawn, so a long list is still fast."""

from collections.abc import Sequence
from functools import cached_property

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from moviola.core.registry import rule_set_title
from moviola.core.translation import N_, _
from moviola.core.user_text import fold, printable
from moviola.replays.store.library_entry import (
    FileVersion,
    LibraryEntry,
    Status,
    entry_from_first_line,
)
from moviola.tui.widgets.canvas import padded
from moviola.tui.widgets.player_names import screen_names

STATUSES: dict[Status, str] = {
    "finished": N_("finished"),
    "unfinished": N_("unfinished"),
    "disputed": N_("disputed"),
    "copy": N_("one seat"),
    "unreadable": N_("unreadable"),
    "unread": "…",
}


class LibraryRow:
    """One file of the library. It is read and formatted only when that is first needed."""

    def __init__(
        self, stamp: FileVersion, known: LibraryEntry | None, example: bool = False
    ) -> None:
        self.stamp, self.known, self.example = stamp, known, example

    @cached_property
    def entry(self) -> LibraryEntry:
        return self.known or entry_from_first_line(self.stamp)

    @cached_property
    def cells(self) -> tuple[str, ...]:
        entry, names = self.entry, screen_names(self.entry.players)
        date = _("example") if self.example else entry.date.isoformat(" ", "minutes")
        players = ", ".join(names) or self.stamp.name
        if entry.origin:
            players = f"{_('fork')}: {players}"
        winners = " & ".join(names[seat] for seat in entry.winners or ())
        result = f"{':'.join(map(str, entry.scores))} {winners}"
        rules = rule_set_title(entry.rules).lower()
        return date, rules, players, _(STATUSES[entry.status]), result

    @cached_property
    def search_text(self) -> str:
        """The text that the filter searches."""
        return fold(" ".join([*self.cells, *self.entry.bots, self.stamp.name]))

    def set_entry(self, entry: LibraryEntry) -> None:
        self.known = entry
        for stale in ("entry", "cells", "search_text"):
            vars(self).pop(stale, None)

    def detail(self) -> str:
        entry, remark = self.entry, self.entry.fault
        if entry.origin:
            file, step = entry.origin
            remark = _("played on from step {step} of {file}").format(file=file or "?", step=step)
        return printable(" · ".join(filter(None, [self.stamp.name, remark])))


class LibraryList(ScrollView, can_focus=True):
    COMPONENT_CLASSES = {"rows--heading", "rows--stripe", "rows--cursor"}
    DEFAULT_CSS = """
    LibraryList { height: 1fr; overflow-x: hidden; background: $surface; }
    LibraryList > .rows--heading { background: $panel; text-style: bold; }
    LibraryList > .rows--stripe { background: $surface-lighten-1 50%; }
    LibraryList > .rows--cursor { background: $block-cursor-blurred-background; }
    LibraryList:focus > .rows--cursor {
        background: $block-cursor-background; color: $block-cursor-foreground; text-style: bold;
    }
    """
    BINDINGS = [
        Binding("up", "move(-1, 0)"),
        Binding("down", "move(1, 0)"),
        Binding("pageup", "move(0, -1)"),
        Binding("pagedown", "move(0, 1)"),
        Binding("home", "move(-1_000_000, 0)"),
        Binding("end", "move(1_000_000, 0)"),
    ]

    cursor = reactive(0, always_update=True, init=False)
    rows: Sequence[LibraryRow] = ()

    class Highlighted(Message):
        pass

    class Chosen(Message):
        pass

    @property
    def current(self) -> LibraryRow | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def in_view(self) -> Sequence[LibraryRow]:
        return self.rows[self.scroll_offset.y : self.scroll_offset.y + self.size.height]

    def show(self, rows: Sequence[LibraryRow]) -> None:
        """Replace the rows. The cursor stays on the same file, if it is still listed."""
        current, self.rows = self.current, rows
        self.virtual_size = Size(0, len(rows) + 1)
        files = [row.stamp.file for row in rows] if current and self.cursor else []
        self.cursor = (
            files.index(current.stamp.file) if current and current.stamp.file in files else 0
        )

    def validate_cursor(self, at: int) -> int:
        return max(0, min(at, len(self.rows) - 1))

    def watch_cursor(self, before: int, at: int) -> None:
        if at != before:
            self.scroll_to_region(Region(0, at, 1, 2), animate=False)  # the heading takes a line
        self.post_message(self.Highlighted())

    def action_move(self, rows: int, pages: int) -> None:
        self.cursor += rows + pages * (self.size.height - 1)

    def on_click(self, event: events.Click) -> None:
        at = self.scroll_offset.y + event.y - 1
        if event.y and at < len(self.rows):
            if at == self.cursor:
                self.post_message(self.Chosen())
            self.cursor = at

    def render_line(self, y: int) -> Strip:
        at, width = self.scroll_offset.y + y - 1, self.scrollable_content_region.width
        cells: Sequence[str]
        if y == 0:
            cells, part = (_("date"), _("rules"), _("players"), _("state"), _("result")), "heading"
        elif at < len(self.rows):
            cells, part = (
                self.rows[at].cells,
                "cursor" if at == self.cursor else "stripe" * (at % 2),
            )
        else:
            return Strip.blank(width, self.rich_style)
        flexible = max(width - 46, 20)
        widths = 16, 9, flexible * 3 // 5, 11, flexible - flexible * 3 // 5
        text = "".join(f" {padded(printable(c), w)} " for c, w in zip(cells, widths, strict=True))
        style = self.get_component_rich_style(f"rows--{part}") if part else self.rich_style
        return Strip([Segment(text, style)]).adjust_cell_length(width, style)
