"""Draws playing cards."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.style import Style
from textual.geometry import Region

from moviola.core.piquet.model.cards import (
    HAND_SIZE,
    HIDDEN,
    SUITS,
    SYMBOLS,
    Card,
    label,
    rank_label,
)
from moviola.tui.widgets.canvas import Canvas

_PAPER, _LIT, _DULL = "#fbf8ef", "#ffe28a", "#b4b9ad"
_BACK = Style(color="#c9d4ee", bgcolor="#2a4aa0")
_INKS = {"S": "#1c1c1c", "H": "#c62828", "C": "#1c1c1c", "D": "#c62828"}
_FOUR_INKS = _INKS | {"C": "#14702c", "D": "#1459b8"}


class CardPainter(NamedTuple):
    """Draws cards of one size on a canvas."""

    canvas: Canvas
    width: int
    height: int
    four_colours: bool
    lit: Collection[Card]

    def draw(self, x: int, y: int, card: Card, dull: bool = False, covered: bool = False) -> Region:
        canvas, inner = self.canvas, self.width - 2
        lit = card in self.lit
        paper = _LIT if lit else _DULL if dull else _PAPER
        ink = Style(
            color=(_FOUR_INKS if self.four_colours else _INKS).get(card[1]),
            bgcolor=paper,
            bold=True,
        )
        if self.height == 1:
            canvas.write(x, y, *(("░░░", _BACK) if card == HIDDEN else (label(card).rjust(3), ink)))
            return Region(x, y, 3, 1)
        edge = _BACK if card == HIDDEN else Style(color="#8d897e", bgcolor=paper)
        top, side, bottom = ("┏━┓", "┃", "┗━┛") if lit else ("╭─╮", "│", "╰─╯")
        fill = "░" if card == HIDDEN else " "
        canvas.write(x, y, top[0] + top[1] * inner + top[2], edge)
        for row in range(1, self.height - 1):
            canvas.write(x, y + row, side + fill * inner + side, edge)
        canvas.write(x, y + self.height - 1, bottom[0] + bottom[1] * inner + bottom[2], edge)
        if card != HIDDEN:
            canvas.write(x + 1, y + 1, label(card), ink)
            if self.height > 3:
                canvas.write(x + self.width // 2, y + self.height // 2, SYMBOLS[card[1]], ink)
            if self.height > 4 and not covered:  # a half-covered 10 would read as a 1
                rank = rank_label(card[0])
                canvas.write(x + 1 + inner - len(rank), y + self.height - 2, rank, ink)
        return Region(x, y, self.width, self.height)

    def no_taller_than(self, rows: int) -> "CardPainter":
        """A painter whose cards fit. With under three rows, a card is drawn as just its name."""
        if rows < 3:
            return self._replace(width=3, height=1)
        return self if rows >= self.height else self._replace(width=5, height=min(rows, 4))

    def fan(self, cards: Sequence[Card]) -> list[int]:
        """The column of each card of a hand: overlapping, with the suits apart if there is room."""
        room = self.canvas.width - 2 - self.width
        gaps = max(len(cards), HAND_SIZE) - 1
        pitch = max(min(self.width - 1, (room - 6) // gaps), min((room + 2) // gaps, 4))
        breaks = max(len({card[1] for card in cards}), len(SUITS)) - 1
        gap = min(max((room - pitch * (len(cards) - 1)) // breaks, 0), self.width + 1 - pitch)
        gap = gap if pitch + gap >= self.width else 0
        columns, x = [], 0
        for at, card in enumerate(cards):
            if at:
                x += pitch + (gap if card[1] != cards[at - 1][1] else 0)
            columns.append(x)
        return [column + (self.canvas.width - x - self.width) // 2 for column in columns]


def card_painter_for(
    canvas: Canvas, spare_rows: int, four_colours: bool, lit: Collection[Card]
) -> CardPainter:
    """A painter with the largest cards that leave room for two hands and a trick."""
    tallest = (canvas.height - spare_rows) // 3
    sizes = ((11, 7, 100), (9, 7, 80), (7, 5, 64), (5, 4, 0))
    fitting = ((w, h) for w, h, needs in sizes if h <= tallest and canvas.width >= needs)
    width, height = next(fitting, (5, 3))
    return CardPainter(canvas, width, height, four_colours, lit)
