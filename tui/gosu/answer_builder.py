"""The menus for answering a power's question, or for carrying out its text by hand."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.power_tasks import Apply
from moviola.core.gosu.rules import by_hand_powers
from moviola.core.gosu.rules.decide import objection
from moviola.core.gosu.rules.power_questions import answers, picks_left
from moviola.core.gosu.text.card_text import by_hand_name, pile_name
from moviola.core.translation import _
from moviola.tui.gosu.move_builder import MoveBuilder, sorted_cards
from moviola.tui.gosu.move_menu import END, Menu, MenuItem, move_item
from moviola.tui.gosu.recent_turns import TurnEvents

_AMOUNTS = range(1, 100)


class AnswerBuilder(MoveBuilder):
    def first_menu(self, asked: e.Asked, so_far: TurnEvents) -> Menu:
        prompt = self.narrator.question(self.state)
        if asked.kind == "by_hand":
            return self._by_hand(asked, prompt)
        earlier = _times_asked(asked, so_far)
        if (times := earlier + picks_left(asked)) > 1:
            count = _("({number} of {total})").format(number=earlier + 1, total=times)
            prompt = f"{count} {prompt}"
        if asked.count > 1:
            return self.marking_menu(prompt, asked.count, m.Choose)
        items = {answer: move_item(m.Choose((answer,))) for answer in answers(self.state)}
        return self._menu(asked, prompt, items, of_cards=asked.kind not in ("consent", "either"))

    def _menu(
        self, asked: e.Asked, prompt: str, items: Mapping[m.Answer, MenuItem], of_cards: bool = True
    ) -> Menu:
        """A menu of answers. Goblins are picked on the table, and everything else in the list."""
        spots = {answer: item for answer, item in items.items() if isinstance(answer, m.Spot)}
        cards = [a for a in items if of_cards and isinstance(a, str) and a != m.NO]
        entries = [
            items[name]._replace(label=_("unknown") * (name == HIDDEN), card=name)
            for name in sorted(
                sorted_cards(self.state, cards), key=lambda name: name not in asked.options
            )
        ]
        words = {
            answer: item._replace(label=self.narrator.option(self.state, answer))
            for answer, item in items.items()
            if answer not in spots and answer not in cards
        }
        if spots and not entries and words.keys() <= {m.NO}:
            return self.goblin_menu(spots, prompt)._replace(
                buttons={END: words[m.NO]} if words else {}
            )
        source = m.Spot(asked.by.seat, asked.by.place)
        menu = Menu(prompt, asked.by.card, [*entries, *words.values()], spots, subject=source)
        return menu._replace(is_hand=asked.kind == "hand" and sorted(cards) == sorted(self.hand))

    # By hand the menus are: the effect, its target, a second target, and its amount.

    def _by_hand(self, asked: e.Asked, prompt: str) -> Menu:
        deeds: dict[m.ByHandEffect, list[m.DoByHand]] = {}
        for deed in by_hand_powers.deeds(self.state):
            # A swap with this goblin is also among the swaps of any two.
            if deed.do != "swap" or deed.other:
                deeds.setdefault(deed.do, []).append(deed)
        done = move_item(m.Choose((m.NO,)), self.narrator.option(self.state, m.NO))
        entries = [
            MenuItem(by_hand_name(do), then=partial(self._target, asked, alike))
            for do, alike in deeds.items()
        ]
        return self._menu(asked, prompt, {})._replace(entries=entries, buttons={END: done})

    def _target(self, asked: e.Asked, deeds: Sequence[m.DoByHand]) -> Menu | m.DoByHand:
        if [deed.target for deed in deeds] == [None]:
            return self._amount(deeds[0])
        aimed: dict[m.Answer, list[m.DoByHand]] = {}
        for deed in deeds:
            aimed.setdefault(self.seat if deed.target is None else deed.target, []).append(deed)
        items = {
            target: MenuItem(then=partial(self._second_target, asked, alike))
            for target, alike in aimed.items()
        }
        prompt = _("{deed}: choose the target.").format(deed=by_hand_name(deeds[0].do).capitalize())
        return self._menu(asked, prompt, items)

    def _second_target(self, asked: e.Asked, deeds: Sequence[m.DoByHand]) -> Menu | m.DoByHand:
        """Asks where a card is moved to, or what it is swapped with."""
        if others := {deed.other: move_item(deed) for deed in deeds if deed.other}:
            return self._menu(asked, _("Swap it with which card?"), dict(others.items()))
        entries = [
            MenuItem(self._route(deed, deed.to), then=partial(self._amount, deed))
            for deed in deeds
            if deed.to
        ]
        title = by_hand_name("move").capitalize()
        return Menu(_("Where to?"), title, entries) if entries else self._amount(deeds[0])

    def _route(self, deed: m.DoByHand, to: m.Destination) -> str:
        origin = f"{pile_name('removed')} " * deed.from_removed
        return origin + self.narrator.destination(to)

    def _amount(self, deed: m.DoByHand) -> Menu | m.DoByHand:
        if not by_hand_powers.has_amount(deed):
            return deed
        every = (replace(deed, amount=amount) for amount in _AMOUNTS)
        possible = takewhile(lambda each: not objection(self.state, each), every)
        entries = [move_item(each, self.narrator.advise(each)) for each in possible]
        return Menu(_("How much?"), by_hand_name(deed.do).capitalize(), entries)


def _times_asked(asked: e.Asked, so_far: TurnEvents) -> int:
    """How many times the same effect has already asked this question, for earlier picks."""
    times = 0
    questions = (
        transition.event for transition in reversed(so_far) if isinstance(transition.event, e.Asked)
    )
    for earlier in questions:
        if not (isinstance(task := earlier.task, Apply) and isinstance(asked.task, Apply)):
            break
        alike = (task.by, task.effect, task.seat) == (asked.by, asked.task.effect, asked.task.seat)
        if not alike or task.amount != asked.task.amount + times:
            break
        times += 1
    return max(times - 1, 0)  # the latest question is the current one
