"""The Piquet table: choosing discards, calls and cards."""

from collections.abc import Collection, Hashable
from typing import cast

from rich.cells import cell_len
from textual.content import Content

from moviola.core.events import Award, TakenBack
from moviola.core.piquet.model.cards import HEIGHT, PACK, Card, Cards, arranged, label
from moviola.core.piquet.model.declarations import (
    Combination,
    combination_of,
    pips,
    possible_calls,
    scoring_groups,
)
from moviola.core.piquet.model.events import Drew, GameOver, Played, Remark, Scored, TrickWon
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import exchange_sizes, playable
from moviola.core.piquet.text.missed_piques import missed_pique
from moviola.core.piquet.text.terms import score_texts
from moviola.core.translation import N_, _, ngettext, pgettext
from moviola.replays.story.story import Story
from moviola.tui.piquet.memory_panel import memory_lines
from moviola.tui.piquet.prompts import call_name, call_prompt, exchange_prompt, trick_prompt
from moviola.tui.piquet.score_breakdown import deal_outcome, is_counted, main_gains
from moviola.tui.piquet.table_painter import TablePainter
from moviola.tui.widgets.board import Board, Scene
from moviola.tui.widgets.canvas import Canvas, fit_name
from moviola.tui.widgets.key_bar import key

CONFIRM = "confirm"


class PiquetBoard(Board[State, PiquetMove]):
    min_width = 52
    has_memory_panel = True
    gives_advice = True
    BINDINGS = [
        key("left", "step(-1)", N_("choose"), N_("The card or call to the left")),
        key("right", "step(1)", N_("choose"), N_("The card or call to the right")),
        key("space,up,down", "mark", N_("mark"), N_("Mark or unmark a card to discard")),
        key("enter", "confirm", N_("confirm"), N_("Play the card, or make the exchange or call")),
    ]

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._marked: set[Card] = set()
        self._calls: list[Cards] = []
        self._call = 0
        self._keeping = False  # True once the player has been asked to confirm discarding nothing

    @property
    def phase(self) -> str:
        """The phase of the deal while the near player is to move, and otherwise empty."""
        return self.state.deal.phase if self.scene.active else ""

    @property
    def hand(self) -> Cards:
        return self.state.deal.hands[self.scene.near]

    def begin_turn(self) -> None:
        self._marked, self._keeping, self._call = set(), False, 0
        choices = playable(self.state.deal, self.scene.near)
        # Stay near the card just played, so that a suit can be run with one key.
        was = PACK.index(self.cursor) if self.cursor in PACK and self.state.deal.tricks else 0
        self.cursor = next((card for card in choices if PACK.index(card) >= was), choices[-1])
        if self.state.deal.trick:  # a hasty Enter should not throw an ace away
            self.cursor = min(choices, key=HEIGHT.__getitem__)
        if self.phase == "calls":
            full, *sunk = possible_calls(self.state.kind_to_call, self.hand, self.state.options)
            # Of the calls that are spoken in the same words, offer only the strongest.
            offered: dict[tuple[Combination, ...], Cards] = {}
            for cards in full, *sorted(sunk, key=lambda cards: (-len(cards), -pips(cards))):
                offered.setdefault(self._said(cards), cards)
            self._calls = list(offered.values())

    def _said(self, cards: Cards) -> tuple[Combination, ...]:
        kind = self.state.kind_to_call
        return tuple(
            combination_of(kind, group) for group in scoring_groups(kind, cards, self.state.options)
        )

    def paint(self, canvas: Canvas) -> None:
        painter, phase = TablePainter(canvas, self.scene, self.state), self.phase
        raised: Collection[Hashable] = {self.cursor} if phase == "play" else ()
        if phase in ("exchange", "calls"):
            raised = self._marked if phase == "exchange" else self._calls[self._call]
        allowed = playable(self.state.deal, self.scene.near) if phase == "play" else None
        cursor = self.cursor if phase in ("exchange", "play") else None
        painter.paint({card for card in self.hand if card in raised}, allowed, cursor)
        if phase == "exchange":
            count = len(self._marked)
            text = ngettext("Exchange {count} card", "Exchange {count} cards", count)
            text = text.format(count=count) if count else _("Keep the hand")
            if count in exchange_sizes(self.state, self.scene.near):
                painter.button(CONFIRM, text, bool(count) or self.cursor == CONFIRM)
        elif phase == "calls":
            text = _("Call {what}").format(what=call_name(self.state, self._calls[self._call]))
            fits = cell_len(f"[ {text} ]") <= canvas.width
            painter.button(CONFIRM, text if fits else _("Call the raised cards"), True)

    def prompt(self) -> str:
        if self.phase == "calls":
            return call_prompt(self.state, self._calls, self._call)
        if self._keeping:
            return _("No card is marked. Confirm again to keep all twelve.")
        if self.scene.can_play_out and len(self.hand) > 1:
            return _("All your cards are sure to win. Press a to play them out.")
        task, advice = (exchange_prompt if self.phase == "exchange" else trick_prompt)(self.state)
        return f"{task} {advice}" if self.scene.has_advice else task

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.phase == "exchange" if action == "mark" else self.scene.active

    def action_step(self, direction: int) -> None:
        if self.phase == "calls":
            self._call = (self._call + direction) % len(self._calls)
        else:
            cards = playable(self.state.deal, self.scene.near)
            at = cards.index(self.cursor) + direction if self.cursor in cards else 0
            self.cursor = cards[at % len(cards)]
        self.changed()

    def action_mark(self) -> None:
        if self.cursor in self.hand:
            self.pick(self.cursor)

    def action_confirm(self) -> None:
        self.pick(self.cursor if self.phase == "play" else CONFIRM)

    def pick(self, target: Hashable) -> None:
        if self.phase == "play":
            self.offer(Play(str(target)))
        elif self.phase == "calls" and target == CONFIRM:
            self.offer(Call(self.state.kind_to_call, self._calls[self._call]))
        elif self.phase == "calls":
            self.action_step(1)
        elif target != CONFIRM:
            self._toggle(str(target))
        elif self._marked or self._keeping or 0 not in exchange_sizes(self.state, self.scene.near):
            self.offer(Discard(arranged(self._marked)))
        else:
            self._keeping = True
            self.changed()

    def _toggle(self, card: Card) -> None:
        marked = self._marked ^ {card}
        if len(marked) >= exchange_sizes(self.state, self.scene.near).stop:
            # too many: the referee's refusal explains the limit
            self.offer(Discard(arranged(marked)))
        else:
            self._marked, self._keeping = marked, False
            self.changed()

    def suggest(self, move: PiquetMove) -> None:
        if isinstance(move, Play):
            self.cursor = move.card
        elif isinstance(move, Discard):
            self._marked, self._keeping = set(move.cards), False
        elif isinstance(move, Call):
            said = [self._said(cards) for cards in self._calls]
            self._call = said.index(self._said(move.cards))
        self.redraw()

    def card_at(self, target: Hashable) -> str | None:
        return str(target) if target in PACK else None

    def move_with(self, card: str) -> str:
        return f"discard {card}" if self.state.deal.phase == "exchange" else card

    def pause(self) -> float:
        match self.scene.event:
            case Scored():
                return 0.1
            case Played():
                return 0.3
            case TrickWon() | Drew() | Award():
                return 2.5 if is_counted(self.state) else 1.1
            case _:
                return 0.8

    def is_count(self) -> bool:
        # If the deal ends the game, show the deal's count before the game's result.
        timeline, step = self.scene.story.timeline, self.scene.step
        last = timeline.end_of_move(step) == step or isinstance(timeline.event(step + 1), GameOver)
        return is_counted(self.state) and last

    def first_secret_step(self) -> int:
        timeline = self.scene.story.timeline
        steps = timeline.before(timeline.steps)
        return next((at + 1 for at in steps if is_counted(cast(State, timeline.states[at]))), 0)

    def caption(self) -> str:
        if self.is_count() and not self.state.is_over and not any(self.state.deal.slack):
            return deal_outcome(self.state.deal, self.scene.players)
        return super().caption()

    def outcome(self) -> str:
        state = self.state
        if (
            not state.winners
            or any(state.slack)
            or state.scores[state.winners[0]] <= min(state.scores)
        ):
            return super().outcome()
        return f"{super().outcome()} {main_gains(state.deals, state.winners[0])}"

    def log_line(self, story: Story, step: int) -> str:
        """One line for each trick.

        Its cards and points get none, except a missed pique or the last trick. Nor do the calls,
        which are on the table and then in the memory panel, but what they score does.
        """
        before = cast(State, story.timeline.states[step - 1])
        match event := story.timeline.event(step):
            case TrickWon(seat=int(winner)):
                cards = f"{label(event.led):>3} {label(event.reply):>3}"
                name = fit_name(story.names[winner], 11)
                return f"{len(before.deal.tricks) + 1:>2}. {cards} → {name}"
            case Scored() if event.rule != "piquet.last":
                return missed_pique(before, event, story.names)
            case TakenBack() if (
                step < story.steps and type(story.timeline.event(step + 1)) is TakenBack
            ):
                return ""  # one key took several moves back
            case _ if isinstance(event, Played | Remark):
                return ""
            case _:
                return story.line(step)

    def memory(self, width: int) -> list[Content]:
        scene, state = self.scene, self.state
        if scene.story.viewpoint != scene.near or state.deal.phase not in ("calls", "play"):
            return []
        if is_counted(state) or state.deal.recalled:
            return []
        return memory_lines(state, scene.near, scene.players, width)

    def scores(self) -> list[str]:
        state = self.state
        goal = f"/{state.options.target}" if self.scene.live and state.options.target else ""
        return [score + goal for score in score_texts(state.scores, state.slack)]

    def score_sheet(self) -> list[tuple[str, ...]]:
        state = self.state
        first = state.deal_number - len(state.deals) + 1
        short = pgettext("in a narrow column", "deal {number}")
        rows = [
            (short.format(number=number), *score_texts(deal.points, deal.slack))
            for number, deal in enumerate(state.deals, first)
        ]
        goal = _("to {target}").format(target=state.options.target)
        return [
            *rows,
            (goal if state.options.target else _("total"), *score_texts(state.scores, state.slack)),
        ]


BOARD = PiquetBoard
