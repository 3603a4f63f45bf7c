"""The Gosu table's input: keys and clicks, which lead through menus to a move."""

from collections.abc import Hashable

from textual import events

from moviola.core.events import Refusal
from moviola.core.gosu.model.moves import Choose, GosuMove, Spot
from moviola.core.translation import N_, _
from moviola.tui.gosu.answer_builder import AnswerBuilder
from moviola.tui.gosu.board_view import GosuView
from moviola.tui.gosu.move_menu import (
    BACK,
    CONFIRM,
    DISCARDS,
    EARLIER,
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
        help_only_key("l", "press('l')", N_("Read every move since your last")),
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
        self._menu, self._browsing, self._in_view = menu, None, range(0)
        self._typed = "" if menu.naming else None
        targets = [CONFIRM, *menu.choices(), *reversed([*menu.buttons])]
        usable = (at for at in targets if (item := menu.item(at)) and callable(item.then))
        self.cursor = next(usable, None)

    def pick(self, target: Hashable) -> None:
        if target not in (CONFIRM, BACK):
            self._withdraw_proposal()
        item = self.menu.item(target)
        if item and isinstance(item.then, Refusal):
            self.refuse(item.then)
        elif item and callable(item.then):
            self._follow(item.then())
        elif isinstance(target, Spot) and self.menu.on_armies and self.state.question:
            self.offer(Choose((target,)))  # the referee refuses it, and says why
        else:
            self._look(target)

    def _withdraw_proposal(self) -> None:
        """Once the player turns to something else, Enter must not play a hint or a pass."""
        if self._menu.is_proposal and self.cursor == CONFIRM:
            self._enter(self._first_menu)
        elif self._menu.is_proposal:
            self._menu = self._first_menu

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
            self._shown_rival, self._has_asked_for_rival = target.seat, True
        elif target == MORE:
            more = self._in_view.stop < len(self.menu.entries)
            self._scroll(len(self._in_view) if more else -self._in_view.start)
        elif isinstance(target, Button) and target in {DISCARDS, EARLIER} - {self._browsing}:
            self._browsing, self.cursor, self._in_view = target, ListRow(0), range(0)
        elif target == FIND:
            self._typed, self.cursor = "", ListRow(0)
        elif target in (BACK, DISCARDS, EARLIER) and self.scene.active:
            self._enter(self._menu if self._browsing else self._first_menu)
        elif target in (BACK, DISCARDS, EARLIER):
            self._browsing, self.cursor = None, None
        self.changed()

    def _scroll(self, lines: int) -> None:
        first = min(self._in_view.start + lines, len(self.menu.entries) - len(self._in_view))
        self._in_view = range(max(first, 0), max(first, 0) + len(self._in_view))
        if isinstance(self.cursor, ListRow) and self.cursor.at not in self._in_view:
            self.cursor = ListRow(self._in_view.start)

    def suggest(self, move: GosuMove) -> None:
        """Lets Enter make the move. Every other key does what it does at the start of the turn."""
        self._enter(self._first_menu.proposing(move, _("follow hint")))
        self.cursor = self._first_menu.start_of(move, self.scene.near) or CONFIRM
        self.redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "press", (str(pressed),):
                is_explained = self.scene.active and pressed != BACK.key
                is_log = self.scene.live and pressed == EARLIER.key
                return is_explained or is_log or Button(pressed) in self.buttons
            case "zoom", _:
                return len(self.state.players) > 2
            case "cursor", _:
                return self.scene.active or bool(self._browsing)
            case _:
                return self.scene.active

    def action_confirm(self) -> None:
        """Confirms a move that is ready, even if the mouse has moved the cursor onto a card."""
        ready = CONFIRM in self.menu.buttons and not isinstance(self.cursor, Button)
        self.pick(CONFIRM if ready else self.cursor)

    def action_pick(self) -> None:
        self.pick(self.cursor)

    def action_press(self, pressed: str) -> None:
        """A key that begins a move does so at any point of building another one."""
        button = Button(pressed)
        if button in self.buttons or button == EARLIER:
            self.pick(button)
        elif button in self._first_menu.buttons:
            self._enter(self._first_menu)
            self.pick(button)
        elif question := self.state.question:
            self._explain_key(_("Answer {card} first.").format(card=question.by.card))
        else:
            self._explain_key(_("The key {key} does nothing here.").format(key=pressed))

    def _explain_key(self, reason: str) -> None:
        self._withdraw_proposal()
        self.changed(f"{reason} {self.menu.prompt}")

    def action_cursor(self, dx: int, dy: int) -> None:
        """Within a list, moves in the list's order and scrolls it. Elsewhere, moves by position."""
        self._withdraw_proposal()
        choices, at = self.menu.choices(), self.cursor
        beside = self.canvas.neighbour(at, dx, 0) if dx else at
        if self.menu.on_armies and at in choices and dx:
            self.cursor = choices[(choices.index(at) + dx) % len(choices)]
        elif isinstance(beside, ListRow) and beside != at:
            self.cursor = beside  # in the next column
        elif isinstance(at, ListRow) and 0 <= at.at + dx + dy < len(choices):
            self.cursor = ListRow(at.at + dx + dy)
        elif not (isinstance(at, ListRow) and dx + dy > 0):
            self.cursor = self.canvas.neighbour(at, dx, dy)
        self.changed()

    def action_zoom(self) -> None:
        others = self._others()
        self._shown_rival = others[(others.index(self._rival()) + 1) % len(others)]
        self._has_asked_for_rival = True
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
        if self.scene.active and event.key in [*NUMBER_KEYS]:
            self._press_number(event.key)

    def _press_number(self, pressed: str) -> None:
        self._withdraw_proposal()
        target = dict(zip(NUMBER_KEYS, self.menu.choices(), strict=False)).get(pressed)
        if (item := self.menu.item(target)) is None or item.then is None:
            return self._explain_key(_("No choice has the number {key}.").format(key=pressed))
        self.cursor = target
        is_move = callable(item.then) and not isinstance(item.then(), Menu)
        return self.changed() if is_move else self.pick(target)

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
