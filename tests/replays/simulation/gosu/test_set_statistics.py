"""What is counted of a game, and what is concluded of a set."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from moviola.core.gosu.model.cards import Card, CardSet
from moviola.core.gosu.model.events import Dealt
from moviola.replays.simulation.estimates import Ratio
from moviola.replays.simulation.gosu.draw_effects import Draws, record_draws
from moviola.replays.simulation.gosu.game_counts import PowerGains, count_game
from moviola.replays.simulation.gosu.set_statistics import SetStatistics
from tests.core.gosu.table import BUILT_IN, Table, goblin, side
from tests.replays.simulation.gosu.sets import FILLERS, played, timeline


def effects(cards, worth):
    """Over every order of the pack, when only its first two cards are drawn."""
    found = {name: Ratio() for name in cards.named}
    for order in permutations(cards.pack):
        draws = Draws(cards)
        draws.take(order[:2], worth(order[:2]))
        for name, ratio in found.items():
            ratio.add(*draws.of(name))
    return {name: ratio.value if ratio.whole else None for name, ratio in found.items()}


def test_an_effect_is_beside_the_other_cards_of_the_level():
    levels = {"Ace": 2, "Deuce": 2, "Pawn": 1, "Peon": 1, "Lone": 3}
    cards = CardSet(designs=tuple(Card(name, "fire", level) for name, level in levels.items()))

    # Level II is good company to keep, but no card is better than another of its level.
    found = effects(cards, lambda hand: 0.1 * sum(levels[name] for name in hand))
    assert found.pop("Lone") is None
    assert found == pytest.approx(dict.fromkeys(found, 0))

    # The Ace adds 0.3. It is an even rival to the Deuce in 6 draws as the first card, and in 5 as
    # the second; a Deuce that comes first is followed by the Ace in one of those 6.
    found = effects(cards, lambda hand: 0.3 * ("Ace" in hand))
    assert found["Ace"] == pytest.approx(0.3 * (6 + 5 - 1) / (6 + 5))
    assert found["Deuce"] == pytest.approx(-found["Ace"])


def test_draws_stop_counting_once_the_deck_is_disturbed():
    game = timeline(BUILT_IN.cards, seed=1)
    states = [*game.states[:2], *(replace(s, deck=s.deck[::-1]) for s in game.states[2:])]
    dealt = {name for hand in game.events[0].hands for name in hand}

    def counted(states):
        draws = record_draws(game.events, states)
        return {name for name in BUILT_IN.cards.named if draws.of(name)[1]}

    assert counted(states) == dealt < counted(game.states)


def work_at(table):
    """As if the position had been dealt."""
    return count_game(
        [Dealt(0, ((),) * len(table.state.players), ()), *table.events[1:]], table.states
    )


def test_a_firing_gains_what_its_owner_wins_and_a_share_of_what_an_opponent_loses():
    effects = {"do": "draw", "amount": 2}, {"do": "rally", "amount": 3}, {"do": "destroy"}
    cards = [goblin("Imp", "enter", *effects)]
    table = Table(side(hand="Imp"), side("Stump"), side(), cards=cards)
    table.when("play Imp")

    assert work_at(table).gains == {
        "Imp": PowerGains(fired=1, cards=2, strength=3 + 2 / 2, gained=True)
    }


def test_lasting_strength_counts_at_each_battle_and_a_shared_win_is_split():
    cards = [goblin("Ox", "always", {"do": "strength", "amount": 2})]
    table = Table(side(battles=2), *[side(hand="Ox Ox", battles=2)] * 2, cards=cards)
    table.when("pass", *["play Ox"] * 4, "pass", "pass")
    set_statistics = SetStatistics(replace(BUILT_IN, cards=table.state.cards))

    set_statistics.add([work_at(table)])

    [ox] = [card for card in set_statistics.cards() if card.name == "Ox"]
    assert (ox.armies, ox.won, ox.fired, ox.gain.strength) == (2, 50, 0, 2)
    assert [
        (clan.clan, clan.armies, clan.won) for clan in set_statistics.clans() if clan.armies
    ] == [("alpha", 2, 50)]


def test_the_balance_agrees_with_the_games():
    set_statistics, starters, comebacks = SetStatistics(BUILT_IN), 0, 0
    for seed in range(10):
        game = timeline(BUILT_IN.cards, seed)
        set_statistics.add([count_game(game.events, game.states)])
        [winner] = game.state.winners
        starters += winner == game.events[0].advantage
        comebacks += next(s for s in game.states if s.round == 2).scores[winner] == 0

    balance = set_statistics.balance()

    assert (balance.starter_won, balance.comebacks) == (10 * starters, 10 * comebacks)


def test_planted_cards_are_found_and_work_that_does_not_show_is_not_called_idle():
    planted = [
        goblin("Titan", "always", {"do": "strength", "amount": 9}, copies=2),
        goblin("Digger", "enter", "bury", copies=12),
        goblin("Wall", "always", "shield"),
        goblin("Bard", "enter", power={"text": "Sing."}),
    ]

    cards = played([*FILLERS[:4], *planted], games=120)["cards"]

    assert cards[0]["name"] == "Titan"
    flags = {card["name"]: card["flag"] for card in cards if card["flag"] in ("strong", "idle")}
    assert flags == {"Titan": "strong", "Digger": "idle"}


def test_equal_cards_are_not_flagged():
    assert not any(card["flag"] for card in played(FILLERS, games=60)["cards"])
