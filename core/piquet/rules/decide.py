"""Turns a move at the table into its events."""

from collections.abc import Callable

from moviola.core.chance import Chance
from moviola.core.events import Proceed, Refusal, Resign, Resigned
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import (
    HAND_SIZE,
    HEIGHT,
    PACK,
    Card,
    Cards,
    arranged,
    beats,
    is_blanche,
)
from moviola.core.piquet.model.declarations import (
    Answer,
    CallKind,
    best,
    combination_of,
    full_call,
    pips,
    strength,
)
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.moves import Call, CutAndChoose, Discard, Join, Lay, Play, TableMove
from moviola.core.piquet.model.options import ELDER_MAX, Options, check
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import objection
from moviola.core.piquet.rules.scoring import (
    BLANCHE,
    ScoredMove,
    points_of,
    trick_points,
    unannounced,
)


def start(options: Options, players: int) -> State:
    check(options)
    return State(options)


def full_call_due(state: State) -> Cards:
    """The call that is due, with nothing sunk."""
    return full_call(state.kind_to_call, state.deal.hands[state.mover], state.options)


def decide(
    state: State, move: TableMove, chance: Chance, call: Callable[[State], Cards] = full_call_due
) -> ScoredMove | Refusal:
    """A move's events, or why it is refused. With sinking off, `call` makes the players' calls."""
    if refusal := objection(state, move):
        return refusal
    result = ScoredMove(state, evolve)
    match move:
        case Play():
            _play(result, move.card)
            return result
        case Discard():
            _exchange(result, arranged(move.cards))
        case Call():
            _call(result, move.kind, arranged(move.cards))
        case Proceed():
            if state.next_dealer is None:
                _cut(result, chance, chosen=False)
            else:
                _deal_cards(result, _shuffle(state.next_dealer, chance))
        case CutAndChoose():
            _cut(result, chance, chosen=True)
        case Lay():
            _deal_cards(result, move)
        case Join():
            result.add(e.Joined(move.dealer, move.scores, move.deals_played))
            result.check_partie()
        case Resign():
            result.add(Resigned(move.seat))
            result.add(e.GameOver("piquet.resign", 1 - move.seat, state.scores))
    while result.state.is_calling and not state.options.sinking:
        _call(result, result.state.kind_to_call, call(result.state))
    return result


def _cut(result: ScoredMove, chance: Chance, chosen: bool) -> None:
    first, second = chance.sample(PACK, 2)
    result.add(e.Cut((first, second), chosen))
    if HEIGHT[first] != HEIGHT[second]:
        lower = int(HEIGHT[second] < HEIGHT[first])
        result.add(e.DealerChosen("piquet.cut", 1 - lower if chosen else lower, (first, second)))


def _shuffle(dealer: int, chance: Chance) -> Lay:
    pack = tuple(chance.sample(PACK, len(PACK)))
    return Lay(dealer, (pack[:HAND_SIZE], pack[HAND_SIZE : 2 * HAND_SIZE]), pack[2 * HAND_SIZE :])


def _deal_cards(result: ScoredMove, move: Lay) -> None:
    hands = arranged(move.hands[0]), arranged(move.hands[1])
    after_exchange = move.talon is None
    result.add(e.Dealt(move.dealer, hands, move.talon, move.blanche if after_exchange else None))
    if result.state.options.carte_blanche:
        for seat, hand in enumerate(hands):
            if move.blanche == seat if after_exchange else is_blanche(hand):
                result.add(
                    e.Blanche("piquet.blanche", seat, BLANCHE, () if after_exchange else hand)
                )
                result.check_target()


def _exchange(result: ScoredMove, cards: Cards) -> None:
    deal, seat = result.state.deal, result.state.mover
    result.add(e.Discarded(seat, cards))
    if cards:
        result.add(e.Drew(seat, deal.talon[: len(cards)]))
    if result.state.options.peek and seat == deal.elder and len(cards) < ELDER_MAX:
        result.add(e.Peeked(seat, deal.talon[len(cards) : ELDER_MAX]))


def _call(result: ScoredMove, kind: CallKind, cards: Cards) -> None:
    deal, options = result.state.deal, result.state.options
    group = best(kind, cards)
    if result.state.to_move == deal.elder:
        said = combination_of(kind, group) if group else None
        result.add(e.Called(deal.elder, kind, said, cards, options.sinking))
        return
    call = deal.dialogue[-1]
    elders = best(kind, call.cards or ()) if isinstance(call, e.Called) else ()
    level_point = kind == "point" and len(elders) == len(group) > 0
    answer = answer_to(strength(kind, elders), strength(kind, group))
    first_answer = "uguale" if level_point else answer
    result.add(e.Answered(deal.younger, kind, first_answer, cards, options.sinking))
    if level_point:
        result.add(e.Counted(deal.elder, pips(elders)))
        result.add(e.Counted(deal.younger, None if options.blind_lead else pips(group), answer))
    _announce(result)


def answer_to(elders: tuple[int, int], youngers: tuple[int, int]) -> Answer:
    if elders == youngers:
        return "uguale" if elders[0] else "niente"
    return "buono" if elders > youngers else "non vale"


def _announce(result: ScoredMove) -> None:
    """Score the declarations so far. Younger's wait for a blind lead, unless they end the game."""
    state = result.state
    due = unannounced(state)
    if state.options.blind_lead:
        told = state.scores[0] + points_of(due, 0), state.scores[1] + points_of(due, 1)
        if state.options.winner(told) is None:
            due = [award for award in due if award.seat != state.deal.younger]
    for award in due:
        result.add(award)
    result.check_target()


def _play(result: ScoredMove, card: Card) -> None:
    state = result.state
    deal, seat, options = state.deal, state.mover, state.options
    trick = len(deal.tricks) + 1
    result.add(e.Played(seat, card))
    if not deal.trick:
        for award in unannounced(state) if trick == 1 and options.blind_lead else ():
            result.add(award)
        result.point_in_play("piquet.lead", seat, trick)
        return
    led = deal.trick[0].card
    winner = seat if beats(card, led) else 1 - seat
    result.add(e.TrickWon("piquet.trick", winner, led, card))
    for rule in trick_points(options, winner == seat, trick == HAND_SIZE):
        result.point_in_play(rule, winner, trick)
    if trick == HAND_SIZE:
        result.close_deal()
