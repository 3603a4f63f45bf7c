"""Checks that an account can be ruled on, and says why if it cannot."""

from collections import Counter
from functools import lru_cache
from typing import Literal

from msgspec import json
from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.piquet.accounts.contradictions import contradiction
from moviola.core.piquet.accounts.misdeals import miscounts, misdeal
from moviola.core.piquet.accounts.reconstruction import Reconstruction
from moviola.core.piquet.knowledge.call_cards import placings
from moviola.core.piquet.knowledge.card_locations import (
    CardLocations,
    ContradictionError,
    exchange_counts,
    size_in_play,
)
from moviola.core.piquet.model.account import MOST_CARDS, Account, Part
from moviola.core.piquet.model.cards import (
    HAND_SIZE,
    HIDDEN,
    PACK,
    TALON_SIZE,
    Card,
    Cards,
    is_blanche,
    known,
    without,
)
from moviola.core.piquet.model.events import Remedied
from moviola.core.piquet.model.options import ELDER_MAX, Options
from moviola.core.piquet.model.state import set_for_seat
from moviola.core.piquet.rules.refusals import refuse, wrong_exchange
from moviola.core.translation import N_

CardKey = Literal["elder", "younger", "talon", "elder_discards", "younger_discards", "play"]


def validate(account: Account, options: Options) -> Reconstruction | Refusal | None:
    """The reconstruction, or why there is none. None for a line on the pad or a void deal."""
    if account.scored is not None:
        return None
    if (misdealt := misdeal(account)) and not account.irregular:
        return _refuse_fault(misdealt)
    if misdealt and misdealt.remedy == "redeal":
        return None
    if refusal := _check_form(account, options):
        return refusal
    if not account.irregular and (miscount := next(miscounts(account), None)):
        return _refuse_fault(miscount)
    # Keep only the options that affect the calls, so that trying a disputed count under other
    # options hits the cache.
    calling = {name: getattr(options, name) for name in ("lesser_sequences", "sets", "sinking")}
    return _reconstruct(json.encode(account), Options(**calling))


@lru_cache(maxsize=16)  # a sheet that is being typed is ruled on again at every key
def _reconstruct(encoded: bytes, options: Options) -> Reconstruction | Refusal:
    account = json.decode(encoded, type=Account)
    try:
        reconstruction = Reconstruction(account, options)
    except ContradictionError:
        return contradiction(account, options)
    if account.irregular or not reconstruction.faults:
        return reconstruction
    fault = reconstruction.faults[0]
    # With no card known, no player can be blamed: report the statements that conflict.
    blind = fault.rule == "piquet.omission" and not any(reconstruction.locations.held)
    return contradiction(account, options) if blind else _refuse_fault(fault)


def possible_cards(account: Account, options: Options, key: CardKey) -> Cards:
    """The cards that can be added under that key without contradicting the other cards.

    In a hand or a talon, the new card replaces a `HIDDEN`. The calls are not checked.
    """
    seat = account.elder if key.startswith("elder") else account.dealer
    part = account.parts[seat]

    def filled(cards: Cards, card: Card) -> Cards:
        at = cards.index(HIDDEN) if HIDDEN in cards else len(cards)
        return (*cards[:at], card, *cards[at + 1 :])

    def adding(card: Card) -> Account:
        if key == "play":
            return replace(account, play=(*account.play, card))
        if key == "talon":
            return replace(account, talon=filled(account.talon or (HIDDEN,) * TALON_SIZE, card))
        if key.endswith("discards"):
            more = replace(part, discards=filled(part.discards or (), card))
        else:
            more = replace(part, hand=filled(part.hand, card))
        return replace(account, parts=set_for_seat(account.parts, seat, more))

    def fits(more: Account) -> bool:
        cards = known((*more.hands[0], *more.hands[1], *(more.talon or ())))
        if len(set(cards)) < len(cards) or _check_form(more, options):
            return False
        try:
            faults = [misdeal(more), *miscounts(more), *CardLocations(more).faults]
        except ContradictionError:
            return False
        return more.irregular or not any(faults)

    return tuple(card for card in PACK if fits(adding(card)))


def _refuse_fault(fault: Remedied) -> Refusal:
    reason = N_("{fault} If that is what happened, mark the deal irregular (irregular = true).")
    return Refusal(fault.rule, reason, {"player": fault.seat, "fault": fault})


def _check_form(account: Account, options: Options) -> Refusal | None:
    sizes = [size_in_play(account, seat) for seat in (0, 1)]
    if not all(0 < size <= MOST_CARDS for size in sizes):
        return refuse("deal", N_("A deal is 12 cards each and 8 in the talon, all different."))
    if len(account.play) > sum(sizes):
        return refuse("deal", N_("More cards are played than were held."))
    for card, times in Counter(known(account.play)).items():
        if times > 1:
            return refuse("hand", N_("{card} is played twice."), card=card)
    if (account.tricks or account.last is not None) and not account.played_out:
        return refuse("cards", N_("The tricks are counted only when all have been played."))
    if account.tricks and sum(account.tricks) != (length := min(max(sizes), HAND_SIZE)):
        reason = N_("The tricks add up to {count}, and there are {length}.")
        return refuse("account", reason, count=sum(account.tricks), length=length)
    left = len(account.talon or ())
    for seat in (account.elder, account.dealer):
        part = account.parts[seat]
        if refusal := _check_calls(part, seat):
            return refusal
        if account.talon is None:
            continue
        if refusal := _check_exchange(account, options, seat, left):
            return refusal
        left -= (exchange_counts(part) or (0, 0))[1]
        if account.blanche == seat and options.carte_blanche and not is_blanche(part.hand):
            return refuse("blanche", N_("{player} was dealt a court card."), player=seat)
    return None


def _check_calls(part: Part, seat: int) -> Refusal | None:
    for kind, words in part.calls.items():
        several = kind == "point" and len(words) > 1
        if several or not all(said.is_a(kind) and placings(kind, said) for said in words):
            return refuse(kind, N_("No hand can hold what {player} calls."), player=seat)
    return None


def _check_exchange(account: Account, options: Options, seat: int, left: int) -> Refusal | None:
    part = account.parts[seat]
    if (counts := exchange_counts(part)) is None:
        return None
    is_elder = seat == account.elder
    least, most = (options.elder_min, ELDER_MAX) if is_elder else (options.younger_min, left)
    if account.irregular:
        least, most = 0, left
    if not least <= counts[1] <= most or counts[0] > HAND_SIZE:
        return wrong_exchange(seat, max(counts), range(least, most + 1))
    elsewhere = (*account.parts[1 - seat].hand, *(account.talon or ()))
    hand = part.hand
    for card in known(part.discards or ()):
        twice = (part.discards or ()).count(card) > 1
        if twice or card in elsewhere or (card not in hand and HIDDEN not in hand):
            return refuse("exchange", N_("{player} does not hold {card}."), player=seat, card=card)
        hand = without(hand, card)
    return None
