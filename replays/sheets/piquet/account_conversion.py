"""Converts a deal of a score sheet to an `Account`, and back."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.piquet.accounts.reconstruction import Reconstruction
from moviola.core.piquet.accounts.validation import validate
from moviola.core.piquet.knowledge.call_cards import naming_a_false_card, spoken_call
from moviola.core.piquet.model.account import MOST_CARDS, Account, Part, SpokenCall
from moviola.core.piquet.model.cards import (
    HAND_SIZE,
    HIDDEN,
    PACK,
    TALON_SIZE,
    Cards,
    arranged,
    known,
    label,
    labels,
)
from moviola.core.piquet.model.declarations import Answer, CallKind, groups
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import set_for_seat
from moviola.core.piquet.text.call_notation import (
    ambiguous,
    parse_answer,
    parse_call,
    spell_answer,
    spell_call,
)
from moviola.core.piquet.text.notation import parse_cards, parse_recalled
from moviola.core.translation import _
from moviola.replays.sheets.piquet.keys import Calls, DealSheet, Written
from moviola.replays.sheets.seats import by_seat, seat_at

ROLES = "elder", "younger"
SIZES = {"elder": HAND_SIZE, "younger": HAND_SIZE, "talon": TALON_SIZE}
KINDS: tuple[CallKind, ...] = get_args(CallKind)

_FORGOTTEN = re.compile(r"[?\uff1f]|(\.\.\.|…)\s*$")
_LENGTH_OR_CARD = re.compile(r"(?i)\s*(7|8|seven|eight|sette|otto)\s+[a-z]{4,}\s*")


def _text(written: Written) -> str:
    return written if isinstance(written, str) else " ".join(written)


def _read_partial_cards(key: str, written: Written, size: int | None = None) -> tuple[Cards, bool]:
    with located(key):
        return parse_recalled(_text(written), size)


def read_cards(key: str, written: Written, size: int | None = None) -> Cards:
    cards, _more = _read_partial_cards(key, written, size)
    with located(key):
        return parse_cards(" ".join(cards))


def check_pack(parts: dict[str, Cards], sizes: dict[str, int]) -> None:
    """Raise an `InputError` if a card is dealt twice, or a hand or the talon has the wrong size."""
    found: dict[str, str] = {}
    placed = {card for cards in parts.values() for card in cards}
    missing = [card for card in PACK if card not in placed]
    hint = " " + _("Not placed anywhere: {cards}.").format(cards=labels(missing))
    hint = hint if "talon" in parts and missing and HIDDEN not in placed else ""
    for key, cards in parts.items():
        for card in known(cards):
            if card in found:
                twice = _("{card} is dealt twice, in {first} and in {second}.")
                raise InputError(
                    twice.format(card=label(card), first=found[card], second=key) + hint
                )
            found[card] = key
    for key, cards in parts.items():
        if len(cards) != sizes[key]:
            wrong = _("{key} has {count} cards, and needs {size}.")
            wrong = wrong.format(key=key, count=len(cards), size=sizes[key])
            ways = _(
                'End it in "..." if the rest are forgotten; '
                "if it really was so, write irregular = true."
            )
            raise InputError(f"{wrong}{hint} {ways}")


def _as_cards(written: int | Written | None) -> Cards | None:
    """The cards of a call that is written as cards, or None if it is written in words."""
    if written is None or isinstance(written, int) or _LENGTH_OR_CARD.fullmatch(_text(written)):
        return None
    try:
        return parse_cards(_text(written))
    except InputError:
        return None


def is_fully_known(deal: DealSheet) -> bool:
    """Whether the deal gives every card, and uses nothing that only an account can hold."""
    keys = deal.elder_draws, deal.younger_draws, deal.answers, deal.tricks, deal.last, deal.scored
    odd = deal.irregular or deal.waived or deal.redealt
    if odd or None in (deal.elder, deal.younger) or keys.count(None) < len(keys):
        return False
    exchange = (deal.talon, deal.elder_discards, deal.younger_discards) if deal.talon else ()
    if any(
        _FORGOTTEN.search(_text(w)) for w in (deal.elder, deal.younger, deal.play, *exchange) if w
    ):
        return False
    calls = (
        getattr(c, kind) for c in (deal.elder_calls, deal.younger_calls) if c for kind in KINDS
    )
    return all(call is None or call in range(9) or _as_cards(call) is not None for call in calls)


def _read_call(kind: CallKind, written: int | Written) -> SpokenCall:
    text = str(written) if isinstance(written, int) else written
    if kind == "point" and _LENGTH_OR_CARD.fullmatch(_text(text)):
        (said,) = parse_call(kind, _text(text))
        if said.suit:
            card = label(f"{said.size}{said.suit}")
            raise ambiguous(_text(text), f'"{spell_call(kind, (said,))}"', card)
    if (cards := _as_cards(written)) is None:
        return parse_call(kind, text if isinstance(text, str) else ", ".join(text))
    words = spoken_call(kind, tuple(set(cards)))
    if sum(said.size for said in words) < len(cards) or len(words) > (1 if kind == "point" else 5):
        raise InputError(_("{cards} do not make one such call.").format(cards=labels(cards)))
    return words


def _calls(key: str, calls: Calls | None) -> dict[CallKind, SpokenCall]:
    found = {}
    for kind in KINDS:
        if (written := getattr(calls, kind, None)) is not None:
            with located(f"{key}: {kind}"):
                found[kind] = _read_call(kind, written)
    return found


def _answers(deal: DealSheet) -> dict[CallKind, Answer]:
    found = {}
    for kind in KINDS:
        if written := getattr(deal.answers, kind, None):
            with located(f"answers: {kind}"):
                found[kind] = parse_answer(written)
    return found


def _padded(cards: Cards, size: int) -> Cards:
    return cards + (HIDDEN,) * (size - len(cards))


def _within_limit(key: str, cards: Cards, most: int = MOST_CARDS) -> Cards:
    if len(cards) > most:
        limit = _("There are {count} entries, and the limit is {limit}.")
        raise InputError(f"{key}: " + limit.format(count=len(cards), limit=most))
    return cards


def _discards(deal: DealSheet, role: str) -> Cards | None:
    key, draws = f"{role}_discards", getattr(deal, f"{role}_draws")
    if (written := getattr(deal, key)) is None:
        return None
    cards, more = _read_partial_cards(key, written)
    if more and draws is None:
        if not cards:
            return None
        cause = _("Write ?? for each forgotten discard, or give {key}.")
        raise InputError(f"{key}: " + cause.format(key=f"{role}_draws"))
    return arranged(_within_limit(key, _padded(cards, draws) if more else cards))


def _dealt(deal: DealSheet, discards: dict[str, Cards | None]) -> dict[str, Cards]:
    """The hands and any talon, with a `HIDDEN` for each card that is left out."""
    sizes = {**SIZES}
    written = {key: "..." if getattr(deal, key) is None else getattr(deal, key) for key in sizes}
    read = {key: _read_partial_cards(key, written[key], size) for key, size in sizes.items()}
    as_dealt = any(set(known(discards[role] or ())) & set(read[role][0]) for role in ROLES)
    if deal.talon is None and not as_dealt:
        del read["talon"]
        for role in ROLES:
            out, draws = discards[role], getattr(deal, f"{role}_draws")
            if out is not None and draws is not None:
                sizes[role] += draws - len(out)
    elif deal.irregular and (open_ := [key for key, (_cards, more) in read.items() if more]):
        extra = sum(len(cards) - sizes[key] for key, (cards, more) in read.items() if not more)
        if extra and len(open_) > 1:
            cause = _("After a misdeal, write ?? for each forgotten card, to show where they fell.")
            raise InputError(f"{open_[0]}: {cause}")
        sizes[open_[0]] -= extra
    parts = {
        key: _padded(cards, sizes[key]) if more else cards for key, (cards, more) in read.items()
    }
    if not deal.irregular:
        check_pack(parts, sizes)
    return {key: _within_limit(key, cards) for key, cards in parts.items()}


def _pair(key: str, written: dict[str, int], players: tuple[str, ...]) -> tuple[int, int]:
    found = by_seat(key, written, players)
    if key == "tricks" and len(found) == 1:
        found[1 - min(found)] = HAND_SIZE - found[min(found)]
    if len(found) < 2:
        raise InputError(f"{key}: " + _("Both players need a figure."))
    return found[0], found[1]


def account_of(
    deal: DealSheet, dealer: int, players: tuple[str, ...], following: DealSheet | None = None
) -> Account:
    if deal.scored is not None:
        if deal != DealSheet(dealer=deal.dealer, scored=deal.scored, claimed=deal.claimed):
            cause = _("scored is for a deal of which nothing else is known. Did you mean claimed?")
            raise InputError(cause)
        return Account(dealer, (Part(), Part()), scored=_pair("scored", deal.scored, players))
    if (deal.waived or deal.redealt) and not deal.irregular:
        raise InputError(_("waived and redealt go with irregular = true."))
    discards = {role: _discards(deal, role) for role in ROLES}
    dealt = _dealt(deal, discards)
    elder, younger = (
        Part(
            arranged(dealt[role]),
            discards[role],
            getattr(deal, f"{role}_draws"),
            _calls(f"{role}_calls", getattr(deal, f"{role}_calls")),
        )
        for role in ROLES
    )
    play, more = _read_partial_cards("play", deal.play)
    next_dealer = following.dealer if following and not play else None
    again = next_dealer is not None and seat_at("dealer", next_dealer, players) == dealer
    return Account(
        dealer,
        (elder, younger) if dealer else (younger, elder),
        dealt.get("talon"),
        None if deal.blanche is None else seat_at("blanche", deal.blanche, players),
        _answers(deal),
        deal.calls_made,
        _within_limit("play", play, 2 * MOST_CARDS),
        None if deal.tricks is None else _pair("tricks", deal.tricks, players),
        None if deal.last is None else seat_at("last", deal.last, players),
        played_out=more or any(key is not None for key in (deal.tricks, deal.last, following)),
        irregular=deal.irregular,
        waived=deal.waived,
        redealt=deal.redealt or (deal.irregular and again and elder.discards is None),
    )


def with_false_cards(account: Account, deal: DealSheet, options: Options) -> Account:
    """Where a call is written as cards and one of them was not held, make the call name it.

    The account leaves out any named card that makes no difference to the ruling.
    """
    for role, seat in zip(ROLES, (account.elder, account.dealer), strict=True):
        for kind in ("point", "set"):
            cards = _as_cards(getattr(getattr(deal, f"{role}_calls"), kind, None))
            found = cards and validate(replace(account, irregular=True), options)
            if cards and isinstance(found, Reconstruction):
                may, unseen = found.locations.may[seat], found.locations.unseen_by(1 - seat)
                words = tuple(
                    naming_a_false_card(kind, group, may, unseen)
                    for group in groups(kind, arranged(set(cards)))
                )
                part = account.parts[seat]
                part = replace(part, calls=part.calls | {kind: words})
                account = replace(account, parts=set_for_seat(account.parts, seat, part))
    return account


def keys_of(account: Account, players: tuple[str, ...]) -> dict[str, Any]:
    """The sheet keys of a deal from which `account_of` would make this account."""

    def spelled(cards: Cards | None) -> str | None:
        return None if cards is None else " ".join(cards)

    def name(seat: int | None) -> str | None:
        return None if seat is None else players[seat]

    def by_name(pair: tuple[int, int] | None) -> dict[str, int] | None:
        return pair and dict(zip(players, pair, strict=True))

    keys: dict[str, Any] = {"dealer": name(account.dealer), "scored": by_name(account.scored)}
    parts = dict(
        zip(ROLES, (account.parts[account.elder], account.parts[account.dealer]), strict=True)
    )
    for role, part in parts.items():
        is_blank = part.hand == (HIDDEN,) * HAND_SIZE and not account.irregular
        keys[role] = None if is_blank or account.scored else spelled(part.hand)
    keys |= {"talon": spelled(account.talon), "blanche": name(account.blanche)}
    for role, part in parts.items():
        keys |= {f"{role}_discards": spelled(part.discards), f"{role}_draws": part.draws}
        keys[f"{role}_calls"] = {k: spell_call(k, words) for k, words in part.calls.items()} or None
    tricks = [" ".join(account.play[at : at + 2]) for at in range(0, len(account.play), 2)]
    keys |= {
        "answers": {kind: spell_answer(said) for kind, said in account.answers.items()} or None,
        "calls_made": account.calls_made,
        "play": ", ".join([*tricks, "..."] if account.played_out else tricks) or None,
        "tricks": by_name(account.tricks),
        "last": name(account.last),
        **{flag: getattr(account, flag) or None for flag in ("irregular", "waived", "redealt")},
    }
    return {key: value for key, value in keys.items() if value is not None}
