from functools import reduce
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.piquet.ai.bots import casual
from moviola.core.piquet.ai.hand_odds import HandOdds
from moviola.core.piquet.game import GAME
from moviola.core.piquet.knowledge.card_sets import cards_of
from moviola.core.piquet.knowledge.opponent_hand import OpponentHand
from moviola.core.piquet.model.cards import PACK, arranged, known
from moviola.core.piquet.model.declarations import best
from moviola.core.piquet.model.events import Called
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.moves import Call, Discard, Join, Lay, Play
from moviola.core.piquet.model.options import CLASSIC, PICCHETTO
from moviola.core.piquet.model.state import State, set_for_seat
from tests.core.piquet.ai.views import view_of as seen_by_mover
from tests.core.piquet.deals import Table, random
from tests.games import play_out

SINKING = replace(CLASSIC, sinking=True)
RULES = {
    "picchetto": PICCHETTO,
    "classic": CLASSIC,
    "open calls": replace(CLASSIC, blind_lead=False, lesser_sequences=False),
}


def view_after(options, moves, seat):
    """That seat's view after the moves, or None if the referee refuses one."""
    table = view = State(options)
    for move in moves:
        if GAME.rules.objection(table, move):
            return None
        for event in GAME.rules.decide(table, move, Random(0)).events:
            table, view = evolve(table, event), evolve(view, GAME.rules.redact(event, seat))
    return view


def cards(text):
    return tuple(text.split())


def seat_zero_elder(elder, younger, talon=None):
    return [Join(dealer=1), Lay(1, (cards(elder), cards(younger)), talon and cards(talon))]


def hands_imagined(view):
    return [cards_of(hand) for hand in OpponentHand(view, view.mover).hands()]


def one_deal(options, bots, seed):
    """The events of a deal, up to each card that is due."""
    history = []
    for events, table in play_out(GAME, replace(options, target=0, deals=1), bots, seed):
        history = [*history, *events]
        if table.deal.phase == "play":
            yield history, table
        elif table.deal.tricks:
            return


def view_of(history, table):
    seen = [GAME.rules.redact(event, table.to_move) for event in history]
    return reduce(evolve, seen, State(table.options))


def whole_hand(deal, seat):
    played = [trick.led if trick.leader == seat else trick.reply for trick in deal.tricks]
    return arranged([*deal.hands[seat], *played, *(p.card for p in deal.trick if p.seat == seat)])


@pytest.mark.parametrize("options", RULES.values(), ids=RULES)
@pytest.mark.parametrize("seed", range(6))
def test_the_hands_imagined_are_exactly_those_that_would_have_sounded_the_same(options, seed):
    history, table = list(one_deal(options, [casual, casual], seed))[8 + seed]
    view, seat, deal = view_of(history, table), table.to_move, table.deal
    ours, theirs = whole_hand(deal, seat), whole_hand(deal, 1 - seat)
    plays = [Play(card) for trick in deal.tricks for card in (trick.led, trick.reply)]
    plays += [Play(led.card) for led in deal.trick]

    def sound_of(hand):
        lay = Lay(deal.dealer, set_for_seat((ours, ours), 1 - seat, hand), None)
        heard = view_after(table.options, [Join(deal.dealer), lay, *plays], seat)
        return heard and (heard.deal.dialogue, heard.deal.awards)

    certain = whole_hand(view.deal, 1 - seat)
    seen = {*ours, *deal.discards[seat], *certain, *view.deal.talon}
    draws = combinations([card for card in PACK if card not in seen], certain.count("??"))
    truth = sound_of(theirs)
    hands = [arranged(known(certain) + drawn) for drawn in draws]
    assert set(hands_imagined(view)) == {hand for hand in hands if sound_of(hand) == truth}


@pytest.mark.parametrize("seed", range(8))
def test_the_true_hand_is_never_ruled_out_however_wildly_calls_are_sunk(seed):
    def sinker(view, rng):
        return (random if view.deal.phase == "calls" else casual)(view, rng)

    for history, table in one_deal(SINKING, [sinker, sinker], seed):
        if len(table.deal.tricks) in (5, 8):
            truth = whole_hand(table.deal, 1 - table.to_move)
            assert truth in hands_imagined(view_of(history, table))


ELDER = "AS KS QS JS 9S AH KH 7H AC 8C KD 7D"
YOUNGER = "TS 8S QH JH TH 9H KC QC JC AD QD JD"
TALON = "7S 8H TC 9C 7C TD 9D 8D"


def test_cards_that_elder_peeked_at_are_placed_where_they_went():
    exchange = [Discard(("7H", "7D")), Discard(("8S", "TS"))]
    view = view_after(CLASSIC, seat_zero_elder(ELDER, YOUNGER, TALON) + exchange, 0)
    hands = hands_imagined(view)
    assert len(hands) > 1
    assert all({"TC", "9C"} <= set(hand) and "7C" not in hand for hand in hands)


def test_a_carte_blanche_is_still_held_but_for_the_cards_exchanged():
    blank = "TS 9S 8S TH 9H 8H TC 9C 8C TD 9D AD"
    deal = seat_zero_elder("AS KS QS JS AH KH QH AC KC 7S 7H 7C", blank, "JH QC JC KD QD JD 8D 7D")
    exchange = [Discard(cards("7S 7H 7C KC QH")), Discard(cards("8S 8H"))]
    hands = hands_imagined(view_after(CLASSIC, deal + exchange, 0))
    assert {len(set(hand) & set(cards(blank))) for hand in hands} == {10}


def test_a_sunk_call_is_only_a_lower_bound():
    moves = [*seat_zero_elder(ELDER, YOUNGER), Call("point", cards("AS KS QS JS"))]
    hands = hands_imagined(view_after(SINKING, moves, 1))
    lengths = {len(best("point", hand)) for hand in hands}
    assert min(lengths) == 4 < max(lengths)


def test_an_opponent_is_thought_to_keep_aces_and_throw_sevens():
    moves = seat_zero_elder(YOUNGER, ELDER, TALON)
    moves += [Discard(cards("8S TS JD QD JC")), Discard(cards("7H 8C 7D"))]
    weights = HandOdds(view_after(PICCHETTO, moves, 0), Random(0)).odds

    def chance(card):
        held = sum(weight for hand, weight in weights.items() if card in cards_of(hand))
        return held / sum(weights.values())

    assert chance("AH") > 0.95 > 0.75 > chance("7H")


def test_a_call_that_no_hand_could_make_still_leaves_hands_to_try():
    view = view_after(PICCHETTO, [*seat_zero_elder(ELDER, YOUNGER), Play("AS")], 1)
    call, *rest = view.deal.dialogue
    lie = Called(0, "point", replace(call.said, size=8), None)
    view = replace(view, deal=replace(view.deal, dialogue=(lie, *rest)))
    hands = [cards_of(hand) for hand in HandOdds(view, Random(0)).odds]
    assert hands
    assert all(len(hand) == 12 and not set(hand) & set(cards(YOUNGER)) for hand in hands)


def chance_of(card, table):
    odds = HandOdds(seen_by_mover(table), Random(0)).odds
    return sum(weight for hand, weight in odds.items() if card in cards_of(hand))


def test_a_player_who_follows_with_a_high_card_is_thought_to_have_no_lower():
    def seven_of_spades(reply):
        return chance_of("7S", Table().deal(ELDER, YOUNGER).play(f"AS {reply}"))

    assert seven_of_spades("TS") < chance_of("7S", Table().deal(ELDER, YOUNGER)) / 2


def test_an_opponent_who_was_caught_sinking_is_suspected_of_it_again():
    def more_than_called(*earlier_calls):
        table = Table("picchetto", sinking=True, target=500).deal(ELDER, YOUNGER)
        table.then(*earlier_calls, "call sequence", "call sequence")
        while table.state.to_move is not None:
            table.make(casual(table.state, Random(0)))
        table.deal(YOUNGER, ELDER).then("call point", "call point")
        table.then("call sequence", "call sequence")
        odds = HandOdds(seen_by_mover(table), Random(0)).odds
        return sum(weight for hand, weight in odds.items() if best("sequence", cards_of(hand)))

    honest = "call point AS KS QS JS 9S", "call point QH JH TH 9H"
    assert more_than_called("call point AS", honest[1]) > more_than_called(*honest)
