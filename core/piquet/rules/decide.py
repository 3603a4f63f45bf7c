"""`decide`: from a move to all that follows from it."""

from collections.abc import Callable

from moviola.core.chance import Chance
from moviola.core.events import Proceed, Refusal, Resign, Resigned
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
    Kind,
    best,
    full_call,
    named,
    pips,
    strength,
)
from moviola.core.piquet.model.events import (
    Answered,
    Blanche,
    Called,
    Counted,
    Cut,
    DealerChosen,
    Dealt,
    Discarded,
    Drew,
    GameOver,
    Joined,
    Peeked,
    Played,
    TrickWon,
)
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.moves import (
    Call,
    CutAndChoose,
    Discard,
    Join,
    Lay,
    Play,
    TableMove,
)
from moviola.core.piquet.model.options import ELDER_MAX, Options, check
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import objection
from moviola.core.piquet.rules.scoring import BLANCHE, Count, total, trick_points, untold


def start(options: Options, players: int) -> State:
    check(options)
    return State(options)


def in_full(state: State) -> Cards:
    """The call that is due, with nothing sunk."""
    return full_call(state.kind_to_call, state.deal.hands[state.mover], state.options)


def decide(
    state: State, move: TableMove, chance: Chance, call: Callable[[State], Cards] = in_full
) -> Count | Refusal:
    """A move's events, or why it is refused. With sinking off, `call` makes the players' calls."""
    if refusal := objection(state, move):
        return refusal
    count = Count(state, evolve)
    match move:
        case Play():
            _play(count, move.card)
            return count
        case Discard():
            _exchange(count, arranged(move.cards))
        case Call():
            _call(count, move.kind, arranged(move.cards))
        case Proceed():
            if state.next_dealer is None:
                _cut(count, chance, chosen=False)
            else:
                _lay(count, _shuffle(state.next_dealer, chance))
        case CutAndChoose():
            _cut(count, chance, chosen=True)
        case Lay():
            _lay(count, move)
        case Join():
            count.add(Joined(move.dealer, move.scores, move.deals_played))
            count.check_partie()
        case Resign():
            count.add(Resigned(move.seat))
            count.add(GameOver("piquet.resign", 1 - move.seat, state.scores))
    while count.state.is_calling and not state.options.sinking:
        _call(count, count.state.kind_to_call, call(count.state))
    return count


def _cut(count: Count, chance: Chance, chosen: bool) -> None:
    first, second = chance.sample(PACK, 2)
    count.add(Cut((first, second), chosen))
    if HEIGHT[first] != HEIGHT[second]:
        lower = int(HEIGHT[second] < HEIGHT[first])
        count.add(DealerChosen("piquet.cut", 1 - lower if chosen else lower, (first, second)))


def _shuffle(dealer: int, chance: Chance) -> Lay:
    pack = tuple(chance.sample(PACK, len(PACK)))
    return Lay(dealer, (pack[:HAND_SIZE], pack[HAND_SIZE : 2 * HAND_SIZE]), pack[2 * HAND_SIZE :])


def _lay(count: Count, move: Lay) -> None:
    hands = arranged(move.hands[0]), arranged(move.hands[1])
    after_exchange = move.talon is None
    count.add(Dealt(move.dealer, hands, move.talon, move.blanche if after_exchange else None))
    if count.state.options.carte_blanche:
        for seat, hand in enumerate(hands):
            if move.blanche == seat if after_exchange else is_blanche(hand):
                count.add(Blanche("piquet.blanche", seat, BLANCHE, () if after_exchange else hand))
                count.check_target()


def _exchange(count: Count, cards: Cards) -> None:
    deal, seat = count.state.deal, count.state.mover
    count.add(Discarded(seat, cards))
    if cards:
        count.add(Drew(seat, deal.talon[: len(cards)]))
    if count.state.options.peek and seat == deal.elder and len(cards) < ELDER_MAX:
        count.add(Peeked(seat, deal.talon[len(cards) : ELDER_MAX]))


def _call(count: Count, kind: Kind, cards: Cards) -> None:
    deal, options = count.state.deal, count.state.options
    group = best(kind, cards)
    if count.state.to_move == deal.elder:
        said = named(kind, group) if group else None
        count.add(Called(deal.elder, kind, said, cards, options.sinking))
        return
    call = deal.dialogue[-1]
    elders = best(kind, call.cards or ()) if isinstance(call, Called) else ()
    level_point = kind == "point" and len(elders) == len(group) > 0
    answer = _answer(strength(kind, elders), strength(kind, group))
    first_answer = "uguale" if level_point else answer
    count.add(Answered(deal.younger, kind, first_answer, cards, options.sinking))
    if level_point:
        count.add(Counted(deal.elder, pips(elders)))
        count.add(Counted(deal.younger, None if options.blind_lead else pips(group), answer))
    _announce(count)


def _answer(elders: tuple[int, int], youngers: tuple[int, int]) -> Answer:
    if elders == youngers:
        return "uguale" if elders[0] else "niente"
    return "buono" if elders > youngers else "non vale"


def _announce(count: Count) -> None:
    state = count.state
    due = untold(state)
    if state.options.blind_lead:
        told = state.scores[0] + total(due, 0), state.scores[1] + total(due, 1)
        if state.options.winner(told) is None:
            due = [award for award in due if award.seat != state.deal.younger]
    for award in due:
        count.add(award)
    count.check_target()


def _play(count: Count, card: Card) -> None:
    state = count.state
    deal, seat, options = state.deal, state.mover, state.options
    trick = len(deal.tricks) + 1
    count.add(Played(seat, card))
    if not deal.trick:
        for award in untold(state) if trick == 1 and options.blind_lead else ():
            count.add(award)
        count.point_in_play("piquet.lead", seat, trick)
        return
    led = deal.trick[0].card
    winner = seat if beats(card, led) else 1 - seat
    count.add(TrickWon("piquet.trick", winner, led, card))
    for rule in trick_points(options, winner == seat, trick == HAND_SIZE):
        count.point_in_play(rule, winner, trick)
    if trick == HAND_SIZE:
        count.close_deal()
