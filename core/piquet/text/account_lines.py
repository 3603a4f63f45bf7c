"""Log lines and explanations for the events of a deal that is ruled from an account."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from moviola.core.findings import scores_text
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.account import Account
from moviola.core.piquet.model.cards import HAND_SIZE, known, labels
from moviola.core.piquet.model.options import CLASSIC
from moviola.core.piquet.model.state import State, add_for_seat
from moviola.core.piquet.text.irregularity_laws import fault_of, remedy_for
from moviola.core.piquet.text.terms import CALLS_NOTHING, answer_word, call_name, score_texts
from moviola.core.piquet.text.uncertain_scores import doubt_line
from moviola.core.translation import _


def line(before: State, event: e.AccountEvent, players: tuple[str, ...]) -> str:
    seat, options = getattr(event, "seat", None) or 0, before.options
    who = players[seat]
    match event:
        case e.Recounted(account=account):
            text = _("Deal {number}: {who} deals, as it is remembered")
            if account.scored is not None:
                text = _("Deal {number}: {who} deals, from the score pad")
            return text.format(number=before.deal_number + 1, who=players[account.dealer])
        case e.Placed():
            return _("The hands are made out, as far as they can be")
        case e.Quoted(words=(), answer=None):
            return _(CALLS_NOTHING[event.kind]).format(who=who)
        case e.Quoted():
            said = [answer_word(event.answer, options)] if event.answer else []
            said += [] if event.words is None else [call_name(event.kind, event.words, options)]
            if event.answer:
                return f"{who}: {', '.join(said)}"
            return _("{who} calls {what}").format(who=who, what="".join(said))
        case e.Remedied():
            return fault_of(event, players, options)
        case e.Penalized():
            text = _("{who} loses the {points} counted in this deal")
            return text.format(who=who, points=-event.points)
        case e.Doubted():
            return doubt_line(event, players, options)
        case e.Tallied(tricks=(first, second)):
            text = _("The deal is played out")
            if first + second == HAND_SIZE:
                text = _("The deal is played out, {first} tricks to {second}")
            return text.format(first=first, second=second)
        case e.Bounded(rule="piquet.pad"):
            return _("{who} +{points} on the score pad").format(who=who, points=event.points)
        case e.Bounded():
            points = add_for_seat(before.deal.points, seat, event.points)
            total = score_texts(points, event.slack)[seat]
            text = _("{who} has {total} in this deal")
            if event.points:
                text = _("{who} +{points} whatever is forgotten, for {total} in this deal")
            return text.format(who=who, points=event.points, total=total)


def reason(
    before: State, event: e.AccountEvent, players: tuple[str, ...]
) -> tuple[str, str, dict[str, Any]]:
    seat = getattr(event, "seat", None) or 0
    match event:
        case e.Recounted(account=account):
            return _account(account, players)
        case e.Placed(hands=hands):
            text = _("{who} held {cards}.")
            held = [
                text.format(who=who, cards=labels(hand))
                for who, hand in zip(players, hands, strict=True)
                if known(hand)
            ]
            lead = _("The exchange and the play show who held a card, or it stays unknown.")
            return (
                event.rule,
                " ".join((lead, *held)),
                {"hands": dict(zip(players, hands, strict=True))},
            )
        case e.Quoted():
            text = _("What was said is taken as true, unless the cards show otherwise.")
            facts = {"call": to_builtins(event.words), "answer": event.answer}
            return f"piquet.{event.kind}", text, facts
        case e.Remedied():
            facts = {"remedy": event.remedy, "waived": event.waived}
            return event.rule, remedy_for(event, players, before.options), facts
        case e.Penalized():
            points = add_for_seat(before.deal.points, seat, event.points)
            text = _("{who} scores nothing in the deal, which is corrected to {scores}.")
            text = text.format(who=players[seat], scores=scores_text(players, points))
            return event.rule, text, {"deal_scores": dict(zip(players, points, strict=True))}
        case e.Doubted():
            text = _("The deals that fit the account differ here, and the referee does not guess.")
            return event.rule, text, {"unless": to_builtins(event.unless)}
        case e.Tallied():
            text = _("The rest of the play is not on record card by card.")
            return "piquet.account", text, {"tricks": dict(zip(players, event.tricks, strict=True))}
        case e.Bounded(rule="piquet.pad"):
            return event.rule, _("Only the deal's totals are known."), {}
        case e.Bounded():
            least = before.deal.points[seat] + event.points
            most = least + event.slack[seat]
            text = _(
                "No deal that fits the account gives {who} less than {least}, or more than {most}."
            )
            text = text.format(who=players[seat], least=least, most=most)
            return event.rule, text, {"range": [least, most]}


def _account(account: Account, players: tuple[str, ...]) -> tuple[str, str, dict[str, Any]]:
    facts = {"dealer": players[account.dealer], "elder": players[account.elder]}
    if account.scored is not None:
        return "piquet.pad", _("Only the deal's totals are known."), facts
    text = _("{elder} is elder. The rulings follow from all that is remembered of the deal.")
    return "piquet.account", " ".join([text.format(**facts), *_play(account)]), facts


def _play(account: Account) -> Iterator[str]:
    if known(account.play):
        tricks = (labels(account.play[at : at + 2]) for at in range(0, len(account.play), 2))
        yield _("The play was {play}.").format(play=", ".join(tricks))


def evidence_lines(account: Account, players: tuple[str, ...]) -> Iterator[str]:
    """The account's cards and calls, for the verdict on a refused account, which has no events."""
    for seat in (account.elder, account.dealer):
        who, part = players[seat], account.parts[seat]
        if known(part.hand):
            yield _("{who} held {cards}.").format(who=who, cards=labels(part.hand))
        if part.discards:
            yield _("{who} discarded {cards}.").format(who=who, cards=labels(part.discards))
        for kind, words in part.calls.items():
            if all(said.is_a(kind) for said in words):
                what = call_name(kind, words, CLASSIC)
                yield _("{who} calls {what}").format(who=who, what=what) + "."
    if account.talon and known(account.talon):
        yield _("The talon was {cards}.").format(cards=labels(account.talon))
    yield from _play(account)
