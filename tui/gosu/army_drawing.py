"""Draws a player's side of the table: a header line, and three rows of goblins under it."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass

from rich.cells import cell_len
from textual.geometry import Region

from moviola.core.gosu.model.army import GRID, ROW_LENGTH
from moviola.core.gosu.model.cards import NUMERALS
from moviola.core.gosu.model.moves import TOKENS, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting_effects import StrengthPart, strength, strength_parts
from moviola.core.gosu.text.noun_phrases import cards_text
from moviola.core.translation import _
from moviola.tui.gosu import card_drawing
from moviola.tui.gosu.move_menu import Menu, PlayerHeader, number_key
from moviola.tui.widgets.canvas import CHOSEN, FAINT, GOLD, PLAIN, Canvas, fit, fit_name

MARGIN = 4  # for the rows' numerals
WIDTH = MARGIN + ROW_LENGTH * 15
"""The width at which an army shows every built-in name in full, with its marks."""


def bonuses(state: State, seat: int) -> list[StrengthPart]:
    return [part for part in strength_parts(state, seat) if part.amount and part.kind != "goblins"]


def strength_sum(state: State, seat: int, named: bool = True) -> str:
    """An army's strength as a sum."""
    if not (others := bonuses(state, seat)):
        return str(strength(state, seat))
    face = strength_parts(state, seat)[0]
    terms = [_term(face, named), *(f"{'+−'[p.amount < 0]} {_term(p, named)}" for p in others)]
    text = " ".join(terms)
    return f"{strength(state, seat)} = {text if named else text.replace(' ', '')}"


def _term(part: StrengthPart, named: bool) -> str:
    source = part.card or (_("goblins") if part.kind == "goblins" else _("this round"))
    return f"{abs(part.amount)} {source}" if named else str(abs(part.amount))


@dataclass
class ArmyPainter:
    canvas: Canvas
    state: State
    names: tuple[str, ...]
    menu: Menu
    cursor: Hashable
    lit: Collection[Spot]
    lost: Mapping[Spot, str]
    mover: int | None

    def header(self, seat: int, y: int, width: int, folded: bool = False) -> None:
        """Draws the player's header. If the army is `folded` away, it adds the rows' lengths."""
        canvas, state, player = self.canvas, self.state, self.state.players[seat]
        moving, lengths = seat == self.mover, "/".join(str(len(row)) for row in player.army.rows)
        facts = [
            _("rows {lengths}").format(lengths=lengths) * folded,
            _("resigned") if player.resigned else _("passed") * player.passed,
            _("advantage") * (state.advantage == seat),
            cards_text(len(player.hand)),
            card_drawing.TOKEN * player.tokens + card_drawing.NO_TOKEN * (TOKENS - player.tokens),
        ]
        end = "  ".join(filter(None, facts))
        ink = FAINT if player.passed else PLAIN
        canvas.write(width - cell_len(end) - 1, y, end, ink)
        name = fit_name(self.names[seat], min(20, width - cell_len(end) - 17))
        style = (
            CHOSEN
            if self.cursor == PlayerHeader(seat)
            else GOLD
            if moving
            else ink + card_drawing.BOLD
        )
        x = canvas.write(canvas.write(1, y, "► " if moving else "  ", GOLD), y, name, style) + 2
        sums = (
            strength_sum(state, seat),
            strength_sum(state, seat, named=False),
            strength(state, seat),
        )
        forms = [_("strength {sum}").format(sum=each) for each in sums]
        room = width - cell_len(end) - 3 - x
        canvas.write(x, y, next((f for f in forms if cell_len(f) <= room), forms[-1]), ink)
        canvas.targets[PlayerHeader(seat)] = Region(0, y, width, 1)

    def rows(self, seat: int, y: int, width: int, height: int) -> None:
        """Draws the three rows. `height` is the height of one card."""
        pitch = (width - MARGIN) // ROW_LENGTH
        for level, places in enumerate(GRID, 1):
            top = y + (len(GRID) - level) * height
            self.canvas.write(1, top, NUMERALS[level].rjust(3), FAINT)
            for column, place in enumerate(places):
                self._place(Spot(seat, place), Region(MARGIN + column * pitch, top, pitch, height))

    def _place(self, spot: Spot, region: Region) -> None:
        """Draws one place. Its first column holds a number key, the cursor or a highlight."""
        canvas, menu, army = self.canvas, self.menu, self.state.players[spot.seat].army
        face = region.shrink((0, 0, 0, 1))
        if (goblin := army.at(spot.place)) is None:
            if spot in self.lost:
                canvas.write(
                    face.x,
                    face.y,
                    fit(card_drawing.LOST + self.lost[spot], face.width),
                    card_drawing.GONE,
                )
            else:
                canvas.write(face.x + face.width // 2, face.y + (face.height - 1) // 2, "·", FAINT)
            return
        style = card_drawing.FACE_DOWN if goblin.trapped else card_drawing.card_style(goblin.card)
        concerned = spot == menu.subject or spot in (menu.spots if menu.subject else self.lit)
        sign = "►" if spot == self.cursor else "▐" * concerned
        if not menu.on_armies:
            canvas.write(region.x, region.y, sign, GOLD)
        elif spot in menu.spots:
            canvas.write(region.x, region.y, number_key(menu.choices().index(spot)) or " ", CHOSEN)
        else:
            style += card_drawing.DULL
        free = spot.place in army.free_places
        card_drawing.draw(canvas, face, goblin, free, CHOSEN if spot == self.cursor else style)
        canvas.targets[spot] = region
