"""All that an account lets the referee find; or why it cannot be ruled on."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial, reduce
from operator import or_
from typing import Literal

from msgspec import json
from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.language import N_
from moviola.core.piquet.model.account import MOST_CARDS, Account, Part
from moviola.core.piquet.model.cards import (
    HAND_SIZE,
    HIDDEN,
    PACK,
    TALON_SIZE,
    Card,
    Cards,
    arranged,
    covered,
    is_blanche,
    known,
    without,
)
from moviola.core.piquet.model.declarations import Kind, best, kinds, strength
from moviola.core.piquet.model.events import Remedied
from moviola.core.piquet.model.options import ELDER_MAX, Options
from moviola.core.piquet.model.state import put
from moviola.core.piquet.rules.combinations import fit_together, placings
from moviola.core.piquet.rules.hands import able_to_play, hands_of, last_trick
from moviola.core.piquet.rules.hearing import Hearing
from moviola.core.piquet.rules.refusals import no, wrong_exchange
from moviola.core.piquet.rules.whereabouts import ClashError, Whereabouts, exchanged, size_in_play

CardKey = Literal["elder", "younger", "talon", "elder_discards", "younger_discards", "play"]
Statement = tuple[str, Kind | int | None]
"""A key of the sheet, and the kind of call or the number of the trick within it."""


class Inquiry:
    """Raises `ClashError` if no deal fits."""

    def __init__(self, account: Account, options: Options, only_spoken: bool = False) -> None:
        self.where = where = Whereabouts(account)
        self.hands = [hands_of(where, seat) for seat in (0, 1)]
        last = last_trick(where)
        winners = {way.winner for way in where.ways[last]} if last >= 0 else {None}
        ends = {w: [able_to_play(where, s, self.hands[s], w) for s in (0, 1)] for w in winners}
        # For each winner of the last trick on record, the hands that allow it.
        self.ends = {winner: those for winner, those in ends.items() if all(those)}
        if not self.ends:
            raise ClashError
        for seat, hands in enumerate(self.hands):
            hands.alive = reduce(or_, (those[seat] for those in self.ends.values()))
        spoken = {*account.answers, *account.parts[0].calls, *account.parts[1].calls}
        heard = [kind for kind in _reached(account, options) if kind in spoken or not only_spoken]
        self.hearings = [Hearing(kind, account, options, self.hands) for kind in heard]
        self._check_the_calls_together()

    @property
    def faults(self) -> list[Remedied]:
        """Of the calls and the play, in order."""
        return [fault for each in self.hearings for fault in each.faults] + self.where.faults

    def _check_the_calls_together(self) -> None:
        """Each declaration was heard by itself, but they are all made from one pack."""
        calls = [
            (seat, hearing.kind, said)
            for hearing in reversed(self.hearings)  # a point can be placed in the most ways
            for seat in (0, 1)
            for said in hearing.calls[seat] or ()
        ]
        ceilings = [{each.kind: each.ceiling(seat) for each in self.hearings} for seat in (0, 1)]

        def bears(seat: int, cards: Cards) -> bool:
            hand = arranged(self.where.held[seat].union(cards))
            within = (
                strength(kind, best(kind, hand)) <= top for kind, top in ceilings[seat].items()
            )
            return len(hand) <= self.where.sizes[seat] and all(within)

        if not fit_together(calls, self.where.may, bears):
            raise ClashError


def _reached(account: Account, options: Options) -> tuple[Kind, ...]:
    if account.stops_in_exchange:
        return ()
    stops = account.calls_made is not None and not (account.play or account.played_out)
    return kinds(options)[: (account.calls_made or 0) // 2 if stops else None]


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
    has_drawn = exchanged(account.parts[account.elder]) is not None
    return fault("may redeal" if account.stops_in_exchange and not has_drawn else "deal stands")


def miscounts(account: Account) -> Iterator[Remedied]:
    for seat in (account.elder, account.dealer):
        if (size := size_in_play(account, seat)) > HAND_SIZE:
            yield Remedied("piquet.too-many", seat, "too many", number=size, waived=account.waived)
        elif size < HAND_SIZE:
            yield Remedied("piquet.too-few", seat, "too few", number=size)


def inquire(account: Account, options: Options) -> Inquiry | Refusal | None:
    """None for a deal with nothing to inquire into: a line on the pad, or one that is void."""
    return _inquire(json.encode(account), options)


@lru_cache(maxsize=16)  # a sheet that is being typed is ruled on again at every key
def _inquire(encoded: bytes, options: Options) -> Inquiry | Refusal | None:
    account = json.decode(encoded, type=Account)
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
    try:
        inquiry = Inquiry(account, options)
    except ClashError:
        return _clash(account, options)
    if account.irregular or not inquiry.faults:
        return inquiry
    fault = inquiry.faults[0]
    # Where no card speaks against a player, there is no telling which statement is wrong.
    blind = fault.rule == "piquet.omission" and not any(inquiry.where.held)
    return _clash(account, options) if blind else _breach(fault)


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
    reason = N_("{fault} If that is what happened, write irregular = true in the deal.")
    return Refusal(fault.rule, reason, {"player": fault.seat, "fault": fault})


def _against_the_form(account: Account, options: Options) -> Refusal | None:
    sizes = [size_in_play(account, seat) for seat in (0, 1)]
    if not all(0 < size <= MOST_CARDS for size in sizes):
        return no("deal", N_("A deal is 12 cards each and 8 in the talon, all different."))
    if len(account.play) > sum(min(size, HAND_SIZE) for size in sizes):
        return no("deal", N_("More cards are played than the tricks can hold."))
    for card, times in Counter(known(account.play)).items():
        if times > 1:
            return no("hand", N_("{card} is played twice."), card=card)
    if (account.tricks or account.last is not None) and not account.played_out:
        return no("cards", N_("The tricks are counted only when all have been played."))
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


def _clash(account: Account, options: Options) -> Refusal:
    """Forget one statement after another. Those that cannot be spared are the ones that clash."""

    def still_clashes(less: Account) -> bool:
        try:
            return bool(Inquiry(less, options, only_spoken=True).faults) and not less.irregular
        except ClashError:
            return True

    if still_clashes(unplayed := replace(account, play=())):  # spares a dozen inquiries
        account = unplayed
    needed = []
    for statement, forget in _statements(account):
        if still_clashes(less := forget(account)):
            account = less
        else:
            needed.append(statement)
    reason = N_("No deal fits all of these at once: {statements}.")
    return no("account", reason, statements=needed)


def _statements(account: Account) -> Iterator[tuple[Statement, Callable[[Account], Account]]]:
    def less_part(seat: int, change: Callable[[Part], Part], whole: Account) -> Account:
        return replace(whole, parts=put(whole.parts, seat, change(whole.parts[seat])))

    def less_call(kind: Kind, part: Part) -> Part:
        return replace(part, calls={k: words for k, words in part.calls.items() if k != kind})

    def less_answer(kind: Kind, whole: Account) -> Account:
        return replace(whole, answers={k: said for k, said in whole.answers.items() if k != kind})

    def less_trick(at: int, whole: Account) -> Account:
        play = whole.play
        return replace(whole, play=play[:at] + covered(play[at : at + 2]) + play[at + 2 :])

    roles = ("elder", account.elder), ("younger", account.dealer)
    for role, seat in roles:
        for kind in account.parts[seat].calls:
            yield (f"{role}_calls", kind), partial(less_part, seat, partial(less_call, kind))
    for kind in account.answers:
        yield ("answers", kind), partial(less_answer, kind)
    yield ("tricks", None), partial(replace, tricks=None)
    yield ("last", None), partial(replace, last=None)
    for at in range(0, len(account.play), 2):
        yield ("play", at // 2 + 1), partial(less_trick, at)
    yield ("talon", None), partial(replace, talon=account.talon and covered(account.talon))
    for role, seat in roles:
        part = account.parts[seat]
        discards = partial(replace, discards=part.discards and covered(part.discards))
        yield (f"{role}_discards", None), partial(less_part, seat, discards)
        yield (role, None), partial(less_part, seat, partial(replace, hand=covered(part.hand)))
