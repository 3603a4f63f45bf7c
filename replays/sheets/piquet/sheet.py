"""Reads a Piquet score sheet into moves."""

from typing import Annotated

from msgspec import Meta, Struct

from moviola.core.errors import InputError, located
from moviola.core.events import Proceed, Resign
from moviola.core.language import _
from moviola.core.piquet.model.cards import HAND_SIZE, PACK, TALON_SIZE, Cards, label, labels
from moviola.core.piquet.model.moves import Call, Discard, Join, Lay, Play
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import objection
from moviola.core.piquet.rules.referee import in_full
from moviola.core.piquet.rules.scoring import total, untold
from moviola.core.piquet.text.narration import Narrator
from moviola.core.piquet.text.notation import parse_cards, point_of_length
from moviola.core.text import seat_of
from moviola.replays.check.umpire import Umpire
from moviola.replays.sheets.form import Sheet

Written = str | tuple[str, ...]
Score = Annotated[int, Meta(ge=0, le=100_000)]


class Calls(Struct, frozen=True):
    """What a player called with sinking on. A call that is left out sinks nothing."""

    point: Annotated[int, Meta(ge=0, le=8)] | Written | None = None
    sequence: Written | None = None
    set: Written | None = None


class DealSheet(Struct, frozen=True):
    elder: Written
    younger: Written
    dealer: str | None = None
    talon: Written | None = None
    blanche: str | None = None
    elder_discards: Written | None = None
    younger_discards: Written | None = None
    elder_calls: Calls | None = None
    younger_calls: Calls | None = None
    calls_made: Annotated[int, Meta(ge=0, le=6)] | None = None
    play: Written = ""
    claimed: dict[str, Score] = {}


class PiquetSheet(Sheet, frozen=True, kw_only=True):
    scores: dict[str, Score] = {}
    deals_played: Annotated[int, Meta(ge=0, le=1000)] = 0
    dealer: str | None = None
    cut: Written = ""
    deal: Annotated[tuple[DealSheet, ...], Meta(max_length=1000)] = ()
    resigned: str | None = None


def read(sheet: PiquetSheet, umpire: Umpire[State]) -> None:
    _begin(sheet, umpire)
    for number, deal in enumerate(sheet.deal, 1):
        place = _("deal {number}").format(number=number)
        with located(place):
            if umpire.state.to_move is not None and not umpire.halted:
                raise InputError(_("The deal before this one is not written to its end."))
            _read_deal(deal, umpire, place)
    if sheet.resigned is not None:
        umpire.make(Resign(_seat("resigned", sheet.resigned, umpire)), "resigned")


def _cards(key: str, written: Written) -> Cards:
    with located(key):
        return parse_cards(written if isinstance(written, str) else " ".join(written))


def _seat(key: str, name: str, umpire: Umpire[State]) -> int:
    with located(key):
        return seat_of(name, umpire.players)


def _by_seat(key: str, points: dict[str, int], umpire: Umpire[State]) -> dict[int, int]:
    by_seat = {_seat(key, name, umpire): value for name, value in points.items()}
    if len(by_seat) < len(points):
        raise InputError(f"{key}: " + _("A player is named twice."))
    return by_seat


def _begin(sheet: PiquetSheet, umpire: Umpire[State]) -> None:
    if cut := _cards("cut", sheet.cut):
        pairs = list(zip(cut[::2], cut[1::2], strict=False))
        ties = all(first[0] == second[0] for first, second in pairs[:-1])
        if len(cut) % 2 or not ties or any(first == second for first, second in pairs):
            cause = _("A cut is two different cards, and only a tie is followed by another.")
            raise InputError(f"cut: {cause}")
        if sheet.scores or sheet.deals_played:
            raise InputError("cut: " + _("A game that is joined midway has no cut."))
        for pair in pairs:
            umpire.expect(pair)
            umpire.make(Proceed(), "cut")
        return
    dealer = sheet.dealer or (sheet.deal[0].dealer if sheet.deal else None)
    if dealer is None:
        if sheet.deal or sheet.scores:
            raise InputError(_('The first deal needs its dealer, as in dealer = "Bruno".'))
        return
    scores = _by_seat("scores", sheet.scores, umpire)
    start = scores.get(0, 0), scores.get(1, 0)
    join = Join(_seat("dealer", dealer, umpire), start, sheet.deals_played)
    if refusal := objection(umpire.state, join):
        raise InputError(Narrator(umpire.players).refusal(refusal).text)
    umpire.make(join, "dealer")


def _check_pack(parts: dict[str, Cards]) -> None:
    found: dict[str, str] = {}
    missing = [card for card in PACK if not any(card in cards for cards in parts.values())]
    hint = " " + _("Not placed anywhere: {cards}.").format(cards=labels(missing))
    hint = hint if "talon" in parts and missing else ""
    for key, cards in parts.items():
        for card in cards:
            if card in found:
                twice = _("{card} is dealt twice, in {first} and in {second}.")
                raise InputError(
                    twice.format(card=label(card), first=found[card], second=key) + hint
                )
            found[card] = key
    for key, cards in parts.items():
        if len(cards) != (size := TALON_SIZE if key == "talon" else HAND_SIZE):
            wrong = _("{key} has {count} cards, and needs {size}.")
            raise InputError(wrong.format(key=key, count=len(cards), size=size) + hint)


def _lay(deal: DealSheet, umpire: Umpire[State]) -> Lay:
    written = {"elder": deal.elder, "younger": deal.younger, "talon": deal.talon}
    parts = {key: _cards(key, cards) for key, cards in written.items() if cards is not None}
    _check_pack(parts)
    dealer = umpire.state.next_dealer or 0
    if deal.dealer is not None:
        dealer = _seat("dealer", deal.dealer, umpire)
    elder, younger = parts["elder"], parts["younger"]
    blanche = None if deal.blanche is None else _seat("blanche", deal.blanche, umpire)
    return Lay(
        dealer, (elder, younger) if dealer else (younger, elder), parts.get("talon"), blanche
    )


def _read_deal(deal: DealSheet, umpire: Umpire[State], place: str) -> None:
    since, play = umpire.step, _cards("play", deal.play)
    reached = not umpire.halted
    umpire.make(_lay(deal, umpire), place)
    exchange = {"elder_discards": deal.elder_discards, "younger_discards": deal.younger_discards}
    missing = None
    for key, written in exchange.items():
        if deal.talon is None:
            break
        if written is None:
            missing = missing or key
        elif missing is None:
            umpire.make(Discard(_cards(key, written)), f"{place}: {key}")
    if missing and not umpire.halted and (play or deal.younger_discards is not None):
        cause = _('{key} is missing, but the deal goes on. Write {key} = "" to keep the hand.')
        raise InputError(cause.format(key=missing))
    _call(deal, umpire, place)
    for index, card in enumerate(play):
        trick = _("trick {number}").format(number=index // 2 + 1)
        umpire.make(Play(card), f"{place}: {trick}")
    claimed = _by_seat("claimed", deal.claimed, umpire)
    if claimed and reached:
        umpire.claim(place, since, _less_untold(claimed, umpire.state))


def _call(deal: DealSheet, umpire: Umpire[State], place: str) -> None:
    made = 0
    while (state := umpire.state).deal.phase == "calls" and not umpire.halted:
        if made == deal.calls_made:
            break
        key = "elder_calls" if state.to_move == state.deal.elder else "younger_calls"
        cards = _called(getattr(deal, key) or Calls(), state, key)
        umpire.make(Call(state.kind_to_call, cards), f"{place}: {key}")
        made += 1
    if (deal.elder_calls or deal.younger_calls) and not umpire.state.options.sinking:
        umpire.notice(_("The calls on the sheet are ignored, as sinking is off."))


def _called(calls: Calls, state: State, key: str) -> Cards:
    kind = state.kind_to_call
    written = getattr(calls, kind)
    if written is None:
        return in_full(state)
    if isinstance(written, int):
        return point_of_length(state.deal.hands[state.mover], written)
    return _cards(f"{key}: {kind}", written)


def _less_untold(claimed: dict[int, int], state: State) -> dict[int, int]:
    """A sheet that stops before a blind lead may count younger's score, though it is untold."""
    waiting = untold(state) if state.winners is None else []
    told = state.deal.points
    return {
        seat: told[seat] if points == told[seat] + total(waiting, seat) else points
        for seat, points in claimed.items()
    }
