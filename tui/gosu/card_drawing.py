"""Draws a goblin: as a framed card, or as a label one line high."""

import re

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import SYMBOLS, Card
from moviola.core.gosu.model.power_vocabulary import Clan
from moviola.core.gosu.text.noun_phrases import clan_name
from moviola.core.gosu.text.short_text import TRIGGERED, short_terms
from moviola.core.translation import _
from moviola.tui.widgets.canvas import Canvas, fit, padded, wrapped

FREE, TOKEN, NO_TOKEN, LOST, BACK, MORE = "*", "●", "○", "×", "░", "›"

# A text colour and two backgrounds. Level II uses the second, to stand out from the rows beside it.
# Every colour here is in the 256-colour palette.
_CLANS: dict[Clan, tuple[str, str, str]] = {
    "ancient": ("#262626", "#ffffd7", "#d7d7af"),
    "alpha": ("#121212", "#afd787", "#87af5f"),
    "dark": ("#d7d7ff", "#1c1c1c", "#3a3a3a"),
    "meka": ("#ffffff", "#005fd7", "#005faf"),
    "fire": ("#ffffff", "#af0000", "#870000"),
}
FACE_DOWN = Style(color="#dadada", bgcolor="#585858")
GONE = Style(color="#ffafaf")
WARNING = Style(color="#ffffff", bgcolor="#870000", bold=True)
DULL = Style(dim=True)
BOLD = Style(bold=True)


def card_style(card: Card) -> Style:
    ink, *papers = _CLANS[card.clan]
    return Style(color=ink, bgcolor=papers[card.level == 2])


def remarks(goblin: Goblin, free: bool) -> list[str]:
    """What the marks on a goblin in play mean."""
    trapped = _("Trapped until the round ends: no value, no clan, no powers.")
    meanings = {
        f"{BACK} {trapped}": goblin.trapped,
        f"{TOKEN} {_('Already activated this round.')}": goblin.activated,
        f"{FREE} {_('Free: no card above it or to its right.')}": free,
    }
    return [meaning for meaning, holds in meanings.items() if holds]


def short_power(card: Card, width: int, height: int = 1) -> list[str]:
    """As many of the powers' short terms as fit whole, and a mark if there are more."""
    terms = short_terms(card)
    for count in range(len(terms), 0, -1):
        lines = wrapped(", ".join(terms[:count]) + MORE * (count < len(terms)), width)
        if len(lines) <= height:
            return lines
    # Even the first term is too long, so leave out its bracketed amount, and then its last words.
    return [wrapped(re.sub(r"\b\(\d+\)", "", term), width - 1)[0] + MORE for term in terms[:1]]


def draw(canvas: Canvas, region: Region, goblin: Goblin, free: bool, style: Style) -> None:
    card, (x, y, width, height) = goblin.card, region
    name = (BACK if goblin.trapped else SYMBOLS[card.clan]) + card.name
    marks = TOKEN * goblin.activated + FREE * free
    if height == 1:
        canvas.write(x, y, padded(name, width - len(marks)) + marks, style + BOLD)
        return
    inner, rows, bottom = width - 2, height - 2, y + height - 1
    if goblin.trapped:
        clan, value, lines = _("trapped"), 0, [BACK * inner] * rows
    else:
        clan, value, lines = clan_name(card.clan), card.value, short_power(card, inner, rows)
        if len(lines) < rows and card.mutation is not None:
            lines += [""] * (rows - len(lines) - 1) + [_("mut. {cost}").format(cost=card.mutation)]
    canvas.write(x, y, f"╭{'─' * inner}╮", style)
    canvas.write(x + 1, y, fit(name, inner), style + BOLD)
    for row, line in enumerate([*lines, *[""] * rows][:rows], y + 1):
        canvas.write(x, row, f"│{padded(line, inner)}│", style)
    canvas.write(x, bottom, f"╰{'─' * inner}╯", style)
    canvas.write(x + 1, bottom, clan, style)
    corner = marks if goblin.trapped else f"{marks} {value} "
    canvas.write(x + 1 + inner - cell_len(corner), bottom, corner, style + BOLD)


def legend(width: int) -> list[str]:
    """One line, or else two, so that no sign is parted from its meaning."""
    text = _("{free} free  {back} trapped  {token} token  {lost} just lost")
    text = text.format(free=FREE, back=BACK, token=TOKEN, lost=LOST)
    return [text] if len(text) <= width else text.replace(f"  {TOKEN}", f"\n{TOKEN}").splitlines()


def power_legend() -> str:
    text = _("On a card: {token} for a token, {later} on an event, ( ) if behind, {more} more.")
    return text.format(token=TOKEN, later=TRIGGERED, more=MORE)
