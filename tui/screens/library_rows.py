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
from moviola.core.translation import _
from moviola.core.user_text import printable
from moviola.replays.library.entry import STATUSES, FileVersion, LibraryEntry, entry_from_first_line
from moviola.replays.library.index import Match
from moviola.replays.story.player_names import screen_names
from moviola.tui.widgets.canvas import padded


class LibraryRow:
    """One line of the list: a file, or a match in it. It is formatted when it is first drawn."""

    def __init__(
        self,
        stamp: FileVersion,
        known: LibraryEntry | None,
        is_example: bool = False,
        match: Match | None = None,
    ) -> None:
        self.stamp, self.known, self.is_example = stamp, known, is_example
        self.step, self._found = (match.step, match.text) if match else (None, "")
        self._is_match = match is not None

    @cached_property
    def entry(self) -> LibraryEntry:
        return self.known or entry_from_first_line(self.stamp)

    @cached_property
    def cells(self) -> tuple[str, ...]:
        entry, names = self.entry, screen_names(self.entry.players)
        played = f"{entry.date:%Y-%m-%d}" + ("" if self._is_match else f" {entry.date:%H:%M}")
        date = _("example") if self.is_example else played
        game = entry.title or ", ".join(names) or self.stamp.name
        if entry.origin:
            game = f"{_('fork')}: {game}"
        winners = " & ".join(names[seat] for seat in entry.winners or ())
        status = winners if entry.status == "finished" else _(STATUSES[entry.status])
        result = f"{':'.join(map(str, entry.scores))} {status}".strip()
        return date, rule_set_title(entry.rules).lower(), game, self._found or result

    def detail(self) -> str:
        """What the row has no room for."""
        entry, remark = self.entry, self.entry.fault
        if entry.origin:
            file, step = entry.origin
            remark = _("played on from step {step} of {file}").format(file=file or "?", step=step)
        players = ", ".join(screen_names(entry.players)) if entry.title else ""
        return printable(" · ".join(filter(None, [self._found, players, self.stamp.name, remark])))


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
    _query = ""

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

    def show(self, rows: Sequence[LibraryRow], query: str) -> None:
        """Replace the rows. The cursor stays on the same one, if it is still listed.

        If that row has gone, the next one takes its place; a new search starts at the top.
        """
        otherwise = self.cursor if query == self._query else 0
        self._query = query
        current, self.rows = self.current, rows
        self.virtual_size = Size(0, len(rows) + 1)
        places = [(row.stamp.file, row.step) for row in rows] if current and self.cursor else []
        place = current and (current.stamp.file, current.step)
        self.cursor = places.index(place) if place and place in places else otherwise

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
            last = _("found") if self._query else _("result")
            cells, part = (_("date"), _("rules"), _("game"), last), "heading"
        elif at < len(self.rows):
            cells = self.rows[at].cells
            part = "cursor" if at == self.cursor else "stripe" * (at % 2)
        else:
            return Strip.blank(width, self.rich_style)
        # A search leaves out the time of day, to have room for what it found.
        date = 10 if self._query else 16
        game = max(width - 33, 20) // 2
        widths = date, 9, game, max(width - 17 - date - game, 10)
        text = "".join(f" {padded(printable(c), w)} " for c, w in zip(cells, widths, strict=True))
        style = self.get_component_rich_style(f"rows--{part}") if part else self.rich_style
        return Strip([Segment(text, style)]).adjust_cell_length(width, style)
