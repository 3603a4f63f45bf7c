"""Whether an event from an untrusted file is safe to apply, describe and draw, legal or not."""

from collections import Counter

from moviola.core.events import Award, Resigned, Ruling
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.account import MOST_CARDS, Said, SpokenCall
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, TALON_SIZE, Cards, known
from moviola.core.piquet.model.declarations import KIND_OF, CallKind, Combination, call_kinds
from moviola.core.piquet.model.state import State

_RULES: dict[type, tuple[str, ...]] = {
    e.DealerChosen: ("cut",),
    e.Blanche: ("blanche",),
    e.Declared: ("point", "sequence", "set"),
    e.TrickWon: ("trick",),
    e.Scored: ("lead", "capture", "last"),
    e.Jumped: ("pique", "repique"),
    e.TricksCounted: ("cards", "capot"),
    e.Extended: ("partie",),
    e.GameOver: ("game", "partie", "resign"),
    e.Undecided: ("game", "partie"),
    e.Placed: ("account",),
    e.Remedied: ("deal", "too-many", "too-few", "miscall", "omission", "follow", "trick"),
    e.Penalized: ("too-many", "miscall"),
    e.Doubted: ("point", "sequence", "set", "repique", "lead", "pique", "cards", "game"),
    e.Bounded: ("account", "pad"),
}
_MAY_HAVE_NO_SEAT = (
    e.Declared | e.TricksCounted | e.Extended | e.GameOver | e.Undecided | e.Placed | e.Doubted
)


def applies(state: State, event: e.PiquetEvent) -> bool:
    deal = state.deal
    if isinstance(event, Ruling):
        needs_seat = not isinstance(event, _MAY_HAVE_NO_SEAT)
        if event.seat not in (0, 1) and (needs_seat or event.seat is not None):
            return False
        if event.rule not in (f"piquet.{rule}" for rule in _RULES[type(event)]):
            return False
    if state.winners is not None or (isinstance(event, Award) and len(deal.awards) > 60):
        return False
    match event:
        case e.Recounted(account=account):
            calls = (call for part in account.parts for call in part.calls.items())
            return deal.phase == "over" and all(
                _is_valid_call(kind, words) for kind, words in calls
            )
        case e.Placed() | e.Tallied() | e.Penalized() | e.Bounded():
            return deal.recalled
        case e.Quoted() | e.Remedied():
            return deal.recalled and _is_valid_call(event.kind or "point", event.words or ())
        case e.Doubted():
            return deal.recalled and _is_valid_call(KIND_OF.get(event.rule, "point"), event.unless)
        case e.Discarded() | e.Played() if event.recalled != deal.recalled:
            return False
        case e.Discarded() | e.Drew() if deal.recalled:
            return not deal.tricks + deal.trick and len(deal.hands[event.seat]) <= MOST_CARDS
        case e.Played() if deal.recalled:
            return deal.phase == "play" and len(deal.trick) < 2
        case e.Called() | e.Answered() | e.Counted() if deal.recalled:
            return False
        case e.Played(card="??") | e.TrickWon(led="??") | e.TrickWon(reply="??") if (
            not deal.recalled
        ):
            return False
        case e.Cut() | e.DealerChosen() | e.Joined():
            return not state.deals
        case e.Dealt(hands=(first, second), talon=talon):
            sizes = len(first), len(second), TALON_SIZE if talon is None else len(talon)
            return sizes == (HAND_SIZE, HAND_SIZE, TALON_SIZE) and deal.phase == "over"
        case e.Discarded():
            turn = deal.phase == "exchange" and event.seat == state.to_move
            return turn and _holds(deal.hands[event.seat], event.cards)
        case e.Drew():
            room = HAND_SIZE - len(deal.hands[event.seat])
            return len(event.cards) == room <= len(deal.talon) and not deal.tricks + deal.trick
        case e.Peeked():
            return len(event.cards) <= len(deal.talon)
        case e.Called() | e.Answered():
            caller = deal.elder if isinstance(event, e.Called) else deal.younger
            turn = deal.phase == "calls" and event.seat == state.to_move == caller
            said = event.said if isinstance(event, e.Called) else None
            return (
                turn
                and event.kind == state.kind_to_call
                and _is_valid_combination(event.kind, said)
            )
        case e.Counted():
            return 2 <= len(deal.dialogue) < 4
        case e.Declared():
            kind = KIND_OF[event.rule]
            sayable = all(_is_valid_combination(kind, combination) for combination in event.scored)
            return (
                bool(deal.dialogue or deal.recalled)
                and kind in call_kinds(state.options)
                and sayable
            )
        case e.Played():
            turn = deal.phase == "play" and event.seat == state.to_move and len(deal.trick) < 2
            return turn and _holds(deal.hands[event.seat], (event.card,))
        case e.TrickWon():
            return len(deal.trick) == 2
        case e.Blanche() | e.Scored() | e.Jumped() | e.TricksCounted():
            return bool(state.deals)
        case Resigned():
            return event.seat in (0, 1)
        case e.Extended() | e.GameOver() | e.Undecided():
            return True


def _is_valid_call(kind: CallKind, words: SpokenCall) -> bool:
    return all(said.is_a(kind) for said in words)


def _holds(hand: Cards, cards: Cards) -> bool:
    unseen = Counter(cards) - Counter(known(hand))
    return unseen.total() <= hand.count(HIDDEN)


def _is_valid_combination(kind: CallKind, said: Combination | None) -> bool:
    if said is None or kind == "point":
        return True
    return said.rank is not None and Said(said.size, said.rank).is_a(kind)
