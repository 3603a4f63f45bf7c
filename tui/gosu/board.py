"""The Gosu table's input: keys and clicks, which lead through menus to a move."""

from collections.abc import Hashable

from textual import events

from moviola.core.events import Refusal
from moviola.core.gosu.model.moves import (
    Choose,
    GosuMove,
    Spot,
)
from moviola.core.translation import N_
from moviola.tui.gosu.answer_builder import AnswerBuilder
from moviola.tui.gosu.board_view import GosuView
from moviola.tui.gosu.move_menu import (
    BACK,
    CONFIRM,
    DISCARDS,
    FIND,
    MORE,
    NUMBER_KEYS,
    Button,
    ListRow,
    Menu,
    PlayerHeader,
)
from moviola.tui.widgets.key_bar import help_only_key, key


class GosuBoard(GosuView):
    BINDINGS = [
        key("up", "cursor(0, -1)", N_("choose"), N_("Move the cursor up, into the armies")),
        key("down", "cursor(0, 1)", N_("choose"), N_("Move the cursor down")),
        help_only_key("left", "cursor(-1, 0)", N_("Move the cursor left")),
        help_only_key("right", "cursor(1, 0)", N_("Move the cursor right")),
        key("enter", "confirm", N_("pick"), N_("Pick what is under the cursor")),
        help_only_key("space", "pick", N_("Mark or unmark a card to discard")),
        help_only_key("escape", "press('escape')", N_("Go back to the start of this move")),
        help_only_key("a", "press('a')", N_("Spend a token to activate a goblin")),
        help_only_key("m", "press('m')", N_("Mutate a goblin")),
        help_only_key("d", "press('d')", N_("Spend one token to draw a card")),
        help_only_key("t", "press('t')", N_("Spend both tokens to draw three cards")),
        help_only_key("p", "press('p')", N_("Pass until the great battle")),
        help_only_key("e", "press('e')", N_("Do no more with this power")),
        help_only_key("f", "press('f')", N_("Find a line of a long list by typing its name")),
        help_only_key("b", "press('b')", N_("Look through the discard pile")),
        key("z", "zoom", N_("next army"), N_("See the next opponent's army")),
    ]

    def begin_turn(self) -> None:
        if asked := self.state.question:
            builder = AnswerBuilder(self.state, self.scene.near, self.narrator)
            self._first_menu = builder.first_menu(asked, self._current_turn())
        else:
            self._first_menu = self.builder.first_menu()
        self._enter(self._first_menu)

    def _enter(self, menu: Menu) -> None:
        self._menu, self._browsing, self._in_view = menu, False, range(0)
        self._typed = "" if menu.naming else None
        targets = [CONFIRM, *menu.choices(), *reversed([*menu.buttons])]
        usable = (at for at in targets if (item := menu.item(at)) and callable(item.then))
        self.cursor = next(usable, None)

    def pick(self, target: Hashable) -> None:
        item = self.menu.item(target)
        if item and isinstance(item.then, Refusal):
            self.refuse(item.then)
        elif item and callable(item.then):
            self._follow(item.then())
        elif isinstance(target, Spot) and self.menu.on_armies and self.state.question:
            self.offer(Choose((target,)))  # the referee refuses it, and says why
        else:
            self._look(target)

    def _follow(self, outcome: Menu | GosuMove) -> None:
        if not isinstance(outcome, Menu):
            return self.offer(outcome)
        if outcome.marking and self.menu.marking and CONFIRM not in outcome.buttons:
            self._menu, at = outcome, self.cursor.at if isinstance(self.cursor, ListRow) else 0
            unmarked = [
                n for n, item in enumerate(outcome.entries) if item.then and not item.marked
            ]
            self.cursor = ListRow(next((n for n in unmarked if n >= at), unmarked[0]))
        else:
            in_view = self._in_view if outcome.marking else range(0)
            self._enter(outcome)
            self._in_view = in_view
        return self.changed()

    def _look(self, target: Hashable) -> None:
        """Handles targets that only change the view, and so work outside the player's turn."""
        if isinstance(target, PlayerHeader) and target.seat != self.scene.near:
            self._shown_rival = target.seat
        elif target == MORE:
            more = self._in_view.stop < len(self.menu.entries)
            self._scroll(len(self._in_view) if more else -self._in_view.start)
        elif target == DISCARDS and not self._browsing:
            self._browsing, self.cursor, self._in_view = True, ListRow(0), range(0)
        elif target == FIND:
            self._typed, self.cursor = "", ListRow(0)
        elif target in (BACK, DISCARDS) and self.scene.active:
            self._enter(self._menu if self._browsing else self._first_menu)
        elif target in (BACK, DISCARDS):
            self._browsing, self.cursor = False, None
        self.changed()

    def _scroll(self, lines: int) -> None:
        first = min(self._in_view.start + lines, len(self.menu.entries) - len(self._in_view))
        self._in_view = range(max(first, 0), max(first, 0) + len(self._in_view))
        if isinstance(self.cursor, ListRow) and self.cursor.at not in self._in_view:
            self.cursor = ListRow(self._in_view.start)

    def suggest(self, move: GosuMove) -> None:
        """Opens the menu where the move is made, and puts the cursor on it."""
        if found := self._first_menu.find_move(move):
            self._enter(found[0])
            self.cursor = found[1]
            self.redraw()
            self.refresh_bindings()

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

    def action_confirm(self) -> None:
        """Confirms a move that is ready, even if the mouse has moved the cursor onto a card."""
        ready = CONFIRM in self.menu.buttons and not isinstance(self.cursor, Button)
        self.pick(CONFIRM if ready else self.cursor)

    def action_pick(self) -> None:
        self.pick(self.cursor)

    def action_press(self, pressed: str) -> None:
        self.pick(Button(pressed))

    def action_cursor(self, dx: int, dy: int) -> None:
        """Within a list, moves in the list's order and scrolls it. Elsewhere, moves by position."""
        choices, at = self.menu.choices(), self.cursor
        if self.menu.on_armies and at in choices and dx:
            self.cursor = choices[(choices.index(at) + dx) % len(choices)]
        elif isinstance(at, ListRow) and 0 <= at.at + dx + dy < len(choices):
            self.cursor = ListRow(at.at + dx + dy)
        elif not (isinstance(at, ListRow) and dx + dy > 0):
            self.cursor = self.canvas.neighbour(at, dx, dy)
        self.changed()

    def action_zoom(self) -> None:
        others = self._others()
        self._shown_rival = others[(others.index(self._rival()) + 1) % len(others)]
        if isinstance(self.cursor, Spot) and self.cursor.seat != self.scene.near:
            theirs = (spot for spot in self.menu.spots if spot.seat == self._shown_rival)
            self.cursor = next(theirs, PlayerHeader(self._shown_rival))
        self.changed()

    def on_key(self, event: events.Key) -> None:
        """Letters filter a long list. A number selects a choice, but only Enter makes the move."""
        if self._typed is not None and (event.key == "backspace" or _is_letter(event.character)):
            event.stop()
            event.prevent_default()
            erased = event.key == "backspace"
            self._typed = self._typed[:-1] if erased else f"{self._typed}{event.character}"
            self.cursor = ListRow(0)
            self.changed()
        numbered = dict(zip(NUMBER_KEYS, self.menu.choices(), strict=False))
        if not (self.scene.active and (target := numbered.get(event.key))):
            return
        self.cursor, item = target, self.menu.item(target)
        if item and callable(item.then) and not isinstance(item.then(), Menu):
            self.changed()
        else:
            self.pick(target)

    def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if not self.scene.active and isinstance(target, PlayerHeader | Button):
            event.prevent_default()
            self._look(target)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)
        self.changed()

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)
        self.changed()


def _is_letter(character: str | None) -> bool:
    return character is not None and (character.isalpha() or character in " '-")


BOARD = GosuBoard
