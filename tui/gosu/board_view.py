"""The Gosu table's display: its prompt, captions and scores, and how long it pauses."""

from collections.abc import Hashable
from itertools import chain

from rich.cells import cell_len
from textual import events

from moviola.core.events import Refusal, TakenBack
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import GosuMove, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.text.narrator import Narrator
from moviola.core.translation import _
from moviola.replays.story.story import Story
from moviola.tui.gosu import army_drawing, recent_turns
from moviola.tui.gosu.battle_results import battle_marks
from moviola.tui.gosu.move_menu import (
    BACK,
    CONFIRM,
    DISCARDS,
    EARLIER,
    FIND,
    NUMBER_KEYS,
    Button,
    Menu,
    MenuItem,
)
from moviola.tui.gosu.recent_text import RecentText, title
from moviola.tui.gosu.table_painter import Focus, TablePainter
from moviola.tui.gosu.turn_builder import TurnBuilder
from moviola.tui.gosu.turn_summary import preview, summarize
from moviola.tui.widgets.board import Board, Scene
from moviola.tui.widgets.canvas import Canvas, wrapped
from moviola.tui.widgets.prompt import USUAL_LINES


class GosuView(Board[State, GosuMove]):
    min_width = army_drawing.WIDTH
    takes_full_width = True

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._first_menu = self._menu = self.builder.hand_menu()
        self._width = 80
        self._browsing: Button | None = None  # the button whose list is open for reading
        self._typed: str | None = None  # letters typed to filter a long list
        self._shown_rival: int | None = None
        self._has_asked_for_rival, self._hides_armies = False, True
        self._in_view = range(0)  # the visible rows of the choice list

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.scene.players)

    @property
    def builder(self) -> TurnBuilder:
        return TurnBuilder(self.state, self.scene.near, self.narrator)

    @property
    def menu(self) -> Menu:
        menu = self._menu if self.scene.active else self._hand_with_worths()
        if self._browsing:
            menu = self.builder.piles() if self._browsing == DISCARDS else self._recent_moves()
        return menu if self._typed is None else menu.filtered(self._typed)

    def _hand_with_worths(self) -> Menu:
        menu, worths, near = self.builder.hand_menu(), self.scene.worths, self.scene.near
        entries = [
            item._replace(label=worths.get((near, item.card or ""), item.label))
            for item in menu.entries
        ]
        return menu._replace(entries=entries)

    def _recent_moves(self) -> Menu:
        scene = self.scene
        turns = recent_turns.since_turn_of(scene.near, scene.story, scene.step)
        texts = RecentText(scene, turns).sentences
        lines = [MenuItem(line) for text in texts for line in wrapped(text, self._width - 6)]
        return Menu(_("Esc goes back to the table."), title(scene), lines, is_view=True)

    @property
    def buttons(self) -> dict[Button, MenuItem]:
        menu = self.menu
        if self._typed is not None:
            return {BACK: MenuItem(_("back"))}
        buttons = dict(menu.buttons)
        long = len(menu.entries) > len(NUMBER_KEYS) and not (menu.marking or menu.on_armies)
        if long and self.scene.active and Button("p") not in buttons and self._browsing != EARLIER:
            buttons[FIND] = MenuItem(_("find"))
        if self._browsing or (self.scene.active and self._menu is not self._first_menu):
            buttons[BACK] = MenuItem(_("back"))
        buttons[DISCARDS] = MenuItem(f"{_('discards')} {len(self.state.discard)}")
        return buttons

    def show(self, scene: Scene) -> None:
        if scene.step != self.scene.step or scene.active != self.scene.active:
            self.cursor, self._shown_rival, self._in_view = None, None, range(0)
            self._browsing, self._typed = None if scene.live else self._browsing, None
            self._has_asked_for_rival, self._hides_armies = False, True
        super().show(scene)

    def _current_turn(self) -> recent_turns.TurnEvents:
        return next(recent_turns.turns_back(self.scene.story, self.scene.step), ())

    def on_resize(self, event: events.Resize) -> None:
        if event.size.width != self._width:
            self._width = event.size.width
            self.changed()  # the prompt is wrapped to it

    def paint(self, canvas: Canvas) -> None:
        rival = self._rival(), self._has_asked_for_rival
        focus = Focus(self.menu, self.buttons, self.cursor, *rival, self._in_view.start)
        painter = TablePainter(canvas, self.scene, self.state, focus)
        self._in_view, self._hides_armies = painter.paint()

    def _rival(self) -> int:
        """The opponent to show: the one under the cursor, the one chosen, or the last to act."""
        scene = self.scene
        pointed = self.cursor.seat if isinstance(self.cursor, Spot) else None
        # An army that is in view must not change size under the mouse.
        if pointed not in (None, scene.near) and self._hides_armies:
            self._shown_rival = pointed
        struck = [event.seat for event in [scene.event] if isinstance(event, e.GoblinOutcome)]
        acted = (
            turn[0].before.to_move for turn in recent_turns.turns_back(scene.story, scene.step)
        )
        seats = chain([self._shown_rival], () if scene.live else struck, acted, self._others())
        return next(seat for seat in seats if seat is not None and seat != scene.near)

    def _others(self) -> list[int]:
        count = len(self.state.players)
        return [(self.scene.near + offset) % count for offset in range(1, count)]

    def prompt(self) -> str:
        """What is asked, and what would come of the choice under the cursor."""
        menu, width = self.menu, self._width - 2
        item = menu.buttons.get(CONFIRM) or menu.item(self.cursor)
        for tells_effects in (True, False):
            outcome = self._preview(item, tells_effects) if item else ""
            if cell_len(outcome) <= width and cell_len(menu.prompt) <= width:
                return f"{menu.prompt}\n{outcome}".strip()
            if len(wrapped(text := f"{menu.prompt} {outcome}".strip(), width)) <= USUAL_LINES:
                return text
        return menu.prompt if item and callable(item.then) else text

    def _preview(self, item: MenuItem, tells_effects: bool) -> str:
        if isinstance(item.then, Refusal):
            return self.narrator.refusal(item.then).text
        if item.then is None or isinstance(move := item.then(), Menu):
            return item.description
        if not self.scene.has_preview:
            return f"→ {self.narrator.advise(move, self.state)}"
        return f"→ {preview(self.state, move, self.narrator, tells_effects)}"

    def caption(self) -> str:
        scene, turn = self.scene, self._current_turn()
        if isinstance(scene.event, e.BattleWon):
            return f"{scene.story.line(scene.step)}. {scene.story.reason(scene.step)}"
        turns = turn and turn[-1].event is scene.event
        return summarize(turn, self.narrator) if turns else super().caption()

    def outcome(self) -> str:
        event = self.scene.event
        if not (isinstance(event, e.GameWon) and event.rule == "gosu.victory"):
            return super().outcome()
        return _(
            "Three great battles win the game. Above are the armies' strengths in each, with the "
            "winner's in brackets."
        )

    def scores(self) -> list[str]:
        won = [*map(battle_marks, self.state.scores)]
        if len(won) > 2:  # the names need the room
            return won
        strengths = recent_turns.strengths_at(self.scene.story, self.scene.step)
        return [f"{battles} {figure}" for battles, figure in zip(won, strengths, strict=True)]

    def card_at(self, target: Hashable) -> str | None:
        if isinstance(target, Spot):
            goblin = self.state.players[target.seat].army.at(target.place)
            return goblin.card.name if goblin else None
        item = self.menu.item(target)
        return item.card if item and item.card in self.state.cards.named else None

    def move_with(self, card: str) -> str:
        return f"play {card}"

    # How fast the game is shown.

    def joins_next(self, story: Story, step: int) -> bool:
        following = story.timeline.event(step + 1)
        return not isinstance(following, recent_turns.TurnStart | TakenBack)

    def pause(self) -> float:
        """Seconds to wait. They are few, because recent turns stay listed on the table."""
        if self.state.question:
            return 0.3
        turn = self._current_turn()
        is_battle = isinstance(self.scene.event, e.BattleFought | e.BattleWon)
        if is_battle or recent_turns.lost_goblins([turn]):
            return 2
        own = self.scene.live and turn and recent_turns.is_turn_of(self.scene.near, turn)
        return 0.4 if own else 0.8

    def is_count(self) -> bool:
        timeline, step = self.scene.story.timeline, self.scene.step
        more = step < timeline.steps and isinstance(timeline.event(step + 1), e.BattleWon)
        return isinstance(self.scene.event, e.BattleWon) and not more
