"""The Gosu table's display: its prompt, captions and scores, and how long it pauses."""

from collections.abc import Hashable
from itertools import chain

from rich.cells import cell_len
from textual import events

from moviola.core.events import Refusal, TakenBack
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import (
    GosuMove,
    Spot,
)
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting import strength
from moviola.core.gosu.text.narration import Narrator
from moviola.core.translation import _
from moviola.replays.story.story import Story
from moviola.tui.gosu import armies, news
from moviola.tui.gosu.battles import pips
from moviola.tui.gosu.painter import Focus, Painter
from moviola.tui.gosu.stage import (
    BACK,
    CONFIRM,
    DISCARDS,
    FIND,
    NUMBER_KEYS,
    Button,
    Item,
    Stage,
)
from moviola.tui.gosu.turn import Turn
from moviola.tui.gosu.turn_summary import preview, summarize
from moviola.tui.widgets.board import Board, Scene
from moviola.tui.widgets.canvas import Canvas, fit, wrapped


class GosuView(Board[State, GosuMove]):
    least_width = armies.WIDTH
    whole_room = True

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._opening = self._stage = self.guide.resting()
        self._width = 80
        self._browsing = False
        self._typed: str | None = None  # letters typed to filter a long list
        self._zoomed: int | None = None
        self._in_view = range(0)  # the visible rows of the choice list

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.scene.players)

    @property
    def guide(self) -> Turn:
        return Turn(self.state, self.scene.near, self.narrator)

    @property
    def stage(self) -> Stage:
        stage = self._stage if self.scene.active else self.guide.resting()
        stage = self.guide.piles() if self._browsing else stage
        return stage if self._typed is None else stage.narrowed(self._typed)

    @property
    def buttons(self) -> dict[Button, Item]:
        stage = self.stage
        if self._typed is not None:
            return {BACK: Item(_("back"))}
        buttons = dict(stage.buttons)
        long = len(stage.tray) > len(NUMBER_KEYS) and not (stage.marking or stage.on_armies)
        if long and self.scene.active and Button("p") not in buttons:
            buttons[FIND] = Item(_("find"))
        if self._browsing or (self.scene.active and self._stage is not self._opening):
            buttons[BACK] = Item(_("back"))
        buttons[DISCARDS] = Item(f"{_('discards')} {len(self.state.discard)}")
        return buttons

    def show(self, scene: Scene) -> None:
        if scene.step != self.scene.step or scene.active != self.scene.active:
            self.cursor, self._zoomed, self._in_view = None, None, range(0)
            self._browsing, self._typed = self._browsing and not scene.live, None
        super().show(scene)

    def _passage(self) -> news.TurnEvents:
        return next(news.turns_back(self.scene.story, self.scene.step), ())

    def on_resize(self, event: events.Resize) -> None:
        if event.size.width != self._width:
            self._width = event.size.width
            self.changed()  # the prompt is wrapped to it

    def paint(self, canvas: Canvas) -> None:
        focus = Focus(self.stage, self.buttons, self.cursor, self._rival(), self._in_view.start)
        self._in_view = Painter(canvas, self.scene, self.state, focus).paint()

    def _rival(self) -> int:
        """The opponent to show: the one under the cursor, the one chosen, or the last to act."""
        scene = self.scene
        pointed = self.cursor.seat if isinstance(self.cursor, Spot) else None
        if pointed not in (None, scene.near):
            self._zoomed = pointed
        struck = [event.seat for event in [scene.event] if isinstance(event, e.GoblinOutcome)]
        acted = (passage[0].before.to_move for passage in news.turns_back(scene.story, scene.step))
        seats = chain([self._zoomed], () if scene.live else struck, acted, self._others())
        return next(seat for seat in seats if seat is not None and seat != scene.near)

    def _others(self) -> list[int]:
        count = len(self.state.players)
        return [(self.scene.near + offset) % count for offset in range(1, count)]

    def prompt(self) -> str:
        """What is asked, and what would come of the choice under the cursor."""
        stage, width = self.stage, self._width - 2
        item = stage.buttons.get(CONFIRM) or stage.item(self.cursor)
        outlook = self._outlook(item) if item else ""
        if cell_len(outlook) <= width and cell_len(stage.prompt) <= width:
            return f"{stage.prompt}\n{outlook}".strip()
        asked = _("Your turn.") if Button("p") in stage.buttons else stage.prompt
        first, *rest = wrapped(f"{asked} {outlook}", width)
        return f"{first}\n{fit(' '.join(rest), width)}".strip()

    def _outlook(self, item: Item) -> str:
        if isinstance(item.then, Refusal):
            return self.narrator.refusal(item.then).text
        if item.then is None or isinstance(move := item.then(), Stage):
            return item.says
        return f"→ {preview(self.state, move, self.narrator)}"

    def caption(self) -> str:
        scene, passage = self.scene, self._passage()
        if isinstance(scene.event, e.BattleWon):
            return f"{scene.story.line(scene.step)}. {scene.story.reason(scene.step)}"
        told = passage and passage[-1].event is scene.event
        return summarize(passage, self.narrator) if told else super().caption()

    def outcome(self) -> str:
        event = self.scene.event
        if not (isinstance(event, e.GameWon) and event.rule == "gosu.victory"):
            return super().outcome()
        return _(
            "Three great battles win the game. Above are the armies' strengths in each, with the "
            "winner's in brackets."
        )

    def scores(self) -> list[str]:
        won = [*map(pips, self.state.scores)]  # with more players, their names need the room
        if len(won) > 2:  # the names need the room
            return won
        return [f"{battles} {strength(self.state, seat)}" for seat, battles in enumerate(won)]

    def card_at(self, target: Hashable) -> str | None:
        if isinstance(target, Spot):
            goblin = self.state.players[target.seat].army.at(target.place)
            return goblin.card.name if goblin else None
        item = self.stage.item(target)
        return item.card if item and item.card in self.state.cards.named else None

    def move_with(self, card: str) -> str:
        return f"play {card}"

    # How fast the game is shown.

    def joins_next(self, story: Story, step: int) -> bool:
        following = story.timeline.event(step + 1)
        return not isinstance(following, news.TurnStart | TakenBack)

    def pause(self) -> float:
        """Seconds to wait. They are few, because recent turns stay listed on the table."""
        if self.state.question:
            return 0.3
        passage = self._passage()
        is_battle = isinstance(self.scene.event, e.BattleFought | e.BattleWon)
        if is_battle or news.lost_goblins([passage]):
            return 2
        own = self.scene.live and passage and news.is_turn_of(self.scene.near, passage)
        return 0.4 if own else 0.8

    def is_count(self) -> bool:
        timeline, step = self.scene.story.timeline, self.scene.step
        more = step < timeline.steps and isinstance(timeline.event(step + 1), e.BattleWon)
        return isinstance(self.scene.event, e.BattleWon) and not more
