"""`legal` lists what `decide` accepts, and all of it."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.cards import PACK
from moviola.core.piquet.model.moves import Call, Discard, Play
from moviola.core.piquet.model.options import RULE_SETS
from tests.core.piquet.deals import Table, random
from tests.core.piquet.rules.test_picchetto import FLAT
from tests.games import play_out


def candidates(state):
    """Every card, and out of the play every part of the hand, with one card that is not in it."""
    hand = state.deal.hands[state.to_move]
    stranger = next(card for card in PACK if card not in hand)
    sizes = range(2 if state.deal.phase == "play" else len(hand) + 1)
    parts = [part for size in sizes for part in combinations(hand, size)] + [(stranger,)]
    yield from map(Play, PACK)
    yield from map(Discard, parts)
    yield from (Call(kind, part) for kind in ("point", "sequence", "set") for part in parts)


@pytest.mark.parametrize(("rules", "sinking"), [("picchetto", True), ("rubicon", True)])
def test_in_both_directions(rules, sinking):
    options = replace(RULE_SETS[rules], target=0, deals=1, sinking=sinking)
    for _events, state in play_out(GAME, options, [random, random], 3):
        if state.to_move is not None:
            accepted = {m for m in candidates(state) if GAME.rules.objection(state, m) is None}
            assert accepted == set(GAME.rules.legal(state))


def test_a_card_not_held_is_no_revoke():
    table = Table().deal(*FLAT)
    elder, younger = table.state.deal.hands
    absent = next(card for card in PACK if card not in elder + younger)
    # Whether the opponent holds the card must not show.
    assert table.refusal(absent).reason == table.refusal(younger[0]).reason
    assert table.refusal(absent).rule == "piquet.trick"
    assert table.play(elder[0]).refusal(absent).rule == "piquet.hand"
