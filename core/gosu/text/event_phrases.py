"""The wording of every event. Both the log and the table's summary of a turn are made from it."""

from typing import Literal, NamedTuple

from moviola.core.events import Resigned
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.state import State
from moviola.core.translation import _, ngettext


class Phrase(NamedTuple):
    """Translated templates, to be filled in with `Log.fields`.

    With a `subject` they begin at the verb, so that a summary need not repeat who or what acts.
    Without one they are whole sentences.
    """

    text: str
    brief: str = ""  # for the summary of a turn, if `text` is too long for it
    subject: Literal["player", "card"] | None = None


def phrase_of(before: State, event: e.GosuEvent) -> Phrase:
    if isinstance(event, e.MoveEvent):
        return _move(event)
    if isinstance(event, e.TableEvent | e.ResultEvent):
        return _table(event)
    return _power(before, event)


def _player(text: str, brief: str = "") -> Phrase:
    return Phrase(text, brief, "player")


def _card(text: str) -> Phrase:
    return Phrase(text, subject="card")


def _move(event: e.MoveEvent) -> Phrase:
    match event:
        case e.Dealt():
            return Phrase(_("The cards are dealt, and {who} gets the advantage token"))
        case e.Arranged():
            return Phrase(_("The position is set out, and {who} holds the advantage token"))
        case e.Played():
            return Phrase(_("{who} plays {card} at {place}"), _("{who} plays {card}"))
        case e.Mutated():
            return Phrase(_mutation(event), _("{who} mutates {old} into {card}"))
        case e.Activated():
            return Phrase(_("{who} activates {card} at {place}"), _("{who} activates {card}"))
        case e.TokensSpent():
            return Phrase(_("{who} spends {tokens} to draw"), _("{who} spends {tokens}"))
        case e.Passed():
            return Phrase(_("{who} passes"))
        case e.Chose():
            return Phrase(_("{who} chooses: {answers}"))
        case e.Redrew():
            return Phrase(_("{who} shows a hand with no card of level I: {cards}"))
        case e.Invoked():
            return Phrase(_("{who} takes up the text of {card} at {place}"))
        case e.DoneByHand():
            return Phrase(_("{who} does by hand: {deed}"))
        case Resigned():
            return Phrase(_("{who} resigns"))


def _mutation(event: e.Mutated) -> str:
    if event.deferred and event.from_discard:
        return _("{who} begins to mutate {old} at {place} into {card} from the discards")
    if event.deferred:
        return _("{who} begins to mutate {old} at {place} into {card}")
    if event.from_discard:
        return _("{who} mutates {old} at {place} into {card} from the discards")
    return _("{who} mutates {old} at {place} into {card}")


def _power(before: State, event: e.PowerEvent) -> Phrase:
    match event:
        case e.Fired():
            return Phrase(_("{goblin} fires"))
        case e.Asked(kind="by_hand"):
            return Phrase(_("{by}: {who} carries out its text"))
        case e.Asked():
            return Phrase(_("{by} asks {who} to choose"))
        case e.BonusEarned():
            return Phrase(_("{by}: {who} is behind, so the bracket applies"))
        case e.Fizzled(unmet=True):
            return Phrase(_("{by}: the condition for “{effect}” is not met"))
        case e.Fizzled():
            text = _("{by}: “{effect}” has nothing left to act on")
            return Phrase(text, _("an effect has nothing to act on"))
        case e.ChainStopped():
            return Phrase(
                _("The chain stops before {by}: the limit of powers in a turn is {limit}")
            )

        case e.Buried():
            return _card(_("discards {cards} from the deck"))
        case e.Copied():
            return _card(_("uses the power of {card}"))
        case e.Destroyed():
            return _card(_("destroys {goblin}"))
        case e.Returned():
            return _card(_("returns {goblin} to the hand"))
        case e.Trapped():
            return _card(_("traps {goblin}"))
        case e.Released():
            return _card(_("releases {goblin}"))
        case e.Swapped() if event.other:
            return _card(_("swaps {goblin} with {other}"))
        case e.Swapped():
            return _card(_("changes places with {goblin}"))

        case e.Discarded():
            return _player(_("discards {cards}"))
        case e.Looked(at=int()):
            return _player(_("looks at {other}'s hand, and sees {cards}"))
        case e.Looked() if len(event.cards) == len(before.deck) > 9:  # too many cards to list
            return _player(_("looks through the deck"))
        case e.Looked():
            return _player(_("looks at the top of the deck, and sees {cards}"))
        case e.Moved() if event.receiver is not None or event.to in ("army", "discard"):
            return _player(_("moves {card} {pile} {destination}"))
        case e.Moved(to="hand"):
            return _player(_("takes {card} {pile}"))
        case e.Moved(to="deck"):
            return _player(_("puts {card} {pile} on top of the deck"))
        case e.Moved():
            return _player(_("puts {card} {pile} out of the game"))
        case e.Salvaged():
            return _player(_("takes {card} from the discards"))
        case e.Deployed():
            return _player(_("puts {card} at {place} {pile}"), _("puts {card} into play"))
        case e.TokenRecovered(place=None):
            return _player(_("takes back a token"))
        case e.TokenRecovered():
            return _player(_("takes back the token at {place}"))
        case e.TokensDrained():
            return _player(_("loses {tokens}"))
        case e.AdvantageTaken():
            return _player(_("takes the advantage token"))
        case e.TurnGranted():
            return _player(_("gets another turn"))
        case e.StrengthChanged(change=change) if change < 0:
            return _player(_("loses {amount} strength this round"), _("gets {change} this round"))
        case e.StrengthChanged():
            return _player(_("gains {amount} strength this round"), _("gets {change} this round"))


def _table(event: e.TableEvent | e.ResultEvent) -> Phrase:
    match event:
        case e.Drew():
            return _player(_("draws {cards}"))
        case e.Shuffled():
            return Phrase(_("The deck is shuffled"))
        case e.Reshuffled():
            text = _("The discards are shuffled into a new deck of {cards}")
            return Phrase(text, _("the discards become the deck"))
        case e.Arrived():
            return Phrase(_("{card} takes the place of {goblin}"))
        case e.TurnEnded():
            return Phrase(_("{who}'s turn ends"))
        case e.RoundStopped():
            return Phrase(_("The round is stopped: the limit of turns and powers is {limit}"))
        case e.RoundBegan():
            return Phrase(_("Round {number} begins, and {who} starts"))
        case e.BattleFought():
            return Phrase(_("The great battle: {counts}"))
        case e.BattleWon(rule="gosu.tie"):
            return Phrase(_("{who} wins the great battle on a tie"))
        case e.BattleWon():
            return Phrase(_("{who} wins the great battle"), _("{who} wins"))
        case e.GameWon():
            text = ngettext("{who} wins the game", "{who} win the game", len(event.winners))
            if event.by:
                text = _("{result} with {cards}").format(result=text, cards="{cards}")
            return Phrase(text)
