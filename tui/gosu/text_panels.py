"""The table's text panels: what happened since the player's last move, and a card's text."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from rich.style import Style

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import known
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.text.narrator import Narrator
from moviola.core.gosu.text.noun_phrases import tokens_text
from moviola.core.gosu.text.picture import full_text, label
from moviola.core.translation import _
from moviola.tui.gosu import army_drawing, card_drawing, recent_turns
from moviola.tui.gosu.move_menu import Menu, PlayerHeader
from moviola.tui.gosu.turn_summary import summarize
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import FAINT, GOLD, PLAIN, wrapped

Line = tuple[str, Style]


def title(scene: Scene) -> str:
    if scene.near in scene.story.seats():
        return _("Since your move")
    return _("Since {name}'s move").format(name=scene.players[scene.near])


def _goal_text() -> str:
    return _("The strongest army wins the battle; three battles win.")


def _paragraphs(texts: Sequence[str], width: int, dim_first: bool = False) -> list[Line]:
    return [
        (line, FAINT if dim_first and not at else PLAIN)
        for at, text in enumerate(texts)
        for line in wrapped(text, width)
    ]


@dataclass
class TextPanels:
    scene: Scene
    state: State
    menu: Menu
    cursor: Hashable
    turns: Sequence[recent_turns.TurnEvents]
    beside: bool  # the panels are in a column beside the armies, and not across the table

    def recent_turns_text(self, width: int, height: int) -> list[Line]:
        """The recent turns, a line each. If they do not fit, the latest ones are run together."""
        if not self.scene.live or height < 1 or not self.turns:
            return []
        narrator, turns = Narrator(self.scene.players), self.turns
        texts = [summarize(turn, narrator) + "." for turn in turns[-height - 4 :]]
        own = len(texts) == len(turns) and recent_turns.is_turn_of(self.scene.near, turns[0])
        if isinstance(turns[0][0].event, e.Dealt) and len(texts) == len(turns):
            texts[0], own = _goal_text(), True
        if self.beside:
            return [(title(self.scene), GOLD), *_paragraphs(texts, width, own)[1 - height :]]

        def titled(texts: Sequence[str], dim: bool = False) -> list[Line]:
            return _paragraphs([f"{title(self.scene)}: {texts[0]}", *texts[1:]], width, dim)

        if own and len(texts) > 1 and len(titled(texts)) > min(height, 3):
            texts, own = texts[1:], False
        if len(lines := titled(texts, own)) <= height:
            return lines
        lines = titled([" ".join(texts)])
        while len(lines) > height and len(texts) > 1:
            del texts[0]
            lines = titled([" ".join(["…", *texts])])
        return lines

    def sums(self, width: int) -> list[Line]:
        """The sum behind each strength that includes a bonus."""
        state, names = self.state, self.scene.players
        seats = [seat for seat in state.seats_from(0) if army_drawing.bonuses(state, seat)]
        texts = [f"{names[seat]}: {army_drawing.strength_sum(state, seat)}" for seat in seats]
        return [(line, FAINT) for text in texts for line in wrapped(text, width)]

    def card_text_height(self, width: int) -> int:
        """Lines to reserve for a card's text, so the layout rarely shifts with the cursor."""
        named, entries = self.state.cards.named, self.menu.entries if self.scene.live else ()
        cards = (named[item.card] for item in entries if item.card in named)
        texts = (f"{label(card)}: {full_text(card)}" for card in cards)
        return 3 if any(len(wrapped(text, width)) > 2 for text in texts) else 2

    def description_lines(self, width: int) -> list[Line]:
        """Describes what is under the cursor, or else the card that is acting."""
        state, cursor, remarks = self.state, self.cursor, []
        item = self.menu.item(cursor)
        card = state.cards.named.get((item and item.card) or self._acting_card())
        if isinstance(cursor, Spot):
            army = state.players[cursor.seat].army
            if goblin := army.at(cursor.place):
                card, remarks = (
                    goblin.card,
                    card_drawing.remarks(goblin, cursor.place in army.free_places),
                )
        if isinstance(cursor, PlayerHeader):
            name, text = self.scene.players[cursor.seat], self._standing(cursor.seat)
        elif card:
            name, text = label(card), full_text(card)
        else:
            return [
                (line, FAINT)
                for line, _ink in _paragraphs([_goal_text(), card_drawing.legend()], width)
            ]
        if not self.beside:
            return [
                (line, PLAIN) for line in wrapped(" ".join([f"{name}: {text}", *remarks]), width)
            ]
        lines = [(name, GOLD), *((line, PLAIN) for line in wrapped(text, width))]
        return lines + [(line, FAINT) for remark in remarks for line in wrapped(remark, width)]

    def _acting_card(self) -> str:
        """The card that is asking or acting, or else the last one played."""
        if self.state.question:
            return self.state.question.by.card
        for _before, event, _after in reversed(self.turns[-1] if self.turns else ()):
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
            sum=army_drawing.strength_sum(self.state, seat),
            battles=player.battles,
            needed=BATTLES_TO_WIN,
            tokens=tokens_text(player.tokens),
        )
        if self.state.advantage == seat:
            text += " " + _("The advantage wins a tie, and starts the round.")
        if self.state.is_behind(seat):
            text += " " + _("Behind in battles, so the brackets of powers apply.")
        if cards := known(player.hand) if seat != self.scene.near else ():
            text += " " + _("Seen in hand: {cards}.").format(cards=", ".join(cards))
        return text
