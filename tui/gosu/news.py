"""Tells a whole turn in one line: one that has been taken, or one that a player is weighing."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple, cast

from moviola.core.chance import Recorded
from moviola.core.events import Refusal, Resigned
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import GosuMove, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Apply
from moviola.core.gosu.rules.lasting import strength
from moviola.core.gosu.rules.referee import decide
from moviola.core.gosu.text.card_text import deed
from moviola.core.gosu.text.narration import Narrator
from moviola.core.gosu.text.nouns import so_many_cards, so_many_tokens
from moviola.core.translation import N_, _, listing
from moviola.replays.story.story import Story

Opening = (e.TurnEvent | e.Redrew | e.Invoked | Resigned) | (
    e.Dealt | e.Arranged | e.BattleFought | e.RoundBegan | e.GameWon
)
"""What begins a passage of the game."""

_BLOWS: dict[type, str] = {
    e.Destroyed: N_("destroys {goblins}"),
    e.Returned: N_("sends {goblins} back to the hand"),
    e.Trapped: N_("traps {goblins}"),
    e.Released: N_("releases {goblins}"),
}


class Moment(NamedTuple):
    before: State
    event: e.GosuEvent
    after: State


Passage = Sequence[Moment]
"""A turn with all that its powers did; or a battle, or the start of a round."""


def moments(story: Story, step: int) -> Iterator[Moment]:
    """From that step backwards."""
    states = cast(list[State], story.timeline.states)
    for at in story.timeline.before(step):
        yield Moment(states[at - 1], cast(e.GosuEvent, story.timeline.event(at)), states[at])


def passages(story: Story, step: int) -> Iterator[Passage]:
    """From the one that the step is in, backwards."""
    passage: list[Moment] = []
    for moment in moments(story, step):
        passage.insert(0, moment)
        if isinstance(moment.event, Opening):
            yield passage
            passage = []


def is_turn_of(seat: int, passage: Passage) -> bool:
    return isinstance(event := passage[0].event, e.TurnEvent) and event.seat == seat


def since_turn_of(seat: int, story: Story, step: int) -> list[Passage]:
    """That seat's last turn and all that followed, in order."""
    found = []
    for passage in passages(story, step):
        found.append(passage)
        if is_turn_of(seat, passage):
            break
    return found[::-1]


def losses(told: Sequence[Passage]) -> dict[Spot, str]:
    """The goblins that were taken away, by where they stood."""
    return {
        Spot(event.seat, event.place): event.card
        for passage in told
        for _before, event, _after in passage
        if isinstance(event, e.Destroyed | e.Returned | e.Moved) and event.place
    }


def foreseen(view: State, move: GosuMove, narrator: Narrator) -> str:
    """What the referee would make of a move, as far as the mover's own view can tell."""
    course = decide(view, move, Recorded())
    if isinstance(course, Refusal):
        return narrator.refusal(course).text
    ahead = map(Moment, [view, *course.states], course.events, course.states)
    passage = list(takewhile(lambda moment: not isinstance(moment.event, e.RoundBegan), ahead))
    last = next((at for at, moment in enumerate(passage) if _is_luck(moment.event)), len(passage))
    return tell(passage[: last + 1], narrator, ahead=True) + "…" * (last + 1 < len(passage))


def _is_luck(event: e.GosuEvent) -> bool:
    """Whether it turns up cards that the view lacks, on which what follows may depend."""
    match event:
        case e.Buried() | e.Discarded() | e.Looked():
            return HIDDEN in event.cards
        case e.Moved():
            return event.card == HIDDEN
        case _:
            return isinstance(event, e.Reshuffled | e.Shuffled)


def tell(passage: Passage, narrator: Narrator, ahead: bool = False) -> str:
    """`ahead` is for a passage yet to happen: it adds what will be asked, and what will fail."""
    teller, (first, *rest) = _Teller(narrator, passage[0]), passage
    quiet = e.Fired | e.Chose | e.DoneByHand | e.BonusEarned | e.Arrived | e.TurnEnded
    worth_telling = [
        moment
        for moment in rest
        if not isinstance(moment.event, quiet)
        and (ahead or not isinstance(moment.event, e.Asked | e.Fizzled))
        and not (isinstance(moment.event, e.Fizzled) and moment.event.unmet)
    ]
    deeds = "; ".join(teller.phrase([*alike]) for _key, alike in groupby(worth_telling, _likeness))
    text = teller.opening()
    if deeds and isinstance(first.event, e.Chose | e.DoneByHand):
        text = teller.card  # the deeds say what was chosen
    if deeds:
        text += ("; " if ":" in text else ": ") + deeds
    changes = [
        f"{_('strength') if seat == teller.mover else name + ':'} {was} → {now}"
        for seat, name in sorted(enumerate(narrator.players), key=lambda p: p[0] != teller.mover)
        if (was := strength(first.before, seat)) != (now := strength(passage[-1].after, seat))
    ]
    dealt = isinstance(first.event, e.Dealt | e.Arranged | e.RoundBegan)
    return text if dealt else _noted(text, changes)


def _likeness(moment: Moment) -> object:
    """Equal for the blows of one power on one army, which are told together."""
    event = moment.event
    if isinstance(event, e.GoblinOutcome) and type(event) in _BLOWS:
        return type(event), event.by, event.seat
    return id(moment)


class _Teller:
    """Leaves out who acts, and by what card, where the passage's first event has said it."""

    def __init__(self, narrator: Narrator, first: Moment) -> None:
        self.narrator, self.first = narrator, first
        self.mover = self.subject = first.before.to_move
        question = first.before.question
        self.card = question.by.card if question else getattr(first.event, "card", "")

    def opening(self) -> str:
        match event := self.first.event:
            case e.Played():
                text, old = _("{who} plays {card}"), ""
            case e.Mutated():
                text, old = _("{who} mutates {old} into {card}"), event.old
            case e.Activated():
                text, old = _("{who} activates {card}"), ""
            case e.TokensSpent():
                who, tokens = self.narrator.players[event.seat], so_many_tokens(event.tokens)
                return _("{who} spends {tokens}").format(who=who, tokens=tokens)
            case _:
                return self.narrator.line(self.first.before, event)
        return text.format(who=self.narrator.players[event.seat], card=event.card, old=old)

    def phrase(self, alike: Sequence[Moment]) -> str:
        before, event, after = alike[0]
        match event:
            case e.GoblinOutcome() if type(event) in _BLOWS:
                cards = listing(cast(e.GoblinOutcome, each.event).card for each in alike)
                owner = self.narrator.players[event.seat]
                goblins = _("{who}'s {cards}").format(who=owner, cards=cards)
                text = _(_BLOWS[type(event)]).format(goblins=goblins)
                text = _noted(text, [_("by hand")] * event.by_hand)
                if event.by.card == self.card and self.subject == self.mover:
                    return text
                self.subject = None
                return f"{event.by.card} {text}"
            case e.Asked(kind="by_hand") if event.seat == self.mover:
                return _("the rest of its text is done by hand")
            case e.Asked(task=Apply() as task) if event.seat == self.mover:
                return _("{deed}, as you choose").format(deed=deed(after.effect(task), task.amount))
            case e.Asked() if event.seat == self.mover:
                return self.narrator.question(after).rstrip(".")
            case e.BattleWon(rule="gosu.battle"):
                return _("{who} wins").format(who=self.narrator.players[event.seat])
            case e.Fizzled():
                return _("an effect has nothing to act on")
            case e.Reshuffled():
                return _("the discards become the deck")
            case e.Looked() | e.Moved():
                text, self.subject = self.narrator.handling(before, event), event.seat
            case e.Drew():
                text = _("draws {cards}").format(cards=_cards(event.cards))
            case e.Discarded():
                text = _("discards {cards}").format(cards=_cards(event.cards))
            case e.Buried():
                text = _("discards {cards} from the deck").format(
                    cards=so_many_cards(len(event.cards))
                )
            case e.Salvaged():
                text = _("takes {card} from the discards").format(card=event.card)
            case e.Deployed():
                text = _("puts {card} into play").format(card=event.card)
            case e.StrengthChanged():
                text = _("gets {change} this round").format(change=f"{event.change:+}")
            case e.AdvantageTaken():
                text = _("takes the advantage")
            case e.TokenRecovered():
                text = _("takes back a token")
            case e.TokensDrained():
                text = _("loses {tokens}").format(tokens=so_many_tokens(event.tokens))
            case e.TurnGranted():
                text = _("gets another turn")
            case _:
                self.subject = None
                return self.narrator.line(before, event)
        if event.seat != self.subject:
            text, self.subject = f"{self.narrator.players[event.seat]} {text}", event.seat
        by = getattr(event, "by", None)
        notes = [by.card] if by and by.card != self.card else []
        return _noted(text, notes + [_("by hand")] * event.by_hand)


def _noted(text: str, notes: Sequence[str]) -> str:
    return f"{text} ({', '.join(notes)})" if notes else text


def _cards(cards: Sequence[str]) -> str:
    return so_many_cards(len(cards)) if HIDDEN in cards else listing(cards)
