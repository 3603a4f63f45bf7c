"""Lays a game of Gosu out on the cloth: opponents above, then your army, then the tray."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from rich.style import Style
from textual.geometry import Region

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import known
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.record.history import goblins_in
from moviola.core.gosu.text.card_text import so_many_tokens
from moviola.core.gosu.text.narration import Narrator
from moviola.core.gosu.text.picture import full_text, label
from moviola.core.language import _
from moviola.tui.gosu import armies, battles, news, tiles
from moviola.tui.gosu.armies import Armies
from moviola.tui.gosu.stage import Button, Item, Plate, Slot, Stage
from moviola.tui.gosu.tray import Tray
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import BUTTON, CHALK, FAINT, GOLD, Canvas, fit, padded, wrapped

SIDE = 30  # the least width of a panel beside the armies
ROOMY_HAND = 8  # lines that the tray gets before the cards on the table grow
LEAST_HAND = 3

# The heights of an opponent's cards and of one's own, roomiest first.
_HEIGHTS = (3, 3), (2, 3), (2, 2), (1, 2), (1, 1)

Line = tuple[str, Style]


class Focus(NamedTuple):
    """What the player is looking at."""

    stage: Stage
    buttons: Mapping[Button, Item]
    cursor: Hashable
    rival: int  # whose army is shown, if not everyone's
    first: int  # the tray's top line


def _title() -> str:
    return _("Since your move")


def _aim() -> str:
    return _("The strongest army wins the battle; three battles win.")


def _paragraphs(texts: Sequence[str], width: int, dim_first: bool = False) -> list[Line]:
    return [
        (line, FAINT if dim_first and not at else CHALK)
        for at, text in enumerate(texts)
        for line in wrapped(text, width)
    ]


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
            self.told = [*islice(news.passages(scene.story, scene.step), 1)]
        self.armies = Armies(
            canvas,
            state,
            scene.players,
            focus.stage,
            focus.cursor,
            self._lit(),
            news.losses(self.told),
        )

    def paint(self) -> range:
        """Returns the lines of the tray that are in view."""
        canvas, focus = self.canvas, self.focus
        shown, theirs, ours = self._plan()
        taken = len(self.state.players) + 3 * (theirs * len(shown) + ours) + 1
        y, spare = 0, canvas.height - taken
        reading = [] if self.beside else self._reading(canvas.width - 2)
        foot = 0 if self.beside else min(self._foot(), max(spare - 1, 0))
        hand = max(min(len(focus.stage.tray), LEAST_HAND), 1)
        most = 0 if self.beside else max(min(spare - foot - hand, 5), spare - foot > 1)
        band = self._news(canvas.width - 2, most)
        middle = min(len(band), most)
        spare -= foot + middle + min(len(focus.stage.tray), ROOMY_HAND if self.scene.live else 2)
        for seat in sorted(self.rivals, key=shown.__contains__):
            self.armies.plate(seat, y, self.width, folded=seat not in shown)
            y += 1
            if seat in shown:
                self.armies.rows(seat, y, self.width, theirs)
                y += 3 * theirs
                if spare > 0 and (cards := known(self.state.players[seat].hand)):
                    text = _("in hand: {cards}").format(cards=", ".join(cards))
                    canvas.write(armies.MARGIN + 1, y, fit(text, self.width - 6), FAINT)
                    y, spare = y + 1, spare - 1
        self._panel(Region(0, y, canvas.width, middle), band)
        if middle:
            canvas.write(1, y, f"{_title()}:", BUTTON + GOLD)
        y += middle + (self.beside and spare > 0)
        self.armies.plate(self.scene.near, y, self.width)
        self.armies.rows(self.scene.near, y + 1, self.width, ours)
        y += 1 + 3 * ours
        if self.beside:
            self._side(Region(self.width, 0, canvas.width - self.width, y))
        in_view = self._tray(Region(0, y, canvas.width, canvas.height - y - foot))
        # A long text rises over the tray rather than lose its end.
        foot = max(
            foot, min(len(reading), canvas.height - y - 1) * (not isinstance(focus.cursor, Slot))
        )
        self._panel(Region(0, canvas.height - foot, canvas.width, foot), reading)
        battles.draw(canvas, self.scene, self.state, y)
        return in_view

    def _plan(self) -> tuple[Sequence[int], int, int]:
        """The opponents whose armies are shown, and the heights of their cards and of ours."""
        below = 1 + (ROOMY_HAND + 2 if self.scene.live else 4)
        below += 0 if self.beside else 3 + 4 * self.scene.live
        room = self.canvas.height - len(self.state.players) - below
        for theirs, ours in _HEIGHTS:
            if 3 * (theirs * len(self.rivals) + ours) <= room:
                return self.rivals, theirs, ours
        return [self.focus.rival], 1, 1

    def _lit(self) -> set[Spot]:
        """In play, what others have just brought in; otherwise what the step concerns."""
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
            latest = islice(news.moments(scene.story, scene.step), 1)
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
        if len(stage.tray) > area.height and not stage.prompt:
            tray.strip(area)
            return range(len(stage.tray))
        return tray.lines(area, first)

    # The panels.

    def _panel(self, area: Region, lines: Sequence[Line]) -> None:
        for row in range(area.height):
            text, style = lines[row] if row < len(lines) else ("", CHALK)
            if row == area.height - 1 and len(lines) > area.height:
                text = fit(f"{text} {lines[row + 1][0]}…", area.width - 2)
            self.canvas.write(area.x, area.y + row, padded(f" {text}", area.width), BUTTON + style)

    def _side(self, area: Region) -> None:
        width = area.width - 2
        reading = [("─" * width, FAINT), *self._reading(width)]
        height = min(max(len(reading), 8), area.height) if self.scene.live else area.height
        above, below = area.split_horizontal(area.height - height)
        self._panel(above, self._news(width, above.height))
        self._panel(below, reading if above.height else reading[1:])

    def _news(self, width: int, height: int) -> list[Line]:
        """A line for each turn if they fit; else run together, with as many of the last as do."""
        if not self.scene.live or height < 1 or not self.told:
            return []
        narrator, told = Narrator(self.scene.players), self.told
        texts = [news.tell(passage, narrator) + "." for passage in told[-height - 4 :]]
        own = len(texts) == len(told) and news.is_turn_of(self.scene.near, told[0])
        if isinstance(told[0][0].event, e.Dealt) and len(texts) == len(told):
            texts[0], own = _aim(), True
        if self.beside:
            return [(_title(), GOLD), *_paragraphs(texts, width, own)[1 - height :]]

        def titled(texts: Sequence[str], dim: bool = False) -> list[Line]:
            return _paragraphs([f"{_title()}: {texts[0]}", *texts[1:]], width, dim)

        if own and len(texts) > 1 and len(titled(texts)) > min(height, 3):
            texts, own = texts[1:], False
        if len(lines := titled(texts, own)) <= height:
            return lines
        lines = titled([" ".join(texts)])
        while len(lines) > height and len(texts) > 1:
            del texts[0]
            lines = titled([" ".join(["…", *texts])])
        return lines

    def _foot(self) -> int:
        """Lines for the longest text in the tray, so that nothing shifts as the cursor moves."""
        named = self.state.cards.named
        cards = {named[item.card] for item in self.focus.stage.tray if item.card in named}
        texts = (f"{label(card)}: {full_text(card)}" for card in cards if self.scene.live)
        return min(max([2, *(len(wrapped(text, self.canvas.width - 2)) for text in texts)]), 3)

    def _reading(self, width: int) -> list[Line]:
        """All about what is under the cursor, or else about the card at work."""
        state, cursor, remarks = self.state, self.focus.cursor, []
        item = self.focus.stage.item(cursor)
        card = state.cards.named.get((item and item.card) or self._at_work())
        if isinstance(cursor, Spot):
            army = state.players[cursor.seat].army
            if goblin := army.at(cursor.place):
                card, remarks = goblin.card, tiles.remarks(goblin, cursor.place in army.free_places)
        if isinstance(cursor, Plate):
            title, text = self.scene.players[cursor.seat], self._standing(cursor.seat)
        elif card:
            title, text = label(card), full_text(card)
        else:
            return [(line, FAINT) for line, _ink in _paragraphs([_aim(), tiles.legend()], width)]
        if not self.beside:
            return [
                (line, CHALK) for line in wrapped(" ".join([f"{title}: {text}", *remarks]), width)
            ]
        lines = [(title, GOLD), *((line, CHALK) for line in wrapped(text, width))]
        return lines + [(line, FAINT) for remark in remarks for line in wrapped(remark, width)]

    def _at_work(self) -> str:
        """The card that asks, or acts; between turns, the last that was played."""
        if self.state.question:
            return self.state.question.by.card
        for _before, event, _after in reversed(self.told[-1] if self.told else ()):
            if (
                card := event.by.card
                if isinstance(event, e.Outcome)
                else getattr(event, "card", "")
            ):
                return card
        return ""

    def _standing(self, seat: int) -> str:
        player = self.state.players[seat]
        text = _("strength {sum}. Battles won: {battles} of {needed}. {tokens} to spend.").format(
            sum=armies.tally(self.state, seat),
            battles=player.battles,
            needed=BATTLES_TO_WIN,
            tokens=so_many_tokens(player.tokens),
        )
        if self.state.advantage == seat:
            text += " " + _("The advantage wins a tie, and starts the round.")
        if cards := known(player.hand) if seat != self.scene.near else ():
            text += " " + _("Seen in hand: {cards}.").format(cards=", ".join(cards))
        return text
