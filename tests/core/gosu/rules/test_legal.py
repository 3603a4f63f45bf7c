"""`legal` and `decide` agree, in both directions."""

from itertools import combinations

import pytest

from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.moves import Activate, DrawCards, Mutate, Pass, Play
from moviola.core.gosu.rules.legal import offers
from tests.core.gosu.games import varied_game
from tests.core.gosu.table import ADA, Table, side


def conceivable(state):
    """Every turn that the cards in sight could spell, right or wrong."""
    player = state.players[state.to_move]
    hand = sorted(player.hand)
    payments = {way for size in range(len(hand) + 1) for way in combinations(hand, size)}
    cards = {*hand, *state.discard[-3:]}
    yield from (Pass(), *map(DrawCards, range(5)))
    yield from (Play(card, paying) for card in cards for paying in payments)
    for goblin in player.army.goblins:
        yield Activate(goblin.place)
        for card in cards:
            for paying in payments:
                yield from (Mutate(goblin.place, card, paying, risen) for risen in (False, True))


@pytest.mark.parametrize("seed", range(4))
def test_a_turn_is_listed_exactly_if_it_is_accepted(seed):
    turns = [s for s, _ in varied_game(seed) if s.to_move is not None and not s.question]
    small = [state for state in turns if len(state.players[state.to_move].hand) <= 3][::3]
    assert small
    for state in small:
        listed, tried = set(GAME.rules.legal(state)), set(conceivable(state))
        assert {move for move in tried if not GAME.rules.objection(state, move)} == listed & tried
        assert not any(GAME.rules.objection(state, move) for move in listed)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("", []),
        ("Fire1", [(Mutate("I.1", "Meka1", (), True), 1)]),
        (
            "Fire1 Fire2",
            [(Mutate("I.1", "Fire1"), 1), (Mutate("I.1", "Meka1", (), True), 1)],
        ),
    ],
)
def test_a_mutation_is_offered_as_soon_as_the_last_card_can_pay_for_it(hand, expected):
    state = Table(side("Dark1", hand=hand), discard="Meka1").state
    assert [offer for offer in offers(state, ADA) if isinstance(offer[0], Mutate)] == expected
