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
from moviola.tui.gosu import armies, battles, news
from moviola.tui.gosu.armies import Armies
from moviola.tui.gosu.panels import Line, Panels, title
from moviola.tui.gosu.stage import Button, Item, Slot, Stage
from moviola.tui.gosu.tray import Tray
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import BUTTON, CHALK, FAINT, GOLD, Canvas, fit, padded

SIDE = 30  # the least width of a panel beside the armies
ROOMY_HAND = 8  # lines reserved for the choice list before the cards on the table grow taller
LEAST_HAND = 3

# Card heights for (an opponent's army, the player's own), largest first.
_HEIGHTS = (3, 3), (2, 3), (2, 2), (1, 2), (1, 1)


class Focus(NamedTuple):
    """What the player is looking at."""

    stage: Stage
    buttons: Mapping[Button, Item]
    cursor: Hashable
    rival: int  # the opponent whose army is shown when not all of them fit
    first: int  # the first visible row of the choice list


class Painter:
    def __init__(self, canvas: Canvas, scene: Scene, state: State, focus: Focus) -> None:
        self.canvas, self.scene, self.state, self.focus = canvas, scene, state, focus
        count = len(state.players)
        self.rivals = [(scene.near + offset) % count for offset in range(1, count)]
        self.beside = canvas.width >= armies.WIDTH + SIDE
        self.width = max(armies.WIDTH + 1, canvas.width * 2 // 3) if self.beside else canvas.width
        if scene.live:
            self.told = news.since_turn_of(scene.near, scene.story, scene.step)
        else:
            self.told = [*islice(news.turns_back(scene.story, scene.step), 1)]
        self.panels = Panels(scene, state, focus.stage, focus.cursor, self.told, self.beside)
        self.armies = Armies(
            canvas,
            state,
            scene.players,
            focus.stage,
            focus.cursor,
            self._lit(),
            news.lost_goblins(self.told),
            self._mover(),
        )

    def paint(self) -> range:
        """Draws everything, and returns the rows of the choice list that are in view."""
        canvas, panels, width = self.canvas, self.panels, self.canvas.width - 2
        shown, theirs, ours = self._plan()
        spare = canvas.height - len(self.state.players) - 3 * (theirs * len(shown) + ours) - 1
        hand = max(min(len(self.focus.stage.tray), LEAST_HAND), 1)
        foot = 0 if self.beside else min(panels.foot(width), max(spare - 1, 0))
        # Recent turns may take lines from the hand: up to one for each player, plus one.
        lap = len(self.state.players) + 1
        wanted = max(lap, min(spare - foot - len(self.focus.stage.tray), lap + 2))
        most = 0 if self.beside else max(min(spare - foot - hand, wanted), spare - foot > 1)
        band = panels.tidings(width, most)
        middle = min(len(band), most)

        y = self._opponents(shown, theirs, spare - foot - middle - min(hand, 2))
        self._panel(Region(0, y, canvas.width, middle), band)
        if middle:
            canvas.write(1, y, f"{title(self.scene)}:", BUTTON + GOLD)
        y += middle + (self.beside and spare > ROOMY_HAND)
        self.armies.plate(self.scene.near, y, self.width)
        self.armies.rows(self.scene.near, y + 1, self.width, ours)
        y += 1 + 3 * ours
        if self.beside:
            self._side(Region(self.width, 0, canvas.width - self.width, y))
        else:
            reading = panels.reading(width)
            # A long card text takes lines from the choice list, but never the cursor's line.
            kept = 3 if isinstance(self.focus.cursor, Slot) else 2
            foot = max(foot, min(len(reading), canvas.height - y - kept))
            self._panel(Region(0, canvas.height - foot, canvas.width, foot), reading)
        in_view = self._tray(Region(0, y, canvas.width, canvas.height - y - foot))
        battles.draw(canvas, self.scene, self.state, y)
        return in_view

    def _opponents(self, shown: Sequence[int], height: int, spare: int) -> int:
        """Draws the opponents, with known cards in up to `spare` lines. Returns the next y."""
        y, lines = 0, []
        for seat in sorted(self.rivals, key=shown.__contains__):
            self.armies.plate(seat, y, self.width, folded=seat not in shown)
            y += 1
            if seat in shown:
                self.armies.rows(seat, y, self.width, height)
                y += 3 * height
                hand = _("{name}'s hand").format(name=self.scene.players[seat])
                lines.append((hand, known(self.state.players[seat].hand)))
        lines.append((_("top of the deck"), [*self.state.known_top]))
        for where, cards in [line for line in lines if line[1]][: max(spare, 0)]:
            text = fit(f"{where}: {', '.join(cards)}", self.width - armies.MARGIN - 2)
            self.canvas.write(armies.MARGIN + 1, y, text, FAINT)
            y += 1
        return y

    def _plan(self) -> tuple[Sequence[int], int, int]:
        """The opponents whose armies are shown, and the heights of their cards and of ours."""
        tray, panels = (ROOMY_HAND, 6) if self.scene.live else (2, 2)
        below = 1 + tray + (2 if self.beside else panels)
        room = self.canvas.height - len(self.state.players) - below
        for theirs, ours in _HEIGHTS:
            if 3 * (theirs * len(self.rivals) + ours) <= room:
                return self.rivals, theirs, ours
        return [self.focus.rival], 1, 1

    def _mover(self) -> int | None:
        """The player to mark as moving. It changes only after all of a turn's powers are shown."""
        step, timeline = self.scene.step, self.scene.story.timeline
        unfinished = self.told and not self.state.question and timeline.settled(step) > step
        return self.told[-1][0].before.to_move if unfinished else self.state.to_move

    def _lit(self) -> set[Spot]:
        """The goblins to highlight: opponents' latest in play, or the step's in a replay."""
        scene = self.scene
        if scene.live:
            return {
                Spot(event.seat, event.place)
                for passage in self.told
                for _before, event, _after in passage
                if isinstance(event, e.Played | e.Mutated | e.Activated | e.Deployed)
                and event.seat != scene.near
            }
        if scene.lit == frozenset(scene.story.cards(scene.step)):
            latest = islice(news.transitions_back(scene.story, scene.step), 1)
            return {spot for before, event, _after in latest for spot in goblins_in(before, event)}
        return {
            Spot(seat, goblin.place)
            for seat, player in enumerate(self.state.players)
            for goblin in player.army.goblins
            if goblin.card.name in scene.lit
        }

    def _tray(self, area: Region) -> range:
        stage, buttons, cursor, _rival, first = self.focus
        tray = Tray(self.canvas, self.state.cards, stage, cursor)
        tray.bar(area.y, buttons, len(self.state.deck))
        area = area.shrink((1, 0, 0, 0))
        face_down = all(item.card == HIDDEN for item in stage.tray)
        if (face_down or len(stage.tray) > area.height) and not stage.prompt:
            tray.strip(area)
            return range(len(stage.tray))
        return tray.lines(area, first)

    def _panel(self, area: Region, lines: Sequence[Line]) -> None:
        for row in range(area.height):
            text, style = lines[row] if row < len(lines) else ("", CHALK)
            if row == area.height - 1 and len(lines) > area.height:
                text = fit(f"{text} {lines[row + 1][0]}…", area.width - 2)
            self.canvas.write(area.x, area.y + row, padded(f" {text}", area.width), BUTTON + style)

    def _side(self, area: Region) -> None:
        width = area.width - 2
        reading = [("─" * width, FAINT), *self.panels.reading(width)]
        height = min(max(len(reading), 8), area.height) if self.scene.live else area.height
        above, below = area.split_horizontal(area.height - height)
        tidings, sums = self.panels.tidings(width, above.height), self.panels.sums(width)
        gap = above.height - len(tidings) - len(sums)
        self._panel(above, [*tidings, *[("", CHALK)] * gap, *sums] if gap > 0 else tidings)
        self._panel(below, reading if above.height else reading[1:])
