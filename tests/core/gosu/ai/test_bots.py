"""The bots."""

from random import Random

import pytest

from moviola.core.gosu.ai import move_sampler
from moviola.core.gosu.ai.lookahead import deal_hidden_cards
from moviola.core.gosu.game import GAME
from tests.core.gosu.games import bot_game, wild_set
from tests.core.gosu.table import ADA, BRUNO, Table, built_in, folded, goblin, side
from tests.games import bot_of


def choice(bot, table, seed=1):
    view = table.view(table.state.to_move)
    return table.narrator.spell(bot_of(GAME, bot)(view, Random(seed)))


def test_casual_beats_random_from_either_seat():
    wins = 0
    for seed in range(20):
        seats = ("casual", "random") if seed % 2 else ("random", "casual")
        *_, (state, events) = bot_game(seed, seats)
        wins += folded(state, events).winners == (seats.index("casual"),)
    assert wins >= 17


def test_casual_pays_with_the_cards_it_cannot_use():
    table = Table(side("Fire1 Fire2", hand="Dark1 Fire2 Meka2 Alpha2", tokens=0))
    assert choice("casual", table) == "play Dark1 paying Alpha2, Meka2"


def test_casual_traps_the_best_goblin_it_can():
    table = Table(
        side(hand="Imp"), side("Dark1 Dark2 Dark3"), cards=[goblin("Imp", "enter", "trap")]
    )
    table.when("play Imp")
    assert choice("casual", table) == "choose Bruno III.1"


def last_chance():
    """Ada loses the game unless she spends her one token on 6 strength, and not on a card."""
    champion = goblin("Champion", "activate", {"do": "rally", "amount": 4})
    ada = side("Champion", tokens=1, battles=2)
    return Table(ada, side("Dark1 Dark2", battles=2, passed=True), cards=[champion])


def test_strong_sees_a_battle_that_rules_of_thumb_would_lose():
    assert choice("casual", last_chance()) == "draw 1"
    assert choice("strong", last_chance()) == "activate I.1"


def test_strong_takes_a_victory_by_a_card():
    ada = side("Fire1 Fire1 Fire1 Garsh Fact Triarch", hand="Ideo Fire3")
    bruno = side("Fire1", hand="Axe", battles=2)
    cards = [*built_in("Garsh", "Fact", "Ideo", "Triarch"), goblin("Axe", "enter", "destroy")]
    assert choice("strong", Table(ada, bruno, cards=cards)) == "play Ideo"


def test_strong_moves_the_same_whatever_the_hidden_cards():
    ada = side("Fire1 Dark1", hand="Meka1 Meka2 Dark2 Alpha3")
    one = Table(ada, side("Stump", hand="Alpha1 Alpha2 Alpha3"), deck="Meka3 Meka3 Meka3")
    other = Table(ada, side("Stump", hand="Dark3 Dark3 Fire3"), deck="Fire2 Fire2 Fire2")
    for seed in range(2):
        assert choice("strong", one, seed) == choice("strong", other, seed)


@pytest.mark.parametrize("players", [2, 3])
def test_strong_plays_any_set_to_the_end(players, monkeypatch):
    for name in "WORK_PER_EFFORT", "SCREEN_DEALS", "CANDIDATES":
        monkeypatch.setattr(move_sampler, name, 1)
    *_, (state, events) = bot_game(3, ("strong", *["random"] * (players - 1)), wild_set(players))
    assert folded(state, events).winners


def test_an_imagined_table_fits_what_the_seat_knows():
    table = Table(side("Fire1", "Dark1"), side(hand="Meka1 Meka2"), deck="Stump", whole_deck=True)

    imagined = [deal_hidden_cards(table.view(ADA), Random(seed)) for seed in range(12)]

    assert {state.players[ADA].hand for state in imagined} == {("Dark1",)}
    assert {state.deck for state in imagined} == {("Meka1",), ("Meka2",), ("Stump",)}
    for state in imagined:
        assert sorted(state.deck + state.players[BRUNO].hand) == ["Meka1", "Meka2", "Stump"]
