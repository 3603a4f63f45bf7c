"""Draws goblin cards, from a four-cell chip to a full card."""

import re

from rich.style import Style
from textual.geometry import Region

from moviola.core.gosu.model.cards import NUMERALS, SYMBOLS, Card
from moviola.core.gosu.model.vocabulary import Clan
from moviola.core.language import _
from moviola.tui.widgets.canvas import CHOSEN, Canvas, padded

FREE, TRAPPED, ACTIVATED, CAN_ACTIVATE, MUTATION = "◦", "⊠", "●", "○", "↻"

# Ink, and two papers: level II has the second, so that it stands out between its neighbours.
_CLANS: dict[Clan, tuple[str, str, str]] = {
    "ancient": ("#2a2618", "#f3eddb", "#d6cba9"),
    "alpha": ("#0f2a0c", "#9cd987", "#76bb62"),
    "dark": ("#e6dcf5", "#211a2b", "#3d3250"),
    "meka": ("#f0f6ff", "#336dc2", "#234f94"),
    "fire": ("#fff3ec", "#c43f2c", "#96291b"),
}
_FACE_DOWN = Style(color="#c2c6c2", bgcolor="#555c57")
_LIT = Style(color="#ffd966", bold=True)
_DULL = Style(dim=True)


def legend() -> str:
    meanings = {
        FREE: _("free"),
        TRAPPED: _("trapped"),
        CAN_ACTIVATE: _("has a power to activate"),
        ACTIVATED: _("activated"),
        MUTATION: _("mutation cost"),
    }
    return "  ".join(f"{sign} {meaning}" for sign, meaning in meanings.items())


def draw(
    canvas: Canvas,
    region: Region,
    card: Card | None,
    tag: str = "",
    *,
    cursor: bool = False,
    lit: bool = False,
    trapped: bool = False,
    dull: bool = False,
) -> None:
    """The first column is a gutter, for the sign of the cursor or of a card that is lit."""
    x, y, width, height = region
    style = _FACE_DOWN
    if card and not trapped:
        ink, *papers = _CLANS[card.clan]
        style = Style(color=ink, bgcolor=papers[card.level == 2])
    style = CHOSEN if cursor else style + _DULL if dull else style
    lines = ["░" * (width - 1)] * height if card is None else _face(card, tag, width - 1, height)
    for row, line in enumerate(lines):
        canvas.write(x, y + row, "▶" if cursor and not row else "▐" if lit else " ", _LIT)
        named = Style(bold=not row, strike=trapped and not row)
        canvas.write(x + 1, y + row, line, style + named)


def _spread(left: str, right: str, width: int) -> str:
    return padded(left, width - len(right)) + right if len(right) < width else padded(left, width)


def _face(card: Card, tag: str, width: int, height: int) -> list[str]:
    symbol = SYMBOLS[card.clan]
    if height == 1:
        return [_spread(symbol + (card.name if width > 6 else str(card.value)), tag, width)]
    if width < 6:
        head = card.name[:width]
        name = [card.name] if height == 2 else [head, card.name[width:].strip()]
        lines = [*name, *[""] * (height - 3), _spread(f"{symbol}{card.value}", tag, width)]
        return [padded(line, width) for line in lines]
    level = f"{symbol}{NUMERALS[card.level]}"
    powers = (CAN_ACTIVATE if "activate" in card.traits and ACTIVATED not in tag else "") + (
        "" if card.mutation is None else f"{MUTATION}{card.mutation}"
    )
    if height == 2:
        if len(level + powers + tag) + 1 >= width:
            tag = re.sub(r"\w+ ", "−", tag)  # "pay 2" gives way first
        figures = f"{level} {powers}" if len(level + powers + tag) < width else level
        return [padded(card.name, width), _spread(figures, tag, width)]
    middle = [padded("", width)] * (height - 3)
    return [
        padded(card.name, width),
        _spread(level, str(card.value), width),
        *middle,
        _spread(powers, tag, width),
    ]
