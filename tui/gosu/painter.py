"""Lays a game of Gosu out on the cloth: opponents above, then your army, then the tray."""

from collections.abc import Hashable
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region

from moviola.core.events import Refusal
from moviola.core.gosu.model.army import ROW_LENGTH, Goblin
from moviola.core.gosu.model.cards import NUMERALS, Card, known
from moviola.core.gosu.model.events import BattleFought, BattleWon
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, TOKENS, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting import strength
from moviola.core.gosu.text.card_text import card_text
from moviola.core.gosu.text.picture import full_text, label
from moviola.core.language import _
from moviola.tui.gosu import tiles
from moviola.tui.gosu.guide import Item, Stage
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import (
    BUTTON,
    CHALK,
    CHOSEN,
    FAINT,
    GOLD,
    Canvas,
    fit,
    fit_name,
    padded,
)

ADVANTAGE = "⚑"
FULL_WIDTH = 66  # of an army whose names can be read


class Slot(NamedTuple):
    """A place in the tray."""

    at: int


class Painter:
    def __init__(
        self,
        canvas: Canvas,
        scene: Scene,
        state: State,
        stage: Stage,
        cursor: Hashable,
        zoomed: int | None,
    ) -> None:
        self.canvas, self.scene, self.stage, self.cursor = canvas, scene, stage, cursor
        self.state = state
        count = len(self.state.players)
        self.rivals = [(scene.near + offset) % count for offset in range(1, count)]
        self.rivals = [zoomed] if zoomed is not None and zoomed in self.rivals else self.rivals

    def paint(self, card: Card | None) -> None:
        canvas = self.canvas
        # Heights of a rival's card, of ours, of the text under a card's name, and of the tray.
        plans = (4, 4, 3, 4), (3, 3, 3, 3), (2, 3, 2, 3), (2, 2, 2, 3), (1, 2, 2, 2), (1, 1, 2, 2)
        fitting = (p for p in plans if 3 + 3 * p[0] + 3 * p[1] + p[2] + p[3] <= canvas.height)
        theirs, ours, text, tray = next(fitting, (1, 1, max(canvas.height - 10, 0), 1))
        spare = canvas.height - (3 + 3 * theirs + 3 * ours + text + tray)
        y, width = 1 + 3 * theirs, canvas.width // len(self.rivals)
        for at, seat in enumerate(self.rivals):
            self._army(seat, Region(at * width, 0, width, y))
            if spare > 0:
                self._known_hand(seat, Region(at * width, y, width, 1))
        y += (spare + 1) // 2
        self._army(self.scene.near, Region(0, y, canvas.width, 1 + 3 * ours))
        self._tray(canvas.height - tray, tray)
        if self.scene.banner:
            canvas.banner(canvas.height - tray - 3, self.scene.banner)
        else:
            self._text(canvas.height - tray - text - 1, text, card)
        if isinstance(self.scene.event, BattleFought | BattleWon) and not self.scene.banner:
            self._battle()

    def _nameplate(self, seat: int, area: Region) -> None:
        state, player, roomy = self.state, self.state.players[seat], area.width >= FULL_WIDTH
        battles = "★" * player.battles + "☆" * (BATTLES_TO_WIN - player.battles)
        tokens = "●" * player.tokens + "○" * (TOKENS - player.tokens)
        might, hand = strength(state, seat), len(player.hand)
        status = _("resigned") if player.resigned else _("passed") if player.passed else ""
        if roomy:
            figures = _("strength {strength}  tokens {tokens}  hand {hand}")
            figures = f"{battles}  {figures.format(strength=might, tokens=tokens, hand=hand)}"
            figures += f"  {ADVANTAGE} {_('advantage')}" * (state.advantage == seat) + f"  {status}"
        else:
            figures = f"★{player.battles} ⚔{might} ●{player.tokens} ▤{hand}"
            figures += f" {ADVANTAGE}" * (state.advantage == seat)
        moving = state.to_move == seat
        number = str(seat + 1) if len(state.players) > 2 else " "
        sign = "▶" if moving else "✗" if status else number
        name = fit_name(self.scene.players[seat], max(area.width - cell_len(figures) - 5, 6))
        name = f"{sign} {name}"
        x = self.canvas.write(
            area.x + 1, area.y, name, GOLD if moving else FAINT if status else CHALK
        )
        self.canvas.write(x + 1 + roomy, area.y, figures, FAINT if status else CHALK)

    def _army(self, seat: int, area: Region) -> None:
        army, height = self.state.players[seat].army, (area.height - 1) // 3
        margin = 4 if area.width >= FULL_WIDTH else 0
        width = min((area.width - margin - 1) // ROW_LENGTH, 18)
        inset = (area.width - margin - 1 - width * ROW_LENGTH) // 2 * bool(margin)
        area = area.shrink((0, inset, 0, inset))
        left = area.x + margin
        self._nameplate(seat, area)
        for numeral, row in zip(NUMERALS.values(), army.rows, strict=True):
            y = area.bottom - height * len(numeral)
            if margin:
                self.canvas.write(area.x + 1, y, numeral.rjust(3), FAINT)
            for column in range(len(row), ROW_LENGTH):
                self.canvas.write(
                    left + column * width + width // 2, y + (height - 1) // 2, "·", FAINT
                )
            for column, goblin in enumerate(row):
                region = Region(left + column * width, y, width, min(height, 3))
                self._goblin(
                    Spot(seat, goblin.place), goblin, goblin.place in army.free_places, region
                )

    def _goblin(self, spot: Spot, goblin: Goblin, free: bool, region: Region) -> None:
        tag = (
            tiles.TRAPPED * goblin.trapped + tiles.ACTIVATED * goblin.activated + tiles.FREE * free
        )
        asked = self.stage.asks_for_spot
        concerned = spot == self.stage.subject or goblin.card.name in self.scene.lit
        tiles.draw(
            self.canvas,
            region,
            goblin.card,
            tag,
            cursor=spot == self.cursor,
            lit=spot in self.stage.spots if asked else concerned,
            trapped=goblin.trapped,
            dull=asked and spot not in self.stage.spots,
        )
        if not asked or spot in self.stage.spots:
            self.canvas.targets[spot] = region

    def _tray(self, y: int, height: int) -> None:
        canvas, items = self.canvas, self.stage.tray
        at = min(self.cursor.at, len(items) - 1) if isinstance(self.cursor, Slot) else -1
        widths = [13 if item.card else cell_len(item.tag) + 5 for item in items]
        room = canvas.width - 2
        # Cards overlap as in a hand, all but the one under the cursor; then the tray scrolls.
        while sum(widths) > room and (
            narrow := [i for i, item in enumerate(items) if item.card and i != at and widths[i] > 7]
        ):
            for index in narrow:
                widths[index] -= 1
        first = 0
        while sum(widths[first : at + 2]) > room:
            first += 1
        x = 0
        for index, item in enumerate(items[first:], first):
            if x + widths[index] > room:
                canvas.right(y, "▸", GOLD)
                break
            self._item(Slot(index), item, Region(x, y, widths[index], height))
            x += widths[index]
        if first:
            canvas.write(0, y, "◂", GOLD)

    def _item(self, slot: Slot, item: Item, region: Region) -> None:
        chosen = slot == self.cursor
        if item.card is None:
            self.canvas.write(region.x, region.y, "▶" if chosen else " ", GOLD)
            self.canvas.write(
                region.x + 1, region.y, f"[ {item.tag} ]", CHOSEN if chosen else BUTTON
            )
        else:
            card = self.state.cards.named.get(item.card)
            lit = item.marked or item.card in self.scene.lit
            dull = isinstance(item.then, Refusal)
            tiles.draw(self.canvas, region, card, item.tag, cursor=chosen, lit=lit, dull=dull)
        if not self.stage.asks_for_spot:
            self.canvas.targets[slot] = region

    def _known_hand(self, seat: int, area: Region) -> None:
        if cards := known(self.state.players[seat].hand):
            text = _("in hand: {cards}").format(cards=", ".join(cards))
            self.canvas.write(area.x + 1, area.y, fit(text, area.width - 2), FAINT)

    def _text(self, y: int, height: int, card: Card | None) -> None:
        canvas, state, width = self.canvas, self.state, self.canvas.width - 2
        lines = Content(card_text(card) if card else tiles.legend()).wrap(width)
        # A long text rises over the army rather than lose its end.
        y -= max(len(lines) - height, 0) if card and height else 0
        for row, line in enumerate(lines if card and height else lines[:height], y + 1):
            canvas.write(1, row, padded(line.plain, width), CHALK if card else FAINT)
        x = canvas.write(1, y, padded("", width)) - width
        if card:
            x = canvas.write(x, y, f"{label(card)} ", GOLD)
        canvas.write(
            x, y, full_text(card).removesuffix(card_text(card)) if card else self.stage.title, FAINT
        )
        piles = _("deck {deck}  discards {discards}")
        canvas.right(
            y, "  " + piles.format(deck=len(state.deck), discards=len(state.discard)), FAINT
        )

    def _battle(self) -> None:
        """The count: each army's cards added up, and what powers add to them."""
        story, state, won = self.scene.story, self.state, set[int]()
        for step in story.timeline.before(self.scene.step):
            if not isinstance(event := story.timeline.event(step), BattleWon):
                break
            won.add(event.seat)
        width = self.canvas.width
        margin = " " * max((width - 68) // 2, 0)
        rows = [(f" {_('The great battle')} ".center(width, "─"), BUTTON + GOLD), ("", BUTTON)]
        for seat in state.seats_from(0):
            army, total = state.players[seat].army, strength(state, seat)
            levels = [[g.card.value for g in row if not g.trapped] for row in army.rows]
            terms = " + ".join(f"{len(values)}×{values[0]}" for values in levels if values) or "0"
            if bonus := total - army.value:
                terms += f" {'+' if bonus > 0 else '−'} " + _("{count} by powers").format(
                    count=abs(bonus)
                )
            marks = f" {ADVANTAGE}" * (state.advantage == seat) + f" ★ {_('wins')}" * (seat in won)
            line = f"{padded(self.scene.players[seat], 16)} {terms:>33} = {total:>3}{marks}"
            rows.append((margin + line, BUTTON + GOLD if seat in won else BUTTON))
        rows.append(("", BUTTON))
        for y, (line, style) in enumerate(rows, max(self.canvas.height - len(rows), 0)):
            self.canvas.write(0, y, padded(line, width), style)
