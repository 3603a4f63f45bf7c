"""A game of Gosu as a log: a line for each event."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from moviola.core.events import Resigned
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import vocabulary as v
from moviola.core.gosu.model.cards import HIDDEN, known
from moviola.core.gosu.model.moves import NO, NUMBERS, YES, Answer, DoByHand, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Apply, Begin
from moviola.core.gosu.rules.by_hand import has_amount
from moviola.core.gosu.rules.lasting import printed_amount
from moviola.core.gosu.text.card_text import deed, deed_name, effect_text, pile_name
from moviola.core.gosu.text.notation import spell_answer
from moviola.core.gosu.text.nouns import so_many_cards, so_many_tokens
from moviola.core.translation import _, listing, ngettext
from moviola.core.user_text import by_name


def paid(move: str, cards: tuple[str, ...]) -> str:
    return _("{move}, paying {cards}").format(move=move, cards=_named(cards)) if cards else move


def _named(cards: Sequence[str]) -> str:
    """Those that are known, and then how many are not."""
    unknown = [so_many_cards(cards.count(HIDDEN))] if HIDDEN in cards else []
    return listing([*known(cards), *unknown])


class Log:
    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players

    def line(self, before: State, event: e.GosuEvent) -> str:
        if isinstance(event, e.MoveEvent):
            return self._move(before, event)
        if isinstance(event, e.ResultEvent):
            text = self._result(before, event)
        elif isinstance(event, e.TableEvent):
            text = self._table(before, event)
        else:
            text = self._outcome(before, event)
        by_hand = isinstance(event, e.Consequence) and event.by_hand
        return _("{text} (by hand)").format(text=text) if by_hand else text

    def option(self, state: State, answer: Answer) -> str:
        """One possible answer, in words."""
        task = state.question.task if state.question else None
        effect = state.effect(task) if isinstance(task, Apply) else None
        match answer:
            case Spot(seat=seat, place=place):
                card = state.players[seat].army[place].card.name
                return self._goblin(seat, card, place)
            case int():
                return self.players[answer]
            case str() if isinstance(effect, v.Either) and answer in NUMBERS[: len(effect.of)]:
                return effect_text(effect.of[NUMBERS.index(answer)])
            case str() if answer == NO and isinstance(effect, v.ByHand):
                return _("done")
            case str() if answer == NO and isinstance(effect, v.Selective) and effect.up_to:
                return _("stop")
            case str():
                return {YES: _("yes"), NO: _("no")}.get(answer) or _named([answer])

    def deed(self, move: DoByHand) -> str:
        details = [str(move.amount)] if has_amount(move) else []
        details += [] if move.target is None else [spell_answer(move.target, self.players)]
        return f"{deed_name(move.do)} ({', '.join(details)})" if details else deed_name(move.do)

    def handling(self, before: State, event: e.Looked | e.Moved) -> str:
        """What the player does, without the card that lets them."""
        who = self.players[event.seat]
        if isinstance(event, e.Moved):
            text = {
                "hand": _("{who} takes {card} {pile}"),
                "deck": _("{who} puts {card} {pile} on top of the deck"),
                "removed": _("{who} puts {card} {pile} out of the game"),
            }[event.to]
            return text.format(who=who, card=_named([event.card]), pile=pile_name(event.origin))
        if event.at is not None:
            text = _("{who} looks at {other}'s hand, and sees {cards}")
            return text.format(who=who, other=self.players[event.at], cards=_named(event.cards))
        if len(event.cards) == len(before.deck) > 9:
            return _("{who} looks through the deck").format(who=who)
        text = _("{who} looks at the top of the deck, and sees {cards}")
        return text.format(who=who, cards=_named(event.cards))

    def _goblin(self, seat: int, card: str, place: str) -> str:
        return _("{who}'s {card} at {place}").format(who=self.players[seat], card=card, place=place)

    def _move(self, before: State, event: e.MoveEvent) -> str:
        words: dict[str, Any] = {}
        match event:
            case e.Dealt():
                text = _("The cards are dealt, and {who} gets the advantage token")
                return text.format(who=self.players[event.advantage])
            case e.Arranged():
                text = _("The position is set out, and {who} holds the advantage token")
                return text.format(who=self.players[event.position.advantage])
            case e.Played():
                text = _("{who} plays {card} at {place}")
            case e.Mutated(deferred=True, from_discard=True):
                text = _("{who} begins to mutate {old} at {place} into {card} from the discards")
            case e.Mutated(deferred=True):
                text = _("{who} begins to mutate {old} at {place} into {card}")
            case e.Mutated(from_discard=True):
                text = _("{who} mutates {old} at {place} into {card} from the discards")
            case e.Mutated():
                text = _("{who} mutates {old} at {place} into {card}")
            case e.Activated():
                text = _("{who} activates {card} at {place}")
            case e.TokensSpent():
                text, words = (
                    _("{who} spends {tokens} to draw"),
                    {"tokens": so_many_tokens(event.tokens)},
                )
            case e.Passed():
                text = _("{who} passes")
            case e.Chose():
                text = _("{who} chooses: {answers}")
                words = {"answers": listing(self.option(before, each) for each in event.answers)}
            case e.Redrew():
                text = _("{who} shows a hand with no card of level I: {cards}")
                words = {"cards": _named(event.cards)}
            case e.Invoked():
                text = _("{who} takes up the text of {card} at {place}")
            case e.DoneByHand():
                text = _("{who} does by hand: {deed}")
                words = {"deed": self.deed(DoByHand(event.do, event.target, event.amount))}
            case Resigned():
                text = _("{who} resigns")
        text = text.format_map(asdict(event) | words | {"who": self.players[event.seat]})
        return paid(text, getattr(event, "paying", ()))

    def _outcome(self, before: State, event: e.PowerEvent) -> str:
        words = asdict(event) | {"who": self.players[event.seat], "by": event.by.card}
        if isinstance(event, e.GoblinOutcome):
            words["goblin"] = self._goblin(event.seat, event.card, event.place)
        if isinstance(event, e.Salvaged):
            words["card"] = _named([event.card])
        if isinstance(event, e.Discarded | e.Buried):
            words["cards"] = _named(event.cards)
        match event:
            case e.Fired():
                text = _("{goblin} fires")
                words["goblin"] = self._goblin(event.seat, event.by.card, event.by.place)
            case e.Asked(kind="by_hand"):
                text = _("{by}: {who} carries out its text")
            case e.Asked():
                text = _("{by} asks {who} to choose")
            case e.BonusEarned():
                text = _("{by}: {who} is behind, so the bracket applies")
            case e.Fizzled():
                unmet = _("{by}: the condition for “{effect}” is not met")
                text = unmet if event.unmet else _("{by}: “{effect}” has nothing left to act on")
                effect = event.instead or before.effect(Begin(event.by, event.power, event.effect))
                measured = effect if isinstance(effect, v.Measured) else None
                amount = printed_amount(before, event.by.seat, measured) if measured else 1
                words["effect"] = deed(effect, amount)
            case e.Discarded():
                text = _("{by}: {who} discards {cards}")
            case e.Buried():
                text = _("{by} discards {cards} from the deck")
            case e.Looked() | e.Moved():
                return f"{event.by.card}: {self.handling(before, event)}"
            case e.Copied():
                text = _("{by} uses the power of {card}")
            case e.Salvaged():
                text = _("{by}: {who} takes {card} from the discards")
            case e.Deployed(from_discard=True):
                text = _("{by}: {who} puts {card} at {place} from the discards")
            case e.Deployed():
                text = _("{by}: {who} puts {card} at {place} from the hand")
            case e.Destroyed():
                text = _("{by} destroys {goblin}")
            case e.Returned():
                text = _("{by} returns {goblin} to the hand")
            case e.Trapped():
                text = _("{by} traps {goblin}")
            case e.Released():
                text = _("{by} releases {goblin}")
            case e.Swapped():
                text = _("{by} changes places with {goblin}")
            case e.TokenRecovered(place=None):
                text = _("{by}: {who} takes back a token")
            case e.TokenRecovered():
                text = _("{by}: {who} takes back the token at {place}")
            case e.TokensDrained():
                text, words["tokens"] = (
                    _("{by}: {who} loses {tokens}"),
                    so_many_tokens(event.tokens),
                )
            case e.AdvantageTaken():
                text = _("{by}: {who} takes the advantage token")
            case e.TurnGranted():
                text = _("{by}: {who} gets another turn")
            case e.StrengthChanged(change=change) if change < 0:
                text, words["change"] = _("{by}: {who} loses {change} strength this round"), -change
            case e.StrengthChanged():
                text = _("{by}: {who} gains {change} strength this round")
            case e.ChainStopped():
                text = _("The chain stops before {by}: the limit of powers in a turn is {limit}")
        return text.format_map(words)

    def _table(self, before: State, event: e.TableEvent) -> str:
        match event:
            case e.Drew():
                text = _("{by}: {who} draws {cards}") if event.by else _("{who} draws {cards}")
                by, cards = event.by and event.by.card, _named(event.cards)
                return text.format(by=by, who=self.players[event.seat], cards=cards)
            case e.Shuffled():
                return _("The deck is shuffled")
            case e.Arrived():
                text = _("{card} takes the place of {goblin}")
                return text.format(
                    card=event.card, goblin=self._goblin(event.seat, event.old, event.place)
                )
            case e.TurnEnded():
                return _("{who}'s turn ends").format(who=self.players[event.seat])
            case e.Reshuffled():
                text = _("The discards are shuffled into a new deck of {cards}")
                return text.format(cards=so_many_cards(len(event.deck)))
            case e.RoundStopped():
                text = _("The round is stopped: the limit of turns and powers is {limit}")
                return text.format(limit=event.limit)
            case e.RoundBegan():
                text = _("Round {number} begins, and {who} starts")
                return text.format(number=before.round + 1, who=self.players[event.seat])

    def _result(self, before: State, event: e.ResultEvent) -> str:
        match event:
            case e.BattleFought():
                counts = {self.players[at]: event.strengths[at] for at in before.seats_from(0)}
                return _("The great battle: {counts}").format(counts=by_name(counts.items()))
            case e.BattleWon(rule="gosu.tie"):
                text = _("{who} wins the great battle on a tie")
                return text.format(who=self.players[event.seat])
            case e.BattleWon():
                return _("{who} wins the great battle").format(who=self.players[event.seat])
            case e.GameWon():
                text = ngettext("{who} wins the game", "{who} win the game", len(event.winners))
                text = text.format(who=listing(self.players[seat] for seat in event.winners))
                if not event.by:
                    return text
                cards = listing(dict.fromkeys(source.card for source in event.by))
                return _("{result} with {cards}").format(result=text, cards=cards)
