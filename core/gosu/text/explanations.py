"""Explains each event: its rule, applied to the actual cards and numbers."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from moviola.core.events import Resigned, Ruling
from moviola.core.game import Explanation
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import HIDDEN, NUMERALS
from moviola.core.gosu.model.moves import BATTLES_TO_WIN
from moviola.core.gosu.model.power_tasks import Consent, Source
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import strengths, strongest
from moviola.core.gosu.rules.checks import CARDS_FOR_TOKENS, NEW_CLAN_COST
from moviola.core.gosu.rules.lasting_effects import strength_bonuses
from moviola.core.gosu.text.card_text import action_text, card_text, power_text
from moviola.core.gosu.text.notation import spell_answer
from moviola.core.gosu.text.noun_phrases import cards_text, clan_name, tokens_text
from moviola.core.translation import N_, _, listing
from moviola.core.user_text import by_name, one_line

Facts = dict[str, Any]

_CONSEQUENCES: dict[type, str] = {
    e.Trapped: N_("Until the round ends it has no value, shows no clan and has no powers."),
    e.Released: N_("It is face up again, which is not entering play."),
    e.Destroyed: N_("It was free, with no card above it or to its right, and is discarded."),
    e.Returned: N_("It was free, with no card above it or to its right."),
    e.Deployed: N_("It enters play at no cost, whatever clans the army shows."),
    e.Swapped: N_("Neither goblin enters play, and a token on either stays spent."),
    e.TurnGranted: N_("The extra turn comes first, and then play goes on in seat order."),
    e.Copied: N_("It acts as if that power were its own."),
    e.ChainStopped: N_("The powers that were still waiting do not fire."),
}


class Explainer:
    """Explains an event, given the state before it."""

    def __init__(self, players: tuple[str, ...], before: State) -> None:
        self.players = players
        self.before = before

    def explain(self, event: e.GosuEvent, line: str) -> Explanation:
        facts = self._facts(event)
        if isinstance(event, Ruling):
            rule, why = event.rule, self._ruling(event, facts)
        else:
            rule, why = self._move(event, facts)
        return Explanation(rule, why, facts, line)

    def _facts(self, event: e.GosuEvent) -> Facts:
        """The event's fields, with names for seats, and without the referee's internal ones."""
        facts: Facts = {}
        for key in event.__struct_fields__:
            value = getattr(event, key)
            if (
                key in ("rule", "task", "waiting", "deck", "position", "hands", "instead")
                or value is None
            ):
                continue
            if key in ("by_hand", "deferred", "secret") and not value:
                continue
            if key in ("seat", "advantage", "at"):
                facts["player" if key == "seat" else key] = self.players[value]
            elif key in ("winners", "victors"):
                facts[key] = [self.players[seat] for seat in value]
            elif key in ("answers", "options"):
                facts[key] = [spell_answer(answer, self.players) for answer in value]
            elif key == "target":
                facts[key] = spell_answer(value, self.players)
            elif key in ("by", "about"):
                many = isinstance(value, tuple)
                facts[key] = [*map(self._source, value)] if many else self._source(value)
            elif key == "cards":
                facts |= {"count": len(value), key: None if HIDDEN in value else [*value]}
            else:
                facts[key] = [*value] if isinstance(value, tuple) else value
        return facts

    def _source(self, source: Source) -> Facts:
        return {"player": self.players[source.seat], "place": source.place, "card": source.card}

    def _by_name(self, counts: Sequence[int]) -> dict[str, int]:
        return {self.players[seat]: counts[seat] for seat in self.before.seats_from(0)}

    def _move(self, event: e.MoveEvent, facts: Facts) -> tuple[str, str]:
        match event:
            case e.Dealt():
                text = _(
                    "Each player has {cards} and two tokens, and the holder of the token starts."
                )
                return "gosu.setup", text.format(cards=cards_text(len(event.hands[0])))
            case e.Arranged():
                return "gosu.setup", _("It comes from a score sheet, not from a deal.")
            case e.Played():
                return self._played(event, facts)
            case e.Mutated():
                return self._mutated(event, facts)
            case e.Activated():
                text = _("A token lies on {card} until the round ends, and its power fires.")
                return "gosu.activate", text.format(card=event.card)
            case e.TokensSpent():
                text = _("With {tokens} a player draws {cards}.")
                cards = cards_text(CARDS_FOR_TOKENS[event.tokens])
                return "gosu.draw", text.format(tokens=tokens_text(event.tokens), cards=cards)
            case e.Passed():
                return "gosu.pass", _("Whoever passes has no more turns this round.")
            case e.Chose():
                question = self.before.question
                return "gosu.power", self._reads(question.by) if question else ""
            case e.Redrew():
                return "gosu.redraw", _("It goes back into the deck, and as many cards are drawn.")
            case e.Invoked():
                return "gosu.by_hand", self._reads(Source(event.seat, event.place, event.card))
            case e.DoneByHand():
                text = _("It is possible. Whether the text allows it is for the players to say.")
                question = self.before.question
                return "gosu.by_hand", f"{text} {self._reads(question.by)}" if question else text
            case Resigned():
                return "gosu.resign", _("That army takes no further part in the game.")

    def _played(self, event: e.Played, facts: Facts) -> tuple[str, str]:
        card, army = self.before.cards.named[event.card], self.before.players[event.seat].army
        facts |= {"clan": card.clan, "level": card.level, "cost": len(event.paying)}
        if card.level > 1 and not all(army.shows(card.clan, row) for row in range(1, card.level)):
            text = _("The {clan} clan is missing below it, which only a power can allow.")
        elif card.level == 3:
            text = _("Rows I and II show the {clan} clan, and level III costs nothing.")
        elif card.level == 2:
            text = _("Row I shows the {clan} clan, and level II costs nothing.")
        elif not army.rows[0]:
            text = _("Row I was empty, so it costs nothing.")
        elif army.shows(card.clan, 1):
            text = _("Row I already shows the {clan} clan, so it costs nothing.")
        elif len(event.paying) == NEW_CLAN_COST:
            text = _("Row I did not show the {clan} clan, so it costs {cost}.")
        else:
            text = _("Row I did not show the {clan} clan, and powers in play make that {cost}.")
        rule = "gosu.cost" if card.level == 1 else "gosu.clan"
        return rule, text.format(clan=clan_name(card.clan), cost=cards_text(len(event.paying)))

    def _mutated(self, event: e.Mutated, facts: Facts) -> tuple[str, str]:
        old, cost = self.before.cards.named[event.old], len(event.paying)
        facts |= {"level": old.level, "cost": cost}
        if cost == old.mutation:
            text = _("Both are of level {level}, and {old} mutates for {cost}.")
        else:
            text = _("Both are of level {level}, and powers in play let {old} mutate for {cost}.")
        if event.from_discard and old.clan == "dark":
            text += " " + _("As a Dark goblin, it may become a discarded card.")
        elif event.from_discard:
            text += " " + _("Only a power lets it become a discarded card, as it is not Dark.")
        text = text.format(level=NUMERALS[old.level], old=old.name, cost=cards_text(cost))
        return "gosu.zombie" if event.from_discard else "gosu.mutation", text

    def _reads(self, source: Source) -> str:
        text = card_text(self.before.cards.named[source.card])
        return _("{card} reads: “{text}”").format(card=source.card, text=text)

    def _ruling(self, event: e.PowerEvent | e.TableEvent | e.ResultEvent, facts: Facts) -> str:
        match event:
            case e.Outcome():
                return self._outcome(event, facts)
            case e.Drew(by=Source() as by):
                return self._reads(by)
            case e.Drew(rule="gosu.redraw") | e.Shuffled(rule="gosu.redraw"):
                return _("An opening hand with no card of level I may be drawn again.")
            case e.Shuffled():
                return _("A power shuffles it, as every search of the deck does.")
            case e.Arrived():
                return _("Under these rules the new card waits for the power of the old one.")
            case e.TurnEnded():
                return _("A power waits for this.")
            case e.Drew():
                return _("The tokens draw from the top of the deck.")
            case e.Reshuffled():
                return _("The deck ran out with cards still to draw.")
            case e.RoundStopped():
                return _("Everyone is taken to have passed, so that no game goes on for ever.")
            case e.BattleFought():
                facts["strengths"] = self._by_name(event.strengths)
                return " ".join(map(self._count, self.before.seats_from(0)))
            case e.BattleWon():
                return self._battle_won(event, facts)
            case e.RoundBegan():
                return self._round_began(facts)
            case e.GameWon(rule="gosu.special"):
                return " ".join(dict.fromkeys(map(self._reads, event.by)))
            case e.GameWon(rule="gosu.resign"):
                return _("Everyone else has resigned.")
            case e.GameWon():
                facts["battles"] = self._by_name(self.before.scores)
                text = _("It takes {count} great battles, and the score is {scores}.")
                return text.format(count=BATTLES_TO_WIN, scores=by_name(facts["battles"].items()))

    def _outcome(self, event: e.PowerEvent, facts: Facts) -> str:
        powers = self.before.cards.named[event.by.card].powers
        match event:
            case e.Fired():
                text = _("The power reads: “{text}”").format(text=power_text(powers[event.power]))
                if event.about:
                    cause = _("It answers the arrival of {card} at {place}.")
                    return f"{cause.format(card=event.about.card, place=event.about.place)} {text}"
                return text
            case e.BonusEarned() | e.Fizzled(rule="gosu.behind"):
                facts["battles"] = self._by_name(self.before.scores)
                text = _(
                    "A player is behind when an opponent has won more great battles, and the "
                    "score is {scores}."
                )
                scores = by_name(facts["battles"].items())
                return f"{text.format(scores=scores)} {self._reads(event.by)}"
            case e.Fizzled(unmet=True):
                return self._reads(event.by)
            case e.Fizzled():
                text = _("An effect does as much as it can, and for {who} it can do no more.")
                return f"{text.format(who=self.players[event.seat])} {self._reads(event.by)}"
            case e.Asked(kind="consent" | "by_hand"):
                return question_text(self.before, event)
            case e.Asked():
                return f"{question_text(self.before, event)} {self._reads(event.by)}"
            case _:
                return f"{_(_CONSEQUENCES.get(type(event), ''))} {self._reads(event.by)}".lstrip()

    def _count(self, seat: int) -> str:
        """One army's strength, as a sum."""
        player = self.before.players[seat]
        parts = [_("{value} from goblins face up").format(value=player.army.value)]
        for goblin, bonus in strength_bonuses(self.before, seat):
            parts.append(_("{bonus} from {card}").format(bonus=f"{bonus:+}", card=goblin.card.name))
        if player.round_bonus:
            parts.append(_("{bonus} for this round").format(bonus=f"{player.round_bonus:+}"))
        text = _("{who} counts {parts}.").format(who=self.players[seat], parts=listing(parts))
        if trapped := [goblin.card.name for goblin in player.army.goblins if goblin.trapped]:
            text += " " + _("Trapped, and so not counted: {cards}.").format(cards=listing(trapped))
        return text

    def _battle_won(self, event: e.BattleWon, facts: Facts) -> str:
        counted, holder = strengths(self.before), self.before.advantage or 0
        facts["strengths"] = self._by_name(counted)
        if event.rule == "gosu.battle":
            text = _("The greatest strength wins: {strengths}.")
            return text.format(strengths=by_name(facts["strengths"].items()))
        tied = strongest(self.before, counted)
        facts |= {"tied": [self.players[seat] for seat in tied], "advantage": self.players[holder]}
        if holder in tied:
            text = _("{tied} are level at {strength}, and {holder} holds the advantage token.")
        else:
            text = _(
                "{tied} are level at {strength}. The advantage token is with {holder}, who is not "
                "among them, so each of them wins."
            )
        return text.format(
            tied=listing(facts["tied"]), strength=max(counted), holder=facts["advantage"]
        )

    def _round_began(self, facts: Facts) -> str:
        armies = (player.army for player in self.before.players)
        facts["released"] = [g.card.name for army in armies for g in army.goblins if g.trapped]
        text = _(
            "Armies and hands stay, all tokens return, and the advantage token says who starts."
        )
        if facts["released"]:
            text += " " + _("Face up again: {cards}.").format(cards=listing(facts["released"]))
        return text


def question_text(state: State, asked: e.Asked) -> str:
    task, card = asked.task, asked.by.card
    if isinstance(task, Consent):
        text = _("Use the power of {card}? {power}")
        return text.format(card=card, power=power_text(state.power(task)))
    effect = state.effect(task)
    if asked.kind == "player":
        text = _("Choose an opponent for {card}: {effect}.")
        return text.format(card=card, effect=action_text(effect, task.amount))
    if task.to:
        return _("Choose a card of your hand for {card} to move.").format(card=card)
    if isinstance(effect, v.ByHand):
        text = _("Carry out the text of {card} by hand: “{text}”")
        return text.format(card=card, text=one_line(effect.text))
    if isinstance(effect, v.Discard) and effect.is_at_once:
        text = _("Choose {cards} to discard for {card}.")
        return text.format(card=card, cards=cards_text(asked.count))
    if isinstance(effect, v.PlayerEffect):
        # The question is addressed to the player who does it.
        effect = replace(effect, who="you")
    return _("Choose for {card}: {effect}.").format(card=card, effect=action_text(effect, 1))
