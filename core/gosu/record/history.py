"""Reads a game's history: the move behind an event, its causes, and the cards it involves."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from moviola.core.events import Proceed, Resign, Resigned, Ruling
from moviola.core.findings import Claimed, Span, is_within
from moviola.core.game import SpanStart
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.cards import known
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.by_hand_powers import deed_of
from moviola.core.gosu.rules.checks import CARDS_FOR_TOKENS
from moviola.core.gosu.rules.lasting_effects import strength_range
from moviola.core.gosu.rules.setup import card_locations
from moviola.core.gosu.rules.triggers import sets_off

_Placed = (e.Played | e.Mutated | e.Arrived | e.Activated | e.Invoked) | (
    e.GoblinOutcome | e.TokenRecovered | e.Moved | e.Copied
)


def move_of(event: e.GosuEvent) -> m.GosuMove | None:
    match event:
        case Ruling():
            return None
        case e.Played():
            return m.Play(event.card, event.paying)
        case e.Passed():
            return m.Pass()
        case e.TokensSpent():
            return m.DrawCards(CARDS_FOR_TOKENS[event.tokens])
        case e.Chose():
            return m.Choose(event.answers)
        case e.Mutated():
            return m.Mutate(event.place, event.card, event.paying, event.from_discard)
        case e.Activated():
            return m.Activate(event.place)
        case e.Redrew():
            return m.Redraw()
        case e.Invoked():
            return m.Invoke(event.place)
        case e.DoneByHand():
            return deed_of(event)
        case e.Dealt():
            return Proceed()
        case e.Arranged():
            return m.Arrange(event.position)
        case Resigned():
            return Resign(event.seat)


def outcomes_of(event: e.GosuEvent) -> Sequence[Sequence[int | str]]:
    match event:
        case e.Reshuffled() | e.Shuffled():
            return (event.deck,)
        case e.Dealt():
            return (event.advantage,), (*chain(*event.hands), *event.deck)
        case _:
            return ()


def adapt_move(state: State, move: m.GosuMove) -> m.GosuMove:
    return move


def span_start(before: State, event: e.GosuEvent) -> SpanStart:
    if isinstance(event, e.Dealt | e.Arranged | e.RoundBegan):
        return SpanStart.LONG_SPAN
    return SpanStart.SHORT_SPAN if isinstance(event, e.TurnEvent) else SpanStart.NOTHING


def counted(before: State, after: State) -> list[tuple[int, int]]:
    """The range of each army's strength, against which the players' own count is checked."""
    return [strength_range(after, seat) for seat in range(len(after.players))]


def can_count(span: Span[State, e.GosuEvent], claimed: Claimed) -> bool:
    return is_within(counted(span.start, span.end), claimed)


def with_options(state: State, options: Options) -> State:
    return replace(state, redraw=options.redraw, mutated_first=options.mutated_first)


def causes(history: Sequence[e.GosuEvent]) -> list[int]:
    """The indexes of the events that led to the last one, back to the move that began the turn."""
    links: list[int] = []
    effect = history[-1] if history else None
    for at in reversed(range(len(history) - 1)):
        if effect is None or not isinstance(effect, Ruling | e.Chose):
            break
        if _leads_to(history[at], effect, adjacent=at + 1 == (links or [len(history) - 1])[-1]):
            links.append(at)
            effect = history[at]
    return links


def _leads_to(cause: e.GosuEvent, effect: e.GosuEvent, adjacent: bool) -> bool:
    match effect:
        case e.Chose():
            return isinstance(cause, e.Asked)
        case e.Fired():
            return sets_off(cause, effect)
        case e.Drew(by=None) | e.Shuffled(rule="gosu.redraw"):
            return isinstance(cause, e.TokensSpent | e.Redrew)
        case e.Arrived() | e.TurnEnded():
            return isinstance(cause, e.TurnEvent)
        case e.BattleWon() | e.RoundBegan():
            return isinstance(cause, e.BattleFought)
        case e.BattleFought():
            return isinstance(cause, e.Passed | Resigned | e.RoundStopped)
        case e.Reshuffled():
            return isinstance(cause, e.TokensSpent | e.Fired | e.DoneByHand)
        case e.GameWon() | e.RoundStopped() | e.ChainStopped():
            return True
        case _:
            # Powers fire one at a time, so an effect belongs to the latest.
            prompted = adjacent and isinstance(cause, e.Chose | e.BonusEarned)
            by_hand = isinstance(effect, e.Consequence) and effect.by_hand
            return prompted or isinstance(cause, e.DoneByHand if by_hand else e.Fired)


def cards_in(before: State, event: e.GosuEvent) -> list[str]:
    by = getattr(event, "by", None)
    cards = [*_subjects(before, event), *([by.card] if isinstance(by, Source) else [])]
    return known(dict.fromkeys(cards))


def _subjects(before: State, event: e.GosuEvent) -> Sequence[str]:
    match event:
        case e.Played():
            return event.card, *event.paying
        case e.Mutated():
            return event.old, event.card, *event.paying
        case e.Arrived():
            return event.old, event.card
        case (
            e.Activated() | e.Invoked() | e.GoblinOutcome() | e.Salvaged() | e.Moved() | e.Copied()
        ):
            return (event.card,)
        case e.Drew() | e.Discarded() | e.Buried() | e.Looked() | e.Redrew():
            return event.cards
        case e.Fired(about=Source(card=card)):
            return (card,)
        case e.TokenRecovered(place=str(place)):
            return (before.name_at(event.seat, place),)
        case e.Chose():
            return [name for answer in event.answers if (name := card_chosen(before, answer))]
        case e.GameWon():
            return [source.card for source in event.by]
        case e.Dealt():
            return [*chain(*event.hands)]
        case e.Arranged():
            places = card_locations(event.position)
            return [card for card, where in places.items() if set(where) != {"deck"}]
        case _:
            return ()


def card_chosen(state: State, answer: m.Answer) -> str | None:
    if isinstance(answer, m.Spot):
        return state.name_at(answer.seat, answer.place)
    return answer if isinstance(answer, str) and answer in state.cards.named else None


def goblins_in(before: State, event: e.GosuEvent) -> list[m.Spot]:
    """Where the goblins that act in the event, or are acted on, stand or stood."""
    spots, sources = [], []
    if isinstance(event, _Placed):
        spots = [m.Spot(event.seat, event.place)] if event.place else []
    elif isinstance(event, e.Chose):
        spots = [answer for answer in event.answers if isinstance(answer, m.Spot)]
    if isinstance(event, e.Outcome | e.Drew):
        sources = [event.by, event.about if isinstance(event, e.Fired) else None]
    elif isinstance(event, e.GameWon):
        sources = [*event.by]
    return spots + [m.Spot(by.seat, by.place) for by in sources if by and before.goblin(by)]
