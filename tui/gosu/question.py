"""The menus for answering a power's question, or for carrying out its text by hand."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import NO, Answer, Choose, Deed, DoByHand, Spot
from moviola.core.gosu.model.tasks import Apply
from moviola.core.gosu.rules import by_hand
from moviola.core.gosu.rules.questions import answers, rounds_of
from moviola.core.gosu.rules.referee import objection
from moviola.core.gosu.text.card_text import deed_name
from moviola.core.translation import _
from moviola.tui.gosu.guide import Guide
from moviola.tui.gosu.news import TurnEvents
from moviola.tui.gosu.stage import END, Item, Stage, making

_AMOUNTS = range(1, 100)


class Question(Guide):
    def opening(self, asked: e.Asked, so_far: TurnEvents) -> Stage:
        prompt = self.narrator.question(self.state)
        if asked.kind == "by_hand":
            return self._by_hand(asked, prompt)
        earlier = _times_put(asked, so_far)
        if (times := earlier + rounds_of(asked)) > 1:
            count = _("({number} of {total})").format(number=earlier + 1, total=times)
            prompt = f"{count} {prompt}"
        if asked.count > 1:
            return self.several(prompt, asked.count, Choose)
        items = {answer: making(Choose((answer,))) for answer in answers(self.state)}
        return self._stage(asked, prompt, items, of_cards=asked.kind not in ("consent", "either"))

    def _stage(
        self, asked: e.Asked, prompt: str, items: Mapping[Answer, Item], of_cards: bool = True
    ) -> Stage:
        """A menu of answers. Goblins are picked on the table, and everything else in the list."""
        spots = {answer: item for answer, item in items.items() if isinstance(answer, Spot)}
        cards = [a for a in items if of_cards and isinstance(a, str) and a != NO]
        tray = [
            items[name]._replace(label=_("unknown") * (name == HIDDEN), card=name)
            for name in sorted(self.sorted(cards), key=lambda name: name not in asked.options)
        ]
        words = {
            answer: item._replace(label=self.narrator.option(self.state, answer))
            for answer, item in items.items()
            if answer not in spots and answer not in cards
        }
        if spots and not tray and words.keys() <= {NO}:
            return self.among(spots, prompt)._replace(buttons={END: words[NO]} if words else {})
        source = Spot(asked.by.seat, asked.by.place)
        return Stage(prompt, asked.by.card, [*tray, *words.values()], spots, subject=source)

    # By hand there are three menus: the effect, its target, and its amount.

    def _by_hand(self, asked: e.Asked, prompt: str) -> Stage:
        deeds: dict[Deed, list[DoByHand]] = {}
        for deed in by_hand.deeds(self.state):
            deeds.setdefault(deed.do, []).append(deed)
        done = making(Choose((NO,)), self.narrator.option(self.state, NO))
        tray = [
            Item(deed_name(do), then=partial(self._target, asked, alike))
            for do, alike in deeds.items()
        ]
        return self._stage(asked, prompt, {})._replace(tray=tray, buttons={END: done})

    def _target(self, asked: e.Asked, deeds: Sequence[DoByHand]) -> Stage | DoByHand:
        if [deed.target for deed in deeds] == [None]:
            return self._amount(deeds[0])
        aimed = {self.seat if deed.target is None else deed.target: deed for deed in deeds}
        items = {target: Item(then=partial(self._amount, deed)) for target, deed in aimed.items()}
        prompt = _("{deed}: choose the target.").format(deed=deed_name(deeds[0].do).capitalize())
        return self._stage(asked, prompt, items)

    def _amount(self, deed: DoByHand) -> Stage | DoByHand:
        if not by_hand.has_amount(deed):
            return deed
        every = (replace(deed, amount=amount) for amount in _AMOUNTS)
        possible = takewhile(lambda each: not objection(self.state, each), every)
        tray = [making(each, self.narrator.advise(each)) for each in possible]
        return Stage(_("How much?"), deed_name(deed.do).capitalize(), tray)


def _times_put(asked: e.Asked, so_far: TurnEvents) -> int:
    """How many times the same effect has already asked this question, for earlier picks."""
    times = 0
    questions = (moment.event for moment in reversed(so_far) if isinstance(moment.event, e.Asked))
    for earlier in questions:
        if not (isinstance(task := earlier.task, Apply) and isinstance(asked.task, Apply)):
            break
        alike = (task.by, task.effect, task.seat) == (asked.by, asked.task.effect, asked.task.seat)
        if not alike or task.amount != asked.task.amount + times:
            break
        times += 1
    return max(times - 1, 0)  # the latest question is the current one
