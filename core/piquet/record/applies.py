"""Whether a stranger's event, right or wrong, can be folded, told and drawn."""

from collections import Counter

from moviola.core.events import Award, Resigned, Ruling
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, RANKS, TALON_SIZE, Cards, known
from moviola.core.piquet.model.declarations import KIND_OF, Combination, Kind, kinds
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
}


def applies(state: State, event: e.PiquetEvent) -> bool:
    deal = state.deal
    if isinstance(event, Ruling):
        needs_seat = not isinstance(event, e.Declared | e.TricksCounted | e.Extended | e.GameOver)
        if event.seat not in (0, 1) and (needs_seat or event.seat is not None):
            return False
        if event.rule not in (f"piquet.{rule}" for rule in _RULES[type(event)]):
            return False
    if state.winners is not None or (isinstance(event, Award) and len(deal.awards) > 60):
        return False
    match event:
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
            return turn and event.kind == state.kind_to_call and _sayable(event.kind, said)
        case e.Counted():
            return 2 <= len(deal.dialogue) < 4
        case e.Declared():
            kind = KIND_OF[event.rule]
            sayable = all(_sayable(kind, combination) for combination in event.scored)
            return bool(deal.dialogue) and kind in kinds(state.options) and sayable
        case e.Played():
            turn = deal.phase == "play" and event.seat == state.to_move and len(deal.trick) < 2
            return turn and _holds(deal.hands[event.seat], (event.card,))
        case e.TrickWon():
            return len(deal.trick) == 2
        case e.Blanche() | e.Scored() | e.Jumped() | e.TricksCounted():
            return bool(state.deals)
        case Resigned():
            return event.seat in (0, 1)
        case e.Extended() | e.GameOver():
            return True


def _holds(hand: Cards, cards: Cards) -> bool:
    unseen = Counter(cards) - Counter(known(hand))
    return unseen.total() <= hand.count(HIDDEN)


def _sayable(kind: Kind, said: Combination | None) -> bool:
    if said is None or kind == "point":
        return True
    if kind == "set":
        return said.rank is not None and said.size in (3, 4)
    return said.rank is not None and 3 <= said.size <= RANKS.index(said.rank) + 1
