"""Draws a deal of Piquet: the hands, the talon, the trick and the calls."""

from collections.abc import Collection, Hashable

from rich.cells import cell_len
from textual.geometry import Region

from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import HIDDEN, Card, label
from moviola.core.piquet.model.state import State
from moviola.core.piquet.text.picture import hand_in_sight
from moviola.core.piquet.text.terms import score_texts
from moviola.core.translation import _, ngettext
from moviola.replays.model.header import BOT_NAMES
from moviola.tui.piquet.card_drawing import card_painter_for
from moviola.tui.piquet.score_breakdown import is_counted
from moviola.tui.piquet.score_table import paint_score_table
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import BUTTON, CHOSEN, FAINT, GOLD, PLAIN, Canvas, fit, wrapped

_CARDS_MOVE = e.Dealt | e.Recounted | e.Placed | e.Discarded | e.Drew | e.Peeked | e.Played


class TablePainter:
    def __init__(self, canvas: Canvas, scene: Scene, state: State) -> None:
        self.canvas, self.scene = canvas, scene
        self.state = state
        self.deal, self.near, self.far = self.state.deal, scene.near, 1 - scene.near
        # In a live game, the near hand needs a row above for raised cards and one below for the
        # cursor.
        self.card_painter = card_painter_for(
            canvas, 2 + 4 * scene.live, scene.four_colours, scene.lit
        )
        self.hand_row = canvas.height - 1 - scene.live - self.card_painter.height
        top = 1 + self.card_painter.height
        self.middle = Region(0, top, canvas.width, self.hand_row - scene.live - top)

    def paint(
        self, raised: Collection[Card], playable: Collection[Card] | None, cursor: Hashable
    ) -> None:
        self._name(0, self.far)
        self._name(self.canvas.height - 1, self.near)
        if not self.state.deals:
            self._cut()
        elif is_counted(self.state):
            paint_score_table(self.card_painter, self.scene, self.state)
            return
        else:
            self._hand(1, self.far)
            self._hand(self.hand_row, self.near, raised, playable, cursor)
            if self.deal.phase == "exchange" or isinstance(self.scene.event, e.Discarded | e.Drew):
                self._talon()
            elif self.deal.tricks or self.deal.trick:
                self._trick()
            else:
                self._dialogue()
        if self.scene.banner:
            self.canvas.banner(
                self.hand_row + (self.card_painter.height - 3) // 2, self.scene.banner
            )

    def button(self, target: Hashable, text: str, chosen: bool) -> None:
        style = CHOSEN if chosen else BUTTON
        self.canvas.targets[target] = self.canvas.centre(
            self.middle.bottom - 1, f"[ {text} ]", style
        )

    def _name(self, y: int, seat: int) -> None:
        canvas, deal, moving = self.canvas, self.deal, self.state.to_move == seat
        figures = ""
        if self.state.deals:
            won = deal.won[seat]
            tricks = ngettext("{count} trick", "{count} tricks", won).format(count=won)
            role = _("dealer") if seat == deal.dealer else _("elder")
            told = [role] if deal.phase == "over" and not any(deal.won) else [role, tricks]
            figures = " · ".join([*told, f"+{score_texts(deal.points, deal.slack)[seat]}"])
            canvas.right(y, figures, FAINT)
        room, replay = canvas.width - cell_len(figures) - 5, self.scene.story.replay
        name = fit(self.scene.players[seat], room)
        x = canvas.write(1, y, f"► {name}" if moving else f"  {name}", GOLD if moving else PLAIN)
        level = _(BOT_NAMES.get(replay.header.bots.get(replay.players[seat], ""), ""))
        if level and cell_len(f"{name} ({level})") <= room:
            canvas.write(x + 1, y, f"({level})", FAINT)

    def _hand(
        self,
        y: int,
        seat: int,
        raised: Collection[Card] = (),
        playable: Collection[Card] | None = None,
        cursor: Hashable = None,
    ) -> None:
        hand, live = hand_in_sight(self.state, seat), self.scene.live and seat == self.near
        fresh = self.deal.drawn[seat] if live and not self.deal.tricks else ()
        columns = self.card_painter.fan(hand)
        for card, x, beside in zip(hand, columns, [*columns[1:], self.canvas.width], strict=False):
            dull = playable is not None and card not in playable
            region = self.card_painter.draw(
                x, y - (card in raised), card, dull, beside - x < self.card_painter.width - 1
            )
            if card == HIDDEN:
                continue
            self._worth(seat, card, region)
            if live or not self.scene.live:
                self.canvas.targets[card] = region
            if live and card == cursor:
                self.canvas.write(x + 1, y + self.card_painter.height, "▲▲▲", GOLD)
            elif live and playable is not None and len(playable) < len(hand) and not dull:
                self.canvas.write(x + 2, y + self.card_painter.height, "•", GOLD)
            if card in fresh and card not in raised:
                self.canvas.write(x + 2, y - 1, "+", FAINT)

    def _worth(self, seat: int, card: Card, region: Region) -> None:
        """On the card's bottom edge, at the left, which the next card does not cover."""
        if worth := self.scene.worths.get((seat, card)):
            self.canvas.write(region.x + (len(worth) < 4), region.bottom - 1, worth, CHOSEN)

    def _centre_row(self) -> int:
        return self.middle.y + max((self.middle.height - self.card_painter.height) // 2, 0)

    def _pair(self, near: Card | None, far: Card | None) -> None:
        """Draw two cards in the middle, each shifted towards its player if there is room."""
        y, centre = self._centre_row(), self.canvas.width // 2
        lean = int(self.middle.height >= self.card_painter.height + 2)
        for seat, card, x, shift in (
            (self.far, far, centre - self.card_painter.width, -lean),
            (self.near, near, centre + 1, lean),
        ):
            if card:
                region = self.card_painter.draw(x, y + shift, card)
                self._worth(seat, card, region)
                if not self.scene.live:
                    self.canvas.targets[card] = region

    def _cut(self) -> None:
        if cut := self.state.cut:
            self._pair(cut[self.near], cut[self.far])

    def _aside(self, title: str, cards: Collection[Card], right: bool = False) -> None:
        """Write a title and the names of a few cards at the side of the table."""
        width, y = self.canvas.width // 2 - self.card_painter.width - 3, self._centre_row()
        names = [label(card) for card in cards]
        each = max(width // 4, 1)
        rows = [" ".join(names[at : at + each]) for at in range(0, len(names), each)]
        for row, text in enumerate([fit(title, width), *rows] if names else []):
            if right:
                self.canvas.right(y + row, text, PLAIN if row else FAINT)
            else:
                self.canvas.write(1, y + row, text, PLAIN if row else FAINT)

    def _discards(self) -> None:
        if HIDDEN not in (discards := self.deal.discards[self.near]):
            self._aside(_("discards"), discards)

    def _talon(self) -> None:
        talon, card_painter = self.deal.talon, self.card_painter
        pitches = [2 if card == HIDDEN else 4 for card in talon]
        x = (self.canvas.width - sum(pitches[:-1]) - card_painter.width) // 2
        y = self.middle.y + max(
            (self.middle.height - card_painter.height - self.scene.live) // 2, 0
        )
        if talon:
            title = _("talon")
            self.canvas.write(x - cell_len(title) - 1, y + 1, title, FAINT)
        for at, (card, pitch) in enumerate(zip(talon, pitches, strict=True), 1):
            card_painter.draw(x, y, card, covered=at < len(talon))
            x += pitch

    def _trick(self) -> None:
        deal, last = self.deal, self.deal.tricks[-1:]
        cards = {played.seat: played.card for played in deal.trick}
        for trick in last:
            if deal.trick:
                self._aside(_("last trick"), (trick.led, trick.reply), right=True)
            else:  # the finished trick stays on the table until the next lead
                cards = {trick.leader: trick.led, 1 - trick.leader: trick.reply}
                room = self.canvas.width // 2 - self.card_painter.width - 3
                self.canvas.right(self._centre_row(), fit(_("won by"), room), FAINT)
                self.canvas.right(
                    self._centre_row() + 1, fit(self.scene.players[trick.winner], room), GOLD
                )
        self._pair(cards.get(self.near), cards.get(self.far))
        self._discards()

    def _dialogue(self) -> None:
        story = self.scene.story
        room = self.middle.height - (self.deal.phase == "calls" and self.scene.active)
        said = []
        for step in story.timeline.before(self.scene.step):
            if isinstance(story.timeline.event(step), _CARDS_MOVE):
                break
            if not (self.scene.live and story.is_ruling(step)):  # in play, the log has the scores
                said.append(step)
        width = min(self.canvas.width - 4, 64)
        lines: list[tuple[int, str]] = []
        for step in said:  # the latest first, until one does not fit whole
            remark = wrapped(story.line(step), width - 2)
            if lines and len(lines) + len(remark) > room:
                break
            lines[:0] = [(step, f" {line} ") for line in remark]
        left = (self.canvas.width - width) // 2
        for y, (step, text) in enumerate(lines, self.middle.y + (room - len(lines)) // 2):
            if story.is_ruling(step):
                self.canvas.centre(y, text, GOLD)
            else:
                ours = story.seat_at(step) == self.near
                self.canvas.write(left + (width - cell_len(text)) * ours, y, text, BUTTON)
