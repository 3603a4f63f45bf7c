"""Why each event happened, with the actual cards and numbers."""

from collections.abc import Sequence
from typing import Any, TypeVar

from moviola.core.events import Award, Resigned
from moviola.core.game import Explanation
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import HEIGHT, HIDDEN, Cards, arranged, label, labels
from moviola.core.piquet.model.declarations import KIND_OF, CallKind, best, groups, pips, worth
from moviola.core.piquet.model.state import Deal, State
from moviola.core.piquet.rules.checks import exchange_sizes, playable
from moviola.core.piquet.rules.scoring import PARTIE, RUBICON, is_double
from moviola.core.piquet.text import account_lines
from moviola.core.piquet.text.missed_piques import missed_pique
from moviola.core.piquet.text.terms import combination_name, score_texts
from moviola.core.translation import _

T = TypeVar("T")


class Explainer:
    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players

    def explain(self, before: State, event: e.PiquetEvent) -> Explanation:
        rule, text, facts = self._reason(before, event)
        seat = getattr(event, "seat", None)
        if seat is not None:
            facts = {"player": self.players[seat], **facts}
        if isinstance(event, Award):
            facts["points"] = event.points
        miss = missed_pique(before, event, self.players)
        return Explanation(rule, f"{text} {miss}".strip(), facts)

    def _by_name(self, pair: Sequence[T]) -> dict[str, T]:
        return dict(zip(self.players, pair, strict=True))

    def _reason(self, before: State, event: e.PiquetEvent) -> tuple[str, str, dict[str, Any]]:
        seat = getattr(event, "seat", None) or 0
        who, other = self.players[seat], self.players[1 - seat]
        if isinstance(event, e.AccountEvent):
            return account_lines.reason(before, event, self.players)
        match event:
            case e.Cut() | e.DealerChosen():
                low, high = sorted(event.cards, key=HEIGHT.__getitem__)
                text = _("{low} is lower than {high}, and the lower card deals.")
                if event.chosen if isinstance(event, e.Cut) else chose_to_deal(event):
                    text = _("{high} is higher than {low}, and the higher card has the choice.")
                if HEIGHT[low] == HEIGHT[high]:
                    text = _("{low} and {high} are of one rank, so the players cut again.")
                text = text.format(low=label(low), high=label(high))
                return "piquet.cut", text, {"cards": self._by_name(event.cards)}
            case e.Joined():
                text = _("The cut, and any earlier deals, are not on record.")
                facts = {"scores": self._by_name(event.scores), "deals_played": event.deals_played}
                return "piquet.cut", text, facts
            case e.Dealt():
                younger, elder = self.players[event.dealer], self.players[1 - event.dealer]
                text = _("{younger} deals, so {elder} is elder: first to exchange, call and lead.")
                text = text.format(younger=younger, elder=elder)
                if event.talon is None:
                    text += " " + _("These are the hands after the exchange, which is not judged.")
                return "piquet.deal", text, {"dealer": younger, "elder": elder}
            case e.Blanche():
                text = _("{who} was dealt no jack, queen or king.").format(who=who)
                return event.rule, text, {"cards": event.cards}
            case e.Discarded() | e.Drew() | e.Peeked():
                return "piquet.exchange", *self._exchange(before, event, who)
            case e.Called() | e.Answered():
                return f"piquet.{event.kind}", *self._call(event, who)
            case e.Counted():
                text = _("The suits are equally long, so pips decide: ace 11, court cards 10.")
                return "piquet.point", text, {"pips": event.pips, "answer": event.answer}
            case e.Declared() if before.deal.recalled and (
                None in event.compared or not event.scored
            ):
                return event.rule, *self._deduction(event, who, other)
            case e.Declared():
                return event.rule, *self._declaration(before, event)
            case e.Played():
                return "piquet.follow", *self._card(before.deal, event, who)
            case e.TrickWon(led=led, reply=reply) if HIDDEN in (led, reply):
                text = _("A card is forgotten, but the rest shows that {who} took the trick.")
                return event.rule, text.format(who=who), {"led": led, "reply": reply}
            case e.TrickWon(led=led, reply=reply):
                text = _("{reply} is not of the suit led, so {led} wins.")
                if led[1] == reply[1]:
                    text = _("{high} is higher than {low} in the suit led.")
                low, high = sorted((led, reply), key=HEIGHT.__getitem__)
                text = text.format(
                    led=label(led), reply=label(reply), high=label(high), low=label(low)
                )
                return event.rule, text, {"led": led, "reply": reply}
            case e.Scored():
                text = {
                    "piquet.lead": _("{who} led to trick {trick}: 1, whoever wins it."),
                    "piquet.capture": _("{who} won trick {trick}, which {other} led."),
                    "piquet.last": _("{who} won the last trick."),
                }[event.rule].format(who=who, other=other, trick=event.trick)
                total = before.deal.points[seat] + event.points
                count = _("That makes {total} in this deal.").format(total=total)
                return event.rule, f"{text} {count}", {"trick": event.trick, "deal_score": total}
            case e.Jumped():
                text = self._jump(before, event).format(
                    who=who, other=other, own=event.counts[seat]
                )
                return event.rule, text, {"deal_scores": self._by_name(event.counts)}
            case e.TricksCounted():
                text = _("{who} took {own} tricks to {others}: more than half.")
                if event.seat is None:
                    text = _("Each took six tricks.")
                elif event.rule == "piquet.capot":
                    text = _("{who} took all twelve tricks: 40 instead of the 10.")
                text = text.format(who=who, own=event.tricks[seat], others=event.tricks[1 - seat])
                return event.rule, text, {"tricks": self._by_name(event.tricks)}
            case Resigned():
                return "piquet.resign", _("{who} gives up the game.").format(who=who), {}
            case e.Extended() | e.GameOver():
                return event.rule, *self._ending(before, event, seat)
            case e.Undecided():
                text = _("The totals may be {first} and {second}, which leaves the result open.")
                first, second = score_texts(event.scores, before.slack)
                text = text.format(first=first, second=second)
                return event.rule, text, {"scores": self._by_name(event.scores)}

    def _deduction(self, event: e.Declared, who: str, other: str) -> tuple[str, dict[str, Any]]:
        text = _("In every deal that fits the account, {who}'s is better than {other}'s.")
        if event.seat is None:
            text = _("The two are equal, so nobody scores.")
        parts = [text.format(who=who, other=other)]
        for player, cards in zip(self.players, event.compared, strict=True):
            if cards is not None:
                parts.append(self._cards_held(KIND_OF[event.rule], player, cards, False))
        return " ".join(parts), {"cards": self._by_name(event.compared)}

    def _exchange(
        self, before: State, event: e.Discarded | e.Drew | e.Peeked, who: str
    ) -> tuple[str, dict[str, Any]]:
        count = len(event.cards)
        facts: dict[str, Any] = {"count": count}
        facts["cards"] = None if HIDDEN in event.cards else event.cards
        if before.deal.recalled:
            text = _("The exchange is as the account has it.")
        elif isinstance(event, e.Drew):
            text = _("{who} takes as many as were discarded from the top of the talon.")
        elif isinstance(event, e.Peeked):
            text = _("{who} may look at the cards left of elder's five.")
        else:
            sizes = exchange_sizes(before, event.seat)
            facts |= {"least": sizes.start, "most": sizes.stop - 1}
            text = _("{who} may exchange {least} to {most} cards, and chooses {count}.")
        return text.format(who=who, **facts), facts

    def _call(self, event: e.Called | e.Answered, who: str) -> tuple[str, dict[str, Any]]:
        facts: dict[str, Any] = {"cards": event.cards}
        if isinstance(event, e.Answered):
            facts["answer"] = event.answer
            text = {
                "buono": _("The call is good: {who} cannot match it."),
                "non vale": _("The call is not good: {who} can beat it."),
                "uguale": _("The call is matched."),
                "niente": _("Neither player has anything to call."),
            }[event.answer]
        else:
            text = {
                "point": _("Elder says how many cards are in the longest suit."),
                "sequence": _("Elder names the best run of three or more in one suit."),
                "set": _("Elder names the best three or four of a rank, tens or higher."),
            }[event.kind]
        held = self._cards_held(event.kind, who, event.cards, event.chosen) if event.cards else ""
        return f"{text.format(who=who)} {held}", facts

    def _cards_held(self, kind: CallKind, who: str, cards: Cards, sinking: bool) -> str:
        held = ", ".join(map(labels, groups(kind, arranged(cards)))) or _("nothing")
        text = _("{who} declares {held}.") if sinking else _("{who} has {held}.")
        return text.format(who=who, held=held)

    def _declaration(self, before: State, event: e.Declared) -> tuple[str, dict[str, Any]]:
        kind, deal = KIND_OF[event.rule], before.deal
        tops = [None if cards is None else best(kind, arranged(cards)) for cards in event.compared]
        sizes = [None if top is None else len(top) for top in tops]
        sums = [None if top is None else pips(top) for top in tops]
        # For cards that this viewer cannot see, use what was said aloud.
        for remark in deal.dialogue:
            if isinstance(remark, e.Counted):
                sums[remark.seat] = remark.pips or sums[remark.seat]
            elif remark.kind == kind and isinstance(remark, e.Called):
                sizes[remark.seat] = remark.said.size if remark.said else 0
            elif (
                remark.kind == kind and isinstance(remark, e.Answered) and remark.answer == "uguale"
            ):
                sizes[remark.seat] = sizes[1 - remark.seat]
        seat = event.seat or 0
        if event.scored:
            sizes[seat] = event.scored[0].size
        facts: dict[str, Any] = {"cards": self._by_name(event.compared)}
        facts["lengths"] = self._by_name(sizes)
        if kind == "point":
            facts["pips"] = self._by_name(sums)
        own, other = (sums if kind == "point" and sizes[0] == sizes[1] else sizes)[:: 1 - 2 * seat]
        verdict = _comparison(kind, event.seat is None, sizes[0] == sizes[1], None in (own, other))
        parts = [verdict.format(who=self.players[seat], size=sizes[seat], own=own, other=other)]
        for player in (seat, 1 - seat):
            if (cards := event.compared[player]) is not None:
                parts.append(
                    self._cards_held(kind, self.players[player], cards, before.options.sinking)
                )
        for each in event.scored if len(event.scored) > 1 else ():
            name = combination_name(kind, each, before.options)
            parts.append(_("{points} for {what}.").format(points=worth(kind, each.size), what=name))
        return " ".join(parts), facts

    def _card(self, deal: Deal, event: e.Played, who: str) -> tuple[str, dict[str, Any]]:
        if HIDDEN in (event.card, *(played.card for played in deal.trick)):
            return _("A card of this trick is forgotten."), {"card": event.card}
        if not deal.trick:
            text = _("{who} won the previous trick, and may lead any card.")
            if not deal.tricks:
                text = _("{who} is elder, and may lead any card.")
            if event.seat != (deal.tricks[-1].winner if deal.tricks else deal.elder):
                text = _("The lead was answered, so it stands.")
            return text.format(who=who), {"card": event.card}
        led = deal.trick[0].card
        text = _("{who} has no card of the suit of {led}, and may play any.")
        if led[1] == event.card[1]:
            text = _("{who} must follow suit to {led}.")
        hidden = HIDDEN in deal.hands[event.seat]
        allowed = None if hidden else playable(deal, event.seat)
        facts = {"card": event.card, "led": led, "allowed": allowed}
        return text.format(who=who, led=label(led)), facts

    def _jump(self, before: State, event: e.Jumped) -> str:
        if event.rule == "piquet.pique":
            if before.options.pique == "open":
                return _("A point made in play took {who} from 29 to 30, which jumps to 60.")
            return _("{who} reached 30 in play while {other} had scored nothing.")
        if before.options.repique == "shutout":
            return _("{who} made {own} by declarations alone, and {other} scored none.")
        return _(
            "{who} made {own} by declarations alone before {other} had scored. The order of "
            "reckoning is carte blanche, point, sequences, sets: what comes later cannot stop it."
        )

    def _ending(
        self, before: State, event: e.Extended | e.GameOver, seat: int
    ) -> tuple[str, dict[str, Any]]:
        own, other = event.scores[seat], event.scores[1 - seat]
        facts: dict[str, Any] = {"scores": self._by_name(event.scores)}
        if isinstance(event, e.Extended):
            text = _("Both have {own} after the last deal, so they play two more.")
        elif event.rule == "piquet.resign":
            text = _("A player who resigns loses, whatever the score.")
        elif event.rule == "piquet.game":
            facts["target"] = before.options.target
            text = _("{who} has {own}, and the first to reach {target} wins at once.")
            if is_double(before, event):
                facts["double"] = True
                text += " " + _("{loser} has less than 50, so it is a double game.")
        else:
            facts["settlement"] = event.settlement
            text = _("{loser} reached 100, so the difference counts: {base} + {own} − {other}.")
            if event.seat is None:
                text = _("Both have {own} after the extra deals too.")
            elif event.settlement is None:
                text = _("The settlement depends on what is forgotten.")
                if other + before.slack[1 - seat] < RUBICON:
                    text = _("{loser} is rubiconed, under 100.") + f" {text}"
                elif other < RUBICON:
                    text = _("Whether {loser} is rubiconed depends on what is forgotten.")
            elif other < RUBICON:
                text = _(
                    "{loser} is rubiconed, under 100, so the sum counts: {base} + {own} + {other}."
                )
        names = {"who": self.players[seat], "loser": self.players[1 - seat]}
        target = before.options.target
        return text.format(own=own, other=other, target=target, base=PARTIE, **names), facts


def chose_to_deal(event: e.DealerChosen) -> bool:
    seat = event.seat or 0
    return HEIGHT[event.cards[seat]] > HEIGHT[event.cards[1 - seat]]


def _comparison(kind: CallKind, tied: bool, equally_long: bool, half_hidden: bool) -> str:
    if kind == "point" and equally_long:
        if tied:
            return _("Both have {size} of a suit with {own} pips, so nobody scores.")
        if half_hidden:
            return _("Both have {size} of a suit, so pips decide, and {who} has more.")
        return _("Both have {size} of a suit, so pips decide: {own} against {other}.")
    if tied:
        return _("Both have the same length and the same top card, so nobody scores.")
    if equally_long:
        return _("Both have {size} cards, so the higher rank decides for {who}.")
    if half_hidden:
        return _("The answer shows that {who}'s is the better.")
    return _("{who} has more cards: {own} against {other}.")
