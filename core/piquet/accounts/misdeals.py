"""Faults in the number of cards: a misdeal, or a hand that is played with too many or too few."""

from collections.abc import Iterator
from functools import partial

from moviola.core.piquet.knowledge.card_locations import exchange_counts, size_in_play
from moviola.core.piquet.model.account import Account
from moviola.core.piquet.model.cards import HAND_SIZE, PACK, TALON_SIZE, known
from moviola.core.piquet.model.events import Remedied


def misdeal(account: Account) -> Remedied | None:
    sizes, talon = [len(hand) for hand in account.hands], account.talon
    cards = known((*account.hands[0], *account.hands[1], *(talon or ())))
    seat = max((0, 1), key=lambda seat: abs(sizes[seat] - HAND_SIZE))
    fault = partial(Remedied, "piquet.deal", seat, number=sizes[seat])
    if len(set(cards)) < len(cards):
        return fault("redeal")
    if talon is None or (sizes[seat] == HAND_SIZE and len(talon) == TALON_SIZE):
        return None
    whole_pack = sum(sizes) + len(talon) == len(PACK)
    slight = abs(sizes[seat] - HAND_SIZE) == 1 and len(talon) in (TALON_SIZE - 1, TALON_SIZE)
    if account.redealt or not (whole_pack and slight):
        return fault("redeal")
    has_drawn = exchange_counts(account.parts[account.elder]) is not None
    return fault("may redeal" if account.stops_in_exchange and not has_drawn else "deal stands")


def miscounts(account: Account) -> Iterator[Remedied]:
    for seat in (account.elder, account.dealer):
        if (size := size_in_play(account, seat)) > HAND_SIZE:
            yield Remedied("piquet.too-many", seat, "too many", number=size, waived=account.waived)
        elif size < HAND_SIZE:
            yield Remedied("piquet.too-few", seat, "too few", number=size)
