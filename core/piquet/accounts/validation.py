"""Whether an account can be ruled on, and if not, why."""

from collections import Counter
from functools import lru_cache
from typing import Literal

from msgspec import json
from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.piquet.accounts.contradictions import clash
from moviola.core.piquet.accounts.misdeals import miscounts, misdeal
from moviola.core.piquet.accounts.reconstruction import Findings
from moviola.core.piquet.knowledge.call_cards import placings
from moviola.core.piquet.knowledge.card_locations import (
    ClashError,
    Whereabouts,
    exchanged,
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
from moviola.core.piquet.model.state import put
from moviola.core.piquet.rules.refusals import no, wrong_exchange
from moviola.core.translation import N_

CardKey = Literal["elder", "younger", "talon", "elder_discards", "younger_discards", "play"]


def inquire(account: Account, options: Options) -> Findings | Refusal | None:
    """None for a deal with nothing to inquire into: a line on the pad, or one that is void."""
    if account.scored is not None:
        return None
    if (misdealt := misdeal(account)) and not account.irregular:
        return _breach(misdealt)
    if misdealt and misdealt.remedy == "redeal":
        return None
    if refusal := _against_the_form(account, options):
        return refusal
    if not account.irregular and (miscount := next(miscounts(account), None)):
        return _breach(miscount)
    # A disputed count is tried under other options, most of which change only the scoring.
    calling = {name: getattr(options, name) for name in ("lesser_sequences", "sets", "sinking")}
    return _find(json.encode(account), Options(**calling))


@lru_cache(maxsize=16)  # a sheet that is being typed is ruled on again at every key
def _find(encoded: bytes, options: Options) -> Findings | Refusal:
    account = json.decode(encoded, type=Account)
    try:
        findings = Findings(account, options)
    except ClashError:
        return clash(account, options)
    if account.irregular or not findings.faults:
        return findings
    fault = findings.faults[0]
    # Where no card speaks against a player, there is no telling which statement is wrong.
    blind = fault.rule == "piquet.omission" and not any(findings.where.held)
    return clash(account, options) if blind else _breach(fault)


def possible_cards(account: Account, options: Options, key: CardKey) -> Cards:
    """The cards that can come next under that key, without a card being in two places.

    A hand or a talon has room while it has a `HIDDEN`. Calls are left to the referee.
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
        return replace(account, parts=put(account.parts, seat, more))

    def fits(more: Account) -> bool:
        cards = known((*more.hands[0], *more.hands[1], *(more.talon or ())))
        if len(set(cards)) < len(cards) or _against_the_form(more, options):
            return False
        try:
            faults = [misdeal(more), *miscounts(more), *Whereabouts(more).faults]
        except ClashError:
            return False
        return more.irregular or not any(faults)

    return tuple(card for card in PACK if fits(adding(card)))


def _breach(fault: Remedied) -> Refusal:
    reason = N_("{fault} If that is what happened, mark the deal irregular (irregular = true).")
    return Refusal(fault.rule, reason, {"player": fault.seat, "fault": fault})


def _against_the_form(account: Account, options: Options) -> Refusal | None:
    sizes = [size_in_play(account, seat) for seat in (0, 1)]
    if not all(0 < size <= MOST_CARDS for size in sizes):
        return no("deal", N_("A deal is 12 cards each and 8 in the talon, all different."))
    if len(account.play) > sum(sizes):
        return no("deal", N_("More cards are played than were held."))
    for card, times in Counter(known(account.play)).items():
        if times > 1:
            return no("hand", N_("{card} is played twice."), card=card)
    if (account.tricks or account.last is not None) and not account.played_out:
        return no("cards", N_("The tricks are counted only when all have been played."))
    if account.tricks and sum(account.tricks) != (length := min(max(sizes), HAND_SIZE)):
        reason = N_("The tricks add up to {count}, and there are {length}.")
        return no("account", reason, count=sum(account.tricks), length=length)
    left = len(account.talon or ())
    for seat in (account.elder, account.dealer):
        part = account.parts[seat]
        if refusal := _against_the_calls(part, seat):
            return refusal
        if account.talon is None:
            continue
        if refusal := _against_the_exchange(account, options, seat, left):
            return refusal
        left -= (exchanged(part) or (0, 0))[1]
        if account.blanche == seat and options.carte_blanche and not is_blanche(part.hand):
            return no("blanche", N_("{player} was dealt a court card."), player=seat)
    return None


def _against_the_calls(part: Part, seat: int) -> Refusal | None:
    for kind, words in part.calls.items():
        several = kind == "point" and len(words) > 1
        if several or not all(said.is_a(kind) and placings(kind, said) for said in words):
            return no(kind, N_("No hand can hold what {player} calls."), player=seat)
    return None


def _against_the_exchange(
    account: Account, options: Options, seat: int, left: int
) -> Refusal | None:
    part = account.parts[seat]
    if (counts := exchanged(part)) is None:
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
            return no("exchange", N_("{player} does not hold {card}."), player=seat, card=card)
        hand = without(hand, card)
    return None
