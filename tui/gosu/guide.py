"""Builds a move one choice at a time. Until the last, every choice can be cancelled."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import NUMERALS, SYMBOLS
from moviola.core.gosu.model.moves import (
    Activate,
    Choose,
    DrawCards,
    GosuMove,
    Mutate,
    Pass,
    Play,
    Spot,
)
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.checks import (
    activation_refusal,
    draw_refusal,
    mutations,
    play_cost,
    price_changes,
)
from moviola.core.gosu.rules.legal import offers
from moviola.core.gosu.rules.questions import rounds_of
from moviola.core.gosu.text.card_text import so_many_cards
from moviola.core.gosu.text.narration import Narrator
from moviola.core.language import N_, _
from moviola.tui.gosu.stage import CONFIRM, Button, Item, Stage, making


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

    @property
    def hand(self) -> list[str]:
        return self.sorted(self.player.hand)

    # Looking.

    def resting(self) -> Stage:
        title = _("{name}'s hand").format(name=self.narrator.players[self.seat])
        return Stage("", title, [Item(card=name) for name in self.hand])

    def discards(self) -> Stage:
        tray = [Item(card=name) for name in reversed(self.state.discard)]
        return Stage(_("The discard pile, latest first."), _("Discards"), tray)

    # A turn.

    def turn(self) -> Stage:
        prompt = _("Your turn. Pick a card by its number, or with the arrows; Enter plays it.")
        passing = Item(_("pass"), then=self.passing, says=_("Pass until the great battle."))
        if len(offers(self.state, self.seat)) == 1:
            prompt = _("You have no move left this round. Press p to pass.")
            passing = making(Pass(), _("pass"))
        goblins = {Spot(self.seat, goblin.place): goblin for goblin in self.player.army.goblins}
        buttons = {
            Button("a"): self._any_of(
                {spot: self._activation(goblin) for spot, goblin in goblins.items()},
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
        return Stage(prompt, _("Hand"), [*map(self._play, self.hand)], spots, buttons)

    def _play(self, name: str) -> Item:
        cost = play_cost(self.state, self.seat, name)
        if isinstance(cost, Refusal):
            return Item(self._obstacle(name, cost), name, cost)
        return self._priced(Play(name), cost)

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

    def passing(self) -> Stage:
        prompt = _("You still have moves, and a pass lasts until the great battle. Pass?")
        return self.resting()._replace(
            prompt=prompt, title=_("Hand"), buttons={CONFIRM: making(Pass(), _("Yes, pass"))}
        )

    # The goblins in play.

    def _activation(self, goblin: Goblin) -> Item:
        refusal = activation_refusal(self.state, self.seat, goblin.place)
        item = making(Activate(goblin.place), _("activate, for a token"), goblin.card.name)
        return item._replace(then=refusal) if refusal else item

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
        """All that one goblin can do."""
        activation, mutation, name = (
            self._activation(goblin),
            self._mutation(goblin),
            goblin.card.name,
        )
        if not callable(activation.then):
            awaited = "activate" in goblin.card.traits and not callable(mutation.then)
            return activation if awaited else mutation
        stage = Stage(_("Activate {card}?").format(card=name), name, [activation])
        says = _("{card} can be activated.")
        if callable(mutation.then) and isinstance(ways := mutation.then(), Stage):
            prompt = _("Activate {card}, or choose the card that it mutates into.")
            stage = Stage(prompt.format(card=name), name, [activation, *ways.tray])
            says = _("{card} can be activated, or mutate.")
        stage = stage._replace(subject=Spot(self.seat, goblin.place))
        return Item(then=lambda: stage, says=says.format(card=name))

    def _any_of(self, items: dict[Spot, Item], label: str, says: str, none: Refusal) -> Item:
        spots = {spot: item for spot, item in items.items() if callable(item.then)}
        stage = self.among(spots, says)
        return Item(label, then=(lambda: stage) if spots else none, says=says)

    def among(self, spots: dict[Spot, Item], prompt: str) -> Stage:
        return Stage(prompt, _("Hand"), self.resting().tray, spots, on_armies=True)

    # Several cards of the hand.

    def _pay(self, action: Play | Mutate, cost: int) -> Stage:
        prompt = _("To pay for {card}, discard {cards}.")
        prompt = prompt.format(card=action.card, cards=so_many_cards(cost))
        kept = None if isinstance(action, Mutate) and action.from_discard else action.card
        return self._several(prompt, cost, lambda paying: replace(action, paying=paying), kept)

    def _several(
        self,
        prompt: str,
        count: int,
        finish: Callable[[tuple[str, ...]], GosuMove],
        kept: str | None = None,
    ) -> Stage:
        """The card that is `kept` holds its line, so that the others keep their numbers."""
        cards = self.hand
        spare = [at for at in range(len(cards)) if not kept or at != cards.index(kept)]

        def stage(marked: tuple[int, ...]) -> Stage:
            tray = [Item(_("enters play"), name) for name in cards]
            for at in spare:
                toggled = tuple(m for m in marked if m != at) if at in marked else (*marked, at)
                label = "× " + _("discard") if at in marked else "□"
                then = partial(stage, toggled[-count:])
                tray[at] = Item(label, cards[at], then, marked=at in marked)
            if len(marked) < count:
                so_far = _("Chosen: {count} of {total}.").format(count=len(marked), total=count)
                return Stage(f"{prompt} {so_far}", _("Hand"), tray, marking=True)
            done = making(finish(tuple(cards[at] for at in sorted(marked))), _("confirm"))
            return Stage(_("Enter confirms."), _("Hand"), tray, {}, {CONFIRM: done}, marking=True)

        return stage(tuple(spare) if len(spare) == count else ())

    # A power's question.

    def question(self, asked_before: int) -> Stage:
        """`asked_before` is how often this effect has already put it."""
        state, question = self.state, self.state.question
        assert question is not None
        prompt = self.narrator.question(state)
        if (times := asked_before + rounds_of(question)) > 1:
            prompt += " " + _("({number} of {total})").format(number=asked_before + 1, total=times)
        if question.count > 1:
            return self._several(prompt, question.count, Choose)
        answers = {option: Choose((option,)) for option in question.options}
        if spots := {at: making(move) for at, move in answers.items() if isinstance(at, Spot)}:
            return self.among(spots, prompt)
        cards = [o for o in question.options if isinstance(o, str) and o in state.cards.named]
        tray = [making(answers[name], card=name) for name in self.sorted(cards)]
        tray += [
            making(move, self.narrator.option(state, option))
            for option, move in answers.items()
            if option not in cards
        ]
        return Stage(
            prompt, question.by.card, tray, subject=Spot(question.by.seat, question.by.place)
        )
