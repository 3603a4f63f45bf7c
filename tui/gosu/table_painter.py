"""Lays out the Gosu table: the opponents on top, then the player's army, then the choices."""

from collections.abc import Hashable, Mapping
from itertools import islice
from typing import NamedTuple

from textual.geometry import Region

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.record.history import goblins_in
from moviola.core.translation import _
from moviola.tui.gosu import army_drawing, card_drawing, recent_turns
from moviola.tui.gosu.army_drawing import ArmyPainter
from moviola.tui.gosu.battle_results import ResultPanel
from moviola.tui.gosu.choice_list import ChoiceList, NameStrip
from moviola.tui.gosu.move_builder import sorted_cards
from moviola.tui.gosu.move_menu import EARLIER, Button, Menu, MenuItem
from moviola.tui.gosu.recent_text import RecentText, earlier_title
from moviola.tui.gosu.table_layout import Layout, Needs, share
from moviola.tui.gosu.text_panels import TextPanels, paragraphs
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import BUTTON, FAINT, GOLD, PLAIN, Canvas, fit, padded

SIDE = 30  # the least width of a panel beside the armies
LONG_LIST_LINES = 5  # the most that a list must get: enough for ten cards in two columns


class Focus(NamedTuple):
    """What the player is looking at."""

    menu: Menu
    buttons: Mapping[Button, MenuItem]
    cursor: Hashable
    rival: int  # the opponent whose army is shown when not all of them fit
    has_asked: bool  # the player asked to see that army
    first: int  # the first visible row of the choice list


class Painted(NamedTuple):
    in_view: range  # the visible rows of the choice list
    hides_armies: bool


class TablePainter:
    def __init__(self, canvas: Canvas, scene: Scene, state: State, focus: Focus) -> None:
        self.canvas, self.scene, self.state, self.focus = canvas, scene, state, focus
        count = len(state.players)
        self.rivals = [(scene.near + offset) % count for offset in range(1, count)]
        self.beside = canvas.width >= army_drawing.WIDTH + SIDE
        self.width = canvas.width
        if self.beside:
            self.width = max(army_drawing.WIDTH + 1, canvas.width * 71 // 100)
        self.text_width = (canvas.width - self.width if self.beside else canvas.width) - 2
        self.result = ResultPanel(canvas, scene, state)
        self.choices = ChoiceList(canvas, state.cards, focus.menu, focus.cursor)
        if battle := recent_turns.battle_at(scene.story, scene.step):
            state = battle.state
        if scene.live:
            self.turns = recent_turns.since_turn_of(scene.near, scene.story, scene.step)
        else:
            self.turns = [*islice(recent_turns.turns_back(scene.story, scene.step), 1)]
        self.recent = RecentText(scene, self.turns if scene.live and not focus.menu.is_view else [])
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

    def paint(self) -> Painted:
        canvas, state, menu = self.canvas, self.state, self.focus.menu
        # The hand is always in view: in the list, or else by its names under the list.
        hand = [] if menu.is_hand else sorted_cards(state, state.players[self.scene.near].hand)
        hand_strip = NameStrip(state.cards, hand, canvas.width, f"{_('Hand')}: ")
        list_strip = self._list_strip()
        height = canvas.height - len(state.players) - 1 - hand_strip.height
        layout = share(height, self._needs(list_strip))
        if self.focus.has_asked and layout.text < self.result.height:
            self.result.height = 0  # there is no room for it beside the army that was asked for
            layout = share(height, self._needs(list_strip))

        bar = canvas.height - hand_strip.height - layout.choices - 1
        self._armies(layout)
        self.choices.bar(bar, self.focus.buttons, len(state.deck))
        hand_strip.draw(canvas, canvas.height - hand_strip.height)
        in_view = range(len(menu.entries))
        if list_strip and layout.choices <= list_strip.height:
            canvas.targets |= list_strip.draw(canvas, bar + 1, self.focus.cursor).items()
        else:
            area = Region(0, bar + 1, canvas.width, layout.choices)
            in_view = self.choices.lines(area, self.focus.first)
        if self.beside:
            self._text(Region(self.width, 0, canvas.width - self.width, bar - self.result.height))
        elif not self.result.height:
            self._text(Region(0, bar - layout.text, canvas.width, layout.text))
        if self.result.height:
            self.result.draw(bar)
        elif self.scene.banner:
            canvas.banner(min(bar + 1, canvas.height - 4), self.scene.banner)
        return Painted(in_view, not all(layout.card_heights.values()))

    def _list_strip(self) -> NameStrip | None:
        """The smallest form of a hand from which nothing is to be picked."""
        if self.focus.menu.prompt and not self.focus.menu.on_armies:
            return None
        names = [item.card or HIDDEN for item in self.focus.menu.entries]
        worths = {
            card: it for (seat, card), it in self.scene.worths.items() if seat == self.scene.near
        }
        return NameStrip(self.state.cards, names, self.canvas.width, worths=worths)

    def _needs(self, list_strip: NameStrip | None) -> Needs:
        menu, cursor, near = self.focus.menu, self.focus.cursor, self.scene.near
        lists = self.choices.heights()
        if list_strip:
            is_face_down = all(item.card == HIDDEN for item in menu.entries)
            lists = [] if is_face_down or self.result.height else lists
            lists = [*(each for each in lists if each > list_strip.height), list_strip.height]
        elif lists[-1] > LONG_LIST_LINES and not menu.is_view:
            lists.append(LONG_LIST_LINES)
        least = whole = self.result.height
        if not (self.beside or self.result.height):
            width = self.text_width
            fixed = len(self.panels.victories(width)) + self.panels.description_height(width)
            recent = self.recent.whole_height(width, title_apart=False)
            # More than this is summed up, so that the armies stay in view.
            recent = min(recent, len(self.state.players) + 3)
            least = fixed + min(recent, len(self.state.players))
            whole = fixed + recent + len(self.panels.seen_cards(width))
        pointed = cursor.seat if isinstance(cursor, Spot) and cursor.seat != near else None
        return Needs(
            {seat: len(self.armies.levels(seat)) for seat in (*self.rivals, near)},
            near,
            self.focus.rival,
            self.focus.has_asked or pointed is not None or any(s.seat != near for s in menu.spots),
            self.result.height > 0,
            least,
            whole,
            lists,
        )

    def _armies(self, layout: Layout) -> None:
        """Draws the opponents from the top. Spare lines go above and below the player's army."""
        y, figures = 0, recent_turns.strengths_at(self.scene.story, self.scene.step)
        gap = min(layout.spare // len(figures), 1)
        for seat in (*self.rivals, self.scene.near):
            if seat == self.scene.near:
                y += layout.spare - gap * len(figures)
            height = layout.card_heights[seat]
            self.armies.header(seat, y, self.width, figures[seat], folded=not height)
            if height:
                self.armies.rows(seat, y + 1, self.width, height)
            y += 1 + height * len(self.armies.levels(seat)) + gap

    def _text(self, area: Region) -> None:
        """Draws warnings and recent moves from the top, and a card's text at the bottom."""
        canvas, panels, width = self.canvas, self.panels, self.text_width
        lines = [] if self.result.height else panels.victories(width)
        (name, name_style), description = panels.description(width, self.choices.shows_cursor_text)
        if self.beside:
            lines += [("", PLAIN)] * bool(lines)
            description.insert(0, ("─" * width, FAINT))
        # A long text takes the room of the recent moves, and then of the warnings.
        lines = lines[: max(area.height - len(description), 0)]
        if len(description) > area.height > 0:
            text, style = description[area.height - 1]
            description[area.height - 1 :] = [(fit(f"{text} …", width), style)]
        room = area.height - len(lines) - len(description)
        heading, recent = self.recent.fitted(width, room, title_apart=self.beside)
        title_y = area.y + len(lines)
        lines += [(line, PLAIN) for line in recent]
        notes = [panels.seen_cards(width)]
        if self.beside and not self.result.height:
            notes.append(paragraphs([card_drawing.power_legend()], width, FAINT))
        for note in filter(None, notes):
            if len(lines) + self.beside + len(note) + len(description) <= area.height:
                lines += [("", PLAIN)] * self.beside + note
        lines += [("", PLAIN)] * (area.height - len(lines) - len(description)) + description
        for y, (text, style) in zip(area.line_range, lines, strict=False):
            canvas.write(area.x, y, padded(f" {text}", area.width), BUTTON + style)
        if self.beside < len(description) <= area.height:
            y = area.bottom - len(description) + self.beside
            canvas.write(area.x + 1, y, name, BUTTON + name_style)
        if recent:
            canvas.write(area.x + 1, title_y, heading, BUTTON + GOLD)
        if recent and heading == earlier_title():
            canvas.targets[EARLIER] = Region(area.x, title_y, area.width, len(recent))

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
