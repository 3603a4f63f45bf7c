"""Draws the list of choices (usually the hand) under a bar of buttons."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from moviola.core.events import Refusal
from moviola.core.gosu.model.cards import NUMERALS, SYMBOLS, Card, CardSet
from moviola.core.gosu.text.card_text import brief_text
from moviola.core.translation import N_, _
from moviola.tui.gosu import card_drawing
from moviola.tui.gosu.move_menu import MORE, Button, ListRow, Menu, MenuItem, number_key
from moviola.tui.widgets.canvas import BUTTON, CHOSEN, FAINT, GOLD, PLAIN, Canvas, padded, wrapped

_CAPS = {"enter": N_("Enter"), "escape": "Esc"}
_GUTTER = 3  # for the cursor and the number key
_MAX_COLUMNS = 3
_LEAST_TEXT = 12  # the least width in which a power's short form is worth showing


def _heading(card: Card | None) -> str:
    if card is None:
        return card_drawing.BACK * 8
    return f"{SYMBOLS[card.clan]}{NUMERALS[card.level]:3} {card.name}"


def _card_style(card: Card | None) -> Style:
    return card_drawing.card_style(card) if card else card_drawing.FACE_DOWN


class NameStrip:
    """Cards by name only, side by side, for when there is no room to list them."""

    def __init__(
        self,
        cards: CardSet,
        names: Sequence[str],
        width: int,
        title: str = "",
        worths: Mapping[str, str] = {},
    ) -> None:
        self._title = title
        self._labels: list[tuple[Region, str, Card | None]] = []
        x, y = 1 + cell_len(title), 0
        for card in map(cards.named.get, names):
            text = f"{SYMBOLS[card.clan]}{card.name}" if card else card_drawing.BACK * 3
            text += f" {worths[card.name]}" if card and card.name in worths else ""
            if x + cell_len(text) > width:
                x, y = 1, y + 1
            self._labels.append((Region(x, y, cell_len(text), 1), text, card))
            x += cell_len(text) + 1
        self.height = y + bool(names)

    def draw(self, canvas: Canvas, top: int, cursor: Hashable = None) -> dict[ListRow, Region]:
        """Returns where each name is."""
        canvas.write(1, top, self._title * bool(self.height), FAINT)
        places = {}
        for at, (region, text, card) in enumerate(self._labels):
            style = CHOSEN if cursor == ListRow(at) else _card_style(card)
            canvas.write(region.x, top + region.y, text, style)
            places[ListRow(at)] = region.translate((0, top))
        return places


@dataclass
class ChoiceList:
    canvas: Canvas
    cards: CardSet
    menu: Menu
    cursor: Hashable
    shows_cursor_text: bool = False  # set by drawing: the cursor's card has its whole text shown

    def bar(self, y: int, buttons: Mapping[Button, MenuItem], deck: int) -> None:
        """Draws the buttons from the right, and the title in the space that is left."""
        canvas, x = self.canvas, self.canvas.width - 1
        canvas.write(0, y, "─" * canvas.width, FAINT)
        for button, item in reversed([*buttons.items()]):
            cap = _(_CAPS.get(button.key, "")) or button.key
            if (width := cell_len(cap + item.label) + 3) > x:
                break
            x -= width
            style = CHOSEN if button == self.cursor else BUTTON
            off = isinstance(item.then, Refusal) and style is BUTTON
            after = canvas.write(
                x, y, f" {cap} ", style + (GOLD if style is BUTTON and not off else None)
            )
            canvas.write(after, y, f"{item.label} ", style + (card_drawing.DULL if off else None))
            canvas.targets[button] = Region(x, y, width, 1)
        title = f" {self.menu.title} "
        after = canvas.write(1, y, title * (cell_len(title) < x), PLAIN + card_drawing.BOLD)
        if after + cell_len(pile := f" {_('deck')} {deck} ") < x:
            canvas.write(x - cell_len(pile), y, pile, FAINT)

    def heights(self) -> list[int]:
        """The heights at which every choice is in view, from the fullest form to the smallest."""
        count = len(self.menu.entries)
        rows = (ceil(count / columns) for columns in range(1, _MAX_COLUMNS + 1))
        fitting = [each for each in rows if self._columns(range(count), each)]
        return [sum(map(len, self._whole_texts)), *fitting]

    def lines(self, area: Region, first: int) -> range:
        """Draws the choices, from `first` if they must scroll. Returns those in view."""
        everything = range(len(self.menu.entries))
        if (spare := area.height - len(everything)) >= 0:
            y, widths = area.y, self._widths(everything)
            for at, text in enumerate(self._whole_texts):
                if len(text) - 1 > spare:
                    text = self._one_line(at, area.width - _GUTTER - sum(widths) - 1)
                self._item(at, Region(0, y, area.width, len(text)), widths, text)
                y, spare = y + len(text), spare - (len(text) - 1)
            return everything
        rows, shown = next((n for n in self.heights() if n <= area.height), 0), everything
        if not rows:
            rows = max(area.height - 1, 1)
            shown = self._page(rows, first)
            self._more(area.y + rows, shown)
        x = 0
        for column, width in self._columns(shown, rows) or [(shown, area.width)]:
            widths = self._widths(column)
            for y, at in enumerate(column, area.y):
                text = self._one_line(at, width - _GUTTER - sum(widths) - 1)
                self._item(at, Region(x, y, width, 1), widths, text)
            x += width
        return shown

    def _page(self, rows: int, first: int) -> range:
        """The choices in view when the list scrolls. They include the cursor's."""
        count = len(self.menu.entries)
        across = self.canvas.width // (_GUTTER + sum(self._widths(range(count))))
        room = rows * min(max(across, 1), _MAX_COLUMNS)
        if isinstance(self.cursor, ListRow):
            first = min(max(first, self.cursor.at - room + 1), self.cursor.at)
        first = max(min(first, count - room), 0)
        return range(first, min(first + room, count))

    def _columns(self, shown: range, rows: int) -> list[tuple[range, int]]:
        """Each column's choices and its width, or nothing if the columns do not fit."""
        columns = [shown[at : at + rows] for at in range(0, len(shown), max(rows, 1))]
        needs = [_GUTTER + sum(self._widths(column)) for column in columns]
        spare = (self.canvas.width - sum(needs)) // max(len(columns), 1)
        return [(c, need + spare) for c, need in zip(columns, needs, strict=True) if spare >= 0]

    def _widths(self, column: range) -> tuple[int, int]:
        """The widths that a column needs for its cards' names and for its labels."""
        items = [self.menu.entries[at] for at in column]
        name = max((cell_len(_heading(self._card(i))) + 1 for i in items if i.card), default=0)
        worded = (cell_len(item.label) + 2 - name for item in items if not item.card)
        labels = (cell_len(item.label) + 1 for item in items if item.card and item.label)
        return name, max([0, *worded, *labels])

    def _card(self, item: MenuItem) -> Card | None:
        return self.cards.named.get(item.card or "")

    def _text(self, item: MenuItem) -> str:
        if (card := self._card(item)) is None:
            return ""
        mutation = _("Mutation {cost}.").format(cost=card.mutation) * (card.mutation is not None)
        return " ".join(filter(None, [item.note, brief_text(card), mutation]))

    @cached_property
    def _whole_texts(self) -> list[list[str]]:
        """Each choice's lines in a single column: a card's text, or else the choice's own words."""
        items, width = self.menu.entries, self.canvas.width - _GUTTER - 2
        beside = width - sum(self._widths(range(len(items))))
        texts = ((self._text(item), beside) if item.card else (item.label, width) for item in items)
        return [wrapped(*text) or [""] for text in texts]

    def _one_line(self, at: int, width: int) -> list[str]:
        item = self.menu.entries[at]
        if (card := self._card(item)) is None:
            return [""] if item.card else [item.label]
        for text in (self._text(item), brief_text(card)):
            if cell_len(text) < width:
                return [text]
        return (card_drawing.short_power(card, width - 1) if width > _LEAST_TEXT else []) or [""]

    def _item(self, at: int, region: Region, widths: tuple[int, int], text: list[str]) -> None:
        canvas, item, (x, y) = self.canvas, self.menu.entries[at], region.offset
        usable, is_cursor, card = callable(item.then), self.cursor == ListRow(at), self._card(item)
        canvas.write(x, y, "►" * is_cursor, GOLD)
        if item.then is not None:
            canvas.write(x + 1, y, number_key(at), GOLD if usable else FAINT)
        canvas.targets[ListRow(at)] = region
        x += _GUTTER
        if item.card is None:
            style = PLAIN if item.then is None else CHOSEN if is_cursor else BUTTON
            for row, line in enumerate(text, y):
                canvas.write(x, row, f" {line} ", style)
            return
        heading = padded(_heading(card), widths[0] - 1)
        x = canvas.write(x, y, heading, CHOSEN if is_cursor else _card_style(card)) + 1
        tone = card_drawing.GONE + card_drawing.BOLD if item.marked else GOLD if usable else FAINT
        canvas.write(x, y, item.label, tone)
        tone = FAINT if isinstance(item.then, Refusal) else PLAIN
        for row, line in enumerate(text, y):
            canvas.write(x + widths[1] + 1, row, line, tone)
        self.shows_cursor_text |= is_cursor and " ".join(text) == self._text(item)

    def _more(self, y: int, shown: range) -> None:
        count = len(self.menu.entries)
        arrows = "↑" * bool(shown.start) + "↓" * (shown.stop < count)
        text = _("{count} more").format(count=count - len(shown))
        self.canvas.write(_GUTTER, y, f"{arrows} {text}", GOLD)
        self.canvas.targets[MORE] = Region(0, y, self.canvas.width, 1)
