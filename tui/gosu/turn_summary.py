"""Sums up a turn in one line: a turn that was taken, or a preview of a move."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import cast

from moviola.core.chance import RecordedChance
from moviola.core.events import Refusal
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.power_tasks import Apply
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.decide import decide
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.gosu.text.card_text import action_text
from moviola.core.gosu.text.event_phrases import phrase_of
from moviola.core.gosu.text.narrator import Narrator
from moviola.core.gosu.text.noun_phrases import tokens_text
from moviola.core.translation import _, listing
from moviola.tui.gosu.recent_turns import Transition, TurnEvents

# Events that only lead to others, which the summary tells instead.
_SKIPPED = e.Fired | e.Chose | e.DoneByHand | e.BonusEarned | e.Arrived | e.TurnEnded
# Several of these, by one power on one army, are told in one clause.
_MERGED = e.Destroyed | e.Returned | e.Trapped | e.Released


def preview(view: State, move: GosuMove, narrator: Narrator, tells_effects: bool = True) -> str:
    """What the move would do, as far as the mover can tell without seeing hidden cards."""
    result = decide(view, move, RecordedChance())
    if isinstance(result, Refusal):
        return narrator.refusal(result).text
    ahead = map(Transition, [view, *result.states], result.events, result.states)
    turn = list(takewhile(lambda each: not isinstance(each.event, e.RoundBegan), ahead))
    last = next((at for at, each in enumerate(turn) if _is_unpredictable(each.event)), len(turn))
    if not tells_effects:
        text = _ClauseWriter(narrator, turn[0]).clause(turn[:1])
        return _with_notes(text, _strength_changes(turn[: last + 1], narrator))
    return summarize(turn[: last + 1], narrator, is_preview=True) + "…" * (last + 1 < len(turn))


def _is_unpredictable(event: e.GosuEvent) -> bool:
    """Whether what follows the event may depend on cards that the mover cannot see."""
    match event:
        case e.Buried() | e.Discarded() | e.Looked():
            return HIDDEN in event.cards
        case e.Moved():
            return event.card == HIDDEN
        case _:
            return isinstance(event, e.Reshuffled | e.Shuffled)


def summarize(turn: TurnEvents, narrator: Narrator, is_preview: bool = False) -> str:
    """A preview also tells which questions will be asked, and which effects will do nothing."""
    first, *rest = turn
    writer = _ClauseWriter(narrator, first)
    worth_telling = [
        each
        for each in rest
        if not isinstance(each.event, _SKIPPED)
        and (is_preview or not isinstance(each.event, e.Asked | e.Fizzled))
        and not (isinstance(each.event, e.Fizzled) and each.event.unmet)
    ]
    text = writer.clause([first])
    writer.subject = writer.mover
    groups = groupby(worth_telling, _merge_key)
    effects = "; ".join(writer.clause([*group]) for _key, group in groups)
    if effects and isinstance(first.event, e.Chose | e.DoneByHand):
        text = writer.card  # the effects already say what was chosen
    if effects:
        text += ("; " if ":" in text else ": ") + effects
    starts_round = isinstance(first.event, e.Dealt | e.Arranged | e.RoundBegan)
    return text if starts_round else _with_notes(text, _strength_changes(turn, narrator))


def _strength_changes(turn: TurnEvents, narrator: Narrator) -> list[str]:
    """The mover's first. What a battle's result changes is left out, as it did not count in it."""
    battles = (each.before for each in turn if isinstance(each.event, e.BattleFought))
    before, after = turn[0].before, next(battles, turn[-1].after)
    return [
        f"{_('strength') if seat == before.to_move else name + ':'} {was} → {now}"
        for seat, name in sorted(enumerate(narrator.players), key=lambda p: p[0] != before.to_move)
        if (was := strength(before, seat)) != (now := strength(after, seat))
    ]


def _merge_key(transition: Transition) -> object:
    event = transition.event
    if isinstance(event, e.TokenRecovered) and event.place is None:
        return type(event), event.by, event.seat
    return (type(event), event.by, event.seat) if isinstance(event, _MERGED) else id(transition)


class _ClauseWriter:
    """Words a turn's events in order, naming a player or a card only when it changes."""

    def __init__(self, narrator: Narrator, first: Transition) -> None:
        self.narrator = narrator
        self.mover = first.before.to_move
        self.subject = self.mover  # the player whom a clause without a subject would mean
        question = first.before.question
        self.card = question.by.card if question else getattr(first.event, "card", "")

    def clause(self, group: TurnEvents) -> str:
        before, event, after = group[0]
        if isinstance(event, e.Asked) and event.seat == self.mover:
            return self._question(event, after)
        phrase, fields = phrase_of(before, event), self.narrator.fields(before, event)
        if not (phrase.subject or phrase.brief):
            self.subject = None
            return self.narrator.line(before, event)
        if isinstance(event, e.GoblinOutcome):
            cards = listing(cast(e.GoblinOutcome, each.event).card for each in group)
            fields["goblin"] = _("{who}'s {cards}").format(who=fields["who"], cards=cards)
        text = (phrase.brief or phrase.text).format_map(fields)
        if isinstance(event, e.TokenRecovered) and len(group) > 1:
            text = _("takes back {tokens}").format(tokens=tokens_text(len(group)))
        notes = [_("by hand")] if fields.get("by_hand") else []
        if phrase.subject == "card" and (fields["by"], self.subject) != (self.card, self.mover):
            text, self.subject = f"{fields['by']} {text}", None
        elif phrase.subject == "player":
            if fields["seat"] != self.subject:
                text, self.subject = f"{fields['who']} {text}", fields["seat"]
            if fields["by"] not in (None, self.card):
                notes.insert(0, fields["by"])
        return _with_notes(text, notes)

    def _question(self, asked: e.Asked, after: State) -> str:
        """In a preview: a choice that the mover will have to make."""
        if asked.kind == "by_hand":
            return _("the rest of its text is done by hand")
        if isinstance(task := asked.task, Apply):
            action = action_text(after.effect(task), task.amount)
            return _("{deed}, as you choose").format(deed=action)
        return self.narrator.question(after).rstrip(".")


def _with_notes(text: str, notes: Sequence[str]) -> str:
    return f"{text} ({', '.join(notes)})" if notes else text
