"""A game of Gosu as a log."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from moviola.core.events import Refusal, Resigned
from moviola.core.game import Explanation
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import NO, YES, Answer, GosuMove, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.vocabulary import Measured
from moviola.core.gosu.rules.lasting import printed_amount
from moviola.core.gosu.text import notation, picture, summary
from moviola.core.gosu.text.card_text import clan_name, deed, so_many_cards, so_many_tokens
from moviola.core.gosu.text.explanations import Explainer, question_text
from moviola.core.language import _, listing, ngettext
from moviola.core.picture import Picture
from moviola.core.viewpoint import Viewpoint


def _paid(move: str, cards: tuple[str, ...]) -> str:
    return _("{move}, paying {cards}").format(move=move, cards=listing(cards)) if cards else move


class Narrator:
    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players
        self._painter = picture.Painter(players)

    def line(self, before: State, event: e.GosuEvent) -> str:
        match event:
            case e.Outcome():
                return self._outcome(before, event)
            case e.Drew() | e.Reshuffled() | e.RoundStopped() | e.RoundBegan():
                return self._table(before, event)
            case e.BattleFought() | e.BattleWon() | e.GameWon():
                return self._result(before, event)
            case _:
                return self._move(before, event)

    def explain(self, before: State, event: e.GosuEvent) -> Explanation:
        return Explainer(self.players, before).explain(event, self.line(before, event))

    def refusal(self, refusal: Refusal) -> Explanation:
        facts, words = dict(refusal.facts), dict(refusal.facts)
        for key, value in refusal.facts.items():
            if key == "player":
                facts[key] = words[key] = self.players[value]
            elif key == "clan":
                words[key] = clan_name(value)
            elif key in ("cost", "paid"):
                words[key] = so_many_cards(value)
            elif key == "choice":
                facts[key] = words[key] = notation.spell_answer(value, self.players)
            elif key == "choices":
                facts[key] = [notation.spell_answer(answer, self.players) for answer in value]
                words[key] = ", ".join(dict.fromkeys(facts[key]))
            elif key == "where":
                facts[key] = [self._whereabouts(at) for at in value]
                words[key] = ", ".join(facts[key])
        return Explanation(refusal.rule, _(refusal.reason).format(**words), facts)

    def question(self, state: State) -> str:
        """The open question, put to the player who must answer it; empty if there is none."""
        return question_text(state, state.question) if state.question else ""

    def option(self, state: State, answer: Answer) -> str:
        """One possible answer, in words."""
        match answer:
            case Spot(seat=seat, place=place):
                card = state.players[seat].army[place].card.name
                return self._goblin(seat, card, place)
            case int():
                return self.players[answer]
            case str():
                return {YES: _("yes"), NO: _("no")}.get(answer, answer)

    def spell(self, move: GosuMove) -> str:
        return notation.spell(move, self.players)

    def advise(self, move: GosuMove) -> str:
        match move:
            case m.Play():
                text = _("play {card}")
            case m.Mutate(from_discard=True):
                text = _("mutate {place} into {card} from the discards")
            case m.Mutate():
                text = _("mutate {place} into {card}")
            case m.Activate():
                text = _("activate {place}")
            case m.DrawCards():
                return _("draw {cards}").format(cards=so_many_cards(move.count))
            case m.Pass():
                return _("pass")
            case m.Choose():
                words = {YES: _("yes"), NO: _("no")}
                answers = (notation.spell_answer(each, self.players) for each in move.answers)
                return _("choose {what}").format(what=listing(words.get(a, a) for a in answers))
            case _:
                return self.spell(move)
        return _paid(text.format_map(asdict(move)), getattr(move, "paying", ()))

    def parse(self, state: State, text: str) -> GosuMove:
        return notation.parse_move(state, text, self.players)

    def picture(self, state: State) -> Picture:
        return self._painter.picture(state)

    def spotlight(self, before: State, event: e.GosuEvent) -> Sequence[str]:
        return picture.spotlight(before, event)

    def doubts(self, state: State) -> Sequence[str]:
        return ()

    def summary(self, state: State, viewpoint: Viewpoint) -> dict[str, Any]:
        return summary.summary(state, self.players, viewpoint)

    def _goblin(self, seat: int, card: str, place: str) -> str:
        return _("{who}'s {card} at {place}").format(who=self.players[seat], card=card, place=place)

    def _whereabouts(self, at: int | Spot | str) -> str:
        match at:
            case Spot():
                return notation.spell_answer(at, self.players)
            case int():
                return _("{who}'s hand").format(who=self.players[at])
            case str():
                return _("the deck") if at == "deck" else _("the discard pile")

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
            case Resigned():
                text = _("{who} resigns")
        text = text.format_map(asdict(event) | words | {"who": self.players[event.seat]})
        return _paid(text, getattr(event, "paying", ()))

    def _outcome(self, before: State, event: e.PowerEvent) -> str:
        words = asdict(event) | {"who": self.players[event.seat], "by": event.by.card}
        if isinstance(event, e.GoblinOutcome):
            words["goblin"] = self._goblin(event.seat, event.card, event.place)
        match event:
            case e.Fired():
                text = _("{goblin} fires")
                words["goblin"] = self._goblin(event.seat, event.by.card, event.by.place)
            case e.Asked():
                text = _("{by} asks {who} to choose")
            case e.BonusEarned():
                text = _("{by}: {who} is behind, so the bracket applies")
            case e.Fizzled():
                unmet = _("{by}: the condition for “{effect}” is not met")
                text = unmet if event.unmet else _("{by}: “{effect}” has nothing left to act on")
                effect = before.cards.named[event.by.card].powers[event.power].effects[event.effect]
                amount = (
                    printed_amount(before, event.by.seat, effect)
                    if isinstance(effect, Measured)
                    else 1
                )
                words["effect"] = deed(effect, amount)
            case e.Discarded():
                text, words["cards"] = _("{by}: {who} discards {cards}"), listing(event.cards)
            case e.Buried():
                text, words["cards"] = (
                    _("{by} discards {cards} from the deck"),
                    listing(event.cards),
                )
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

    def _table(
        self, before: State, event: e.Drew | e.Reshuffled | e.RoundStopped | e.RoundBegan
    ) -> str:
        match event:
            case e.Drew():
                text = _("{by}: {who} draws {cards}") if event.by else _("{who} draws {cards}")
                cards = (
                    so_many_cards(len(event.cards))
                    if HIDDEN in event.cards
                    else listing(event.cards)
                )
                return text.format(
                    by=event.by and event.by.card, who=self.players[event.seat], cards=cards
                )
            case e.Reshuffled():
                text = _("The discards are shuffled into a new deck of {cards}")
                return text.format(cards=so_many_cards(len(event.deck)))
            case e.RoundStopped():
                text = _("The round is stopped: the limit of turns and powers is {limit}")
                return text.format(limit=event.limit)
            case e.RoundBegan():
                text = _("Round {number} begins, and {who} starts")
                return text.format(number=before.round + 1, who=self.players[event.seat])

    def _result(self, before: State, event: e.BattleFought | e.BattleWon | e.GameWon) -> str:
        match event:
            case e.BattleFought():
                counts = (
                    f"{self.players[at]} {event.strengths[at]}" for at in before.seats_from(0)
                )
                return _("The great battle: {counts}").format(counts=", ".join(counts))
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
