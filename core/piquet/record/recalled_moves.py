"""The ordinary moves of a deal that was ruled from an account, if all its cards are known."""

from collections.abc import Iterator, Sequence
from itertools import product

from moviola.core.piquet.knowledge.call_cards import can_hold
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.account import Account
from moviola.core.piquet.model.cards import HIDDEN, Cards
from moviola.core.piquet.model.declarations import (
    CallKind,
    best,
    call_kinds,
    groups,
    possible_calls,
    strength,
)
from moviola.core.piquet.model.moves import Call, Discard, Lay, PiquetMove, Play
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State, set_for_seat
from moviola.core.piquet.rules.decide import answer_to

RecalledMove = tuple[int | None, PiquetMove]


def recalled_moves(before: State, events: Sequence[e.PiquetEvent]) -> list[RecalledMove]:
    placed = next((event for event in events if isinstance(event, e.Placed)), None)
    if not (placed and isinstance(first := events[0], e.Recounted)):
        return []
    account, hands = first.account, placed.hands
    if HIDDEN in hands[0] + hands[1] or any(isinstance(event, e.Remedied) for event in events):
        return []
    steps = list(enumerate(events))
    exchange = [(at, each.cards) for at, each in steps if isinstance(each, e.Discarded)]
    cards = (*account.hands, account.talon or (), *(discards for _at, discards in exchange))
    moves: list[RecalledMove]
    if len(exchange) == 2 and not any(HIDDEN in each for each in cards):
        moves = [(None, Lay(account.dealer, account.hands, account.talon))]
        moves += [(at, Discard(discards)) for at, discards in exchange]
    else:  # begin after the exchange
        blanche = next((event.seat for event in events if isinstance(event, e.Blanche)), None)
        moves = [(None, Lay(account.dealer, hands, None, blanche))]
    quoted = {(each.seat, each.kind): at for at, each in steps if isinstance(each, e.Quoted)}
    for kind in call_kinds(before.options) if before.options.sinking else ():
        if (calls := _calls_made(kind, account, hands, before.options)) is None:
            return moves
        for seat in (account.elder, account.dealer):
            moves.append((quoted.get((seat, kind)), Call(kind, calls[seat])))
    return moves + [(at, Play(each.card)) for at, each in steps if isinstance(each, e.Played)]


def _calls_made(
    kind: CallKind, account: Account, hands: tuple[Cards, Cards], options: Options
) -> tuple[Cards, Cards] | None:
    """Each seat's cards for the fullest calls that fit what was said."""

    def fitting(seat: int) -> Iterator[Cards]:
        words = account.parts[seat].calls.get(kind)
        for cards in possible_calls(kind, hands[seat], options):
            sizes = [len(group) for group in groups(kind, cards)]
            if words is None or (
                sizes == [said.size for said in words] and can_hold(kind, words, card_set(cards))
            ):
                yield cards

    said = account.answers.get(kind)
    for elders, youngers in product(fitting(account.elder), fitting(account.dealer)):
        ours, theirs = (strength(kind, best(kind, cards)) for cards in (elders, youngers))
        answer = answer_to(ours, theirs)
        # "Equal" may be about the length of a point alone, and "good" may answer nothing.
        is_level = said == "uguale" and kind == "point" and ours[0] == theirs[0]
        if is_level or said in (None, answer) or (said, answer) == ("buono", "niente"):
            return set_for_seat((youngers, youngers), account.elder, elders)
    return None
