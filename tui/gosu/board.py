"""The Gosu table: a cursor over armies and tray, and the stages of a move."""

from collections.abc import Hashable

from textual import events

from moviola.core.events import Refusal
from moviola.core.gosu.model.events import BattleFought, BattleWon, Fired, Outcome
from moviola.core.gosu.model.moves import DrawCards, GosuMove, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.checks import draw_refusal
from moviola.core.gosu.text.narration import Narrator
from moviola.core.language import N_, _
from moviola.tui.gosu.guide import Guide, Stage
from moviola.tui.gosu.painter import Painter, Slot
from moviola.tui.widgets.board import Board, Scene
from moviola.tui.widgets.canvas import Canvas
from moviola.tui.widgets.key_bar import key


class GosuBoard(Board[State, GosuMove]):
    least_width = 76
    BINDINGS = [
        key("left", "cursor(-1, 0)", N_("choose"), N_("Move the cursor left")),
        key("right", "cursor(1, 0)", N_("choose"), N_("Move the cursor right")),
        key("up", "cursor(0, -1)", N_("choose"), N_("Move the cursor up, into the armies")),
        key("down", "cursor(0, 1)", N_("choose"), N_("Move the cursor down")),
        key("enter,space", "pick", N_("pick"), N_("Pick what is under the cursor")),
        key("escape", "cancel", N_("cancel"), N_("Go back to the start of this move")),
        key("d", "draw(1)", N_("draw 1"), N_("Spend one token to draw a card")),
        key("t", "draw(3)", N_("draw 3"), N_("Spend both tokens to draw three cards")),
        key("p", "pass", N_("pass"), N_("Pass until the great battle")),
        key("b", "browse", N_("discards"), N_("Look through the discard pile")),
        key("z", "zoom", N_("zoom"), N_("See one opponent's army in full; also keys 1 to 4")),
    ]

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._stage: Stage | None = None  # None at the start of a move
        self._zoomed: int | None = None

    @property
    def guide(self) -> Guide:
        return Guide(self.state, self.scene.near, Narrator(self.scene.players))

    @property
    def stage(self) -> Stage:
        if self.scene.active:
            return self._stage or self.guide.first_stage()
        title = _("{name}'s hand").format(name=self.scene.players[self.scene.near])
        return Stage("", title, self.guide.resting(self.state.players[self.scene.near].hand))

    def show(self, scene: Scene) -> None:
        if scene.step != self.scene.step or not scene.active:
            self.cursor = None
        super().show(scene)

    def begin_turn(self) -> None:
        self._zoomed = None
        self._enter(None)

    def _enter(self, stage: Stage | None) -> None:
        self._stage = stage
        stage = self.stage
        usable = (at for at, item in enumerate(stage.tray) if callable(item.then))
        self.cursor = Slot(next(usable, 0))
        if stage.asks_for_spot or not stage.tray:
            self.cursor = next(iter(stage.spots), None)

    def paint(self, canvas: Canvas) -> None:
        # With nothing under the cursor, the text is that of the card at work.
        event, named = self.scene.event, self.state.cards.named
        working = event.by.card if isinstance(event, Outcome) else getattr(event, "card", "")
        card = named.get(self.card_at(self.cursor) or ("" if self.scene.active else working))
        Painter(canvas, self.scene, self.state, self.stage, self.cursor, self._zoomed).paint(card)

    def _refusal_at_cursor(self) -> Refusal | None:
        items = self.stage.tray[self.cursor.at :][:1] if isinstance(self.cursor, Slot) else []
        return next((item.then for item in items if isinstance(item.then, Refusal)), None)

    def prompt(self) -> str:
        if (refusal := self._refusal_at_cursor()) and not self.guide.can_only_pass():
            why_not = self.scene.story.narrator.refusal(refusal).text
            return _("Your turn. {reason}").format(reason=why_not)
        return self.stage.prompt

    def card_at(self, target: Hashable) -> str | None:
        if isinstance(target, Spot):
            goblin = self.state.players[target.seat].army.at(target.place)
            return goblin.card.name if goblin else None
        items = self.stage.tray[target.at :][:1] if isinstance(target, Slot) else []
        return next((item.card for item in items if item.card in self.state.cards.named), None)

    def move_with(self, card: str) -> str:
        return f"play {card}"

    def pick(self, target: Hashable) -> None:
        stage = self.stage
        if isinstance(target, Spot):
            if target in stage.spots:
                self._follow(stage.spots[target]())
            elif target.seat != self.scene.near:
                self._zoom(target.seat)
        elif isinstance(target, Slot) and target.at < len(stage.tray):
            then = stage.tray[target.at].then
            if then is not None:
                self._follow(then if isinstance(then, Refusal) else then())

    def _follow(self, outcome: Stage | GosuMove | Refusal) -> None:
        if isinstance(outcome, Refusal):
            self.refuse(outcome)
        elif not isinstance(outcome, Stage):
            self.offer(outcome)
        elif outcome.task == self.stage.task == "marking":  # the cursor stays
            self._stage = outcome
            self.changed()
        else:
            self._enter(outcome)
            self.changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.scene.active:
            return False
        idle = self._stage is None and self.state.question is None
        match action, parameters:
            case "draw", (int(count),):
                return idle and not draw_refusal(self.state, self.scene.near, count)
            case "pass", _:
                return idle
            case "cancel", _:
                return self._stage is not None
            case "zoom", _:
                return len(self.state.players) > 2
            case _:
                return True

    def action_pick(self) -> None:
        self.pick(self.cursor)

    def action_cancel(self) -> None:
        self._enter(None)
        self.changed()

    def action_draw(self, count: int) -> None:
        self.offer(DrawCards(count))

    def action_pass(self) -> None:
        self._follow(self.guide.passing())

    def action_browse(self) -> None:
        browsing = self.stage.task == "browsing"
        self._enter(None if browsing else self.guide.discards())
        self.changed()

    def action_zoom(self) -> None:
        count, near = len(self.state.players), self.scene.near
        self._zoom(((near if self._zoomed is None else self._zoomed) + 1) % count)

    def _zoom(self, seat: int) -> None:
        self._zoomed = None if seat in (self._zoomed, self.scene.near) else seat
        self.changed()

    def on_key(self, event: events.Key) -> None:
        if event.key in ("1", "2", "3", "4")[: len(self.state.players)]:
            self._zoom(int(event.key) - 1)

    def pause(self) -> float:
        if isinstance(self.scene.event, BattleFought | BattleWon):
            return 1.5
        return 0.6 if isinstance(self.scene.event, Fired) else 1.0

    def is_count(self) -> bool:
        timeline, step = self.scene.story.timeline, self.scene.step
        more = step < timeline.steps and isinstance(timeline.event(step + 1), BattleWon)
        return isinstance(self.scene.event, BattleWon) and not more


BOARD = GosuBoard
