"""Draws a goblin's card, one to three lines high."""

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import NUMERALS, SYMBOLS, Card
from moviola.core.gosu.model.power_vocabulary import Clan
from moviola.core.gosu.text.noun_phrases import clan_name
from moviola.core.translation import _
from moviola.tui.widgets.canvas import Canvas, padded

FREE, TOKEN, NO_TOKEN, LOST, BACK = "*", "●", "○", "×", "░"

# A text colour and two backgrounds. Level II uses the second, to stand out from the rows beside it.
_CLANS: dict[Clan, tuple[str, str, str]] = {
    "ancient": ("#2a2618", "#f3eddb", "#d6cba9"),
    "alpha": ("#0f2a0c", "#9cd987", "#76bb62"),
    "dark": ("#e6dcf5", "#38204a", "#4a2d78"),
    "meka": ("#f0f6ff", "#2b6dc8", "#234fa0"),
    "fire": ("#fff3ec", "#c42f2c", "#96291b"),
}
FACE_DOWN = Style(color="#d5d9d5", bgcolor="#555c57")
DULL = Style(dim=True)
GONE = Style(color="#ffb3a7")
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


def draw(canvas: Canvas, region: Region, goblin: Goblin, free: bool, style: Style) -> None:
    card, (x, y, width, height) = goblin.card, region
    name = (BACK if goblin.trapped else SYMBOLS[card.clan]) + card.name
    lines = [_spread(name, TOKEN * goblin.activated + FREE * free, width)]
    if goblin.trapped:
        lines += [_("trapped"), BACK * width]
    else:
        kind = f"{clan_name(card.clan)} {NUMERALS[card.level]}"
        ready = _("activ.") * ("activate" in card.traits and not goblin.activated)
        mutation = _("mut. {cost}").format(cost=card.mutation) * (card.mutation is not None)
        lines += [_spread(kind, str(card.value), width), _spread(ready, mutation, width)]
    for row, line in enumerate(lines[:height]):
        canvas.write(x, y + row, padded(line, width), style if row else style + BOLD)


def _spread(left: str, right: str, width: int) -> str:
    return padded(left, width - cell_len(right)) + right


def legend() -> str:
    text = _("{free} free  {back} trapped  {token} token  {lost} just lost")
    return text.format(free=FREE, back=BACK, token=TOKEN, lost=LOST)
