"""Checks that an event from a file can safely be applied, described and drawn.

Every card must stay in exactly one place, and every army must keep a valid shape. Whether the event
follows the rules is not checked here.
"""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from moviola.core.events import Resigned, Ruling
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import HIDDEN, known, missing
from moviola.core.gosu.model.moves import NO, NUMBERS, TOKENS, YES, Answer, Destination, Spot
from moviola.core.gosu.model.power_tasks import Apply, Begin, Consent, Fire, Source, Task
from moviola.core.gosu.model.power_vocabulary import Effect, Look, PlayerEffect
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.by_hand_powers import EFFECTS, effect_of, swap_refusal
from moviola.core.gosu.rules.effect_targets import has_room, is_mutating
from moviola.core.gosu.rules.power_questions import question_for
from moviola.core.gosu.rules.setup import position_refusal

MAX_SCORE = 1000

_RULES: dict[type, tuple[str, ...]] = {
    e.BonusEarned: ("gosu.behind",),
    e.Fizzled: ("gosu.power", "gosu.behind"),
    e.Drew: ("gosu.power", "gosu.draw", "gosu.redraw"),
    e.Shuffled: ("gosu.power", "gosu.redraw"),
    e.Arrived: ("gosu.mutation",),
    e.TurnEnded: ("gosu.turn",),
    e.Reshuffled: ("gosu.draw",),
    e.Trapped: ("gosu.trap",),
    e.RoundStopped: ("gosu.turn",),
    e.BattleFought: ("gosu.battle",),
    e.BattleWon: ("gosu.battle", "gosu.tie"),
    e.RoundBegan: ("gosu.round",),
    e.GameWon: ("gosu.victory", "gosu.special", "gosu.resign"),
}


def applies(state: State, event: e.GosuEvent) -> bool:
    seat = getattr(event, "seat", None)
    if state.winners is not None or (seat is not None and seat >= len(state.players)):
        return False
    if isinstance(event, Ruling) and event.rule not in _RULES.get(type(event), ("gosu.power",)):
        return False
    match event:
        case Resigned():
            return event.seat in state.seats_from(0) and bool(state.opponents(event.seat))
        case e.GameWon():
            return _are_seats(state, event.winners) and all(
                _is_valid_source(state, by) for by in event.by
            )
        case e.Dealt() | e.Arranged():
            return not state.round and _is_valid_start(state, event)
        case e.Chose():
            told = state.partial or event.secret or HIDDEN not in event.answers
            return told and state.question is not None and _are_valid_answers(state, event.answers)
        case e.DoneByHand():
            given = event.target, event.other, event.to.seat if event.to else None
            named = _are_valid_answers(state, [each for each in given if each is not None])
            return named and state.question is not None and effect_of(event) is not None
        case _ if not state.round or state.question is not None:
            return False
        case e.Played() | e.Mutated() | e.Activated() | e.TokensSpent() | e.Passed():
            return not state.arriving and _turn_applies(state, event)
        case e.Invoked():
            return state.goblin(Source(event.seat, event.place, event.card)) is not None
        case e.Redrew():
            whole = len(event.cards) == len(state.players[event.seat].hand)
            return whole and _in_hand(state, event.seat, event.cards)
        case e.Arrived():
            there = state.goblin(Source(event.seat, event.place, event.old)) is not None
            return there and state.arriving == Source(event.seat, event.place, event.card)
        case e.Shuffled():
            return _is_shuffle(state.deck, event.deck)
        case e.Outcome():
            return _is_valid_source(state, event.by) and _power_applies(state, event)
        case e.Drew():
            return _on_top(state, event.cards) and (
                not event.by or _is_valid_source(state, event.by)
            )
        case e.Reshuffled():
            return not state.deck and _is_shuffle(state.discard, event.deck)
        case e.BattleFought():
            return len(event.strengths) == len(state.players)
        case e.BattleWon():
            return abs(state.players[event.seat].battles + event.points) <= MAX_SCORE
        case e.RoundBegan():
            return _are_seats(state, event.victors) and not state.players[event.seat].resigned
        case e.RoundStopped() | e.TurnEnded():
            return True


def _is_valid_start(state: State, event: e.Dealt | e.Arranged) -> bool:
    if isinstance(event, e.Arranged):
        return position_refusal(state, event.position) is None
    seated = len(event.hands) == len(state.players) and event.advantage < len(state.players)
    cards = [*chain(*event.hands), *event.deck]
    pack = state.cards.pack
    return seated and len(cards) == len(pack) and not missing(pack, known(cards))


def _turn_applies(state: State, event: e.TurnEvent) -> bool:
    player = state.players[event.seat]
    match event:
        case e.Played():
            held = _in_hand(state, event.seat, (event.card, *event.paying))
            return held and _fits(state, event.seat, event.card, event.place)
        case e.Mutated():
            from_discard = (event.card,) if event.from_discard else ()
            return (
                _in_hand(state, event.seat, event.paying + (() if from_discard else (event.card,)))
                and state.could_hold(state.discard, from_discard)
                and event.card != HIDDEN
                and state.goblin(Source(event.seat, event.place, event.old)) is not None
                and state.cards.named[event.card].level == state.cards.named[event.old].level
            )
        case e.Activated():
            there = state.goblin(Source(event.seat, event.place, event.card)) is not None
            return there and player.tokens > 0
        case e.TokensSpent():
            return event.tokens <= player.tokens
        case e.Passed():
            return True


def _power_applies(state: State, event: e.PowerEvent) -> bool:
    player = state.players[event.seat]
    match event:
        case e.Fired():
            return _is_valid_task(state, Fire(event.by, event.power, event.about))
        case e.Fizzled():
            return _is_valid_task(
                state, Begin(event.by, event.power, event.effect, instead=event.instead)
            )
        case e.Asked():
            tasks = all(_is_valid_task(state, task) for task in (event.task, *event.waiting))
            return (
                tasks and _are_valid_answers(state, event.options) and _matches_rules(state, event)
            )
        case e.Discarded():
            return _in_hand(state, event.seat, event.cards)
        case e.Buried():
            return _on_top(state, event.cards) and (state.partial or HIDDEN not in event.cards)
        case e.Salvaged():
            return state.could_hold(state.discard, [event.card])
        case e.Looked():
            if event.at is None:
                return _on_top(state, event.cards)
            seen = known(event.cards)
            return _are_seats(state, [event.at]) and state.could_hold(
                state.pile("hand", event.at), seen
            )
        case e.Moved():
            return _can_move(state, event) and _can_arrive(state, event)
        case e.Copied():
            return event.card in state.cards.named
        case e.Deployed():
            held = _in_hand(state, event.seat, (event.card,))
            there = state.could_hold(state.discard, [event.card]) if event.from_discard else held
            return there and _fits(state, event.seat, event.card, event.place)
        case e.GoblinOutcome() if not _stands(state, Source(event.seat, event.place, event.card)):
            return False
        case e.Destroyed() | e.Returned():
            return event.place in player.army.free_places
        case e.Swapped():
            other = event.other or event.by
            if isinstance(other, Source) and not (
                _is_valid_source(state, other) and _stands(state, other)
            ):
                return False
            at = other if isinstance(other, str) else Spot(other.seat, other.place)
            return swap_refusal(state, Spot(event.seat, event.place), at) is None
        case e.TokenRecovered():
            return player.tokens < TOKENS and (not event.place or bool(player.army.at(event.place)))
        case e.TokensDrained():
            return event.tokens <= player.tokens
        case e.TurnGranted():
            return not player.passed
        case e.Trapped() | e.Released() | e.AdvantageTaken() | e.StrengthChanged():
            return True
        case e.BonusEarned() | e.ChainStopped():
            return True


def _stands(state: State, source: Source) -> Goblin | None:
    return None if is_mutating(state, source.seat, source.place) else state.goblin(source)


def _can_move(state: State, event: e.Moved) -> bool:
    if event.place or event.origin == "army":
        free = event.place in state.players[event.seat].army.free_places
        return free and bool(_stands(state, Source(event.seat, event.place or "", event.card)))
    pile = state.pile(event.origin, event.seat)
    if event.card == HIDDEN and event.secret:
        private = event.origin in ("hand", "deck") and event.to in ("hand", "deck")
        return private and bool(pile)
    return (state.partial or event.card != HIDDEN) and state.could_hold(pile, [event.card])


def _can_arrive(state: State, event: e.Moved) -> bool:
    if not _are_seats(state, [event.to_seat]):
        return False
    stays = event.origin == event.to == "army" and event.to_seat == event.seat
    return not stays and has_room(state, event.to, event.to_seat, event.card)


def _is_shuffle(pile: tuple[str, ...], deck: tuple[str, ...]) -> bool:
    return len(deck) == len(pile) and not missing(pile, known(deck))


def _matches_rules(state: State, asked: e.Asked) -> bool:
    """Whether the rules ask this kind of question of this player. Its options may be wrong."""
    posed = question_for(state, asked.task)
    return isinstance(posed, e.Asked) and posed == replace(asked, options=posed.options, waiting=())


def _are_seats(state: State, seats: Iterable[int]) -> bool:
    return all(seat < len(state.players) for seat in seats)


def _is_valid_source(state: State, source: Source) -> bool:
    return source.seat < len(state.players) and source.card in state.cards.named


def _is_valid_task(state: State, task: Task) -> bool:
    if not _is_valid_source(state, task.by) or task.power >= len(
        state.cards.named[task.by.card].powers
    ):
        return False
    match task:
        case Fire(about=Source() as about):
            return _is_valid_source(state, about)
        case Begin() | Apply() if task.effect >= len(state.power(task).does):
            return False
        case Begin() | Apply() if task.instead and not _is_effect(state, task.instead):
            return False
        case Apply(to=Destination(seat=int(seat))) if seat >= len(state.players):
            return False
        case Apply() if isinstance(state.effect(task), PlayerEffect | Look) or task.instead:
            return task.seat is None or task.seat < len(state.players)
        case Apply():
            return task.seat == task.by.seat
        case Fire() | Begin() | Consent():
            return True


def _is_effect(state: State, effect: Effect) -> bool:
    return effect in EFFECTS or any(effect in card.effects for card in state.cards.designs)


def _are_valid_answers(state: State, answers: Iterable[Answer]) -> bool:
    def means_something(answer: Answer) -> bool:
        match answer:
            case Spot(seat=seat):
                return seat < len(state.players) and bool(state.players[seat].army.at(answer.place))
            case int():
                return answer < len(state.players)
            case str():
                return answer in state.cards.named or answer in (YES, NO, HIDDEN, *NUMBERS)

    return all(map(means_something, answers))


def _fits(state: State, seat: int, card: str, place: str) -> bool:
    if card == HIDDEN:
        return False
    army, level = state.players[seat].army, state.cards.named[card].level
    return level in army.room and place == army.next_place(level)


def _in_hand(state: State, seat: int, cards: tuple[str, ...]) -> bool:
    named = state.partial or HIDDEN not in cards
    return named and state.could_hold(state.players[seat].hand, cards)


def _on_top(state: State, cards: tuple[str, ...]) -> bool:
    """Whether these could be the deck's top cards. Either side may have hidden ones."""
    top = state.deck[: len(cards)]
    return len(top) == len(cards) and state.could_hold(top, known(cards))
