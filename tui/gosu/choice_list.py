"""Draws the list of choices (usually the hand), a line each, under a bar of buttons."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from moviola.core.events import Refusal
from moviola.core.gosu.model.cards import NUMERALS, SYMBOLS, Card, CardSet
from moviola.core.gosu.text.card_text import brief_text
from moviola.core.translation import N_, _
from moviola.tui.gosu import card_drawing
from moviola.tui.gosu.move_menu import MORE, Button, ListRow, Menu, MenuItem, number_key
from moviola.tui.widgets.canvas import (
    BUTTON,
    CHOSEN,
    FAINT,
    GOLD,
    PLAIN,
    Canvas,
    fit,
    padded,
    wrapped,
)

_CAPS = {"enter": N_("Enter"), "escape": "Esc"}


def _heading(card: Card | None) -> str:
    if card is None:
        return card_drawing.BACK * 8
    return f"{SYMBOLS[card.clan]}{NUMERALS[card.level]:3} {card.name}"


@dataclass
class ChoiceList:
    canvas: Canvas
    cards: CardSet
    menu: Menu
    cursor: Hashable

    def bar(self, y: int, buttons: Mapping[Button, MenuItem], deck: int) -> None:
        """Draws the buttons from the right, and the title in the space that is left."""
        canvas, x = self.canvas, self.canvas.width - 1
        canvas.write(0, y, "─" * canvas.width, FAINT)
        for button, item in reversed([*buttons.items()]):
            cap = _(_CAPS.get(button.key, "")) or button.key
            width = cell_len(cap + item.label) + 3
            x -= width
            style = CHOSEN if button == self.cursor else BUTTON
            off = isinstance(item.then, Refusal) and style is BUTTON
            after = canvas.write(
                x, y, f" {cap} ", style + (GOLD if style is BUTTON and not off else None)
            )
            canvas.write(after, y, f"{item.label} ", style + (card_drawing.DULL if off else None))
            canvas.targets[button] = Region(x, y, width, 1)
        after = canvas.write(1, y, fit(f" {self.menu.title} ", x - 1), PLAIN + card_drawing.BOLD)
        if after + cell_len(pile := f" {_('deck')} {deck} ") < x:
            canvas.write(x - cell_len(pile), y, pile, FAINT)

    def lines(self, area: Region, first: int) -> range:
        """Draws the rows from `first`, scrolled to show the cursor. Returns the rows in view."""
        items = self.menu.entries
        room = area.height - (len(items) > area.height > 1)
        if isinstance(self.cursor, ListRow):
            first = min(max(first, self.cursor.at - room + 1), self.cursor.at)
        first = max(min(first, len(items) - room), 0)
        shown = range(first, min(first + room, len(items)))
        carded = [item for item in items if item.card]
        name = max((cell_len(_heading(self._card(item))) for item in carded), default=0) + 1
        label = min(max((cell_len(item.label) for item in carded), default=0), area.width // 3)
        width = area.width - name - label - 6 - bool(label)
        texts = [self._text(items[at], width) for at in shown]
        if sum(map(len, texts)) > room:
            texts = [[fit(" ".join(text), width)] for text in texts]
        y = area.y
        for at, text in zip(shown, texts, strict=True):
            self._item(ListRow(at), Region(0, y, area.width, len(text)), name, label, text)
            y += len(text)
        if room < area.height:
            self._others(y, shown)
        return shown

    def strip(self, area: Region) -> None:
        """Draws only the names, side by side, for when there is no room for a line each."""
        x, y = 1, area.y
        for at, item in enumerate(self.menu.entries):
            card = self._card(item)
            text = f"{SYMBOLS[card.clan]}{card.name} " if card else card_drawing.BACK * 3
            if x + cell_len(text) > area.width - 4:
                if y + 1 >= area.bottom:
                    self.canvas.write(x, y, f"+{len(self.menu.entries) - at}", FAINT)
                    return
                x, y = 1, y + 1
            self.canvas.targets[ListRow(at)] = Region(x, y, cell_len(text), 1)
            x = self.canvas.write(x, y, text, self._card_style(ListRow(at), card)) + 1

    def _card(self, item: MenuItem) -> Card | None:
        return self.cards.named.get(item.card or "")

    def _card_style(self, slot: ListRow, card: Card | None) -> Style:
        return (
            CHOSEN
            if slot == self.cursor
            else card_drawing.card_style(card)
            if card
            else card_drawing.FACE_DOWN
        )

    def _text(self, item: MenuItem, width: int) -> list[str]:
        card = self._card(item)
        return wrapped(brief_text(card) if card else "", width) or [""]

    def _item(self, slot: ListRow, region: Region, name: int, label: int, text: list[str]) -> None:
        canvas, item, y = self.canvas, self.menu.entries[slot.at], region.y
        usable = callable(item.then)
        canvas.write(1, y, "►" * (slot == self.cursor), GOLD)
        if item.then is not None:
            canvas.write(2, y, number_key(slot.at), GOLD if usable else FAINT)
        canvas.targets[slot] = region
        if item.card is None:
            style = CHOSEN if slot == self.cursor else BUTTON
            canvas.write(4, y, fit(f" {item.label} ", region.width - 5), style)
            return
        card = self._card(item)
        x = canvas.write(4, y, padded(_heading(card), name), self._card_style(slot, card)) + 1
        tone = card_drawing.GONE + card_drawing.BOLD if item.marked else GOLD if usable else FAINT
        x = canvas.write(x, y, padded(item.label, label), tone) + bool(label)
        for row, line in enumerate(text, y):
            canvas.write(x, row, line, FAINT if isinstance(item.then, Refusal) else PLAIN)

    def _others(self, y: int, shown: range) -> None:
        """Names what has scrolled out of view, beginning with what comes next."""
        items = self.menu.entries
        others = [*range(shown.stop, len(items)), *range(shown.start)]
        arrows = "↑" * bool(shown.start) + "↓" * (shown.stop < len(items))
        text = _("{count} more").format(count=len(others))
        x = self.canvas.write(4, y, f"{arrows} {text}:", GOLD)
        for at in others:
            key = number_key(at) if items[at].then else ""
            entry = (
                f"  {key} {items[at].card or items[at].label}"
                if key
                else f"  {items[at].card or items[at].label}"
            )
            if x + cell_len(entry) >= self.canvas.width - 2:
                self.canvas.write(x, y, " …", FAINT)
                break
            x = self.canvas.write(x, y, entry, card_drawing.GONE if items[at].marked else FAINT)
        self.canvas.targets[MORE] = Region(0, y, self.canvas.width, 1)
