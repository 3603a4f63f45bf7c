"""The menus for taking a turn: play, mutate, activate, draw or pass."""

from functools import partial

from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import HIDDEN, NUMERALS, SYMBOLS
from moviola.core.gosu.model.moves import (
    Activate,
    DrawCards,
    Invoke,
    Mutate,
    Pass,
    Play,
    Redraw,
    Spot,
)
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
from moviola.core.gosu.text.nouns import so_many_cards
from moviola.core.translation import N_, _
from moviola.tui.gosu.guide import Guide
from moviola.tui.gosu.stage import CONFIRM, Button, Item, Stage, making


class Turn(Guide):
    def opening(self) -> Stage:
        state, seat = self.state, self.seat
        goblins = {Spot(seat, goblin.place): goblin for goblin in self.player.army.goblins}
        uses = {spot: self._uses(goblin) for spot, goblin in goblins.items()}
        tray = [*map(self._play, self.hand)]
        prompt = _("Your turn. Pick a card by its number, or with the arrows; Enter plays it.")
        passing = Item(_("pass"), then=self._passing, says=_("Pass until the great battle."))
        if not redraw_refusal(state, seat):
            redraw = making(Redraw(), _("Show this hand, and draw a new one"))
            if HIDDEN in self.player.hand:
                tray.append(redraw)
            else:
                prompt = _("You have no card of level I to start with, so you may draw a new hand.")
                tray.insert(0, redraw)
        elif len(offers(state, seat)) == 1 and not any(uses.values()):
            prompt = _("You have no move left this round. Press p to pass.")
            passing = making(Pass(), _("pass"))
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
        return Stage(prompt, _("Hand"), tray, spots, buttons)

    def _play(self, name: str) -> Item:
        if name == HIDDEN:
            return self._unknown()
        cost = play_cost(self.state, self.seat, name)
        if isinstance(cost, Refusal):
            return Item(self._obstacle(name, cost), name, cost)
        return self._priced(Play(name), cost)

    def _unknown(self) -> Item:
        costs = (play_cost(self.state, self.seat, name) for name in self.state.unseen())
        if all(isinstance(cost, Refusal) for cost in costs):
            reason = N_("Whatever card this is, it cannot be played now.")
            return Item(_("unknown"), HIDDEN, Refusal("gosu.turn", reason, {}))
        says = _("Nobody wrote this card down. Name it, to play it.")
        return Item(_("unknown"), HIDDEN, self._naming, says)

    def _naming(self) -> Stage:
        names = self.sorted([*{*self.state.unseen()}])
        tray = sorted(map(self._play, names), key=lambda item: not callable(item.then))
        return Stage(_("Which card is it? Type its name."), _("Hand"), tray, naming=True)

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

    def _priced(self, action: Play | Mutate, cost: int) -> Item:
        label = _("pay {cost}").format(cost=cost) if cost else _("no cost")
        changes = price_changes(self.state, self.seat, action)
        reasons = ", ".join(f"{by.card} {change:+}" for by, change in changes)
        label += f" ({reasons})" if reasons else ""
        if isinstance(action, Mutate) and action.from_discard:
            label += " · " + _("from the discards")
        if not cost:
            return making(action, label, action.card)
        if isinstance(action, Play):
            says = _("{card} brings a new clan to row I: it costs {cards} from your hand.")
        else:
            says = _("To mutate into {card} costs {cards} from your hand.")
        says = says.format(card=action.card, cards=so_many_cards(cost))
        return Item(label, action.card, partial(self._pay, action, cost), says)

    def _draw(self, count: int, label: str) -> Item:
        refusal = draw_refusal(self.state, self.seat, count)
        return Item(label, then=refusal) if refusal else making(DrawCards(count), label)

    def _passing(self) -> Stage:
        prompt = _("You still have moves, and a pass lasts until the great battle. Pass?")
        return self.resting()._replace(
            prompt=prompt, title=_("Hand"), buttons={CONFIRM: making(Pass(), _("Yes, pass"))}
        )

    # The goblins in play.

    def _uses(self, goblin: Goblin) -> list[Item]:
        """The ways in which the goblin's powers can be used now."""
        state, seat, place, name = self.state, self.seat, goblin.place, goblin.card.name
        uses = []
        if not activation_refusal(state, seat, place):
            uses.append(making(Activate(place), _("activate, for a token"), name))
        if not invocation_refusal(state, seat, place):
            uses.append(making(Invoke(place), _("apply its text"), name))
        return uses

    def _mutation(self, goblin: Goblin) -> Item:
        ways = mutations(self.state, self.seat, goblin.place)
        if isinstance(ways, Refusal):
            return Item(then=ways)
        prompt = _("Choose the card that {card} mutates into.").format(card=goblin.card.name)
        tray = [self._priced(move, cost) for move, cost in ways]
        stage = Stage(prompt, goblin.card.name, tray, subject=Spot(self.seat, goblin.place))
        says = _("{card} can mutate.").format(card=goblin.card.name)
        return Item(then=lambda: stage, says=says)

    def _goblin(self, goblin: Goblin) -> Item:
        """The item for a goblin, which leads to everything that it can do."""
        uses, mutation, name = self._uses(goblin), self._mutation(goblin), goblin.card.name
        if not uses and "activate" in goblin.card.traits and not callable(mutation.then):
            return Item(then=activation_refusal(self.state, self.seat, goblin.place))
        if not uses:
            return mutation
        stage = Stage(_("Activate {card}?").format(card=name), name, uses)
        says = _("{card} can be activated.")
        if callable(mutation.then) and isinstance(ways := mutation.then(), Stage):
            prompt = _("Activate {card}, or choose the card that it mutates into.")
            stage = Stage(prompt.format(card=name), name, [*uses, *ways.tray])
            says = _("{card} can be activated, or mutate.")
        stage = stage._replace(subject=Spot(self.seat, goblin.place))
        return Item(then=lambda: stage, says=says.format(card=name))

    def _any_of(self, items: dict[Spot, Item], label: str, says: str, none: Refusal) -> Item:
        spots = {spot: item for spot, item in items.items() if callable(item.then)}
        stage = self.among(spots, says)
        return Item(label, then=(lambda: stage) if spots else none, says=says)

    def _pay(self, action: Play | Mutate, cost: int) -> Stage:
        prompt = _("To pay for {card}, discard {cards}.")
        prompt = prompt.format(card=action.card, cards=so_many_cards(cost))
        kept = None if isinstance(action, Mutate) and action.from_discard else action.card
        return self.several(prompt, cost, lambda paying: replace(action, paying=paying), kept)
