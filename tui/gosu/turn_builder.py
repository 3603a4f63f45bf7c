"""The menus for taking a turn: play, mutate, activate, draw or pass."""

from functools import partial

from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import HIDDEN, NUMERALS, SYMBOLS
from moviola.core.gosu.rules.checks import (
    activation_refusal,
    draw_refusal,
    invocation_refusal,
    mutations,
    play_cost,
    price_changes,
    redraw_refusal,
)
from moviola.core.gosu.rules.legal import offers
from moviola.core.gosu.text.noun_phrases import cards_text
from moviola.core.translation import N_, _
from moviola.tui.gosu.move_builder import MoveBuilder, sorted_cards
from moviola.tui.gosu.move_menu import Button, Menu, MenuItem, move_item


class TurnBuilder(MoveBuilder):
    def first_menu(self) -> Menu:
        state, seat = self.state, self.seat
        goblins = {m.Spot(seat, goblin.place): goblin for goblin in self.player.army.goblins}
        uses = {spot: self._uses(goblin) for spot, goblin in goblins.items()}
        entries = [*map(self._play, self.hand)]
        prompt = _("Your turn.")
        if state.round == 1 and not goblins:
            prompt = _("Your turn. Pick a card by its number, or with the arrows; Enter plays it.")
        passing = MenuItem(
            _("pass"), then=self._passing, description=_("Pass until the great battle.")
        )
        if not redraw_refusal(state, seat):
            redraw = move_item(m.Redraw(), _("Show this hand, and draw a new one"))
            if HIDDEN in self.player.hand:
                entries.append(redraw)
            else:
                prompt = _("You have no card of level I to start with, so you may draw a new hand.")
                entries.insert(0, redraw)
        elif len(offers(state, seat)) == 1 and not any(uses.values()):
            prompt = _("You have no move left this round. Press p to pass.")
            passing = move_item(m.Pass(), _("pass"))
        buttons = {
            Button("a"): self._any_of(
                {
                    spot: items[0] if len(items) == 1 else self._goblin(goblins[spot])
                    for spot, items in uses.items()
                    if items
                },
                _("activate"),
                _("Spend a token on a goblin whose power says “Activate”."),
                Refusal("gosu.activate", N_("None of your goblins can be activated now."), {}),
            ),
            Button("m"): self._any_of(
                {spot: self._mutation(goblin) for spot, goblin in goblins.items()},
                _("mutate"),
                _("Turn a goblin of yours into another card of its level."),
                Refusal("gosu.mutation", N_("None of your goblins can mutate now."), {}),
            ),
            Button("d"): self._draw(1, _("draw 1")),
            Button("t"): self._draw(3, _("draw 3")),
            Button("p"): passing,
        }
        spots = {spot: self._goblin(goblin) for spot, goblin in goblins.items()}
        return Menu(prompt, _("Hand"), entries, spots, buttons, is_hand=True)

    def _play(self, name: str) -> MenuItem:
        if name == HIDDEN:
            return self._unknown()
        cost = play_cost(self.state, self.seat, name)
        if isinstance(cost, Refusal):
            return MenuItem(self._obstacle(name, cost), name, cost)
        return self._priced(m.Play(name), cost)

    def _unknown(self) -> MenuItem:
        costs = (play_cost(self.state, self.seat, name) for name in self.state.unseen())
        if all(isinstance(cost, Refusal) for cost in costs):
            reason = N_("Whatever card this is, it cannot be played now.")
            return MenuItem(_("unknown"), HIDDEN, Refusal("gosu.turn", reason, {}))
        description = _("Nobody wrote this card down. Name it, to play it.")
        return MenuItem(_("unknown"), HIDDEN, self._naming, description)

    def _naming(self) -> Menu:
        names = sorted_cards(self.state, [*{*self.state.unseen()}])
        entries = sorted(map(self._play, names), key=lambda item: not callable(item.then))
        return Menu(_("Which card is it? Type its name."), _("Hand"), entries, naming=True)

    def _obstacle(self, name: str, refusal: Refusal) -> str:
        """A refusal in two or three words."""
        short = {
            "gosu.row": _("{row} is full"),
            "gosu.height": _("fill {below} first"),
            "gosu.clan": _("no {symbol} in {row}"),
            "gosu.cost": _("can't pay {cost}"),
        }
        card = self.state.cards.named[name]
        words = {"symbol": SYMBOLS[card.clan], "row": NUMERALS[card.level], **refusal.facts}
        return short.get(refusal.rule, _("cannot")).format_map(words)

    def _priced(self, action: m.Play | m.Mutate, cost: int) -> MenuItem:
        label = _("pay {cost}").format(cost=cost) if cost else _("no cost")
        changes = price_changes(self.state, self.seat, action)
        reasons = ", ".join(f"{by.card} {change:+}" for by, change in changes)
        note = f"({reasons})" if reasons else ""
        if isinstance(action, m.Mutate) and action.from_discard:
            label += " · " + _("from the discards")
        if not cost:
            return move_item(action, label, action.card)._replace(note=note)
        if isinstance(action, m.Play):
            description = _("{card} brings a new clan to row I: it costs {cards} from your hand.")
        else:
            description = _("To mutate into {card} costs {cards} from your hand.")
        description = description.format(card=action.card, cards=cards_text(cost))
        paying = partial(self._pay, action, cost)
        return MenuItem(label, action.card, paying, f"{description} {note}".strip(), note=note)

    def _draw(self, count: int, label: str) -> MenuItem:
        refusal = draw_refusal(self.state, self.seat, count)
        return MenuItem(label, then=refusal) if refusal else move_item(m.DrawCards(count), label)

    def _passing(self) -> Menu:
        prompt = _("You still have moves, and a pass lasts until the great battle. Pass?")
        return self.first_menu().proposing(m.Pass(), _("Yes, pass"))._replace(prompt=prompt)

    # The goblins in play.

    def _uses(self, goblin: Goblin) -> list[MenuItem]:
        """The ways in which the goblin's powers can be used now."""
        state, seat, place, name = self.state, self.seat, goblin.place, goblin.card.name
        uses = []
        if not activation_refusal(state, seat, place):
            uses.append(move_item(m.Activate(place), _("activate, for a token"), name))
        if not invocation_refusal(state, seat, place):
            uses.append(move_item(m.Invoke(place), _("apply its text"), name))
        return uses

    def _mutation(self, goblin: Goblin) -> MenuItem:
        ways = mutations(self.state, self.seat, goblin.place)
        if isinstance(ways, Refusal):
            return MenuItem(then=ways)
        prompt = _("Choose the card that {card} mutates into.").format(card=goblin.card.name)
        entries = [self._priced(move, cost) for move, cost in ways]
        menu = Menu(prompt, goblin.card.name, entries, subject=m.Spot(self.seat, goblin.place))
        description = _("{card} can mutate.").format(card=goblin.card.name)
        return MenuItem(then=lambda: menu, description=description)

    def _goblin(self, goblin: Goblin) -> MenuItem:
        """The item for a goblin, which leads to everything that it can do."""
        uses, mutation, name = self._uses(goblin), self._mutation(goblin), goblin.card.name
        if not uses and "activate" in goblin.card.traits and not callable(mutation.then):
            return MenuItem(then=activation_refusal(self.state, self.seat, goblin.place))
        if not uses:
            return mutation
        menu = Menu(_("Activate {card}?").format(card=name), name, uses)
        description = _("{card} can be activated.")
        if callable(mutation.then) and isinstance(ways := mutation.then(), Menu):
            prompt = _("Activate {card}, or choose the card that it mutates into.")
            menu = Menu(prompt.format(card=name), name, [*uses, *ways.entries])
            description = _("{card} can be activated, or mutate.")
        menu = menu._replace(subject=m.Spot(self.seat, goblin.place))
        return MenuItem(then=lambda: menu, description=description.format(card=name))

    def _any_of(
        self, items: dict[m.Spot, MenuItem], label: str, description: str, none: Refusal
    ) -> MenuItem:
        spots = {spot: item for spot, item in items.items() if callable(item.then)}
        menu = self.goblin_menu(spots, description)
        return MenuItem(label, then=(lambda: menu) if spots else none, description=description)

    def _pay(self, action: m.Play | m.Mutate, cost: int) -> Menu:
        prompt = _("To pay for {card}, discard {cards}.")
        prompt = prompt.format(card=action.card, cards=cards_text(cost))
        kept = None if isinstance(action, m.Mutate) and action.from_discard else action.card
        return self.marking_menu(prompt, cost, lambda paying: replace(action, paying=paying), kept)
