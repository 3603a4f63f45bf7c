"""Reads a Piquet score sheet into moves."""

from typing import cast

from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.events import Event, Proceed, Resign
from moviola.core.piquet.accounts.reconstruction import Reconstruction
from moviola.core.piquet.accounts.validation import validate
from moviola.core.piquet.dispatch import objection
from moviola.core.piquet.knowledge.card_locations import is_written_in_full
from moviola.core.piquet.model import moves as m
from moviola.core.piquet.model.account import Account
from moviola.core.piquet.model.cards import HAND_SIZE, HEIGHT, HIDDEN, Cards
from moviola.core.piquet.model.events import Remedied
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.decide import full_call_due
from moviola.core.piquet.rules.scoring import points_of, unannounced
from moviola.core.piquet.text.narrator import Narrator
from moviola.core.piquet.text.notation import point_of_length
from moviola.core.translation import _
from moviola.replays.check.move_referee import MoveReferee
from moviola.replays.model.timeline import Timeline
from moviola.replays.sheets.piquet.account_conversion import (
    SIZES,
    account_of,
    check_pack,
    is_fully_known,
    read_cards,
    with_false_cards,
)
from moviola.replays.sheets.piquet.keys import Calls, DealSheet, PiquetSheet
from moviola.replays.sheets.seats import by_seat, seat_at


def read(sheet: PiquetSheet, referee: MoveReferee[State]) -> None:
    _begin(sheet, referee)
    for number, deal in enumerate(sheet.deal, 1):
        place = _("deal {number}").format(number=number)
        with located(place):
            since, reached = referee.step, not referee.halted
            _read_deal(deal, sheet.deal[number:][:1], referee, place)
            claimed = by_seat("claimed", deal.claimed, referee.players)
            if claimed and any(map(_is_revoke, referee.replay.timeline.events[since:])):
                notice = _(
                    "After a revoke the deal has no score yet, so its claim cannot be checked."
                )
                referee.notice(notice)
            elif claimed and reached:
                referee.claim(place, since, _without_unannounced(claimed, referee.state))
    if sheet.resigned is not None:
        referee.make(Resign(seat_at("resigned", sheet.resigned, referee.players)), "resigned")


def _is_revoke(event: Event) -> bool:
    return isinstance(event, Remedied) and event.remedy == "revoke"


def _make(referee: MoveReferee[State], move: m.PiquetMove, place: str) -> None:
    if referee.state.undecided and objection(referee.state, move):
        referee.notice(_("The game was over by then; what is written after that is ignored."))
    else:
        referee.make(move, place)


def _first_dealer(sheet: PiquetSheet, players: tuple[str, ...]) -> int | None:
    if sheet.dealer is not None:
        return seat_at("dealer", sheet.dealer, players)
    for before, deal in enumerate(sheet.deal):
        if deal.dealer is not None:
            return (seat_at("dealer", deal.dealer, players) + before) % 2
        if deal.scored is None:
            break
    return None


def _begin(sheet: PiquetSheet, referee: MoveReferee[State]) -> None:
    if cut := read_cards("cut", sheet.cut):
        return _cut(sheet, cut, referee)
    dealer = _first_dealer(sheet, referee.players)
    if dealer is None:
        if not (sheet.deal or sheet.scores):
            return None
        is_played_out = 0 < referee.state.options.deals <= sheet.deals_played
        if not all(deal.scored for deal in sheet.deal) or not (sheet.deal or is_played_out):
            raise InputError(_('The first deal needs its dealer, as in dealer = "Bruno".'))
        if sheet.deal:
            notice = _("No dealer is named. {name} is shown as the first, which changes no score.")
            referee.notice(notice.format(name=referee.players[0]))
    scores = by_seat("scores", sheet.scores, referee.players)
    join = m.Join(dealer or 0, (scores.get(0, 0), scores.get(1, 0)), sheet.deals_played)
    if refusal := objection(referee.state, join):
        raise InputError(Narrator(referee.players).refusal(refusal).text)
    return referee.make(join, "dealer")


def _cut(sheet: PiquetSheet, cut: Cards, referee: MoveReferee[State]) -> None:
    pairs = list(zip(cut[::2], cut[1::2], strict=False))
    ties = all(first[0] == second[0] for first, second in pairs[:-1])
    if len(cut) % 2 or not ties or any(first == second for first, second in pairs):
        cause = _("A cut is two different cards, and only a tie is followed by another.")
        raise InputError(f"cut: {cause}")
    if sheet.scores or sheet.deals_played:
        raise InputError("cut: " + _("A game that is joined midway has no cut."))
    dealer = _first_dealer(replace(sheet, dealer=None) if sheet.deal else sheet, referee.players)
    for pair in pairs:
        higher = dealer is not None and HEIGHT[pair[dealer]] > HEIGHT[pair[1 - dealer]]
        referee.expect(pair)
        referee.make(
            m.CutAndChoose() if higher and referee.state.options.deals else Proceed(), "cut"
        )


def _read_deal(
    deal: DealSheet, following: tuple[DealSheet, ...], referee: MoveReferee[State], place: str
) -> None:
    dealer = referee.state.next_dealer or 0
    if deal.dealer is not None:
        dealer = seat_at("dealer", deal.dealer, referee.players)
    options = referee.state.options
    if is_fully_known(deal) and not (following and _stops_short(deal, dealer, referee)):
        if not _may_win_unseen(deal, dealer, referee):
            return _play_out(deal, dealer, referee, place)
        if not options.sinking:  # the calls of a whole deal are then not judged
            deal = replace(deal, elder_calls=None, younger_calls=None)
    account = with_false_cards(account_of(deal, dealer, referee.players, *following), deal, options)
    has_sets = "set" in account.answers or any(part.calls.get("set") for part in account.parts)
    if has_sets and not options.sets:
        referee.notice(_("The sets on the sheet are ignored, as these rules have none."))
    whole = None if referee.halted else _as_fully_known(deal, account, referee.state)
    if whole and not _may_win_unseen(whole, dealer, referee):
        return _play_out(whole, dealer, referee, place)
    return _make(referee, m.Recount(account), place)


def _dry_run(deal: DealSheet, dealer: int, referee: MoveReferee[State]) -> MoveReferee[State]:
    dry_run = MoveReferee[State](referee.replay.game, referee.replay.header)
    dry_run.replay.timeline = Timeline(referee.replay.game, referee.state)
    _play_out(deal, dealer, dry_run, "")
    return dry_run


def _stops_short(deal: DealSheet, dealer: int, referee: MoveReferee[State]) -> bool:
    """Whether the written deal stops before its last card although the game is not over."""
    if len(read_cards("play", deal.play)) >= 2 * HAND_SIZE or referee.halted:
        return False
    dry_run = _dry_run(deal, dealer, referee)
    return not dry_run.halted and dry_run.state.to_move is not None


def _may_win_unseen(deal: DealSheet, dealer: int, referee: MoveReferee[State]) -> bool:
    """Whether the forgotten points of earlier deals may win the game during this one.

    The ordinary referee would miss that, as it counts only the points that are certain.
    """
    target = referee.state.options.target
    if referee.halted or not (target and any(referee.state.slack)):
        return False
    replay = _dry_run(deal, dealer, referee).replay
    states = cast(list[State], replay.timeline.states[1:])
    return not replay.verdicts and any(
        least < target <= least + more
        for state in states
        for least, more in zip(state.scores, state.slack, strict=True)
    )


def _as_fully_known(deal: DealSheet, account: Account, state: State) -> DealSheet | None:
    """The account as an ordinary deal, if it is regular and every card can be deduced.

    It is then replayed move by move, so that it can be reviewed or continued.
    """
    spoken = account.answers or any(part.calls for part in account.parts)
    forgotten = HIDDEN in account.play or (account.played_out and len(account.play) < 2 * HAND_SIZE)
    if forgotten or (state.options.sinking and (spoken or not is_written_in_full(account))):
        return None
    regular = replace(account, irregular=False)
    tallied = account.tricks or account.last is not None
    if not (account.irregular or tallied or HIDDEN in account.hands[0] + account.hands[1]):
        # Leave the play out, so that a fault in it is reported at its own step.
        regular = replace(regular, play=(), played_out=bool(account.play))
    found = validate(regular, state.options)
    if not isinstance(found, Reconstruction):
        return None
    elder, younger = account.parts[account.elder], account.parts[account.dealer]
    hands = elder.hand, younger.hand
    if account.talon is None:
        hands = found.locations.hand(account.elder), found.locations.hand(account.dealer)
    elif not account.stops_in_exchange and None in (elder.discards, younger.discards):
        return None
    exchange = (
        (*account.talon, *(elder.discards or ()), *(younger.discards or ()))
        if account.talon
        else ()
    )
    if HIDDEN in (*hands[0], *hands[1], *exchange):
        return None
    return DealSheet(
        *hands,
        talon=account.talon,
        blanche=deal.blanche,
        elder_discards=elder.discards,
        younger_discards=younger.discards,
        calls_made=deal.calls_made,
        play=account.play,
    )


def _lay(deal: DealSheet, dealer: int, players: tuple[str, ...]) -> m.Lay:
    written = {"elder": deal.elder, "younger": deal.younger, "talon": deal.talon}
    parts = {k: read_cards(k, cards, SIZES[k]) for k, cards in written.items() if cards is not None}
    check_pack(parts, SIZES)
    elder, younger = parts["elder"], parts["younger"]
    blanche = None if deal.blanche is None else seat_at("blanche", deal.blanche, players)
    return m.Lay(
        dealer, (elder, younger) if dealer else (younger, elder), parts.get("talon"), blanche
    )


def _play_out(deal: DealSheet, dealer: int, referee: MoveReferee[State], place: str) -> None:
    play = read_cards("play", deal.play)
    _make(referee, _lay(deal, dealer, referee.players), place)
    exchange = {"elder_discards": deal.elder_discards, "younger_discards": deal.younger_discards}
    missing = None
    for key, written in exchange.items():
        if deal.talon is None:
            break
        if written is None:
            missing = missing or key
        elif missing is None:
            _make(referee, m.Discard(read_cards(key, written)), f"{place}: {key}")
    if missing and not referee.halted and (play or deal.younger_discards is not None):
        cause = _('{key} is missing, but the deal goes on. Write {key} = "" to keep the hand.')
        raise InputError(cause.format(key=missing))
    _call(deal, referee, place)
    for index, card in enumerate(play):
        trick = _("trick {number}").format(number=index // 2 + 1)
        _make(referee, m.Play(card), f"{place}: {trick}")


def _call(deal: DealSheet, referee: MoveReferee[State], place: str) -> None:
    made = 0
    while (state := referee.state).is_calling and not referee.halted:
        if made == deal.calls_made:
            break
        key = "elder_calls" if state.to_move == state.deal.elder else "younger_calls"
        cards = _called(getattr(deal, key) or Calls(), state, key)
        referee.make(m.Call(state.kind_to_call, cards), f"{place}: {key}")
        made += 1
    if (deal.elder_calls or deal.younger_calls) and not referee.state.options.sinking:
        referee.notice(_("The calls on the sheet are ignored, as sinking is off."))


def _called(calls: Calls, state: State, key: str) -> Cards:
    kind = state.kind_to_call
    written = getattr(calls, kind)
    if written is None:
        return full_call_due(state)
    if isinstance(written, int):
        return point_of_length(state.deal.hands[state.mover], written)
    return read_cards(f"{key}: {kind}", written)


def _without_unannounced(claimed: dict[int, int], state: State) -> dict[int, int]:
    """Accept a claim that includes younger's declarations before a blind lead announces them."""
    waiting = unannounced(state) if state.winners is None and not state.deal.recalled else []
    told = state.deal.points
    return {
        seat: told[seat] if points == told[seat] + points_of(waiting, seat) else points
        for seat, points in claimed.items()
    }
