"""The Gosu table: a cursor over armies and tray, and the stages of a move."""

from collections.abc import Hashable
from itertools import chain, takewhile

from rich.cells import cell_len
from textual import events

from moviola.core.events import Refusal, TakenBack
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import (
    Activate,
    Choose,
    DrawCards,
    GosuMove,
    Mutate,
    Pass,
    Play,
    Spot,
)
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Apply
from moviola.core.gosu.rules.lasting import strength
from moviola.core.gosu.text.narration import Narrator
from moviola.core.language import N_, _
from moviola.replays.study.story import Story
from moviola.tui.gosu import armies, news
from moviola.tui.gosu.battles import pips
from moviola.tui.gosu.guide import Guide
from moviola.tui.gosu.painter import Focus, Painter
from moviola.tui.gosu.stage import (
    BACK,
    CONFIRM,
    DISCARDS,
    MORE,
    NUMBER_KEYS,
    Button,
    Item,
    Plate,
    Slot,
    Stage,
)
from moviola.tui.widgets.board import Board, Scene
from moviola.tui.widgets.canvas import Canvas, fit, wrapped
from moviola.tui.widgets.key_bar import key, spare_key


class GosuBoard(Board[State, GosuMove]):
    least_width = armies.WIDTH
    whole_room = True
    BINDINGS = [
        key("up", "cursor(0, -1)", N_("choose"), N_("Move the cursor up, into the armies")),
        key("down", "cursor(0, 1)", N_("choose"), N_("Move the cursor down")),
        spare_key("left", "cursor(-1, 0)", N_("Move the cursor left")),
        spare_key("right", "cursor(1, 0)", N_("Move the cursor right")),
        key("enter,space", "pick", N_("pick"), N_("Pick what is under the cursor")),
        spare_key("escape", "press('escape')", N_("Go back to the start of this move")),
        spare_key("a", "press('a')", N_("Spend a token to activate a goblin")),
        spare_key("m", "press('m')", N_("Mutate a goblin")),
        spare_key("d", "press('d')", N_("Spend one token to draw a card")),
        spare_key("t", "press('t')", N_("Spend both tokens to draw three cards")),
        spare_key("p", "press('p')", N_("Pass until the great battle")),
        spare_key("b", "press('b')", N_("Look through the discard pile")),
        key("z", "zoom", N_("next army"), N_("See the next opponent's army")),
    ]

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._opening = self._stage = self.guide.resting()
        self._browsing = False
        self._zoomed: int | None = None
        self._in_view = range(0)  # of the tray

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.scene.players)

    @property
    def guide(self) -> Guide:
        return Guide(self.state, self.scene.near, self.narrator)

    @property
    def stage(self) -> Stage:
        if self._browsing:
            return self.guide.discards()
        return self._stage if self.scene.active else self.guide.resting()

    @property
    def buttons(self) -> dict[Button, Item]:
        buttons = dict(self.stage.buttons)
        if self._browsing or (self.scene.active and self._stage is not self._opening):
            buttons[BACK] = Item(_("back"))
        if not self._browsing:
            buttons[DISCARDS] = Item(f"{_('discards')} {len(self.state.discard)}")
        return buttons

    def show(self, scene: Scene) -> None:
        if scene.step != self.scene.step or scene.active != self.scene.active:
            self.cursor, self._zoomed, self._in_view = None, None, range(0)
            self._browsing &= not scene.live
        super().show(scene)

    def begin_turn(self) -> None:
        question, passage = self.state.question, self._passage()
        if question:
            asked = [m.event for m in reversed(passage) if isinstance(m.event, e.Asked | e.Fired)]
            alike = takewhile(lambda earlier: _is_repeated(earlier, question), asked[1:])
            self._opening = self.guide.question(len([*alike]))
        else:
            self._opening = self.guide.turn()
        self._enter(self._opening)

    def _enter(self, stage: Stage) -> None:
        self._stage, self._browsing, self._in_view = stage, False, range(0)
        targets = [CONFIRM, *stage.choices(), *reversed([*stage.buttons])]
        usable = (at for at in targets if (item := stage.item(at)) and callable(item.then))
        self.cursor = next(usable, None)

    def _passage(self) -> news.Passage:
        return next(news.passages(self.scene.story, self.scene.step), ())

    # What is seen.

    def paint(self, canvas: Canvas) -> None:
        focus = Focus(self.stage, self.buttons, self.cursor, self._rival(), self._in_view.start)
        self._in_view = Painter(canvas, self.scene, self.state, focus).paint()

    def _rival(self) -> int:
        """The opponent under the cursor, or chosen by the player, or else the last to act."""
        scene = self.scene
        pointed = self.cursor.seat if isinstance(self.cursor, Spot) else None
        if pointed not in (None, scene.near):
            self._zoomed = pointed
        struck = [event.seat for event in [scene.event] if isinstance(event, e.GoblinOutcome)]
        acted = (passage[0].before.to_move for passage in news.passages(scene.story, scene.step))
        seats = chain([self._zoomed], () if scene.live else struck, acted, self._others())
        return next(seat for seat in seats if seat is not None and seat != scene.near)

    def _others(self) -> list[int]:
        count = len(self.state.players)
        return [(self.scene.near + offset) % count for offset in range(1, count)]

    def prompt(self) -> str:
        """What is asked, and what would come of the choice under the cursor."""
        stage, width = self.stage, max(self.size.width, 80) - 2
        item = stage.buttons.get(CONFIRM) or stage.item(self.cursor)
        outlook = self._outlook(item) if item else ""
        if cell_len(outlook) <= width and cell_len(stage.prompt) <= width:
            return f"{stage.prompt}\n{outlook}".strip()
        asked = _("Your turn.") if stage is self._opening and stage.buttons else stage.prompt
        first, *rest = wrapped(f"{asked} {outlook}", width)
        return f"{first}\n{fit(' '.join(rest), width)}".strip()

    def _outlook(self, item: Item) -> str:
        if isinstance(item.then, Refusal):
            return self.narrator.refusal(item.then).text
        if item.then is None or isinstance(move := item.then(), Stage):
            return item.says
        return f"→ {news.foreseen(self.state, move, self.narrator)}"

    def caption(self) -> str:
        scene, passage = self.scene, self._passage()
        if isinstance(scene.event, e.BattleWon):
            return f"{scene.story.line(scene.step)}. {scene.story.reason(scene.step)}"
        told = passage and passage[-1].event is scene.event
        return news.tell(passage, self.narrator) if told else super().caption()

    def scores(self) -> list[str]:
        won = [*map(pips, self.state.scores)]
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

    # The pace.

    def joins_next(self, story: Story, step: int) -> bool:
        following = story.timeline.event(step + 1)
        return not isinstance(following, news.Opening | TakenBack)

    def pause(self) -> float:
        """Short, since what happened stays on the table."""
        if self.state.question:
            return 0.3
        passage = self._passage()
        if isinstance(self.scene.event, e.BattleFought | e.BattleWon) or news.losses([passage]):
            return 2
        own = self.scene.live and passage and news.is_turn_of(self.scene.near, passage)
        return 0.4 if own else 1

    def is_count(self) -> bool:
        timeline, step = self.scene.story.timeline, self.scene.step
        more = step < timeline.steps and isinstance(timeline.event(step + 1), e.BattleWon)
        return isinstance(self.scene.event, e.BattleWon) and not more

    # What the player does.

    def pick(self, target: Hashable) -> None:
        item = self.stage.item(target)
        if item and isinstance(item.then, Refusal):
            self.refuse(item.then)
        elif item and callable(item.then):
            self._follow(item.then())
        elif isinstance(target, Spot) and self.stage.on_armies and self.state.question:
            self.offer(Choose((target,)))  # for the referee to say why not
        else:
            self._look(target)

    def _follow(self, outcome: Stage | GosuMove) -> None:
        if not isinstance(outcome, Stage):
            return self.offer(outcome)
        if outcome.marking and self.stage.marking and CONFIRM not in outcome.buttons:
            self._stage = outcome
        else:
            in_view = self._in_view if outcome.marking else range(0)
            self._enter(outcome)
            self._in_view = in_view
        return self.changed()

    def _look(self, target: Hashable) -> None:
        """What needs no turn."""
        if isinstance(target, Plate) and target.seat != self.scene.near:
            self._zoomed = target.seat
        elif target == MORE:
            more = self._in_view.stop < len(self.stage.tray)
            self._scroll(len(self._in_view) if more else -self._in_view.start)
        elif target == DISCARDS:
            self._browsing, self.cursor, self._in_view = True, Slot(0), range(0)
        elif target == BACK and self.scene.active:
            self._enter(self._stage if self._browsing else self._opening)
        elif target == BACK:
            self._browsing, self.cursor = False, None
        self.changed()

    def _scroll(self, lines: int) -> None:
        first = min(self._in_view.start + lines, len(self.stage.tray) - len(self._in_view))
        self._in_view = range(max(first, 0), max(first, 0) + len(self._in_view))
        if isinstance(self.cursor, Slot) and self.cursor.at not in self._in_view:
            self.cursor = Slot(self._in_view.start)

    def suggest(self, move: GosuMove) -> None:
        self._enter(self._opening)
        match move:
            case Play(card=card) | Choose(answers=[str(card), *_]):
                cards = [item.card for item in self.stage.tray]
                self.cursor = Slot(cards.index(card)) if card in cards else self.cursor
            case Mutate(place=place) | Activate(place=place):
                self.cursor = Spot(self.scene.near, place)
            case Choose(answers=[Spot() as spot, *_]):
                self.cursor = spot
            case DrawCards(count=count):
                self.cursor = Button("d" if count == 1 else "t")
            case Pass():
                self._enter(self.guide.passing())
            case _:
                pass
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "press", (str(pressed),):
                return Button(pressed) in self.buttons
            case "zoom", _:
                return len(self.state.players) > 2
            case "cursor", _:
                return self.scene.active or self._browsing
            case _:
                return self.scene.active

    def action_pick(self) -> None:
        self.pick(self.cursor)

    def action_press(self, pressed: str) -> None:
        self.pick(Button(pressed))

    def action_cursor(self, dx: int, dy: int) -> None:
        """A list is walked in its own order, which may bring more of it into view."""
        choices, at = self.stage.choices(), self.cursor
        if self.stage.on_armies and at in choices and dx:
            self.cursor = choices[(choices.index(at) + dx) % len(choices)]
        elif isinstance(at, Slot) and 0 <= at.at + dx + dy < len(choices):
            self.cursor = Slot(at.at + dx + dy)
        elif not (isinstance(at, Slot) and dx + dy > 0):
            self.cursor = self.canvas.neighbour(at, dx, dy)
        self.changed()

    def action_zoom(self) -> None:
        others = self._others()
        self._zoomed = others[(others.index(self._rival()) + 1) % len(others)]
        if isinstance(self.cursor, Spot) and self.cursor.seat != self.scene.near:
            theirs = (spot for spot in self.stage.spots if spot.seat == self._zoomed)
            self.cursor = next(theirs, Plate(self._zoomed))
        self.changed()

    def on_key(self, event: events.Key) -> None:
        """A number never makes the move: it stops where Enter would, with the outlook shown."""
        numbered = dict(zip(NUMBER_KEYS, self.stage.choices(), strict=False))
        if not (self.scene.active and (target := numbered.get(event.key))):
            return
        self.cursor, item = target, self.stage.item(target)
        if item and callable(item.then) and not isinstance(item.then(), Stage):
            self.changed()
        else:
            self.pick(target)

    def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if not self.scene.active and isinstance(target, Plate | Button):
            event.prevent_default()
            self._look(target)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)
        self.changed()

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)
        self.changed()


def _is_repeated(earlier: e.Asked | e.Fired, question: e.Asked) -> bool:
    """Whether one effect put both, for one goblin or card after another."""
    return (
        isinstance(earlier, e.Asked)
        and (earlier.by, earlier.seat, earlier.kind) == (question.by, question.seat, question.kind)
        and isinstance(earlier.task, Apply)
        and isinstance(question.task, Apply)
        and earlier.task.effect == question.task.effect
    )


BOARD = GosuBoard
