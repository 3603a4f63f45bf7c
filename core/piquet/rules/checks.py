"""Why a move is not allowed."""

from moviola.core.events import Proceed, Refusal, Resign
from moviola.core.piquet.model import moves as m
from moviola.core.piquet.model.cards import HAND_SIZE, PACK, TALON_SIZE, Cards, arranged, is_blanche
from moviola.core.piquet.model.declarations import full_call
from moviola.core.piquet.model.options import ELDER_MAX
from moviola.core.piquet.model.state import Deal, State
from moviola.core.piquet.rules.refusals import refuse, with_account, wrong_exchange
from moviola.core.translation import N_


def playable(deal: Deal, seat: int) -> Cards:
    hand = deal.hands[seat]
    if not deal.trick:
        return hand
    suit = deal.trick[0].card[1]
    return tuple([card for card in hand if card[1] == suit]) or hand


def exchange_sizes(state: State, seat: int) -> range:
    if seat == state.deal.elder:
        return range(state.options.elder_min, ELDER_MAX + 1)
    return range(state.options.younger_min, len(state.deal.talon) + 1)


def objection(state: State, move: m.PiquetMove) -> Refusal | None:
    if state.winners is not None or (state.undecided and not _may_be_level(state, move)):
        rule = "partie" if state.settlement is not None or not state.options.target else "game"
        return refuse(rule, N_("The game is over."), scores=state.scores)
    seat = state.to_move
    goes_on = isinstance(move, m.Play | m.Discard | m.Call) or seat is not None
    if state.deal.recalled and goes_on and not isinstance(move, Resign):
        reason = N_("This deal is ruled from an account of it, and can go on only on its sheet.")
        return refuse("account", reason)
    match move:
        case m.Play() if seat is not None:
            return _check_play(state, seat, move)
        case m.Discard() if seat is not None:
            return _check_discard(state, seat, move)
        case m.Call() if seat is not None:
            return _check_call(state, seat, move)
        case m.Play() | m.Discard() | m.Call():
            return refuse("deal", N_("There are no cards in hand: a deal comes first."))
        case Resign():
            return (
                None if move.seat in (0, 1) else refuse("resign", N_("Only a player can resign."))
            )
        case m.Join():
            return _check_join(state, move)
        case m.CutAndChoose():
            if state.next_dealer is not None:
                return refuse("cut", N_("The game has already begun."))
            return None if state.options.deals else refuse("cut", N_("The lower card must deal."))
        case _ if seat is not None:
            return refuse("deal", N_("The deal is not over: {player} is to move."), player=seat)
        case Proceed():
            reason = N_("The score is not known exactly, so the game can go on only on its sheet.")
            return refuse("account", reason) if any(state.slack) else None
        case m.Lay():
            return _check_dealer(state, move.dealer) or _check_dealt_cards(state, move)
        case m.Recount(account=account):  # `accounts/` checks what the account says
            refusal = _check_dealer(state, account.dealer)
            return with_account(refusal, account) if refusal else None


def _may_be_level(state: State, move: m.PiquetMove) -> bool:
    """Whether this deal can follow an undecided partie, and so show that the partie was level."""
    played_out = 0 < state.last_deal <= state.deal_number and not state.extended
    return played_out and isinstance(move, m.Lay | m.Recount)


def _too_early(state: State, seat: int) -> Refusal:
    if state.deal.phase == "exchange":
        return refuse(
            "exchange", N_("The exchange comes first: {player} is to discard."), player=seat
        )
    return refuse("sinking", N_("The declarations come first: {player} is to call."), player=seat)


def _check_play(state: State, seat: int, move: m.Play) -> Refusal | None:
    deal, card = state.deal, move.card
    if deal.phase != "play":
        return _too_early(state, seat)
    if card not in deal.hands[seat]:
        if deal.trick:
            return refuse("hand", N_("{player} does not hold {card}."), player=seat, card=card)
        # To say whether the opponent holds it would give that hand away.
        reason = N_("{player} is to lead, and does not hold {card}.")
        return refuse("trick", reason, player=seat, card=card)
    if deal.trick and card[1] != deal.trick[0].card[1] and card not in playable(deal, seat):
        reason = N_("{player} must follow suit to {led}, holding {held}, and cannot play {card}.")
        led, held = deal.trick[0].card, playable(deal, seat)
        return refuse("follow", reason, player=seat, card=card, led=led, held=held)
    return None


def _not_held(rule: str, seat: int, hand: Cards, cards: Cards) -> Refusal | None:
    for at, card in enumerate(cards):
        if card not in hand:
            return refuse(rule, N_("{player} does not hold {card}."), player=seat, card=card)
        if card in cards[:at]:
            return refuse(rule, N_("{player} names {card} twice."), player=seat, card=card)
    return None


def _check_discard(state: State, seat: int, move: m.Discard) -> Refusal | None:
    if state.deal.phase != "exchange":
        return refuse("exchange", N_("The exchange is over."))
    if refusal := _not_held("exchange", seat, state.deal.hands[seat], move.cards):
        return refusal
    sizes, count = exchange_sizes(state, seat), len(move.cards)
    return None if count in sizes else wrong_exchange(seat, count, sizes)


def _check_call(state: State, seat: int, move: m.Call) -> Refusal | None:
    if not state.options.sinking:
        return refuse("sinking", N_("Without sinking, the referee makes the calls."))
    if state.deal.phase == "exchange":
        return _too_early(state, seat)
    if state.deal.phase != "calls" or move.kind != state.kind_to_call:
        return refuse("sinking", N_("This is not the time for that call."), kind=move.kind)
    hand = state.deal.hands[seat]
    if refusal := _not_held(move.kind, seat, hand, move.cards):
        reason = N_("{player} may call less than the hand holds, never more, and has only {held}.")
        held = full_call(move.kind, hand, state.options)
        if not held:
            reason = N_("{player} may call less than the hand holds, never more, and has none.")
        overcall = refuse(move.kind, reason, player=seat, cards=move.cards, held=held)
        return refusal if set(move.cards) <= set(hand) else overcall
    if full_call(move.kind, arranged(move.cards), state.options) != arranged(move.cards):
        return refuse(move.kind, N_("{cards} do not make one such call."), cards=move.cards)
    return None


def _check_join(state: State, move: m.Join) -> Refusal | None:
    options = state.options
    if state.cut is not None or state.next_dealer is not None:
        return refuse("cut", N_("The game has already begun."))
    if min(move.scores) < 0 or options.winner(move.scores) is not None:
        reason = N_("A game to {target} cannot be taken up at {scores}.")
        return refuse("game", reason, scores=move.scores, target=options.target)
    if options.deals and move.deals_played > options.deals + 2:
        reason = N_("A partie of {deals} deals is over after {count}.")
        return refuse("partie", reason, deals=options.deals, count=move.deals_played)
    return None


def _check_dealer(state: State, dealer: int) -> Refusal | None:
    if state.next_dealer is None:
        return refuse("cut", N_("The players have yet to cut for the deal."))
    if dealer != state.next_dealer:
        return refuse("cut", N_("It is {player}'s turn to deal."), player=state.next_dealer)
    return None


def _check_dealt_cards(state: State, move: m.Lay) -> Refusal | None:
    first, second = move.hands
    cards = {*first, *second, *(move.talon or ())}
    size = 2 * HAND_SIZE + (0 if move.talon is None else TALON_SIZE)
    whole = len(first) == len(second) == HAND_SIZE and len(cards) == size
    if not whole or len(move.talon or ()) > TALON_SIZE or not cards <= set(PACK):
        return refuse("deal", N_("A deal is 12 cards each and 8 in the talon, all different."))
    claimant = move.blanche if move.talon and state.options.carte_blanche else None
    if claimant is not None and not is_blanche(move.hands[claimant]):
        return refuse("blanche", N_("{player} was dealt a court card."), player=claimant)
    return None
