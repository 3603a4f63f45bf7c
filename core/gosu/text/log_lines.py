"""Makes the log's line for each event, by filling in its phrase with names and cards."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import HIDDEN, known
from moviola.core.gosu.model.moves import NO, NUMBERS, YES, Answer, Destination, DoByHand, Spot
from moviola.core.gosu.model.power_tasks import Apply, Begin, Source
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.by_hand_powers import deed_of, has_amount
from moviola.core.gosu.rules.conditions import printed_amount
from moviola.core.gosu.text.card_text import action_text, by_hand_name, effect_text, pile_name
from moviola.core.gosu.text.event_phrases import phrase_of
from moviola.core.gosu.text.notation import spell_answer
from moviola.core.gosu.text.noun_phrases import cards_text, tokens_text
from moviola.core.translation import _, listing
from moviola.core.user_text import by_name


def with_payment(move: str, cards: tuple[str, ...]) -> str:
    return _("{move}, paying {cards}").format(move=move, cards=_named(cards)) if cards else move


def _named(cards: Sequence[str]) -> str:
    """Lists the known cards by name, and then the number of hidden ones."""
    unknown = [cards_text(cards.count(HIDDEN))] if HIDDEN in cards else []
    return listing([*known(cards), *unknown])


class Log:
    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players

    def line(self, before: State, event: e.GosuEvent) -> str:
        phrase, fields = phrase_of(before, event), self.fields(before, event)
        text = phrase.text.format_map(fields)
        if phrase.subject == "card":
            text = f"{fields['by']} {text}"
        elif phrase.subject == "player":
            text = f"{fields['who']} {text}"
            text = f"{fields['by']}: {text}" if fields["by"] else text
        if isinstance(event, e.Consequence) and event.by_hand:
            return _("{text} (by hand)").format(text=text)
        return with_payment(text, fields.get("paying", ()))

    def fields(self, before: State, event: e.GosuEvent) -> dict[str, Any]:
        """The values for the placeholders of the event's phrase."""
        fields = asdict(event)
        if fields.get("seat") is not None:
            fields["who"] = self.players[fields["seat"]]
        if isinstance(fields.get("by"), Source):
            fields["by"] = fields["by"].card
        if "card" in fields:
            fields["card"] = _named([fields["card"]])
        if "cards" in fields:
            fields["cards"] = _named(fields["cards"])
        if "tokens" in fields:
            fields["tokens"] = tokens_text(fields["tokens"])
        return fields | self._special_fields(before, event)

    def _special_fields(self, before: State, event: e.GosuEvent) -> dict[str, Any]:
        match event:
            case e.Dealt():
                return {"who": self.players[event.advantage]}
            case e.Arranged():
                return {"who": self.players[event.position.advantage]}
            case e.Chose():
                return {"answers": listing(self.option(before, each) for each in event.answers)}
            case e.DoneByHand():
                return {"deed": self.by_hand_text(deed_of(event))}
            case e.Fired():
                return {"goblin": self._goblin(event.seat, event.by.card, event.by.place)}
            case e.Fizzled():
                effect = event.instead or before.effect(Begin(event.by, event.power, event.effect))
                measured = effect if isinstance(effect, v.AmountEffect) else None
                amount = printed_amount(before, event.by.seat, measured) if measured else 1
                return {"effect": action_text(effect, amount)}
            case e.Looked(at=int(other)):
                return {"other": self.players[other]}
            case e.Moved():
                return {
                    "pile": pile_name(event.origin),
                    "destination": self.destination(Destination(event.to, event.to_seat)),
                }
            case e.Swapped(other=Source(seat, place, card)):
                goblin = self._goblin(event.seat, event.card, event.place)
                return {"goblin": goblin, "other": self._goblin(seat, card, place)}
            case e.Deployed():
                return {"pile": pile_name("discard" if event.from_discard else "hand")}
            case e.GoblinOutcome():
                return {"goblin": self._goblin(event.seat, event.card, event.place)}
            case e.Arrived():
                return {"goblin": self._goblin(event.seat, event.old, event.place)}
            case e.StrengthChanged():
                return {"amount": abs(event.change), "change": f"{event.change:+}"}
            case e.Reshuffled():
                return {"cards": cards_text(len(event.deck))}
            case e.RoundBegan():
                return {"number": before.round + 1}
            case e.BattleFought():
                counts = ((self.players[at], event.strengths[at]) for at in before.seats_from(0))
                return {"counts": by_name(counts)}
            case e.GameWon():
                cards = listing(dict.fromkeys(source.card for source in event.by))
                return {"who": listing(self.players[at] for at in event.winners), "cards": cards}
            case _:
                return {}

    def option(self, state: State, answer: Answer) -> str:
        """One possible answer, in words."""
        task = state.question.task if state.question else None
        effect = state.effect(task) if isinstance(task, Apply) else None
        match answer:
            case Spot(seat=seat, place=place):
                return self._goblin(seat, state.name_at(seat, place), place)
            case int():
                return self.players[answer]
            case str() if isinstance(effect, v.Either) and answer in NUMBERS[: len(effect.of)]:
                return effect_text(effect.of[NUMBERS.index(answer)])
            case str() if answer == NO and isinstance(effect, v.ByHand):
                return _("done")
            case str() if answer == NO and isinstance(effect, v.CardEffect) and effect.up_to:
                return _("stop")
            case str():
                return {YES: _("yes"), NO: _("no")}.get(answer) or _named([answer])

    def by_hand_text(self, move: DoByHand) -> str:
        details = [str(move.amount)] if has_amount(move) else []
        details += [] if move.target is None else [spell_answer(move.target, self.players)]
        details += [pile_name("removed")] if move.from_removed else []
        details += [self.destination(move.to)] if move.to else []
        details += [spell_answer(move.other, self.players)] if move.other else []
        return (
            f"{by_hand_name(move.do)} ({', '.join(details)})" if details else by_hand_name(move.do)
        )

    def destination(self, to: Destination) -> str:
        return {
            "hand": _("to {who}'s hand"),
            "army": _("to {who}'s army"),
            "deck": _("to the top of the deck"),
            "discard": _("to the discards"),
            "removed": _("out of the game"),
        }[to.pile].format(who=spell_answer(to.seat or 0, self.players))

    def _goblin(self, seat: int, card: str, place: str) -> str:
        return _("{who}'s {card} at {place}").format(who=self.players[seat], card=card, place=place)
