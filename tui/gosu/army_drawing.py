"""Draws a player's side of the table: a header line, and the rows of goblins under it."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass

from rich.cells import cell_len
from textual.geometry import Region

from moviola.core.gosu.model.army import GRID, PLACES, ROW_LENGTH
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


def _bonuses(state: State, seat: int) -> list[StrengthPart]:
    return [part for part in strength_parts(state, seat) if part.amount and part.kind != "goblins"]


def labelled_terms(state: State, seat: int) -> str:
    """For example, "7 from goblins + 1 Underdog". Empty if the terms add up to less than zero."""
    face, others = strength_parts(state, seat)[0], _bonuses(state, seat)
    if face.amount + sum(part.amount for part in others) != strength(state, seat):
        return ""
    terms = (f"{'+−'[p.amount < 0]} {abs(p.amount)} {p.card or _('this round')}" for p in others)
    return " ".join([_("{value} from goblins").format(value=face.amount), *terms])


def strength_sum(state: State, seat: int) -> str:
    """An army's strength, with its terms if it has a bonus."""
    terms = labelled_terms(state, seat) if _bonuses(state, seat) else ""
    return " = ".join(filter(None, [str(strength(state, seat)), terms]))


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

    def levels(self, seat: int) -> list[int]:
        """The rows to draw, from the top: those that have a goblin, or have just lost one."""
        places = [goblin.place for goblin in self.state.players[seat].army.goblins]
        places += [spot.place for spot in self.lost if spot.seat == seat]
        return sorted({PLACES[place][0] + 1 for place in places}, reverse=True)

    def header(self, seat: int, y: int, width: int, figure: int, folded: bool) -> None:
        """Draws the player's header. If the army is `folded` away, it adds the rows' lengths."""
        canvas, state, player = self.canvas, self.state, self.state.players[seat]
        moving, lengths = seat == self.mover, "/".join(str(len(row)) for row in player.army.rows)
        facts = [
            _("rows {lengths}").format(lengths=lengths) * (folded and bool(player.army.goblins)),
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
        is_explained = figure == strength(state, seat)
        sums = strength_sum(state, seat) if is_explained else figure, figure
        forms = [_("strength {sum}").format(sum=each) for each in sums]
        room = width - cell_len(end) - 3 - x
        canvas.write(x, y, next((f for f in forms if cell_len(f) <= room), forms[-1]), ink)
        canvas.targets[PlayerHeader(seat)] = Region(0, y, width, 1)

    def rows(self, seat: int, y: int, width: int, height: int) -> None:
        """Draws the rows that are not empty. `height` is the height of one card."""
        pitch = (width - MARGIN) // ROW_LENGTH
        for at, level in enumerate(self.levels(seat)):
            top = y + at * height
            self.canvas.write(1, top + (height - 1) // 2, NUMERALS[level].rjust(3), FAINT)
            for column, place in enumerate(GRID[level - 1]):
                self._place(Spot(seat, place), Region(MARGIN + column * pitch, top, pitch, height))

    def _place(self, spot: Spot, region: Region) -> None:
        """Draws one place. Its first column holds a number key, the cursor or a highlight."""
        canvas, menu, army = self.canvas, self.menu, self.state.players[spot.seat].army
        face = region.shrink((0, 0, 0, 1))
        if (goblin := army.at(spot.place)) is None:
            if spot in self.lost:
                name = fit(card_drawing.LOST + self.lost[spot], face.width)
                canvas.write(face.x, face.y + (face.height - 1) // 2, name, card_drawing.GONE)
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
