"""Fills in one field, by typing or by picking."""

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
from moviola.tui.forms.sheet_rows import Chip, Field, Shelf
from moviola.tui.widgets.canvas import BUTTON, CHOSEN, FAINT, GOLD, Canvas, fit
from moviola.tui.widgets.key_bar import key

_OUT = Style(color="#5f8a74")
_PAUSE = 0.25  # seconds without a key, after which what is typed is ruled on


class Tray(ScrollView, can_focus=False):
    """Shelves of chips on the cloth. The keys stay with the text, so it has a cursor of its own."""

    ALLOW_SELECT = False

    class Picked(Message):
        def __init__(self, chip: Chip) -> None:
            super().__init__()
            self.chip = chip

    def __init__(self) -> None:
        super().__init__()
        self.cursor: tuple[int, int] | None = None  # a shelf, and a chip on it
        self._shelves: Sequence[Shelf] = ()
        self._canvas = Canvas(0, 0)

    @property
    def chip(self) -> Chip | None:
        return self._chip_at(self.cursor)

    def _chip_at(self, place: object) -> Chip | None:
        if isinstance(place, tuple) and place in self._canvas.targets:
            chip: Chip = self._shelves[place[0]].chips[place[1]]
            return chip
        return None

    def show(self, shelves: Sequence[Shelf]) -> None:
        self._shelves = shelves
        self._paint()

    def on_resize(self) -> None:
        self._paint()

    def _lay_out(self, width: int) -> tuple[dict[tuple[int, int], Region], list[int]]:
        """Where each chip lies, and the first line of each shelf and after the last."""
        captions = (cell_len(shelf.caption) + 1 for shelf in self._shelves if shelf.chips)
        margin = min(max(captions, default=0), width // 4) + 1
        places, lines = {}, [0]
        for row, shelf in enumerate(self._shelves):
            x, y = margin, lines[-1]
            for at, chip in enumerate(shelf.chips):
                size = min(cell_len(chip.label) + 2, width - margin)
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
        for row, shelf in enumerate(self._shelves):
            room = places[row, 0].x - 2 if shelf.chips else width
            canvas.write(1, lines[row], fit(shelf.caption, room), FAINT if shelf.chips else GOLD)
        canvas.targets.update(places.items())
        for place, (x, y, size, _height) in places.items():
            chip = self._shelves[place[0]].chips[place[1]]
            style = CHOSEN if chip.chosen else _OUT if chip.text is None else chip.style or BUTTON
            # Colour alone must not carry it.
            style += Style(strike=chip.text is None, underline=chip.chosen)
            ends = "►◄" if place == self.cursor else "  "
            canvas.write(x, y, f"{ends[0]}{fit(chip.label, size - 2)}{ends[1]}", style)
        self.virtual_size = Size(width, canvas.height)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if y >= self._canvas.height:
            return Strip.blank(self.size.width, self.rich_style)
        return self._canvas.strip(y, self.rich_style)

    def move(self, dx: int, dy: int) -> None:
        """Up from the first shelf is back to the text."""
        there = self._canvas.neighbour(self.cursor, dx, dy)
        leaves = dy < 0 and (self.chip is None or there == self.cursor)
        self.cursor = there if isinstance(there, tuple) and not leaves else None
        self._paint()
        if self.cursor:
            self.scroll_to_region(self._canvas.targets[self.cursor], animate=False)

    def on_click(self, event: events.Click) -> None:
        if chip := self._chip_at(self._canvas.target_at(event.x, event.y + self.scroll_offset.y)):
            self.post_message(self.Picked(chip))


class Editor(Vertical):
    BINDINGS = [
        key("enter", "pick", N_("pick"), N_("Pick what is pointed at"), priority=True),
        key("enter", "done", N_("done"), N_("Finish with this line"), priority=True),
        key("down", "point(0, 1)", N_("choose"), N_("Point at something to pick"), priority=True),
        key("escape", "close", N_("back"), N_("Go back to the sheet"), priority=True),
        Binding("up", "point(0, -1)", priority=True),
        Binding("left", "along(-1)", priority=True),
        Binding("right", "along(1)", priority=True),
    ]

    class Offered(Message):
        """The text, to be ruled on. With `leave`, the user would like to be done with it."""

        def __init__(self, text: str, leave: bool = False, insist: bool = False) -> None:
            super().__init__()
            self.text, self.leave, self.insist = one_line(text), leave, insist

    def __init__(self) -> None:
        super().__init__()
        self.field: Field[Sheet] | None = None
        self._input, self._tray = Input(compact=True, select_on_focus=False), Tray()
        self._hint, self._remark = Static(id="hint"), Static(id="remark")

    def compose(self) -> ComposeResult:
        yield from (self._hint, self._input, self._remark, self._tray)

    def on_mount(self) -> None:
        self._timer = self.set_interval(_PAUSE, self._offer, pause=True)

    def open(self, field: Field[Sheet], text: str) -> None:
        self.field, self._tray.cursor = field, None
        self._hint.update(Content(field.hint))
        self._write(text)
        self.screen.set_focus(self._input)  # at once, as the next key may be waiting
        self._tray.scroll_home(animate=False)
        # The text was written while the field had no width, so its end may be out of sight.
        self.call_after_refresh(self._input.scroll_to, len(text), animate=False, force=True)
        self.remark("")

    def close(self) -> None:
        self.field = None
        self._timer.pause()

    def remark(self, text: str, tone: str = "") -> None:
        self._remark.update(Content(printable(text)))
        self._remark.set_classes(tone)

    def _write(self, text: str) -> None:
        with self._input.prevent(Input.Changed):
            self._input.value = text
        self._input.cursor_position = len(text)
        self._stock()

    def _stock(self) -> None:
        if self.field:
            text = self._input.value
            ends = Chip(_("Done"), text, final=True), Chip(_("Clear"), "" if text else None)
            self._tray.show([*self.field.shelves(text), Shelf("", ends)])

    def _offer(self, leave: bool = False, insist: bool = False) -> None:
        self._timer.pause()
        self._stock()
        self.post_message(self.Offered(self._input.value, leave, insist))

    def on_input_changed(self) -> None:
        self._tray.cursor = None
        self.refresh_bindings()
        self._timer.reset()

    def on_tray_picked(self, event: Tray.Picked) -> None:
        if event.chip.text is None:
            self.remark(event.chip.tip, "refused")
        elif self.field:
            self._write(event.chip.text)
            self._offer(leave=event.chip.final)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        on_chip = self._tray.chip is not None
        return {"along": on_chip, "pick": on_chip, "done": not on_chip}.get(action, True)

    def action_pick(self) -> None:
        if chip := self._tray.chip:
            self.on_tray_picked(Tray.Picked(chip))

    def action_done(self) -> None:
        self._offer(leave=True)

    def action_close(self) -> None:
        self._offer(leave=True, insist=True)

    def action_point(self, dx: int, dy: int) -> None:
        self._stock()
        self._tray.move(dx, dy)
        self.refresh_bindings()
        self.remark(chip.tip if (chip := self._tray.chip) else "")

    def action_along(self, dx: int) -> None:
        self.action_point(dx, 0)
