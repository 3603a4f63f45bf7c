from functools import cache

import pytest

from moviola.core.piquet.knowledge.opponent_hand import deduce
from moviola.core.piquet.knowledge.sure_winners import sure_winner
from moviola.core.piquet.model.cards import beats
from moviola.replays.store.loading import loads
from tests.games import play_on, sit_down


@cache
def takes_every_trick(own, other):
    """Leading the cards in order, against every way of answering them."""
    if not own:
        return True
    answers = [card for card in other if card[1] == own[0][1]] or other
    return all(
        not beats(card, own[0]) and takes_every_trick(own[1:], other - {card}) for card in answers
    )


@pytest.mark.parametrize("table", ["picchetto", "classic", "sinking"])
def test_sure_winners_win_against_the_hidden_hand(table):
    found = 0
    for seed in range(4):
        host = play_on(sit_down(table, seed), seed=seed, level="random")
        for step, state in enumerate(host.replay.timeline.states):
            if (seat := state.to_move) is None or len(state.deal.hands[seat]) > 8:
                continue
            view = host.seat(seat).replay.timeline.states[step]
            if move := sure_winner(view):
                own = state.deal.hands[seat]
                assert move.card == own[0]
                assert takes_every_trick(own, frozenset(state.deal.hands[1 - seat]))
                found += len(own) > 1
    assert found


def ending(younger, talon, play):
    return loads(f"""game = "piquet"
        players = ["Ada", "Bruno"]
        [[deal]]
        dealer = "Bruno"
        elder = "♠ A K Q J 10 9 8 7  ♥ A K Q 7"
        younger = "{younger}"
        talon = "{talon}"
        elder_discards = ""
        younger_discards = ""
        play = "{play}"
        """)


SPADES = "AS 7D KS 8D QS 9D JS TD TS JD 9S QD 8S KD 7S AD"
UNSEEN_HEARTS = "♣ A K Q J  ♦ A K Q J 10 9 8 7", "JH TH 9H 8H TC 9C 8C 7C"


def test_a_card_that_would_win_is_not_sure_while_its_player_cannot_know():
    """Bruno has no heart, but for all Ada knows he has four, and keeps the jack for her seven."""
    view = ending(*UNSEEN_HEARTS, SPADES).view(0).state
    assert {"JH", "TH", "9H", "8H"} <= set(deduce(view, 0).may_hold)
    assert sure_winner(view) is None


def test_it_is_sure_once_the_opponent_has_failed_to_follow():
    assert sure_winner(ending(*UNSEEN_HEARTS, f"{SPADES} AH JC").view(0).state).card == "KH"


def test_a_low_card_is_sure_if_the_high_ones_draw_all_that_could_beat_it():
    """Bruno has thrown one of the four other hearts, so A K Q draw the rest."""
    younger, talon = "♥ J 10 9 8  ♦ A K Q J 10 9 8 7", "AC KC QC JC TC 9C 8C 7C"
    view = ending(younger, talon, SPADES.replace("7D", "8H")).view(0).state
    assert sure_winner(view).card == "AH"
