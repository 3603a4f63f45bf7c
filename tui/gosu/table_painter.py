"""Lays out the Gosu table: the opponents on top, then the player's army, then the choices."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from textual.geometry import Region

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN, known
from moviola.core.gosu.model.moves import Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.record.history import goblins_in
from moviola.core.translation import _
from moviola.tui.gosu import army_drawing, battle_results, recent_turns
from moviola.tui.gosu.army_drawing import ArmyPainter
from moviola.tui.gosu.choice_list import ChoiceList
from moviola.tui.gosu.move_menu import Button, ListRow, Menu, MenuItem
from moviola.tui.gosu.text_panels import Line, TextPanels, title
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import BUTTON, FAINT, GOLD, PLAIN, Canvas, fit, padded

SIDE = 30  # the least width of a panel beside the armies
FULL_LIST_LINES = 8  # lines reserved for the choice list before the cards on the table grow taller
MIN_LIST_LINES = 3

# Card heights for (an opponent's army, the player's own), largest first.
_HEIGHTS = (3, 3), (2, 3), (2, 2), (1, 2), (1, 1)


class Focus(NamedTuple):
    """What the player is looking at."""

    menu: Menu
    buttons: Mapping[Button, MenuItem]
    cursor: Hashable
    rival: int  # the opponent whose army is shown when not all of them fit
    first: int  # the first visible row of the choice list


class TablePainter:
    def __init__(self, canvas: Canvas, scene: Scene, state: State, focus: Focus) -> None:
        self.canvas, self.scene, self.state, self.focus = canvas, scene, state, focus
        count = len(state.players)
        self.rivals = [(scene.near + offset) % count for offset in range(1, count)]
        self.beside = canvas.width >= army_drawing.WIDTH + SIDE
        self.width = (
            max(army_drawing.WIDTH + 1, canvas.width * 2 // 3) if self.beside else canvas.width
        )
        if scene.live:
            self.turns = recent_turns.since_turn_of(scene.near, scene.story, scene.step)
        else:
            self.turns = [*islice(recent_turns.turns_back(scene.story, scene.step), 1)]
        self.panels = TextPanels(scene, state, focus.menu, focus.cursor, self.turns, self.beside)
        self.armies = ArmyPainter(
            canvas,
            state,
            scene.players,
            focus.menu,
            focus.cursor,
            self._lit(),
            recent_turns.lost_goblins(self.turns),
            self._mover(),
        )

    def paint(self) -> range:
        """Draws everything, and returns the rows of the choice list that are in view."""
        canvas, panels, width = self.canvas, self.panels, self.canvas.width - 2
        shown, theirs, ours = self._plan()
        spare = canvas.height - len(self.state.players) - 3 * (theirs * len(shown) + ours) - 1
        hand = max(min(len(self.focus.menu.entries), MIN_LIST_LINES), 1)
        card_text_height = (
            0 if self.beside else min(panels.card_text_height(width), max(spare - 1, 0))
        )
        # Recent turns may take lines from the hand: up to one for each player, plus one.
        lap = len(self.state.players) + 1
        wanted = max(lap, min(spare - card_text_height - len(self.focus.menu.entries), lap + 2))
        most = (
            0
            if self.beside
            else max(min(spare - card_text_height - hand, wanted), spare - card_text_height > 1)
        )
        band = panels.recent_turns_text(width, most)
        middle = min(len(band), most)

        y = self._opponents(shown, theirs, spare - card_text_height - middle - min(hand, 2))
        self._panel(Region(0, y, canvas.width, middle), band)
        if middle:
            canvas.write(1, y, f"{title(self.scene)}:", BUTTON + GOLD)
        y += middle + (self.beside and spare > FULL_LIST_LINES)
        self.armies.header(self.scene.near, y, self.width)
        self.armies.rows(self.scene.near, y + 1, self.width, ours)
        y += 1 + 3 * ours
        if self.beside:
            self._side(Region(self.width, 0, canvas.width - self.width, y))
        else:
            description_lines = panels.description_lines(width)
            # A long card text takes lines from the choice list, but never the cursor's line.
            kept = 3 if isinstance(self.focus.cursor, ListRow) else 2
            card_text_height = max(
                card_text_height, min(len(description_lines), canvas.height - y - kept)
            )
            self._panel(
                Region(0, canvas.height - card_text_height, canvas.width, card_text_height),
                description_lines,
            )
        in_view = self._choice_list(
            Region(0, y, canvas.width, canvas.height - y - card_text_height)
        )
        battle_results.draw(canvas, self.scene, self.state, y)
        return in_view

    def _opponents(self, shown: Sequence[int], height: int, spare: int) -> int:
        """Draws the opponents, with known cards in up to `spare` lines. Returns the next y."""
        y, lines = 0, []
        for seat in sorted(self.rivals, key=shown.__contains__):
            self.armies.header(seat, y, self.width, folded=seat not in shown)
            y += 1
            if seat in shown:
                self.armies.rows(seat, y, self.width, height)
                y += 3 * height
                hand = _("{name}'s hand").format(name=self.scene.players[seat])
                lines.append((hand, known(self.state.players[seat].hand)))
        lines.append((_("top of the deck"), [*self.state.known_top]))
        for where, cards in [line for line in lines if line[1]][: max(spare, 0)]:
            text = fit(f"{where}: {', '.join(cards)}", self.width - army_drawing.MARGIN - 2)
            self.canvas.write(army_drawing.MARGIN + 1, y, text, FAINT)
            y += 1
        return y

    def _plan(self) -> tuple[Sequence[int], int, int]:
        """The opponents whose armies are shown, and the heights of their cards and of ours."""
        entries, panels = (FULL_LIST_LINES, 6) if self.scene.live else (2, 2)
        below = 1 + entries + (2 if self.beside else panels)
        room = self.canvas.height - len(self.state.players) - below
        for theirs, ours in _HEIGHTS:
            if 3 * (theirs * len(self.rivals) + ours) <= room:
                return self.rivals, theirs, ours
        return [self.focus.rival], 1, 1

    def _mover(self) -> int | None:
        """The player to mark as moving. It changes only after all of a turn's powers are shown."""
        step, timeline = self.scene.step, self.scene.story.timeline
        unfinished = self.turns and not self.state.question and timeline.end_of_move(step) > step
        return self.turns[-1][0].before.to_move if unfinished else self.state.to_move

    def _lit(self) -> set[Spot]:
        """The goblins to highlight: opponents' latest in play, or the step's in a replay."""
        scene = self.scene
        if scene.live:
            return {
                Spot(event.seat, event.place)
                for turn in self.turns
                for _before, event, _after in turn
                if isinstance(event, e.Played | e.Mutated | e.Activated | e.Deployed)
                and event.seat != scene.near
            }
        if scene.lit == frozenset(scene.story.cards(scene.step)):
            latest = islice(recent_turns.transitions_back(scene.story, scene.step), 1)
            return {spot for before, event, _after in latest for spot in goblins_in(before, event)}
        return {
            Spot(seat, goblin.place)
            for seat, player in enumerate(self.state.players)
            for goblin in player.army.goblins
            if goblin.card.name in scene.lit
        }

    def _choice_list(self, area: Region) -> range:
        menu, buttons, cursor, _rival, first = self.focus
        choices = ChoiceList(self.canvas, self.state.cards, menu, cursor)
        choices.bar(area.y, buttons, len(self.state.deck))
        area = area.shrink((1, 0, 0, 0))
        face_down = all(item.card == HIDDEN for item in menu.entries)
        if (face_down or len(menu.entries) > area.height) and not menu.prompt:
            choices.strip(area)
            return range(len(menu.entries))
        return choices.lines(area, first)

    def _panel(self, area: Region, lines: Sequence[Line]) -> None:
        for row in range(area.height):
            text, style = lines[row] if row < len(lines) else ("", PLAIN)
            if row == area.height - 1 and len(lines) > area.height:
                text = fit(f"{text} {lines[row + 1][0]}…", area.width - 2)
            self.canvas.write(area.x, area.y + row, padded(f" {text}", area.width), BUTTON + style)

    def _side(self, area: Region) -> None:
        width = area.width - 2
        description_lines = [("─" * width, FAINT), *self.panels.description_lines(width)]
        height = (
            min(max(len(description_lines), 8), area.height) if self.scene.live else area.height
        )
        above, below = area.split_horizontal(area.height - height)
        recent_turns_text, sums = (
            self.panels.recent_turns_text(width, above.height),
            self.panels.sums(width),
        )
        gap = above.height - len(recent_turns_text) - len(sums)
        self._panel(
            above,
            [*recent_turns_text, *[("", PLAIN)] * gap, *sums] if gap > 0 else recent_turns_text,
        )
        self._panel(below, description_lines if above.height else description_lines[1:])
