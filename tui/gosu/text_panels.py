"""The table's text: warnings of a victory, what is known of hidden cards, and a card's text."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from rich.style import Style

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import known
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.victory_progress import THREAT_DISTANCE, victory_progress
from moviola.core.gosu.text.noun_phrases import tokens_text
from moviola.core.gosu.text.picture import full_text, label
from moviola.core.gosu.text.victory_text import threat_text
from moviola.core.translation import _
from moviola.tui.gosu import army_drawing, card_drawing, recent_turns
from moviola.tui.gosu.move_menu import Menu, PlayerHeader
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import FAINT, GOLD, PLAIN, wrapped

Line = tuple[str, Style]


def paragraphs(texts: Sequence[str], width: int, style: Style) -> list[Line]:
    return [(line, style) for text in texts if text for line in wrapped(text, width)]


@dataclass
class TextPanels:
    scene: Scene
    state: State
    menu: Menu
    cursor: Hashable
    turns: Sequence[recent_turns.TurnEvents]
    beside: bool  # the panels are in a column beside the armies, and not across the table

    def victories(self, width: int) -> list[Line]:
        """Warns of the opponents' victories that are near, and tells the player's own progress."""
        warnings, own, distant = [], [], []
        for each in victory_progress(self.state):
            text = threat_text(self.state, each, self.scene.players) + "."
            is_near, is_owner = each.distance <= THREAT_DISTANCE, each.seat == each.by.seat
            if each.seat == self.scene.near and (is_near or is_owner):
                own.append(text)
            elif is_near:
                warnings.append(f"! {text}")
            elif is_owner and self.beside:
                distant.append(text)
        if not self.scene.has_preview:
            own = []
        if not self.beside:
            warnings, own = [" ".join(warnings)], [" ".join(own)]
        return [
            *paragraphs(warnings, width, card_drawing.WARNING),
            *paragraphs(own, width, GOLD),
            *paragraphs(distant, width, FAINT),
        ]

    def seen_cards(self, width: int) -> list[Line]:
        """The cards that the player has seen in other hands, and on top of the deck."""
        piles = [
            (_("{name}'s hand").format(name=name), known(self.state.players[seat].hand))
            for seat, name in enumerate(self.scene.players)
            if seat != self.scene.near
        ]
        piles.append((_("top of the deck"), [*self.state.known_top]))
        texts = [f"{where}: {', '.join(cards)}" for where, cards in piles if cards]
        return paragraphs(texts, width, FAINT)

    def description_height(self, width: int) -> int:
        """Lines to keep for the text of any card that is offered or acting, so nothing shifts."""
        state, names = self.state, [self._acting_card()]
        if self.scene.live:
            names += [item.card or "" for item in self.menu.entries]
            spots = self.menu.spots if self.menu.on_armies else ()
            names += [state.name_at(spot.seat, spot.place) for spot in spots]
        cards = filter(None, map(state.cards.named.get, names))
        heights = (len(wrapped(f"{label(card)}: {full_text(card)}", width)) for card in cards)
        return min(max([2, *heights]), 4)

    def description(self, width: int, is_listed: bool) -> tuple[Line, list[Line]]:
        """A name, and lines that begin with it, for what is under the cursor or else is acting.

        A card `is_listed` if the choice list has its whole text, which is then not repeated.
        """
        state, cursor, remarks = self.state, self.cursor, []
        item = None if is_listed else self.menu.item(cursor)
        card = state.cards.named.get((item and item.card) or self._acting_card())
        if isinstance(cursor, Spot):
            army = state.players[cursor.seat].army
            if goblin := army.at(cursor.place):
                card = goblin.card
                remarks = card_drawing.remarks(goblin, cursor.place in army.free_places)
        if isinstance(cursor, PlayerHeader):
            name, text = self.scene.players[cursor.seat], self._standing(cursor.seat)
            style = GOLD
        elif card:
            name, text = label(card), full_text(card)
            style = card_drawing.card_style(card) + card_drawing.BOLD
        else:
            return ("", PLAIN), [(line, FAINT) for line in card_drawing.legend(width)]
        if self.beside:
            lines = paragraphs([name, text], width, PLAIN) + paragraphs(remarks, width, FAINT)
        else:
            lines = paragraphs([" ".join([f"{name}: {text}", *remarks])], width, PLAIN)
        return (name, style), lines

    def _acting_card(self) -> str:
        """The card that is asking or acting, or else the last one played."""
        if self.state.question:
            return self.state.question.by.card
        for _before, event, _after in reversed(self.turns[-1] if self.turns else ()):
            card = event.by.card if isinstance(event, e.Outcome) else getattr(event, "card", "")
            if card:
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
