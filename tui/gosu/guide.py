"""Builds a move one choice at a time. Until the last, every choice can be cancelled."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.gosu.model.moves import (
    Activate,
    Answer,
    Choose,
    GosuMove,
    Mutate,
    Pass,
    Play,
    Spot,
)
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.checks import activation_refusal, mutations, play_cost
from moviola.core.gosu.rules.legal import offers, purse
from moviola.core.gosu.text.card_text import so_many_cards
from moviola.core.gosu.text.narration import Narrator
from moviola.core.language import _


class Item(NamedTuple):
    """A card or a button in the tray, and what choosing it leads to."""

    card: str | None
    tag: str = ""  # a card's cost or origin; a button's text
    then: "Callable[[], Stage | GosuMove] | Refusal | None" = None
    marked: bool = False


class Stage(NamedTuple):
    prompt: str
    title: str
    tray: Sequence[Item]
    spots: "dict[Spot, Callable[[], Stage | GosuMove | Refusal]]" = {}
    asks_for_spot: bool = False
    subject: Spot | None = None  # the goblin that the move is about
    task: Literal["choosing", "marking", "browsing"] = "choosing"


def _button(text: str, move: GosuMove) -> Item:
    return Item(None, text, lambda: move)


class Guide:
    def __init__(self, state: State, seat: int, narrator: Narrator) -> None:
        self.state, self.seat, self.narrator = state, seat, narrator
        self.player = state.players[seat]

    def sorted(self, cards: Sequence[str]) -> list[str]:
        named = self.state.cards.named
        known = sorted(
            (n for n in cards if n in named), key=lambda n: (named[n].level, named[n].clan, n)
        )
        return known + [name for name in cards if name not in named]

    def first_stage(self) -> Stage:
        return self._turn() if self.state.question is None else self._question()

    def can_only_pass(self) -> bool:
        return len(offers(self.state, self.seat)) == 1

    def _turn(self) -> Stage:
        tray = []
        for name in self.sorted(self.player.hand):
            cost = play_cost(self.state, self.seat, name)
            if isinstance(cost, Refusal):
                tray.append(Item(name, "✗", cost))
            else:
                tag = _("pay {cost}").format(cost=cost) if cost else "✓"
                tray.append(Item(name, tag, partial(self._pay, Play(name), cost)))
        spots = {
            Spot(self.seat, g.place): partial(self._goblin, g.place)
            for g in self.player.army.goblins
        }
        prompt = _("Your turn: play a card, draw or pass; or go ↑ to mutate or activate a goblin.")
        if self.can_only_pass():
            prompt = _("You have no move left this round. Press p to pass.")
        return Stage(prompt, _("Hand"), tray, dict(spots))

    def _goblin(self, place: str) -> Stage | Refusal:
        card, spot = self.player.army[place].card, Spot(self.seat, place)
        no_activation = activation_refusal(self.state, self.seat, place)
        ways = mutations(self.state, self.seat, place)
        tray = [] if no_activation else [_button(_("Activate, for a token"), Activate(place))]
        if isinstance(ways, Refusal):
            if no_activation:
                return no_activation if "activate" in card.traits else ways
            return Stage(
                _("What should {card} do?").format(card=card.name), card.name, tray, subject=spot
            )
        for move, cost in ways:
            tag = _("pay {cost}").format(cost=cost)
            tray.append(
                Item(
                    move.card,
                    f"†{tag}" if move.from_discard else tag,
                    partial(self._pay, move, cost),
                )
            )
        prompt = _("Choose the card that {card} mutates into.").format(card=card.name)
        if any(move.from_discard for move, _cost in ways):
            prompt += " " + _("† is from the discard pile.")
        return Stage(prompt, card.name, tray, subject=spot)

    def _pay(self, action: Play | Mutate, cost: int) -> Stage | GosuMove:
        prompt = _("To pay for {card}, discard {cards}.").format(
            card=action.card, cards=so_many_cards(cost)
        )
        cards = self.sorted(purse(self.player.hand, action))
        return self._several(prompt, cards, cost, lambda paying: replace(action, paying=paying))

    def _several(
        self,
        prompt: str,
        cards: list[str],
        count: int,
        finish: Callable[[tuple[str, ...]], GosuMove],
        marked: frozenset[int] = frozenset(),
    ) -> Stage | GosuMove:
        if len(marked) == count:
            return finish(tuple(cards[at] for at in sorted(marked)))
        tray = [
            Item(
                name,
                "■" if at in marked else "□",
                partial(self._several, prompt, cards, count, finish, marked ^ {at}),
                at in marked,
            )
            for at, name in enumerate(cards)
        ]
        return Stage(prompt, _("Hand"), tray, task="marking")

    def _question(self) -> Stage:
        state, question = self.state, self.state.question
        assert question is not None
        prompt = self.narrator.question(state)
        if question.count > 1:
            stage = self._several(prompt, self.sorted(self.player.hand), question.count, Choose)
            assert isinstance(stage, Stage)
            return stage

        def answer(option: Answer) -> Callable[[], GosuMove]:
            return lambda: Choose((option,))

        if question.kind == "goblin":
            spots = {
                option: answer(option) for option in question.options if isinstance(option, Spot)
            }
            return Stage(prompt, _("Hand"), self.resting(self.player.hand), dict(spots), True)
        cards = [o for o in question.options if isinstance(o, str) and o in state.cards.named]
        tray = [Item(name, "", answer(name)) for name in self.sorted(cards)]
        tray += [
            Item(None, self.narrator.option(state, o), answer(o))
            for o in question.options
            if o not in cards
        ]
        return Stage(prompt, question.by.card, tray)

    def resting(self, cards: Sequence[str]) -> list[Item]:
        """Cards to look at, not to choose."""
        return [Item(name) for name in self.sorted(cards)]

    def passing(self) -> Stage | GosuMove:
        if self.can_only_pass():
            return Pass()
        prompt = _("You still have moves, and a pass lasts until the great battle. Pass?")
        return Stage(prompt, _("Pass"), [_button(_("Yes, pass"), Pass())])

    def discards(self) -> Stage:
        tray = [Item(name) for name in reversed(self.state.discard)]
        return Stage(_("The discard pile, latest first."), _("Discards"), tray, task="browsing")
